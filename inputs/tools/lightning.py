"""Lightning's progress bar, its metrics.csv, and any table like that: a row for each thing logged, with its step."""

from __future__ import annotations

import re
from collections.abc import Iterator, Mapping, Sequence
from itertools import pairwise
from typing import NamedTuple

from metrics.notice import Notice
from metrics.vocabulary.splits import Split

from ..readers.training.fits import stretches_of
from ..readers.training.headings import is_epoch, is_step, series_of
from ..readers.training.history import History
from ..readers.training.log import NUMBER, Entry, Log, Values, value_of
from ..readers.training.tables import read_table

# As in "Epoch 3: 100%|███| 50/50 [00:05<00:00, 9.1it/s, v_num=0, val_loss=0.41]".
_BAR = re.compile(r"\s*Epoch (\d{1,6}): +\d+%\|[^|]*\| *(\d+)/(\d+) \[(.*)\]")
_SHOWN = re.compile(rf", ([\w/]{{1,80}})=({NUMBER})", re.IGNORECASE)
_OWN_WORDS = re.compile(r"v_num=|Validation DataLoader|GPU available: ")


class _Drawing(NamedTuple):
    line: int
    progress: float
    shown: dict[str, str]


def read_console(lines: Sequence[str], field: str) -> list[Log]:
    fits: list[dict[int, list[_Drawing]]] = []
    for number, line in enumerate(lines, 1):
        if (bar := _BAR.match(line)) and (shown := dict(_SHOWN.findall(bar[4]))):
            epoch = int(bar[1])
            if not fits or epoch < next(reversed(fits[-1])):
                fits.append({})
            shown.pop("v_num", None)
            fits[-1].setdefault(epoch, []).append(_Drawing(number, int(bar[2]) / max(1, int(bar[3])), shown))
    if not any(len(epochs) > 1 for epochs in fits) or not any(map(_OWN_WORDS.search, lines)):
        return []
    logs = (Log(list(_entries(epochs)), "a Lightning progress bar", prints_every_epoch=True) for epochs in fits)
    return [log for log in logs if any(entry.values for entry in log.entries)]


def _entries(epochs: Mapping[int, Sequence[_Drawing]]) -> Iterator[Entry]:
    """What is summed up after an epoch stays on the bar through the next, and is often drawn only there."""
    names = {name: None for drawings in epochs.values() for name in drawings[-1].shown}
    of_batches = [name for name in names if _is_of_batch(name, epochs)]
    late = {name for name in names if name not in of_batches and _is_late(name, epochs)}
    before: dict[str, str] = {}
    for epoch, drawings in epochs.items():
        for drawing in {drawing.progress: drawing for drawing in drawings if drawing.progress}.values():
            values = _values({name: drawing.shown[name] for name in of_batches if name in drawing.shown})
            yield Entry(epoch, values, is_batch=True, progress=min(drawing.progress, 1), line=drawing.line)
        first, last = drawings[0].shown, drawings[-1].shown
        own = {name: text for name, text in last.items() if name not in of_batches and name not in late}
        if epoch + 1 in epochs:
            own |= {name: text for name, text in epochs[epoch + 1][0].shown.items() if name in late}
        else:
            own |= {name: text for name, text in last.items() if name in late and text != first.get(name)}
        # An epoch that was not validated still shows the values of the last one that was.
        yield Entry(epoch, {} if own == before else _values(own), line=drawings[-1].line)
        before = own


def _is_of_batch(name: str, epochs: Mapping[int, Sequence[_Drawing]]) -> bool:
    series = series_of(name)
    if name.endswith("_step"):
        return True
    is_training = series is not None and series.side is Split.TRAINING and not name.endswith("_epoch")
    return is_training and name in next(iter(epochs.values()))[0].shown


def _is_late(name: str, epochs: Mapping[int, Sequence[_Drawing]]) -> bool:
    """The first epoch's bar lacks it, or only the last epoch's was drawn again with a new value."""
    if 0 in epochs and name in epochs[0][-1].shown:
        return False
    if 0 in epochs and 1 in epochs and name in epochs[1][0].shown:
        return True
    *earlier, last = ({drawing.shown.get(name) for drawing in drawings} for drawings in epochs.values())
    return len(last) > 1 and all(len(texts) == 1 for texts in earlier)


def _values(shown: Mapping[str, str]) -> Values:
    pairs = ((series_of(name), value_of(text)) for name, text in shown.items())
    return {series: value for series, value in pairs if series and value}


def knows(history: History) -> bool:
    return history.column(is_epoch) is not None and history.column(is_step) is not None


def read_history(history: History, field: str) -> Log | None:
    log = read_table(history.of_records(list(_with_epochs(history))[::-1]), field)
    if log is None or log.is_elapsed:
        return log
    _drop_closing_evaluations(log)
    for entries in stretches_of(log) if _starts_again(log.entries) else [log.entries]:
        _place_by_step(entries)
    return log


def _with_epochs(history: History) -> Iterator[tuple[int, Mapping[str, str]]]:
    """From the last row up. A batch of validation has no epoch and a count of its own: it is of the next row's."""
    epoch, step = (next(filter(test, history.headings)) for test in (is_epoch, is_step))
    following = ""
    for number, record in reversed(history.records()):
        if epoch in record:
            following = record[epoch]
            yield number, record
        elif following:
            yield number, {**record, epoch: following, step: ""}


def _starts_again(entries: list[Entry]) -> bool:
    return any(later.epoch < earlier.epoch for earlier, later in pairwise(entries))


def _drop_closing_evaluations(log: Log) -> None:
    """`validate` and `test` add rows after training, with no steps taken since."""
    entries = log.entries
    stepped = [(index, entry.step) for index, entry in enumerate(entries) if entry.step is not None]
    trained = [
        index for index, entry in enumerate(entries) if any(each.side is Split.TRAINING for each in entry.values)
    ]
    if not trained or max((step for _, step in stepped), default=0) <= max(entry.epoch for entry in entries) + 1:
        return
    for (before, step_before), (index, step) in pairwise(stepped):
        has_moved = (entries[index].epoch, step) != (entries[before].epoch, step_before)
        if index > trained[-1] and has_moved and step <= step_before + 1:
            del entries[before + 1 :]
            log.notices.append(Notice("left_out", "An evaluation that was logged after training was left out."))
            return


def _place_by_step(entries: list[Entry]) -> None:
    """Steps are counted through the run, or anew in each epoch."""
    ends = {entry.epoch: entry.step for entry in entries if entry.step is not None}
    firsts = {entry.epoch: entry.step for entry in reversed(entries) if entry.step is not None}
    for entry in entries:
        if entry.step is not None:
            before = ends.get(entry.epoch - 1, -1)
            start, end = before if before < firsts[entry.epoch] else -1, ends[entry.epoch]
            entry.progress = (entry.step - start) / (end - start) if entry.step <= end else 1
