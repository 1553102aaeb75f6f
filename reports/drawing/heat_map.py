"""A confusion matrix as a heat map."""

from __future__ import annotations

from typing import Any

import numpy as np
from matplotlib.figure import Figure

from ..plots import (
    HeatMap,
)
from .axes import new_axes
from .figure_labels import with_marks
from .heat_map_grid import grid_for


def draw_heat_map(plot: HeatMap) -> Figure:
    size = len(plot.labels)
    counts = np.array(plot.counts, dtype=float)
    shares = counts / np.maximum(counts.sum(axis=1, keepdims=True), 1)
    grid = grid_for(plot)
    figure, axes = new_axes(plot.style, grid.width, grid.height, grid.x_label, grid.y_label)
    shades = "Blues" if plot.style.colour else "Greys"
    mesh = axes.pcolormesh(100 * shares, cmap=shades, vmin=0, vmax=100, edgecolors="0.75", linewidth=0.4)
    figure.colorbar(mesh, label="% of the row", location=grid.key_side, shrink=0.8, aspect=30, pad=0.03)
    middles = np.arange(size) + 0.5
    slant: dict[str, Any] = {"rotation": grid.slant, "ha": "right", "va": "center", "rotation_mode": "anchor"}
    axes.set_xticks(
        middles, grid.columns, fontsize=min(grid.lettering, 0.7 * grid.cell), **(slant if grid.slant else {})
    )
    axes.set_yticks(middles, grid.rows, fontsize=grid.lettering)
    axes.invert_yaxis()
    axes.tick_params(length=0, pad=5)
    axes.spines[:].set_visible(False)
    for row, cells in enumerate(plot.counts):
        for column, count in enumerate(cells):
            if count or size <= 12:
                text = with_marks(f"{count:,}", plot.style)
                colour = "white" if shares[row, column] > 0.58 else "black"
                axes.text(
                    column + 0.5,
                    row + 0.5,
                    text,
                    ha="center",
                    va="center",
                    color=colour,
                    fontsize=grid.points_for(text),
                    in_layout=False,
                )
    return figure
