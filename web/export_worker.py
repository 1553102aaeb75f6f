"""The process behind one seat of the export pool: calls in on standard input, results out on standard output."""

from __future__ import annotations

import os
import pickle
import queue
import signal
import sys
import threading
import traceback
from collections.abc import Callable
from typing import Any

from reports.formats.errors import UnavailableError

# Typing comes before exports: at a milder niceness, a class at work waited three times as long.
NICENESS = 15


def _listen(calls: queue.SimpleQueue[Any]) -> None:
    """Ends the process, even in mid-render, as soon as the server's end of the pipe closes."""
    try:
        while True:
            calls.put(pickle.load(sys.stdin.buffer))
    finally:
        os._exit(0)


def _reply(function: Callable[..., object], arguments: tuple[object, ...]) -> tuple[str, object]:
    try:
        return "done", function(*arguments)
    except UnavailableError as error:
        return "unavailable", str(error)
    except MemoryError:
        return "out of memory", None
    except Exception:
        return "failed", traceback.format_exc()


def main() -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    if hasattr(os, "nice"):
        os.nice(NICENESS)
    replies = os.fdopen(os.dup(sys.stdout.fileno()), "wb")
    # Whatever a library prints must not land among the replies.
    os.dup2(sys.stderr.fileno(), sys.stdout.fileno())
    calls: queue.SimpleQueue[Any] = queue.SimpleQueue()
    threading.Thread(target=_listen, args=(calls,), daemon=True).start()
    while True:
        pickle.dump(_reply(*calls.get()), replies)
        replies.flush()


if __name__ == "__main__":
    main()
