"""Whether data that came from elsewhere is actual and predicted measurements."""

from __future__ import annotations

from collections.abc import Iterator

from inputs.files.source import Source
from metrics.vocabulary.models import models_in

from ..columns.cases import Cases, is_measured, recognise_cases
from ..core.evidence import Evidence


def recognise(source: Source) -> Iterator[Evidence]:
    return recognise_cases(source, "a table of actual and predicted numbers", _fits)


def _fits(cases: Cases) -> bool:
    is_measurement = cases.actual is not None and is_measured(cases.actual) and not cases.is_ranked
    of_models = (column for column in cases.table.columns if column is not cases.actual and models_in(column.name))
    return is_measurement and any(map(is_measured, (*cases.having("predicted"), *of_models)))
