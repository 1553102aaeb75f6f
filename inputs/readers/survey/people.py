"""Whether a text names a kind of respondent, or could name a person."""

from __future__ import annotations

import re

_ROLE = re.compile(
    r"(?i)\b(?:expert|user|student|teacher|faculty|staff|admin\w*|employee|personnel|professional|developer|programmer|"
    r"engineer|farmer|owner|customer|client|cashier|manager|officer|official|instructor|professor|parent|nurse|doctor|"
    r"patient|resident|member|worker|tester|evaluator|respondent|participant|specialist|practitioner|technician|"
    r"learner|librarian|driver|vendor|seller|buyer|guest|alumni|beneficiar\w+|stakeholder|technical|group|other|male|female|"
    r"junior|senior|school|college|grade|year|stated|public|private|system|test|before|after)s?\b"
)
# Endings of abstract nouns, as in Functional Suitability or Computer Science.
_ABSTRACT = re.compile(r"(?i)\w{3}(?:ility|urity|ality|ness|iency|tion|ment|ology|ering|ience|mance|face)\b")
_TITLE = re.compile(r"(?i)(?:mr|mrs|ms|dr|engr|prof|atty|sir|ma'?am)\b")
_PARTICLES = frozenset({"de", "del", "dela", "delos", "la", "los", "da", "dos", "van", "von", "bin", "binti", "al"})


def is_role(text: str) -> bool:
    return bool(_ROLE.search(text)) and not _TITLE.match(text) and "@" not in text


def could_name_someone(text: str, *, fewest_words: int = 1) -> bool:
    """By its shape alone: an address, or a few capitalised words that are no role or subject."""
    if "@" in text or _TITLE.match(text):
        return True
    words = [word for word in text.replace(",", " ").split() if word not in _PARTICLES]
    if is_role(text) or _ABSTRACT.search(text) or re.search(r"\d", text) or not fewest_words <= len(words) <= 5:
        return False
    return not any(word[0].islower() for word in words) and not (len(words) == 1 and text.isupper())
