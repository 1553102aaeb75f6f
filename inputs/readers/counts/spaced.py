"""Counts that only spaces part from their names: "cat: 120", a Series with two levels, or a crosstab."""

from __future__ import annotations

import re
from collections.abc import Iterator, Sequence

from inputs.blocks.layouts.pairs import SERIES_END

from .words import heads_classes, heads_counts, heads_splits, is_figure, is_split, is_total

_GAP = re.compile(r"\s{2,}|\t")
# As in "- cat: 120" and "cat -> 120".
_NAMED = re.compile(r"(?:[-*•] )?([^:=]+?) ?(?:[:=]|(?<!\d)\s[-–]|->) ?(\d[^:=]*)")
# As in "sea lion 1,200 (80%) 300 -".
_TRAILING = re.compile(r"(?:\s(?:\d[\d.,]*%?(?: \([\d.]+ ?%?\))?|[-–—]))++$")
_TOKEN = re.compile(r"\S+(?: \([\d.]+ ?%?\))?")
_LONGEST_TYPED_LINE = 600


def spaced_rows(lines: Sequence[str]) -> list[list[str]]:
    """The cells of each line. An indented line starts with an empty cell."""
    return list(map(_cells, _with_levels_apart(lines)))


def _with_levels_apart(lines: Sequence[str]) -> Iterator[str]:
    """In a DataFrame, a single space may part the class from the split in the index."""
    place = 0
    for line in lines:
        if _names_index(words := line.split()):
            place = line.rindex(words[1])
        elif not line.strip() or SERIES_END.fullmatch(line.strip()):
            place = 0
        yield f"{line[:place]} {line[place:]}" if place and line[place - 1 : place] == " " else line


def _names_index(words: Sequence[str]) -> bool:
    return len(words) == 2 and any(map(heads_splits, words)) and any(map(heads_classes, words))


def _cells(line: str) -> list[str]:
    text = line.strip()
    if len(cells := _GAP.split(text)) > 1:
        return [*([""] if line[0].isspace() else []), cells[0].removesuffix(":"), *cells[1:]]
    if len(text) > _LONGEST_TYPED_LINE or SERIES_END.fullmatch(text):
        return [text]
    if (named := _NAMED.fullmatch(text)) and is_figure(named[2]):
        return [named[1], named[2]]
    if numbers := _TRAILING.search(text):
        return [text[: numbers.start()], *_TOKEN.findall(numbers[0])]
    words = text.split()
    is_heading = all(map(_is_heading_word, words[1:])) and sum(map(is_split, words)) > 1 and not heads_counts(text)
    return words if is_heading or (len(words) == 2 and heads_classes(words[0]) and heads_counts(words[1])) else [text]


def _is_heading_word(word: str) -> bool:
    return is_split(word) or is_total(word)
