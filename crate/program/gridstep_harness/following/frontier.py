"""Finds a program's frontier: where entries are taken, and which part of one is its cell."""

from __future__ import annotations

from collections.abc import Iterator
from types import FrameType
from typing import Any

from ..cells import Cell, cell_of, fields, is_whole, items, pair, parent_of

# A file, a line and what is done there.
Site = tuple[str, int, str]

PUTS = {"heappush", "append", "appendleft", "add", "put", "put_nowait", "insert", "insort"}
TAKES = {"heappop", "pop", "popleft", "popitem", "get", "get_nowait", "remove", "discard", "min"}


def site_of(frame: FrameType, operation: str) -> Site:
    return (frame.f_code.co_filename, frame.f_lineno, operation)


def contents(container: Any) -> list[Any]:
    inner = getattr(container, "queue", container)
    return list(inner) if isinstance(inner, (set, dict)) else items(inner) or []


def parts(entry: Any, name: str = "entry", depth: int = 3) -> Iterator[tuple[str, Any]]:
    """An entry and all that is in it. Of a list, which may be a path, the last cell too."""
    yield name, entry
    if depth:
        # The two halves of a cell are no numbers of their own.
        inside = [] if pair(entry) and name not in ("entry", "entry[0]") else items(entry) or []
        if isinstance(entry, list) and inside and not is_whole(inside[-1]):
            yield from parts(inside[-1], f"{name}[-1]", depth - 1)
        for at, part in enumerate(inside[:6]):
            yield from parts(part, f"{name}[{at}]", depth - 1)
        for field, part in fields(entry).items():
            is_another_cell = cell_of(part) and not pair(part) and name != "entry"
            if not is_another_cell and field != parent_of(entry)[0]:
                yield from parts(part, f"{name}.{field}", depth - 1)


def cells_in(entry: Any) -> dict[str, Cell]:
    """Each pair of numbers in an entry that could be its cell, by how it is reached."""
    found: dict[str, Cell] = {}
    for name, part in parts(entry):
        values = items(part) or list(fields(part).values())
        pairs = {f"{name}[{at}:]": pair(values[at : at + 2]) for at in range(len(values[:6]) - 1)}
        for way, cell in {name: cell_of(part), **pairs}.items():
            if cell:
                found.update({way: cell, f"{way} reversed": (cell[1], cell[0])})
    return found


class Lesson:
    """Watches one run, to learn which of all that it takes from containers is the search."""

    def __init__(self, start: Cell, floor: set[Cell]) -> None:
        self.start, self.floor = start, floor
        self.count = 0
        self.taken: dict[Site, list[dict[str, Cell]]] = {}

    def took(self, site: Site, entry: Any) -> int:
        """Says how many entries have been taken in all."""
        self.count += 1
        entries = self.taken.setdefault(site, [])
        if len(entries) < 150:
            entries.append(cells_in(entry))
        return self.count

    def best(self) -> tuple[Site, str] | None:
        scores = {
            (site, way): self._score([it.get(way) for it in entries])
            for site, entries in self.taken.items()
            for way in entries[0]
        }
        best = max(scores, key=lambda it: scores[it], default=None)
        return best if best and scores[best] > 0 else None

    def _score(self, cells: list[Cell | None]) -> int:
        """How many new cells grow out from the start."""
        reached = {self.start} if cells[0] == self.start else set()
        for cell in filter(None, cells):
            around = {(cell[0] + a, cell[1] + b) for a in (-1, 0, 1) for b in (-1, 0, 1)}
            if cell in self.floor and around & reached:
                reached.add(cell)
        return len(reached)
