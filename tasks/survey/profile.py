"""The `profile` parameter: the respondents' background as counts, each written `question,answer,count`."""

from __future__ import annotations

import csv
import io
from collections.abc import Sequence

from inputs.text import checked_name, clean
from metrics.errors import InputError
from metrics.limits import DESCRIBED_COLUMNS, SURVEY_RESPONDENTS
from metrics.survey.data import Background
from metrics.words import quoted

from ..core.options import Option, Typed

_LONGEST_ENTRY, _MOST_ANSWERS = 1000, 400


def _questions(typed: Typed) -> tuple[Background, ...]:
    questions: dict[str, dict[str, int]] = {}
    for entry in (clean(value)[:_LONGEST_ENTRY] for value in typed.values):
        *names, count = map(str.strip, next(csv.reader([entry or ","])))
        if len(names) != 2 or not all(names) or not count.isdecimal() or not int(count):
            raise InputError(
                "profile", f"{quoted(entry)} is not a question, an answer and a count, as in Sex,Female,12."
            )
        question, answer = (checked_name(name, "profile", "A question or answer") for name in names)
        counts = questions.setdefault(question, {})
        counts[answer] = int(count)
        if (
            sum(counts.values()) > SURVEY_RESPONDENTS
            or len(counts) > _MOST_ANSWERS
            or len(questions) > DESCRIBED_COLUMNS
        ):
            raise InputError("profile", f"The profile is too large at {quoted(entry)}. Check its counts.")
    return tuple(Background(name, counts) for name, counts in questions.items())


def as_entries(questions: Sequence[Background]) -> list[str]:
    written = io.StringIO()
    csv.writer(written).writerows((each.name, *pair) for each in questions for pair in each.counts.items())
    return written.getvalue().splitlines()


PROFILE: Option[tuple[Background, ...]] = Option(
    "profile", "Respondents’ background", "hidden", "text", _questions, (), hint="As in Sex,Female,12; may be repeated."
)
