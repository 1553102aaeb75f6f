"""The questions about the respondents themselves. Only their counts are taken, never a respondent's own answers."""

from __future__ import annotations

import re
from collections.abc import Sequence

from inputs.numbers import is_number, label_number
from inputs.roles import roles_of
from metrics.limits import DESCRIBED_CATEGORIES, LONGEST_LABEL
from metrics.survey.data import Background
from metrics.words import shortened

from ..describe.variables import in_order
from .columns import asks_consent, asks_of_respondent
from .headings import Topic, is_item_heading
from .people import Risk, risk_of
from .sheet import Column

_LARGEST_NUMBER = 10_000


def could_be_background(column: Column) -> bool:
    counts = column.counts_by_text
    if not counts or column.topic not in (None, Topic.ABOUT, Topic.GROUP, Topic.PERSON):
        return False
    if all(map(is_number, counts)):
        # Longer numbers are a telephone's or a student's.
        numbers = [label_number(text) for text in counts]
        is_small = all(number is not None and 0 <= number < _LARGEST_NUMBER for number in numbers)
        return is_small and (asks_of_respondent(column.heading) or 2 * len(counts) <= sum(counts.values()))
    return len(counts) <= DESCRIBED_CATEGORIES and risk_of(column.heading, counts) <= Risk.POSSIBLE


def background_columns(columns: Sequence[Column], unused: Sequence[Column], first_rated: Column) -> list[Column]:
    """Of the `unused`: those that ask about the respondent, or stand before the ratings with a few plain answers."""
    opening = columns[: columns.index(first_rated)]

    def is_background(column: Column) -> bool:
        counts = column.counts_by_text
        if (
            2 * sum(counts.values()) <= len(column.codes)
            or asks_consent(column.heading)
            or is_item_heading(column.heading)
        ):
            return False
        if all(map(is_number, counts)):
            return asks_of_respondent(column.heading)
        # Several boxes that were ticked stand in one cell, with semicolons.
        if risk_of(column.heading, counts) > Risk.NONE or any(";" in text for text in counts):
            return False
        is_other = roles_of(column.heading) & {"actual", "predicted"} or column.heading.endswith(".")
        is_about = column.topic is not None or asks_of_respondent(column.heading)
        return is_about or (column in opening and len(counts) > 1 and not is_other)

    return [column for column in unused if column.heading and could_be_background(column) and is_background(column)]


def background_of(column: Column) -> Background:
    counts = column.counts_by_text
    name = re.sub(r"^Q?\d+[.)] +", "", column.name).rstrip(" :*") or column.name
    return Background(shortened(name, LONGEST_LABEL), {text: counts[text] for text in in_order(counts)})
