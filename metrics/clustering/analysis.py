"""The analysis of one clustering, or of several on the same cases."""

from __future__ import annotations

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass

from ..analysis import Analysis, ClassStanding, Finding, Findings, ModelStanding
from ..conventions import Conventions
from ..result import Result
from ..results import Results
from ..scope import Scope
from ..study.evaluation import ModelEvaluation
from .declarations import Widths
from .evaluation import Clustering
from .findings import weaknesses

NOISE = "-1"


@dataclass(frozen=True)
class Clusterings:
    by_column: Mapping[str, Clustering]
    features: Sequence[str]
    is_standardised: bool
    skipped: int


@dataclass(frozen=True)
class NoiseLabel(Finding):
    """A cluster has the label that DBSCAN gives to noise."""


@dataclass(frozen=True)
class Sampled(Finding):
    """Silhouettes were worked out for only this many rows."""

    rows: int


@dataclass(frozen=True)
class Solution:
    """One clustering. `name` is None when it is the only one."""

    name: str | None
    clustering: Clustering
    results: Results


@dataclass(frozen=True, kw_only=True)
class ClusterAnalysis(Analysis):
    """`best` leads on the `criterion`, the first of its `reported` results. `silhouettes` are its clusters'."""

    data: Clusterings
    solutions: Sequence[Solution]
    criterion: str
    best: Solution
    reported: Sequence[Result]
    silhouettes: Sequence[Result[Widths]]

    @property
    def evaluated(self) -> list[ModelEvaluation]:
        return [
            ModelEvaluation(
                kind="clustering",
                results=each.results,
                usual_ids=[result.id for result in self.reported],
                leading_id=self.criterion,
                model=each.name,
                n=self.n,
            )
            for each in self.solutions
        ]


def analyse_clusterings(data: Clusterings, conventions: Conventions) -> ClusterAnalysis:
    is_alone = len(data.by_column) == 1
    solutions = []
    for column, clustering in data.by_column.items():
        name = None if is_alone else column
        solutions.append(Solution(name, clustering, clustering.evaluate(conventions, Scope(model=name))))
    findings = Findings(_of_solutions(solutions))
    ids = [result.id for result in solutions[0].results]
    criterion = solutions[0].results.chosen(conventions, ids)[0].id
    leaders = findings.standing(ModelStanding, criterion).best
    best = next((each for each in solutions if each.results[criterion] in leaders), solutions[0])
    silhouettes = best.clustering.silhouettes(conventions)
    standings = [ClassStanding(silhouettes)] if silhouettes else []
    overall = [result for solution in solutions for result in solution.results]
    return ClusterAnalysis(
        n=best.clustering.n,
        results=Results([*overall, *silhouettes] if is_alone else overall),
        findings=Findings([*findings, *standings, *weaknesses(best.clustering)]),
        skipped=data.skipped,
        labels=best.clustering.names if is_alone else (),
        data=data,
        solutions=solutions,
        criterion=criterion,
        best=best,
        reported=best.results.chosen(conventions, ids),
        silhouettes=silhouettes,
    )


def _of_solutions(solutions: Sequence[Solution]) -> Iterator[Finding]:
    for result in solutions[0].results:
        yield ModelStanding([solution.results[result.id] for solution in solutions])
    for solution in solutions:
        if NOISE in solution.clustering.names:
            yield NoiseLabel(model=solution.name)
    geometry = solutions[0].clustering.geometry
    if geometry and len(geometry.measured_rows) < geometry.n:
        yield Sampled(len(geometry.measured_rows))
