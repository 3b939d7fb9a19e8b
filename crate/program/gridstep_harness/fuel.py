"""Ends a run that goes on too long. Every loop of the program calls `tick`."""

from __future__ import annotations

import sys
import time
import traceback
from typing import Any

Place = dict[str, Any]

# How many ticks pass between two looks at the clock.
_SLICE = 500


class Spent(BaseException):
    """Raised again at every tick, since a bare `except:` swallows it."""


class Fuel:
    def __init__(self) -> None:
        self.fill(0, 0)

    def fill(self, ticks: int, seconds: float) -> None:
        self._ticks, self._slices, self._left = ticks, 0, _SLICE
        self._deadline = time.monotonic() + seconds
        self._loops: set[tuple[bool, int, str, int]] = set()
        self._is_last_slice = False
        self.endless: Place | None = None

    @property
    def used(self) -> int:
        return (self._slices + 1) * _SLICE - self._left

    def tick(self, is_while: bool) -> None:
        self._left -= 1
        if self._left > 0 and not self._is_last_slice:
            return
        if self._is_last_slice:
            self._watch(is_while)
        elif self.used >= self._ticks or time.monotonic() > self._deadline:
            self._is_last_slice = True
        else:
            self._slices, self._left = self._slices + 1, _SLICE

    def run_out(self) -> None:
        self._deadline = 0.0

    def give_up(self, place: Place) -> None:
        self.endless = self.endless or place
        self._is_last_slice, self._left = True, -_SLICE
        raise Spent

    def _watch(self, is_while: bool) -> None:
        """Blames the outermost `while` that is still going round."""
        frame = sys._getframe(2)
        depth = sum(1 for _ in traceback.walk_stack(frame))
        self._loops.add((not is_while, depth, frame.f_code.co_filename, frame.f_lineno))
        has_while = not min(self._loops)[0]
        # One round of a search may itself take many ticks, but not if each of them is slow.
        is_late = time.monotonic() > self._deadline + 0.3
        if self.endless or is_late or self._left < (-_SLICE if has_while else -10 * _SLICE):
            _, _, file, line = min(self._loops)
            self.give_up({"file": file, "line": line, "waits": False})


FUEL = Fuel()
