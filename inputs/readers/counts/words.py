"""What a heading, a row's name or a cell says in a table of counts."""

from __future__ import annotations

import re
from functools import lru_cache

from inputs.numbers import GAPS
from metrics.vocabulary.splits import Split, split_named, without_splits

_THINGS = (
    "images|imgs|samples|cases|instances|records|rows|examples|items|files|photos|pictures|documents|tweets|"
    "reviews|patients|observations|objects|annotations|entries|clips|texts"
)
_AMOUNT = "n|#|counts?|number|num|freq|frequency|quantity|qty|amount|support|jumlah|cantidad"
_SETS = "sets?|subset|data(?:set)?|size|shape|conjunto|dados|datos"
_FILLER = re.compile(rf"{_THINGS}|{_AMOUNT}|{_SETS}|no|of|the|in|for|de|split|image|df|x|y|loaded")
# It is a validation set in some projects and a test set in others.
_EITHER_SPLIT = "eval"
_RESAMPLING = re.compile(r"(?i)smote|adasyn|(?:re|over|under|up|down)[- ]?sampl|augment|(?<!im)(?<!un)balanc(?:ed|ing)")
_TOTAL = re.compile(r"(?:grand |sub ?)?totals?(?: class(?:es)?)?|sum|overall|all(?: classes| splits)?|combined|σ")
_COUNT = re.compile(
    rf"(?:.* )?(?:{_THINGS})|(?:{_AMOUNT})(?: of .*)?|no of .*|"
    rf"(?:image|sample|class|total) (?:{_AMOUNT})"
)
_CLASS = re.compile(
    r"(?:(?:true|actual|class|target) )?(?:class(?:es)?|labels?|categor(?:y|ies)|target|species|diagnosis|disease|"
    r"outcome|sentiment|emotion|kelas|clase|y)(?: (?:names?|labels?))?|actual|y true"
)
_SPLIT_HEADING = re.compile(r"(?:data ?(?:set)? ?)?(?:splits?|sets?|subsets?|partitions?|phase|usage)(?: name| type)?")
_INDEX = re.compile(r"|no|#|s ?no?|sr no|sl no|(?:class |label )?(?:id|index|code|no)|unnamed 0")
_PERCENT = re.compile(r"(?i)(?<![\d ])\s*%|^%|percent|\bpct\b")
_SHARE = re.compile(r"(?i)proportion|\bshare\b|\bratio\b")
_NUMBER = rf"[-−]?\d(?:[\d.,{GAPS}]*\d)?"
_BESIDE = re.compile(rf"\s*(?:[(\[]\s*<?[\d.,]+\s*%?\s*[)\]]|[\s/]\s*[\d.,]+\s*%|\s(?:{_THINGS}))$", re.IGNORECASE)
_FIGURE = re.compile(rf"{_NUMBER}\s*%?")
NOTHING = frozenset({"", "-", "--", "---", "–", "—", "−", "nan", "na", "n/a", "<na>", "none", "nil"})


@lru_cache(maxsize=8192)
def _words(name: str) -> str:
    name = re.sub(r"\d+(?:\.\d+)? ?%|n ?= ?[\d,]+", "", name[:100])
    return " ".join(re.findall(r"[^\W_]+|#", name.casefold()))


@lru_cache(maxsize=8192)
def _core(name: str) -> str:
    return " ".join(word for word in _words(name).split() if not _FILLER.fullmatch(word))


@lru_cache(maxsize=8192)
def is_split(name: str) -> bool:
    """True for "Train (70%)" and "No. of test images", but not for "test tube" or "Test accuracy"."""
    return _core(name) == _EITHER_SPLIT or bool(_split_in(_core(name)) or _split_in(_words(name)))


@lru_cache(maxsize=8192)
def _split_in(core: str) -> Split:
    """Beside the word for it there may be a letter or a digit, as in "Test B"."""
    words = f"{core} set"
    return (
        split_named(words)
        if re.fullmatch(r"(?:[a-z1-9] )?set", " ".join(without_splits(words).split()))
        else Split.UNKNOWN
    )


def role_of(split: str) -> str:
    return _split_in(_core(split)) or split_named(split)


def names_things(words: str) -> bool:
    """Whether they speak of cases or of a set's size."""
    return any(re.fullmatch(rf"{_THINGS}|{_AMOUNT}|{_SETS}", word) for word in _words(words).split())


def is_resampling(words: str) -> bool:
    return bool(_RESAMPLING.search(words))


def split_name(heading: str) -> str:
    """Without a stated share, which is worked out again, and without what it counts."""
    if not is_split(heading):
        return heading
    found = re.search(rf"(?i){'[ _-]*'.join(_core(heading).split())}", heading)
    is_plain = re.fullmatch(r"(?i)[^\W_]+(?: (?:set|data))?", heading)
    return heading if is_plain or not found else found[0]


def is_total(name: str) -> bool:
    """In capitals, ALL is a leukaemia."""
    return name != "ALL" and bool(_TOTAL.fullmatch(_core(name)))


def heads_counts(name: str) -> bool:
    return name != "#" and bool(_COUNT.fullmatch(_words(name)))


def only_heads_counts(name: str) -> bool:
    """True for "No. of images", but not for "Normal images"."""
    return heads_counts(name) and not _core(name)


def heads_classes(name: str) -> bool:
    return bool(_CLASS.fullmatch(_words(name)))


def heads_splits(name: str) -> bool:
    return bool(_SPLIT_HEADING.fullmatch(_words(name)))


def heads_row_numbers(name: str) -> bool:
    return bool(_INDEX.fullmatch(_words(name)))


def without_share(cell: str) -> str:
    """The count in "1,148 (70%)"."""
    return _BESIDE.sub("", cell[:200])


def is_figure(cell: str) -> bool:
    return bool(_FIGURE.fullmatch(without_share(cell)))


def holds_shares(name: str, cells: list[str], *, is_column: bool = False) -> bool:
    """Whether a row or column has only percentages."""
    figures = [cell for cell in cells if is_figure(cell)]
    if not figures or any(without_share(cell) != cell for cell in figures):
        return False
    if all(cell.endswith("%") for cell in figures) or _PERCENT.search(name):
        return True
    # A class may be called Share, and then its counts are whole and make up no hundred.
    counts = [int(digits) for cell in figures if (digits := cell.replace(",", "")).isdecimal()]
    return bool(_SHARE.search(name)) and (len(counts) < len(figures) or (is_column and _make_a_hundred(counts)))


def _make_a_hundred(numbers: list[int]) -> bool:
    parts = numbers[:-1] if numbers[1:] and numbers[-1] == 100 else numbers
    return abs(sum(parts) - 100) <= len(parts) / 2
