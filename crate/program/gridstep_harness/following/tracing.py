"""Follows one run line by line, and lists what it does with its frontier."""

from __future__ import annotations

import builtins
import re
import sys
from collections.abc import Callable
from contextlib import suppress
from types import FrameType
from typing import Any

from ..cells import Cell, number
from ..fuel import FUEL
from ..names import FRONTIER_CLASS
from ..running import Case, Runner
from ..syntax import is_recursive
from .frontier import PUTS, TAKES, Lesson, Site, cells_in, contents, site_of
from .lines import Line, cells_named, read_lines, values
from .numbers_of import read_cell, tables_around

MOST_LINES = 12_000
MOST_TAKEN = 2_000

Event = dict[str, Any]


def trace(runner: Runner, lesson: Case, case: Case) -> dict[str, Any]:
    """A small map shows too little of how entries are made, so `lesson` is run first."""
    importer = runner.workshop.importer
    importer.is_traced = True
    try:
        runner = Runner(runner.workshop, runner.call, runner.container)
        learner = Learner(runner, Lesson(tuple(lesson["start"]), set(map(tuple, lesson["floor"]))))
        learner.follow(lesson)
        tracer = Tracer(runner, learner.lesson.best(), tuple(case["goal"]), case["isSwapped"])
        outcome = tracer.follow(case)
        tracer.end_step()
    finally:
        importer.is_traced = False
    printed = runner.console.bytes.getvalue()[:20_000]
    lengths = {it["printed"] for it in tracer.lines}
    letters = {length: len(printed[:length].decode("utf-8", "replace")) for length in lengths}
    return {
        "outcome": outcome,
        "events": tracer.events,
        "lines": [{**it, "printed": letters[it["printed"]]} for it in tracer.lines],
        "printed": printed.decode("utf-8", "replace"),
        "isCut": tracer.is_cut,
        "isRecursive": tracer.site[2] == "call",
    }


class Follower:
    """Sees the program's calls, its lines, and what it puts into containers and takes out."""

    def __init__(self, runner: Runner) -> None:
        self.runner = runner
        functions = runner.program.functions
        self.recursive = {it.name for it in functions if is_recursive(it)}

    def follow(self, case: Case) -> dict[str, Any]:
        vars(builtins).update(__watch__=self._watch, __rest__=self._rest)
        sys.settrace(self._enter)
        try:
            return self.runner.run(case, None)
        finally:
            sys.settrace(None)

    def put(self, frame: FrameType, container: Any, entry: Any) -> None:
        pass

    def took(self, frame: FrameType, operation: str, container: Any, entry: Any) -> None:
        pass

    def see(self, frame: FrameType, event: str, value: Any) -> Any:
        return None

    def _enter(self, frame: FrameType, event: str, value: Any) -> Any:
        name = frame.f_code.co_name
        if frame.f_code.co_filename not in self.runner.program.texts:
            return None
        if name in self.recursive:
            self.took(frame, "call", None, dict(frame.f_locals))
        # Comparisons and comprehensions would bury the search.
        is_noise = name not in ("<module>", "__init__") and name.startswith(("<", "__"))
        return None if is_noise else self.see(frame, event, value)

    def _rest(self, container: Any, at: int) -> Any:
        rest = container[:-1] if at else container[1:]
        with suppress(Exception):
            self.took(sys._getframe(1), "slice", rest, container[at])
        return rest

    def _watch(self, function: Callable[..., Any]) -> Callable[..., Any]:
        name = getattr(function, "__name__", None)
        is_own = (
            getattr(getattr(function, "__code__", None), "co_filename", "")
            in self.runner.program.texts
        )
        if not isinstance(name, str) or name not in PUTS | TAKES or is_own:
            return function
        owner = getattr(function, "__self__", None)
        is_method = owner is not None and type(owner).__name__ != "module"

        def watched(*args: Any, **named: Any) -> Any:
            frame, result = sys._getframe(1), function(*args, **named)
            container, rest = (owner, args) if is_method else (args[0], args[1:])
            with suppress(Exception):
                if name in PUTS:
                    self.put(frame, container, rest[-1])
                elif name in ("remove", "discard") or (name == "pop" and isinstance(owner, dict)):
                    self.took(frame, name, container, rest[0])
                elif not (rest and name in ("get", "min")):
                    self.took(frame, name, container, result)
            return result

        return watched


class Learner(Follower):
    def __init__(self, runner: Runner, lesson: Lesson) -> None:
        super().__init__(runner)
        self.lesson = lesson

    def took(self, frame: FrameType, operation: str, container: Any, entry: Any) -> None:
        if self.lesson.took(site_of(frame, operation), entry) > MOST_TAKEN:
            FUEL.run_out()


class Tracer(Follower):
    """A moment is the index of a line in `lines`."""

    def __init__(
        self, runner: Runner, frontier: tuple[Site, str] | None, goal: Any, is_swapped: bool
    ) -> None:
        super().__init__(runner)
        self.site, self.way = frontier or (("", 0, ""), "")
        self.goal, self.is_swapped = goal, is_swapped
        self.source = read_lines(runner.program)
        self.lines: list[dict[str, Any]] = []
        self.events: list[Event] = []
        self.is_cut = False
        # Each frame's line, whose values are read once it has run.
        self.running: dict[FrameType, tuple[int, Line]] = {}
        self.assigned: dict[str, int] = {}
        self.returned: dict[str, float] = {}
        self.container: Any = None
        self.tables: dict[str, Any] = {}
        self.current: Cell | None = None
        self.waiting: list[tuple[Any, int]] = []
        # Each cell's last entry, with the numbers and parents that it had then.
        self.known: dict[Cell, tuple[Any, tuple[dict[str, float], dict[str, Cell]]]] = {}
        # A push whose g may yet be stored, by the line after it.
        self.unread: tuple[Event, Any] | None = None
        self.calls: list[tuple[FrameType, Cell | None, list[Any]]] = []

    def see(self, frame: FrameType, event: str, value: Any) -> Any:
        self.is_cut = self.is_cut or len(self.lines) >= MOST_LINES
        if self.is_cut:
            # The rest of the run is of no use, but a line of ours must not be what ends it.
            FUEL.run_out()
            return None
        line = self.source.get((frame.f_code.co_filename, frame.f_lineno))
        moment, last = self.running.get(frame, (0, None))
        if last and (event == "return" or (event == "line" and line and line is not last)):
            self._finish(frame, moment, last)
        if event == "line" and line and line is not last:
            self._begin(frame, line)
        if event == "return" and (result := number(value)) is not None:
            self.returned[f"{frame.f_code.co_name}()"] = result
            self.assigned[frame.f_code.co_name] = moment
        return self.see

    def _begin(self, frame: FrameType, line: Line) -> None:
        self.running[frame] = (len(self.lines), line)
        if line.is_test:
            cells = cells_named(line, frame, self.is_swapped)
            self.events.append({"kind": "test", "cells": cells, "moment": len(self.lines)})
        place = {"file": frame.f_code.co_filename, "line": frame.f_lineno}
        self.lines.append({**place, "values": [], "printed": 0})

    def _finish(self, frame: FrameType, moment: int, line: Line) -> None:
        del self.running[frame]
        self.assigned.update(dict.fromkeys(line.assigned, moment))
        with suppress(Exception):
            self.lines[moment].update(values=values(line, frame))
            self.lines[moment].update(printed=self.runner.console.bytes.tell())

    def put(self, frame: FrameType, container: Any, entry: Any) -> None:
        if container is self.container and not self.is_cut:
            self._push(_outside_of_queue(frame), entry)

    def took(self, frame: FrameType, operation: str, container: Any, entry: Any) -> None:
        if site_of(frame, operation) != self.site or self.is_cut:
            return
        if operation == "call":
            return self._recurse(frame, entry)
        self.container, self.tables = container, tables_around(_outside_of_queue(frame))
        self.end_step(entry)
        self._pop(_outside_of_queue(frame), entry)
        return None

    def _recurse(self, frame: FrameType, entry: Any) -> None:
        """A call is a step once it calls on, since most return at once from a wall."""
        callers = set()
        caller = frame.f_back
        while caller:
            callers.add(caller)
            caller = caller.f_back
        self.calls = [it for it in self.calls if it[0] in callers]
        cell = cells_in(entry).get(self.way)
        self.calls.append((frame, cell, [entry]))
        for at, (called_frame, _, unshown) in enumerate(self.calls):
            if unshown and (called_frame is not frame or cell == self.goal):
                self.current = self.calls[at - 1][1] if at else None
                self._push(None, unshown[0])
                self._pop(None, unshown.pop())

    def _moment(self, frame: FrameType | None) -> int:
        return self.running[frame][0] if frame in self.running else max(len(self.lines) - 1, 0)

    def _push(self, frame: FrameType | None, entry: Any) -> None:
        self._read_last_push()
        cell = cells_in(entry).get(self.way)
        if cell:
            scope = frame.f_locals if frame else {}
            plain = {name: it for name, value in scope.items() if (it := number(value)) is not None}
            event = self._event("push", cell, self._moment(frame), {**plain, **self.returned})
            self.tables = tables_around(frame) if frame else self.tables
            self.waiting.append((entry, len(self.events) - 1))
            self.unread = (event, entry)
            event["numbers"].update(
                self._dated(read_cell(self.tables, entry, cell, self.is_swapped)[0])
            )

    def _read_last_push(self) -> None:
        if self.unread:
            (event, entry), self.unread = self.unread, None
            reading = read_cell(self.tables, entry, event["cell"], self.is_swapped)
            early = {name: it[0] for name, it in event["numbers"].items()}
            event["numbers"].update(self._dated(dict(reading[0].items() - early.items())))
            self.known[event["cell"]] = (entry, reading)

    def _pop(self, frame: FrameType | None, entry: Any) -> None:
        self._read_last_push()
        self.current = None
        cell = cells_in(entry).get(self.way)
        if cell:
            numbers = read_cell(self.tables, entry, cell, self.is_swapped)[0]
            event = self._event("pop", cell, self._moment(frame), numbers)
            same = [it for it in self.waiting if it[0] is entry]
            same = same or [it for it in self.waiting if self.events[it[1]]["cell"] == cell]
            event["push"] = same[0][1] if same else None
            self.waiting = [it for it in self.waiting if it[1] != event["push"]]
            self.current = cell

    def end_step(self, *taken: Any) -> None:
        """Adds what the step did without a call: entries put in otherwise, and routes changed."""
        with suppress(Exception):
            listed = {id(entry) for entry, _ in self.waiting}
            cells = {self.events[at]["cell"] for _, at in self.waiting}
            is_keyed = isinstance(self.container, (set, dict))
            for entry in [*taken, *contents(self.container)]:
                cell = cells_in(entry).get(self.way) if id(entry) not in listed else None
                if cell and not (is_keyed and cell in cells) and cell != self.current:
                    listed.add(id(entry))
                    self._push(None, entry)
            self._read_last_push()
            if self.current:
                self._add_updates(self.current)

    def _add_updates(self, current: Cell) -> None:
        for cell, (entry, (numbers, parents)) in list(self.known.items()):
            if max(abs(cell[0] - current[0]), abs(cell[1] - current[1])) == 1:
                now = read_cell(self.tables, entry, cell, self.is_swapped)
                self.known[cell] = (entry, now)
                links = [name for name, it in now[1].items() if it == current != parents.get(name)]
                moved = [name for name, it in now[0].items() if it != numbers.get(name, it)]
                if links or moved:
                    dates = [self.assigned.get(_variable(name), 0) for name in moved or links]
                    event = self._event("update", cell, max(dates), now[0])
                    event["isLinked"] = bool(links)

    def _event(self, kind: str, cell: Cell, moment: int, numbers: dict[str, float]) -> Event:
        event: Event = {"kind": kind, "cell": cell, "parent": self.current, "moment": moment}
        event["numbers"] = self._dated(numbers)
        self.events.append(event)
        return event

    def _dated(self, numbers: dict[str, float]) -> dict[str, tuple[float, int | None]]:
        """Each with the moment at which a variable of its name was last assigned."""
        return {name: (it, self.assigned.get(_variable(name))) for name, it in numbers.items()}


def _variable(name: str) -> str:
    """`g` of `entry[1].g`, and `cost` of `cost[]`. A part of an entry has none."""
    return "" if name[-2:-1].isdigit() and name[-1] == "]" else re.sub(r".*\.|\W", "", name)


def _outside_of_queue(frame: FrameType) -> FrameType:
    """The search's own frame, where its queue is a class of the program's."""
    while frame.f_back and FRONTIER_CLASS.search(type(frame.f_locals.get("self")).__name__):
        frame = frame.f_back
    return frame
