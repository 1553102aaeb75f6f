"""From text to rows, in whatever layout its tables are."""

from __future__ import annotations

import re
from collections.abc import Callable, Iterable, Sequence

from ..text import visible
from .grid import Grid
from .layouts.aligned import aligned_grids
from .layouts.barred import barred_grids
from .layouts.html import html_grids
from .layouts.latex import latex_grids
from .layouts.pairs import series_grids
from .layouts.separated import SEPARATORS, separated_grids

_LINE_END = re.compile(r"\r{0,9}\n|\r")
# A paste can lose the escape of a control code and keep the rest, as in "[K" and "[34m".
_BARE_CODES = re.compile(r"^(?:\[(?:2?K|\d{1,2}(?:;\d{1,3}){0,4}m))++(?=\s)")
# A fence of Markdown, and the line that tells Excel the separator.
_NO_CONTENT = re.compile(r'\s*+(?:```[\w-]*+|"?sep=."?)\s*+')
# It stands for each line of a table that has been found, so that no other table runs across it.
_TAKEN = "#:"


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


def grids_on(lines: Sequence[str], separators: str = SEPARATORS, known: Iterable[Grid] = ()) -> list[Grid]:
    """Each layout sees only the lines that the surer ones left. `known` are tables that need no cutting."""
    layouts: list[Callable[[Sequence[str]], Iterable[Grid]]] = [
        lambda free: known,
        html_grids,
        latex_grids,
        barred_grids,
        series_grids,
        lambda free: separated_grids(free, separators),
        aligned_grids,
    ]
    free = list(lines)
    grids: list[Grid] = []
    for layout in layouts:
        for grid in list(layout(free)):
            grids.append(grid)
            free[grid.span.start : grid.span.stop] = [_TAKEN] * len(grid.span)
    return sorted(grids, key=lambda grid: grid.span.start)
