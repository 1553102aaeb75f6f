"""One answer as people write it, and the usual words of rating scales."""

from __future__ import annotations

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property

from inputs.numbers import read_number
from inputs.text import MISSING_WORDS

# No scale of up to 11 points reaches beyond these.
LOWEST_ANSWER, HIGHEST_ANSWER = -5, 11
LONGEST_ANSWER = 260
_SKIPS = MISSING_WORDS | {"", "--", "not applicable", "no answer", "no response", "skipped", "prefer not to say"}
_NUMBER = r"(?P<number>[-−+]?\d{1,2})"
_WORD = r"(?P<word>[^\W\d]\D*?)"
_WITH_MARK = (
    re.compile(rf"[(\[]?{_NUMBER} ?[-–—=:.)\](] ?[-–—]? ?{_WORD}\)?"),
    re.compile(rf"{_WORD} ?(?:[(\[=:]|[-–—] ?) ?{_NUMBER}[)\]]?"),
)
_WITH_SPACE = (re.compile(rf"{_NUMBER} ?{_WORD}"), re.compile(rf"{_WORD} {_NUMBER}"))


def word_key(word: str) -> str:
    return " ".join(re.sub(r"[-_.!*]", " ", word).casefold().split())


@dataclass(frozen=True)
class Wording:
    """The words of one scale from low to high. Each point has its usual word first, and then its other words."""

    points: tuple[tuple[str, ...], ...]

    @cached_property
    def places(self) -> Mapping[str, int]:
        return {word_key(word): place for place, words in enumerate(self.points) for word in words}

    def spelled(self, seen: Sequence[str]) -> tuple[str, ...]:
        """Each point by the word that the data uses for it, unless that is only its initials."""
        return tuple(
            next((word for word in words if word_key(word) in seen and not word.isupper()), words[0])
            for words in self.points
        )


def _wording(words: str) -> Wording:
    return Wording(tuple(tuple(point.split("/")) for point in words.split(", ")))


def _two_sided(low: str, high: str, strong: Sequence[str]) -> list[str]:
    """Five points come first, since they are assumed where the words fit several scales."""
    bottom, top = ("/".join(f"{degree} {word}" for degree in strong for word in end.split("/")) for end in (low, high))
    mild_low, mild_high = (
        "/".join(f"{degree} {word}" for degree in ("Somewhat", "Slightly") for word in end.split("/"))
        for end in (low, high)
    )
    bad, good = low.split("/")[0], high.split("/")[0]
    neutral = f"Neutral/Undecided/Uncertain/Not Sure/Unsure/Neither/Neither {good} nor {bad}/Neither {bad} nor {good}"
    return [
        f"{bottom}, {low}, {neutral}/Moderately {good}/Fairly {good}, {high}, {top}",
        f"{bottom}, {mild_low}, {neutral}, {mild_high}, {top}",
        f"{bottom}, {low}, {high}, {top}",
        f"{bottom}, {low}, {mild_low}, {neutral}, {mild_high}, {high}, {top}",
        f"{bottom}, {low}, {mild_low}, {mild_high}, {high}, {top}",
        f"{low}, {neutral}, {high}",
    ]


def _by_degree(word: str) -> list[str]:
    none, top = f"Not {word}/Not at All {word}/Not {word} at All", f"Highly {word}/Very {word}"
    slight = f"Slightly {word}/Less {word}"
    return [
        f"{none}, {slight}/Fairly {word}, Moderately {word}, {word}, {top}",
        f"{none}, {slight}, Moderately {word}/Somewhat {word}, {top}, Extremely {word}",
        f"{none}, {slight}/Moderately {word}/Fairly {word}, {word}, {top}",
    ]


_VERY = ("Very", "Highly", "Extremely", "Strongly")
WORDINGS = tuple(
    map(
        _wording,
        (
            *_two_sided("Disagree", "Agree", ("Strongly", "Completely", "Totally", "Highly")),
            "Strongly Disagree/SD/SDA, Disagree/D/DA, Neutral/N/U/MA, Agree/A, Strongly Agree/SA",
            "Strongly Disagree/SD/SDA, Disagree/D/DA, Agree/A, Strongly Agree/SA",
            "Poor/P, Fair/F, Good/G, Very Good/VG, Excellent/E",
            "Very Poor/Very Bad, Poor/Bad, Fair/Average/Neutral/Acceptable, Good, Excellent",
            "Very Poor/Very Bad, Poor/Bad, Fair/Average/Neutral/Acceptable, Good, Very Good",
            "Poor, Below Average, Average, Above Average/Good, Excellent",
            "Poor/Needs Improvement, Fair/Unsatisfactory, Satisfactory, Very Satisfactory, Outstanding/Excellent",
            "Poor, Fair, Good, Excellent",
            "Poor, Fair, Good, Very Good",
            *_two_sided("Dissatisfied/Unsatisfied", "Satisfied", _VERY),
            *_by_degree("Satisfied"),
            *_by_degree("Acceptable"),
            *_two_sided("Unacceptable", "Acceptable", (*_VERY, "Totally")),
            "Never, Rarely/Seldom, Sometimes/Occasionally, Often/Frequently/Usually, Always/Very Often",
            "Never, Rarely/Seldom, Sometimes, Very Often, Always",
            "Never, Rarely/Seldom, Sometimes, Often",
            "Never, Sometimes, Often, Always",
            *_by_degree("Effective"),
            *_by_degree("Useful"),
            *_by_degree("Important"),
            *_two_sided("Unlikely", "Likely", _VERY),
            *_two_sided("Difficult", "Easy", _VERY),
        ),
    )
)
KNOWN_WORDS = frozenset(word for wording in WORDINGS for word in wording.places)


@dataclass(frozen=True)
class Answer:
    """A number, a word or both. `word` is as typed."""

    number: int | None = None
    word: str = ""

    @property
    def key(self) -> str:
        return word_key(self.word)


def is_skip(text: str) -> bool:
    return text.casefold() in _SKIPS


def read_answer(text: str, own_words: Sequence[str] = ()) -> Answer | None:
    """None for a cell that could be on no scale. `own_words` are those that the student gave."""
    if len(text) > LONGEST_ANSWER:
        return None
    if word := _known(text, own_words):
        return Answer(word=word)
    if (number := read_number(re.sub(r"(?i) stars?$", "", text))) is not None:
        is_answer = LOWEST_ANSWER <= number <= HIGHEST_ANSWER and number == int(number)
        return Answer(int(number)) if is_answer else None
    for pattern in (*_WITH_MARK, *_WITH_SPACE):
        if found := pattern.fullmatch(text):
            value = int(found["number"].replace("−", "-"))
            word = _known(found["word"], own_words)
            if LOWEST_ANSWER <= value <= HIGHEST_ANSWER and (word or pattern in _WITH_MARK):
                return Answer(value, word or found["word"].strip())
    return None


def _known(text: str, own_words: Sequence[str]) -> str:
    """The scale's word, without a translation or initials after it."""
    own = {word_key(word) for word in own_words if read_number(word) is None}
    first_part = text if re.search(r"\d", text) or is_skip(text) else re.split(r" ?[(/]", text)[0]
    return next((word for word in (text, first_part) if word_key(word) in own or word_key(word) in KNOWN_WORDS), "")
