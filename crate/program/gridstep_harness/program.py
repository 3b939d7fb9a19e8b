"""A program's files, parsed, and what is in them."""

from __future__ import annotations

import ast
import warnings
from collections.abc import Iterator

from .names import FRONTIER_CLASS, OUTPUT_FILE, is_search
from .rewrite import data_file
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
        queues = [it for it in self.classes if FRONTIER_CLASS.search(it.name)]
        self.queue_methods = [it for it in self.functions if any(it in of.body for of in queues)]
        # The functions that search by themselves, and with them those that do through others.
        self.loops = self._loops()
        self.searches = self.reaching(self.loops)
        self.raises = {
            (file, node.lineno)
            for file, tree in self.trees.items()
            for node in ast.walk(tree)
            if isinstance(node, (ast.Raise, ast.Assert))
        }
        named = dict.fromkeys(filter(None, map(data_file, self.nodes)))
        self.inputs = [name for name in named if not OUTPUT_FILE.search(name)]
        self.imports = set(self._imports())

    def reaching(self, targets: set[str]) -> set[str]:
        """`targets`, and the functions that call one of them, however indirectly."""
        functions = [it for it in self.functions if it.name != "__init__"]
        while more := {it.name for it in functions if callees(it) & targets} - targets:
            targets = targets | more
        return targets

    def spelling(self, kind: ast.ClassDef) -> str:
        """How the main file can name one of the program's classes."""
        home = next((name for name, tree in self.trees.items() if kind in tree.body), self.main)
        imports = [it for it in self.statements if isinstance(it, ast.ImportFrom)]
        named = {alias.asname or alias.name for it in imports for alias in it.names}
        if home == self.main or named & {kind.name, "*"}:
            return kind.name
        return f'__import__("{home.removesuffix(".py")}").{kind.name}'

    def _loops(self) -> set[str]:
        own = {it.name for it in self.functions if is_search(it) and it not in self.queue_methods}
        return own - {"pop", "push", "append", "add", "get", "update", "remove"}

    def line(self, file: str, number: int) -> str:
        return "".join(self.texts[file].split("\n")[number - 1 : number]).strip()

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
