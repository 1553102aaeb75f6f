"""Plots of bars: grouped, stacked, and the silhouettes of clusters."""

from __future__ import annotations

import matplotlib as mpl
import numpy as np
from matplotlib.axes import Axes
from matplotlib.figure import Figure

from metrics.rounding import fixed

from ..plots import (
    Bars,
    Silhouettes,
    StackedBars,
)
from .axes import COLOURS, legend_above, new_axes
from .figure_labels import with_marks, wrapped

_GREY_FILLS = ("0.3", "0.85", "0.6", "1")
_HATCHES = ("", "////", "....")


def draw_bars(plot: Bars) -> Figure:
    """Upright while each bar has room for its printed value, and otherwise lying down."""
    groups = len(plot.groups)
    slots = groups * (len(plot.series) + 0.8)
    bars = [bar for _, each in plot.series for bar in each if bar]
    digits = max((len(bar.printed) for bar in bars), default=1)
    room = min(6, plot.style.widest) - 0.7
    letters = int(room / groups / 0.075)
    longest_word = max(len(word) for group in plot.groups for word in group.split() or [""])
    upright = slots * 0.06 * digits <= room and longest_word <= letters
    if upright:
        figure, axes = new_axes(plot.style, 6, 3.3, plot.group_label, plot.value_label)
        axes.set_xticks(range(groups), [wrapped(group, letters, 3) for group in plot.groups])
    else:
        height = min(7.6, 1.3 + max(0.15 * slots, 0.35 * groups))
        figure, axes = new_axes(plot.style, 6, height, plot.value_label, plot.group_label)
        axes.set_yticks(range(groups), [wrapped(group, 22) for group in plot.groups])
        axes.set_ylim(groups - 0.5, -0.5)
    thickness = groups / slots
    points = 7.5 if slots < 56 else 5.5
    fills = COLOURS if plot.style.colour else _GREY_FILLS
    for index, (name, each) in enumerate(plot.series):
        drawn = (axes.bar if upright else axes.barh)(
            np.arange(groups) + thickness * (index - (len(plot.series) - 1) / 2),
            [bar.value if bar else 0 for bar in each],
            thickness,
            color=fills[index % len(fills)],
            hatch=_HATCHES[index // len(fills) % len(_HATCHES)],
            edgecolor="black",
            lw=0.5,
            label=" " + wrapped(name, 28),
        )
        printed = [with_marks(bar.printed, plot.style) if bar else "—" for bar in each]
        axes.bar_label(drawn, printed, padding=2, fontsize=points)
    _fit_values(axes, [0, plot.top or 0, *(bar.value for bar in bars)], upright=upright)
    if len(plot.series) > 1:
        legend_above(figure, axes)
    return figure


def _fit_values(axes: Axes, values: list[float], *, upright: bool) -> None:
    """Leave room for the printed values beyond the bars' ends."""
    low = min(values)
    high = max(values)
    spare = (0.09 if upright else 0.14) * (high - low or 1)
    (axes.set_ylim if upright else axes.set_xlim)(low - spare if low else 0, high + spare)
    (axes.axhline if upright else axes.axvline)(0, color="black", lw=0.8)


def draw_stacked_bars(plot: StackedBars) -> Figure:
    rows = len(plot.labels)
    labels = [wrapped(label, 32, 3 if rows <= 12 else 2 if rows <= 20 else 1) for label in plot.labels]
    pitch = 0.17 + 0.13 * max(label.count("\n") + 1 for label in labels)
    figure, axes = new_axes(plot.style, 6.2, min(7, 1.2 + pitch * rows), plot.value_label, plot.group_label)
    counts = np.array(plot.counts, dtype=float)
    shares = 100 * counts / counts.sum(axis=1, keepdims=True)
    starts = shares.cumsum(axis=1) - shares
    shades = mpl.colormaps["Blues" if plot.style.colour else "Greys"]
    for index, (name, depth) in enumerate(zip(plot.parts, np.linspace(0, 0.88, len(plot.parts)), strict=True)):
        drawn = axes.barh(
            range(rows),
            shares[:, index],
            0.7,
            starts[:, index],
            color=shades(depth),
            edgecolor="black",
            lw=0.5,
            label=" " + wrapped(name, 28),
        )
        printed = [fixed(share, 0) if share >= 5 else "" for share in shares[:, index].tolist()]
        axes.bar_label(drawn, printed, label_type="center", fontsize=7.5, color="white" if depth > 0.55 else "black")
    axes.set_yticks(range(rows), labels, fontsize=8)
    axes.set(xlim=(0, 100), ylim=(rows - 0.5, -0.5))
    legend_above(figure, axes)
    return figure


def draw_silhouettes(plot: Silhouettes) -> Figure:
    figure, axes = new_axes(plot.style, 5.2, min(7, 3 + 0.12 * len(plot.clusters)), "Silhouette width", "Cluster")
    gap = 0.03 * sum(cluster.y[-1] for cluster in plot.clusters)
    start = 0.0
    middles = []
    fills = COLOURS if plot.style.colour else ("0.35", "0.65")
    for index, cluster in enumerate(plot.clusters):
        axes.fill_betweenx(
            start + np.array(cluster.y), 0, cluster.x, step="post", color=fills[index % len(fills)], lw=0
        )
        middles.append(start + cluster.y[-1] / 2)
        start += cluster.y[-1] + gap
    axes.axvline(plot.mean, color="black", ls="--", lw=1, label="Mean width")
    axes.set_yticks(middles, [wrapped(cluster.name, 18, 1) for cluster in plot.clusters])
    axes.set(xlim=(min(0, *(min(cluster.x) for cluster in plot.clusters)) - 0.03, 1.02), ylim=(start, -gap))
    figure.legend(loc="outside upper right")
    return figure
