"""The chapter of numeric predictions."""

from __future__ import annotations

import re
import unicodedata
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

import numpy as np

from metrics.folds import Folds
from metrics.regression import ACTUAL, MEAN, PREDICTED, Forecast
from metrics.result import Result, Results
from metrics.rounding import UNIT, percent, scaled, trimmed
from metrics.words import class_name, isolated, listed
from metrics.working import formula_of

from ..chapter import Chapter
from ..document import Document
from ..plots import Scatter, Series
from ..prose import RUNS, Piece, amount, definition, metric_name, prompt, unbroken, value_of
from .common import metric_table, sample_note, side_by_side, skipped_sentence, with_the
from .folds import fold_section
from .working_table import WorkingColumn, shown_rows, working_table

MOST_POINTS = 1000
# RMSE is about 1.25 times the MAE for normal errors.
HEAVY_TAIL = 1.5
NOTABLE_BIAS = 0.25


@dataclass(frozen=True)
class Fitted:
    """One model's results. `name` is None when it is the only one."""

    name: str | None
    forecast: Forecast
    results: Results
    folds: Folds | None

    def __getitem__(self, metric_id: str) -> Result:
        return self.results[metric_id, self.name]


def with_unit(number: str, unit: str) -> str:
    """As in 30 kg, 30% and ₱30."""
    if len(unit) == 1 and unicodedata.category(unit) == "Sc":
        return re.sub(r"(?=\d)", unit, number, count=1)
    return f"{number}{'' if unit in ('', '%') else ' '}{isolated(unit)}"


def in_unit(result: Result, unit: str) -> str:
    return with_unit(value_of(result), unit)


def regression_meaning(result: Result, unit: str) -> str:
    if result.id in ("r2", "adjusted_r2") and result.number <= 0:
        return f"{'No better' if result.exact == 0 else 'Worse'} than always predicting the mean" + (
            ", after the penalty" if result.id != "r2" else ""
        )
    if result.id == "r2":
        return f"Accounts for {percent(result.number, result.conventions.decimals, UNIT)}% of the variance"
    if result.id == "mean_error":
        return (
            "No overall bias"
            if not scaled(result.number, result.conventions.decimals)
            else f"Predictions ran {'low' if result.number > 0 else 'high'} on average"
        )
    return {
        "mae": f"Predictions were off by {in_unit(result, unit)} on average",
        "mse": f"Mean squared error{f', in {isolated(unit)} squared' if unit else ''}",
        "rmse": "Typical error, with large misses counting more",
        "mape": "Average error relative to the actual value",
        "adjusted_r2": f"Penalized for {amount(getattr(result.data, 'predictors', 0) or 0, 'predictor')}",
        "baseline_mae": "MAE of always predicting the mean",
        "baseline_rmse": "RMSE of always predicting the mean",
    }[result.id]


def regression_chapter(chapter: Chapter, models: Sequence[Fitted], unit: str) -> Document:
    best = min(models, key=lambda model: model["rmse"].number)
    actual, n = best.forecast.actual, len(best.forecast.actual)
    ids = ["mae", "mse", "rmse", "mape", "r2", *(["adjusted_r2"] if best.forecast.predictors is not None else [])]
    subject = chapter.subject() if best.name is None else class_name(best.name, "Model")
    if chapter.includes("methods"):
        chapter.heading("Evaluation Method")
        chapter.say(
            "Predictions were compared with the actual values by the mean absolute error (MAE), the mean squared "
            "error (MSE) and its root "
            "(RMSE), the mean absolute percentage error (MAPE), and the coefficient of determination",
            ("(", metric_name("R²"), ")."),
            "An error is the actual value minus the prediction. "
            "The baseline was always predicting the mean of the actual values.",
        )
    chapter.heading("Prediction Results")
    low, high = (with_unit(trimmed(float(value), 6), unit) for value in (actual.min(), actual.max()))
    spread = (
        f"all with the actual value {high}" if best.forecast.is_constant else f"with actual values from {low} to {high}"
    )
    chapter.say(
        f"The test set contained {amount(n, 'case')}, {spread}.",
        skipped_sentence(chapter),
        prompt("State how the cases were obtained."),
    )
    note = [sample_note(chapter, n), f"MAE and RMSE are in {isolated(unit)}." if unit else ""]
    if len(models) > 1:
        _model_table(chapter, models, best, ids, note, unit)
    chapter.say(*_findings(chapter, best, subject, unit))
    chapter.say(*_error_pattern(best, unit))
    reported = [best[metric_id] for metric_id in (*ids, "baseline_mae", "baseline_rmse")]
    title = f"Prediction Error of {chapter.subject(in_title=True) if best.name is None else subject}"
    metric_table(chapter, "performance", title, reported, lambda result: regression_meaning(result, unit), note)
    _figures(chapter, best, subject, unit)
    for index, model in enumerate(models):
        if model.folds:
            fold_section(chapter, model.folds, "" if index else "The other tables pool the folds.", index)
    if chapter.includes("working") or chapter.includes("equations"):
        chapter.heading("Worked Calculations")
    _working(chapter, best, subject)
    chapter.worked_equations([(with_the(result.name), result) for result in reported[: len(ids)]], with_heading=False)
    return chapter.finish()


def _model_table(
    chapter: Chapter, models: Sequence[Fitted], best: Fitted, ids: list[str], note: list[Piece], unit: str
) -> None:
    lowest = [class_name(str(model.name), "Model") for model in models if model["rmse"].exact == best["rmse"].exact]
    chapter.say(
        f"{chapter.next_table} sets the models side by side. "
        f"The RMSE was lowest for {listed(lowest)} ({in_unit(best['rmse'], unit)}), "
        f"so the rest of this section describes {'that model' if len(lowest) == 1 else lowest[0]}. "
        "The differences between the models were not tested."
    )
    rows = [(isolated(str(model.name)), [model[metric_id] for metric_id in ids]) for model in models]
    side_by_side(chapter, "models", "Prediction Error of the Models", "Model", rows, note)


def _findings(chapter: Chapter, model: Fitted, subject: str, unit: str) -> Iterator[Piece]:
    mae, rmse, r2, mape = (model[name] for name in ("mae", "rmse", "r2", "mape"))
    if mae.exact == 0:
        yield f"As {chapter.next_table} shows, {subject} predicted every value exactly."
    else:
        yield (
            f"As {chapter.next_table} shows, {subject} was off by {in_unit(mae, unit)} on average (MAE), and its RMSE "
            f"was {in_unit(rmse, unit)}."
        )
        yield (
            f"The MAPE was undefined because {mape.reason}."
            if mape.exact is None
            else f"The MAPE was {value_of(mape)}."
        )
    if r2.exact is None:
        yield metric_name("R²"), f" was undefined because {r2.reason}."
        return
    statistic = " (", metric_name("R²"), unbroken(f" {'' if r2.display[0] in '<>' else '= '}{r2.display}"), ")."
    baseline = f"Always predicting the mean would have given an RMSE of {in_unit(model['baseline_rmse'], unit)}"
    if r2.number > 0:
        share = unbroken(percent(r2.number, chapter.conventions.decimals, UNIT))
        yield f"{baseline}, so {subject} improved on that baseline, accounting for {share}% of the variance", statistic
    else:
        yield f"{baseline}, so {subject} did {'no better' if r2.exact == 0 else 'worse'} than that baseline", statistic


def _error_pattern(model: Fitted, unit: str) -> Iterator[str]:
    bias, mae, rmse = (model[name] for name in ("mean_error", "mae", "rmse"))
    if not mae.number:
        return
    if abs(float(bias.number)) >= NOTABLE_BIAS * mae.number:
        size = with_unit(mae.show(abs(float(bias.number))), unit)
        yield (
            f"{'The errors were biased: ' if model.forecast.is_biased else ''}On average, the predictions were "
            f"{size} too {'low' if bias.number > 0 else 'high'}."
        )
    else:
        yield f"The mean error was {in_unit(bias, unit)}, so overestimates and underestimates largely canceled out."
    if rmse.number >= HEAVY_TAIL * mae.number:
        largest = with_unit(mae.show(float(np.abs(model.forecast.residuals).max())), unit)
        yield f"The RMSE was well above the MAE, which points to a few large errors; the largest was {largest}."


def _figures(chapter: Chapter, model: Fitted, subject: str, unit: str) -> None:
    if not chapter.includes("figures"):
        return
    forecast, count = model.forecast, len(model.forecast.actual)
    rows = (
        np.arange(count) if count <= MOST_POINTS else np.random.default_rng(0).choice(count, MOST_POINTS, replace=False)
    )
    actual, predicted, errors = (
        tuple(values[rows].tolist()) for values in (forecast.actual, forecast.predicted, forecast.residuals)
    )
    sampled = f"A random sample of {MOST_POINTS:,} cases is drawn." if count > MOST_POINTS else ""
    measured = f" ({unit})" if unit else ""
    chapter.say(
        f"{chapter.next_figure} plots the predictions of {subject} against the actual values, and "
        f"{chapter.figure_after(1)} shows the residuals."
    )
    ends = min(actual + predicted), max(actual + predicted)
    plot = Scatter(
        Series("", actual, predicted),
        Series("Perfect prediction", ends, ends),
        f"Actual value{measured}",
        f"Predicted value{measured}",
    )
    chapter.figure(
        "predicted",
        "Predicted Against Actual Values",
        plot,
        "Scatter plot of predicted against actual values.",
        ["Points above the dashed line are overestimates.", sampled],
    )
    plot = Scatter(
        Series("", predicted, errors),
        Series("No error", (min(predicted), max(predicted)), (0.0, 0.0)),
        f"Predicted value{measured}",
        f"Residual{measured}",
    )
    chapter.figure(
        "residuals",
        "Residuals Against Predicted Values",
        plot,
        "Scatter plot of residuals against predicted values.",
        ["A residual is the actual value minus the prediction.", sampled],
    )


def _working(chapter: Chapter, model: Fitted, subject: str) -> None:
    f, count = model.forecast, len(model.forecast.actual)
    shown = shown_rows(count)
    sums = [
        f.errors,
        f.absolute_errors,
        f.squared_errors,
        *([f.relative_errors] if model["mape"].exact is not None else []),
        f.squared_deviations,
    ]
    columns = [
        WorkingColumn(RUNS.symbol(ACTUAL), f.actual[:shown].tolist()),
        WorkingColumn(RUNS.symbol(PREDICTED), f.predicted[:shown].tolist()),
    ]
    columns += [
        WorkingColumn(RUNS.write(formula_of(each.general)), [each.term(row).value for row in range(shown)], each.value)
        for each in sums
    ]
    legend = [
        (definition(symbol, symbol.meaning), ending)
        for symbol, ending in ((ACTUAL, ";"), (PREDICTED, ";"), (MEAN, "."))
    ]
    title = "Errors Case by Case" + (f" for {subject}" if model.name else "")
    working_table(chapter, title, ("Case", [str(row + 1) for row in range(shown)]), columns, count, "case", legend)
