"""Looks for printed matrices in a paste or a sheet, trying the layouts that are hardest to mistake first."""

from __future__ import annotations

from collections.abc import Iterable, Iterator

from metrics.confusion import MOST_CLASSES

from ..sheet import Sheet
from . import arrays, named
from .found import Found
from .labelled import LabelledReader
from .lines import Lines, splittings, tidied, without_count_tag

MOST_MATRICES = 50
MOST_SHEET_ROWS = MOST_CLASSES + 100


class Printout:
    def __init__(self, text: str, sheet: Sheet | None, field: str) -> None:
        """From text if there is any, or else from a workbook's sheet."""
        self.field = field
        self.splittings: list[tuple[Lines, bool]] = []
        if text or sheet is None:
            self.text = tidied(text)
            self.splittings = list(splittings(arrays.with_matlab_columns_joined(self.text)))
        else:
            rows = sheet.rows(0, MOST_SHEET_ROWS) if sheet.cells.num_rows <= MOST_SHEET_ROWS else []
            self.text = "\n".join("\t".join(row) for row in rows)
            self.splittings = [([without_count_tag(row) for row in rows], True)]

    def unmistakable(self) -> list[Found]:
        """Matrices that could not be a table of predictions."""
        labelled = _first(LabelledReader(lines, whole, self.field) for lines, whole in self.splittings)
        in_brackets = [found for found in arrays.in_brackets(self.text) if len(found.cells) == len(found.cells[0])]
        return _first([named.weka(self.text), [*labelled, *in_brackets]])

    def others(self) -> list[Found]:
        return _first(self._looser_layouts())

    def _looser_layouts(self) -> Iterator[Iterable[Found]]:
        yield from (named.counts_in_columns(lines) for lines, _ in self.splittings)
        yield named.counts_in_sentences(self.text, self.field)
        yield arrays.in_brackets(self.text)
        yield from (arrays.in_blocks(lines, whole) for lines, whole in self.splittings)


def _first(searches: Iterable[Iterable[Found]]) -> list[Found]:
    for search in searches:
        if finds := [found for found, _ in zip(search, range(MOST_MATRICES), strict=False)]:
            return finds
    return []
