"""What a heading, a row's name or a cell says in a table of counts."""

from __future__ import annotations

import re
from functools import lru_cache

from inputs.numbers import GAPS
from inputs.text import clean
from metrics.vocabulary.splits import split_named

_THINGS = (
    "images|imgs|samples|cases|instances|records|rows|examples|items|files|photos|pictures|documents|tweets|"
    "reviews|patients|observations|objects|annotations|entries|clips|texts"
)
_AMOUNT = "n|#|counts?|number|num|freq|frequency|quantity|qty|amount|support|jumlah|cantidad"
_FILLER = re.compile(rf"{_THINGS}|{_AMOUNT}|no|of|the|in|for|sets?|split|subset|data(?:set)?|size|image|df|y")
_SPLIT = re.compile(
    r"(?:train(?:ing)?|val(?:id(?:ation|asi)?)?|test(?:ing|e)?|hold ?out|held out|"
    r"entrenamiento|treino|latih|prueba|uji)"
    r"(?:set|data)?(?: [a-z1-9])?"
)
_OTHER_SPLITS = {"dev": "validation", "development": "validation", "validación": "validation", "eval": ""}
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
_PERCENT = re.compile(r"(?i)(?<![\d ])\s*%|^%|percent|proportion|\bshare\b|\bratio\b|\bpct\b")
_NUMBER = rf"[-−]?\d(?:[\d.,{GAPS}]*\d)?"
_BESIDE = re.compile(rf"\s*(?:[(\[]\s*<?[\d.,]+\s*%?\s*[)\]]|[\s/]\s*[\d.,]+\s*%|\s(?:{_THINGS}))$", re.IGNORECASE)
_FIGURE = re.compile(rf"{_NUMBER}\s*%?")
NOTHING = frozenset({"", "-", "--", "---", "–", "—", "−", "nan", "na", "n/a", "<na>", "none", "nil"})


def plain(cell: str) -> str:
    """Without the marks of bold type."""
    return re.sub(r"^(\*\*|__)(.*)\1$|^<(b|strong)>(.*)</\3>$", r"\2\4", clean(cell)).strip()


def _words(name: str) -> str:
    name = re.sub(r"\d+(?:\.\d+)? ?%|n ?= ?[\d,]+", "", name[:100])
    return " ".join(re.findall(r"[^\W_]+|#", name.casefold()))


@lru_cache(maxsize=8192)
def _core(name: str) -> str:
    return " ".join(word for word in _words(name).split() if not _FILLER.fullmatch(word))


def is_split(name: str) -> bool:
    """True for "Train (70%)" and "No. of test images", but not for "test tube" or "Test accuracy"."""
    return bool(_SPLIT.fullmatch(_core(name))) or _core(name) in _OTHER_SPLITS


def role_of(split: str) -> str:
    return _OTHER_SPLITS.get(_core(split)) or split_named(split)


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


def holds_shares(name: str, cells: list[str]) -> bool:
    """Whether a row or column has only percentages."""
    figures = [cell for cell in cells if is_figure(cell)]
    if not figures or any(without_share(cell) != cell for cell in figures):
        return False
    return all(cell.endswith("%") for cell in figures) or bool(_PERCENT.search(name))
