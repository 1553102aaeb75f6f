"""Cuts a text, a sheet or JSON into blocks. Every line that is not blank is in exactly one."""

from __future__ import annotations

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import partial
from itertools import groupby
from typing import Any

from metrics.limits import MEGABYTE
from metrics.study.context import Strength
from metrics.study.origin import Origin

from ..files.sheet import Sheet, cells_from_rows
from ..text import clean
from .block import Block, Kind
from .cells import has_named_figure, is_figure, plain
from .excerpt import Excerpt
from .grid import Grid, Layout, grids_among
from .json_parts import Part, parts_of
from .layouts.pairs import named_values
from .layouts.records import cell_text, rows_of_columns, table_columns
from .layouts.separated import SEPARATORS, separator_throughout, whole_grid
from .splitter import grids_on, lines_of
from .titles import context_of_headings, context_of_title, heading_in, title_text, under_heading

# A table with more rows or cells stays in Arrow.
GRID_ROWS, GRID_CELLS = 4_100, 130_000
# Of a longer log, only the end is searched for tables.
_LINES_SEARCHED, _CHARACTERS_SEARCHED = 8_000, MEGABYTE // 2
# A longer data file is cut only if a reader asks for its grid.
_ROWS_CUT_AT_ONCE = 100
# As in "[[50 10]", "array([0.91, 0.88," and "tensor([1, 0".
_LIST_OPENING = re.compile(r"\s*+(?:(?:np\.)?array\(|tensor\()?\[\s*+(?P<inner>\[\s*+)?-?\.?\d[-+\d.e]*+[\s,\]]")
_LIST_LINE = re.compile(r"(?:[-+\d.e\s,\[\]()]|array|tensor|np|nan|dtype=\w+)*+")
_ROWS_JUDGED, _LONGEST_PRINTED_CELL = 5, 400
_LONGEST_TITLE_WORDS = 12


def is_large(sheet: Sheet) -> bool:
    cells = sheet.cells
    rows = len(cells)
    return bool(rows > GRID_ROWS or rows * cells.num_columns > GRID_CELLS or cells.nbytes > 2 * MEGABYTE)


def is_data_file(sheet: Sheet, text: str) -> bool:
    """Whether the text is one large table, which a long log is not, though commas may part its lines too."""
    if not is_large(sheet):
        return False
    middle = len(text) // 2
    if sheet.separator == " " or sheet.cells.num_columns == 1:
        lines = text[middle : middle + _LONGEST_PRINTED_CELL].split("\n")[1:-1]
        return len({len(line.split()) for line in lines}) <= 1 and not any(map(has_named_figure, lines))
    rows = sheet.rows(len(sheet.cells) // 2, _ROWS_JUDGED)
    is_printed = any(has_named_figure(cell) for row in rows for cell in row if len(cell) < _LONGEST_PRINTED_CELL)
    return not is_printed and any(any(row[1:]) for row in rows)


def blocks_of_sheet(sheet: Sheet) -> Iterator[Block]:
    origin = Origin(sheet=clean(sheet.name))
    context = context_of_title(origin.sheet, Strength.HEADING)
    if is_large(sheet):
        extent = (max(sheet.first_row, 1), sheet.first_row + sheet.cells.num_rows - 1)
        yield Block(Kind.TABLE, "", replace(origin, lines=extent), context, sheet=sheet)
        return
    rows = [list(map(plain, row)) for row in sheet.rows(0, GRID_ROWS)]
    numbers = [number for number, row in enumerate(rows, 1) if any(row)]
    grids = list(grids_among(Grid([rows[number - 1] for number in numbers], numbers)))
    lines = ["\t".join(filter(None, row)) for row in rows]
    for block in _blocks_on(lines, grids, Block(Kind.PROSE, "", origin, context)):
        yield replace(block, text="", sheet=sheet) if block.kind is Kind.TABLE else block


def blocks_of_excerpts(excerpts: Sequence[Excerpt]) -> Iterator[Block]:
    allowance = _allowance([len(excerpt.text) for excerpt in excerpts])
    for excerpt in excerpts:
        whole = Block(Kind.PROSE, "", excerpt.origin, excerpt.context, excerpt=excerpt)
        yield from _blocks_of_text(excerpt, whole, allowance)
        yield from (replace(whole, kind=Kind.PICTURE, picture=picture) for picture in excerpt.pictures)


def _allowance(lengths: Sequence[int]) -> int:
    """How much of each text is searched, so that the longest give way first."""
    left = _CHARACTERS_SEARCHED
    for done, length in enumerate(sorted(lengths)):
        if length * (len(lengths) - done) > left:
            return left // (len(lengths) - done)
        left -= length
    return _CHARACTERS_SEARCHED


def _blocks_of_text(excerpt: Excerpt, whole: Block, allowance: int) -> Iterator[Block]:
    lines = lines_of(excerpt.text.rstrip("\r\n"))
    if not excerpt.cell and len(lines) > _ROWS_CUT_AT_ONCE and (separator := separator_throughout(lines)):
        table = _whole_lines(whole, Kind.TABLE, lines)
        yield replace(table, make_grid=partial(whole_grid, lines, separator))
        return
    first = max(len(lines) - _LINES_SEARCHED, excerpt.text.count("\n", 0, -allowance))
    # A DataFrame needs no searching, so it stays whole.
    first = min([first, *(frame.span.start for frame in excerpt.frames if first in frame.span)])
    if any(map(str.strip, lines[:first])):
        yield _whole_lines(whole, Kind.LINES, lines[:first])
    searched = [""] * first + lines[first:]
    frames = [frame for frame in excerpt.frames if frame.span.start >= first]
    # A notebook prints no CSV, but many lines with commas.
    yield from _blocks_on(searched, grids_on(searched, "\t" if excerpt.cell else SEPARATORS, frames), whole)


def _whole_lines(whole: Block, kind: Kind, lines: Sequence[str]) -> Block:
    return replace(whole, kind=kind, text="\n".join(lines), origin=replace(whole.origin, lines=(1, len(lines))))


def blocks_of_json(content: Any) -> Iterator[Block]:
    for part in parts_of(content, stop=lambda value: bool(_list_kind(value) or table_columns(value))):
        block = Block(Kind.LINES, "", Origin(key=" › ".join(part.path)), part.context, value=part.value)
        if kind := _list_kind(part.value):
            yield replace(block, kind=kind, make_grid=partial(_grid_of_list, part.value))
        elif columns := table_columns(part.value):
            yield _table_of_columns(block, columns)
        elif isinstance(part.value, dict) and (pairs := _plain_values(part)):
            yield replace(block, make_grid=partial(Grid, pairs, layout=Layout.PAIRS))


def _list_kind(value: Any) -> Kind | None:
    if not isinstance(value, list) or not value or isinstance(value[0], dict):
        return None
    if not isinstance(value[0], list):
        return Kind.SERIES
    is_flat = all(isinstance(row, list) and not any(isinstance(cell, dict | list) for cell in row[:1]) for row in value)
    return Kind.ARRAY if is_flat else None


def _grid_of_list(value: list[Any]) -> Grid:
    rows = [list(map(cell_text, row if isinstance(row, list) else [row])) for row in value]
    return Grid(rows, layout=Layout.PAIRS)


def _plain_values(part: Part) -> list[list[str]]:
    items = part.value.items()
    return [[clean(key), clean(cell_text(value))] for key, value in items if not isinstance(value, dict | list)]


def _table_of_columns(block: Block, columns: dict[str, list[Any]]) -> Block:
    texts = rows_of_columns(columns)
    sheet = Sheet("", cells_from_rows(texts, len(columns)), first_row=0, separator="\t", is_from_lists=True)

    def make_grid() -> Grid:
        return Grid([list(map(plain, row)) for row in sheet.rows(0, GRID_ROWS)], layout=Layout.JSON)

    return replace(block, kind=Kind.TABLE, sheet=sheet, make_grid=None if is_large(sheet) else make_grid)


def _blocks_on(lines: Sequence[str], grids: Sequence[Grid], whole: Block) -> Iterator[Block]:
    """`whole` has what all the blocks share. A notebook's headings are in its context, not in its output."""
    headings: dict[int, str] = {}
    around = whole.context
    title = ""
    for kind, span, grid in _pieces(lines, grids):
        own = lines[span.start : span.stop]
        if kind is Kind.PROSE and not whole.origin.cell and (heading := heading_in(own[0])):
            headings = under_heading(headings, *heading)
            around = context_of_headings(headings) | whole.context
        title = grid.title if grid and grid.title and kind is Kind.TABLE else title
        yield replace(
            whole,
            kind=kind,
            text="\n".join(own),
            origin=replace(whole.origin, lines=(span.start + 1, span.stop)),
            context=context_of_title(title, Strength.TITLE) | around if title and kind is not Kind.PROSE else around,
            make_grid=_grid_maker(kind, grid, own, span.start + 1),
        )
        title = _title_among(own) if kind in (Kind.PROSE, Kind.LINES) else ""


def _grid_maker(kind: Kind, grid: Grid | None, lines: Sequence[str], first_line: int) -> partial[Grid] | None:
    if grid:
        return partial(replace, grid)
    if kind is Kind.LINES:
        return partial(named_values, lines, first_line)
    return None if kind is Kind.PROSE else partial(_grid_of_printed_list, kind, lines)


def _grid_of_printed_list(kind: Kind, lines: Sequence[str]) -> Grid:
    rows = [re.findall(r"[^\s,]+", row) for row in re.findall(r"\[([^\[\]]*+)\]", " ".join(lines))]
    return Grid(rows if kind is Kind.ARRAY else [[value] for row in rows for value in row], layout=Layout.PAIRS)


def _title_among(lines: Sequence[str]) -> str:
    """The last line with words in it, if it is short and is neither a figure nor a heading."""
    line = next((line for line in reversed(lines[-3:]) if any(map(str.isalnum, line[:100]))), "")
    is_title = (
        len(line.split()) <= _LONGEST_TITLE_WORDS and not has_named_figure(line) and not line.startswith(("#", "\\"))
    )
    return title_text(line) if is_title else ""


def _pieces(lines: Sequence[str], grids: Sequence[Grid]) -> Iterator[tuple[Kind, range, Grid | None]]:
    start = 0
    for grid in grids:
        yield from _paragraphs(lines, range(start, grid.span.start))
        yield Kind.SERIES if grid.layout is Layout.PAIRS else Kind.TABLE, grid.span, grid
        start = grid.span.stop
    yield from _paragraphs(lines, range(start, len(lines)))


def _paragraphs(lines: Sequence[str], span: range) -> Iterator[tuple[Kind, range, None]]:
    """Blank lines part them. A heading and a printed list each stand alone."""
    for is_filled, run in groupby(span, key=lambda at: bool(lines[at].strip())):
        places = list(run)
        at = start = places[0]
        while is_filled and at <= places[-1]:
            kind, end = _standing_alone(lines, at, places[-1] + 1)
            if kind:
                yield from _loose(lines, range(start, at))
                yield kind, range(at, end), None
                start = end
            at = end
        if is_filled:
            yield from _loose(lines, range(start, at))


def _standing_alone(lines: Sequence[str], start: int, limit: int) -> tuple[Kind | None, int]:
    if opening := _LIST_OPENING.match(lines[start]):
        depth = 0
        for at in range(start, limit):
            if not _LIST_LINE.fullmatch(lines[at]):
                return None, max(at, start + 1)
            depth += lines[at].count("[") - lines[at].count("]")
            if depth <= 0:
                return Kind.ARRAY if opening["inner"] else Kind.SERIES, at + 1
        return None, limit
    is_heading = lines[start].startswith("#") and heading_in(lines[start]) and not has_named_figure(lines[start])
    return Kind.PROSE if is_heading else None, start + 1


def _loose(lines: Sequence[str], span: range) -> Iterator[tuple[Kind, range, None]]:
    if span:
        yield Kind.LINES if any(_has_figure(lines[at]) for at in span) else Kind.PROSE, span, None


def _has_figure(line: str) -> bool:
    """As a program prints one: after its name, or at the end of the line. A sentence ends in a point."""
    last = line.rsplit(None, 1)[-1].strip("*")
    return (is_figure(last) and not last.endswith(".")) or has_named_figure(line.replace("*", ""))
