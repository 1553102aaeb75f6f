"""Plots of lines: curves in a fixed frame, and series over epochs, folds or time."""

from __future__ import annotations

import matplotlib as mpl
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.ticker import MaxNLocator

from ..plots import (
    CURVE_FIGURE,
    CURVE_FRAME,
    CURVE_MARGIN,
    Curves,
    Lines,
)
from .axes import DASHES, MARKERS, ink_of, legend_above, mark_numbers, new_axes
from .figure_labels import with_marks, wrapped


def draw_curves(plot: Curves) -> Figure:
    # The frame keeps its proportions, so the lettering shrinks with it.
    scale = min(1, plot.style.widest / CURVE_FIGURE[0])
    mpl.rcParams["font.size"] *= scale
    figure = Figure(figsize=(scale * CURVE_FIGURE[0], scale * CURVE_FIGURE[1]))
    left, bottom, width, height = (length / whole for length, whole in zip(CURVE_FRAME, CURVE_FIGURE * 2, strict=True))
    span = (-CURVE_MARGIN, 1 + CURVE_MARGIN)
    axes = figure.add_axes((left, bottom, width, height), xlabel=plot.x_label, ylabel=plot.y_label, ylim=span)
    mark_numbers(axes, plot.style)
    if plot.ticks:
        axes.set_xticks(plot.ticks)
    else:
        axes.set_xlim(span)
    for index, series in enumerate(plot.series):
        marked = plot.dotted or len(plot.series) > len(DASHES)
        axes.plot(
            series.x,
            series.y,
            color=ink_of(plot.style, index),
            ls=DASHES[index % len(DASHES)],
            lw=1.4,
            marker=MARKERS[index % len(MARKERS)] if marked else "",
            markevery=None if plot.dotted else (0.02 * index, 0.25),
            ms=4,
            # matplotlib hides legend entries that start with an underscore.
            label=" " + wrapped(series.name, 20, 2 if len(plot.series) <= 8 else 1),
        )
    if plot.guide:
        name = " " + with_marks(plot.guide.name, plot.style)
        axes.plot(plot.guide.x, plot.guide.y, color="0.55", lw=0.9, ls=":", label=name)
    if plot.marks_point:
        x, y = ([value] for value in plot.point) if plot.point else ([], [])
        axes.plot(x, y, "o", ms=8, mfc="white", mec="black", mew=1.5, label=" Operating point", clip_on=False)
    axes.grid(color="0.93")
    axes.legend(loc="upper left", bbox_to_anchor=(1.01, 1), fontsize=8 * scale, handlelength=2.4, handletextpad=0.3)
    return figure


def draw_lines(plot: Lines) -> Figure:
    are_many = len(plot.series) > len(DASHES)
    figure, axes = new_axes(plot.style, 6, 4 if are_many else 3.3, plot.x_label, plot.y_label)
    for index, series in enumerate(plot.series):
        is_short = len(series.x) <= 30
        # A dense line would hide a sparse one that runs through it.
        is_dense = len(series.x) > max(200, 10 * min(len(each.x) for each in plot.series))
        axes.plot(
            series.x,
            series.y,
            color=ink_of(plot.style, index),
            ls=DASHES[index % len(DASHES)],
            lw=1.3 if len(series.x) <= 200 else 0.7,
            marker=MARKERS[index % len(MARKERS)] if is_short or are_many else "",
            alpha=0.4 if is_dense else None,
            # The dashes repeat after four lines, so a few markers tell long lines apart.
            markevery=None if is_short else slice(index * len(series.x) // 100, None, len(series.x) // 8),
            ms=3.5,
            label=" " + wrapped(series.name, 28),
        )
    _mark_lines(axes, plot)
    if plot.ticks:
        names = [wrapped(tick, 20, 1) for tick in plot.ticks]
        fitting = int((figure.get_figwidth() - 1) / (0.2 + 0.08 * max(map(len, names))))
        step = -(-len(names) // max(1, fitting))
        axes.set_xticks(range(0, len(names), step), names[::step])
    elif any(all(x % 1 == 0 for x in series.x) for series in plot.series):
        axes.xaxis.set_major_locator(MaxNLocator("auto", integer=True, steps=[1, 2, 5, 10]))
    axes.grid(color="0.93")
    legend_above(figure, axes)
    return figure


def _mark_lines(axes: Axes, plot: Lines) -> None:
    if plot.rings:
        axes.plot(plot.rings.x, plot.rings.y, "o", ms=9, mfc="none", mec="black", mew=1.2, label=" " + plot.rings.name)
    if plot.rules:
        upright = axes.get_xaxis_transform()
        axes.vlines(plot.rules.x, 0, 1, transform=upright, colors="0.55", lw=0.9, label=" " + plot.rules.name)
    if plot.is_logarithmic:
        axes.set_yscale("log")
        axes.yaxis.set_major_formatter(lambda value, _: with_marks(f"{value:g}", plot.style))
        axes.minorticks_off()
