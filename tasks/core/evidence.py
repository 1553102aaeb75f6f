"""What a task finds in data that was not addressed to it."""

from __future__ import annotations

from dataclasses import dataclass, field
from enum import IntEnum, auto

from .parameters import Changes


class Stage(IntEnum):
    """The usual order of a chapter."""

    DATA_SET = auto()
    TRAINING = auto()
    RESULTS = auto()
    COMPARISON = auto()
    SURVEY = auto()


@dataclass(frozen=True)
class Evidence:
    """`what` follows "This looks like", as in "a training log". The task reads it when given `parameters`.

    The names are those that the source itself gives. `split` is "test", "cross-validation", "validation" or "training".
    """

    what: str
    parameters: Changes = field(default_factory=dict)
    model: str = ""
    data_name: str = ""
    split: str = ""
    # The words above it, which may or may not name a model.
    heading: str = ""
    # A table with a row for each case, which may serve other tasks as well.
    is_cases: bool = False
    # Its rows may name people, so no other page shows them.
    is_private: bool = False
