"""The ten statements of a SUS, among the others of a form."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import replace
from itertools import groupby
from typing import TypeVar

from inputs.readers.survey.headings import Topic
from inputs.readers.survey.sheet import Column
from metrics.notice import Alternative, Notice
from metrics.survey.data import Means, Survey, Tallies
from metrics.survey.usability import SUS_POINTS, alternating_start
from metrics.vocabulary.sus import ITEMS, find_sus
from metrics.words import counted, was

from ..core.choice import NONE
from .options import INSTRUMENT

T = TypeVar("T")


def sus_columns(columns: Sequence[Column], rated: Sequence[Column], instrument: str) -> list[Column]:
    """By their wording; or, where the student says that there is a SUS, as the only ten that fit. Otherwise none."""
    if instrument == "likert":
        return []
    if found := find_sus([column.heading for column in rated]):
        ten = [rated[place] for place in found.places]
        return ten if instrument or all(map(_is_on_five_points, ten)) else []
    if not instrument:
        return []
    fitting = list(filter(_is_on_five_points, rated))
    runs = [list(run) for is_fit, run in groupby(columns, fitting.__contains__) if is_fit]
    tens = [run for run in (fitting, *runs) if len(run) == ITEMS]
    if len(tens) == 1 or len(fitting) == ITEMS:
        return tens[0]
    start = alternating_start(list(map(_mean_answer, fitting)))
    return [] if start is None else fitting[start : start + ITEMS]


def _mean_answer(column: Column) -> float:
    total = sum((answer.number or 0) * count for _, answer, count in column.present if answer)
    return total / max(1, int(column.is_filled.sum()))


def is_called_sus(columns: Sequence[Column], survey: Survey) -> bool:
    """Ten items such as Q1 to Q10, beside a column such as "SUS score"."""
    has_scores = any(column.topic is Topic.SCORE and "sus" in column.heading.casefold() for column in columns)
    return has_scores and len(survey.items) == ITEMS and survey.scale.points == SUS_POINTS


def _is_on_five_points(column: Column) -> bool:
    return all(answer.number in (None, *SUS_POINTS) for _, answer, _ in column.present if answer)


def only_sus(survey: Survey, instrument: str) -> Survey:
    """Of a tally or a table of means that holds a SUS, those ten rows in their order."""
    found = find_sus([item.wording for item in survey.items])
    if not found or instrument == "likert" or survey.scale.points != SUS_POINTS:
        return survey

    def picked(row: Sequence[T]) -> tuple[T, ...]:
        return tuple(row[place] for place in found.places)

    answers = survey.answers
    if isinstance(answers, Tallies):
        if not answers.counts[:, list(found.places)].any(axis=(1, 2)).all():
            return survey
        answers = Tallies(answers.counts[:, list(found.places)])
    elif isinstance(answers, Means):
        answers = replace(answers, means=tuple(map(picked, answers.means)), sds=tuple(map(picked, answers.sds)))
    return replace(survey, items=picked(survey.items), answers=answers)


def as_ratings(columns: Sequence[str]) -> dict[str, list[str]]:
    """The parameters that report the statements beside a SUS."""
    return {INSTRUMENT.name: ["likert"], "item": list(columns) or [NONE]}


def beside_sus(count: int, columns: Sequence[str] = ()) -> Notice:
    message = (
        f"The 10 statements of the System Usability Scale were found, and {counted(count, 'other statement')} "
        f"{was(count)} left out. Those need a section of their own."
    )
    button = "Report the others instead" if columns else "Report all as a rating scale"
    return Notice("sus_recognised", message, (Alternative(button, as_ratings(columns)),))
