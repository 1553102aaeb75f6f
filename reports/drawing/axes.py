"""The axes, inks and legend that all plots share."""

from __future__ import annotations

from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.ticker import ScalarFormatter

from ..plots import (
    Style,
)
from .figure_labels import with_marks, wrapped

DASHES = ("-", "--", "-.", (0, (1, 1.2)))
MARKERS = ("o", "s", "^", "D", "v", "x", "P", "*", "<", ">", "h", "+")
_GREYS = ("0", "0.4", "0.6")
# Okabe and Ito's colours, which the colour-blind can tell apart. Their yellow is too pale for a line.
COLOURS = ("#0072B2", "#E69F00", "#009E73", "#CC79A7", "#56B4E9", "#D55E00")


class _Numbers(ScalarFormatter):
    """Tick labels in full, with the department's decimal mark."""

    def __init__(self, style: Style) -> None:
        super().__init__(useOffset=False)
        self.set_powerlimits((-7, 10))
        self._style = style

    def __call__(self, x: float, pos: int | None = None) -> str:
        return with_marks(super().__call__(x, pos), self._style)


def new_axes(style: Style, width: float, height: float, x_label: str, y_label: str) -> tuple[Figure, Axes]:
    figure = Figure(figsize=(min(width, style.widest), height), layout="constrained")
    axes = figure.add_subplot(xlabel=wrapped(x_label, 70), ylabel=wrapped(y_label, 50))
    mark_numbers(axes, style)
    return figure, axes


def mark_numbers(axes: Axes, style: Style) -> None:
    axes.xaxis.set_major_formatter(_Numbers(style))
    axes.yaxis.set_major_formatter(_Numbers(style))


def ink_of(style: Style, index: int) -> str:
    return COLOURS[index % len(COLOURS)] if style.colour else _GREYS[index // len(DASHES) % len(_GREYS)]


def legend_above(figure: Figure, axes: Axes) -> None:
    _, names = axes.get_legend_handles_labels()
    longest = max(len(line) for name in names for line in name.split("\n"))
    columns = max(1, int(figure.get_figwidth() / (0.55 + 0.068 * longest)))
    figure.legend(loc="outside upper center", ncols=columns, fontsize=8, columnspacing=1.2, handletextpad=0.3)
