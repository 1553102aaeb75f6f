"""What runs, epochs and values are called."""

from __future__ import annotations

from dataclasses import replace

from metrics.result import Result
from metrics.training.analysis import Trained
from metrics.training.run import Moment, Run
from metrics.training.series import Series
from metrics.training.shapes import Move
from metrics.words import NO_BREAK, isolated
from reports.text.prose import Piece, metric_name, value_of

from ...draft import Draft

_ORDINALS = ("first", "second", "third", "fourth", "fifth", "sixth", "seventh", "eighth", "ninth")


def subject_of(draft: Draft, trained: Trained, *, in_title: bool = False) -> str:
    """As in "the CNN model" and "the model in fold 2"."""
    run = trained.run
    model = Draft(replace(draft.settings, model=run.name)).subject(in_title=in_title)
    parts = [f"{kind}{NO_BREAK}{isolated(str(own))}" for kind, own in (("fold", run.fold), ("run", run.number)) if own]
    if in_title:
        parts = [part[0].upper() + part[1:] for part in parts]
    return f"{model} in {', '.join(parts)}" if parts else model


def extreme(series: Series) -> str:
    return "highest" if series.higher_is_better else "lowest"


def phase_of(place: int) -> str:
    return f"the {_ORDINALS[place]} phase" if place < len(_ORDINALS) else f"phase{NO_BREAK}{place + 1}"


def numbered(run: Run, number: float) -> str:
    return f"{run.unit}{NO_BREAK}{number:,}"


def epoch_of(run: Run, moment: Moment) -> str:
    """With what it takes to find it in the log: its step, its own number in a later phase, or its phase."""
    epoch = run.epoch_at(moment)
    added = run.phases[moment.phase].added
    clauses = []
    if added:
        clauses.append(f"{numbered(run, round(epoch - added, 2))} of {phase_of(moment.phase)}")
    elif sum(phase.first <= moment.epoch <= phase.last for phase in run.phases) > 1:
        clauses.append(f"in {phase_of(moment.phase)}")
    if moment in run.steps:
        clauses.append(f"step{NO_BREAK}{run.steps[moment]:,}")
    return f"{numbered(run, epoch)} ({', '.join(clauses)})" if clauses else numbered(run, epoch)


def named(result: Result) -> Piece:
    return metric_name(isolated(result.title[0].lower() + result.title[1:]))


def from_to(move: Move) -> str:
    return f"from {value_of(move.before)} to {value_of(move.after)}"


def course(move: Move) -> str:
    """It says nothing of the values between."""
    if move.start == move.end:
        return f"was {value_of(move.after)}"
    is_level = value_of(move.before) == value_of(move.after)
    return f"began and ended at {value_of(move.after)}" if is_level else f"went {from_to(move)}"
