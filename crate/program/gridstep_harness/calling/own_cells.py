"""Builds a grid out of a program's own class of cells, as programs with a window have them."""

from __future__ import annotations

import ast
import re
from collections.abc import Iterator

from ..names import role
from ..program import Program
from ..syntax import last_name, stores

_WALL = re.compile(r"(?i)barrier|wall|obstacle|block|\bobs\b")
_FLOOR = re.compile(r"(?i)walkable|passable|reachable|traversable")


def own_cells(program: Program, search: ast.FunctionDef) -> list[str] | None:
    """Statements that leave it in `cells`."""
    used = {it.attr for it in ast.walk(search) if isinstance(it, ast.Attribute)}
    for kind in program.classes:
        methods = {it.name: it for it in kind.body if isinstance(it, ast.FunctionDef)}
        init = methods.get("__init__", search)
        # A cell's width is in pixels, and a count of rows is the map's.
        roles = [role(it.arg) * (it.arg not in ("width", "height")) for it in init.args.args[1:]]
        fields = [last_name(it) for it in stores(ast.walk(init)) if isinstance(it, ast.Attribute)]
        block = next(_blocking(methods, fields), None)
        if (
            init is not search
            and roles[:2] == ["part", "part"]
            and block
            and used & {*fields, *methods}
        ):
            required = roles[2 : len(roles) - len(init.args.defaults)]
            arguments = ", ".join(
                ["r", "c", *(it if it in ("rows", "cols") else "1" for it in required)]
            )
            links = [
                it for it in methods.values() if "neighb" in it.name and len(it.args.args) == 2
            ]
            cols = "rows" if "rows" in required and "cols" not in required else "cols"
            cell = f"{program.spelling(kind)}({arguments})"
            return [
                f"cells = [[{cell} for c in range({cols})] for r in range(rows)]",
                f"[{block} for r, c in walls]",
                *(f"[it.{link.name}(cells) for row in cells for it in row]" for link in links[:1]),
            ]
    return None


def _blocking(methods: dict[str, ast.FunctionDef], fields: list[str]) -> Iterator[str]:
    for name, method in methods.items():
        if _WALL.search(name) and name.startswith(("make", "set")) and len(method.args.args) == 1:
            yield f"cells[r][c].{name}()"
    for name in fields:
        if (_WALL.search(name) and not name.endswith("walls")) or _FLOOR.search(name):
            yield f'setattr(cells[r][c], "{name}", {not _FLOOR.search(name)})'
