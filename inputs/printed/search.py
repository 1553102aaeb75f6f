"""Finds the candidates in a printout. What says its own structure is read first, and only the rest as a table."""

from __future__ import annotations

import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from functools import cached_property
from itertools import chain, islice
from textwrap import dedent

from metrics.limits import MOST_CLASSES, MOST_MATRICES
from metrics.study.origin import Origin

from ..blocks.delimited import SEPARATORS
from ..files.sheet import Sheet
from ..text import visible
from ..tools.c50 import c50_matrices
from . import named
from .arrays import arrays
from .blocks import blocks, with_matlab_columns_joined
from .candidate import MatrixCandidate
from .evidence import Evidence, evidence_in
from .lines import LONGEST_REMARKS, SPACES, Line, split, tidied, without
from .report import reports
from .tables import Tables, with_last_column_first
from .titles import title_of

MOST_ARRAYS_SEARCHED = 5000
MOST_QUOTED, LONGEST_QUOTED_LINE = 40, 400
MOST_SHEET_ROWS = MOST_CLASSES + 100


def sheet_as_text(sheet: Sheet) -> str:
    rows = sheet.rows(0, MOST_SHEET_ROWS) if sheet.cells.num_rows <= MOST_SHEET_ROWS else []
    return "\n".join("\t".join(re.sub(r"[\t\r\n]", " ", cell) for cell in row) for row in rows)


class Printout:
    """Every place in `text` is the same place in the text that was given."""

    def __init__(self, text: str) -> None:
        self.text = tidied(text)
        # Sentences and figures are looked for only at the two ends of a long text.
        half = LONGEST_REMARKS // 2
        self.remarks = without(self.text, [(half, len(text) - half)] if len(text) > LONGEST_REMARKS else [])
        self.reports = reports(self.remarks)

    def candidates(self, *, only_unmistakable: bool = False) -> list[MatrixCandidate]:
        """In the text's order, each with its title. The unmistakable ones could not be a table of predictions."""
        return self._unmistakable if self._unmistakable or only_unmistakable else self._looser

    def origin_of(self, found: MatrixCandidate) -> Origin:
        """Its quote has only the lines that hold a count or a class."""
        used = [cell for cell in (*chain(*found.cells[:MOST_QUOTED]), *found.names) if cell.end > cell.start]
        start = min([found.start, *(cell.start for cell in used)])
        end = max([found.end, *(cell.end for cell in used)])
        if found.is_array and self.text.endswith("[", 0, start) and self.text.startswith("]", end):
            start, end = start - 1, end + 1
        first, last = (self.text.count("\n", 0, place) + 1 for place in (start, end - 1))
        starts = sorted({self.text.rfind("\n", 0, cell.start) + 1 for cell in used})[:MOST_QUOTED]
        ends = (place if (place := self.text.find("\n", each, end)) >= 0 else end for each in starts)
        # What stands before it on its first line, such as a log's path, is left blank.
        lines = (self.text[max(a, start) : b].rjust(b - a) for a, b in zip(starts, ends, strict=True))
        quote = "\n".join(visible(line[:LONGEST_QUOTED_LINE]).rstrip() for line in lines)
        return Origin(lines=(first, last), quote=dedent(quote))

    @cached_property
    def _looser(self) -> list[MatrixCandidate]:
        return self._titled(next(filter(None, map(_some, self._looser_layouts())), []))

    def _titled(self, finds: Sequence[MatrixCandidate]) -> list[MatrixCandidate]:
        distinct: list[MatrixCandidate] = []
        for found in sorted(finds, key=lambda each: each.start)[:MOST_MATRICES]:
            before = max((other.end for other in finds if other.end <= found.start), default=0)
            if found.doubt or all(found.cells != earlier.cells for earlier in distinct):
                distinct.append(replace(found, title=title_of(found, self.text[before : found.start])))
        return distinct

    def evidence(self, found: MatrixCandidate, candidates: Sequence[MatrixCandidate]) -> Evidence:
        """The figures between the candidates before and after this one."""
        before = max((other.end for other in candidates if other.end <= found.start), default=0)
        after = min((other.start for other in candidates if other.start >= found.end), default=len(self.text))
        return evidence_in(self.remarks, self.reports, before, found.start, after)

    @cached_property
    def _unmistakable(self) -> list[MatrixCandidate]:
        # An array that is square but for a row or two is a damaged matrix. Any other shape is something else.
        squares = [found for found in self._arrays if found.problem or len(found.cells) in map(len, found.cells)]
        if len(squares) == 1:
            squares = named.counts_after_legend(self.remarks) or squares
        tables = [found for found in self._tables() if not self._is_among_named_counts(found)]
        return self._titled([*self._self_naming, *squares, *tables])

    def _is_among_named_counts(self, table: MatrixCandidate) -> bool:
        """A line such as "true_negative 1" can pass for a heading, but that reading uses fewer than the four counts."""
        if sum(cell.end > cell.start for row in table.cells for cell in row) >= 4:
            return False
        return _is_in(table, named.counts_in_sentences(self.remarks))

    @cached_property
    def _self_naming(self) -> list[MatrixCandidate]:
        return [*_some(named.weka(self.text)), *_some(c50_matrices(self.text)), *named.grouped_counts(self.text)]

    @cached_property
    def _arrays(self) -> list[MatrixCandidate]:
        return list(islice(arrays(self.text), MOST_ARRAYS_SEARCHED))

    @cached_property
    def _splittings(self) -> dict[str, list[Line]]:
        """What has no structure of its own, split in each way that it could be."""
        taken = [(each.start, each.end) for each in (*self._self_naming, *self._arrays)]
        rest = without(self.text, [*taken, *((report.start, report.end) for report in self.reports)])
        return {
            mark: with_matlab_columns_joined(split(rest, mark)) for mark in (*SEPARATORS, "&", SPACES) if mark in rest
        }

    def _tables(self) -> list[MatrixCandidate]:
        finds: list[MatrixCandidate] = []
        for separator, lines in self._splittings.items():
            unread = [replace(line, cells=[]) if _is_in(line, finds) else line for line in lines]
            further = (found for grid in Tables(unread, separator) for found in grid.candidates())
            # The lines left over above and below one table are not another.
            finds += _some(found for found in further if not _is_in(found, finds))
        return finds

    def _looser_layouts(self) -> Iterator[Iterable[MatrixCandidate]]:
        yield from map(named.counts_in_columns, self._splittings.values())
        yield named.counts_after_legend(self.remarks)
        yield named.counts_in_sentences(self.remarks)
        yield self._arrays
        for separator, lines in self._splittings.items():
            if separator != SPACES:
                grids = Tables(with_last_column_first(lines), separator)
                yield (found for grid in grids if not grid.is_headed_by_counts for found in grid.candidates())
        squares = [blocks(lines, is_spaced=mark == SPACES) for mark, lines in self._splittings.items()]
        yield from sorted(
            squares, key=lambda finds: any(len(row) != len(each.cells) for each in finds for row in each.cells)
        )


def _is_in(stretch: Line | MatrixCandidate, finds: Sequence[MatrixCandidate]) -> bool:
    return any(found.start <= stretch.end and stretch.start < found.end for found in finds)


def _some(finds: Iterable[MatrixCandidate]) -> list[MatrixCandidate]:
    return list(islice(finds, MOST_MATRICES))
