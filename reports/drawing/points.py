"""Plots of separate points: estimates with their intervals, and scatter plots."""

from __future__ import annotations

from typing import Any

import numpy as np
from matplotlib.figure import Figure

from ..plots import (
    Dots,
    Scatter,
)
from .axes import MARKERS, ink_of, new_axes
from .figure_labels import class_axis, without_shared_start, wrapped


def draw_dots(plot: Dots) -> Figure:
    rows = len(plot.labels)
    shared_start, names = without_shared_start(plot.labels)
    y_label = class_axis(plot.y_label, shared_start)
    figure, axes = new_axes(plot.style, 6, min(7.2, 1.3 + 0.42 * rows), plot.x_label, y_label)
    for index, (name, estimates) in enumerate(plot.series):
        offset = 0.32 * (index - (len(plot.series) - 1) / 2)
        known = [(row + offset, *estimate) for row, estimate in enumerate(estimates) if estimate]
        y, value, low, high = np.array(known, dtype=float).reshape(-1, 4).T
        bars = np.maximum([value - low, high - value], 0)
        ink = ink_of(plot.style, index)
        fill = "white" if index % 2 else ink
        axes.errorbar(
            value, y, xerr=bars, fmt=MARKERS[index], color=ink, mfc=fill, ms=5, lw=0.9, capsize=2.5, label=name
        )
    axes.set_yticks(range(rows), [wrapped(label, 24, 2 if rows <= 15 else 1) for label in names])
    axes.set(xlim=(-0.02, 1.02), ylim=(rows - 0.5, -0.5))
    axes.grid(axis="x", color="0.9")
    figure.legend(loc="outside upper right", ncols=len(plot.series))
    return figure


def draw_scatter(plot: Scatter) -> Figure:
    figure, axes = new_axes(plot.style, 5, 3.1, plot.x_label, plot.y_label)
    crowded = len(plot.points.x) > 200
    style: dict[str, Any] = {"ms": 2.5, "alpha": 0.4, "mew": 0} if crowded else {"ms": 4.5, "mfc": "none", "mew": 0.9}
    axes.plot(plot.points.x, plot.points.y, "o", color=ink_of(plot.style, 0), **style)
    axes.plot(plot.guide.x, plot.guide.y, color="0.4", lw=1, ls="--", label=plot.guide.name)
    figure.legend(loc="outside upper right")
    return figure
