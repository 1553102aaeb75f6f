"""Tables of cases in JSON, as named lists."""

from __future__ import annotations

from collections.abc import Iterator
from typing import Any

from ..text import visible
from .json_parts import Part, parts_of
from .layouts.records import cell_text, columns_of
from .list_syntax import Listed


def lists_in(content: Any) -> Iterator[tuple[Part, list[Listed]]]:
    """Each part that could be a table, as its columns."""
    for part in parts_of(content):
        if len(columns := columns_of(part.value)) > 1:
            yield part, [_listed(visible(name), values) for name, values in columns.items()]


def _listed(name: str, values: list[Any]) -> Listed:
    is_nested = all(isinstance(value, list) for value in values)
    return Listed(name, [list(map(cell_text, row)) for row in (values if is_nested else [values])], is_bracketed=True)
