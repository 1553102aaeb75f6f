"""The data as it was read, or the refusal, with an account of how far the reading got."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, replace
from typing import Any, Generic, TypeVar

from inputs.readers.matrix.read_matrix import Mark
from metrics.errors import InputError, OutOfMemoryError
from metrics.expression import Flags
from metrics.notice import Notice

from .choice import Choice
from .marked_text import Stretch, marked_text
from .used_columns import UsedColumn, UsedColumns

D = TypeVar("D")


@dataclass(frozen=True)
class Reading(Generic[D]):
    """It has either `data` or a `refusal`."""

    data: D | None = None
    refusal: InputError | None = None
    summary: str = ""
    notices: tuple[Notice, ...] = ()
    choices: tuple[Choice, ...] = ()
    preview: tuple[tuple[str, ...], ...] = ()
    marked: tuple[Stretch, ...] = ()
    # Of a table of cases, what a chapter keeps.
    used: UsedColumns | None = None


class ReadingLog:
    """Where a reader records what it did, so that a refusal can still show it. It lives for one reading."""

    def __init__(self, earlier: Reading[Any] | None = None) -> None:
        self._so_far: Reading[Any] = earlier or Reading()

    @property
    def so_far(self) -> Reading[Any]:
        return self._so_far

    def summarise(self, summary: str) -> None:
        self._so_far = replace(self._so_far, summary=summary)

    def add_to_summary(self, clause: str) -> None:
        self.summarise(f"{self._so_far.summary}, {clause}")

    def note(self, *notices: Notice) -> None:
        self._so_far = replace(self._so_far, notices=(*self._so_far.notices, *notices))

    def ask(self, choice: Choice) -> None:
        """A field has one picker, or one for each model's file."""
        if all((asked.field, asked.model) != (choice.field, choice.model) for asked in self._so_far.choices):
            self._so_far = replace(self._so_far, choices=(*self._so_far.choices, choice))

    def show(self, rows: Iterable[Iterable[str]]) -> None:
        self._so_far = replace(self._so_far, preview=tuple(map(tuple, rows)))

    def mark(self, text: str, marks: Sequence[Mark]) -> None:
        self._so_far = replace(self._so_far, marked=marked_text(text, marks))

    def use(self, columns: Iterable[UsedColumn], is_complete: Flags) -> None:
        self._so_far = replace(self._so_far, used=UsedColumns(tuple(columns), is_complete))

    def first_of(self, readers: Iterable[Callable[[ReadingLog], D]]) -> D:
        """The data of the first reader that does not refuse. If all do, the first refusal stands."""
        tries = []
        for reader in readers:
            tries.append(read_with(reader, self._so_far))
            if tries[-1].data is not None:
                self._so_far = tries[-1]
                return tries[-1].data
        self._so_far = tries[0]
        assert tries[0].refusal
        raise tries[0].refusal

    def start_again(self) -> None:
        self._so_far = Reading()


def read_with(reader: Callable[[ReadingLog], D], earlier: Reading[Any] | None = None) -> Reading[D]:
    reading_log = ReadingLog(earlier)
    try:
        data = reader(reading_log)
    except InputError as refusal:
        return replace(reading_log._so_far, data=None, refusal=refusal)
    except MemoryError:
        return replace(reading_log._so_far, data=None, refusal=OutOfMemoryError())
    return replace(reading_log._so_far, data=data, refusal=None)
