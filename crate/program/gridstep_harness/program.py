"""A program's files: on disk, parsed, and as modules that it can import."""

from __future__ import annotations

import ast
import importlib.util
import os
import shutil
import sys
import warnings
from collections.abc import Iterator, Sequence
from contextlib import suppress
from importlib.machinery import ModuleSpec
from pathlib import Path, PurePosixPath
from types import ModuleType
from typing import Any, cast

from .names import FRONTIER_CLASS, OUTPUT_FILE, is_search
from .rewrite import data_file, instrumented
from .stubs import DISPLAYS, StandIns
from .syntax import callees, top_level


class Program:
    def __init__(self, files: list[dict[str, str]]) -> None:
        self.main = files[0]["name"]
        self.texts = {file["name"]: file["text"].lstrip("\ufeff") for file in files}
        self.trees: dict[str, ast.Module] = {}
        self.errors: dict[str, SyntaxError] = {}
        for name, text in self.texts.items():
            if name == self.main or name.endswith(".py"):
                self._parse(name, text)
        main = self.trees.get(self.main)
        self.statements = list(top_level(main.body)) if main else []
        self.nodes = [node for tree in self.trees.values() for node in ast.walk(tree)]
        self.functions = [node for node in self.nodes if isinstance(node, ast.FunctionDef)]
        self.classes = [node for node in self.nodes if isinstance(node, ast.ClassDef)]
        # The functions that search, by themselves or through others.
        self.searches = self._searches()
        self.raises = {
            (file, node.lineno)
            for file, tree in self.trees.items()
            for node in ast.walk(tree)
            if isinstance(node, (ast.Raise, ast.Assert))
        }
        named = dict.fromkeys(filter(None, map(data_file, self.nodes)))
        self.inputs = [name for name in named if not OUTPUT_FILE.search(name)]
        self.imports = set(self._imports())
        self.is_traced = False
        # Modules, statements and calls, each plain and traced.
        self.compiled: dict[tuple[object, bool], Any] = {}
        self._modules: list[str] = []
        self._home = Path.cwd()
        self.folder = self._home / "program"
        self.restore_files()
        sys.meta_path.insert(0, self)
        self._shadowed = {
            name: sys.modules.pop(name) for name in list(sys.modules) if self._stands_in(name)
        }

    def close(self) -> None:
        self.forget_modules()
        sys.meta_path.remove(self)
        sys.modules.update(self._shadowed)
        os.chdir(self._home)

    def reaching(self, targets: set[str]) -> set[str]:
        """`targets`, and the functions that call one of them, however indirectly."""
        functions = [it for it in self.functions if it.name != "__init__"]
        while more := {it.name for it in functions if callees(it) & targets} - targets:
            targets = targets | more
        return targets

    def _searches(self) -> set[str]:
        plumbing = [
            part for it in self.classes if FRONTIER_CLASS.search(it.name) for part in it.body
        ]
        own = {it.name for it in self.functions if is_search(it) and it not in plumbing}
        return self.reaching(own - {"pop", "push", "append", "add", "get", "update", "remove"})

    def line(self, file: str, number: int) -> str:
        return "".join(self.texts[file].split("\n")[number - 1 : number]).strip()

    def restore_files(self) -> None:
        """Lays the data files out afresh, each under its last name alone."""
        os.chdir(self._home)
        shutil.rmtree(self.folder, ignore_errors=True)
        self.folder.mkdir(exist_ok=True)
        os.chdir(self.folder)
        for name, text in self.texts.items():
            if not name.endswith(".py"):
                with suppress(OSError):
                    Path(PurePosixPath(name).name).write_bytes(text.encode())

    def forget_modules(self) -> None:
        while self._modules:
            sys.modules.pop(self._modules.pop(), None)

    def find_spec(
        self, name: str, path: Sequence[str] | None, target: ModuleType | None = None
    ) -> ModuleSpec | None:
        is_own = any(file.startswith(name.replace(".", "/") + "/") for file in self.texts)
        loader: Any = self if is_own or self._file_of(name) else None
        if not loader and (self._stands_in(name) or self._is_absent(name)):
            loader = StandIns()
        if loader:
            self._modules.append(name)
        return ModuleSpec(name, loader, is_package=True) if loader else None

    def create_module(self, spec: ModuleSpec) -> None:
        return None

    def exec_module(self, module: ModuleType) -> None:
        file = self._file_of(module.__name__)
        if file in self.errors:
            raise self.errors[file]
        if file:
            module.__file__ = str(self.folder / PurePosixPath(file).name)
            if not file.endswith("__init__.py"):
                module.__package__ = module.__name__.rpartition(".")[0]
            if (file, self.is_traced) not in self.compiled:
                tree = instrumented(ast.parse(self.texts[file]), self.searches, self.is_traced)
                self.compiled[file, self.is_traced] = compile(tree, file, "exec", dont_inherit=True)
            exec(self.compiled[file, self.is_traced], vars(module))

    def _parse(self, name: str, text: str) -> None:
        try:
            with warnings.catch_warnings():
                warnings.simplefilter("ignore")
                compile(text, name, "exec", dont_inherit=True)
                self.trees[name] = ast.parse(text, name)
        except SyntaxError as error:
            self.errors[name] = error
        except (ValueError, RecursionError, MemoryError) as error:
            self.errors[name] = SyntaxError(str(error), (name, 1, 1, ""))

    def _imports(self) -> Iterator[str]:
        # An import that is tried has its own way out.
        tries = [node for node in self.nodes if isinstance(node, ast.Try)]
        tried = {id(node) for each in tries for node in each.body}
        for node in self.nodes:
            if isinstance(node, ast.Import) and id(node) not in tried:
                yield from (alias.name.partition(".")[0] for alias in node.names)
            elif isinstance(node, ast.ImportFrom) and node.module and id(node) not in tried:
                yield node.module.partition(".")[0]

    def _file_of(self, module: str) -> str | None:
        stem = module.replace(".", "/")
        beside = PurePosixPath(self.main).parent / f"{stem}.py"
        files = (str(beside), f"{stem}.py", f"{stem}/__init__.py")
        return next((file for file in files if file in self.texts), None)

    def _stands_in(self, module: str) -> bool:
        return module.partition(".")[0] in DISPLAYS

    def _is_absent(self, module: str) -> bool:
        top = module.partition(".")[0]
        if top not in self.imports or (top != module and top not in self._modules):
            return False
        sys.meta_path.remove(self)
        try:
            return top != module or importlib.util.find_spec(top) is None
        finally:
            sys.meta_path.insert(0, cast(Any, self))
