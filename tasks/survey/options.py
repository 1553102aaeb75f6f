"""The survey's own parameters."""

from __future__ import annotations

import re

from inputs.text import checked_name
from metrics.limits import SURVEY_POINTS

from ..core import options
from ..core.options import Option, Typed

_BETWEEN = re.compile(r";|(?<=\d),(?![\d\s–-]*(?:[,;]|$))(?=[^:;]{1,200}:)")


def _entries(typed: Typed) -> tuple[str, ...]:
    """A parameter that was repeated, or typed once with semicolons, or with commas between whole criteria."""
    return tuple(entry.strip() for value in typed.values for entry in _BETWEEN.split(value) if entry.strip())


def _answers(typed: Typed) -> tuple[str, ...]:
    return tuple(checked_name(word, "answer", "An answer") for word in options.items(typed.values))


COLUMNS = {
    "item": "Column of ratings; may be repeated",
    "group": "Column of respondent groups",
    "background": "Column for the table of respondents; may be repeated",
}

# What the reader is told.
POINTS = options.whole_number(
    "points", "Points on the scale", "reading", 2, SURVEY_POINTS, 0, "Left empty, it is 5 unless the answers differ."
)
LOWEST = options.whole_number("lowest", "Lowest point", "reading", -5, 1, 2, "Left empty, it is 1.")
ANSWER: Option[tuple[str, ...]] = Option(
    "answer", "Answers, from low to high", "reading", "text", _answers, (), hint="As in Poor; Fair; Good; Very good."
)
CRITERION: Option[tuple[str, ...]] = Option(
    "criterion",
    "Criteria, with their items",
    "reading",
    "text",
    _entries,
    (),
    hint="As in Usability:1-4; Security:5-8.",
)
READING_OPTIONS = (CRITERION, POINTS, LOWEST, ANSWER)

# What the analysis is told.
INSTRUMENT = options.choice(
    "instrument",
    "Questionnaire",
    "data",
    {
        "": "Automatic",
        "likert": "Rating scale",
        "sus": "System Usability Scale",
        "sus_positive": "SUS with only positive statements",
    },
)
REVERSE: Option[tuple[str, ...]] = Option(
    "reverse", "Items to reverse", "data", "text", _entries, (), hint="Negative statements, by number, as in 3, 7."
)
