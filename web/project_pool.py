"""The pool that reads projects, a file at a time, so that they take turns and nobody's typing waits for them."""

from __future__ import annotations

import threading
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import ClassVar, TypeVar

from metrics.errors import BusyError, TooMuchError
from metrics.limits import MEGABYTE

from .export_pool import ExportPool, OverdueError

T = TypeVar("T")
# In times the deadline of one file.
_ALL_FILES, _FINISHING = 10, 3


class ProjectPool(ExportPool):
    """`capacity` counts projects, so one that has its place is read to its end. `seconds` are for one file."""

    # Large blocks go straight back to the system, so that the peaks of a file's steps do not add up.
    environment: ClassVar = {"ARROW_DEFAULT_MEMORY_POOL": "system", "MALLOC_MMAP_THRESHOLD_": str(MEGABYTE // 4)}

    def __init__(self, workers: int, capacity: int, seconds: float) -> None:
        super().__init__(workers, capacity, seconds)
        self._projects = threading.Semaphore(capacity)

    @contextmanager
    def place(self) -> Iterator[_Place]:
        if not self._projects.acquire(blocking=False):
            raise BusyError("Many projects are being read. Try again in a few seconds.")
        try:
            yield _Place(self)
        finally:
            self._projects.release()


class _Place:
    def __init__(self, pool: ProjectPool) -> None:
        self._pool = pool
        self._deadline = time.monotonic() + _ALL_FILES * pool.seconds

    def read(self, function: Callable[..., T], *arguments: object) -> T:
        if time.monotonic() > self._deadline:
            raise TooMuchError("file", "The project’s time was up before this was read. Add it on its own.")
        return self._call(self._pool.seconds, "it", "Keep only the rows and columns you need.", function, arguments)

    def finish(self, function: Callable[..., T], *arguments: object) -> T:
        seconds = _FINISHING * self._pool.seconds
        return self._call(seconds, "the project", "Give fewer files at a time.", function, arguments)

    def _call(
        self, seconds: float, subject: str, remedy: str, function: Callable[..., T], arguments: tuple[object, ...]
    ) -> T:
        try:
            return self._pool.run(function, *arguments, seconds=seconds)
        except OverdueError as error:
            message = f"Reading {subject} took more than {seconds:g} seconds, and was stopped. {remedy}"
            raise TooMuchError("file", message) from error
        except BusyError as error:
            # The queue cannot be full, so the worker has died of it twice. Asking for a retry would never end.
            message = f"Reading {subject} was broken off, perhaps for want of memory. {remedy}"
            raise TooMuchError("file", message) from error
