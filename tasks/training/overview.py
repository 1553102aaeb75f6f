"""The cards and cautions of the training task."""

from __future__ import annotations

from collections.abc import Iterator

from metrics.notice import Notice
from metrics.scope import Scope
from metrics.training.analysis import Trained, TrainingAnalysis
from metrics.training.run import Run
from metrics.training.shapes import Broke, Diverged, Flat, Noisy, Overfitted, StillImproving, TooShort
from metrics.words import counted, quoted
from reports.sections.training.wording import extreme

from ..core.overview import Breakdown, Overview
from ..core.parameters import Parameters

MOST_CARDS = 6
MOST_COLUMNS = 6
_CARDS = (
    "val_loss",
    "val_accuracy",
    "map50_95",
    "mask_map50_95",
    "pose_map50_95",
    "map50",
    "precision",
    "recall",
    "loss",
    "accuracy",
)
_CAUTIONS = {
    Broke: ("diverged", "The training loss became NaN and stayed so. A lower learning rate often helps."),
    Diverged: ("diverged", "The training loss ended higher than it began. A lower learning rate often helps."),
    Flat: ("flat", "The curve hardly moved. Check the learning rate, the labels and whether any layer is trainable."),
    Overfitted: ("overfitting", "Loss rose on the data kept aside while it fell in training. Expect to be asked why."),
    StillImproving: ("still_improving", "The last value is the best, so longer training might improve it."),
    Noisy: ("noisy", "The curve goes up and down, so the best value is probably a lucky one."),
    TooShort: ("too_short", "The log is too short to show a trend."),
}


def overview(analysis: TrainingAnalysis, _: Parameters) -> Overview:
    first = analysis.runs[0]
    unit = analysis.unit
    caveat = "That need not be the checkpoint that was saved."
    shared = [key for key in first.best if all(key in each.best and key in each.final for each in analysis.runs)]
    ids = list(dict.fromkeys(key for key in (first.monitor.id, *_CARDS, *shared) if key in shared))
    rule = f"the {extreme(first.monitor)} {first.monitor.phrase}" if analysis.monitor else "its best loss or score"
    if analysis.runs[1:]:
        said = f"{len(analysis.runs)} runs. Each one’s best {unit} has {rule}. {caveat}"
        cards = [each.leading for each in analysis.runs]
        models: list[str | None] = [each.run.title for each in analysis.runs]
    else:
        if first.kept_at:
            caveat = f"The log says that {unit} {first.kept_epoch:,} was kept."
        said = f"{_extent(first.run)}. The best is {unit} {first.best_epoch:,}, with {rule}. {caveat}"
        usual = dict.fromkeys((first.monitor.id, *_CARDS))
        cards = [first.best[key] for key in usual if key in first.best][:MOST_CARDS]
        models = [None]
    scopes = [Scope(model, label) for model in models for label in ("best", "final")]
    cautions = [Notice("best_epoch", said), *(notice for each in analysis.runs for notice in _cautions(analysis, each))]
    breakdown = Breakdown(scopes, ids[:MOST_COLUMNS]) if ids else None
    return Overview(said, cards, cautions, unit, breakdown, ["loss", "score"])


def _cautions(analysis: TrainingAnalysis, trained: Trained) -> Iterator[Notice]:
    whose = f"{quoted(trained.run.title)}: " if analysis.runs[1:] else ""
    for kind, (code, message) in _CAUTIONS.items():
        if trained.findings.first(kind):
            yield Notice(code, whose + message)
    for curve in trained.run.curves.values():
        if curve.series.is_share and not all(0 <= value <= 1 for value in curve.known.values()):
            yield Notice("inconsistent", f"{whose}The {curve.series.phrase} goes outside 0 to 100%, which it cannot.")


def _extent(run: Run) -> str:
    if run.phases[0].lacks_start:
        return f"{run.unit.capitalize()}s {run.phases[0].first:,} to {run.epochs:,}"
    if run.phases[1:]:
        return f"{len(run.phases)} phases, to {run.unit} {run.epochs:,}"
    return counted(run.epochs, run.unit)
