"""Questions about source code."""

from __future__ import annotations

import ast
from collections.abc import Iterable, Iterator
from functools import lru_cache

_IS_MAIN = ("__name__ == '__main__'", "'__main__' == __name__")
SCOPES = (ast.FunctionDef, ast.AsyncFunctionDef, ast.ClassDef, ast.Lambda)


def top_level(body: list[ast.stmt]) -> Iterator[ast.stmt]:
    """The statements that running a file runs, with those under `__main__` among them."""
    for statement in body:
        if isinstance(statement, ast.If) and ast.unparse(statement.test) in _IS_MAIN:
            yield from top_level(statement.body)
        else:
            yield statement


def run_by(node: ast.AST) -> Iterator[ast.AST]:
    """Like `ast.walk`, in the order of the source, but not into what `node` only defines."""
    yield node
    if not isinstance(node, SCOPES):
        for child in ast.iter_child_nodes(node):
            yield from run_by(child)


def names(node: ast.AST) -> set[str]:
    return {part.id for part in ast.walk(node) if isinstance(part, ast.Name)}


def free_names(node: ast.AST) -> set[str]:
    """The global names that a statement or a definition reads."""
    if isinstance(node, ast.Name):
        return {node.id} if isinstance(node.ctx, ast.Load) else set()
    found = {name for child in ast.iter_child_nodes(node) for name in free_names(child)}
    if isinstance(node, ast.FunctionDef):
        defaults = free_names(node.args)
        return (found - local_names(node)) | defaults
    return found


def local_names(function: ast.FunctionDef) -> set[str]:
    inside = [node for statement in function.body for node in run_by(statement)]
    stored = {it.id for it in inside if isinstance(it, ast.Name) and isinstance(it.ctx, ast.Store)}
    shared = {name for node in inside if isinstance(node, ast.Global) for name in node.names}
    return (stored | {it.arg for it in ast.walk(function.args) if isinstance(it, ast.arg)}) - shared


@lru_cache(maxsize=4096)
def callees(function: ast.FunctionDef) -> frozenset[str]:
    return frozenset(called(ast.walk(function)))


@lru_cache(maxsize=4096)
def is_recursive(function: ast.FunctionDef) -> bool:
    """A method `remove` that calls `self.items.remove`, or `print` that prints, is not."""
    is_method = [it.arg for it in function.args.args[:1]] == ["self"]
    calls = (it.func for it in ast.walk(function) if isinstance(it, ast.Call))
    owners = [getattr(it, "value", None) for it in calls if last_name(it) == function.name]
    if is_method:
        return any(isinstance(it, ast.Name) and it.id == "self" for it in owners)
    return any(it is None or isinstance(it, ast.Name) for it in owners)


def last_name(node: ast.AST) -> str:
    """`c` of `a.b.c`, and of `a.b.c[0]`."""
    if isinstance(node, ast.Subscript):
        return last_name(node.value)
    return node.attr if isinstance(node, ast.Attribute) else getattr(node, "id", "")


def first_name(node: ast.AST) -> str:
    """`a` of `a.b.c`, and of `a[0].b`."""
    if isinstance(node, (ast.Attribute, ast.Subscript)):
        return first_name(node.value)
    return node.id if isinstance(node, ast.Name) else ""


def called(nodes: Iterable[ast.AST]) -> set[str]:
    return {last_name(node.func) for node in nodes if isinstance(node, ast.Call)}


def stores(nodes: Iterable[ast.AST]) -> list[ast.AST]:
    """All that is assigned to: names, items and attributes."""
    return [node for node in nodes if isinstance(getattr(node, "ctx", None), ast.Store)]


def changed(statement: ast.AST) -> set[str]:
    """The names that a statement binds, or whose values it may alter."""
    nodes = list(run_by(statement))
    steps = [it.value for it in nodes if isinstance(it, ast.Expr)]
    calls = [it for it in steps if isinstance(it, ast.Call) and last_name(it.func) != "print"]
    found = {first_name(it) for it in stores(nodes)}
    found |= {first_name(it.func) for it in calls if isinstance(it.func, ast.Attribute)}
    found |= {it.id for call in calls for it in call.args if isinstance(it, ast.Name)}
    return found | {it.name for it in nodes if isinstance(it, (ast.FunctionDef, ast.ClassDef))}


def assignments(statement: ast.AST) -> Iterator[tuple[str, ast.expr]]:
    """Each name that a statement assigns, with the expression that it comes from."""
    if isinstance(statement, ast.AnnAssign) and statement.value:
        pairs = [(statement.target, statement.value)]
        yield from ((it.id, value) for it, value in pairs if isinstance(it, ast.Name))
    if isinstance(statement, ast.Assign):
        for target in statement.targets:
            parts = getattr(target, "elts", [target])
            values = getattr(statement.value, "elts", [])
            if parts == [target] or len(values) != len(parts):
                values = [statement.value] * len(parts)
            yield from ((it.id, of) for it, of in zip(parts, values) if isinstance(it, ast.Name))


def literal(node: ast.AST) -> object:
    """The value of a literal, also one that is wrapped as in `np.array([...])`, or else `None`."""
    if isinstance(node, ast.Call) and node.args and last_name(node.func) in ("array", "matrix"):
        node = node.args[0]
    try:
        return ast.literal_eval(node) if isinstance(node, ast.expr) else None
    except (ValueError, TypeError):
        return None
