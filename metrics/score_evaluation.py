"""Every result of one model's scores. What does not depend on the threshold is worked out once."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from fractions import Fraction

import numpy as np

from . import scores
from .confusion import ConfusionMatrix, cross_counts
from .curves import ScoreCurve
from .expression import Flags, Floats, Integers
from .result import Conventions, Result
from .scores import Forecasts

RowNumbers = Callable[[Flags], Sequence[int]]


@dataclass(frozen=True)
class Threshold:
    """`best_for` names the metric that it maximises on these data, if any."""

    value: float
    higher_is_positive: bool
    best_for: str = ""


class _Measured:
    """Holds expressions without their conventions, so that a change of decimals costs nothing."""

    _results: list[Result]

    def results(self, conventions: Conventions, of: str | None = None) -> list[Result]:
        return [Result(each.metric, each.data, each.expression, conventions, each.of or of) for each in self._results]


class BinaryScores(_Measured):
    def __init__(
        self,
        labels: Sequence[str],
        positive: str,
        is_positive: Flags,
        values: Floats,
        *,
        higher_is_positive: bool,
        may_be_probabilities: bool,
        row_numbers: RowNumbers,
    ) -> None:
        self.labels, self.positive, self.n = labels, positive, len(values)
        self.curve = curve = ScoreCurve(values, is_positive, higher_is_positive=higher_is_positive)
        low, high = curve.span
        self.are_probabilities = may_be_probabilities and low >= 0 and high <= 1
        forecasts = Forecasts(self.n, None)
        if self.are_probabilities:
            given = (
                (curve.positive_scores, 1 - curve.negative_scores)
                if higher_is_positive
                else (1 + curve.positive_scores, -curve.negative_scores)
            )
            forecasts = Forecasts(
                self.n, np.concatenate(given), lambda: row_numbers(values == (is_positive != higher_is_positive))
            )
        plain = Conventions()
        self._results = [metric.measure(curve, plain) for metric in (scores.roc_auc, scores.average_precision)]
        self._results += [metric.measure(forecasts, plain) for metric in (scores.log_loss, scores.brier)]

    def threshold(self, given: float | None, beta: Fraction) -> Threshold:
        curve = self.curve
        value = given if given is not None else 0.5 if self.are_probabilities else curve.best_youden
        threshold = Threshold(value, curve.sign > 0)
        if self.are_probabilities and value == 0.5:
            return threshold
        if value == curve.best_youden:
            return replace(threshold, best_for="Youden’s J")
        return (
            replace(threshold, best_for=f"F-beta (β = {float(beta):g})")
            if value == curve.best_f_beta(beta)
            else threshold
        )

    def matrix_at(self, threshold: Threshold) -> ConfusionMatrix:
        tp, fn, fp, tn = self.curve.counts_at(threshold.value)
        rows = [[tp, fn], [fp, tn]] if self.labels[0] == self.positive else [[tn, fp], [fn, tp]]
        return ConfusionMatrix(rows, self.labels, self.positive)


class ClassScores(_Measured):
    """A column of scores for each class. The prediction is the most likely class, the first of any that tie."""

    def __init__(
        self,
        labels: Sequence[str],
        actual: Integers,
        columns: Sequence[Floats],
        *,
        are_probabilities: bool,
        higher_is_positive: bool,
        row_numbers: RowNumbers,
    ) -> None:
        self.n, self.are_probabilities, size, plain = len(actual), are_probabilities, len(labels), Conventions()
        self.curves = {
            label: ScoreCurve(column, actual == index, higher_is_positive=higher_is_positive)
            for index, (label, column) in enumerate(zip(labels, columns, strict=True))
        }
        table = np.column_stack(columns)
        predicted = table.argmax(axis=1) if higher_is_positive else table.argmin(axis=1)
        self.matrix = ConfusionMatrix(cross_counts(actual, predicted, size, size).tolist(), labels)
        forecasts = Forecasts(self.n, None)
        if are_probabilities:
            cases = np.arange(self.n)
            of_actual = table[cases, actual]
            table[cases, actual] -= 1
            forecasts = Forecasts(
                self.n,
                np.sort(of_actual),
                lambda: row_numbers(of_actual == 0),
                np.sort(np.einsum("ij,ij->i", table, table)),
            )
        areas, precisions = (
            [metric.measure(curve, plain, label) for label, curve in self.curves.items()]
            for metric in (scores.roc_auc, scores.average_precision)
        )
        present_areas, present_precisions = (
            [result for result in each if result.data.positives] for each in (areas, precisions)
        )
        self._results = [
            scores.macro_roc_auc.measure(present_areas, plain),
            scores.weighted_roc_auc.measure(present_areas, plain),
            scores.macro_average_precision.measure(present_precisions, plain),
            scores.log_loss.measure(forecasts, plain),
            scores.multiclass_brier.measure(forecasts, plain),
            *areas,
            *precisions,
        ]
