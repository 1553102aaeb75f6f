"""What a task's reader made of a part of a source, and what a chapter keeps of that."""

from __future__ import annotations

from dataclasses import dataclass, field
from enum import IntEnum, auto
from typing import Any

from inputs.files.file import File
from metrics.study.context import Context
from metrics.study.origin import Origin

from .parameters import Changes
from .reading import Reading


class Stage(IntEnum):
    """The usual order of a chapter."""

    DATA_SET = auto()
    TRAINING = auto()
    RESULTS = auto()
    COMPARISON = auto()
    SURVEY = auto()


@dataclass(frozen=True)
class Evidence:
    """`what` follows "This looks like", as in "a training log". `parameters` pick it on the task's own page.

    `reading` has the data with the reader's notices, or the refusal that says what is unclear. `context` is what the
    source itself says, and `origin` the place in it: the project adds the file's name and folders to both.
    """

    what: str
    parameters: Changes = field(default_factory=dict)
    context: Context = field(default_factory=Context)
    origin: Origin = field(default_factory=Origin)
    reading: Reading[Any] | None = None
    # Why it is only offered, as a sentence for the student. Without one, the reader is sure.
    doubt: str = ""
    # A table with a row for each case, which may serve other tasks as well.
    is_cases: bool = False
    # Its rows may name people, so no other page shows them.
    is_private: bool = False
    # The picture that it was seen in, where `origin.box` is its place.
    picture: bytes | memoryview = b""


@dataclass(frozen=True)
class Kept:
    """What was read and nothing else of the source. Read again, it gives the very same results."""

    parameters: Changes = field(default_factory=dict)
    files: tuple[File, ...] = ()
