"""Tables with bars between their columns: Markdown's, and the boxes that tabulate, rich and databases draw."""

from __future__ import annotations

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import groupby

from ..cells import has_named_figure, plain
from ..grid import Grid, Layout, Rows, grids_among, has_figures
from ..marks import BAR, at_bars

# As in +----+----+, |:--|--:| and ├────┼────┤. A row of dashes, as in | - | - |, is one only under the headings.
_RULE = re.compile(r"[-=:+|\s\u2500-\u257f]++")
_STROKE = re.compile(r"[-=]{3}|[─━═]|[-=]\+|\+[-=]|:-|-:")
# As in 100%|█████| 5/5.
_PROGRESS_BAR = re.compile(r"\d%\|[^|]*+\| *+\d[\d.]*+\w{0,2}/")
_ESCAPED = re.compile(r"\\([_*#%&$~])")
_LINE_BREAK = re.compile(r"<br ?/?>")


def barred_grids(lines: Sequence[str]) -> Iterator[Grid]:
    for is_barred, run in groupby(range(len(lines)), key=lambda index: _is_barred(lines[index])):
        if is_barred:
            yield from _grids_on(lines, list(run))


def barred_rows(lines: Sequence[str]) -> Rows:
    """The cells of lines that are no rules."""
    has_frame = all(BAR.match(line.lstrip()) for line in lines[:2])
    return [_cells(line, has_frame) for line in lines]


def _is_barred(line: str) -> bool:
    if BAR.search(line):
        return not _PROGRESS_BAR.search(line)
    return ("+" in line or not line.isascii()) and _is_rule(line)


def _is_rule(line: str, *, is_under_headings: bool = False) -> bool:
    return bool(_RULE.fullmatch(line)) and (bool(_STROKE.search(line)) or (is_under_headings and "-" in line))


def _grids_on(lines: Sequence[str], places: list[int]) -> Iterator[Grid]:
    with_cells = [at for at in places if not _is_rule(lines[at], is_under_headings=at == places[0] + 1)]
    cells = dict(zip(with_cells, barred_rows([lines[at] for at in with_cells]), strict=True))
    is_ruled = len(with_cells) < len(places)
    # A log parts its figures with bars too: "Epoch 1 | loss: 0.4 | acc: 0.9".
    rows = {at: row for at, row in cells.items() if any(row) and (is_ruled or not any(map(has_named_figure, row)))}
    if len(rows) < 2:
        return
    whole = Grid(list(rows.values()), [at + 1 for at in rows], Layout.BARRED, range(places[0], places[-1] + 1))
    if is_ruled and len(with_cells) + 1 == len(places) and with_cells[1] == places[2]:
        # Markdown's one rule shows that the first row heads all the others.
        yield whole
        return
    # Rules between the rows are no gaps between tables.
    grids = list(grids_among(replace(whole, lines=range(1, len(rows) + 1))))
    for grid in grids:
        numbers = whole.lines[grid.span.start : grid.span.stop]
        start = whole.span.start if grid.span.start == 0 else numbers[0] - 1
        end = whole.span.stop if grid.span.stop == len(rows) else numbers[-1]
        if is_ruled or BAR.match(lines[start].lstrip()) or any(map(has_figures, grid.rows)):
            yield replace(grid, lines=numbers, span=range(start, end))


def _cells(line: str, has_frame: bool) -> list[str]:
    cells = at_bars(line)
    if has_frame:
        cells = cells[not cells[0] : None if cells[-1] else -1]
    return [_ESCAPED.sub(r"\1", plain(_LINE_BREAK.sub(" ", cell))) for cell in cells]
