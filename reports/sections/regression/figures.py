"""The plots of numeric predictions: over time, against the actual values, and of the residuals."""

from __future__ import annotations

import numpy as np

from metrics.regression.analysis import RegressionAnalysis, Timeline
from metrics.words import capitalised, isolated
from reports.text.prose import Ref

from ...draft import Draft
from ...plots import Lines, Scatter, Series
from .narrative import subject_of

MOST_POINTS = 1000
MOST_LINES = 3


def regression_figures(draft: Draft, analysis: RegressionAnalysis) -> None:
    """At standard, the plot over time takes the place of the scatter plot."""
    if draft.depth == "brief" or not draft.includes("figures"):
        return
    if analysis.timeline:
        _over_time(draft, analysis, analysis.timeline)
    if draft.depth == "full" or not analysis.timeline:
        _scatter_plots(draft, analysis)


def _in_unit(label: str, analysis: RegressionAnalysis) -> str:
    unit = analysis.best.results["mae"].conventions.unit
    return f"{label} ({isolated(unit)})" if unit else label


def _titled(draft: Draft, analysis: RegressionAnalysis, title: str) -> str:
    is_named = analysis.best.name or draft.settings.model
    return draft.titled(f"{title} for {subject_of(draft, analysis.best, in_title=True)}" if is_named else title)


def _over_time(draft: Draft, analysis: RegressionAnalysis, timeline: Timeline) -> None:
    count = len(timeline.rows)
    rows = timeline.rows[np.linspace(0, count - 1, min(count, MOST_POINTS)).round().astype(int)]
    models = analysis.models if len(analysis.models) <= MOST_LINES else [analysis.best]
    positions = tuple(map(float, range(len(rows))))
    lines = [("Actual", analysis.best.fit.actual), *((each.name or "Predicted", each.fit.predicted) for each in models)]
    plot = Lines(
        tuple(Series(name, positions, tuple(values[rows].tolist())) for name, values in lines),
        capitalised(timeline.name),
        _in_unit("Value", analysis),
        tuple(map(timeline.label, rows.tolist())),
    )
    whose = "each model" if len(models) > 1 else subject_of(draft, analysis.best)
    draft.say((Ref("time", "figure"), f" follows the actual values and the predictions of {whose} over time."))
    title = "Actual and Predicted Values Over Time"
    cases = draft.terms.cases
    note = [
        "" if timeline.is_sorted else f"The {cases} are in the order in which they were recorded.",
        f"Of the {count:,} {cases}, {MOST_POINTS:,} are drawn, at even steps." if count > MOST_POINTS else "",
        f"Only the {cases} with a recorded time are drawn." if count < analysis.n else "",
    ]
    draft.figure(
        "time",
        draft.titled(title) if len(models) > 1 else _titled(draft, analysis, title),
        plot,
        "Line plot of actual and predicted values over time.",
        note,
    )


def _scatter_plots(draft: Draft, analysis: RegressionAnalysis) -> None:
    fit, count = analysis.best.fit, analysis.n
    rows = (
        np.arange(count) if count <= MOST_POINTS else np.random.default_rng(0).choice(count, MOST_POINTS, replace=False)
    )
    actual, predicted, errors = (tuple(values[rows].tolist()) for values in (fit.actual, fit.predicted, fit.residuals))
    sampled = f"A random sample of {MOST_POINTS:,} {draft.terms.cases} is drawn." if count > MOST_POINTS else ""
    has_residuals = draft.depth == "full"
    draft.say(
        (
            Ref("predicted", "figure"),
            f" plots the predictions of {subject_of(draft, analysis.best)} against the actual values",
            "; the further a point lies from the diagonal, the larger its error.",
        ),
        (Ref("residuals", "figure"), " shows those errors, which ideally scatter evenly around zero.")
        if has_residuals
        else "",
    )
    ends = min(actual + predicted), max(actual + predicted)
    plot = Scatter(
        Series("", actual, predicted),
        Series("Perfect prediction", ends, ends),
        _in_unit("Actual value", analysis),
        _in_unit("Predicted value", analysis),
    )
    draft.figure(
        "predicted",
        _titled(draft, analysis, "Predicted Against Actual Values"),
        plot,
        "Scatter plot of predicted against actual values.",
        ["Points above the dashed line are overestimates.", sampled],
    )
    if not has_residuals:
        return
    plot = Scatter(
        Series("", predicted, errors),
        Series("No error", (min(predicted), max(predicted)), (0.0, 0.0)),
        _in_unit("Predicted value", analysis),
        _in_unit("Residual", analysis),
    )
    draft.figure(
        "residuals",
        _titled(draft, analysis, "Residuals Against Predicted Values"),
        plot,
        "Scatter plot of residuals against predicted values.",
        ["A residual is the actual value minus the prediction.", sampled],
    )
