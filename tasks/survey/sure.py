"""Whether a sheet from anywhere surely holds a questionnaire, and not a confusion matrix or predictions."""

from __future__ import annotations

from dataclasses import replace

from inputs.files.sheet import Sheet
from inputs.readers.survey.answers import read_answer
from inputs.readers.survey.columns import rating_columns
from inputs.readers.survey.headings import Topic, is_item_heading, is_sentence, topic_of
from inputs.readers.survey.layout import Layout, find_layout
from inputs.readers.survey.scales import Stated
from inputs.readers.survey.sheet import ResponseSheet
from inputs.readers.survey.statements import StatementTable
from inputs.roles import roles_of
from metrics.errors import InputError
from metrics.vocabulary.headings import heading_named

_ROWS_TRIED, _MOST_COLUMNS = 120, 500


def sure_layout(sheet: Sheet) -> Layout | None:
    if sheet.cells.num_columns > _MOST_COLUMNS:
        return None
    try:
        layout, table = find_layout(
            replace(sheet, cells=sheet.cells.slice(0, _ROWS_TRIED), overlong_row=0), "text", Stated()
        )
    except InputError:
        return None
    if isinstance(table, ResponseSheet):
        return layout if _is_responses(table) else None
    is_sure = _is_tally(table) if layout is Layout.TALLY else _is_means(table)
    return layout if is_sure and not any(map(_is_about_a_model, table.headings[: table.values[0]])) else None


def _is_about_a_model(heading: str) -> bool:
    return not is_sentence(heading) and not heading.endswith("]") and bool(roles_of(heading) & {"actual", "predicted"})


def _is_tally(table: StatementTable) -> bool:
    """The rows of a confusion matrix of grades are named like its columns."""
    headings = [table.headings[index] for index in table.values]
    if not table.labels or any(map(_is_about_a_model, table.labels)):
        return False
    is_square = len(table.labels) == len(headings)
    if is_square and all(read_answer(label) and not is_sentence(label) for label in table.labels):
        return False
    if is_square and topic_of(table.headings[table.label or 0]) not in (Topic.STATEMENT, Topic.CRITERION):
        # Classes may have long names, but their numbers do not count down.
        is_rising = headings[0].isdecimal() and headings[0] < headings[1]
        if is_rising and not all(label.endswith((".", "?")) for label in table.labels):
            return False
    is_agreement = any("agree" in heading.casefold() for heading in headings)
    return table.has_statements or all(map(is_item_heading, table.labels)) or (is_agreement and not is_square)


def _is_means(table: StatementTable) -> bool:
    """A results table has metrics, down its side or across its top."""
    names = [*table.labels, *(table.headings[index] for index in table.values)]
    if not table.has_statements or any(
        heading_named(name).is_known for name in names if name and not is_sentence(name)
    ):
        return False
    try:
        means = [table.number(line.row, index) for line in table.lines for index in table.values]
    except InputError:
        return False
    return all(1 <= mean <= 7 for mean in means if mean is not None)


def _is_responses(sheet: ResponseSheet) -> bool:
    if any(_is_about_a_model(column.heading) for column in sheet.columns):
        return False
    rated = rating_columns(sheet.columns)
    worded = [column for column in rated if _is_worded(column.heading, sheet)]
    agreeing = [column for column in rated if any("agree" in text.casefold() for text, _, _ in column.present)]
    is_export = any(column.topic is Topic.TIME for column in sheet.columns[:3])
    return max(len(worded), len(agreeing)) >= (2 if is_export else 3) and 2 * max(len(worded), len(agreeing)) > len(
        rated
    )


def _is_worded(heading: str, sheet: ResponseSheet) -> bool:
    """Turning puts every row's name in brackets like a row of a grid, even an item of a ranked list."""
    wording = heading.partition("[")[2].removesuffix("]") if sheet.is_turned else heading
    return is_item_heading(wording) or is_sentence(wording)
