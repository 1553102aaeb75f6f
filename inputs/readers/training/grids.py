"""Finds a log's table in a sheet, or in text as pandas, Markdown or a notebook lays it out."""

from __future__ import annotations

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import islice

from inputs.blocks.marks import without_stars
from inputs.files.sheet import Sheet
from inputs.left_out import lines_notice, shown_row
from metrics.limits import MOST_TABLE_COLUMNS, PREAMBLE_ROWS
from metrics.notice import Notice

from .headings import SIDES, is_epoch
from .log import value_of
from .runs import check_length
from .tables import Grid, are_headings

# Of the lines that could be a heading. A file of predictions may say "loss" on every line.
MOST_TRIED = 2000
_RULE = re.compile(r"[-:=+|\s]*")
_DOTS = re.compile(r"\.{2,3}|…")
_WORD = re.compile(rf"(?:(?:{'|'.join(SIDES)}|No) (?=[a-z]))?\S+", re.IGNORECASE)
_MAY_HEAD = re.compile(r"loss|acc(?:urac|s?\b)|epoch", re.IGNORECASE)
_SHORTENED = Notice(
    "cut_off", "pandas left rows or columns out of this printout (…). Save the history with to_csv to have them all."
)


def grid_in_sheet(sheet: Sheet, field: str) -> Grid | None:
    if sheet.cells.num_columns > 10 * MOST_TABLE_COLUMNS:
        return None
    head = sheet.rows(0, PREAMBLE_ROWS)
    top = next((index for index, row in enumerate(head) if sum(map(bool, row)) > 1 and are_headings(row)), None)
    if top is None or not any(re.match(r"[-.]?\d", cell) for row in head[top + 1 :] for cell in row):
        return None
    # Lightning has a few rows for one step.
    check_length(sheet.cells.num_rows // 4, field)
    numbered = enumerate(sheet.rows(top + 1, sheet.cells.num_rows), sheet.first_row + top + 1)
    rows = [(number, row) for number, row in numbered if row != head[top] and not all(map(_RULE.fullmatch, row))]
    used = [index for index, heading in enumerate(head[top]) if heading or any(row[index] for _, row in rows[:50])]
    rows = [(number, [row[index] for index in used]) for number, row in rows]
    outside = [shown_row(row) for row in head[:top] if any(row)]
    while rows and _is_note(rows[-1][1]):
        outside.append(shown_row(rows.pop()[1]))
    notices = (lines_notice("title_ignored", outside, "around the table"),) if outside else ()
    is_one_table = not sheet.overlong_row and not any(_DOTS.fullmatch(cell) for _, row in rows[:60] for cell in row)
    has_numbers = rows and any(re.match(r"[-\d.,]+%?$|\d", cell) for cell in rows[0][1])
    if not has_numbers or not is_one_table or (sheet.separator.isspace() and sheet.separator != "\t"):
        return None
    return Grid([without_stars(head[top][index]) for index in used], rows, notices=notices)


def _is_note(row: Sequence[str]) -> bool:
    is_total = row[0].lower().rstrip(":") in ("total", "mean", "average", "best", "sum", "min", "max")
    return is_total or not any(value_of(cell.replace(",", ".")) for cell in row)


def grids_in_text(text: str) -> Iterator[Grid]:
    lines = text.splitlines()
    end = 0
    for index in islice((index for index, line in enumerate(lines) if _MAY_HEAD.search(line)), MOST_TRIED):
        if index < end:
            continue
        grid, end = _block(lines, index)
        if grid is None:
            continue
        # pandas wraps a wide table into blocks, and ends the heading of all but the last with a backslash.
        while lines[index].rstrip().endswith("\\"):
            index = next((each for each in range(end, len(lines)) if lines[each].strip()), end - 1)
            more, end = _block(lines, index, is_continued=True)
            if more is None or more.cells(0) != grid.cells(0):
                grid = replace(grid, notices=(_SHORTENED,))
                break
            rows = [(number, [*row, *rest[1:]]) for (number, row), (_, rest) in zip(grid.rows, more.rows, strict=True)]
            grid = replace(grid, headings=[*grid.headings, *more.headings[1:]], rows=rows)
        if are_headings(grid.headings):
            yield grid


def _split(line: str, way: str) -> list[str]:
    if way == "words":
        return _WORD.findall(line)
    bare = line.strip().strip("|") if way == r"\|" else line.rstrip(" ") if way == "\t" else line.strip()
    return [cell.strip(" *") for cell in re.split(way, bare)]


def _block(lines: Sequence[str], top: int, *, is_continued: bool = False) -> tuple[Grid | None, int]:
    """The table that this line heads, and the index of the line after it."""
    heading = lines[top].rstrip().removesuffix("\\")
    start = top + 1
    index_name = ""
    if start < len(lines) and is_epoch(lines[start]):
        index_name = lines[start].strip()
        start += 1
    while start < min(len(lines), top + 4) and _RULE.fullmatch(lines[start]):
        start += 1
    for way in (r"\|", "\t", ",", r"\s{2,}", "words") if start < len(lines) else ():
        headings = _split(heading, way)
        is_part = is_continued or lines[top].rstrip().endswith("\\")
        if not (is_part or are_headings(headings)):
            continue
        row_way = "words" if way == r"\s{2,}" else way
        width = len(_split(lines[start], row_way))
        if width == len(headings) + 1:
            headings = [index_name, *headings]
        if width != len(headings) or width < 2:
            continue
        grid, end = _rows_under(headings, lines, start, row_way)
        if grid.rows:
            return grid, end
    return None, top + 1


def _rows_under(headings: list[str], lines: Sequence[str], start: int, way: str) -> tuple[Grid, int]:
    kept = [index for index, heading in enumerate(headings) if not _DOTS.fullmatch(heading)]
    notices = [_SHORTENED] if len(kept) < len(headings) else []
    rows = []
    end = start
    for number in range(start, len(lines)):
        if _RULE.fullmatch(lines[number]):
            continue
        cells = _split(lines[number], way)
        if all(map(_DOTS.fullmatch, cells)):
            notices = [_SHORTENED]
        elif len(cells) == len(headings) and any(map(value_of, cells[:2])):
            rows.append((number + 1, [cells[index] for index in kept]))
        else:
            if rows and all(map(value_of, filter(None, cells))):
                message = f"Line {number + 1:,} does not fit the columns, so the table was read only as far as that."
                notices.append(Notice("cut_off", message))
            break
        end = number + 1
    return Grid([headings[index] for index in kept], rows, is_printout=True, notices=tuple(notices)), end
