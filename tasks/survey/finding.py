"""The questionnaires in a source that came from elsewhere."""

from __future__ import annotations

from collections.abc import Iterator
from functools import partial

from inputs.files.source import Source
from inputs.readers.survey.layout import Layout
from inputs.text import clean
from metrics.study.origin import Origin

from ..columns.cases import MOST_SHEETS
from ..core.evidence import Evidence
from ..core.parameters import Parameters
from ..core.reading import read_with
from .reading import read_sheet
from .sure import sure_layout

_WHAT = {
    Layout.RESPONSES: "the responses to a questionnaire",
    Layout.TALLY: "a tally of a questionnaire’s answers",
    Layout.MEANS: "the means of a questionnaire",
}


def find_surveys(source: Source) -> Iterator[Evidence]:
    for sheet in source.sheets[:MOST_SHEETS]:
        if layout := sure_layout(sheet):
            name = clean(sheet.name) if source.sheets[1:] else ""
            parameters = {"sheet": [name]} if name else {}
            reading = read_with(partial(read_sheet, source, sheet, Parameters(parameters)))
            is_private = layout is Layout.RESPONSES
            yield Evidence(_WHAT[layout], parameters, origin=Origin(sheet=name), reading=reading, is_private=is_private)
