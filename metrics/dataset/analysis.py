"""The size, split and balance of a data set."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from fractions import Fraction

from ..analysis import Analysis, Finding, Findings
from ..conventions import Conventions
from ..matrix.findings import IMBALANCE_RATIO, SMALL_CLASS
from ..result import Result
from ..results import Results
from ..scope import Scope
from ..study.evaluation import ModelEvaluation
from ..vocabulary.splits import Split
from .composition import Composition
from .declarations import BALANCE, PORTIONS, Portion, share

# Below this ratio, classes are called about equal in size.
NEARLY_EQUAL = Fraction(3, 2)
# A class's share of a split may be this far from its share of the whole before it is pointed out.
LARGEST_DRIFT = Fraction(1, 10)


@dataclass(frozen=True)
class Balance(Finding):
    """Among the classes that have cases. All that tie are named."""

    present: int
    largest: Sequence[str]
    most: int
    smallest: Sequence[str]
    fewest: int

    @property
    def is_imbalanced(self) -> bool:
        return self.most >= IMBALANCE_RATIO * self.fewest

    @property
    def is_nearly_equal(self) -> bool:
        return self.most < NEARLY_EQUAL * self.fewest


@dataclass(frozen=True)
class EmptyClasses(Finding):
    labels: Sequence[str]


@dataclass(frozen=True)
class MissingClasses(Finding):
    """Classes that other splits have, and this one lacks."""

    split: str
    labels: Sequence[str]


@dataclass(frozen=True)
class FewTestCases(Finding):
    split: str
    labels: Sequence[str]
    limit: int = SMALL_CLASS


@dataclass(frozen=True)
class Drift(Finding):
    """The class whose share of a split is furthest from its share of the whole."""

    label: str
    split: str
    within: Result[Portion]


@dataclass(frozen=True, kw_only=True)
class DatasetAnalysis(Analysis):
    composition: Composition

    def of_class(self, label: str) -> Result:
        return self.results[share.id, Scope(label=label)]

    def of_split(self, split: str) -> Result:
        return self.results[share.id, Scope(group=split)]

    @property
    def ratio(self) -> Result | None:
        """Only where there are classes to compare."""
        return self.results["imbalance_ratio"] if self.labels[1:] else None

    @property
    def reportable(self) -> dict[str, Result]:
        return {**super().reportable, share.id: next(each for each in self.results if each.id == share.id)}

    @property
    def evaluated(self) -> Sequence[ModelEvaluation]:
        """Each split, and the whole, which cross-validation predicts."""
        data = self.composition
        splits = (
            ModelEvaluation(n=size, class_sizes=data.classes_in(split), part=Split(role))
            for (split, size), role in zip(data.split_sizes.items(), data.roles, strict=True)
            if size
        )
        return [*splits, ModelEvaluation(n=self.n, class_sizes=data.class_sizes, part=Split.UNKNOWN)]


def analyse_dataset(data: Composition, conventions: Conventions) -> DatasetAnalysis:
    sizes = {Scope(label=label): size for label, size in data.class_sizes.items()}
    sizes |= {Scope(group=split): size for split, size in data.split_sizes.items()}
    results: list[Result] = [*BALANCE.measure(data.class_sizes, conventions)]
    for scope, size in sizes.items():
        results += PORTIONS.measure(Portion(size, data.n), conventions, scope)
    return DatasetAnalysis(
        n=data.n,
        results=Results(results),
        findings=Findings(_findings(data, conventions) if data.labels else ()),
        skipped=data.skipped,
        labels=data.labels,
        composition=data,
    )


def _findings(data: Composition, conventions: Conventions) -> Iterator[Finding]:
    present = {label: size for label, size in data.class_sizes.items() if size}
    most, fewest = max(present.values()), min(present.values())
    largest, smallest = ([label for label in present if present[label] == end] for end in (most, fewest))
    yield Balance(len(present), largest, most, smallest, fewest)
    if empty := [label for label in data.labels if label not in present]:
        yield EmptyClasses(empty)
    drifts = []
    for split, size in data.split_sizes.items():
        if not size:
            continue
        own = data.classes_in(split)
        if missing := [label for label in present if not own[label]]:
            yield MissingClasses(split, missing)
        if split in data.splits_for("test") and (few := [each for each in present if 0 < own[each] < SMALL_CLASS]):
            yield FewTestCases(split, few)
        if size >= SMALL_CLASS:
            gaps = {label: abs(Fraction(own[label], size) - Fraction(present[label], data.n)) for label in present}
            label = max(gaps, key=gaps.__getitem__)
            drifts.append((gaps[label], label, split, Portion(own[label], size)))
    if drifts and max(drifts)[0] > LARGEST_DRIFT:
        _, label, split, portion = max(drifts)
        yield Drift(label, split, share.measure(portion, conventions, Scope(label=label, group=split)))
