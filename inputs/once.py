"""Work on a source that several readers need is done once, and is forgotten with the source."""

from __future__ import annotations

from collections.abc import Callable
from functools import wraps
from typing import TypeVar

S = TypeVar("S")
T = TypeVar("T")


def once_for_each(work: Callable[[S], T]) -> Callable[[S], T]:
    """As `cached_property`, for a function in a module that the argument's class cannot import."""
    key = f"{work.__module__}.{work.__qualname__}"

    @wraps(work)
    def remembered(argument: S) -> T:
        if key not in vars(argument):
            vars(argument)[key] = work(argument)
        result: T = vars(argument)[key]
        return result

    return remembered
