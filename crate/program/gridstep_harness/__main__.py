"""Serves `answer` to the command line, one line of JSON each way.

Its one argument is how many bytes of memory the program may have.
"""

import contextlib
import os
import sys

from gridstep_harness import answer


def limit_memory(limit: int) -> None:
    """Turns a huge allocation into a MemoryError, which has a line."""
    if sys.platform == "linux":
        import resource

        # A lower limit may be in force already.
        with contextlib.suppress(ValueError, OSError):
            resource.setrlimit(resource.RLIMIT_DATA, (limit, limit))


def serve() -> None:
    # The program may use descriptors 0 and 1 itself, so the conversation moves off them.
    with open(os.dup(0), "rb") as messages, open(os.dup(1), "wb") as replies:
        nowhere = os.open(os.devnull, os.O_RDWR)
        os.dup2(nowhere, 0)
        os.dup2(nowhere, 1)
        server = os.getpid()
        for message in messages:
            reply = answer(message.decode().rstrip())
            # A program that forks comes back twice.
            if os.getpid() != server:
                os._exit(0)
            replies.write(reply.encode(errors="replace") + b"\n")
            replies.flush()


if __name__ == "__main__":
    limit_memory(int(sys.argv.pop()))
    serve()
