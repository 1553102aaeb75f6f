"""A table in Markdown, a box, LaTeX or HTML as a sheet, so that readers of sheets take those layouts too."""

from __future__ import annotations

import re

from metrics.limits import MEGABYTE, check_extent

from ..files.sheet import Sheet, cells_from_rows
from .splitter import content_lines, lines_of, marked_grids

_SIGN = re.compile(r"\\\\|<table|[-=:─━═] ?[|+]|[│┃║]")
_OPENING = 20_000


def marked_sheet(text: str, field: str) -> Sheet | None:
    """None unless such tables are most of the text. A row keeps the number of its line where it has one to itself."""
    if len(text) > MEGABYTE // 2 or not _SIGN.search(text, 0, _OPENING):
        return None
    lines = lines_of(text)
    grids = marked_grids(lines)
    others = content_lines(lines, grids)
    if not grids or len(others) > sum(len(grid.rows) for grid in grids):
        return None
    numbered = [(at + 1, [line.strip()]) for at, line in others.items()]
    numbered += [pair for grid in grids for pair in zip(grid.lines, grid.rows, strict=True)]
    rows: list[list[str]] = []
    for number, row in sorted(numbered, key=lambda pair: pair[0]):
        rows += [[]] * (number - 1 - len(rows))
        rows.append(row)
    width = max(len(grid.rows[0]) for grid in grids)
    check_extent(field, len(rows), width)
    overlong = next((number for number, row in enumerate(rows, 1) if any(row[width:])), 0)
    return Sheet("", cells_from_rows(rows, width), separator="|", overlong_row=overlong)
