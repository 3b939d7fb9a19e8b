"""Which of a program's statements a call needs, so that each map gets them afresh.

In a call such as `ROWS = rows; maze = grid; astar(start, goal)`, an assignment that is made of
gridstep's names alone takes the place of the program's own.
"""

from __future__ import annotations

import ast
import builtins
import copy
from dataclasses import dataclass
from functools import lru_cache
from types import CodeType

from .program import Program
from .rewrite import instrumented, with_given
from .syntax import called, callees, changed, free_names, local_names, names, run_by, stores
from .workshop import Workshop

GIVEN = frozenset({"grid", "start", "goal", "rows", "cols", "walls", "problem"})


@dataclass
class Plan:
    given: dict[str, CodeType]
    statements: list[CodeType]
    # The call but for its last expression, and that expression.
    steps: CodeType
    result: CodeType
    is_script: bool


def parse_call(call: str) -> tuple[dict[str, ast.expr], list[ast.stmt]]:
    body, given = ast.parse(call.strip(), "<call>").body, {}
    while len(body) > 1 and isinstance(body[0], ast.Assign):
        target, value = body[0].targets[0], body[0].value
        own = {getattr(node, "id", "") for node in stores(ast.walk(value))}
        if not isinstance(target, ast.Name) or names(value) - own - GIVEN - set(vars(builtins)):
            break
        given[target.id] = value
        body.pop(0)
    return given, body


@lru_cache(maxsize=256)
def make_plan(workshop: Workshop, call: str, is_traced: bool) -> Plan:
    """`is_traced` is as the workshop has it, and keeps the two plans of a call apart."""
    program = workshop.program
    given, body = parse_call(call)
    is_script = "script" in called(node for step in body for node in ast.walk(step))
    if is_script:
        chosen = [it for it in program.statements if not _only_alters(it, set(given))]
    else:
        chosen = needed(program, set[str]().union(*map(names, body)), set(given))
    chosen = with_given(chosen, set(given))
    for at, statement in enumerate(chosen):
        if is_script and isinstance(statement, ast.FunctionDef) and not statement.args.args:
            chosen[at] = function = copy.copy(statement)
            function.body = with_given(statement.body, set(given))

    last = body.pop() if body and isinstance(body[-1], ast.Expr) else None
    result = last.value if isinstance(last, ast.Expr) else ast.parse("None", mode="eval").body
    return Plan(
        {name: compile(ast.Expression(value), "<call>", "eval") for name, value in given.items()},
        [workshop.compiled(statement) for statement in chosen],
        compile(instrumented(ast.Module(body, []), (), False), "<call>", "exec"),
        compile(ast.Expression(result), "<call>", "eval"),
        is_script,
    )


def needed(program: Program, wanted: set[str], given: set[str]) -> list[ast.stmt]:
    """The imports, and what `wanted` is made from. A statement that searches is the demo."""
    rest = [it for it in program.statements if not called(run_by(it)) & program.searches]
    effects = {it: _effects(program, it) - given for it in rest}
    chosen = set(filter(_imports, rest))
    while more := [it for it in rest if it not in chosen and effects[it] & wanted]:
        chosen.update(more)
        wanted = wanted.union(*map(free_names, more))
    return [statement for statement in program.statements if statement in chosen]


def _imports(statement: ast.stmt) -> bool:
    is_import = [isinstance(node, (ast.Import, ast.ImportFrom)) for node in run_by(statement)]
    return is_import[0] or (isinstance(statement, (ast.Try, ast.If)) and any(is_import))


def _effects(program: Program, statement: ast.stmt) -> set[str]:
    """What a statement changes, by itself or through the functions that it calls."""
    found, reached = changed(statement), called(run_by(statement))
    if isinstance(statement, ast.For):
        found -= names(statement.target)
    while (
        more := {name for it in program.functions if it.name in reached for name in callees(it)}
        - reached
    ):
        reached |= more
    for function in program.functions:
        if function.name in reached:
            found |= set[str]().union(*map(changed, function.body)) - local_names(function)
    return found


def _only_alters(statement: ast.stmt, given: set[str]) -> bool:
    """Whether all that it does is to draw walls on a grid that is no longer its own."""
    targets = [it for it in stores(run_by(statement)) if isinstance(it, ast.Subscript)]
    is_drawing = bool(targets) and all(changed(it) <= given for it in targets)
    return is_drawing and not called(run_by(statement)) - {"range", "len", "random", "randint"}
