"""From text to rows, in whatever layout its tables are."""

from __future__ import annotations

import re
from collections.abc import Callable, Iterable, Sequence
from typing import TypeAlias

from ..text import visible
from .grid import Grid, Layout
from .layouts.aligned import aligned_grids
from .layouts.barred import barred_grids
from .layouts.html import html_grids
from .layouts.latex import latex_grids
from .layouts.pairs import series_grids
from .layouts.separated import SEPARATORS, separated_grids

_Finder: TypeAlias = Callable[[Sequence[str]], Iterable[Grid]]

_LINE_END = re.compile(r"\r{0,9}\n|\r")
# A paste can lose the escape of a control code and keep the rest, as in "[K" and "[34m".
_BARE_CODES = re.compile(r"^(?:\[(?:2?K|\d{1,2}(?:;\d{1,3}){0,4}m))++(?=\s)")
# A fence of Markdown, and the line that tells Excel the separator.
_NO_CONTENT = re.compile(r'\s*+(?:```[\w-]*+|"?sep=."?)\s*+')
# It stands for each line of a table that has been found, so that no other table runs across it.
_TAKEN = "#:"
_LONGEST_ROW = 30_000


def lines_of(text: str) -> list[str]:
    """Numbered as an editor numbers them, without control codes, fences or no-break spaces."""
    lines = _LINE_END.split(visible(text).replace("\u00a0", " "))
    if "[" in text:
        lines = [_BARE_CODES.sub("", line) for line in lines]
    if "```" in text or "sep=" in text[:20]:
        lines = ["" if _NO_CONTENT.fullmatch(line) else line for line in lines]
    return lines


def grids_in(text: str) -> list[Grid]:
    """Every table in a text, in order."""
    return grids_on(lines_of(text))


def marked_grids(lines: Sequence[str]) -> list[Grid]:
    """The tables whose own marks leave no doubt of their cells: HTML, LaTeX, and bars with a rule."""
    grids = _first_come([html_grids, latex_grids, barred_grids], lines)
    return [grid for grid in grids if grid.layout is not Layout.BARRED or len(grid.span) > len(grid.rows)]


def content_lines(lines: Sequence[str], grids: Sequence[Grid]) -> dict[int, str]:
    """The lines outside the tables, by index, without blank ones and the commands around LaTeX's tables."""
    taken = {at for grid in grids for at in grid.span}
    commands = ("\\", "%", "}") if any(grid.layout is Layout.LATEX for grid in grids) else ()
    outside = ((at, line) for at, line in enumerate(lines) if at not in taken and line.strip())
    return {at: line for at, line in outside if not line.lstrip().startswith(commands)}


def grids_on(lines: Sequence[str], separators: str = SEPARATORS, known: Iterable[Grid] = ()) -> list[Grid]:
    """`known` are tables that need no cutting."""
    layouts: list[_Finder] = [
        lambda free: known,
        html_grids,
        latex_grids,
        barred_grids,
        series_grids,
        lambda free: separated_grids(free, separators),
        aligned_grids,
    ]
    return _first_come(layouts, lines)


def _first_come(layouts: Sequence[_Finder], lines: Sequence[str]) -> list[Grid]:
    """Each layout sees only the lines that the surer ones before it left."""
    free = [line if len(line) <= _LONGEST_ROW or "<table" in line[:_LONGEST_ROW] else _TAKEN for line in lines]
    grids: list[Grid] = []
    for layout in layouts:
        for grid in list(layout(free)):
            grids.append(grid)
            free[grid.span.start : grid.span.stop] = [_TAKEN] * len(grid.span)
    return sorted(grids, key=lambda grid: grid.span.start)
