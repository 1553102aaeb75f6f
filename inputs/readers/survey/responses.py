"""From the chosen columns of a sheet to each respondent's answers and group."""

from __future__ import annotations

from collections import Counter
from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

from inputs.left_out import NAMED_LINES, rows_notice
from inputs.text import label_key
from metrics.errors import InputError
from metrics.expression import Flags, Integers
from metrics.limits import SURVEY_RESPONDENTS
from metrics.notice import Alternative, Notice
from metrics.survey.data import Item, Responses, Scale, Survey
from metrics.words import quoted

from .answers import Answer, is_skip
from .background import background_of
from .headings import NO_GROUP, SUMMARY_LABEL, criterion_name, is_sentence, items_of, with_criteria
from .scales import Key, Stated, find_key, nearest_key, off_scale, scale_notices
from .sheet import Column, ResponseSheet, too_many_respondents

_KEEP = Alternative("They are respondents", {"footer": "keep"})


def left_out(sheet: ResponseSheet, rows: Flags, kind: str, *others: Alternative) -> list[Notice]:
    numbers = sheet.row_numbers[rows]
    if not len(numbers) or sheet.is_turned:
        return []
    return [rows_notice("rows_skipped", numbers[:NAMED_LINES].tolist(), len(numbers), kind, *others)]


def without_summaries(sheet: ResponseSheet) -> tuple[ResponseSheet, list[Notice]]:
    rows = sheet.labelled_summaries
    return sheet.only(~rows), left_out(sheet, rows, "of totals, averages or headings", _KEEP)


def read_responses(
    sheet: ResponseSheet,
    rated: Sequence[Column],
    group: Column | None,
    background: Sequence[Column],
    stated: Stated,
    *,
    keeps_all: bool,
) -> tuple[Survey, list[Notice]]:
    filled = np.sum([column.is_filled for column in rated], axis=0)
    is_summary = np.zeros(len(filled), dtype=bool) if keeps_all else _unlabelled_summaries(sheet, rated, filled)
    is_blank = ~np.any([column.is_filled for column in sheet.columns], axis=0)
    notices = left_out(sheet, is_summary, "of totals, averages or notes", _KEEP)
    notices += left_out(sheet, (filled == 0) & ~is_blank, "without any rating")
    places = [sheet.columns.index(column) for column in rated]
    group_place = None if group is None else sheet.columns.index(group)
    background_places = [sheet.columns.index(column) for column in background]
    sheet = sheet.only((filled > 0) & ~is_summary)
    if len(sheet.row_numbers) > SURVEY_RESPONDENTS:
        raise too_many_respondents(sheet.field)
    rated = [sheet.columns[place] for place in places]
    if empty := next((column for column in rated if not column.is_filled.any()), None):
        raise InputError("item", f"Nobody answered {quoted(empty.name)}. Leave it out of the rating columns.")
    keys, scale, said = _keys(rated, stated)
    answers = np.column_stack([_values(sheet, column, key) for column, key in zip(rated, keys, strict=True)])
    skipped = ~np.column_stack([column.is_filled for column in rated])
    groups, group_of = ((), None) if group_place is None else _groups(sheet.columns[group_place])
    questions = {
        each.name: each for each in (background_of(sheet.columns[place]) for place in background_places) if each.counts
    }
    responses = Responses(answers, skipped, group_of)
    return Survey(tuple(_items(rated)), scale, responses, groups, background=tuple(questions.values())), [
        *said,
        *notices,
    ]


def _unlabelled_summaries(sheet: ResponseSheet, rated: Sequence[Column], filled: Integers) -> Flags:
    """Rows of other numbers than answers, where no respondent is named or below the last one."""
    answered = np.sum([column.is_answer for column in rated], axis=0)
    before = sheet.columns[: sheet.columns.index(rated[0])]
    is_unnamed = ~np.any([column.is_filled for column in before], axis=0) if before else False
    is_labelled = np.any([column.matches(SUMMARY_LABEL) for column in before], axis=0) if before else False
    fractions = np.sum([column.matches(r"\d[.,]\d*[1-9]") for column in rated], axis=0)
    last = np.flatnonzero((answered == filled) & (filled > 0))
    is_below = np.arange(len(filled)) > (last[-1] if len(last) else len(filled))
    is_odd = (2 * answered <= filled) & (filled > 1)
    is_note = is_below & (answered == 0) & (filled == 1) & rated[0].matches(r"\S\s+\S+\s+\S|:") & (len(rated) > 2)
    is_bare = is_unnamed if before else is_below & (fractions > 1)
    found: Flags = (is_labelled & (answered < filled)) | (is_bare & (is_odd | (fractions > 1))) | is_note
    return found


def _answers(columns: Sequence[Column]) -> list[Answer]:
    """The commonest first."""
    counts: Counter[Answer] = Counter()
    for column in columns:
        for _, answer, count in column.present:
            if answer:
                counts[answer] += count
    return [answer for answer, _ in counts.most_common()]


def _keys(rated: Sequence[Column], stated: Stated) -> tuple[list[Key], Scale, list[Notice]]:
    """One key for all, unless some columns have the words of another scale of the same length."""
    answers = _answers(rated)
    if key := find_key(answers, stated):
        return [key] * len(rated), key.scale, scale_notices(key, answers, stated)
    main = nearest_key(answers, stated)
    same_length = Stated(len(main.scale.points), main.scale.lowest)
    apart = [
        column
        for column in rated
        if 2 * sum(n for _, a, n in column.present if main.value(a) is None) > column.is_filled.sum()
    ]
    shared = find_key(_answers(apart), same_length)
    own = {column: shared or nearest_key(_answers([column]), same_length) for column in apart}
    keys = [own.get(column, main) for column in rated]
    said = [notice for key in keys for notice in scale_notices(Key(key.scale, key.values), answers, Stated())]
    return keys, Scale(main.scale.lowest, main.scale.highest), list({each.message: each for each in said}.values())


def _values(sheet: ResponseSheet, column: Column, key: Key) -> NDArray[np.int8]:
    values = [key.value(answer) for answer in column.answers]
    is_wrong = column.is_filled & ~column.where([value is not None for value in values])
    if is_wrong.any():
        row = int(np.argmax(is_wrong))
        text = column.dictionary[int(column.codes[row])].as_py().strip()
        raise off_scale(sheet.place(row, column), text, key.scale, sheet.field)
    return np.array([key.scale.lowest if value is None else value for value in values], dtype=np.int8)[column.codes]


def _groups(column: Column) -> tuple[tuple[str, ...], NDArray[np.int8] | None]:
    """In the order that they first occur, however they are spelled."""
    codes, firsts = np.unique(column.codes, return_index=True)
    names: dict[str, str] = {}
    places = np.zeros(len(column.texts), dtype=np.int8)
    for code in codes[np.argsort(firsts)].tolist():
        name = NO_GROUP if is_skip(column.texts[code]) else column.texts[code]
        names.setdefault(label_key(name), name)
        places[code] = list(names).index(label_key(name))
    return (tuple(names.values()), places[column.codes]) if len(names) > 1 else ((), None)


def _items(rated: Sequence[Column]) -> list[Item]:
    """Criteria may also stand in merged cells above the headings."""
    wordings = [column.heading or f"Item {number}" for number, column in enumerate(rated, 1)]
    items = items_of([f"Item {text}" if text.isdigit() else text for text in wordings])
    above = [column.above for column in rated if column.above]
    is_title = any(is_sentence(text) or ":" in text for text in above)
    if items[0].criterion or not rated[0].above or len(above) < 2 or is_title:
        return items
    criterion, grouped = "", []
    for column, item in zip(rated, items, strict=True):
        criterion = criterion_name(column.above) or criterion
        grouped.append(Item(item.wording, criterion))
    return with_criteria(grouped)
