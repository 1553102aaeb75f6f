"""A fitting figure for each kind of result."""

from __future__ import annotations

import math
from collections.abc import Sequence
from itertools import pairwise
from typing import NamedTuple

import numpy as np

from metrics.describe.analysis import Correlation, Description, Distribution, Summary
from metrics.describe.declarations import Sample
from metrics.rounding import trimmed
from metrics.words import isolated, listed

from ...draft import Draft
from ...plots import Bar, Bars, Plot, Scatter, Series, StackedBars, bar_of
from ...text.prose import Piece, Ref
from .narrative import called, leading_summary, nouns
from .tables import in_title

MOST_BINS, MOST_BARS, MOST_PARTS, MOST_POINTS = 10, 25, 6, 1500
SCATTER = "scatter"


class Illustration(NamedTuple):
    """A figure, and what the text says that it does."""

    key: str
    does: str
    title: str
    plot: Plot
    description: str
    note: Sequence[Piece] = ()

    @property
    def mention(self) -> Piece:
        return Ref(self.key, "figure"), f" {self.does}."

    def add_to(self, draft: Draft) -> None:
        draft.figure(self.key, self.title, self.plot, self.description, self.note)


def key_of(analysis: Description, part: Summary | Distribution) -> str:
    return f"column-{analysis.data.variables.index(part.variable) + 1}"


def leading_key(analysis: Description) -> str:
    return SCATTER if analysis.strongest else key_of(analysis, leading_summary(analysis) or analysis.distributions[-1])


def histogram(sample: Sample) -> tuple[dict[str, int], bool]:
    """The count in each range of a round width, or of each value where there are few. True for ranges."""
    values = sample.in_order
    low, high = float(values[0]), float(values[-1])
    if sample.is_constant or (high - low < MOST_BINS and not (values % 1).any()):
        points = [low + step for step in range(int(high - low) + 1)]
        return {trimmed(point, 8): int((values == point).sum()) for point in points}, False
    least = max((high - low) / min(MOST_BINS, math.ceil(math.log2(sample.n)) + 2), abs(high) * 1e-9, 1e-15)
    power = math.floor(math.log10(least))
    width = next(step * 10.0**power for step in (1, 2, 5, 10) if step * 10.0**power >= least)
    places = max(0, -power)
    steps = range(math.floor(low / width) - 1, math.floor(high / width) + 3)
    edges = [round(step * width, places) for step in steps]
    counts = np.diff(np.searchsorted(values, edges)).tolist()
    names = [f"{trimmed(a, places)} to {trimmed(b, places)}" for a, b in pairwise(edges)]
    filled = np.flatnonzero(counts)
    return dict(list(zip(names, counts, strict=True))[filled[0] : filled[-1] + 1]), True


def summary_figure(draft: Draft, analysis: Description, summary: Summary) -> Illustration:
    key, variable = key_of(analysis, summary), summary.variable
    if analysis.groups and 1 < len(summary.by_group) <= MOST_BARS:
        group = analysis.groups.variable.name
        bars = tuple(bar_of(part["mean"]) for part in summary.by_group.values())
        plot = Bars(tuple(summary.by_group), (("Mean", bars),), group, f"Mean of {variable.heading}")
        does = f"compares the groups’ means of {called(variable.quantity)}"
        title = f"Mean of {in_title(variable.quantity)} by {in_title(group)}"
        return Illustration(key, does, title, plot, "A bar for each group’s mean.")
    counts, has_ranges = histogram(summary.sample)
    most = max(counts.values())
    if has_ranges:
        fullest = [f"from {name}" for name, count in counts.items() if count == most]
    else:
        fullest = [f"at {trimmed(mode, 0)}" for mode in summary.sample.modes]
    does = f"shows the spread of {called(variable.quantity)}"
    if len(fullest) <= 2 < len(counts):
        unit = f" {isolated(variable.unit)}".replace(" %", "%") if variable.unit else ""
        does += f", whose values lay most often {listed(fullest)}{unit}"
    heights = tuple(Bar(count, f"{count:,}") for count in counts.values())
    plot = Bars(tuple(counts), (("Count", heights),), variable.heading, f"Number of {nouns(draft)[1]}")
    note = ["A range includes its lower limit and not its upper one."] if has_ranges else []
    return Illustration(
        key, does, f"Distribution of {in_title(variable.quantity)}", plot, "A bar for each range’s count.", note
    )


def distribution_figure(draft: Draft, analysis: Description, distribution: Distribution) -> Illustration:
    key, name = key_of(analysis, distribution), distribution.variable.name
    shares, by_group, axis = distribution.whole, distribution.by_group, f"% of {nouns(draft)[1]}"
    if analysis.groups and 1 < len(by_group) <= MOST_BARS and len(shares) <= MOST_PARTS:
        group = analysis.groups.variable.name
        counts = tuple(tuple(each.data.count for each in part.values()) for part in by_group.values())
        does = f"divides each group by {called(name)}"
        stacked = StackedBars(tuple(by_group), tuple(shares), counts, group, axis)
        title, note = f"{in_title(name)} by {in_title(group)}", ["The numbers are percentages of each group."]
        return Illustration(key, does, title, stacked, "A bar for each group, divided by category.", note)
    shown = set(sorted(shares, key=lambda label: -shares[label].data.count)[:MOST_BARS])
    labels = tuple(label for label in shares if label in shown)
    bars = tuple(Bar(100 * float(shares[label].number), shares[label].percent) for label in labels)
    does = f"compares the shares of the categories of {called(name)}"
    note = [f"Only the {MOST_BARS} most frequent are shown."] if len(shares) > MOST_BARS else []
    plot = Bars(labels, (("Share", bars),), name, axis)
    return Illustration(key, does, f"Distribution of {in_title(name)}", plot, "A bar for each category’s share.", note)


def scatter_figure(draft: Draft, correlation: Correlation) -> None:
    x, y = correlation.pearson.data.x, correlation.pearson.data.y
    rows = np.linspace(0, x.n - 1, min(x.n, MOST_POINTS)).astype(int)
    slope = float(correlation.pearson.number) * float(y.values.std() / x.values.std())
    ends = (float(x.in_order[0]), float(x.in_order[-1]))
    line = Series("Least-squares line", ends, tuple(y.centre + slope * (end - x.centre) for end in ends))
    points = Series("", tuple(x.values[rows].tolist()), tuple(y.values[rows].tolist()))
    first, second = correlation.first, correlation.second
    note: list[Piece] = (
        [f"It shows {MOST_POINTS:,} evenly spaced rows; the line uses all."] if x.n > MOST_POINTS else []
    )
    title = f"{in_title(second.quantity)} Against {in_title(first.quantity)}"
    draft.figure(SCATTER, title, Scatter(points, line, first.heading, second.heading), "A point for each row.", note)
