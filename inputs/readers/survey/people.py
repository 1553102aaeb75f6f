"""Whether a text names a kind of respondent or a person, and whether a column of words is safe to print."""

from __future__ import annotations

import re
from collections.abc import Collection, Mapping
from enum import IntEnum, auto

from inputs.roles import roles_of
from metrics.limits import LONGEST_LABEL

from .headings import Topic, is_sentence, topic_of

_PERSON = (
    r"(?:expert|user|student|teacher|faculty|staff|admin\w*|employee|personnel|professional|developer|programmer|"
    r"engineer|farmer|owner|customer|client|cashier|manager|officer|official|instructor|professor|parent|nurse|doctor|"
    r"patient|resident|member|worker|tester|evaluator|respondent|participant|specialist|practitioner|technician|"
    r"learner|librarian|driver|vendor|seller|buyer|guest|alumni|beneficiar\w+|stakeholder|operator|author|person)s?"
)
_OTHER_KIND = (
    r"(?:technical|group|other|male|female|junior|senior|school|college|grade|year|stated|public|private|system|test|"
    r"before|after|yes|no|true|false)s?"
)
# Endings that only occupations have, as in Technologist, Analyst, Physician and Accountant.
_OCCUPATION = r"\w{3,}(?:ist|yst|ician|arian|tant|ator|isor)s?"
_ROLE = re.compile(rf"(?i)\b(?:{_PERSON}|{_OTHER_KIND}|{_OCCUPATION})\b")
# Endings of abstract nouns, as in Functional Suitability or Computer Science.
_ABSTRACT = re.compile(r"(?i)\w{3}(?:ility|urity|ality|ness|iency|tion|ment|ology|ering|ience|mance|face)\b")
_TITLE = re.compile(r"(?i)(?:mr|mrs|(?-i:[Mm]s)|dr|engr|prof|atty|sir|ma'?am)\b")
_PARTICLES = frozenset({"de", "del", "dela", "delos", "la", "los", "da", "dos", "van", "von", "bin", "binti", "al"})
# What parts a name from its role, as in "Ana Cruz (Farmer)" and "Farmer - Ana".
_BETWEEN_PARTS = re.compile(r"[(),/:;|–—]| - ")
# "Tester", "Patient name" and "Checked by", but not "Type of patient".
_ASKS_WHO = re.compile(rf"(?i)(?:\w+ )?{_PERSON}(?:’s|'s)?(?: ?name)?|name of .*{_PERSON}|.* by|who\b.*")
_ASKS_PRIVATELY = re.compile(r"(?i)e-?mail|address|comment|suggest|feedback|(?:sur|first|last|full|nick|user) ?name")
# As in 2026-03-09, 9/3/26, 10:15 and 9 March 2026.
_DATE = re.compile(
    r"(?i)\d{1,4}([-/.])\d{1,2}\1\d{2,4}|\d:\d\d|\b(?:jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)[a-z]*\W+\d{2}"
)
_MOSTLY_DIFFERENT, _NEARLY_ALL_DIFFERENT = 0.5, 0.75
_LONGEST_CATEGORY_WORDS = 12


class Risk(IntEnum):
    """That a column holds names, addresses, dates or free text. Single words are `POSSIBLE`: Ana looks like Phone."""

    NONE = auto()
    POSSIBLE = auto()
    LIKELY = auto()
    CERTAIN = auto()


def is_role(text: str) -> bool:
    return bool(_ROLE.search(text)) and not _TITLE.match(text) and "@" not in text and not _name_beside_role(text)


def could_name_someone(text: str, *, fewest_words: int = 1) -> bool:
    """By its shape alone: an address, or a few capitalised words that are no role or subject."""
    if "@" in text or _TITLE.match(text):
        return True
    return _has_shape_of_name(_name_beside_role(text) or text, fewest_words)


def _has_shape_of_name(text: str, fewest_words: int = 1) -> bool:
    words = [word for word in text.replace(",", " ").split() if word not in _PARTICLES]
    if _ROLE.search(text) or _ABSTRACT.search(text) or re.search(r"\d", text) or not fewest_words <= len(words) <= 5:
        return False
    return all(word[0].isalpha() and not word[0].islower() for word in words) and not (
        len(words) == 1 and text.isupper()
    )


def _name_beside_role(text: str) -> str:
    """The "Ana Cruz" of "Ana Cruz (Farmer)" or of "Teacher Ana Cruz"."""
    if not _ROLE.search(text):
        return ""
    after_role = re.fullmatch(rf"(?i){_PERSON} (.+)", text)
    parts = [*_BETWEEN_PARTS.split(text), after_role[1] if after_role else ""]
    return next((part for part in map(str.strip, parts) if _has_shape_of_name(part)), "")


def risk_of(heading: str, counts: Mapping[str, int]) -> Risk:
    """`counts` has each different text of the column, and how often it occurs."""
    heading = heading.replace("_", " ")
    topic = topic_of(heading)
    if topic in (Topic.NAME, Topic.COMMENT, Topic.TIME) or (topic is None and _ASKS_PRIVATELY.search(heading)):
        return Risk.CERTAIN
    if any("@" in text or len(text) > LONGEST_LABEL or (" " in text and _TITLE.match(text)) for text in counts):
        return Risk.CERTAIN
    different = len(counts) / max(1, sum(counts.values()))
    if different > _NEARLY_ALL_DIFFERENT or 2 * sum(bool(_DATE.search(text)) for text in counts) > len(counts):
        return Risk.CERTAIN
    if all(is_role(text) and not _is_free_text(text) for text in counts):
        return Risk.NONE
    if topic is Topic.PERSON or (topic is None and _ASKS_WHO.fullmatch(heading)):
        are_codes = all(re.fullmatch(r"[A-Za-z]{0,2}[ _-]?\d+|[A-Z]", text) for text in counts)
        return Risk.LIKELY if are_codes else Risk.CERTAIN
    if topic is Topic.VERDICT or any(map(_is_free_text, counts)):
        return Risk.LIKELY
    if different > _MOSTLY_DIFFERENT and len(counts) > 2 and topic not in (Topic.ABOUT, Topic.GROUP):
        return Risk.LIKELY
    if topic is Topic.ABOUT:
        return Risk.NONE
    if topic is None and any(count == 1 and _is_remark(text) for text, count in counts.items()):
        return Risk.LIKELY
    return _risk_of_names(heading, counts)


def _is_free_text(text: str) -> bool:
    words = len(text.split())
    return words > _LONGEST_CATEGORY_WORDS or (words > 2 and text.endswith((".", "!")))


def _is_remark(text: str) -> bool:
    """Words that one person wrote. "Less than 2 years" is a choice that the form offered."""
    return is_sentence(text) and not re.search(r"\d", text)


def _risk_of_names(heading: str, texts: Collection[str]) -> Risk:
    # People type their names in any case.
    titled = [text.title() if text.islower() or (text.isupper() and " " in text) else text for text in texts]
    if roles_of(heading) & {"actual", "predicted", "likely_actual"} or re.search(r"(?i)\bmodel\b", heading):
        return Risk.POSSIBLE
    full_names = sum(could_name_someone(text, fewest_words=2) for text in titled)
    with_roles = [name for name in map(_name_beside_role, titled) if name]
    if any(" " in name for name in with_roles) or 2 * len(with_roles) > len(titled):
        return Risk.LIKELY
    # Among roles, one that we do not know is a role too.
    if 3 * sum(map(is_role, titled)) >= len(titled) and not with_roles:
        return Risk.NONE
    if 2 * full_names > len(titled) or re.search(r"(?i)name", heading):
        return Risk.LIKELY
    return Risk.POSSIBLE if with_roles or 2 * sum(map(could_name_someone, titled)) > len(titled) else Risk.NONE
