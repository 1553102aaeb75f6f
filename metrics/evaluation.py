"""Every result of one confusion matrix."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass
from fractions import Fraction

from . import binary, overall
from .averages import measure_averages
from .cautions import matrix_notices
from .confusion import ConfusionMatrix
from .errors import InputError
from .result import Conventions, Notice, Result, Results
from .significance import binomial_tail


@dataclass(frozen=True)
class MatrixOptions:
    beta: Fraction = Fraction(2)
    ordered: bool = False
    prevalence: Fraction | None = None


class MatrixEvaluation(Results):
    """The results of a matrix, with its notices.

    With `of`, as for one model among several, the overall results carry that name and the classes' own are left out.
    """

    def __init__(
        self,
        matrix: ConfusionMatrix,
        conventions: Conventions,
        options: MatrixOptions = MatrixOptions(),
        of: str | None = None,
    ) -> None:
        self.matrix, self.conventions, self.options, self.of = matrix, conventions, options, of
        self.counts = [matrix.counts(index, options.beta) for index in range(matrix.size)]
        super().__init__([*self._overall(), *(self._each_class() if of is None else ())])

    @property
    def notices(self) -> list[Notice]:
        return matrix_notices(self.matrix, self.conventions)

    @property
    def beats_baseline(self) -> bool:
        return self.matrix.correct > max(self.matrix.actual_totals)

    @property
    def headline_ids(self) -> tuple[str, ...]:
        if self.matrix.size == 2:
            return "accuracy", "precision", "recall", "specificity", "f1", "mcc"
        return "accuracy", "macro_precision", "macro_recall", "macro_specificity", "macro_f1", "mcc"

    def _overall(self) -> list[Result]:
        matrix, conventions, of = self.matrix, self.conventions, self.of
        results = [overall.accuracy.measure(matrix, conventions, of)]
        if matrix.size == 2:
            positive = self.counts[matrix.positive_index]
            results += [each.measure(positive, conventions, of) for each in (*binary.EACH_CLASS, *binary.TWO_CLASSES)]
            if self.options.prevalence is not None:
                population = binary.Population(positive, self.options.prevalence)
                results += [metric.measure(population, conventions, of) for metric in binary.ADJUSTED]
        whole = [overall.error_rate, overall.balanced_accuracy, overall.kappa]
        whole += [overall.multiclass_mcc] if matrix.size > 2 else []
        whole += [overall.kappa_linear, overall.kappa_quadratic] if self.options.ordered else []
        results += [metric.measure(matrix, conventions, of) for metric in whole]
        baseline = overall.baseline_accuracy.measure(matrix, conventions, of)
        baseline.p = binomial_tail(matrix.correct, matrix.n, float(baseline.number))
        return [*results, baseline, *measure_averages(matrix, self.counts, conventions, of)]

    def _each_class(self) -> list[Result]:
        return [
            metric.measure(counts, self.conventions, label)
            for label, counts in zip(self.matrix.labels, self.counts, strict=True)
            for metric in binary.EACH_CLASS
        ]


def evaluate_matrix(
    matrix: Sequence[Sequence[int]],
    labels: Sequence[str] | None = None,
    *,
    positive: str | None = None,
    decimals: int = 3,
    confidence: float = 0.95,
    beta: float = 2,
    ordered: bool = False,
) -> MatrixEvaluation:
    """Evaluate counts that have actual classes in rows. With two classes the first is positive unless one is named."""
    if not 2 <= decimals <= 6:
        raise InputError("decimals", f"Decimals is {decimals}. Choose from 2 to 6.")
    if not 0 < confidence < 1:
        raise InputError("confidence", f"The confidence level is {confidence}. Give a share such as 0.95.")
    if not beta > 0:
        raise InputError("beta", f"β is {beta}. Give a number above 0.")
    return MatrixEvaluation(
        ConfusionMatrix(matrix, labels, None if positive is None else str(positive)),
        Conventions(decimals=decimals, confidence=confidence),
        MatrixOptions(beta=Fraction(str(beta)), ordered=ordered),
    )
