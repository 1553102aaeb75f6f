"""The analysis of one model's scores: without a threshold, and as a matrix at one."""

from __future__ import annotations

from collections.abc import Iterable
from dataclasses import dataclass
from fractions import Fraction

from ..analysis import Analysis, ClassStanding, Finding, Findings
from ..conventions import Conventions
from ..matrix.evaluation import MatrixEvaluation, MatrixOptions
from ..result import Result
from ..results import Results
from ..study.evaluation import ModelEvaluation
from .declarations import roc_auc
from .evaluation import BinaryScores, ClassScores, Threshold


@dataclass(frozen=True)
class BelowChance(Finding):
    area: Result


@dataclass(frozen=True)
class HardLabels(Finding):
    """The scores are only 0 and 1."""


@dataclass(frozen=True)
class ThresholdChosen(Finding):
    """The threshold is the best one on these same data."""

    threshold: Threshold


@dataclass(frozen=True)
class ThresholdOutside(Finding):
    """The threshold lies beyond the `span` of the scores, so every case is `predicted` the same class."""

    threshold: Threshold
    span: tuple[float, float]
    predicted: str


@dataclass(frozen=True, kw_only=True)
class ScoreAnalysis(Analysis):
    """`threshold` is None with a score for each class, where the most likely class is the prediction."""

    scores: BinaryScores | ClassScores
    of_scores: Results
    threshold: Threshold | None
    evaluation: MatrixEvaluation

    @property
    def evaluated(self) -> list[ModelEvaluation]:
        return [self.evaluation.as_evaluated(self.results)]


def below_chance(areas: Iterable[Result]) -> list[BelowChance]:
    return [BelowChance(area) for area in areas if area.exact is not None and area.exact < 0.5]


def analyse_scores(
    scores: BinaryScores | ClassScores,
    conventions: Conventions,
    given_threshold: float | None,
    beta: Fraction,
    skipped: int,
) -> ScoreAnalysis:
    of_scores = Results(scores.results(conventions))
    if isinstance(scores, BinaryScores):
        threshold = scores.threshold(given_threshold, beta)
        matrix = scores.matrix_at(threshold)
        areas = [of_scores.of(roc_auc)]
    else:
        threshold = None
        matrix = scores.matrix
        areas = [of_scores.of(roc_auc, label) for label in matrix.labels]
    evaluation = MatrixEvaluation(matrix, conventions, MatrixOptions(beta))
    findings: list[Finding] = [*below_chance(areas)]
    if any(area.data.are_hard_labels for area in areas):
        findings.append(HardLabels())
    if threshold is None:
        findings.append(ClassStanding(areas))
    elif threshold.best_for:
        findings.append(ThresholdChosen(threshold))
    if threshold and isinstance(scores, BinaryScores):
        low, high = scores.curve.span
        if not low <= threshold.value <= high:
            predicted = matrix.labels[matrix.predicted_totals.index(matrix.n)]
            findings.append(ThresholdOutside(threshold, (low, high), predicted))
    return ScoreAnalysis(
        n=matrix.n,
        results=Results([*of_scores, *evaluation]),
        findings=Findings([*findings, *evaluation.findings]),
        skipped=skipped,
        labels=matrix.labels,
        positive=matrix.positive,
        counts=matrix.rows,
        scores=scores,
        of_scores=of_scores,
        threshold=threshold,
        evaluation=evaluation,
    )
