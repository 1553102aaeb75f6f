"""From logs to runs: epochs counted from 1, restarts found, and percentages made shares."""

from __future__ import annotations

import math
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import groupby, pairwise

from metrics.errors import TooMuchError
from metrics.limits import MOST_EPOCHS
from metrics.notice import Notice
from metrics.training.run import Curve, Run
from metrics.training.series import Series
from metrics.words import listed

from .log import Entry, Log, Value


@dataclass(frozen=True)
class Phase:
    """One unbroken count of epochs, from 1. `continues` says that its numbers go on from the phase before."""

    log: Log
    entries: Sequence[Entry]
    is_from_zero: bool
    continues: bool = False

    @property
    def first(self) -> int:
        return int(self.entries[0].epoch)

    @property
    def last(self) -> int:
        return int(self.entries[-1].epoch)

    @property
    def stride(self) -> int:
        """Some loops print only every tenth epoch."""
        gaps = (int(later.epoch - earlier.epoch) for earlier, later in pairwise(self.entries))
        return max(filter(None, gaps), default=1) if self.log.kind != "a Keras console log" else 1


def check_length(count: int, field: str) -> None:
    if count > MOST_EPOCHS:
        raise TooMuchError(
            field, f"The log has more than {MOST_EPOCHS:,} epochs or logged steps. Keep only one row for each epoch."
        )


def phases_of(logs: Sequence[Log]) -> list[Phase]:
    phases: list[Phase] = []
    for log in logs:
        stretches = list(_stretches(log))
        is_from_zero = not log.is_elapsed and log.unit == "epoch" and stretches[0][0].epoch == 0
        for entries in stretches:
            starts_at_zero = not log.is_elapsed and log.unit == "epoch" and entries[0].epoch == 0
            shifted = starts_at_zero or (is_from_zero and entries[0].epoch > 1)
            phase = Phase(log, [_counted(entry, log, shifted) for entry in entries], shifted)
            follows = bool(phases) and phases[-1].log.name == log.name
            phases.append(replace(phase, continues=follows and phase.first > max(phases[-1].last, phase.stride)))
    return phases


def _counted(entry: Entry, log: Log, is_from_zero: bool) -> Entry:
    if not log.is_elapsed:
        return replace(entry, epoch=entry.epoch + 1) if is_from_zero else entry
    epoch = max(1, math.ceil(round(entry.epoch, 6)))
    return replace(entry, epoch=epoch, progress=entry.epoch - epoch + 1)


def _stretches(log: Log) -> Iterator[list[Entry]]:
    """An epoch that is logged twice is a restart where that is rare, as when Keras goes on from its last epoch."""
    entries = log.entries
    repeats = set()
    seen: set[Series] = set()
    for index, (before, entry) in enumerate(pairwise([Entry(-1, {}), *entries])):
        seen = seen if entry.epoch == before.epoch else set()
        if not entry.is_batch and entry.progress is None and not log.is_elapsed:
            if seen & entry.values.keys():
                repeats.add(index)
                seen = set()
            seen |= entry.values.keys()
    restarts = repeats if 2 * len(repeats) < len({entry.epoch for entry in entries}) else set()
    start = 0
    for index, (before, entry) in enumerate(pairwise(entries), 1):
        has_new_plan = before.planned and entry.planned and before.planned != entry.planned
        if entry.epoch < before.epoch or has_new_plan or index in restarts:
            yield entries[start:index]
            start = index
    yield entries[start:]


def run_of(phases: Sequence[Phase], field: str) -> tuple[Run, list[Notice]]:
    points: dict[Series, list[tuple[int, Entry, Value]]] = {}
    starts = []
    offset = end = 0
    for phase in phases:
        if end and not phase.continues:
            offset = end if phase.first <= phase.stride else end + 1 - phase.first
        starts.append(end + 1)
        end = phase.last + offset
        summed_up = {series for entry in phase.entries if not entry.is_batch for series in entry.values}
        for entry in phase.entries:
            for series, value in entry.values.items():
                if not entry.is_batch or series not in summed_up:
                    points.setdefault(series, []).append((int(entry.epoch) + offset, entry, value))
    check_length(max(map(len, points.values())), field)
    unit = phases[0].log.unit
    in_percent = [series for series, logged in points.items() if _is_unmarked_percent(series, logged)]
    curves = {series.id: _curve(series, logged, series in in_percent) for series, logged in points.items()}
    run = Run(phases[0].log.name, end, curves, tuple(starts[1:]), unit)
    notices = [*(notice for phase in phases for notice in phase.log.notices), *_notices(run, phases, in_percent)]
    return run, list({notice.message: notice for notice in notices}.values())


def _is_unmarked_percent(series: Series, logged: Sequence[tuple[int, Entry, Value]]) -> bool:
    unmarked = [value.number for _, _, value in logged if value.number is not None and not value.is_percent]
    return series.is_share and 1 < max(unmarked, default=0) <= 100


def _curve(series: Series, logged: Sequence[tuple[int, Entry, Value]], is_percent: bool) -> Curve:
    x, y, by_epoch = [], [], {}
    for epoch, group in groupby(logged, key=lambda point: point[0]):
        within = list(group)
        for place, (_, entry, value) in enumerate(within, 1):
            is_share = value.number is not None and (is_percent or value.is_percent) and series.is_share
            number = value.number.scaleb(-2) if value.number is not None and is_share else value.number
            x.append(epoch - 1 + (place / len(within) if entry.progress is None else entry.progress))
            y.append(math.nan if number is None else float(number))
            by_epoch[epoch] = number
    return Curve(series, by_epoch, tuple(x), tuple(y))


def _notices(run: Run, phases: Sequence[Phase], in_percent: Sequence[Series]) -> Iterator[Notice]:
    unit = run.unit
    if any(phase.is_from_zero for phase in phases):
        yield Notice("epochs_from_zero", "The log counts epochs from 0. They are reported from 1, so its 0 is epoch 1.")
    if unit == "step":
        yield Notice("steps", "The log names steps and no epochs, so the results are given by step.")
    if phases[0].first > phases[0].stride + phases[0].is_from_zero and unit == "epoch":
        yield Notice("cut_off", f"The log begins at epoch {phases[0].first:,}. The epochs before it are not known.")
    for phase in phases:
        planned = phase.entries[-1].planned
        if phase.last + phase.stride <= planned and not phase.log.stopped_early:
            yield Notice(
                "cut_off",
                f"The log ends at epoch {phase.last:,} of {planned:,}. Either training stopped early, or the log is "
                "cut off and later epochs are missing.",
            )
    if in_percent:
        yield Notice(
            "percent", f"Values above 1 were read as percentages: {listed(each.phrase for each in in_percent)}."
        )
    gaps: dict[tuple[int, ...], list[str]] = {}
    for curve in run.curves.values():
        if epochs := tuple(dict.fromkeys(math.ceil(x) for x, y in zip(curve.x, curve.y, strict=True) if math.isnan(y))):
            gaps.setdefault(epochs, []).append(curve.series.phrase)
    for epochs, names in gaps.items():
        where = f"{unit}{'s' if epochs[1:] else ''} {listed(f'{epoch:,}' for epoch in epochs)}"
        yield Notice("gaps", f"The log has NaN or no value for {listed(names)} at {where}, which is drawn as a gap.")
