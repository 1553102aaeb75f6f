"""Every training log in a paste, a file or a notebook's outputs."""

from __future__ import annotations

import re
from collections.abc import Iterable, Sequence
from dataclasses import replace

from inputs.blocks.marks import ESCAPE_CODE
from inputs.files.source import Source
from inputs.text import clean, visible
from inputs.tools.keras import read_keras_console
from inputs.tools.ultralytics_training import grids_in_yolo_console
from metrics.notice import Notice

from .grids import grid_in_sheet, grids_in_text
from .log import Log
from .loops import read_loop
from .records import grids_in_json, grids_in_printed
from .tables import Grid, read_grid

_SIGN = re.compile(r"loss|epoch|acc(?:urac|s?\b)", re.IGNORECASE)
_REDRAWING = re.compile(rf"{ESCAPE_CODE}|\x08+")
# A console rounds to four decimals.
_ROUNDING = 0.00006


def find_logs(source: Source) -> list[Log]:
    field = source.field
    if source.is_notebook:
        found = (
            replace(log, name=log.name or cell.model) for cell in source.excerpts for log in _in_text(cell.text, field)
        )
        return _without_repeats(found)
    if source.json is not None and (logs := _of_grids(grids_in_json(source.json), field)):
        return logs
    grids = [(sheet, grid) for sheet in source.sheets if (grid := grid_in_sheet(sheet, field))]
    named = (replace(grid, name=clean(sheet.name) if grids[1:] else "") for sheet, grid in grids)
    return _of_grids(named, field) or _without_repeats(_in_text(_whole_text(source), field))


def _whole_text(source: Source) -> str:
    """A log of progress bars can be longer than the text that a source keeps."""
    if source.text or not source.data or any(sheet.name for sheet in source.sheets):
        return source.text
    is_console = re.search(rb"(?i)epoch\W{1,3}\d", bytes(source.data[:200_000]))
    return bytes(source.data).decode(errors="replace") if is_console else ""


def _of_grids(grids: Iterable[Grid], field: str) -> list[Log]:
    return [log for grid in grids for log in read_grid(grid, field)]


def _in_text(text: str, field: str) -> list[Log]:
    if not _SIGN.search(text):
        return []
    text = visible(_REDRAWING.sub("", text)).replace("\u00a0", " ").replace("−", "-")
    if log := read_keras_console(text):
        return [log]
    if logs := _of_grids(grids_in_yolo_console(text), field) or _of_grids(grids_in_text(text), field):
        return logs
    log = read_loop(text)
    if log and log.is_clear:
        return [log]
    return _of_grids(grids_in_printed(text, field), field) or ([log] if log else [])


def _without_repeats(logs: Iterable[Log]) -> list[Log]:
    """A notebook often shows a run twice: as it trained, and then its history or the head of that."""
    found = list(logs)
    kept: list[Log] = []
    for log in [each for each in found if each.is_clear] or found:
        twin = next((each for each in kept if _repeats(log, each)), None)
        if twin is None:
            kept.append(log)
        elif not any(notice.code == "repeated" for notice in twin.notices):
            twin.notices.append(
                Notice("repeated", "A run that is printed more than once was read from its first printout.")
            )
    return kept


def _repeats(log: Log, earlier: Log) -> bool:
    for series_id in ("val_loss", "loss"):
        again, first = _numbers(log, series_id), _numbers(earlier, series_id)
        if again and first:
            count = min(len(again), len(first))
            half = count // 2
            ends = _agree(again[:half], first[:half]) and _agree(again[-half:], first[-half:])
            return count > 1 and (
                ends or _agree(again[:count], first[:count]) or _agree(again[-count:], first[-count:])
            )
    return False


def _numbers(log: Log, series_id: str) -> list[float]:
    values = (value for entry in log.entries for series, value in entry.values.items() if series.id == series_id)
    return [float(value.number) for value in values if value.number is not None]


def _agree(ones: Sequence[float], others: Sequence[float]) -> bool:
    return all(abs(one - other) <= _ROUNDING for one, other in zip(ones, others, strict=False))
