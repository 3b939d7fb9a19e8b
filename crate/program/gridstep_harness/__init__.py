"""Runs a student's program on the maps that gridstep sends, and says what it did.

It judges nothing. The messages and replies are declared in `src/calling/harness.rs`.
"""

from __future__ import annotations

import json
import time

from .calling.survey import survey
from .following.tracing import trace
from .program import Program
from .running import Runner
from .workshop import Workshop

_opened: list[Workshop] = []


def answer(message: str) -> str:
    ((kind, body),) = json.loads(message).items()
    if kind == "open":
        while _opened:
            _opened.pop().close()
        _opened.append(Workshop(Program(body["files"])))
        return json.dumps(survey(_opened[0], body["call"], body["runsDemo"]))
    runner = Runner(_opened[0], body["call"], body["container"])
    if kind == "trace":
        return json.dumps(trace(runner, body["lesson"], body["case"]))
    outcomes, pause = [], time.monotonic() + 0.5
    for case in body["cases"]:
        outcomes.append(runner.run(case, body["slots"]))
        if outcomes[-1]["endless"] or time.monotonic() > pause:
            break
    return json.dumps(outcomes)
