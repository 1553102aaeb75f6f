"""Names as users type them: cleaned, compared and ordered."""

from __future__ import annotations

import re
import unicodedata
from collections.abc import Sequence
from decimal import Decimal
from functools import lru_cache
from typing import Protocol, TypeVar

from metrics.errors import InputError
from metrics.limits import LONGEST_LABEL
from metrics.words import quoted

from .blocks.marks import ESCAPE_CODE
from .numbers import label_number

MISSING_WORDS = frozenset({"na", "n/a", "nan", "none", "null", "nil", "<na>", "#n/a", "?", "-", "—", "–", "."})
_INVISIBLE = re.compile(
    f"{ESCAPE_CODE}|"
    "[\x00-\x08\x0e-\x1f\x7f-\x9f\u00ad\u200b\u200e\u200f\u202a-\u202e\u2060-\u2069\ud800-\udfff\ufeff\ufffe\uffff]"
)
_TRUTH_VALUES = {"true": "1", "false": "0"}
_FULL_WIDTH = {code: code - 0xFEE0 for code in range(0xFF01, 0xFF5F)}
_DIGITS = re.compile(r"(\d{1,18})", re.ASCII)


class _HasName(Protocol):
    @property
    def name(self) -> str: ...


_Named = TypeVar("_Named", bound=_HasName)


def clean(text: str) -> str:
    """One line, without control or direction characters, which no export format can hold."""
    return unicodedata.normalize("NFC", " ".join(_INVISIBLE.sub("", text).split()))


def visible(text: str) -> str:
    """With its lines and spacing, but without control or direction characters."""
    return _INVISIBLE.sub("", text)


def checked_name(text: str, field: str, what: str = "A class name") -> str:
    name = clean(text)
    if len(name) > LONGEST_LABEL:
        raise InputError(field, f"{what}, {quoted(name)}, is longer than {LONGEST_LABEL} characters. Shorten it.")
    return name


def find_named(columns: Sequence[_Named], name: str) -> _Named | None:
    """Letter case only decides between columns that differ in nothing else."""
    name = clean(name)
    exact = (column for column in columns if column.name == name)
    alike = (column for column in columns if column.name.casefold() == name.casefold())
    return next(exact, None) or next(alike, None)


@lru_cache(maxsize=8192)
def label_key(label: str) -> str:
    """The same for every spelling of one value: 1, 1.0 and TRUE, or Cat, cat and "cat." at the end of a sentence."""
    label = label.translate(_FULL_WIDTH)
    number = label_number(label)
    if number is None:
        word = (label[:-1] if label.endswith(".") and label[-2:-1].isalpha() else label).casefold()
        return _TRUTH_VALUES.get(word, word)
    digits = f"{number:f}" if number else "0"
    return digits.rstrip("0").rstrip(".") if "." in digits else digits


def natural_order(label: str) -> tuple[int, Decimal, list[str | int]]:
    """A sort key that puts 2 before 10, and Grade 2 before Grade 10."""
    number = label_number(label)
    if number is not None:
        return 0, number, []
    return (
        1,
        Decimal(),
        [int(part) if index % 2 else part for index, part in enumerate(_DIGITS.split(label.casefold()))],
    )
