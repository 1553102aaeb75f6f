"""A log kept as JSON, or printed as Python's dicts and lists. Nothing in it is ever run."""

from __future__ import annotations

import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from itertools import zip_longest
from typing import Any

from inputs.blocks.json_parts import Part, parts_of
from inputs.text import clean
from metrics.errors import InputError
from metrics.notice import Notice
from metrics.vocabulary.splits import Split
from metrics.words import quoted

from .headings import SIDES, is_epoch, series_of
from .history import History, are_headings
from .log import NUMBER, WRAPPER

# Keys that hold a log without naming it.
_UNNAMED = ("history", "log_history", "logs", "log", "metrics", "data", "epochs", "results", "training_history")
_ITEM = rf"{WRAPPER}?['\"]?({NUMBER}|None|null)['\"]?(?:(?:, ?[a-z_]+=[^()]{{0,60}})?\))?"
# As in {'loss': 0.52, 'epoch': 1.0}, and its fields.
_RECORD = re.compile(r"\{[^{}\[\]]{10,4000}\}")
_FIELD = re.compile(rf"['\"]([^'\"]{{1,80}})['\"]: *{_ITEM}(?=\s*[,}}])", re.IGNORECASE)
# As in val_loss = [0.8, 0.5], and its items.
_LIST = re.compile(r"\b([A-Za-z][\w /()@-]{0,60}?)['\"]? ?[:=] *(?:array\()?\[([^\[\]{}]*)(\]|\Z)")
_ITEMS = re.compile(rf"\s*{_ITEM}\s*(?:,|\Z)", re.IGNORECASE)


def histories_in_json(content: Any) -> Iterator[tuple[Part, History]]:
    """Histories under several keys are named by them."""
    found: dict[int, History | None] = {}

    def history_of(value: Any) -> History | None:
        if id(value) not in found:
            found[id(value)] = _history_of(value)
        return found[id(value)]

    for part in parts_of(content, stop=lambda value: history_of(value) is not None):
        if history := history_of(part.value):
            keys = [key for key in part.path if key.lower() not in _UNNAMED and not key.isdecimal()]
            name = part.subject.model if part.is_stated else keys[-1][:60] if keys else ""
            yield part, replace(history, name=name, beside=part.beside)


def histories_in_printed(text: str, field: str) -> list[History]:
    """Dicts or lists among other output, such as the lines that Hugging Face's Trainer prints."""
    is_cut = text.count("{") > text.count("}")
    records = [dict(_FIELD.findall(record)) for record in _RECORD.findall(text)]
    if history := _of_records([record for record in records if any(map(is_epoch, record))]):
        cut = Notice("cut_off", "The log is cut off. It was read as far as its last whole entry.")
        return [replace(history, notices=(cut,) if is_cut else ())]
    histories = [history for columns in _printed_lists(text, field) if (history := _of_columns(columns))]
    if histories and is_cut:
        raise InputError(field, "The history is cut off before its closing brace. Copy it again, to its last bracket.")
    return histories


def _printed_lists(text: str, field: str) -> list[dict[str, list[str]]]:
    """A name that comes again begins another history."""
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
    return histories


def _history_of(content: Any) -> History | None:
    if isinstance(content, list):
        is_flat = all(isinstance(each, Mapping) for each in content)
        return _of_records([_flattened(each) for each in content]) if is_flat else None
    if not isinstance(content, Mapping):
        return None
    if isinstance(content.get("columns"), list) and isinstance(content.get("data"), list):
        rows = [row for row in content["data"] if isinstance(row, list)]
        return _of_records([dict(zip(map(str, content["columns"]), row, strict=False)) for row in rows])
    columns = {}
    for key, column in _flattened(content).items():
        # pandas' to_json keys each value by its row.
        if isinstance(column, Mapping) and all(str(row).isdecimal() for row in column):
            column = list(column.values())
        if isinstance(column, list) and column and not any(isinstance(each, list | Mapping) for each in column):
            columns[key] = column
    return _of_columns(columns)


def _flattened(content: Mapping[Any, Any]) -> dict[str, Any]:
    """{"val": {"loss": …}} becomes {"val loss": …}, and so does {"loss": {"val": …}}."""
    flat = {}
    for key, inner in content.items():
        is_by_side = isinstance(inner, Mapping) and (
            str(key).lower() in SIDES or (inner and inner.keys() <= SIDES.keys())
        )
        flat.update({f"{key} {part}": each for part, each in inner.items()} if is_by_side else {str(key): inner})
    return flat


def _of_records(records: Sequence[Mapping[str, Any]]) -> History | None:
    headings = list(dict.fromkeys(key for record in records for key in record))
    if not are_headings(headings):
        return None
    rows = [(number, [_text(record.get(key, "")) for key in headings]) for number, record in enumerate(records, 1)]
    return History(headings, rows)


def _of_columns(columns: Mapping[str, Sequence[Any]]) -> History | None:
    """A list of another length than the rest was logged by batch or now and then, and its epochs are not known."""
    if not are_headings(list(columns)):
        return None
    scores = {key: series for key in columns if (series := series_of(key)) and series.higher_is_better is not None}
    evaluated = [key for key, series in scores.items() if series.side is not Split.TRAINING]
    length = len(columns[[*filter(is_epoch, columns), *evaluated, *scores][0]])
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
    return History(list(kept), [(number, [_text(each) for each in row]) for number, row in rows], notices=notices)


def _text(value: Any) -> str:
    return "null" if value is None else str(value).strip()
