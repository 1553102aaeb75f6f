"""Whether data that came from elsewhere is one model's scores."""

from __future__ import annotations

from collections.abc import Iterator

from inputs.files.source import Source

from ..columns.cases import Cases, recognise_cases
from ..columns.contents import add_up_to_one, classes_in
from ..core.evidence import Evidence


def recognise(source: Source) -> Iterator[Evidence]:
    return recognise_cases(source, "a table of actual classes and scores", _fits)


def _fits(cases: Cases) -> bool:
    has_two_classes = cases.classes is not None and len(classes_in(cases.classes)) == 2
    return (has_two_classes and len(cases.scores) == 1) or add_up_to_one(cases.scores)
