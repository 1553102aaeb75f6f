"""Each column's statistics, in all rows and in each group, and the correlations between columns."""

from __future__ import annotations

import math
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from itertools import combinations

import numpy as np

from ..analysis import Analysis, Findings
from ..conventions import Conventions
from ..expression import Floats
from ..result import Result
from ..results import Results
from ..scope import Scope
from .data import MISSING, Categories, Measurements, Observations, Variable
from .declarations import SAMPLES, Frequency, Pairs, Sample, pearson_r, share, spearman_rho

MOST_DECIMALS = 8
Statistics = Mapping[str, Result[Sample]]
Shares = Mapping[str, Result[Frequency]]


@dataclass(frozen=True, eq=False)
class Summary:
    """A numeric column's results by their id. `by_group` lacks a group without a value."""

    variable: Measurements
    whole: Statistics
    by_group: Mapping[str, Statistics]

    @property
    def sample(self) -> Sample:
        return self.whole["mean"].data

    @property
    def results(self) -> list[Result]:
        return [result for part in (self.whole, *self.by_group.values()) for result in part.values()]


@dataclass(frozen=True, eq=False)
class Distribution:
    """A column of categories' shares by their label. `by_group` lacks a group without a value."""

    variable: Categories
    whole: Shares
    by_group: Mapping[str, Shares]

    @property
    def n(self) -> int:
        return next(iter(self.whole.values())).data.total

    @property
    def commonest(self) -> list[str]:
        most = max(each.data.count for each in self.whole.values())
        return [label for label, each in self.whole.items() if each.data.count == most]

    @property
    def results(self) -> list[Result]:
        return [result for part in (self.whole, *self.by_group.values()) for result in part.values()]


@dataclass(frozen=True, eq=False)
class Correlation:
    first: Measurements
    second: Measurements
    pearson: Result[Pairs]
    spearman: Result[Pairs]


@dataclass(frozen=True, kw_only=True)
class Description(Analysis):
    """`groups` is the distribution of the column that parts the rows."""

    data: Observations
    summaries: Sequence[Summary]
    distributions: Sequence[Distribution]
    groups: Distribution | None
    correlations: Sequence[Correlation]

    @property
    def strongest(self) -> list[Correlation]:
        """The correlations that are defined, by the size of r."""
        defined = (each for each in self.correlations if each.pearson.exact is not None)
        return sorted(defined, key=lambda each: -abs(float(each.pearson.number)))


def describe(data: Observations, conventions: Conventions, *, correlate: bool = False) -> Description:
    group = data.group
    members = {label: np.flatnonzero(group.codes == code) for code, label in enumerate(group.labels)} if group else {}
    numeric = [each for each in data.variables if isinstance(each, Measurements)]
    samples = {each: _sample(each.values) for each in numeric}
    finer = replace(conventions, decimals=max([conventions.decimals, *map(_decimals_to_show, samples.values())]))

    def statistics(variable: Measurements, sample: Sample, label: str | None = None) -> Statistics:
        scope = Scope(model=variable.name, group=label)
        return {each.id: each for each in SAMPLES.measure(sample, replace(finer, unit=variable.unit), scope)}

    def summary(variable: Measurements) -> Summary:
        parts = ((label, _sample(variable.values[rows])) for label, rows in members.items())
        by_group = {label: statistics(variable, part, label) for label, part in parts if part.n}
        return Summary(variable, statistics(variable, samples[variable]), by_group)

    def distribution(variable: Categories) -> Distribution:
        parts = ((label, replace(variable, codes=variable.codes[rows])) for label, rows in members.items())
        by_group = {label: shares for label, part in parts if (shares := _shares(part, conventions, label))}
        return Distribution(variable, _shares(variable, conventions), by_group)

    summaries = list(map(summary, numeric))
    distributions = [distribution(each) for each in data.variables if isinstance(each, Categories)]
    groups = Distribution(group, _shares(group, conventions), {}) if group else None
    correlations = list(_correlations(data.variables, conventions)) if correlate else []
    parts: list[Summary | Distribution] = [*summaries, *distributions, *([groups] if groups else [])]
    results = [result for part in parts for result in part.results]
    results += [result for each in correlations for result in (each.pearson, each.spearman)]
    return Description(
        n=data.n,
        results=Results(results),
        findings=Findings(),
        data=data,
        summaries=summaries,
        distributions=distributions,
        groups=groups,
        correlations=correlations,
    )


def _sample(values: Floats) -> Sample:
    is_missing = np.isnan(values)
    return Sample(values[~is_missing] if is_missing.any() else values)


def _decimals_to_show(sample: Sample) -> int:
    """Enough for two digits of the largest value, so that 0.0004 s does not print as 0.000."""
    largest = max(abs(sample.in_order[0]), abs(sample.in_order[-1]))
    return min(MOST_DECIMALS, 1 - math.floor(math.log10(largest))) if largest else 0


def _shares(variable: Categories, conventions: Conventions, group: str | None = None) -> Shares:
    counts = np.bincount(variable.codes - MISSING, minlength=len(variable.labels) + 1)[1:].tolist()
    total = sum(counts)
    # Beside means with two decimals, a percentage still has one.
    conventions = replace(conventions, decimals=max(conventions.decimals, 3))
    return {
        label: share.measure(Frequency(count, total), conventions, Scope(variable.name, label, group=group))
        for label, count in zip(variable.labels, counts, strict=True)
        if total
    }


def as_numbers(variable: Variable) -> Measurements | None:
    """A column of 0 and 1 is tabulated as categories, but can be correlated too."""
    if isinstance(variable, Measurements):
        return variable
    if variable.labels != ("0", "1"):
        return None
    return Measurements(variable.name, np.where(variable.codes == MISSING, np.nan, variable.codes.astype(float)))


def _correlations(variables: Sequence[Variable], conventions: Conventions) -> Iterator[Correlation]:
    # A column without gaps is ranked only once.
    columns = {each: Sample(each.values) for each in map(as_numbers, variables) if each}
    for first, second in combinations(columns, 2):
        pairs = Pairs(columns[first], columns[second])
        if first.missing or second.missing:
            both = ~np.isnan(first.values) & ~np.isnan(second.values)
            pairs = Pairs(Sample(first.values[both]), Sample(second.values[both]))
        if pairs.n:
            scope = Scope(model=first.name, versus=second.name)
            pearson, spearman = (metric.measure(pairs, conventions, scope) for metric in (pearson_r, spearman_rho))
            yield Correlation(first, second, pearson, spearman)
