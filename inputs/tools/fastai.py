"""The tables that fastai prints, one for each call to fit, and the history.csv of its CSVLogger."""

from __future__ import annotations

import re
from collections.abc import Sequence
from dataclasses import replace

from metrics.vocabulary.splits import Split

from ..readers.training.headings import series_of
from ..readers.training.history import History, Row
from ..readers.training.log import Log, Mention
from ..readers.training.tables import read_table

_FIRST_HEADINGS = ["epoch", "train_loss", "valid_loss"]
_CELL = re.compile(r"[^\s|]+")
_TIME = re.compile(r"\d+(?::\d\d){1,2}")
# What SaveModelCallback prints, between the rows or below them.
_SAVED = re.compile(r"Better model found at epoch (\d{1,9}) with (\S{1,80}) value")


def knows(history: History) -> bool:
    return _are_its_headings(history.headings)


def read_history(history: History, field: str) -> Log | None:
    """It measures every metric on the validation set."""
    log = read_table(replace(history, unnamed_side=Split.VALIDATION), field)
    # fine_tune trains the frozen model for one epoch, in a table of its own.
    return log and replace(log, kind="a fastai log", is_clear=True, prints_every_epoch=True)


def read_console(lines: Sequence[str], field: str) -> list[Log]:
    tables: list[tuple[list[str], list[Row], list[Mention]]] = []
    for number, line in enumerate(lines, 1):
        cells = _CELL.findall(line) if tables or "valid_loss" in line else []
        if _are_its_headings(cells):
            tables.append((cells, [], []))
        elif tables and len(cells) == len(tables[-1][0]) and cells[0].isdecimal() and _TIME.fullmatch(cells[-1]):
            tables[-1][1].append((number, cells))
        elif tables and (saved := _SAVED.search(line)):
            series = series_of(saved[2], Split.VALIDATION)
            tables[-1][2].append(Mention(number, int(saved[1]), monitor=series.id if series else ""))
    logs = ((read_history(History(headings, rows), field), mentions) for headings, rows, mentions in tables)
    return [replace(log, mentions=mentions) for log, mentions in logs if log]


def _are_its_headings(headings: Sequence[str]) -> bool:
    return list(headings[:3]) == _FIRST_HEADINGS and headings[-1] == "time"
