"""What Keras 2 and 3 print during `fit`, with progress bars or with a line for each epoch."""

from __future__ import annotations

import re
from dataclasses import dataclass, field
from typing import NamedTuple

from metrics.notice import Notice

from ..readers.training.headings import series_of
from ..readers.training.log import NUMBER, Entry, Log, Values, value_of

_HEADING = re.compile(r"Epoch (\d{1,9})/(\d{1,9})(?=\s*$|\s+\d+/\d+ [-\[━])")
_LINE = re.compile(r"\s*(?:(\d+)/(\d+|Unknown) +(?:[\[━]|- |\d+s )|(?:- )?\d+s - )")
_PAIR = re.compile(rf" - ([\w/@.]{{1,80}}): +({NUMBER})", re.IGNORECASE)
# Keras prints four decimals, so a last value with fewer was cut short.
_CUT_VALUE = re.compile(r" - \w{1,80}: \d{1,20}(?:\.\d{0,3}|\.\d{4}e-?\d?)?\Z")


class _Line(NamedTuple):
    steps: str
    text: str

    @property
    def has_validation(self) -> bool:
        return " - val_" in self.text

    @property
    def values(self) -> Values:
        pairs = ((series_of(name), value_of(number)) for name, number in _PAIR.findall(self.text))
        return {series: value for series, value in pairs if series and value}


@dataclass
class _Epoch:
    number: int
    planned: int
    finished: list[_Line] = field(default_factory=list)


def read_keras_console(text: str) -> Log | None:
    epochs = _epochs(_CUT_VALUE.sub("", text).splitlines())
    log = Log([], "a Keras console log", stopped_early="early stopping" in text)
    earlier: list[_Epoch] = []
    unfinished = []
    for epoch, following in zip(epochs, [*epochs[1:], None], strict=False):
        is_last = following is None or following.number != epoch.number + 1
        values = _closing_values(epoch, earlier if is_last else [])
        if values:
            log.entries.append(Entry(epoch.number, values, epoch.planned))
        else:
            unfinished.append(epoch.number)
        earlier = [] if is_last else [*earlier[-1:], epoch]
    if unfinished:
        more = f", as were {len(unfinished) - 1:,} more" if unfinished[1:] else ""
        message = f"The log is cut off in epoch {unfinished[0]:,}, so that epoch was left out{more}."
        log.notices.append(Notice("cut_off", message))
    if "━" in text and log.entries:
        message = (
            "Some versions of Keras 3 print training values that differ from those in the saved history. "
            "Validation values agree. If you kept the history, use that."
        )
        log.notices.append(Notice("console_values", message))
    return log if log.entries else None


def _epochs(lines: list[str]) -> list[_Epoch]:
    epochs: list[_Epoch] = []
    unnumbered: list[_Line] = []
    for line in lines:
        heading = _HEADING.search(line)
        if heading:
            epochs.append(_Epoch(int(heading[1]), int(heading[2])))
        text = line[heading.end() :] if heading else line
        start = _LINE.match(text)
        if start and start[1] == start[2] and "ETA:" not in text and _PAIR.search(text):
            (epochs[-1].finished if epochs else unnumbered).append(_Line(start[2] or "", text))
    # A fit of one epoch prints no heading.
    validated = [line for line in unnumbered if line.has_validation]
    return epochs or [_Epoch(number, 0, [line]) for number, line in enumerate(validated, 1)]


def _closing_values(epoch: _Epoch, before_last: list[_Epoch]) -> Values:
    """`before_last` is given for a fit's last epoch, which may be cut off, or followed by `evaluate`."""
    validated = next((line for line in epoch.finished if line.has_validation), None)
    own = [line for line in epoch.finished if line.steps == epoch.finished[0].steps]
    if not own:
        return {}
    if not before_last:
        return (validated or (own[-1] if epoch.number < epoch.planned else own[0])).values
    values = (validated or own[: len(before_last[-1].finished) or 1][-1]).values
    usual = set.intersection(*(set(_closing_values(each, [])) for each in before_last))
    return values if usual <= values.keys() else {}
