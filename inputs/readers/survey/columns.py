"""Which columns of a sheet of responses hold ratings, and which may part the respondents into groups."""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Sequence

from .answers import WORDINGS
from .headings import VOUCHED_HEADING, Topic, is_clause, is_code, is_item_heading, is_sentence, mentions
from .people import Risk, could_name_someone, risk_of
from .sheet import Column

MOST_GROUPS = 20
_CONSENT = re.compile(r"(?i)consent|privacy|voluntar|\bagree to\b|participat|take part|\bterms\b")
_HABIT = re.compile(
    r"(?i)(?:q?\d+\W+)?(?:how (?:many|long|old|often)|(?:number|no\.|length) of|"
    r"years? (?:of|in)|(?:in )?wh\w+ (?:year|grade))\b"
)
_QUANTITY = re.compile(r"(?i)(?:q?\d+\W+)?(?:how (?:many|old)\b|what\b.* number of)")
_OPEN_QUESTION = re.compile(r"(?i)comment|suggest|feedback|improve|\bwhy\b|\bwhat\b|\bname\b|e-?mail")
_ASKS_OPINION = re.compile(r"(?i)\brat(?:e|ing)\b|satisf|overall|\beas[ey]|useful|agree|user experience|recommend")


def asks_consent(heading: str) -> bool:
    return bool(_CONSENT.search(heading))


def asks_of_respondent(heading: str) -> bool:
    """As "Academic level", "How long have you taught?" and "What is your age?" do."""
    if _HABIT.match(heading) or _QUANTITY.match(heading):
        return True
    is_label = not is_clause(heading) or bool(re.match(r"(?i)(?:q?\d+\W+)?(?:what|which|please)\b", heading))
    return is_label and mentions(heading, Topic.ABOUT) and not _ASKS_OPINION.search(heading)


def rating_columns(columns: Sequence[Column]) -> list[Column]:
    found = [column for column in columns if _holds_ratings(column, is_first=column is columns[0])]
    habits = [column for column in found if _HABIT.match(column.heading)]
    if 2 * len(habits) < len(found):
        found = [column for column in found if column not in habits]
    kinds = {column: _kinds(column) for column in found}
    shared = Counter(kind for each in kinds.values() for kind in each)
    lone = [c for c in found if kinds[c] and all(shared[kind] == 1 for kind in kinds[c]) and not _is_surely_rated(c)]
    found = [column for column in found if column not in lone] or found
    background = _background_numbers(columns, found)
    return [column for column in found if column not in background] or found


def _background_numbers(columns: Sequence[Column], found: Sequence[Column]) -> list[Column]:
    """Small numbers that do not stand in a run of statements on one scale, such as a year level."""
    digits = [column for column in found if not _kinds(column)]
    statements = [column for column in found if column not in digits or _is_statement(column.heading)]
    are_usual = 2 * len(statements) >= len(found)
    off_scale = list(filter(_is_off_scale, digits))

    def is_background(column: Column) -> bool:
        place = columns.index(column)
        beside = [columns[each] for each in (place - 1, place + 1) if 0 <= each < len(columns)]
        is_inside = len(beside) == 2 and all(each in statements and each in digits for each in beside)
        if column in off_scale and 3 * len(off_scale) <= len(found) and not is_inside:
            return True
        if is_item_heading(column.heading) or is_code(column.heading) or _ASKS_OPINION.search(column.heading):
            return False
        if asks_of_respondent(column.heading):
            return are_usual or not (len(beside) == 2 and all(each in digits for each in beside))
        if column in statements:
            return len(digits) == 1 and len(found) > 2 and not is_clause(column.heading)
        return are_usual and not is_inside

    return list(filter(is_background, digits))


def _is_statement(heading: str) -> bool:
    is_worded = is_sentence(heading) or is_clause(heading)
    return is_item_heading(heading) or is_code(heading) or (is_worded and not asks_of_respondent(heading))


def _is_off_scale(column: Column) -> bool:
    """With too many answers beyond the scale for a slip."""
    points = column.stated.plain_scale.points
    beyond = sum(count for _, answer, count in column.present if not answer or answer.number not in points)
    return beyond > max(1, column.is_filled.sum() / 4)


def _holds_ratings(column: Column, *, is_first: bool) -> bool:
    answers = [answer for _, answer, _ in column.present if answer]
    if not answers or column.topic:
        return False
    if is_item_heading(column.heading):
        return column.share_of_answers >= 0.5 or (column.share_of_answers >= 0.2 and len(column.present) < 12)
    numbers = [answer.number for answer in answers]
    counts_rows = len(column.present) == len(column.codes) > 2 and numbers[:3] in ([0, 1, 2], [1, 2, 3])
    if _QUANTITY.match(column.heading) and not any(answer.word for answer in answers):
        return False
    if is_first and counts_rows and not is_sentence(column.heading):
        return False
    if asks_consent(column.heading) and len(column.present) <= 2 and set(numbers) == {None}:
        return column.heading.endswith(".") and not re.match(r"(?i)I\b|by\b|.*\bconsent", column.heading)
    # A statement whose answers are partly unknown words is refused by cell, not passed over.
    is_statement = is_clause(column.heading) and not _OPEN_QUESTION.search(column.heading) and len(column.present) < 12
    return column.share_of_answers >= (0.25 if is_statement and "?" not in column.heading else 0.5)


def _kinds(column: Column) -> set[str | int]:
    """Its words, and the scales that they could be on. A comment such as "Good" shares neither with the ratings."""
    words = {answer.key for _, answer, _ in column.present if answer and answer.word}
    return {*words, *(index for index, wording in enumerate(WORDINGS) if words & wording.places.keys())}


def _is_surely_rated(column: Column) -> bool:
    has_digits = any(answer and not answer.word for _, answer, _ in column.present)
    is_full = column.share_of_answers == 1 and column.is_filled.mean() > 0.5
    is_statement = is_sentence(column.heading) and not _OPEN_QUESTION.search(column.heading)
    return has_digits or is_item_heading(column.heading) or (is_full and is_statement)


def _risk_as_groups(column: Column) -> Risk:
    counts = column.counts_by_text
    if not 0 < len(counts) <= MOST_GROUPS + (column.heading == VOUCHED_HEADING):
        return Risk.CERTAIN
    if column.heading.casefold() != VOUCHED_HEADING.casefold():
        is_sparse = column.topic is None and 2 * counts.total() <= len(column.codes)
        return Risk.LIKELY if is_sparse else risk_of(column.heading, counts)
    if any("@" in text for text in counts):
        return Risk.CERTAIN
    are_people = len(counts) == counts.total() and any(could_name_someone(text, fewest_words=2) for text in counts)
    return Risk.CERTAIN if are_people else Risk.NONE


def could_be_groups(column: Column) -> bool:
    """A few short texts that repeat, and that are nobody's name, address or comment."""
    return _risk_as_groups(column) <= Risk.POSSIBLE


def group_column(columns: Sequence[Column]) -> Column | None:
    """The one that its heading and its roles show to hold the kinds of respondent. First names repeat too."""
    possible = [column for column in columns if len(column.counts_by_text) > 1 and _risk_as_groups(column) is Risk.NONE]
    headed = (column for column in possible if column.topic is Topic.GROUP)
    of_roles = (column for column in possible if column.topic is Topic.PERSON)
    return next(headed, None) or next(of_roles, None)
