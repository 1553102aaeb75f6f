"""A bounded pool of processes for rendering, which would otherwise stall every other request.

`concurrent.futures` cannot stop one overdue job. Pebble 5.2.3 can, but with spawned workers (forking a threaded server
is unsafe) it fails three cases of tests/web/test_faults.py: a worker killed while idle breaks the pool for good, a
busy worker outlives a killed server, and each worker runs a script without a main guard over again.
"""

from __future__ import annotations

import contextlib
import os
import pickle
import queue
import subprocess
import sys
import threading
from collections.abc import Callable, Mapping
from pathlib import Path
from typing import Any, ClassVar, TypeVar, cast

from metrics.errors import BusyError
from reports.formats.errors import UnavailableError

from . import export_worker

RETRY_SECONDS = 3
# Where this module's dotted name starts: the checkout, or the folder that the package is installed in.
_ROOT = Path(__file__).resolve().parents[__name__.count(".")]
_Value = TypeVar("_Value")


class OverdueError(Exception):
    """The job was stopped at its deadline."""


class WorkerError(Exception):
    """A fault of ours in a worker. The message is its traceback, for the log."""


class _Worker:
    def __init__(self, environment: Mapping[str, str]) -> None:
        self._environment = environment
        self.process: subprocess.Popen[bytes] | None = None

    def call(self, message: bytes, seconds: float) -> tuple[str, Any]:
        if self.process is None or self.process.poll() is not None:
            self.stop()
            command = [sys.executable, "-m", export_worker.__name__]
            self.process = subprocess.Popen(
                command,
                cwd=_ROOT,
                env={**os.environ, **self._environment},
                stdin=subprocess.PIPE,
                stdout=subprocess.PIPE,
            )
        process = self.process
        overdue = threading.Event()
        assert process.stdin and process.stdout

        def end_overdue() -> None:
            overdue.set()
            process.kill()

        timer = threading.Timer(seconds, end_overdue)
        timer.daemon = True
        timer.start()
        try:
            process.stdin.write(message)
            process.stdin.flush()
            reply: tuple[str, Any] = pickle.load(process.stdout)
        except (OSError, EOFError, pickle.UnpicklingError):
            self.stop()
            return "overdue" if overdue.is_set() else "died", None
        finally:
            timer.cancel()
        return reply

    def stop(self) -> None:
        if self.process:
            # Leaving the block closes the pipes and reaps the process.
            with contextlib.suppress(OSError), self.process:
                self.process.kill()
        self.process = None


class ExportPool:
    """Workers start when first needed. `capacity` counts the jobs that are running or waiting."""

    environment: ClassVar[Mapping[str, str]] = {}

    def __init__(self, workers: int, capacity: int, seconds: float) -> None:
        self.workers = [_Worker(self.environment) for _ in range(workers)]
        self.capacity = capacity
        self.seconds = seconds
        self._places = threading.Semaphore(capacity)
        # Last in, first out: a lone student keeps getting the worker that is already warm.
        self._idle: queue.LifoQueue[_Worker] = queue.LifoQueue()
        for worker in self.workers:
            self._idle.put(worker)

    def run(self, function: Callable[..., _Value], *arguments: object, seconds: float = 0) -> _Value:
        """Call a module-level function in a worker. `seconds` replace the pool's own deadline."""
        seconds = seconds or self.seconds
        if not self._places.acquire(blocking=False):
            raise BusyError("Many exports are being prepared. Try again in a few seconds.")
        try:
            outcome, value = self._call(pickle.dumps((function, arguments)), seconds)
        finally:
            self._places.release()
        if outcome == "unavailable":
            raise UnavailableError(value)
        if outcome == "died":
            raise BusyError("The export was interrupted. Try again in a few seconds.")
        if outcome == "out of memory":
            raise MemoryError
        if outcome == "failed":
            raise WorkerError(value)
        if outcome == "overdue":
            raise OverdueError(
                f"The export took more than {seconds:g} seconds and was stopped. "
                "Leave out some sections in the chapter settings, or choose another format."
            )
        return cast(_Value, value)

    def _call(self, message: bytes, seconds: float) -> tuple[str, Any]:
        worker = self._idle.get()
        try:
            reply = worker.call(message, seconds)
            return worker.call(message, seconds) if reply[0] == "died" else reply
        except OSError:
            return "died", None
        finally:
            self._idle.put(worker)

    def close(self) -> None:
        for worker in self.workers:
            worker.stop()
