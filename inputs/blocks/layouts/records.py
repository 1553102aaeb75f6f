"""Tables in JSON: records, lists by name, and each way that pandas writes a DataFrame."""

from __future__ import annotations

import json
from collections.abc import Iterator
from itertools import chain, islice
from typing import Any

from metrics.limits import MOST_COLUMNS

from ...text import visible


def columns_of(value: Any) -> dict[str, list[Any]]:
    """Its columns by name, if it could be a table. They may differ in length."""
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


def table_columns(value: Any) -> dict[str, list[Any]]:
    """Its columns, if it is nothing but a table of plain values."""
    columns = columns_of(value)
    is_split_form = isinstance(value, dict) and isinstance(value.get("columns"), list) and "data" in value
    if is_split_form and columns and isinstance(value.get("index"), list):
        columns = {"": value["index"], **columns}
    if len(columns) < 2 or len({len(column) for column in columns.values()}) > 1:
        return {}
    if any(isinstance(cell, dict | list) for column in columns.values() for cell in column[:100]):
        return {}
    is_by_row = isinstance(value, list) or all(map(str.isdigit, value))
    return columns if is_split_form or is_by_row or len(columns) == len(value) else {}


def rows_of_columns(columns: dict[str, list[Any]]) -> Iterator[tuple[str, ...]]:
    """The names, and then each row."""
    return zip(*([visible(name), *map(cell_text, values)] for name, values in columns.items()), strict=True)


def cell_text(value: Any) -> str:
    if isinstance(value, str):
        return value if value.isascii() else visible(value)
    if value is None or value != value:  # NaN
        return ""
    return json.dumps(value) if isinstance(value, dict | list) else str(value)


def _of_records(records: list[Any]) -> dict[str, list[Any]]:
    if len(records) < 2 or not all(isinstance(each, dict) for each in records):
        return {}
    names = islice(dict.fromkeys(chain.from_iterable(records)), MOST_COLUMNS + 1)
    # A key that nearly no record has would cost a whole column.
    usual = set(chain.from_iterable(records[:100]))
    return {name: [each.get(name) for each in records] for name in names if name in usual}
