"""Which columns of a sheet of responses hold ratings, and which may part the respondents into groups."""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Sequence

from inputs.text import label_key
from metrics.limits import LONGEST_LABEL

from .answers import WORDINGS
from .headings import NO_GROUP, VOUCHED_HEADING, Topic, is_clause, is_item_heading, is_sentence
from .people import could_name_someone, is_role
from .sheet import Column

MOST_GROUPS = 20
_CONSENT = re.compile(r"(?i)consent|privacy|voluntar|\bagree to\b|participat|take part|\bterms\b")
_HABIT = re.compile(
    r"(?i)(?:\d+\W+)?(?:how (?:many|long|old|often)|number of|no\. of|years? (?:of|in)|(?:in )?wh\w+ (?:year|grade))\b"
)
_OPEN_QUESTION = re.compile(r"(?i)comment|suggest|feedback|improve|\bwhy\b|\bwhat\b|\bname\b|e-?mail")
_PERSONAL = re.compile(r"(?i)name|e-?mail|comment|suggest|feedback|remark|\bby$")


def rating_columns(columns: Sequence[Column]) -> list[Column]:
    found = [column for column in columns if _holds_ratings(column, is_first=column is columns[0])]
    habits = [column for column in found if _HABIT.match(column.heading)]
    if 2 * len(habits) < len(found):
        found = [column for column in found if column not in habits]
    kinds = {column: _kinds(column) for column in found}
    shared = Counter(kind for each in kinds.values() for kind in each)
    lone = [c for c in found if kinds[c] and all(shared[kind] == 1 for kind in kinds[c]) and not _is_surely_rated(c)]
    return [column for column in found if column not in lone] or found


def _holds_ratings(column: Column, *, is_first: bool) -> bool:
    answers = [answer for _, answer, _ in column.present if answer]
    if not answers or column.topic:
        return False
    if is_item_heading(column.heading):
        return column.share_of_answers >= 0.5 or (column.share_of_answers >= 0.2 and len(column.present) < 12)
    numbers = [answer.number for answer in answers]
    counts_rows = len(column.present) == len(column.codes) > 2 and numbers[:3] in ([0, 1, 2], [1, 2, 3])
    if is_first and counts_rows and not is_sentence(column.heading):
        return False
    if _CONSENT.search(column.heading) and len(column.present) <= 2 and set(numbers) == {None}:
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


def could_be_groups(column: Column) -> bool:
    """A few short texts that repeat, and that are nobody's name, address or comment."""
    if column.topic in (Topic.NAME, Topic.COMMENT, Topic.TIME, Topic.VERDICT) or not column.texts:
        return False
    if column.topic is None and _PERSONAL.search(column.heading):
        return False
    texts = list({label_key(text): text for text, _, _ in column.present}.values())
    filled = sum(count for _, _, count in column.present)
    named = [text for text in texts if text != NO_GROUP]
    if not 0 < len(named) <= MOST_GROUPS or any("@" in text or len(text) > LONGEST_LABEL for text in texts):
        return False
    people = sum(could_name_someone(text, fewest_words=2) for text in texts)
    if column.heading.casefold() == VOUCHED_HEADING.casefold():
        return len(texts) < filled or not people
    if all(is_role(text) and len(text.split()) <= 6 and not text.endswith((".", "!")) for text in texts):
        return len(texts) < filled or not any(re.search(r"\d", text) for text in texts)
    if len(texts) > max(2, filled / 2) or len(texts) == filled:
        return False
    if column.topic is Topic.ABOUT:
        return True
    if column.topic is Topic.GROUP:
        return 2 * people <= len(texts)
    if column.topic is Topic.PERSON or any(len(text.split()) > 4 or text.endswith((".", "!")) for text in texts):
        return False
    return 2 * filled > len(column.codes) and not people


def group_column(columns: Sequence[Column]) -> Column | None:
    """The one that its heading or its roles show to hold the kinds of respondent."""
    possible = [c for c in columns if could_be_groups(c) and len({text.casefold() for text, _, _ in c.present}) > 1]
    headed = (column for column in possible if column.topic is Topic.GROUP)
    of_roles = (c for c in possible if c.topic is Topic.PERSON)
    return next(headed, None) or next(of_roles, None)
