"""The rating columns and the group column of a sheet of responses: as the student chose, or else guessed."""

from __future__ import annotations

from collections.abc import Sequence
from typing import NamedTuple

from inputs.readers.survey.background import background_columns, could_be_background
from inputs.readers.survey.columns import MOST_GROUPS, could_be_groups, group_column, rating_columns
from inputs.readers.survey.headings import VOUCHED_HEADING, Topic
from inputs.readers.survey.sheet import Column, ResponseSheet
from inputs.text import clean, find_named
from metrics.errors import InputError
from metrics.notice import Alternative, Notice
from metrics.words import listed, quoted, was

from ..core.choice import NONE, Choice
from ..core.parameters import Parameters
from ..core.reading import ReadingLog
from .options import INSTRUMENT
from .usability import beside_sus, sus_columns

MOST_BUTTONS = 4


class Picked(NamedTuple):
    rated: list[Column]
    group: Column | None
    background: list[Column]


def pick_columns(sheet: ResponseSheet, read_options: Parameters, reading_log: ReadingLog) -> Picked:
    """The pickers are recorded before any refusal, and none offers a column of names or comments."""
    named, group_name = [name for name in read_options.values("item") if name != NONE], read_options.value("group")
    chosen, group = [find_named(sheet.columns, name) for name in named], find_named(sheet.columns, group_name)
    others = [column for column in sheet.columns if column is not group]
    rated = [column for column in sheet.columns if column in chosen] if named else rating_columns(others)
    rest = [column for column in sheet.columns if column not in rated]
    ten = sus_columns(sheet.columns, rated, read_options.get(INSTRUMENT))
    beside = [column for column in rated if column not in ten] if ten else []
    rated = ten or rated
    group = group if group_name else group_column(rest)
    ratable = [column for column in sheet.columns if column.share_of_answers >= 0.5 or column in (*rated, *beside)]
    groupable = [column for column in rest if could_be_groups(column)]
    if ratable:
        reading_log.ask(Choice("item", "Rating columns", _names(ratable), _names(rated), not named, many=True))
    if groupable or group_name:
        selected = group.name if group and group in groupable else NONE
        options = (NONE, *_names(groupable))
        reading_log.ask(Choice("group", "Respondent groups", options, (selected,), not group_name, optional=True))
    for field, name in (*(("item", name) for name in named), ("group", group_name)):
        if name not in ("", NONE) and not find_named(sheet.columns, name):
            headings = listed((quoted(column.name) for column in sheet.columns), 12)
            raise InputError(field, f"There is no column called {quoted(clean(name))}. The columns are {headings}.")
    _check(sheet, rated, group, groupable)
    rest = [column for column in rest if column is not group]
    background = _pick_background(sheet, rest, rated, read_options, reading_log)
    if beside:
        reading_log.note(beside_sus(len(beside), _names(beside)))
    reading_log.note(*_left_out(rest, [*rated, *beside], ratable))
    if group is None and not group_name:
        reading_log.note(*_possible_groups(groupable))
    return Picked(rated, group, background)


def _pick_background(
    sheet: ResponseSheet,
    rest: Sequence[Column],
    rated: Sequence[Column],
    read_options: Parameters,
    reading_log: ReadingLog,
) -> list[Column]:
    offered, names = list(filter(could_be_background, rest)), read_options.values("background")
    chosen = {name: find_named(sheet.columns, name) for name in names if name != NONE}
    usual = background_columns(sheet.columns, rest, min(rated, key=sheet.columns.index))
    selected = [column for column in offered if column in chosen.values()] if names else usual
    if offered:
        label = "In the table of respondents"
        reading_log.ask(
            Choice("background", label, _names(offered), _names(selected), not names, many=True, optional=True)
        )
    # One that has since become the group or a rating just leaves the table.
    if faulty := [
        name for name, column in chosen.items() if column is None or (column in rest and column not in offered)
    ]:
        raise InputError(
            "background",
            f"{quoted(clean(faulty[0]))} cannot be in the table of respondents. "
            "Choose a column with a few answers that repeat, and that identify nobody.",
        )
    return selected


def _possible_groups(groupable: Sequence[Column]) -> list[Notice]:
    headed = [column for column in groupable if column.topic is Topic.GROUP and len(column.counts_by_text) > 1]
    return [
        Notice(
            "groups_offered",
            f"{quoted(column.name)} was not used for the groups, since its answers could be people’s names.",
            (Alternative("They are groups", {"group": column.name}),),
        )
        for column in headed[:1]
    ]


def _names(columns: Sequence[Column]) -> tuple[str, ...]:
    return tuple(column.name for column in columns)


def _check(sheet: ResponseSheet, rated: Sequence[Column], group: Column | None, groupable: Sequence[Column]) -> None:
    if not rated:
        raise InputError(
            sheet.field,
            "No column of ratings was found. Give a row for each respondent, a tally headed 5, 4, 3, 2, 1, or a table "
            "of statements and their means. "
            "If the answers are words, list them from low to high in the reading options.",
        )
    for column in rated:
        if column.is_filled.any() and not column.is_answer.any():
            raise InputError(
                "item",
                f"Column {quoted(column.name)} holds no ratings. "
                "Leave it out, or list your scale’s answers in the reading options.",
            )
    if group in rated and group:
        raise InputError("group", f"{quoted(group.name)} is a rating column. Choose another for the groups.")
    if group and group not in groupable:
        raise InputError(
            "group",
            f"Column {quoted(group.name)} could identify people, so it cannot be the group. Choose a column with up to "
            f"{MOST_GROUPS} kinds of respondent, such as experts and users, "
            f"and head it {quoted(VOUCHED_HEADING)}.",
        )


def _left_out(rest: Sequence[Column], rated: Sequence[Column], ratable: Sequence[Column]) -> list[Notice]:
    if not rest:
        return []
    doubtful = [column for column in rest if column in ratable and column.topic in (None, Topic.COMMENT, Topic.SCORE)]
    buttons = tuple(
        Alternative(f"Use {quoted(column.name)}", {"item": _names([*rated, column])})
        for column in doubtful[:MOST_BUTTONS]
    )
    names = listed((quoted(column.name) for column in rest), 30)
    return [Notice("columns_left_out", f"{names} {was(len(rest))} not used as ratings.", buttons)]
