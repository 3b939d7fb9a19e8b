"""One call of a program on one map."""

from __future__ import annotations

import ast
import builtins
import io
import os
import random
import sys
import traceback
import warnings
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from types import CodeType, ModuleType
from typing import Any

from .answers import read_slots
from .fuel import FUEL, Spent
from .names import OUTPUT_FILE, searching
from .plan import make_plan
from .problem import Problem, make_grid
from .program import Program
from .stubs import Stub

Case = dict[str, Any]

# How much of the end of what a program prints is kept, in bytes.
MOST_PRINTED = 1 << 16


class Console:
    """The standard streams of one run."""

    def __init__(self, typed: str = "") -> None:
        self.stdin = io.TextIOWrapper(io.BytesIO(typed.encode()), "utf-8")
        self.bytes = io.BytesIO()
        self.stdout = io.TextIOWrapper(self.bytes, "utf-8", "replace", "\n", write_through=True)

    @contextmanager
    def attached(self, argv: list[str]) -> Iterator[None]:
        saved = sys.stdin, sys.stdout, sys.stderr, sys.argv, sys.modules["__main__"]
        depth = sys.getrecursionlimit()
        sys.stdin, sys.stdout, sys.stderr, sys.argv = self.stdin, self.stdout, io.StringIO(), argv
        try:
            yield
        finally:
            sys.stdin, sys.stdout, sys.stderr, sys.argv, sys.modules["__main__"] = saved
            sys.setrecursionlimit(depth)

    def printed(self) -> str:
        return "" if self.bytes.closed else _tail(self.bytes.getvalue())


def _tail(data: bytes) -> str:
    return data[-MOST_PRINTED:].decode("utf-8", "replace")


def new_main(program: Program) -> dict[str, Any]:
    """A fresh `__main__`, which dataclasses and `from __main__ import` look up by that name."""
    module = sys.modules["__main__"] = ModuleType("__main__")
    module.__file__ = os.path.join(program.folder, os.path.basename(program.main))
    return vars(module)


def describe(program: Program, error: BaseException) -> dict[str, Any]:
    """A crash, with the program's own frames alone."""
    stack = [(it.f_code, line) for it, line in traceback.walk_tb(error.__traceback__)]
    own = [(code, line) for code, line in stack if code.co_filename in program.texts]
    frames = [(code.co_filename, line, code.co_name) for code, line in own]
    if isinstance(error, SyntaxError) and error.filename in program.texts:
        frames.append((error.filename, error.lineno or 1, "<module>"))
    summary = traceback.format_exception_only(type(error), error)[-1].strip()[:300]
    shown = traceback.format_list([(*it, program.line(it[0], it[1])) for it in frames[-30:]])
    file, line = frames[-1][:2] if frames else ("", 0)
    is_raised = bool(own) and own[-1] == stack[-1] and file in program.trees
    return {
        "kind": type(error).__name__,
        "summary": summary,
        "place": {"file": file, "line": line} if frames else None,
        "traceback": "".join(["Traceback (most recent call last):\n", *shown, summary]),
        "isDeliberate": is_raised
        and any(
            isinstance(node, (ast.Raise, ast.Assert)) and node.lineno == line
            for node in ast.walk(program.trees[file])
        ),
    }


class Runner:
    def __init__(self, program: Program, call: str, container: str) -> None:
        self.program, self.call, self.container = program, call, container
        key = (call, program.is_traced)
        if key not in program.plans:
            program.plans[key] = make_plan(program, call, searching(program))
        self.plan = program.plans[key]
        self.console = Console()
        self.inputs = [
            "input.txt",
            *(it for it in program.data_names if not OUTPUT_FILE.search(it)),
        ]
        warnings.simplefilter("ignore")

    def run(self, case: Case, slots: list[str] | None) -> dict[str, Any]:
        """`slots` names the parts of the answer that are wanted. `None` is all of them."""
        self.console, kept = Console(case["input"] or ""), {}
        present = self._write_input(case["input"]) if case["input"] is not None else None
        grid = make_grid(case["grid"], self.container)
        start, goal = tuple(case["start"]), tuple(case["goal"])
        scope = {"grid": grid, "start": start, "goal": goal, "rows": len(grid)}
        scope.update(cols=len(grid[0]), problem=Problem(grid, start, goal), window=Stub())
        vars(builtins).update(__tick__=FUEL.tick, __keep__=_keeper(kept))
        crash, namespace, own = None, {}, {}
        random.seed(0)
        with self.console.attached([self.program.main, "input.txt"]):
            FUEL.fill(case["ticks"], case["seconds"])
            try:
                namespace = new_main(self.program)
                self._call(namespace, scope, own, kept)
            except (Spent, SystemExit):
                pass
            except BaseException as error:
                crash = describe(self.program, error)
            endless, ticks = FUEL.endless, FUEL.used
            # Reading an answer may run the program's own properties.
            FUEL.fill(100_000, 1)
            answer = read_slots(kept, own, namespace, grid, case, slots)
        texts = {"printed": self.console.printed()} if not slots or "printed" in slots else {}
        if present is not None:
            texts.update(self._take_output(present))
        answer.update({name: {"text": text} for name, text in texts.items() if text})
        return {"slots": answer, "crash": crash, "endless": endless, "ticks": ticks}

    def _call(
        self,
        namespace: dict[str, Any],
        scope: dict[str, Any],
        own: dict[str, Any],
        kept: dict[str, Any],
    ) -> None:
        given = {name: eval(code, scope) for name, code in self.plan.given.items()}
        vars(builtins)["__given__"] = given.get
        namespace.update(given)
        if self.plan.is_script:
            for statement in self.plan.statements:
                exec(statement, namespace)
        else:
            self._prepare(namespace)
        namespace.update({name: it for name, it in given.items() if not self.plan.is_script})
        scope = {**namespace, **scope, **given, "script": lambda: None}
        before = dict(scope)
        try:
            exec(self.plan.steps, scope)
            result = eval(self.plan.result, scope)
            if not self.plan.is_script or result is not None:
                kept["return"] = result
        finally:
            own.update(
                {name: it for name, it in scope.items() if before.get(name) is not it}, **given
            )

    def _prepare(self, namespace: dict[str, Any]) -> None:
        """Runs each statement by itself, so that one that fails loses nothing else."""
        hung: list[CodeType] = []
        for statement in self.plan.statements:
            try:
                exec(statement, namespace)
            except Spent:
                hung.append(statement)
                FUEL.fill(100_000, 1)
            except (Exception, SystemExit):
                continue
        self.plan.statements = (
            [it for it in self.plan.statements if it not in hung] if hung else self.plan.statements
        )

    def _write_input(self, text: str) -> set[str]:
        for name in self.inputs:
            with suppress(OSError):
                Path(name).write_bytes(text.encode())
        return {it for it in os.listdir() if it in self.inputs or not OUTPUT_FILE.search(it)}

    def _take_output(self, present: set[str]) -> dict[str, str]:
        texts = {}
        for name in sorted(set(os.listdir()) - present):
            with suppress(OSError):
                texts[name] = _tail(Path(name).read_bytes())
                os.remove(name)
        return texts


def _keeper(kept: dict[str, Any]) -> Any:
    def keep(name: str, value: Any) -> Any:
        kept[f"{name}()"] = value
        return value

    return keep
