"""Everything that a call gave which might be its answer, each in a slot with a name.

Which of them is the path, and which the cost, is settled by trying maps.
"""

from __future__ import annotations

import re
from collections.abc import Iterator
from contextlib import suppress
from itertools import islice
from typing import Any

from .cells import Cell, access, cell_of, fields, grid_of, items, number, pair, parent_of
from .fuel import Spent
from .names import RESULT

Slot = dict[str, Any]

_LONGEST = 50_000
_WAYS = {
    **dict.fromkeys(("n", "u", "up", "north", "top", "↑", "^"), (-1, 0)),
    **dict.fromkeys(("s", "d", "down", "south", "bottom", "↓", "v"), (1, 0)),
    **dict.fromkeys(("w", "l", "left", "west", "←", "<"), (0, -1)),
    **dict.fromkeys(("e", "r", "right", "east", "→", ">"), (0, 1)),
}
_WAY = re.compile("|".join(map(re.escape, sorted(_WAYS, key=len, reverse=True))))


def read_slots(
    kept: dict[str, Any],
    own: dict[str, Any],
    namespace: dict[str, Any],
    grid: Any,
    case: dict[str, Any],
    wanted: list[str] | None,
) -> dict[str, Slot]:
    """`kept` is what functions returned, and `own` the variables of the call."""
    sources = dict(kept)
    if not wanted or any(not name.startswith("return") for name in wanted):
        variables = {**namespace, **own}
        sources.update({name: it for name, it in variables.items() if RESULT.search(name)})
        for owner, value in own.items():
            known = fields(value).items()
            sources.update({f"{owner}.{name}": it for name, it in known if RESULT.search(name)})
        sources["grid"] = grid
    slots: dict[str, Slot] = {}
    for source, whole in sources.items():
        with suppress(Exception, Spent):
            for name, value in _parts(source, whole):
                if not wanted or any(it.partition(" ")[0] == name for it in wanted):
                    slots.update(_readings(name, value, case))
    return slots


def _parts(name: str, value: Any) -> Iterator[tuple[str, Any]]:
    if isinstance(value, Iterator) and name == "return":
        value = list(islice(value, _LONGEST))
        yield from _parts(f"{name}[-1]", value[-1]) if value else ()
    yield name, value
    if isinstance(value, (tuple, list)) and len(value) <= 8:
        yield from ((f"{name}[{at}]", part) for at, part in enumerate(value) if not pair(part))
    if name == "return" or name.endswith("()"):
        yield from ((f"{name}.{field}", part) for field, part in fields(value).items())


def _readings(name: str, value: Any, case: dict[str, Any]) -> Iterator[tuple[str, Slot]]:
    start, goal = tuple(case["start"]), tuple(case["goal"])
    if value is None or isinstance(value, bool):
        yield name, {"found": bool(value)}
    elif isinstance(value, float) or number(value) is not None:
        yield name, {"found": False} if number(value) is None else {"number": number(value)}
    elif isinstance(value, str):
        is_moves = not _WAY.sub("", value.lower()).strip(" ,->") and len(value) < _LONGEST
        words = value.replace("->", " ").replace(",", " ").split()
        steps = _steps(words if len(words) > 1 else list(value.strip())) if is_moves else None
        yield name, {"text": value[:_LONGEST]} if steps is None else {"steps": steps}
    elif isinstance(value, dict):
        yield from _tables(name, {cell_of(key): it for key, it in value.items()}, start, goal)
    elif isinstance(value, (set, frozenset)):
        yield name, {"marks": list(filter(None, map(cell_of, value)))}
    elif (parts := items(value)) is not None:
        cells = [
            cell_of(it) or cell_of(next(iter(items(it) or ()), None)) for it in parts[:_LONGEST]
        ]
        if all(cells):
            yield name, {"cells": cells}
            yield from ((f"{name} each", {"access": access(it)}) for it in parts[-1:])
        elif (steps := _steps(parts)) is not None:
            yield name, {"steps": steps}
        if rows := grid_of(value):
            yield from _drawings(name, rows, case)
    elif parent_of(value)[0]:
        chain: list[Cell] = []
        while (cell := cell_of(value)) and len(chain) < _LONGEST:
            chain.append(cell)
            value = parent_of(value)[1]
        yield name, {"cells": chain[::-1]}


def _steps(words: list[Any]) -> list[Cell] | None:
    steps = []
    for word in words[:_LONGEST]:
        text = getattr(word, "name", word)
        ways = _WAY.findall(text.lower()) if isinstance(text, str) else []
        if not 1 <= len(ways) <= 2 or _WAY.sub("", text.lower()).strip("-_ "):
            return None
        steps.append((sum(_WAYS[it][0] for it in ways), sum(_WAYS[it][1] for it in ways)))
    return steps


def _tables(name: str, table: dict[Any, Any], start: Any, goal: Any) -> Iterator[tuple[str, Slot]]:
    """A dict by cell holds costs, each cell's parent, or the cell that follows it."""
    if number(table.get(goal)) is not None:
        yield f"{name} at the goal", {"number": number(table[goal])}
    for meaning, first, last in (("parents", goal, start), ("successors", start, goal)):
        chain = [first]
        while chain[-1] not in (last, None) and len(chain) <= len(table) + 1:
            link = table.get(chain[-1])
            chain.append(cell_of(link) or cell_of(next(iter(items(link) or ()), None)))
        if chain[-1] == last:
            yield f"{name} as {meaning}", {"cells": chain if first == start else chain[::-1]}


def _drawings(name: str, rows: list[list[Any]], case: dict[str, Any]) -> Iterator[tuple[str, Slot]]:
    """A table of the map's size may have the path marked on it, or numbered."""
    if (len(rows), len(rows[0])) != (len(case["grid"]), len(case["grid"][0])):
        return
    groups: dict[Any, list[Cell]] = {}
    for r, row in enumerate(rows):
        for c, value in enumerate(row):
            groups.setdefault(value, []).append((r, c))
    if name != "grid" or rows != case["grid"]:
        yield from ((f"{name} where {it!r}", {"marks": cells}) for it, cells in groups.items())
    singles = sorted(
        it for it, cells in groups.items() if len(cells) == 1 and number(it) is not None
    )
    yield f"{name} as numbered", {"cells": [groups[it][0] for it in singles if it >= 0]}
