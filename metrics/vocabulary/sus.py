"""The ten statements of the System Usability Scale, by their key words in English and Indonesian."""

from __future__ import annotations

import re
from collections.abc import Sequence
from typing import NamedTuple

# For each statement, the words of its positive form and of its negative one.
_STATEMENTS = (
    (r"frequently|often|regularly|sering|menggunakan.* lagi", ""),
    (r"\bsimple|straightforward|sederhana", r"complex|complicated|rumit|kompleks"),
    (r"eas(?:y|ier) to (?:use|navigate)|simple to|mudah", ""),
    ("", r"(?:need|requir|without).*(?:support|assistance|help)|bantuan"),
    (r"integrat|(?:fit|work)\w* (?:well )?together|terintegrasi|semestinya", ""),
    (r"\bconsisten|\bkonsisten", r"inconsisten|inkonsisten|uneven|tidak ?(?:konsisten|sesuai)"),
    (r"(?:people|others|users).*(?:learn|pick)|orang.*cepat", ""),
    (
        r"intuitive|\bconvenient",
        r"cumbersome|awkward|clumsy|difficult|confusing|hard to|membingungkan|merepotkan|sulit",
    ),
    (r"confident|sure of|percaya diri|hambatan|yakin", ""),
    (
        "",
        r"learn.* before|learn (?:a lot|many)|without.* learn|"
        r"membiasakan|belajar banyak|banyak belajar|mempelajari banyak",
    ),
)
_NEGATION = re.compile(r"\b(?:not|no|never|without|tidak|tanpa)\b|n['’]t\b")
ITEMS = len(_STATEMENTS)
EVEN_PLACES = frozenset(range(1, ITEMS, 2))
# Of ten in a row. Students put their system's name in, and reword a statement or two.
_FEWEST_KNOWN = 8


class SusItems(NamedTuple):
    """Where the ten stand, in the scale's order, and which of those ten are negative. Both count from 0."""

    places: tuple[int, ...]
    negative: frozenset[int]


def _is_negative(number: int, wording: str) -> bool | None:
    """None unless the wording is that of this statement."""
    positive, negative = _STATEMENTS[number]
    text = wording.casefold()
    if re.fullmatch(rf"\[?sus[ _.-]?q?0?{number + 1}\]?", text):
        return number in EVEN_PLACES
    if negative and (found := re.search(negative, text)):
        is_denied = _NEGATION.search(text[: found.start()]) or "without" in found[0]
        return not is_denied
    if positive and (found := re.search(positive, text)):
        return number in EVEN_PLACES and bool(_NEGATION.search(text[: found.start()]))
    return None


def find_sus(wordings: Sequence[str]) -> SusItems | None:
    if len(wordings) < ITEMS:
        return None
    known = [[_is_negative(number, wording) for wording in wordings] for number in range(ITEMS)]
    return _in_a_row(known) or _scattered(known)


def _in_a_row(known: Sequence[Sequence[bool | None]]) -> SusItems | None:
    for start in range(len(known[0]) - ITEMS + 1):
        found = [known[number][start + number] for number in range(ITEMS)]
        if ITEMS - found.count(None) >= _FEWEST_KNOWN:
            # An even statement in other words runs as most of the rest do.
            usually = found[1::2].count(True) >= found[1::2].count(False)
            negative = (place for place in EVEN_PLACES if (usually if found[place] is None else found[place]))
            return SusItems(tuple(range(start, start + ITEMS)), frozenset(negative))
    return None


def _scattered(known: Sequence[Sequence[bool | None]]) -> SusItems | None:
    """In another order, or among other statements, only the usual form is certain."""
    fitting = [
        [place for place, is_negative in enumerate(row) if is_negative is (number in EVEN_PLACES)]
        for number, row in enumerate(known)
    ]
    if not all(fitting):
        return None
    middle = sorted(places[0] for places in fitting[1::2])[2]
    chosen: dict[int, int] = {}
    for number in sorted(range(ITEMS), key=lambda number: len(fitting[number])):
        free = [place for place in fitting[number] if place not in chosen.values()]
        if not free:
            return None
        chosen[number] = min(free, key=lambda place: abs(place - middle))
    return SusItems(tuple(chosen[number] for number in range(ITEMS)), EVEN_PLACES)
