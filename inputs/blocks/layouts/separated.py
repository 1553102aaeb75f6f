"""Tables with a tab, a semicolon or a comma between their cells, alone or among other lines."""

from __future__ import annotations

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import cache

from ..cells import has_named_figure, is_figure, plain
from ..grid import Grid, Layout, Rows, filled, grids_among, has_figures

SEPARATORS = "\t;,"
_BRACKETED = r"\([^()\n]{0,200}\)|\[[^\[\]\n]{0,200}\]"
# As in "ripe 1,200" and "ripe   1,200   300".
_ONLY_IN_NUMBERS = re.compile(r"[^,]*\s\d++(?:,\d++[^,]*+)++")
_MOST_LINES_OF_A_CELL = 30
_ROWS_COMPARED = 50
_LONGEST_PRINTED, _MOST_WORDS = 200, 8


def separated_grids(lines: Sequence[str], separators: str = SEPARATORS) -> Iterator[Grid]:
    """Where two separators both fit, the one that explains more lines, and then more numbers, is right."""
    present = [separator for separator in separators if sum(separator in line for line in lines) > 1]
    grids = [grid for separator in present for grid in _grids_by(lines, separator)]
    if len(present) > 1:
        grids.sort(key=_fit, reverse=True)
    taken: set[int] = set()
    for grid in grids:
        if taken.isdisjoint(grid.span):
            taken.update(grid.span)
            yield grid


def separator_throughout(lines: Sequence[str]) -> str:
    """The separator of a text that is one regular table from its first line to its last. It cuts only a few lines."""
    head = lines[:_ROWS_COMPARED]
    grid = next(separated_grids(head), None)
    if not grid or len(grid.span) < len(head) or lines.count(lines[0]) > 1:
        return ""
    marks = lines[0].count(grid.separator)
    is_regular = all(line.count(grid.separator) == marks or ('"' in line and grid.separator in line) for line in lines)
    return grid.separator if is_regular else ""


def whole_grid(lines: Sequence[str], separator: str) -> Grid:
    rows = {at + 1: list(map(plain, row)) for at, row in rows_at(lines, separator).items()}
    rows = {number: row for number, row in rows.items() if any(row)}
    return Grid(list(rows.values()), list(rows), Layout.SEPARATED, range(len(lines)), separator=separator)


def rows_at(lines: Sequence[str], separator: str) -> dict[int, list[str]]:
    """The cells of each row that is not blank, by the index of its first line."""
    records = dict(_records(lines, separator))
    rows = {at: _split(record, separator) for at, record in records.items()}
    if separator == "\t":
        return dict(zip(rows, _without_padding(list(rows.values())), strict=True))
    width = next((len(row) for row in rows.values() if len(row) > 1), 0)
    # A separator inside brackets, as in (224, 224), belongs to its cell unless the row needs it.
    too_long = (at for at, row in rows.items() if len(row) > width and ("(" in records[at] or "[" in records[at]))
    return rows | {at: _split(records[at], separator, _BRACKETED) for at in too_long}


def _grids_by(lines: Sequence[str], separator: str) -> Iterator[Grid]:
    rows = {}
    for at, cells in rows_at(lines, separator).items():
        is_row = len(cells) > 1 and not _is_printed(lines[at], cells, separator)
        if any(row := list(map(plain, cells)) if is_row else [lines[at].strip()]):
            rows[at] = row
    for run in _runs(rows):
        for grid in grids_among(Grid([rows[at] for at in run], [at + 1 for at in run], Layout.SEPARATED)):
            # Words with a space after each comma are sentences, unless they are all that there is.
            is_all = len(grid.rows) == len(rows)
            is_tight = separator == "\t" or f"{separator} " not in lines[grid.span.start]
            if _is_table(grid.rows, separator) and (is_all or is_tight or any(map(has_figures, grid.rows))):
                yield replace(grid, separator=separator)


def _runs(rows: dict[int, list[str]]) -> Iterator[list[int]]:
    """One note may stand among the rows. More lines than that without a separator part two tables."""
    run: list[int] = []
    for at, row in rows.items():
        if len(row) == 1 and run and len(rows[run[-1]]) == 1:
            yield run
            run = []
        if len(row) > 1 or run:
            run.append(at)
    yield run


def _is_printed(line: str, cells: Sequence[str], separator: str) -> bool:
    """Printed lines have commas and tabs too, as in "loss: 0.4, acc: 0.9" and "[50, 10],"."""
    first = cells[0].strip()
    is_bullet = separator != "\t" and first.startswith(("- ", "* ", "• "))
    if is_bullet or (first[:1] in ("[", "{") and first[-1] not in "]}"):
        return True
    if separator == "," and _ONLY_IN_NUMBERS.fullmatch(line[:300]) and ("  " in line or len(cells[-1].strip()) == 3):
        return "  " in line or len(cells) == 2
    if _is_named_figure(first) or _is_sentence(line, cells, separator):
        return True
    return (
        has_named_figure(line)
        and any(map(_is_named_figure, cells))
        and not any(is_figure(cell.strip()) for cell in cells)
    )


def _is_sentence(line: str, cells: Sequence[str], separator: str) -> bool:
    is_spaced = separator != "\t" and f"{separator} " in line
    is_quoted = line.startswith('"') or f'{separator}"' in line or f'{separator} "' in line
    return is_spaced and not is_quoted and any(len(cell.split()) > _MOST_WORDS for cell in cells)


def _is_table(rows: Rows, separator: str) -> bool:
    head, *body = (row for row in rows[:_ROWS_COMPARED] if filled(row) > 1 or row is rows[0])
    if not body or head[-1].endswith((":", "!")) or any(map(_is_named_figure, head)):
        return False
    if any(map(has_figures, body)):
        return separator == "\t" or any(abs(len(row) - len(head)) < 2 for row in body) or has_figures(body[0])
    # Without numbers, only its evenness tells a table from sentences.
    is_even = sum(len(row) == len(head) for row in body) > 0.8 * len(body)
    return is_even and (separator == "\t" or not any(row[-1].endswith((".", ":")) for row in (head, body[0])))


def _is_named_figure(cell: str) -> bool:
    return not cell.startswith("Unnamed") and len(cell) < _LONGEST_PRINTED and has_named_figure(cell)


def _fit(grid: Grid) -> tuple[int, int]:
    width = len(grid.rows[0])
    figures = sum(is_figure(cell) for row in grid.rows[:_ROWS_COMPARED] for cell in row[:width])
    return sum(len(row) > 1 for row in grid.rows), figures


def _records(lines: Sequence[str], separator: str) -> Iterator[tuple[int, str]]:
    """A cell in quotation marks may run over several lines. A mark that is never closed is a letter like any other."""
    at = 0
    while at < len(lines):
        end = at + 1
        if lines[at].count('"') % 2:
            below = range(end, min(len(lines), at + _MOST_LINES_OF_A_CELL))
            closing = next((index for index in below if lines[index].count('"') % 2), at)
            if all("\n" not in cell for cell in _unquoted("\n".join(lines[at : closing + 1]), separator)):
                end = closing + 1
        if lines[at].strip():
            yield at, "\n".join(lines[at:end])
        at = end


@cache
def _cell_pattern(separator: str, kept_whole: str = "") -> re.Pattern[str]:
    # A spreadsheet quotes a cell between tabs only for a line break in it, so other quotation marks were typed.
    inside = r'(?:[^"\t\n]|"")*+\n(?:[^"\t]|"")*+' if separator == "\t" else '(?:[^"]|"")*+'
    bare = f"(?:{kept_whole}|[^{separator}])*+" if kept_whole else f"[^{separator}]*+"
    return re.compile(rf'(?: *+"(?P<quoted>{inside})" *+|(?P<bare>{bare})){separator}')


def _unquoted(record: str, separator: str) -> list[str]:
    return [found["bare"] or "" for found in _cell_pattern(separator).finditer(record + separator)]


def _split(record: str, separator: str, kept_whole: str = "") -> list[str]:
    if '"' not in record and not kept_whole:
        return record.split(separator)
    cells = _cell_pattern(separator, kept_whole).finditer(record + separator)
    return [cell["bare"] if cell["quoted"] is None else cell["quoted"].replace('""', '"') for cell in cells]


def _without_padding(rows: Rows) -> Rows:
    """Columns that were lined up by eye have as many tabs between them as it took."""
    packed = [[cell for cell in row if cell.strip()] or [""] for row in rows]
    widths, packed_widths = ({len(row) for row in each if len(row) > 1} for each in (rows, packed))
    return packed if len(widths) > 1 and len(packed_widths) == 1 else rows
