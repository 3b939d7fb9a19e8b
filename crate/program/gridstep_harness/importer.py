"""Answers a program's imports: with its own modules, rewritten, or with stand-ins."""

from __future__ import annotations

import ast
import importlib.util
import os
import sys
from collections.abc import Sequence
from importlib.machinery import ModuleSpec
from pathlib import PurePosixPath
from types import CodeType, ModuleType
from typing import Any

from .program import Program
from .rewrite import instrumented
from .stubs import DISPLAYS, StandIns


class Importer:
    def __init__(self, program: Program) -> None:
        self.program = program
        self.is_traced = False
        self._compiled: dict[tuple[str, bool], CodeType] = {}
        self._own: list[str] = []
        taken = [it for it in sys.modules if self._file_of(it) or _top(it) in DISPLAYS]
        self._shadowed = {name: sys.modules.pop(name) for name in taken if name != "__main__"}
        lacking = (it for it in program.imports if it not in sys.modules and it != "__main__")
        self._stood_in = DISPLAYS | {it for it in lacking if not importlib.util.find_spec(it)}
        sys.meta_path.insert(0, self)

    def close(self) -> None:
        self.forget()
        sys.meta_path.remove(self)
        for name in [it for it in sys.modules if _top(it) in self._stood_in]:
            del sys.modules[name]
        sys.modules.update(self._shadowed)

    def forget(self) -> None:
        """The next run gets the program's modules afresh."""
        while self._own:
            sys.modules.pop(self._own.pop(), None)

    def find_spec(
        self, name: str, path: Sequence[str] | None, target: ModuleType | None = None
    ) -> ModuleSpec | None:
        folder = name.replace(".", "/") + "/"
        if self._file_of(name) or any(file.startswith(folder) for file in self.program.trees):
            self._own.append(name)
            return _spec(name, self)
        return _spec(name, StandIns()) if _top(name) in self._stood_in else None

    def create_module(self, spec: ModuleSpec) -> None:
        return None

    def exec_module(self, module: ModuleType) -> None:
        program, file = self.program, self._file_of(module.__name__)
        if file in program.errors:
            raise program.errors[file]
        if file:
            module.__file__ = os.path.abspath(PurePosixPath(file).name)
            if not file.endswith("__init__.py"):
                module.__package__ = module.__name__.rpartition(".")[0]
            key = (file, self.is_traced)
            if key not in self._compiled:
                tree = instrumented(
                    ast.parse(program.texts[file]), program.searches, self.is_traced
                )
                self._compiled[key] = compile(tree, file, "exec", dont_inherit=True)
            exec(self._compiled[key], vars(module))

    def _file_of(self, module: str) -> str | None:
        stem, main = module.replace(".", "/"), self.program.main
        beside = f"{main.rpartition('/')[0]}/{stem}.py"
        # A program named `queue.py` means the standard module when it imports that name.
        files = (it for it in (beside, f"{stem}.py", f"{stem}/__init__.py") if it != main)
        return next((file for file in files if file in self.program.texts), None)


def _top(module: str) -> str:
    return module.partition(".")[0]


def _spec(name: str, loader: Any) -> ModuleSpec:
    return ModuleSpec(name, loader, is_package=True)
