"""Where one program runs: its folder, its imports, and a Python that is put back afterwards."""

from __future__ import annotations

import ast
import copy
import importlib
import os
import shutil
import sys
from contextlib import suppress
from pathlib import Path, PurePosixPath
from types import CodeType

from .importer import Importer
from .program import Program
from .rewrite import instrumented
from .stubs import skip_waits

# Programs patch these, and the next program of a class may share this Python.
_SHARED = ("builtins", "collections", "copy", "heapq", "math", "queue", "random", "time")


class Workshop:
    def __init__(self, program: Program) -> None:
        self.program = program
        self._home = Path.cwd()
        self.folder = self._home / "program"
        self._compiled: dict[tuple[ast.stmt, bool], CodeType] = {}
        skip_waits()
        self._modules = {it: dict(vars(it)) for it in map(importlib.import_module, _SHARED)}
        self._path = sys.path[:]
        self.lay_out_files()
        self.importer = Importer(program)

    def close(self) -> None:
        for module, members in self._modules.items():
            vars(module).update(members)
        self.importer.close()
        sys.path[:] = self._path
        os.chdir(self._home)

    def lay_out_files(self) -> None:
        """Writes the data files afresh, each under its last name alone."""
        os.chdir(self._home)
        shutil.rmtree(self.folder, ignore_errors=True)
        self.folder.mkdir(exist_ok=True)
        os.chdir(self.folder)
        for name, text in self.program.texts.items():
            if not name.endswith(".py"):
                with suppress(OSError):
                    Path(PurePosixPath(name).name).write_bytes(text.encode())

    def compiled(self, statement: ast.stmt) -> CodeType:
        program, key = self.program, (statement, self.importer.is_traced)
        if key not in self._compiled:
            futures = [it for it in program.statements if getattr(it, "module", "") == "__future__"]
            body = copy.deepcopy([statement] if statement in futures else [*futures, statement])
            module = instrumented(ast.Module(body, []), program.searches, key[1])
            self._compiled[key] = compile(module, program.main, "exec", dont_inherit=True)
        return self._compiled[key]
