"""Sizes a heat map and its class names so that nothing overprints."""

from __future__ import annotations

import re
from dataclasses import dataclass
from typing import Literal

from ..document_format import POINTS_PER_INCH
from ..plots import HeatMap
from .figure_labels import LONG_NAME, class_axis, without_shared_start, wrapped

# The width of a letter or digit, as a share of the font size.
LETTER = 0.62
WIDEST = 6.2


@dataclass(frozen=True)
class Grid:
    """`width` and `height` are in inches, `cell` and `lettering` in points, and `slant` in degrees."""

    width: float
    height: float
    cell: float
    lettering: float
    rows: list[str]
    columns: list[str]
    slant: int
    x_label: str
    y_label: str
    key_side: Literal["right", "bottom"]

    def points_for(self, count: str) -> float:
        return min(self.lettering + 1, 0.7 * self.cell, self.cell / (LETTER * len(count) + 0.4))


def grid_for(plot: HeatMap) -> Grid:
    shared_start, names = without_shared_start(plot.labels)
    size = len(names)
    longest = max(map(len, names))
    is_dense = size > 12
    # A large grid needs the width, so the key to its shades goes underneath.
    is_large = size > 6
    lettering = 6 if is_dense else 8.5
    rows = [wrapped(name, 36, 1) if is_dense else wrapped(name, 24) for name in names]
    letters = max(len(line) for row in rows for line in row.split("\n")) + (3 if longest > LONG_NAME else 0)
    beside = (0.55 if is_large else 1.35) + 0.0075 * lettering * letters
    below = 1.3 if is_large else 0.7
    width = min(WIDEST, plot.style.widest, beside + 2 + 0.2 * size)
    cell = max(width - beside, 1) * POINTS_PER_INCH / size
    x_label = class_axis(plot.x_label, shared_start)
    slant = 0
    columns = _level(names, int(cell / (LETTER * lettering)))
    if not columns and longest > LONG_NAME:
        # Long names would crowd out the grid, so each column takes the number of its row.
        columns = [str(number) for number in range(1, size + 1)]
        rows = [f"{row} ({number})" for row, number in zip(rows, columns, strict=True)]
        x_label = f"{plot.x_label} (numbered as the rows)"
    elif not columns:
        columns = names
        slant = 45 if cell > 1.6 * lettering else 90
        below += 0.006 * lettering * longest
    row_height = max(0.85 * cell, lettering * (1.7 if is_dense else 2.7))
    height = below + size * row_height / POINTS_PER_INCH
    y_label = class_axis(plot.y_label, shared_start)
    return Grid(
        width, height, cell, lettering, rows, columns, slant, x_label, y_label, "bottom" if is_large else "right"
    )


def _level(names: list[str], letters: int) -> list[str]:
    """The names wrapped to a column's width, or nothing if a word would be cut."""
    if any(len(word) >= letters for name in names for word in re.split("[ _-]", name)):
        return []
    columns = [wrapped(name, letters, 3) for name in names]
    return [] if any("…" in column for column in columns) else columns
