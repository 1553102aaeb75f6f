"""The numbers in a draft's text, and what their points and commas mean."""

from __future__ import annotations

import re
from collections.abc import Iterator, Sequence

from metrics.vocabulary import drafts as words
from metrics.vocabulary.drafts import any_of

from ..numbers import COMMA_OR_THOUSANDS, EXPONENT, POINT_OR_THOUSANDS, grouped, read_number
from .manuscript import CLOSE_KEY, OPEN_KEY, Manuscript, Number, Passage, Table

LONGEST_NUMBER = 30
# As in "Table 4.1", "Figures 2 and 3", a LaTeX key, a web address or 1e-4. Their digits are left alone.
_NAMES = (
    rf"\b{any_of(words.TABLE | words.FIGURE | words.OTHER_NUMBERED)}\.? ?\d+(?:[.-]\d+)*"
    rf"|{OPEN_KEY}[^{CLOSE_KEY}]*{CLOSE_KEY}|https?://\S+|\b\d[.,]?\d{{0,20}}{EXPONENT}"
)
# Not in "F1" or "ResNet-50".
_APART = r"(?<![\w.,])(?<![^\W\d]-)"
# A hyphen after a number joins a range or subtracts.
_MINUS = r"(?:(?<![\d)%] )(?<![\d)%])[-−])?"
_GAPPED = grouped("\u202f")
_DIGITS = rf"(?:{_GAPPED}(?:[.,]\d+)?|\d+(?:[.,]\d+)*|[.,]\d+)"
_NUMBER = re.compile(
    rf"{_NAMES}|{_APART}(?P<digits>{_MINUS}{_DIGITS})(?P<percent> ?%| (?:per ?cent|persen)\b)?", re.IGNORECASE
)
_SURE_POINT = re.compile(r"(?<![\d.,])(?:0\.\d+|\d+\.\d\d)(?![.,]?\d)")
_SURE_COMMA = re.compile(r"(?<![\d.,])(?:0,\d+|\d+,\d\d|(?<![\w)]),\d\d+)(?![.,]?\d)")
_AMBIGUOUS = re.compile(f"{COMMA_OR_THOUSANDS}|{POINT_OR_THOUSANDS}")
_DIGIT = re.compile(r"\d")


def read_numbers(manuscript: Manuscript) -> None:
    """Gives each passage its numbers."""
    passages = [each for each in manuscript.passages if each.role != "heading" and _DIGIT.search(each.text)]
    text = "\n".join(each.text for each in passages)
    has_decimal_comma = len(_SURE_COMMA.findall(text)) > len(_SURE_POINT.findall(text))
    for passage in passages:
        passage.numbers = list(numbers_in(passage, has_decimal_comma=has_decimal_comma))
    for table in manuscript.parts:
        if isinstance(table, Table):
            _settle_marks(table)


def numbers_in(passage: Passage, *, has_decimal_comma: bool = False) -> Iterator[Number]:
    for found in _NUMBER.finditer(passage.text):
        digits, is_percent = found["digits"], bool(found["percent"])
        if not digits or len(digits) > LONGEST_NUMBER:
            continue
        if digits.isdecimal():
            yield Number(passage, found.start(), found.end(), int(digits), 0, is_percent)
            continue
        value = read_number(digits, "comma" if has_decimal_comma or is_percent else "")
        if value is not None:
            places = -int(value.as_tuple().exponent)
            is_ambiguous = (
                not is_percent and bool(_AMBIGUOUS.fullmatch(digits)) and (has_decimal_comma or "." in digits)
            )
            yield Number(
                passage, found.start(), found.end(), int(value.scaleb(places)), places, is_percent, is_ambiguous
            )


def _settle_marks(table: Table) -> None:
    """4.693 counts thousands in a column of counts, or in a table of them."""
    columns = [
        [cell.numbers[0] for cell in column[1:] if cell.numbers and cell.numbers[0].start == 0]
        for column in zip(*table.rows, strict=True)
    ]
    is_of_counts = _are_counts([number for column in columns[1:] for number in column])
    for column in columns:
        if _are_counts(column) or (is_of_counts and all(each.is_ambiguous for each in column)):
            for number in column:
                if number.is_ambiguous:
                    number.places = 0


def _are_counts(numbers: Sequence[Number]) -> bool:
    sure = [each for each in numbers if not each.is_ambiguous]
    return all(each.is_count for each in sure) and any(each.units >= 100 for each in sure)
