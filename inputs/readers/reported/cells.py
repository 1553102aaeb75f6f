"""A cell of a results table: a number, perhaps in bold, a percentage or with its SD."""

from __future__ import annotations

import re
from dataclasses import dataclass
from functools import lru_cache

from inputs.numbers import read_number
from inputs.text import MISSING_WORDS, clean

PLUS_MINUS = r"(?:±|\+/-|\+-|\+/−)"
WRAPPED = re.compile(r"\b(?:(?:np|numpy)\.(?:float|u?int)\d*|tensor)\(([^(),]{1,40})(?:,[^()]{0,80})?\)")
_BOLD = re.compile(r"(\*{1,3}|_{1,2}|`)(?=\S)(.+?)\1(?!\w)|</?(?:b|strong|i|em|u)>")
_NUMBER = r"[-+−–]?(?:\d[\d.,'’\u202f]*(?: \d{3}\b)*(?:[.,]\d+)?|[.,]\d+)(?:[eE][-+]?\d{1,3})?"
_FIGURE = re.compile(
    rf"(?P<value>{_NUMBER}) ?(?P<percent>%)?"
    rf"(?: ?(?:\(? ?{PLUS_MINUS}|\((?:(?:SD|sd|std) ?[=:]?)?) ?(?P<sd>{_NUMBER}) ?(?P<sd_percent>%)? ?\)?)?"
    r"(?: ?(?P<unit>ms|s|secs?|seconds|mins?|minutes|h|[KMG]B|[KM]))?[*†]{0,3}"
)
_NAMED_FIGURE = re.compile(r":\s*[-\[]?\d|=\s*(?:\[|-?\d*\.\d|\d+%)")
_WIDE_DIGITS = str.maketrans("０１２３４５６７８９．％", "0123456789.%")
_EMPTY = re.compile(r"[-–—−]*")


@dataclass(frozen=True)
class Figure:
    """Its numbers are still text, since the whole table decides what a comma means."""

    value: str
    sd: str = ""
    is_percent: bool = False
    sd_is_percent: bool = False
    unit: str = ""


def plain(cell: str) -> str:
    """Without bold marks, or what NumPy prints around a number."""
    cell = WRAPPED.sub(r"\1", clean(cell).translate(_WIDE_DIGITS))
    if cell[:1] in ("*", "_", "`", "<") and len(cell) < 300:
        return _BOLD.sub(r"\2", cell).strip()
    return cell


@lru_cache(maxsize=4096)
def figure_in(cell: str) -> Figure | None:
    found = _FIGURE.fullmatch(cell) if len(cell) < 100 else None
    if not found or any(read_number(text) is None for text in (found["value"], found["sd"] or "0")):
        return None
    sd_is_percent = bool(found["sd_percent"])
    return Figure(found["value"], found["sd"] or "", bool(found["percent"]), sd_is_percent, found["unit"] or "")


def is_figure(cell: str) -> bool:
    return figure_in(cell) is not None


def has_named_figure(text: str) -> bool:
    """As in "F1: 0.9". A setting in a name, as in "KNN (k=5)", is none."""
    return bool(_NAMED_FIGURE.search(re.sub(r"\([^()]*\)", "", text)))


def is_empty(cell: str) -> bool:
    return cell.casefold() in MISSING_WORDS or bool(_EMPTY.fullmatch(cell))


def is_whole(cell: str) -> bool:
    return bool(re.fullmatch(r"\d{1,15}(?:\.0+)?", cell))
