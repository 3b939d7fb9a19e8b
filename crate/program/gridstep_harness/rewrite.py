"""Changes to a program that are made in memory, and leave every line where it is."""

from __future__ import annotations

import ast
import re
from collections.abc import Container
from pathlib import PureWindowsPath
from typing import TypeVar

from .names import returns_path
from .syntax import assignments, is_recursive, last_name

Node = TypeVar("Node", bound=ast.AST)

DATA_FILE = re.compile(r"[^\n{}%*'\"]*\w\.(txt|csv|in|dat|map|maze|lay|out)")


def data_file(node: ast.AST) -> str | None:
    """The name that a path to a data file has in the scratch folder."""
    text = node.value if isinstance(node, ast.Constant) else None
    is_path = isinstance(text, str) and DATA_FILE.fullmatch(text)
    is_sentence = is_path and re.match(r"[\w,:!]+ \w+ ", str(text))
    return PureWindowsPath(str(text)).name if is_path and not is_sentence else None


def _call(name: str, at: ast.AST, *args: object) -> ast.Call:
    nodes = [
        it if isinstance(it, ast.expr) else ast.parse(repr(it), mode="eval").body for it in args
    ]
    for node, given in zip(nodes, args):
        if node is not given:
            ast.copy_location(node, at)
    return ast.copy_location(ast.Call(ast.Name(name, ast.Load()), nodes, []), at)


def _after_docstring(node: ast.AST) -> int:
    return int(isinstance(node, ast.FunctionDef) and ast.get_docstring(node) is not None)


class _Instrument(ast.NodeTransformer):
    def __init__(self, searches: Container[str], is_traced: bool) -> None:
        self.searches, self.is_traced = searches, is_traced
        # A path that is joined to another, or taken apart, has to stay as it is.
        self.pieces: set[ast.AST] = set()

    def _tick(self, node: ast.While | ast.For | ast.FunctionDef) -> ast.AST:
        tick = _call("__tick__", node, isinstance(node, ast.While))
        statement = ast.copy_location(ast.Expr(tick), node)
        tick.end_lineno = statement.end_lineno = node.lineno
        tick.end_col_offset = statement.end_col_offset = node.col_offset
        node.body.insert(_after_docstring(node), statement)
        return node

    def visit_While(self, node: ast.While) -> ast.AST:
        self.generic_visit(node)
        return self._tick(node)

    def visit_For(self, node: ast.For) -> ast.AST:
        self.generic_visit(node)
        return self._tick(node)

    def visit_FunctionDef(self, node: ast.FunctionDef) -> ast.AST:
        calls_itself = is_recursive(node)
        self.generic_visit(node)
        if node.name in self.searches and not calls_itself:
            # One that is written to return its path is judged by that, even when it returns none.
            scope: object = {} if returns_path(node) else _call("locals", node)
            leave = ast.Expr(_call("__leave__", node, node.name, scope))
            first = _after_docstring(node)
            body = ast.Try(node.body[first:], [], [], [ast.copy_location(leave, node)])
            node.body[first:] = [ast.copy_location(body, node)]
        return self._tick(node) if calls_itself else node

    def visit_Subscript(self, node: ast.Subscript) -> ast.AST:
        """`queue[1:]` and `stack[:-1]` take an entry too."""
        self.generic_visit(node)
        at = {"1:": 0, ":-1": -1}.get(ast.unparse(node.slice)) if self.is_traced else None
        if at is not None and isinstance(node.ctx, ast.Load):
            return _call("__rest__", node, node.value, at)
        return node

    def visit_Constant(self, node: ast.Constant) -> ast.AST:
        node.value = (data_file(node) if node not in self.pieces else None) or node.value
        return node

    def generic_visit(self, node: ast.AST) -> ast.AST:
        if isinstance(node, (ast.BinOp, ast.Attribute, ast.JoinedStr, ast.Compare)):
            self.pieces.update(ast.iter_child_nodes(node))
        return super().generic_visit(node)

    def visit_Call(self, node: ast.Call) -> ast.AST:
        name = last_name(node.func)
        self.generic_visit(node)
        if self.is_traced:
            node.func = _call("__watch__", node.func, node.func)
        return _call("__keep__", node, name, node) if name in self.searches else node


def instrumented(node: Node, searches: Container[str], is_traced: bool) -> Node:
    """Counts loops, and keeps what searches return and leave. A traced program shows its calls."""
    result: Node = _Instrument(searches, is_traced).visit(node)
    return ast.fix_missing_locations(result)


def with_given(body: list[ast.stmt], pending: set[str]) -> list[ast.stmt]:
    """The first assignment to each of `pending` takes gridstep's value, and leaves that set."""
    result: list[ast.stmt] = []
    for statement in body:
        assigned = [name for name, _ in assignments(statement)]
        hits = [name for name in assigned if name in pending]
        if len(hits) < len(assigned) or not hits:
            result.append(statement)
        for name in hits:
            pending.discard(name)
            given = ast.Assign([ast.Name(name, ast.Store())], _call("__given__", statement, name))
            result.append(ast.fix_missing_locations(ast.copy_location(given, statement)))
    return result
