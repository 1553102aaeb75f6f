"""The general table reader: a line of class names, above rows that begin with those names.

It covers pandas, R, caret, RapidMiner, SPSS, spreadsheets, Word and Markdown alike.
"""

from __future__ import annotations

import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from functools import lru_cache

from metrics.errors import InputError
from metrics.words import quoted

from ..roles import axis_role, split_role
from ..text import as_decimal, clean, label_key
from .found import BLANKS, Found, is_value
from .lines import Lines
from .margins import RATE, TOTAL, are_rates, are_totals, check_totals
from .orientation import Surroundings, role_of_all, rows_role

LINES_TO_FIRST_ROW = 3
LONGEST_NAME = 12
_DECIMAL = re.compile(r"0?\.\d*[1-9]\d*|\d+\.\d{2,}")


@lru_cache(maxsize=8192)
def name_key(label: str) -> str:
    """The same for a class's row and column, whatever each adds: "pred. leaf rust" and "leaf.rust:"."""
    name = split_role(bare(label))[1]
    return label_key(name if as_decimal(name) is not None else re.sub(r"[\s._]+", " ", name))


def bare(label: str) -> str:
    return clean(label[:400]).removesuffix(":").strip("\"'`")


@dataclass
class _Body:
    labels: list[str] = field(default_factory=list)
    values: list[list[str]] = field(default_factory=list)
    side: list[str] = field(default_factory=list)
    totals: list[str] | None = None
    end: int = 0


class LabelledReader:
    def __init__(self, lines: Lines, whole_cells: bool, source_field: str) -> None:
        self.whole_cells, self.field = whole_cells, source_field
        self.lines = [line if any(line) else [] for line in lines]
        self.tails = [self._tail(line) for line in self.lines]
        self._previous: Found | None = None

    def __iter__(self) -> Iterator[Found]:
        index = 0
        while index < len(self.lines):
            finds, end = self._under(index)
            for found in finds:
                if (previous := self._previous) and self._continues(found):
                    previous.cells = [left + right for left, right in zip(previous.cells, found.cells, strict=True)]
                    previous.column_labels = [*(previous.column_labels or ()), *(found.column_labels or ())]
                    continue
                if previous:
                    yield previous
                self._previous = found
            index = max(end, index + 1)
        if self._previous:
            yield self._previous

    def _tail(self, line: list[str]) -> int:
        """How many cells at the end of the line could be values; 0 if none is a number."""
        count = next(
            (n for n, cell in enumerate(reversed(line)) if not (is_value(cell) or cell in BLANKS or cell == "...")),
            len(line),
        )
        return count if any(map(is_value, line[len(line) - count :])) else 0

    def _under(self, header: int) -> tuple[list[Found], int]:
        """The matrices under a heading line, and the line after them. SPSS repeats the rows for each step."""
        line = self.lines[header]
        below = range(header + 1, min(header + 1 + LINES_TO_FIRST_ROW, len(self.lines)))
        for first in (index for index in below if line and self.tails[index]):
            most = min(self.tails[first], len(self.lines[first]) - 1)
            for width in range(most, max(most - 4, 0), -1):
                finds, start = [], first
                while start < len(self.lines) and (read := self._read(header, first, start, width)):
                    finds.append(read[0])
                    start = read[1]
                if finds:
                    return finds, start
            break
        return [], header

    def _read(self, header: int, first: int, start: int, width: int) -> tuple[Found, int] | None:
        """The matrix of `width` values a row that begins at line `start`, and the line after it."""
        line = self._heading_cells(header, start, width)
        body = self._body(start, width, " ".join(line).casefold()) if line else None
        between = [cell for each in self.lines[header + 1 : first] for cell in each if cell]
        if not body or (len(between) > 3 and not self.whole_cells):
            return None
        keys = {name_key(label) for label in body.labels}
        corner, heads = (line[:-width], line[-width:]) if self.whole_cells else _word_headings(line, keys, width)
        classes = [
            index for index, head in enumerate(heads) if head and (name_key(head) in keys or not _is_summary(head))
        ]
        names = [bare(heads[index]) for index in classes]
        if len(heads) != width or not keys.intersection(map(name_key, names)):
            return None
        around = Surroundings(" ".join(corner).strip(), " ".join(between), self._above(header), body.side)
        cells = [[row[index] for index in classes] for row in body.values]
        found = Found(
            cells, "a table", _without_roles(body.labels), _without_roles(names), rows_role(body.labels, names, around)
        )
        if not self._is_convincing(found, keys, names) or not self._drop_margins(found, body, heads, classes):
            return None
        return found, body.end

    def _heading_cells(self, header: int, start: int, width: int) -> list[str]:
        """The line as wide as the rows below it; nothing if it is just another row of numbers, or of scores."""
        line, row = self.lines[header], self.lines[start]
        if line[0] and len(line) >= len(row) and self.tails[header] == len(line):
            return []
        if not self.whole_cells and any(map(_DECIMAL.fullmatch, line)):
            return []
        return (line + [""] * len(row))[: max(len(row), width)] if self.whole_cells and len(line) != width else line

    def _is_convincing(self, found: Found, keys: set[str], names: list[str]) -> bool:
        """A class may lack its row or its column, but one shared name is chance unless something else agrees."""
        columns = set(map(name_key, names))
        shared, classes = len(keys & columns), len(keys | columns)
        if len(columns) < len(names) or classes < 2 or 2 * shared < min(len(keys), len(columns)):
            return False
        return (
            shared > 1
            or classes == 2
            or (found.rows_are is not None and min(len(keys), len(columns)) == 1)
            or self._continues(found)
        )

    def _continues(self, found: Found) -> bool:
        """R and pandas print a wide table in pieces, with the same rows under further columns."""
        previous = self._previous
        return bool(
            previous
            and previous.row_labels == found.row_labels
            and not set(previous.column_labels or ()) & set(found.column_labels or ())
        )

    def _above(self, header: int) -> list[str]:
        return [" ".join(filter(None, line)) for line in reversed(self.lines[max(header - 3, 0) : header])]

    def _body(self, start: int, width: int, heading_text: str) -> _Body | None:
        body, seen = _Body(end=start), set()
        for index in range(start, len(self.lines)):
            line = self.lines[index]
            if self.whole_cells and line and len(line) < len(self.lines[start]):
                line = line + [""] * (len(self.lines[start]) - len(line))
            words = [cell for cell in line[: len(line) - self._tail(line)] if cell] if self.tails[index] else []
            summary = bare(" ".join(words))
            if body.labels and _is_summary(summary) and not _has_own_column(summary, heading_text):
                values = line[-width:] if self.whole_cells else line[len(words) :]
                body.totals, body.end = values if TOTAL.fullmatch(summary) else body.totals, index + 1
                continue
            head = [cell for cell in line[:-width] if cell]
            if self._tail(line) < width or not head or (self.whole_cells and len(line) != len(self.lines[start])):
                break
            label, side = self._label(head, heading_text)
            if name_key(label) in seen or body.end > start + len(body.labels):
                if body.labels and name_key(label) == name_key(body.labels[0]) and len(body.labels) > 1:
                    break
                return None if name_key(label) in seen else body
            seen.add(name_key(label))
            body.labels.append(label)
            body.values.append(line[-width:])
            body.side += side
            body.end = index + 1
            if len(seen) == 8 and not any(key[:6] in heading_text for key in seen) and self.tails[start] < 8:
                return None
        return body if body.labels else None

    def _label(self, head: list[str], heading_text: str) -> tuple[str, list[str]]:
        """A row's class, and any words to its left."""
        if self.whole_cells:
            return bare(head[-1]), head[:-1]
        for start in range(max(len(head) - LONGEST_NAME, 0), len(head)):
            label = bare(" ".join(head[start:]))
            if split_role(label)[1].casefold() in heading_text:
                return label, head[:start]
        return bare(" ".join(head)), []

    def _drop_margins(self, found: Found, body: _Body, heads: list[str], classes: list[int]) -> bool:
        """False when an unnamed column is neither totals nor percentages, so that this is no matrix."""
        places = {name_key(heads[index]): place for place, index in enumerate(classes)}
        diagonal = [places.get(name_key(label)) for label in body.labels]
        for index in (index for index in range(len(heads)) if index not in classes):
            head, column = bare(heads[index]), [row[index] for row in body.values]
            if all(cell in BLANKS for cell in column):
                continue
            if TOTAL.fullmatch(head) or (not head and are_totals(found.cells, column)):
                check_totals(found.cells, column, body.labels, "row", self.field)
                found.dropped.append("the row totals")
            elif are_rates(found.cells, diagonal, column, head):
                found.dropped.append(f"the column {quoted(head)}" if head else "a column of percentages")
            elif head:
                raise InputError(
                    self.field,
                    f"The column {quoted(head)} does not follow from the counts beside it. "
                    "Correct the table, or paste it without that column.",
                )
            else:
                return False
        if body.totals:
            totals = [body.totals[index] if index < len(body.totals) else "" for index in classes]
            check_totals(
                list(zip(*found.cells, strict=True)), totals, [heads[index] for index in classes], "column", self.field
            )
            found.dropped.append("the column totals")
        return True


def _is_summary(label: str) -> bool:
    label = split_role(bare(label))[1] if not TOTAL.fullmatch(bare(label)) else bare(label)
    return len(label) > 1 and label != "ALL" and bool(TOTAL.fullmatch(label) or RATE.fullmatch(label))


def _has_own_column(label: str, heading_text: str) -> bool:
    """A class may be called "support" or "error rate"; then it heads a column too. Totals do so without being one."""
    is_total = bool(re.search(r"total|^all$|^sum$|jumlah", label, re.IGNORECASE))
    return not is_total and label.casefold() in heading_text and not RATE.fullmatch(label)


def _phrases(words: list[str], keys: set[str]) -> list[str]:
    """A line's words, joined where they spell a class that the rows named or a heading such as "Row total"."""
    cells, start = [], 0
    while start < len(words):
        phrases = [" ".join(words[start:end]) for end in range(min(start + LONGEST_NAME, len(words)), start, -1)]
        known = [
            each
            for each in phrases
            if name_key(each) in keys or (_is_summary(each) and name_key(each.split()[-1]) not in keys)
        ]
        cells.append(min(known, key=lambda each: split_role(bare(each))[0] is not None, default=words[start]))
        start += cells[-1].count(" ") + 1
    return cells


def _word_headings(words: list[str], keys: set[str], width: int) -> tuple[list[str], list[str]]:
    """The corner and the `width` headings of a line that is split by spaces."""
    cells = _phrases(words, keys)
    first = next((index for index, cell in enumerate(cells) if name_key(cell) in keys), None)
    if first is None:
        return [], []
    role, name = split_role(bare(cells[first]))
    # In "Predicted cat dog", the first word is the corner and not part of the first heading.
    if role and any(name_key(cell) in keys and not split_role(bare(cell))[0] for cell in cells[first + 1 :]):
        cells[first : first + 1] = [cells[first].removesuffix(name).strip(), name]
        first += 1
    # Too few headings: either the first classes have no row, or the last columns are unnamed.
    earlier = cells[-width:first] if len(cells) - first < width <= len(cells) else []
    if earlier and (len(cells) == width or first > 1 or is_value(earlier[0])) and not any(map(axis_role, earlier)):
        first -= len(earlier)
    heads = cells[first:]
    return cells[:first], heads + [""] * min(width - len(heads), 2)


def _without_roles(labels: list[str]) -> list[str]:
    return [split_role(label)[1] for label in labels] if role_of_all(labels) else labels
