"""The epoch at which a hand-written loop says that it last saved its best model."""

from __future__ import annotations

import re
from bisect import bisect_left, bisect_right
from collections.abc import Iterator, Sequence
from itertools import groupby

from metrics.training.series import Series
from metrics.vocabulary.splits import Split

from .fits import stretches_of
from .log import Entry, Log, Mention

# As in "Saved the best model" and "Validation loss decreased. Saving model".
_SAVED = re.compile(r"(?i)(?=.*\bsav(?:ed|ing)\b)(?!.*\b(?:not|no|load\w*|final)\b).*(?:best|improve|decreas|increas)")


def saved_epochs(log: Log) -> list[Mention]:
    """Such a line may stand above or below its epoch's values, so it counts only where the values bear it out."""
    said = [number for number, line in enumerate(log.lines, 1) if len(line) < 300 and _SAVED.match(line)]
    if not said or not log.entries:
        return []
    stretches = list(stretches_of(log))
    ends = [*(entries[0].line for entries in stretches[1:]), len(log.lines) + 1]
    mentions: list[Mention] = []
    for entries, start, end in zip(stretches, [0, *ends], ends, strict=False):
        if own := said[bisect_left(said, start) : bisect_left(said, end)]:
            mentions += _borne_out(entries, own)
    return mentions


def _borne_out(entries: Sequence[Entry], said: Sequence[int]) -> list[Mention]:
    firsts = [next(group) for _, group in groupby(entries, key=lambda entry: entry.epoch)]
    starts = [entry.line for entry in firsts]
    for shift in (0, 1):
        places = [bisect_right(starts, number) - 1 + shift for number in said]
        # A closing line may say once more where the best model is.
        for own in (places, places[:-1]):
            marked = [firsts[place].epoch for place in own if 0 <= place < len(firsts)]
            if len(marked) == len(own) and any(marked == records for records in _record_epochs(entries)):
                return [Mention(entries[-1].line, marked[-1])]
    return []


def _record_epochs(entries: Sequence[Entry]) -> Iterator[list[float]]:
    """For each evaluated series, the epochs at which it beat, or at least equalled, all before."""
    curves: dict[Series, list[tuple[float, float]]] = {}
    for entry in entries:
        for series, value in entry.values.items():
            if series.side is not Split.TRAINING and series.higher_is_better is not None and value.number is not None:
                error = -float(value.number) if series.higher_is_better else float(value.number)
                curves.setdefault(series, []).append((entry.epoch, error))
    for points in curves.values():
        lowest = float("inf")
        beating, equalling = [], []
        for epoch, error in points:
            if error < lowest:
                beating.append(epoch)
            if error <= lowest:
                equalling.append(epoch)
                lowest = error
        yield from (beating, equalling)
