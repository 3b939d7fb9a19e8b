"""The standard streams of one run."""

from __future__ import annotations

import io
import sys
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from typing import Any

# How much of the end of what a program prints is kept, in bytes.
MOST_PRINTED = 1 << 16


class _Unclosable(io.BytesIO):
    def close(self) -> None:
        pass


class Console:
    def __init__(self, typed: str = "") -> None:
        self.stdin = _as_text(_Unclosable(typed.encode()))
        self.bytes = _Unclosable()

    @contextmanager
    def attached(self, argv: list[str]) -> Iterator[None]:
        saved = sys.stdin, sys.stdout, sys.stderr, sys.argv, sys.modules["__main__"]
        depth = sys.getrecursionlimit()
        sys.stdin, sys.argv = self.stdin, argv
        sys.stdout, sys.stderr = _as_text(self.bytes), _as_text(_Unclosable())
        try:
            yield
        finally:
            # It may have put a stream of its own on top of ours.
            with suppress(Exception):
                sys.stdout.flush()
            sys.stdin, sys.stdout, sys.stderr, sys.argv, sys.modules["__main__"] = saved
            sys.setrecursionlimit(depth)

    def open(self, file: Any, mode: str = "r", *args: Any, **named: Any) -> Any:
        """The program's `open`, for which 0 is this standard input."""
        if file == 0:
            return self.stdin.buffer if "b" in mode else self.stdin
        return open(file, mode, *args, **named)

    def printed(self) -> str:
        return tail(self.bytes.getvalue())


def _as_text(stream: io.BytesIO) -> io.TextIOWrapper:
    return io.TextIOWrapper(stream, "utf-8", "replace", "\n", write_through=True)


def tail(data: bytes) -> str:
    return data[-MOST_PRINTED:].decode("utf-8", "replace")
