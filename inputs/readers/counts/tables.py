"""Gathers rows into tables of counts, each with its headings and the lines above it."""

from __future__ import annotations

import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any, NamedTuple

from inputs.blocks.cells import DOTS, plain
from inputs.blocks.grid import Grid, Rows
from inputs.blocks.layouts.pairs import SERIES_END
from inputs.blocks.layouts.separated import rows_at
from inputs.blocks.splitter import content_lines, lines_of
from inputs.files.structured import parse_structured

from .spaced import spaced_rows
from .words import NOTHING, heads_classes, heads_counts, heads_splits, is_figure, is_split, is_total

_RULE = re.compile(r"(?=.*[-=─━═]{2})[-=:+|\s\u2500-\u257f]++")
# A dict, which may hold dicts, or a list of pairs as in [('cat', 120), ('dog', 80)].
_DICT = re.compile(r"\{(?:[^{}]++|\{[^{}]*+\})*+\}|\[(?:\([^()]*+(?:\([^()]*+\)[^()]*+)*+\),?\s*)++\]")
_TEXT_VALUE = re.compile(r"""["']: ["'\[]""")
# As in "dog 8O".
_MISTYPED = re.compile(r"([^\t]{1,200}?):? (\d++[^\W\d]\w*)")
_LONGEST_BARE_NAME = 4


@dataclass
class CountsTable:
    """`is_printed` if pandas or a Counter marked it as counts. `name` is the one in pandas' closing line."""

    titles: list[str] = field(default_factory=list)
    headings: list[str] = field(default_factory=list)
    rows: Rows = field(default_factory=list)
    notes: list[str] = field(default_factory=list)
    name: str = ""
    is_printed: bool = False
    is_cut: bool = False
    is_spaced: bool = False
    short_row: str = ""
    lines: tuple[int, int] | None = None

    @property
    def captions(self) -> list[str]:
        """The words that could say what was counted."""
        return [self.name, *self.titles[-1:], *self.headings[:1]]


class _Row(NamedTuple):
    """`number` is that of its line, or 0."""

    number: int
    cells: list[str]
    is_spaced: bool = False


def tables_in_rows(rows: Sequence[Sequence[str]], *, has_lines: bool = True) -> list[CountsTable]:
    return _tables([_Row(number if has_lines else 0, list(row)) for number, row in enumerate(rows, 1)])


def tables_in_text(text: str, grids: Sequence[Grid]) -> list[CountsTable]:
    """`grids` are the tables that the splitter found in it."""
    lines = lines_of(text)
    text = "\n".join(lines)
    cut = _already_cut(lines, grids)
    tables: list[CountsTable] = []
    start, number = 0, 1
    for found in _DICT.finditer(text):
        if _TEXT_VALUE.search(found[0]):
            continue
        if table := _of_dict(parse_structured(found[0].replace("Counter(", "("))):
            *above, last = text[start : found.start()].rstrip().split("\n")
            table.is_printed = last.endswith("Counter(")
            title = last.removesuffix("Counter(").strip(") ") or (above.pop().strip(") ") if above else "")
            table.titles = [title] if title else []
            tables += [*_of_lines(above, number, cut), table]
            first = number + text.count("\n", start, found.start())
            start, number = found.end(), first + found[0].count("\n")
            table.lines = first, number
    return tables + _of_lines(text[start:].lstrip(")").split("\n"), number, cut)


def _already_cut(lines: Sequence[str], grids: Sequence[Grid]) -> dict[int, Rows]:
    """The rows on each line that needs no more cutting, by its number. A rule has none."""
    content = content_lines(lines, grids)
    cut: dict[int, Rows] = {at + 1: [] for at, line in enumerate(lines) if line.strip() and at not in content}
    for grid in grids:
        for number, row in zip(grid.lines, grid.rows, strict=True):
            cut[number].append(row)
    # A class whose counts are still blank is in no table.
    separator = next((grid.separator for grid in grids if grid.separator), "\t")
    in_others = {at for grid in grids if grid.separator != separator for at in grid.span}
    has_separator = any(separator in line for line in lines)
    for at, row in rows_at(lines, separator).items() if has_separator else ():
        if len(row) > 1 and at not in in_others and not SERIES_END.fullmatch(lines[at].strip()):
            cut[at + 1] = [row]
    return cut


def _of_lines(lines: Sequence[str], first: int, cut: Mapping[int, Rows]) -> list[CountsTable]:
    rows = []
    for number, (line, cells) in enumerate(zip(lines, spaced_rows(lines), strict=True), first):
        if number in cut:
            rows += [_Row(number, row) for row in cut[number]]
        elif not _RULE.fullmatch(line.strip()):
            rows.append(_Row(number, cells, is_spaced=True))
    return _tables(rows)


def _of_dict(value: Any) -> CountsTable | None:
    if isinstance(value, list) and all(isinstance(pair, list) and len(pair) == 2 for pair in value):
        value = {str(name): count for name, count in value}
    if not isinstance(value, dict) or not value:
        return None
    if all(isinstance(each, int | float) for each in value.values()):
        return CountsTable(rows=[[plain(name), str(count)] for name, count in value.items()])
    if not all(isinstance(each, dict) and each for each in value.values()):
        return None
    inner = list(dict.fromkeys(name for each in value.values() for name in each))
    rows = [[plain(outer), *(str(each.get(name, 0)) for name in inner)] for outer, each in value.items()]
    return CountsTable(headings=["", *map(plain, inner)], rows=rows)


def _tables(rows: Sequence[_Row]) -> list[CountsTable]:
    tables = list(_gathered([_Row(number, list(map(plain, cells)), is_spaced) for number, cells, is_spaced in rows]))
    if len(tables) > 1 and not tables[-1].rows:
        tables[-2].notes += [*tables[-1].titles, *filter(None, [" ".join(tables[-1].headings)])]
    tables = [table for table in tables if table.rows]
    for table in tables:
        if table.is_spaced:
            _line_up(table)
    return tables


def _gathered(rows: Sequence[_Row]) -> Iterator[CountsTable]:
    table, is_apart = CountsTable(), False
    for row, below in zip(rows, [*(each.cells for each in rows[1:]), []], strict=False):
        filled = list(filter(None, row.cells))
        if not filled:
            is_apart = True
            continue
        if footer := SERIES_END.fullmatch(" ".join(filled)):
            table.name = footer["name"] or ""
            table.is_printed = bool(table.name) or bool(table.titles and heads_classes(table.titles[-1]))
            table.is_cut |= bool(footer["cut"])
            yield table
            table = CountsTable()
        elif any(cell in DOTS or cell == "\\" for cell in filled):
            table.is_cut = True
        elif row.is_spaced and table.rows and not is_apart and (mistyped := _MISTYPED.fullmatch("\t".join(filled))):
            _add_row(table, row._replace(cells=[mistyped[1], mistyped[2]]))
        elif _is_lone_line(row, below, table, is_apart):
            if table.rows:
                yield table
                table = CountsTable()
            _add_lone_line(table, filled[0], row.is_spaced)
        elif filled[1:] and _starts_table(row.cells, below, table, is_apart):
            if table.rows:
                yield table
                table = CountsTable()
            _add_headings(table, row.cells)
            _add_line(table, row.number)
        else:
            _add_row(table, row)
        is_apart = False
    yield table


def _add_row(table: CountsTable, row: _Row) -> None:
    table.is_spaced = row.is_spaced and (table.is_spaced or not table.rows)
    table.rows.append(row.cells)
    _add_line(table, row.number)


def _add_line(table: CountsTable, number: int) -> None:
    if number:
        table.lines = table.lines[0] if table.lines else number, number


def _is_lone_line(row: _Row, below: Sequence[str], table: CountsTable, is_apart: bool) -> bool:
    if sum(map(bool, row.cells)) > 1:
        return False
    return row.is_spaced or len(row.cells) == 1 or not _is_bare_row(row.cells, below, table, is_apart)


def _starts_table(row: Sequence[str], below: Sequence[str], table: CountsTable, is_apart: bool) -> bool:
    return _is_heading(row, below, table) and (not table.rows or is_apart or row == table.headings)


def _line_up(table: CountsTable) -> None:
    """An indent means a blank cell only in a row that is a cell short."""
    bare = [row if row[0] else row[1:] for row in table.rows]
    width = max(map(len, bare))
    table.rows = [row if len(short) < width else short for row, short in zip(table.rows, bare, strict=True)]
    if len(table.headings) > width and not table.headings[0]:
        del table.headings[0]
    headings = table.headings
    is_wide = len(headings) == width - 1 > 1 and heads_classes(headings[0]) and is_split(headings[1])
    if is_wide and all(is_figure(row[1]) for row in table.rows if len(row) == width):
        # Single spaces part "Grade 1" as they part the counts.
        table.rows = [[" ".join(row[:2]), *row[2:]] if len(row) == width else row for row in table.rows]
    widest = max(map(len, table.rows))
    table.short_row = next((" ".join(row).strip() for row in table.rows if len(row) < widest), "")


def _is_bare_row(row: Sequence[str], below: Sequence[str], table: CountsTable, is_apart: bool) -> bool:
    """A class whose counts are blank, or a count whose class is."""
    name = next(filter(None, row))
    if not table.headings or is_figure(name):
        return bool(table.headings)
    is_closed = is_apart or (bool(table.rows) and any(map(is_total, table.rows[-1])))
    is_remark = ":" in name or name.endswith(".") or len(name.split()) > _LONGEST_BARE_NAME
    is_remark = is_remark and not any(map(is_figure, below))
    return not (is_closed or is_remark or heads_classes(name) or heads_splits(name) or is_split(name))


def _add_lone_line(table: CountsTable, text: str, is_spaced: bool) -> None:
    """Under the headings, pandas gives the name of its index a line of its own."""
    if table.headings and (is_spaced or heads_classes(text) or heads_splits(text)) and not is_split(text):
        table.headings[0] = text
    else:
        table.titles.append(text)


def _is_heading(row: Sequence[str], below: Sequence[str], table: CountsTable) -> bool:
    if not any(is_figure(cell) or (cell and cell.casefold() in NOTHING) for cell in row[1:]):
        return not table.headings or not (is_figure(row[0]) or any(cell[:1].isdigit() for cell in row[1:]))
    # Classes that are numbers can head the columns.
    starts_table = not table.rows and not table.headings
    is_corner = heads_splits(row[0]) or heads_classes(row[0]) or not row[0]
    return starts_table and (is_corner or (len(below) == 1 and heads_splits(below[0])))


def _add_headings(table: CountsTable, row: list[str]) -> None:
    lower = [cell for cell in row[1:] if cell]
    has_measures = all(heads_counts(cell) or cell in ("%", "f", "(%)") for cell in lower)
    if table.headings and len(row) == len(table.headings) and (has_measures or not row[0]):
        above = ""
        for index, (upper, own) in enumerate(zip(table.headings, row, strict=True)):
            above = upper or above
            table.headings[index] = f"{above} {own}".strip() if has_measures else own or upper
        return
    if table.headings:
        table.titles.append(" ".join(filter(None, table.headings)))
    table.headings = row
