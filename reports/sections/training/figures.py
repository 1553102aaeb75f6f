"""The curves: a run's loss and its score, or one series of several runs."""

from __future__ import annotations

import math
from collections.abc import Sequence

from metrics.training.analysis import Trained, TrainingAnalysis
from metrics.training.run import Curve
from metrics.training.series import DETECTION, Series
from metrics.words import capitalised, isolated, listed
from reports.text.prose import Ref

from ... import plots
from ...draft import Draft
from .narrative import extreme, subject_of

MOST_LINES = 8
# A longer curve is drawn by the lowest and the highest value of this many stretches.
STRETCHES = 400
# Past this ratio of largest to smallest, a plain axis would flatten all but the peak.
LOGARITHMIC_FROM = 200
_SMALL_WORDS = ("and", "of", "by")


def training_figures(draft: Draft, analysis: TrainingAnalysis) -> None:
    """At brief, only the figure that shows the best epoch's series."""
    if not draft.includes("figures"):
        return
    if len(analysis.runs) == 1:
        _of_run(draft, analysis.runs[0], "")
        return
    shared = [each for each in analysis.series if all(_drawn(trained, each) for trained in analysis.runs)]
    shared.sort(key=lambda each: (each != analysis.monitor, each.side != "validation"))
    for key, kind in (("loss", _losses(shared)), ("score", _scores(draft, shared, analysis.monitor))):
        if kind and (draft.depth != "brief" or analysis.monitor in kind):
            _of_runs(draft, analysis, kind[0], key)
    for number, trained in enumerate(analysis.runs if draft.depth == "full" else [], 1):
        _of_run(draft, trained, f"-{number}")


def _drawn(trained: Trained, series: Series) -> bool:
    return series.id in trained.run.curves and bool(trained.run.curves[series.id].known)


def _losses(series: Sequence[Series]) -> list[Series]:
    return [each for each in series if each.measure == "loss"] or [each for each in series if each.is_loss]


def _scores(draft: Draft, series: Sequence[Series], monitor: Series) -> list[Series]:
    """The measure that decides the best epoch, or the student's first, or the usual one."""
    scores = [each for each in series if not each.is_loss]
    chosen = [each.measure for key in draft.conventions.metric_ids for each in scores if each.id == key]
    measures = [each.measure for each in scores]
    known = [each.measure for each in scores if each.higher_is_better is not None]
    wanted = next((each for each in (monitor.measure, *chosen, "accuracy", *DETECTION, *known) if each in measures), "")
    return [each for each in scores if each.measure in (DETECTION if wanted in DETECTION else [wanted])]


def _of_run(draft: Draft, trained: Trained, suffix: str) -> None:
    run = trained.run
    monitor = trained.monitored.series
    series = [curve.series for curve in run.curves.values() if curve.known]
    for key, kind in (("loss", _losses(series)[:MOST_LINES]), ("score", _scores(draft, series, monitor))):
        if not kind or (draft.depth == "brief" and monitor.is_loss != (key == "loss")):
            continue
        measures = list(dict.fromkeys(each.measure for each in kind))
        kind.sort(key=lambda each: (measures.index(each.measure), each.side != "training"))
        curves = [run.curves[each.id] for each in kind]
        what = kind[0].measure_phrase if len(measures) == 1 else "loss" if key == "loss" else "mAP"
        sides = listed(dict.fromkeys(each.side for each in kind))
        lines = [(capitalised(each.phrase if measures[1:] else each.side), run.curves[each.id]) for each in kind]
        marks = [_best_point(curve, trained) for curve in curves if trained.best_epoch in curve.known]
        # A phase begins after the last value of the one before.
        rules = tuple(start - (1 if any(each.is_by_step for each in curves) else 0.5) for start in run.phase_starts)
        plot = _plot(lines, what, run.unit, marks, rules)
        subject = subject_of(draft, trained)
        draft.say((Ref(key + suffix, "figure"), f" shows the {sides} {isolated(what)} of {subject} by {run.unit}."))
        draft.figure(
            key + suffix,
            f"{_in_title(f'{sides} {what}')} of {subject_of(draft, trained, in_title=True)}",
            plot,
            f"Line plot of {sides} {what} by {run.unit}.",
            [
                f"A ring marks the {run.unit} with the {extreme(monitor)} {monitor.phrase}." if marks else "",
                "A vertical line marks the start of a new phase of training." if rules else "",
                *_notes(curves, plot),
            ],
        )


def _of_runs(draft: Draft, analysis: TrainingAnalysis, series: Series, key: str) -> None:
    curves = [trained.run.curves[series.id] for trained in analysis.runs]
    pairs = list(zip(analysis.runs, curves, strict=True))
    marks = [_best_point(curve, trained) for trained, curve in pairs if trained.best_epoch in curve.known]
    unit, monitor = analysis.unit, analysis.monitor
    plot = _plot([(trained.run.name, curve) for trained, curve in pairs], series.phrase, unit, marks, ())
    draft.say((Ref(key, "figure"), f" shows the {isolated(series.phrase)} of each run by {unit}."))
    draft.figure(
        key,
        f"{_in_title(series.phrase)} of Each Run",
        plot,
        f"Line plot of the {series.phrase} of each run by {unit}.",
        [f"A ring marks each run’s {unit} with the {extreme(monitor)} {monitor.phrase}.", *_notes(curves, plot)],
    )


def _in_title(phrase: str) -> str:
    return " ".join(
        word if word in _SMALL_WORDS or not word.islower() else word.capitalize() for word in phrase.split()
    )


def _best_point(curve: Curve, trained: Trained) -> plots.Point:
    """Where the best epoch's last value was logged."""
    return max(x for x in curve.x if x <= trained.best_epoch), float(curve.known[trained.best_epoch])


def _plot(
    lines: Sequence[tuple[str, Curve]], what: str, unit: str, marks: Sequence[plots.Point], rules: tuple[float, ...]
) -> plots.Lines:
    values = [y for _, curve in lines for y in curve.y if not math.isnan(y)]
    is_wide = min(values) > 0 and max(values) > LOGARITHMIC_FROM * min(values)
    return plots.Lines(
        tuple(_line(name, curve) for name, curve in lines),
        unit.capitalize(),
        what if what.startswith("mAP") else capitalised(what),
        rings=plots.Series(f"Best {unit}", tuple(x for x, _ in marks), tuple(y for _, y in marks)) if marks else None,
        rules=plots.Series("New phase", rules, ()) if rules else None,
        is_logarithmic=is_wide and not lines[0][1].series.is_share,
    )


def _line(name: str, curve: Curve) -> plots.Series:
    count = len(curve.x)
    if count <= 2 * STRETCHES:
        return plots.Series(name, curve.x, curve.y)
    kept = {0, count - 1}
    for part in range(STRETCHES):
        stretch = range(part * count // STRETCHES, (part + 1) * count // STRETCHES)
        known = [index for index in stretch if not math.isnan(curve.y[index])] or [stretch[0]]
        kept |= {min(known, key=curve.y.__getitem__), max(known, key=curve.y.__getitem__)}
    return plots.Series(name, *(tuple(values[index] for index in sorted(kept)) for values in (curve.x, curve.y)))


def _notes(curves: Sequence[Curve], plot: plots.Lines) -> list[str]:
    is_thinned = any(len(curve.x) > 2 * STRETCHES for curve in curves)
    has_gaps = any(math.isnan(y) for line in plot.series for y in line.y)
    return [
        "Values logged within an epoch are drawn where they were logged." if any(c.is_by_step for c in curves) else "",
        "A long curve is drawn through the lowest and highest values of each short stretch." if is_thinned else "",
        "A line has a gap where the log has no finite value." if has_gaps else "",
        "The vertical axis is logarithmic." if plot.is_logarithmic else "",
    ]
