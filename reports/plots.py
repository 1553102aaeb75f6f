"""What a figure shows, as plain data. `figures.py` draws it."""

from __future__ import annotations

from dataclasses import dataclass
from typing import NamedTuple, TypeAlias

Point: TypeAlias = tuple[float, float]

# Curves are drawn in a fixed frame, in inches, so that a page can lay the operating point over the image.
CURVE_FIGURE = (5.2, 3.0)
CURVE_FRAME = (0.65, 0.48, 2.7, 2.42)
CURVE_MARGIN = 0.02


@dataclass(frozen=True)
class HeatMap:
    labels: tuple[str, ...]
    counts: tuple[tuple[int, ...], ...]
    x_label: str
    y_label: str


class Estimate(NamedTuple):
    value: float
    low: float
    high: float


@dataclass(frozen=True)
class Dots:
    """For each label, one estimate of each series with its interval."""

    labels: tuple[str, ...]
    series: tuple[tuple[str, tuple[Estimate | None, ...]], ...]
    x_label: str
    y_label: str


class Series(NamedTuple):
    name: str
    x: tuple[float, ...]
    y: tuple[float, ...]


@dataclass(frozen=True)
class Curves:
    """Lines on a vertical axis from 0 to 1; the horizontal one is the same unless it has `ticks`."""

    series: tuple[Series, ...]
    x_label: str
    y_label: str
    guide: Series | None = None
    point: Point | None = None
    marks_point: bool = False
    dotted: bool = False
    ticks: tuple[int, ...] = ()


@dataclass(frozen=True)
class Scatter:
    points: Series
    guide: Series
    x_label: str
    y_label: str


@dataclass(frozen=True)
class Silhouettes:
    """Each cluster's widths from high to low; a series' x holds the widths and y their ranks."""

    clusters: tuple[Series, ...]
    mean: float


Plot: TypeAlias = HeatMap | Dots | Curves | Scatter | Silhouettes


def place_in_figure(point: Point) -> Point:
    """Where a point of a curve falls, in inches from the figure's top left corner."""
    left, bottom, width, height = CURVE_FRAME
    across, up = ((value + CURVE_MARGIN) / (1 + 2 * CURVE_MARGIN) for value in point)
    return left + width * across, CURVE_FIGURE[1] - bottom - height * up
