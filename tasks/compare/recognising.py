"""Whether data that came from elsewhere is several models' predictions."""

from __future__ import annotations

from collections.abc import Iterator

from inputs.files.source import Source

from ..columns.cases import Cases, recognise_cases
from ..columns.contents import add_up_to_one, agreement, classes_in
from ..core.evidence import Evidence
from .guessing import CLEAR_AGREEMENT, label_columns


def recognise(source: Source) -> Iterator[Evidence]:
    return recognise_cases(source, "a table of several models’ predictions", _fits)


def _fits(cases: Cases) -> bool:
    actual = cases.classes
    if actual is None:
        return False
    if len(classes_in(actual)) == 2 and len(cases.scores) > 1 and not add_up_to_one(cases.scores):
        return True
    # Features can follow a "label" as closely as models do, so unnamed models need a heading that says "actual".
    alike = label_columns(cases.picks, actual) if "actual" in actual.roles else []
    agreeing = [column for column in alike if agreement(actual, column) >= CLEAR_AGREEMENT]
    return len({*cases.predicted_classes, *agreeing}) > 1
