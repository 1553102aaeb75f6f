"""Where a project is read: in the command's own process, or in the pool that a server sets for each request."""

from __future__ import annotations

from collections.abc import Callable
from contextlib import AbstractContextManager, nullcontext
from contextvars import ContextVar
from typing import Protocol, TypeVar

T = TypeVar("T")


class Worker(Protocol):
    """Calls module-level functions, whose arguments and results can be pickled.

    An `InputError` says that a call was stopped before its end.
    """

    def read(self, function: Callable[..., T], *arguments: object) -> T:
        """For one file."""

    def finish(self, function: Callable[..., T], *arguments: object) -> T:
        """For all that the files gave."""


class InProcess:
    def read(self, function: Callable[..., T], *arguments: object) -> T:
        return function(*arguments)

    finish = read


# It gives a worker for one project, or raises `BusyError`.
QUEUE: ContextVar[Callable[[], AbstractContextManager[Worker]]] = ContextVar(
    "queue", default=lambda: nullcontext(InProcess())
)
