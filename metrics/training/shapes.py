"""What the curves did. Each finding holds the points that show it, so that its sentence can be checked."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from itertools import groupby
from typing import NamedTuple, TypeAlias

from ..analysis import Finding
from ..result import Result
from ..vocabulary.splits import Split
from . import trends
from .run import Curve, Moment, Run, Span

MOST_PHASES_TOLD = 4
Reader: TypeAlias = Callable[[Curve, Moment], Result]


class Move(NamedTuple):
    """One series at two moments."""

    start: Moment
    before: Result
    end: Moment
    after: Result


@dataclass(frozen=True)
class TooShort(Finding):
    count: int


@dataclass(frozen=True)
class Level(Finding):
    """All that the log has lies in a narrow band."""

    low: Result
    high: Result


@dataclass(frozen=True)
class Flat(Level):
    """The same, where the log has the whole run."""


@dataclass(frozen=True)
class Broke(Finding):
    """The training loss is NaN from this moment to the end."""

    since: Moment


@dataclass(frozen=True)
class Diverged(Finding):
    training: Move


@dataclass(frozen=True)
class Overfitted(Finding):
    validation: Move
    training: Move


@dataclass(frozen=True)
class ByPhase(Finding):
    """From the first value of each phase to its last."""

    moves: tuple[Move, ...]


@dataclass(frozen=True)
class StillImproving(Finding):
    """The last value is the best, and it ends a trend."""


@dataclass(frozen=True)
class NoBetterLater(Finding):
    since: Move


@dataclass(frozen=True)
class Noisy(Finding):
    """Of the phase that has the best value."""

    setbacks: int
    changes: int


def move_of(curve: Curve, read: Reader, start: Moment | None = None, end: Moment | None = None) -> Move:
    start, end = start or min(curve.known), end or max(curve.known)
    return Move(start, read(curve, start), end, read(curve, end))


def shapes_of(run: Run, monitored: Curve, read: Reader) -> Iterator[Finding]:
    failure = _failure(run, read)
    if failure:
        yield failure
    known = monitored.known
    if len(known) < trends.FEWEST:
        yield TooShort(len(known))
        return
    low, high = min(known, key=known.__getitem__), max(known, key=known.__getitem__)
    if not failure and trends.is_level(float(known[low]), float(known[high]), is_share=monitored.series.is_share):
        is_cut = any(phase.lacks_start for phase in run.phases) or run.lacks_epochs_of(monitored)
        yield (Level if is_cut else Flat)(read(monitored, low), read(monitored, high))
        return
    moments = {phase: list(group) for phase, group in groupby(known, key=lambda moment: moment.phase)}
    if 1 < len(moments) <= MOST_PHASES_TOLD:
        yield ByPhase(tuple(move_of(monitored, read, each[0], each[-1]) for each in moments.values()))
    judged = [] if failure else list(moments)[-MOST_PHASES_TOLD:]
    overfitted = [found for phase in judged if (found := _overfitted(run, phase, read))]
    best, last = monitored.best, max(known)
    in_best_phase = _errors(monitored.in_phase(best.phase))
    if best < last:
        since = move_of(monitored, read, best, last)
        if not any(_is_told_by(since, found) for found in overfitted):
            yield NoBetterLater(since)
    elif best == max(monitored.values) and not failure and _could_improve(run, monitored, in_best_phase):
        yield StillImproving()
    yield from overfitted
    if trends.fluctuates(in_best_phase):
        yield Noisy(len(trends.rises(in_best_phase)), len(in_best_phase) - 1)


def _is_told_by(move: Move, found: Overfitted) -> bool:
    rise = found.validation
    return (rise.before.id, rise.start, rise.end) == (move.before.id, move.start, move.end)


def _errors(curve: Curve) -> list[float]:
    """Its values, turned so that lower is better. An accuracy from 98% to 99.5% has lost most of its errors."""
    values = [float(value) for value in curve.known.values()]
    return [1 - value for value in values] if curve.series.higher_is_better else values


def _could_improve(run: Run, monitored: Curve, errors: list[float]) -> bool:
    is_perfect = monitored.series.is_share and errors[-1] <= 0
    return not run.phases[-1].lacks_end and not is_perfect and trends.is_still_falling(errors)


def _losses(run: Run, *, of_training: bool) -> list[Curve]:
    """The whole loss comes before its parts."""
    losses = [curve for curve in run.curves.values() if curve.series.is_loss and curve.known]
    own = [curve for curve in losses if (curve.series.side is Split.TRAINING) == of_training]
    return sorted(own, key=lambda curve: curve.series.measure != "loss")


def _is_of_batches(judged: Curve, run: Run) -> bool:
    """Without several values to an epoch there is no mean. A log by steps has one only for an evaluation's steps."""
    is_by_step = judged.span is Span.STEPS or run.unit == "step"
    is_evaluated_alike = any(curve.values.keys() == judged.values.keys() for curve in _losses(run, of_training=False))
    return judged.span is Span.BATCH or (is_by_step and not is_evaluated_alike)


def _failure(run: Run, read: Reader) -> Broke | Diverged | None:
    losses = _losses(run, of_training=True)
    if not losses:
        return None
    logged = losses[0]
    last_known = max(logged.known)
    if last_known < max(logged.values):
        return Broke(min(moment for moment in logged.values if moment > last_known))
    # A later phase may well begin higher, and one that went wrong does not undo those before it.
    if len(run.phases) > 1 or run.phases[0].lacks_start:
        return None
    if _is_of_batches(logged.judged, run) and len(logged.known) < trends.FEWEST_NOISY:
        return None
    others = [curve.judged for curve in run.curves.values() if curve.series.higher_is_better is not None]
    if any(trends.fell(_errors(curve)) for curve in others):
        return None
    return Diverged(move_of(logged.judged, read)) if trends.rose(_errors(logged.judged)) else None


def _overfitted(run: Run, phase: int, read: Reader) -> Overfitted | None:
    """A loss on data kept aside rose from its lowest and stayed up, while its twin in training fell."""
    twins = {curve.series.measure: curve.judged for curve in _losses(run, of_training=True)}
    losses = [curve.judged for curve in _losses(run, of_training=False)]
    # One part of a loss may rise while the whole falls.
    for curve in [curve for curve in losses if curve.series.measure == "loss"] or losses:
        twin, own = twins.get(curve.series.measure), curve.in_phase(phase)
        if twin is None or not trends.rose_from_lowest(_errors(own)):
            continue
        start, end = twin.moment_for(own.best), twin.moment_for(max(own.known))
        if start and end:
            since = [float(value) for moment, value in twin.known.items() if start <= moment <= end]
            is_sure = not _is_of_batches(twin, run) or (len(since) >= trends.FEWEST_NOISY and trends.fell(since))
            if is_sure and trends.fell_from_first(since):
                return Overfitted(move_of(curve, read, own.best, max(own.known)), move_of(twin, read, start, end))
    return None
