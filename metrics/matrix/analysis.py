"""The analysis of one confusion matrix, with its folds."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from ..analysis import Analysis
from ..conventions import Conventions
from ..errors import InputError
from ..folds import Folds
from ..results import Results
from ..scope import Scope
from ..study.evaluation import ModelEvaluation
from .confusion import ConfusionMatrix
from .detector import DetectorEvaluation
from .evaluation import MatrixEvaluation, MatrixOptions


@dataclass(frozen=True, kw_only=True)
class MatrixAnalysis(Analysis):
    evaluation: MatrixEvaluation
    folds: Folds | None
    is_approximate: bool = False

    @property
    def evaluated(self) -> Sequence[ModelEvaluation]:
        return [self.evaluation.as_evaluated()]


def analyse_detector(
    matrix: ConfusionMatrix, conventions: Conventions, options: MatrixOptions, skipped: int
) -> MatrixAnalysis:
    """Its size is the number of labelled objects, which is the same for every detector on one set."""
    if not any(matrix.class_sizes.values()):
        raise InputError(
            "matrix", "Only the background’s row has counts, so there are no objects to find. Check the counts."
        )
    evaluation = DetectorEvaluation(matrix, conventions, options)
    return MatrixAnalysis(
        n=evaluation.objects,
        results=evaluation,
        findings=evaluation.findings,
        skipped=skipped,
        labels=matrix.labels,
        counts=matrix.rows,
        evaluation=evaluation,
        folds=None,
    )


def analyse_matrix(
    evaluation: MatrixEvaluation, counts_by_fold: Mapping[str, Sequence[Sequence[int]]], skipped: int
) -> MatrixAnalysis:
    matrix = evaluation.matrix
    folds = None
    if len(counts_by_fold) > 1:
        by_fold = {
            fold: MatrixEvaluation(
                ConfusionMatrix(rows, matrix.labels, matrix.positive),
                evaluation.conventions,
                evaluation.options,
                Scope(fold=fold),
            )
            for fold, rows in counts_by_fold.items()
        }
        chosen = [each for each in evaluation.conventions.metric_ids if each in evaluation]
        folds = Folds(by_fold, list(dict.fromkeys([*evaluation.headline_ids, "kappa", *chosen])), matrix.n)
    return MatrixAnalysis(
        n=matrix.n,
        results=Results([*evaluation, *folds]) if folds else evaluation,
        findings=evaluation.findings,
        skipped=skipped,
        labels=matrix.labels,
        positive=matrix.positive,
        counts=matrix.rows,
        evaluation=evaluation,
        folds=folds,
    )
