"""Cross-validation: each fold's results, with their mean and standard deviation."""

from __future__ import annotations

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace

from .expression import Symbol, as_term, sqrt, sum_terms
from .result import Result, Results
from .words import isolated

FOLD_VALUE = Symbol("x", "i", "value in fold i")
FOLD_COUNT = Symbol("k", meaning="number of folds")
MEAN = Symbol("M", meaning="mean over the folds")
DEVIATION = Symbol("SD", italic=True)


def fold_key(fold: str, model: str | None = None) -> str:
    return f"{model}, fold {fold}" if model else f"fold {fold}"


class Folds:
    """`by_fold` holds each fold's results under its `fold_key`."""

    def __init__(
        self, by_fold: Mapping[str, Results], metric_ids: Sequence[str], n: int, model: str | None = None
    ) -> None:
        self.n, self.model = n, model
        self.rows = {
            fold: [results[each, fold_key(fold, model)] for each in metric_ids] for fold, results in by_fold.items()
        }
        summaries = [self._summarise(column) for column in zip(*self.rows.values(), strict=True)]
        self.means = [mean for mean, _ in summaries]
        self.deviations = [deviation for _, deviation in summaries]

    def __iter__(self) -> Iterator[Result]:
        return (result for row in (*self.rows.values(), self.means, self.deviations) for result in row)

    def _summarise(self, column: Sequence[Result]) -> tuple[Result, Result]:
        missing = next((fold for fold, result in zip(self.rows, column, strict=True) if result.exact is None), None)
        reason = None if missing is None else f"it is undefined in fold {isolated(missing)}"
        values = [as_term(result.expression) for result in column]
        k = FOLD_COUNT.of(len(values))
        mean = sum_terms(FOLD_VALUE, values) / k
        centre = MEAN.of(mean.value)
        deviation = sqrt(sum_terms((FOLD_VALUE - MEAN) ** 2, [(value - centre) ** 2 for value in values]) / (k - 1))
        metric = replace(column[0].metric, interval=None, taught_form=None, in_scikit_learn="")
        spread = replace(metric.scale, low=0, higher_is_better=None)
        conventions = column[0].conventions
        return (
            Result(
                replace(metric, symbol=Symbol("M")),
                None,
                mean.unless(reason),
                conventions,
                fold_key("mean", self.model),
            ),
            Result(
                replace(metric, symbol=DEVIATION, scale=spread),
                None,
                deviation.unless(reason),
                conventions,
                fold_key("sd", self.model),
            ),
        )
