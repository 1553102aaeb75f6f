"""A verbal rating against the ranges that the draft itself states."""

from __future__ import annotations

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import groupby, pairwise

from inputs.check.manuscript import Number, Passage, Span
from metrics.survey.bands import Band
from metrics.vocabulary.drafts import words_in
from reports.check.findings import QUESTION, WRONG, Level

from .draft import Draft
from .layout import Layout, Row
from .ledger import Ledger

_TO = re.compile(r" ?(?:[-–—−]|to|s/d|a) ?")
_NAME_AFTER = re.compile(r"[\s:=–—()-]*([^\W\d][^\d,;()]*?)\s*(?:[,;.()]|\d|$)")
_IN_BRACKETS = re.compile(r" ?\(([^()\d]+)\)")
_SAID_TO_BE = re.compile(
    r"[ ,)]*(?:which |that |and )?(?:is |was )?(?:verbally )?"
    r"(?:(?:interpreted|described|rated|marked|translates|equivalent) (?:as|to)|or|\() ?[“\"]?((?:[^\W\d]+ ?){1,4})"
)


@dataclass(frozen=True)
class Scale:
    """A range has a band for each of its names. `order` is its place in the draft."""

    bands: Sequence[Band]
    name: str
    order: int

    def named(self, text: str) -> list[Band]:
        return [band for band in self.bands if _is_called(band.word, text)]


def _is_called(word: str, text: str) -> bool:
    """By its words, with or without its initials beside them, or by the initials alone."""
    own, given = (words_in(re.sub(r"\(.*?\)", "", each)) for each in (word, text))
    return bool(own) and (own == given or (text.isupper() and "".join(each[0] for each in own) == text.lower()))


def scales_in(draft: Draft) -> list[Scale]:
    scales = [Scale(list(_bands_of_table(table)), table.name, table.order) for table in draft.tables]
    legends = [(part, list(_bands_in(part))) for part in draft.parts if isinstance(part, Passage) and part.numbers]
    for _, run in groupby(legends, lambda each: bool(each[1])):
        passages, bands = zip(*run, strict=True)
        scales.append(Scale([band for each in bands for band in each], "your legend", draft.order[passages[0]]))
    return [scale for scale in scales if _is_a_scale(scale.bands)]


def _is_a_scale(bands: Sequence[Band]) -> bool:
    """At least three ranges, each of which begins where the one below it ends."""
    ranges = sorted({(band.low, band.high) for band in bands})
    return len(ranges) > 2 and all(0 <= low - high <= (top - low) / 4 for (_, high), (low, top) in pairwise(ranges))


def _ranges(passage: Passage) -> Iterator[tuple[Number, Number]]:
    for first, second in pairwise(passage.numbers):
        if _TO.fullmatch(passage.text, first.end, second.start):
            yield first, second


def _band(first: Number, second: Number, word: str) -> Band:
    low, high = sorted((abs(first.value), abs(second.value)))
    return Band(low, high, word)


def _bands_of_table(table: Layout) -> Iterator[Band]:
    for cells in table.table.rows if len(table.table.rows) <= 15 else ():
        ranges = [each for cell in cells for each in _ranges(cell)]
        names = [cell.text for cell in cells if cell.text and not cell.numbers and len(cell.text) < 40]
        yield from (_band(*ranges[0], name) for name in names if ranges)


def _bands_in(passage: Passage) -> Iterator[Band]:
    for first, second in _ranges(passage):
        if first.places and (found := _NAME_AFTER.match(passage.text, second.end)) and len(found[1]) < 40:
            yield _band(first, second, found[1])


def check_ratings(ledger: Ledger, table: Layout, scales: Sequence[Scale]) -> None:
    rated = [each for row in table.rows for each in _rated(table, row, scales)] if scales else []
    # A draft may have several scales, so a rating is only doubted if all that have this table's words are against it.
    fitting = [scale for scale in scales if all(scale.named(span.text) for _, span in rated)]
    if not rated or not fitting or any(scale.order == table.order for scale in scales):
        return
    fitting.sort(key=lambda scale: abs(scale.order - table.order))
    top = max(band.high for band in fitting[0].bands)
    rated = [(number, span) for number, span in rated if number.value <= top]
    differing = [each for each in rated if not any(_is_within(ledger, *each, scale) for scale in fitting)]
    is_usual = 2 * len(differing) <= len(rated)
    for number, span in differing if is_usual else differing[:1]:
        doubt = "" if is_usual else "Most ratings in this table differ. Does it use other ranges?"
        _flag(ledger, number, span, fitting[0], WRONG if is_usual else QUESTION, doubt)


def check_ratings_in_prose(ledger: Ledger, passage: Passage, scales: Sequence[Scale]) -> None:
    """As in "a mean of 4.33, interpreted as Agree". Another scale may be meant, so it is only asked."""
    for number in passage.numbers if scales else ():
        found = _SAID_TO_BE.match(passage.text, number.end) if number.places and not number.is_percent else None
        # SD is a deviation here, and no Strongly Disagree.
        if not found or found[1].split()[0] == "SD":
            continue
        ends = [each.end() + found.start(1) for each in re.finditer(r"\w+", found[1])]
        spans = (Span(passage, found.start(1), end) for end in reversed(ends))
        span = next((each for each in spans if any(scale.named(each.text) for scale in scales)), None)
        fitting = [scale for scale in scales if span and scale.named(span.text)]
        if span and not any(_is_within(ledger, number, span, scale) for scale in fitting):
            _flag(ledger, number, span, fitting[0], QUESTION, "Is another scale meant?")


def _rated(table: Layout, row: Row, scales: Sequence[Scale]) -> Iterator[tuple[Number, Span]]:
    """Each mean with the words in its own cell, or in a cell after it."""
    mean = None
    for column in table.all_columns[1:]:
        cell, value = row.cells[column.index], row.values[column.index]
        if value and not column.is_spread and (column.is_mean or value.places or value.is_percent):
            mean = value if column.is_mean or not mean else mean
            if (found := _IN_BRACKETS.fullmatch(cell.text, value.end)) and any(each.named(found[1]) for each in scales):
                yield value, Span(cell, *found.span(1))
        elif mean and not cell.numbers and len(cell.text) < 40 and any(each.named(cell.text) for each in scales):
            yield mean, Span(cell, 0, len(cell.text))
            mean = None


def _is_within(ledger: Ledger, number: Number, span: Span, scale: Scale) -> bool:
    """A mean between two ranges may have either word, and a wrong mean that of its right value."""
    for value in {number.value, ledger.read(number).value}:
        holding = [band for band in scale.bands if band.low <= value <= band.high]
        gaps = (max(band.low - value, value - band.high) for band in scale.named(span.text))
        if any(band in holding for band in scale.named(span.text)) or (not holding and min(gaps) < 0.1):
            return True
    return False


def _flag(ledger: Ledger, number: Number, span: Span, scale: Scale, level: Level, doubt: str) -> None:
    given = scale.named(span.text)[0]
    column = [band.word for band in scale.bands if band.low == given.low].index(given.word)
    holding = [band for band in scale.bands if band.low <= number.value <= band.high]
    if not holding:
        return
    right = holding[min(column, len(holding) - 1)]
    message = f"By {scale.name}, {number.text} lies in {right.span}, which is “{right.word}”."
    is_at_edge = max(given.low - number.value, number.value - given.high) <= number.step * 1.001
    if is_at_edge:
        level, doubt = QUESTION, "Was it rated before it was rounded?"
    ledger.flag(span, level, "rating", right.word, f"{message} {doubt}".strip())
