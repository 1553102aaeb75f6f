"""Tables of cases in JSON: records, lists by name, and each way that pandas writes a DataFrame."""

from __future__ import annotations

import json
from collections.abc import Iterator
from itertools import chain, islice
from typing import Any

from metrics.limits import MOST_COLUMNS

from ..text import visible
from .json_parts import Part, parts_of
from .list_syntax import Listed


def lists_in(content: Any) -> Iterator[tuple[Part, list[Listed]]]:
    """Each part that could be a table, as its columns."""
    for part in parts_of(content):
        if len(columns := _columns(part.value)) > 1:
            yield part, [_listed(visible(name), values) for name, values in columns.items()]


def _columns(value: Any) -> dict[str, list[Any]]:
    if isinstance(value, list):
        return _of_records(value)
    if not isinstance(value, dict):
        return {}
    names, rows = value.get("columns"), value.get("data")
    if isinstance(names, list) and isinstance(rows, list):
        is_regular = all(isinstance(row, list) and len(row) == len(names) for row in rows)
        return dict(zip(map(str, names), map(list, zip(*rows, strict=True)), strict=False)) if is_regular else {}
    if len(value) > 1 and all(isinstance(each, dict) for each in value.values()):
        if all(map(str.isdigit, value)):
            return _of_records(list(value.values()))
        first = next(iter(value.values()))
        if all(map(str.isdigit, first)) and all(each.keys() == first.keys() for each in value.values()):
            return {name: [column[row] for row in first] for name, column in value.items()}
    return {name: each for name, each in value.items() if isinstance(each, list) and each and type(each[0]) is not dict}


def _of_records(records: list[Any]) -> dict[str, list[Any]]:
    if len(records) < 2 or not all(isinstance(each, dict) for each in records):
        return {}
    names = islice(dict.fromkeys(chain.from_iterable(records)), MOST_COLUMNS + 1)
    # A key that nearly no record has would cost a whole column.
    usual = set(chain.from_iterable(records[:100]))
    return {name: [each.get(name) for each in records] for name in names if name in usual}


def _listed(name: str, values: list[Any]) -> Listed:
    is_nested = all(isinstance(value, list) for value in values)
    return Listed(name, [list(map(_text, row)) for row in (values if is_nested else [values])], is_bracketed=True)


def _text(value: Any) -> str:
    if isinstance(value, str):
        return value if value.isascii() else visible(value)
    if value is None or value != value:  # NaN
        return ""
    return json.dumps(value) if isinstance(value, dict | list) else str(value)
