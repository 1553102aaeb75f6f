"""One number of decimals down a column whose values come from several places."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass, fields, replace

from metrics.reported import Reported
from metrics.result import Result

FEWEST_PLACES = 2


@dataclass(frozen=True, eq=False, repr=False)
class _InAColumn(Reported):
    """It keeps its value, and prints with its column's decimals."""

    column_places: int = FEWEST_PLACES

    @property
    def places(self) -> int:
        return self.column_places


def with_one_number_of_decimals(column: Mapping[str, Result]) -> dict[str, Result]:
    """As many as most of its values have: a program drops the last zeros of a few."""
    places = sorted(
        each.places if isinstance(each, Reported) else each.conventions.decimals for each in column.values()
    )
    usual = max(places[len(places) // 2], min(FEWEST_PLACES, places[-1]))
    return {label: _with_places(result, usual) for label, result in column.items()}


def _with_places(result: Result, places: int) -> Result:
    if isinstance(result, Reported):
        own = {field.name: getattr(result, field.name) for field in fields(Reported)}
        return _InAColumn(**own, column_places=places)
    return replace(result, conventions=replace(result.conventions, decimals=places))
