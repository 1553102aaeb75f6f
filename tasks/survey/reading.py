"""Reads a questionnaire in any of its layouts. Only statements, ratings and groups get past this step."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import replace

from inputs.files.sheet import Sheet, cells_from_rows
from inputs.files.source import Source, encoding_notices
from inputs.readers.survey.headings import OTHER_CRITERION, coded_criteria
from inputs.readers.survey.layout import Layout, find_layout
from inputs.readers.survey.means import read_means
from inputs.readers.survey.responses import read_responses, without_summaries
from inputs.readers.survey.scales import Stated
from inputs.readers.survey.sheet import ResponseSheet
from inputs.readers.survey.statements import StatementTable
from inputs.readers.survey.tally import read_tally
from metrics.errors import InputError, TooMuchError
from metrics.limits import SURVEY_ITEMS
from metrics.notice import Alternative, Notice
from metrics.survey.data import Item, Responses, Survey
from metrics.words import counted, listed, quoted, shortened

from ..columns.opening import (
    PREVIEW_CHARACTERS,
    PREVIEW_COLUMNS,
    PREVIEW_ROWS,
    in_columns,
    offer_sheets,
    origin,
    sheets_to_try,
)
from ..core.choice import NONE
from ..core.parameters import Parameters
from ..core.reading import ReadingLog
from ..core.reading_options import FOOTER, HEADER
from .criteria import as_parameter, positions_by_criterion, with_given_criteria
from .options import ANSWER, CRITERION, INSTRUMENT, LOWEST, POINTS
from .permanent import first_rows
from .picking import pick_columns
from .profile import PROFILE
from .sure import sure_layout
from .usability import beside_sus, is_called_sus, only_sus


def as_sheets(source: Source) -> Source:
    """JSON with a record for each respondent is a sheet too."""
    return source if source.json is None else in_columns(source)


def read_survey(sources: Sequence[Source], read_options: Parameters, reading_log: ReadingLog) -> Survey:
    source = as_sheets(sources[0])
    if len(sources) > 1:
        raise InputError(
            "file", f"{len(sources)} files were given, and this page reads one. Join them, with a column called Group."
        )
    if source.too_much:
        raise TooMuchError(source.field, source.too_much)
    if not source.sheets:
        raise InputError(source.field, "This holds no table. Download the responses as CSV or Excel, and upload that.")
    # The usual notice of a guessed encoding would quote respondents' names.
    sheets = sheets_to_try(read_options, reading_log, replace(source, guessed_encoding=""), set())
    if len(sheets) > 1:
        # Responses tell more than a tally or the means that were made from them.
        ranks = {Layout.RESPONSES: 0, Layout.TALLY: 1, Layout.MEANS: 2, None: 3}
        sheets.sort(key=lambda sheet: ranks[sure_layout(sheet)])
    return read_sheet(source, sheets[0], read_options, reading_log)


def read_sheet(source: Source, sheet: Sheet, read_options: Parameters, reading_log: ReadingLog) -> Survey:
    offer_sheets(read_options, reading_log, source, sheet)
    lowest = read_options.get(LOWEST) if read_options.value(LOWEST.name) else None
    stated = Stated(read_options.get(POINTS) or None, lowest, read_options.get(ANSWER))
    layout, table = find_layout(sheet, source.field, stated, read_options.get(HEADER))
    reading_log.summarise(f"Read {layout.value} from {origin(source, sheet)}")
    if isinstance(table, StatementTable):
        whole, notices = (read_tally if layout is Layout.TALLY else read_means)(table, stated)
        survey = only_sus(whole, read_options.get(INSTRUMENT))
        if others := len(whole.items) - len(survey.items):
            notices.append(beside_sus(others))
    else:
        survey, notices = _read_responses(table, stated, read_options, reading_log)
    _check_length(len(survey.items), source.field)
    if profile := read_options.get(PROFILE):
        survey = replace(survey, background=profile)
    if entries := read_options.get(CRITERION):
        survey = replace(survey, items=tuple(with_given_criteria(survey.items, entries)))
    reading_log.summarise(f"Read {_contents(survey, layout)} from {origin(source, sheet)}")
    reading_log.note(*notices, *_criteria_notices(survey.items, is_given=bool(entries)), *_encoding(source, survey))
    rows = first_rows(survey, PREVIEW_ROWS + 1)
    reading_log.show([shortened(text, PREVIEW_CHARACTERS) for text in row[:PREVIEW_COLUMNS]] for row in rows)
    return survey


def _read_responses(
    sheet: ResponseSheet, stated: Stated, read_options: Parameters, reading_log: ReadingLog
) -> tuple[Survey, list[Notice]]:
    reading_log.note(*sheet.notices)
    keeps_all = read_options.get(FOOTER) == "keep"
    if not keeps_all:
        sheet, notices = without_summaries(sheet)
        reading_log.note(*notices)
    rated, group, background = pick_columns(sheet, read_options, reading_log)
    _check_length(len(rated), sheet.field)
    survey, notices = read_responses(sheet, rated, group, background, stated, keeps_all=keeps_all)
    return replace(survey, is_called_sus=is_called_sus(sheet.columns, survey)), notices


def _check_length(items: int, field: str) -> None:
    if items > SURVEY_ITEMS:
        raise TooMuchError(field, f"There are {items:,} items, and the limit is {SURVEY_ITEMS}. Report them in parts.")


def _contents(survey: Survey, layout: Layout) -> str:
    items = counted(len(survey.items), *(("criterion", "criteria") if survey.lists_criteria else ("statement",)))
    groups = f" in {counted(len(survey.groups), 'group')}" if survey.groups else ""
    if isinstance(survey.answers, Responses):
        return f"the ratings of {items} by {counted(len(survey.answers.answers), 'respondent')}{groups}"
    return f"{layout.value} for {items}{groups}"


def _criteria_notices(items: Sequence[Item], *, is_given: bool) -> list[Notice]:
    positions = positions_by_criterion(items)
    if is_given:
        if OTHER_CRITERION not in positions:
            return []
        message = f"The items in no criterion ({positions[OTHER_CRITERION]}) are under {quoted(OTHER_CRITERION)}."
        return [Notice("criteria_guessed", message)]
    if positions:
        found = listed((f"{quoted(name)} ({numbers})" for name, numbers in positions.items()), 12)
        none = Alternative("Use no criteria", {CRITERION.name: NONE})
        return [Notice("criteria_guessed", f"The criteria found, with their items, are {found}.", (none,))]
    if coded := coded_criteria(items):
        by_code = Alternative("Group them by their codes", {CRITERION.name: as_parameter(coded)})
        return [Notice("criteria_guessed", "The items were not grouped into criteria.", (by_code,))]
    return []


def _encoding(source: Source, survey: Survey) -> list[Notice]:
    kept = [*([item.wording] for item in survey.items), *([group] for group in survey.groups)]
    return encoding_notices(replace(source, sheets=(Sheet("", cells_from_rows(kept, 1)),)))
