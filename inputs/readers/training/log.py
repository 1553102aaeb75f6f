"""What every reader of a log gives: its entries in order, before epochs are counted."""

from __future__ import annotations

import re
from dataclasses import dataclass, field
from decimal import Decimal
from typing import NamedTuple, TypeAlias

from inputs.numbers import plain
from metrics.limits import LARGEST_MEASUREMENT
from metrics.notice import Notice
from metrics.training.series import Series

NUMBER = rf"[-+]?(?:{plain(40)}(?:e[-+]?\d{{1,3}})?|nan\b|inf(?:inity)?\b)"
# As Python prints a number that is still a NumPy scalar or a tensor.
WRAPPER = r"(?:(?:np\.|numpy\.)?float\d\d\(|(?:tf\.)?tensor\(|array\()"
_CELL = re.compile(rf"{WRAPPER}?({NUMBER})(?:(?:, ?[a-z_]+=[^()]*)?\))? ?(%?)", re.IGNORECASE)


class Value(NamedTuple):
    """With its printed digits. `number` is None for NaN or infinity."""

    number: Decimal | None
    is_percent: bool = False


GAP = Value(None)
Values: TypeAlias = dict[Series, Value]


@dataclass
class Entry:
    """`epoch` is as printed, and `planned` the 10 of "3/10". `progress` is how much of the epoch had passed."""

    epoch: float
    values: Values
    planned: int = 0
    is_batch: bool = False
    progress: float | None = None


@dataclass
class Log:
    entries: list[Entry]
    # As in "a Keras console log".
    kind: str
    name: str = ""
    # A log that names no epochs may count steps.
    unit: str = "epoch"
    # Whether an entry's epoch is the time passed, as in 2.5, and not a number in a count.
    is_elapsed: bool = False
    # Whether it could be nothing but a training log.
    is_clear: bool = True
    stopped_early: bool = False
    notices: list[Notice] = field(default_factory=list)


def value_of(text: str) -> Value | None:
    """None when the text is no number as a program prints one."""
    found = _CELL.fullmatch(text)
    if not found:
        return None
    number = Decimal(found[1])
    return Value(number if number.is_finite() and abs(float(number)) < LARGEST_MEASUREMENT else None, bool(found[2]))
