"""What is said of a run, in the chapter and to the panel."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import replace

from metrics.result import Result
from metrics.training.analysis import Trained, TrainingAnalysis
from metrics.training.series import Series
from metrics.training.shapes import (
    Broke,
    Diverged,
    Flat,
    Move,
    NoBetterLater,
    Noisy,
    Overfitted,
    StillImproving,
    TooShort,
)
from metrics.words import NO_BREAK, amount, capitalised, isolated, listed, spelled
from reports.text.prose import Piece, metric_name, value_of

from ...draft import Draft
from ..contest import in_series

# Beside the series that decides the best epoch, when the student chose none.
_SPOKEN = ("val_accuracy", "map50_95", "map50", "val_loss", "test_accuracy", "accuracy")
MOST_SPOKEN = 2


def subject_of(draft: Draft, trained: Trained, *, in_title: bool = False) -> str:
    return Draft(replace(draft.settings, model=trained.run.name)).subject(in_title=in_title)


def extreme(series: Series) -> str:
    return "highest" if series.higher_is_better else "lowest"


def epoch_of(trained: Trained, number: int) -> str:
    return f"{trained.run.unit}{NO_BREAK}{number:,}"


def named(result: Result) -> Piece:
    return metric_name(isolated(result.title[0].lower() + result.title[1:]))


def length_sentence(draft: Draft, trained: Trained) -> str:
    """A log may be cut off, so this speaks of the log."""
    run = trained.run
    said = f"The training log of {subject_of(draft, trained)} ran to {epoch_of(trained, run.epochs)}"
    if not run.phase_starts:
        return f"{said}."
    if len(run.phase_starts) == 1:
        return f"{said}, with a second phase from {epoch_of(trained, run.phase_starts[0])}."
    return f"{said}, with new phases from {run.unit}s {listed(f'{start:,}' for start in run.phase_starts)}."


def best_sentence(draft: Draft, trained: Trained) -> Piece:
    leading = trained.leading
    chosen = [key for key in draft.conventions.metric_ids if key in trained.best]
    usual = [key for key in _SPOKEN if key in trained.best and key != leading.id][:MOST_SPOKEN]
    others = [trained.best[key] for key in chosen or usual if key != leading.id]
    beside = [("the ", named(each), f" was {value_of(each)}") for each in others]
    count = len(trained.monitored.known)
    is_partial = trained.run.unit == "epoch" and count < trained.run.epochs
    return (
        f"Among the epochs with a recorded value ({count:,} of {trained.run.epochs:,}), the " if is_partial else "The ",
        named(leading),
        f" was {extreme(trained.monitored.series)} at {epoch_of(trained, trained.best_epoch)} ({value_of(leading)})",
        (", where ", in_series(beside)) if beside else "",
        ".",
    )


def _from_to(move: Move) -> str:
    return f"from {value_of(move.before)} to {value_of(move.after)}"


def shape_sentences(trained: Trained) -> Iterator[Piece]:
    name = named(trained.leading)
    unit = trained.run.unit
    for found in trained.findings:
        match found:
            case Broke(epoch=epoch):
                yield f"From {epoch_of(trained, epoch)} on, the log held no finite value for the training loss."
            case Diverged(training=move):
                yield "The ", named(move.before), f" rose {_from_to(move)} over the run, so training did not converge."
            case TooShort(count=count):
                yield "The ", name, f" was recorded for only {amount(count, unit)}, which cannot show a trend."
            case Flat(low=low, high=high):
                is_level = value_of(low) == value_of(high)
                band = f"at {value_of(low)}" if is_level else f"between {value_of(low)} and {value_of(high)}"
                yield "The ", name, f" stayed {band} throughout, so training made little or no difference to it."
            case StillImproving():
                yield "The ", name, f" was at its best in the last {unit}, so longer training might have improved it."
            case NoBetterLater(since=move):
                ending = f"was {value_of(move.after)} at {epoch_of(trained, move.end)}"
                yield "The ", name, f" did not improve after {epoch_of(trained, move.start)}, and {ending}."
            case Overfitted():
                yield overfitting_sentence(trained, found)
            case Noisy(setbacks=setbacks, changes=changes):
                yield (
                    "The ",
                    name,
                    f" fluctuated, worsening in {spelled(setbacks)} of its {spelled(changes)} changes, "
                    f"so which {unit} came out best may be partly chance.",
                )


def overfitting_sentence(trained: Trained, found: Overfitted) -> Piece:
    rise, fall = found.validation, found.training
    return (
        f"Between {epoch_of(trained, rise.start)} and {epoch_of(trained, rise.end)}, the ",
        named(rise.before),
        f" rose {_from_to(rise)} while the ",
        named(fall.before),
        f" fell {_from_to(fall)}, a pattern that is consistent with overfitting.",
    )


def standing_sentence(draft: Draft, analysis: TrainingAnalysis) -> Piece:
    leaders = analysis.leaders
    leading = leaders[0].leading
    subjects = listed((subject_of(draft, each) for each in leaders), len(leaders))
    verb = "shared" if leaders[1:] else "reached"
    when = "" if leaders[1:] else f", at {epoch_of(leaders[0], leaders[0].best_epoch)}"
    return (
        f"Of the {spelled(len(analysis.runs))} runs, {subjects} {verb} the {extreme(analysis.monitor)} ",
        named(leading),
        f" ({value_of(leading)}{when}).",
    )


def finding_sentence(draft: Draft, analysis: TrainingAnalysis) -> Piece:
    if analysis.runs[1:]:
        return standing_sentence(draft, analysis)
    (trained,) = analysis.runs
    return (
        f"{capitalised(subject_of(draft, trained))} reached its {extreme(analysis.monitor)} ",
        named(trained.leading),
        f" ({value_of(trained.leading)}) at {epoch_of(trained, trained.best_epoch)} of {trained.run.epochs:,}.",
    )


def scope_sentence(series: Sequence[Series]) -> str:
    """What these values cannot show."""
    sides = {each.side for each in series}
    if "validation" in sides:
        return "Validation values are not test results: The validation data were consulted during training."
    if "test" in sides:
        return "The test values were recorded during training, so a choice that rests on them makes them optimistic."
    return "Only training values were recorded, so these curves cannot show how well the model does on new data."
