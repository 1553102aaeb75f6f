"""Metrics of numeric predictions."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import replace

import numpy as np

from .confusion import N
from .expression import Expr, Floats, Sum, Symbol, Undefined, sqrt, sum_blocks
from .result import Conventions, Results, declare
from .rounding import LOSS, UNBOUNDED, Scale, fixed
from .words import counted, spelled

ACTUAL = Symbol("y", "i", "actual value of case i")
PREDICTED = Symbol("ŷ", "i", "predicted value of case i")
MEAN = Symbol("ȳ", meaning="mean of the actual values")
SSE = Symbol("SSE", meaning="sum of squared errors")
SST = Symbol("SST", meaning="sum of squared deviations from the mean")
R_SQUARED = Symbol("R²", meaning="coefficient of determination", italic=True)
PREDICTORS = Symbol("p", meaning="number of predictors")
EXPLAINED = Scale(-np.inf, 1)
CONSTANT = "All actual values are equal."


class Forecast:
    """Actual and predicted values. Each sum over the rows is worked out once, for all that use it."""

    def __init__(self, actual: Floats, predicted: Floats, predictors: int | None = None) -> None:
        self.actual, self.predicted, self.predictors = actual, predicted, predictors
        self.n = N.of(len(actual))
        self.is_constant = bool(actual[0] == actual[-1] and actual.min() == actual.max())
        self.zeros = int(np.count_nonzero(actual == 0))

        def total(body: Callable[[Expr, Expr], Expr]) -> Sum:
            return sum_blocks(lambda rows: body(ACTUAL.of(actual[rows]), PREDICTED.of(predicted[rows])), len(actual))

        self.errors = total(lambda y, guess: y - guess)
        self.absolute_errors = total(lambda y, guess: abs(y - guess))
        self.squared_errors = total(lambda y, guess: (y - guess) ** 2)
        with np.errstate(all="ignore"):
            self.relative_errors = total(lambda y, guess: abs((y - guess) / y))
        # The mean of .1, .1 and .1 is not .1 in binary, which would leave a speck of deviation.
        mean = MEAN.of(float(actual[0])) if self.is_constant else MEAN.worked_out(total(lambda y, _: y) / self.n)
        self.absolute_deviations = total(lambda y, _: abs(y - mean))
        self.squared_deviations = total(lambda y, _: (y - mean) ** 2)

    @property
    def residuals(self) -> Floats:
        return self.actual - self.predicted

    @property
    def is_biased(self) -> bool:
        """Whether the mean error is further from 0 than noise would put it, by a two-sided t test at .05."""
        from scipy.special import stdtrit

        errors = self.residuals
        return bool(abs(errors.mean()) > stdtrit(len(errors) - 1, 0.975) * errors.std(ddof=1) / len(errors) ** 0.5)


@declare("MAE", LOSS, "The mean absolute error: how far off a prediction is on average, in the data’s own unit.")
def mae(f: Forecast) -> Expr:
    return f.absolute_errors / f.n


@declare("MSE", LOSS, "The mean squared error, in the unit squared. Large errors count far more than small ones.")
def mse(f: Forecast) -> Expr:
    return f.squared_errors / f.n


@declare("RMSE", LOSS, "The root of the mean squared error, in the data’s own unit. It is never below the MAE.")
def rmse(f: Forecast) -> Expr:
    return sqrt(f.squared_errors / f.n)


@declare(
    "MAPE",
    replace(LOSS, in_percent=True),
    "The mean absolute error as a percentage of each actual value.",
    undefined_when="An actual value is 0.",
)
def mape(f: Forecast) -> Expr:
    reason = None
    if f.zeros:
        reason = f"{spelled(f.zeros)} actual {'value is' if f.zeros == 1 else 'values are'} 0"
        kept = f.actual != 0
        with np.errstate(over="ignore"):
            without = 100 * float(np.abs(f.residuals[kept] / f.actual[kept]).mean()) if kept.any() else np.inf
        if np.isfinite(without):
            reason += f"; without {'that row' if f.zeros == 1 else 'those rows'} it would be {fixed(without, 2)}%"
    return (f.relative_errors / f.n * 100).unless(reason)


@declare(
    "R²",
    EXPLAINED,
    "The share of the variance that the predictions account for. "
    "Always predicting the mean scores 0, and worse is negative.",
    undefined_when=CONSTANT,
    symbol=R_SQUARED,
)
def r2(f: Forecast) -> Expr:
    total = SST.worked_out(f.squared_deviations).unless("all actual values are equal" if f.is_constant else None)
    return 1 - SSE.worked_out(f.squared_errors) / total


@declare(
    "Adjusted R²",
    EXPLAINED,
    "R² with a penalty for each predictor in the model.",
    undefined_when="The number of predictors p is not given, there are not more than p + 1 cases, or R² is undefined.",
    symbol=Symbol("R²", "adj", italic=True),
)
def adjusted_r2(f: Forecast) -> Expr:
    p = PREDICTORS.of(Undefined("the number of predictors was not given") if f.predictors is None else f.predictors)
    too_few = f.predictors is not None and f.n.value <= f.predictors + 1
    reason = (
        f"{counted(f.predictors or 0, 'predictor')} would need more than {counted((f.predictors or 0) + 1, 'case')}"
        if too_few
        else None
    )
    return 1 - (1 - R_SQUARED.worked_out(r2.formula(f))) @ (f.n - 1) / (f.n - p - 1).unless(reason)


@declare(
    "Mean error", UNBOUNDED, "The bias: actual minus predicted, on average. It is positive when predictions run low."
)
def mean_error(f: Forecast) -> Expr:
    return f.errors / f.n


@declare("Baseline MAE", LOSS, "The MAE of always predicting the mean of the actual values.")
def baseline_mae(f: Forecast) -> Expr:
    return f.absolute_deviations / f.n


@declare("Baseline RMSE", LOSS, "The RMSE of always predicting the mean of the actual values.")
def baseline_rmse(f: Forecast) -> Expr:
    return sqrt(f.squared_deviations / f.n)


def evaluate_forecast(forecast: Forecast, conventions: Conventions, of: str | None = None) -> Results:
    metrics = (mae, mse, rmse, mape, r2, adjusted_r2, mean_error, baseline_mae, baseline_rmse)
    return Results(metric.measure(forecast, conventions, of) for metric in metrics)
