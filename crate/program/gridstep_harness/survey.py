"""What a program's source and its own demo say about how it is to be called."""

from __future__ import annotations

import ast
import inspect
import re
from collections.abc import Iterator
from typing import Any

from .calls import suggest_calls
from .cells import grid_of, is_whole, items, pair
from .demo import Demo, run_demo
from .fuel import Place
from .names import OUTPUT_FILE, algorithm, role, searching
from .plan import GIVEN, needed, parse_call
from .problem import Problem
from .program import Program
from .running import describe
from .stubs import DISPLAYS
from .syntax import assignments, called, last_name, literal, names

_READERS = {"input", "open", "read_text", "loadtxt", "genfromtxt", "read", "readline", "readlines"}
_FIXED_CALL = "gridstep_solve(grid, start, goal)"


def survey(program: Program, call: str | None, runs_demo: bool) -> dict[str, Any]:
    if program.main in program.errors:
        return {"error": describe(program, program.errors[program.main])}
    try:
        parse_call(call or "None")
    except SyntaxError as error:
        return {"error": describe(program, error)}
    sample = _sample_input(program)
    demo = run_demo(program, sample or "") if runs_demo else Demo()
    if call:
        calls = [("", call)]
    elif any(it.name == "gridstep_solve" for it in program.functions):
        calls = [("gridstep_solve", _FIXED_CALL)]
    else:
        calls = list(dict.fromkeys(suggest_calls(program, demo, _reads(program))))
    grid, container = next(_grids(program, demo), (None, None))
    return {
        "calls": [_about(program, entry, text) for entry, text in calls],
        "grid": grid and [[_as_json(it) for it in row] for row in grid],
        "container": container,
        "sample": sample,
        "compared": list(dict.fromkeys(map(_as_json, _compared(program)))),
        "bounds": sorted(set(_bounds(program))),
        "oneSize": next(_one_size(program), None),
        "directions": next(_directions(program), None),
        "usesNumpy": "numpy" in program.imports,
        "hasWindow": bool(program.imports & DISPLAYS - {"matplotlib"}),
        "crashes": demo.crashes,
        "endless": demo.endless,
        "problemClass": re.sub(r": Any| -> \w+", "", inspect.getsource(Problem)),
    }


def _about(program: Program, entry: str, call: str) -> dict[str, Any]:
    given, body = parse_call(call)
    used = set[str]().union(*map(names, [*given.values(), *body]))
    callees = called(node for step in body for node in ast.walk(step))
    is_script = "script" in callees
    statements = program.statements if is_script else needed(program, used, set(given), set())
    functions = [it for it in program.functions if it.name in searching(program)]
    reached = [it for it in functions if is_script or callees & program.reaching({it.name})]
    comments = [line for line in program.texts[program.main].split("\n") if re.search('#|"', line)]
    kinds = {algorithm(it.name) for it in reached} - {None}
    returned = (
        it for function in reached for it in ast.walk(function) if isinstance(it, ast.Return)
    )
    tuples = [it.value.elts for it in returned if isinstance(it.value, ast.Tuple)]
    return {
        "text": call,
        "entry": entry,
        "uses": sorted(used & GIVEN),
        "readsInput": not used & {"grid", "problem"} and bool(statements) and _reads(program),
        "algorithm": algorithm(entry)
        or algorithm(" ".join(callees))
        or (kinds.pop() if len(kinds) == 1 else None),
        "mentioned": algorithm(program.main) or algorithm(" ".join(comments)),
        "returned": [[ast.unparse(part) for part in parts] for parts in tuples],
    }


def _reads(program: Program) -> bool:
    return bool(called(program.nodes()) & _READERS) or "stdin" in map(last_name, program.nodes())


def _sample_input(program: Program) -> str | None:
    data = {
        name.rpartition("/")[2]: it
        for name, it in program.texts.items()
        if name not in program.trees
    }
    likely = [
        *program.data_names,
        "input.txt",
        *(it for it in data if it.endswith((".txt", ".csv"))),
    ]
    return next((data[it] for it in likely if it in data and not OUTPUT_FILE.search(it)), None)


def _grids(program: Program, demo: Demo) -> Iterator[tuple[list[list[Any]], str]]:
    """The maps that its searches were handed, that it keeps in globals, or that it spells out."""
    searches = searching(program) | {"__init__"}
    passed = [
        it for (_, name), seen in demo.arguments.items() if name in searches for it in seen.items()
    ]
    written = [(name, literal(it)) for node in program.nodes() for name, it in assignments(node)]
    known = [*passed, *demo.variables.items(), *written]
    for name, value in sorted(known, key=lambda it: role(it[0]) != "grid"):
        rows = grid_of(value)
        is_map = rows and (role(name) == "grid" or (not role(name) and len(rows[0]) > 3))
        if rows and is_map and len(rows) * len(rows[0]) <= 100_000:
            is_text = isinstance((items(value) or [])[0], str)
            yield rows, "numpy" if hasattr(value, "ndim") else "strings" if is_text else "lists"


def _as_json(value: object) -> object:
    if isinstance(value, float):
        return int(value) if value.is_integer() else value if abs(value) < 1e300 else "inf"
    return value


def _compared(program: Program) -> Iterator[object]:
    """The constants that the program compares its cells with."""
    constants = {name: literal(it) for node in program.nodes() for name, it in assignments(node)}
    for node in program.nodes():
        if isinstance(node, ast.Compare):
            sides = [node.left, *node.comparators]
            is_cell = any(isinstance(it, ast.Subscript) for it in sides)
            values = [
                constants.get(last_name(it))
                if not isinstance(it, ast.Subscript) and last_name(it)
                else literal(it)
                for it in sides
            ]
            for value in (part for it in values for part in items(it) or [it]):
                is_letter = isinstance(value, str) and len(value) == 1
                if is_letter or (is_cell and is_whole(value)):
                    yield value


def _bounds(program: Program) -> Iterator[int]:
    """The numbers that may be a map's size, written out where a variable would be."""
    for node in program.nodes():
        parts = [node.left, *node.comparators] if isinstance(node, ast.Compare) else []
        parts += node.args if isinstance(node, ast.Call) and last_name(node.func) == "range" else []
        yield from (it for it in map(literal, parts) if isinstance(it, int) and 2 < it <= 100)


def _one_size(program: Program) -> Iterator[Place]:
    """Where it says `n = len(grid)`, if it never asks how long a row is."""
    lengths = [
        it for it in program.nodes() if isinstance(it, ast.Call) and last_name(it.func) == "len"
    ]
    if not any(it.args and isinstance(it.args[0], ast.Subscript) for it in lengths):
        for file, tree in program.trees.items():
            for node in ast.walk(tree):
                for target in getattr(node, "targets", []):
                    if (
                        role(last_name(target)) == "size"
                        and getattr(node, "value", None) in lengths
                    ):
                        yield {"file": file, "line": target.lineno}


def _directions(program: Program) -> Iterator[Place]:
    """Where the moves are listed: as pairs, as two lists, or as the cells around one."""
    for file, tree in program.trees.items():
        for node in ast.walk(tree):
            if isinstance(node, (ast.List, ast.Tuple, ast.Set, ast.Dict)):
                parts = node.values if isinstance(node, ast.Dict) else node.elts
                if 3 <= len(parts) <= 9 and all(map(_is_move, parts)):
                    yield {"file": file, "line": node.lineno}


def _is_move(node: ast.expr) -> bool:
    inner = [it for it in ast.walk(node) if isinstance(it, (ast.Tuple, ast.List))]
    steps = [
        pair([literal(part) for part in it.elts if is_whole(literal(part))][:2])
        for it in inner
        if len(it.elts) <= 3
    ]
    is_offset = any(isinstance(it, ast.BinOp) and literal(it.right) == 1 for it in ast.walk(node))
    is_step = any(step and max(map(abs, step)) <= 2 for step in steps)
    return is_step or (is_offset and bool(inner))
