"""A log kept as JSON, or printed as Python's dicts and lists. Nothing in it is ever run."""

from __future__ import annotations

import re
from collections.abc import Iterator, Mapping, Sequence
from itertools import zip_longest
from typing import Any

from inputs.text import clean
from metrics.errors import InputError
from metrics.notice import Notice
from metrics.words import quoted

from .headings import SIDES, is_epoch, is_step, series_of
from .log import NUMBER, WRAPPER
from .tables import Grid, are_headings

DEEPEST = 4
_UNNAMED = ("history", "log_history", "logs", "log", "metrics", "data", "epochs", "results", "training_history")
_ITEM = rf"{WRAPPER}?['\"]?({NUMBER}|None|null)['\"]?(?:(?:, ?[a-z_]+=[^()]{{0,60}})?\))?"
_RECORD = re.compile(r"\{[^{}\[\]]{10,4000}\}")
_FIELD = re.compile(rf"['\"]([^'\"]{{1,80}})['\"]: *{_ITEM}(?=\s*[,}}])", re.IGNORECASE)
_LIST = re.compile(r"\b([A-Za-z][\w /()@-]{0,60}?)['\"]? ?[:=] *(?:array\()?\[([^\[\]{}]*)(\]|\Z)")
_ITEMS = re.compile(rf"\s*{_ITEM}\s*(?:,|\Z)", re.IGNORECASE)


def grids_in_json(content: Any, name: str = "", depth: int = 0) -> Iterator[Grid]:
    """Histories under several keys are named by them."""
    if depth > DEEPEST:
        return
    if grid := _grid_of(content, name):
        yield grid
    elif isinstance(content, Mapping):
        for key, inner in content.items():
            own = name if str(key).lower() in _UNNAMED else clean(str(key))[:60]
            yield from grids_in_json(inner, own, depth + 1)
    elif isinstance(content, list):
        for inner in content[:100]:
            yield from grids_in_json(inner, name, depth + 1)


def grids_in_printed(text: str, field: str) -> list[Grid]:
    """Dicts or lists among other output, such as the lines that Hugging Face's Trainer prints."""
    is_cut = text.count("{") > text.count("}")
    records = [dict(_FIELD.findall(record)) for record in _RECORD.findall(text)]
    if grid := _of_records([record for record in records if any(map(is_epoch, record))], ""):
        cut = Notice("cut_off", "The log is cut off. It was read as far as its last whole entry.")
        return [Grid(grid.headings, grid.rows, notices=(cut,) if is_cut else ())]
    histories: list[dict[str, list[str]]] = [{}]
    for name, inside, closing in _LIST.findall(text) if "[" in text else ():
        series = series_of(name)
        if not is_epoch(name) and (not series or series.higher_is_better is None):
            continue
        if not closing:
            raise InputError(
                field, f"The history is cut off inside {quoted(name)}. Copy it again, to its last bracket."
            )
        if not _ITEMS.sub("", inside).strip():
            if name in histories[-1]:
                histories.append({})
            histories[-1][name] = _ITEMS.findall(inside)
    grids = [grid for history in histories if (grid := _of_columns(history, ""))]
    if grids and is_cut:
        raise InputError(field, "The history is cut off before its closing brace. Copy it again, to its last bracket.")
    return grids


def _grid_of(content: Any, name: str) -> Grid | None:
    if isinstance(content, list):
        is_flat = all(isinstance(each, Mapping) for each in content)
        return _of_records([_flattened(each) for each in content], name) if is_flat else None
    if not isinstance(content, Mapping):
        return None
    if isinstance(history := content.get("log_history"), list) and (grid := _grid_of(history, name)):
        return Grid(grid.headings, grid.rows, name, notices=tuple(_steps_left(content)))
    if isinstance(content.get("columns"), list) and isinstance(content.get("data"), list):
        rows = [row for row in content["data"] if isinstance(row, list)]
        return _of_records([dict(zip(map(str, content["columns"]), row, strict=False)) for row in rows], name)
    columns = {}
    for key, column in _flattened(content).items():
        # pandas' to_json keys each value by its row.
        if isinstance(column, Mapping) and all(str(row).isdecimal() for row in column):
            column = list(column.values())
        if isinstance(column, list) and column and not any(isinstance(each, list | Mapping) for each in column):
            columns[key] = column
    return _of_columns(columns, name)


def _flattened(content: Mapping[Any, Any]) -> dict[str, Any]:
    """{"val": {"loss": …}} becomes {"val loss": …}, and so does {"loss": {"val": …}}."""
    flat = {}
    for key, inner in content.items():
        is_by_side = isinstance(inner, Mapping) and (
            str(key).lower() in SIDES or (inner and inner.keys() <= SIDES.keys())
        )
        flat.update({f"{key} {part}": each for part, each in inner.items()} if is_by_side else {str(key): inner})
    return flat


def _steps_left(state: Mapping[Any, Any]) -> Iterator[Notice]:
    done, planned = state.get("global_step"), state.get("max_steps")
    if isinstance(done, int) and isinstance(planned, int) and done < planned:
        yield Notice(
            "cut_off",
            f"This state was saved at step {done:,} of {planned:,}. Unless training stopped there, use the "
            "trainer_state.json of the last checkpoint.",
        )


def _of_records(records: Sequence[Mapping[str, Any]], name: str) -> Grid | None:
    headings = list(dict.fromkeys(key for record in records for key in record))
    if not are_headings(headings) or len(headings) > 600:
        return None
    if "eval_loss" in headings or "grad_norm" in headings or "train_runtime" in headings:
        # The console leaves out the step that the saved state has.
        headings += [] if any(map(is_step, headings)) else ["step"]
    rows = [(number, [_text(record.get(key, "")) for key in headings]) for number, record in enumerate(records, 1)]
    return Grid(headings, rows, name)


def _of_columns(columns: Mapping[str, Sequence[Any]], name: str) -> Grid | None:
    """A list of another length than the rest was logged by batch or now and then, and its epochs are not known."""
    if not are_headings(list(columns)):
        return None
    scores = {key: series for key in columns if (series := series_of(key)) and series.higher_is_better is not None}
    leading = [key for key in columns if is_epoch(key)] or [key for key in scores if scores[key].side != "training"]
    length = len(columns[(leading or list(scores))[0]])
    kept = {key: column for key, column in columns.items() if len(column) == length}
    notices = tuple(
        Notice(
            "left_out",
            f"{quoted(clean(key))} has {len(columns[key]):,} values where the rest have {length:,}, so its epochs are "
            "not known and it was left out.",
        )
        for key in scores
        if key not in kept
    )
    rows = enumerate(zip_longest(*kept.values()), 1)
    return Grid(list(kept), [(number, [_text(each) for each in row]) for number, row in rows], name, notices=notices)


def _text(value: Any) -> str:
    return "null" if value is None else str(value).strip()
