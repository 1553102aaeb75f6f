"""The scale that answers are on: as the student says, as their words say, or else 1 to 5."""

from __future__ import annotations

from collections.abc import Collection, Iterator, Mapping, Sequence
from dataclasses import dataclass
from difflib import get_close_matches

from inputs.numbers import is_number
from metrics.errors import InputError
from metrics.notice import Alternative, Notice
from metrics.survey.data import Scale
from metrics.words import listed, quoted

from .answers import KNOWN_WORDS, WORDINGS, Answer, Wording, word_key
from .people import could_name_someone

USUAL_POINTS = 5
_LONGEST_QUOTED = 30


@dataclass(frozen=True)
class Stated:
    """What the student said about the scale."""

    points: int | None = None
    lowest: int | None = None
    words: tuple[str, ...] = ()

    def __post_init__(self) -> None:
        if len({word_key(word) for word in self.words}) < len(self.words):
            raise InputError("answer", "An answer is listed twice. Give each point one word, from low to high.")
        if self.words and not 2 <= len(self.words) <= 11:
            raise InputError("answer", "List from 2 to 11 answers, from low to high, with semicolons between them.")
        if self.words and self.points and self.points != len(self.words):
            raise InputError(
                "answer",
                f"{len(self.words)} answers are listed for a scale of {self.points} points. Give one for each point.",
            )

    @property
    def plain_scale(self) -> Scale:
        lowest = 1 if self.lowest is None else self.lowest
        points = self.points or len(self.words) or (1 - 2 * lowest if lowest < 0 else USUAL_POINTS)
        return Scale(lowest, lowest + points - 1, self.words)


@dataclass(frozen=True)
class Key:
    """A scale, and the value of each word on it. `others` are scales that the same answers would fit."""

    scale: Scale
    values: Mapping[str, int]
    others: tuple[Scale, ...] = ()

    def value(self, answer: Answer | None) -> int | None:
        if answer is None:
            return None
        value = self.values.get(answer.key) if answer.number is None else answer.number
        return value if value in self.scale.points else None


def find_key(answers: Collection[Answer], stated: Stated, *, is_whole: bool = False) -> Key | None:
    """None if no one scale has all the words. `is_whole` says that the answers head a tally, and so list the scale."""
    plain = stated.plain_scale
    if stated.words:
        return Key(plain, dict(zip(map(word_key, stated.words), plain.points, strict=True)))
    worded = [answer for answer in answers if answer.word]
    fitting = list(_fitting(worded, stated)) if worded else []
    if is_whole:
        fitting.sort(key=lambda key: len(key.scale.points) != len(answers))
    if fitting:
        first = fitting[0]
        by_values = {tuple(map(key.value, worded)): key.scale for key in reversed(fitting)}
        del by_values[tuple(map(first.value, worded))]
        return Key(first.scale, first.values, tuple(reversed(by_values.values())))
    pairs = {(answer.key, answer.number) for answer in worded if answer.number is not None}
    values = dict(pairs) if len(dict(pairs)) == len(pairs) else {}
    if any(answer.number is None and answer.key not in values for answer in worded):
        return None
    numbers = [answer.number for answer in answers if answer.number is not None]
    if is_whole and not stated.points and min(numbers) <= 1:
        plain = Scale(min(numbers), max(numbers))
    elif is_whole and not stated.points:
        plain = Scale(plain.lowest, max(plain.highest, *numbers))
    words = {answer.number: answer.word.replace(";", ",") for answer in worded}
    if len(values) == len(words) and set(words) == set(plain.points):
        return Key(Scale(plain.lowest, plain.highest, tuple(words[point] for point in plain.points)), values)
    return Key(plain, values)


def nearest_key(answers: Sequence[Answer], stated: Stated) -> Key:
    """The scale of as many answers as fit one, commonest first, so that the odd one out can be named."""
    kept: list[Answer] = []
    for answer in answers:
        if find_key([*kept, answer], stated):
            kept.append(answer)
    return find_key(kept, stated) or Key(stated.plain_scale, {})


def _fitting(worded: Sequence[Answer], stated: Stated) -> Iterator[Key]:
    seen = [answer.key for answer in worded]
    numbered = [(answer.key, answer.number) for answer in worded if answer.number is not None]
    wordings = [
        each for each in WORDINGS if set(seen) <= set(each.places) and stated.points in (None, len(each.points))
    ]
    # Only numbers beside the words can show that a scale runs backwards, or starts elsewhere than at 1.
    backwards = [Wording(each.points[::-1]) for each in wordings if numbered]
    starts = [1, 0, -1, -2, -3] if numbered else [1]
    for lowest in starts if stated.lowest is None else [stated.lowest]:
        for wording in (*wordings, *backwards):
            highest = lowest + len(wording.points) - 1
            values = {word: lowest + place for word, place in wording.places.items()}
            is_usual = lowest >= 0 or lowest == -highest or lowest == stated.lowest
            if is_usual and all(values[word] == number for word, number in numbered):
                yield Key(Scale(lowest, highest, wording.spelled(seen)), values)


def span(scale: Scale) -> str:
    """As in "1 (Poor) to 5 (Excellent)"."""
    low, high = (f" ({scale.words[0]})", f" ({scale.words[-1]})") if scale.words else ("", "")
    return f"{scale.lowest}{low} to {scale.highest}{high}".replace(f"-{-scale.lowest}", f"−{-scale.lowest}", 1)


def scale_notices(key: Key, answers: Collection[Answer], stated: Stated) -> list[Notice]:
    """Says what was assumed, since the answers that occur do not show how long the scale is."""
    scale = key.scale
    if stated.words or (stated.points and not key.others):
        return []
    if any(answer.number is None for answer in answers) and scale.words:
        counted_as = listed((f"{word} as {point}" for point, word in zip(scale.points, scale.words, strict=True)), 11)
        others = tuple(
            Alternative(f"{len(each.words)} points: {', '.join(each.words)}", {"answer": "; ".join(each.words)})
            for each in key.others[:3]
        )
        return [Notice("scale_assumed", f"The words were counted with {counted_as}.", others)]
    if scale.words:
        return []
    highest = max((answer.number or 0 for answer in answers), default=scale.highest)
    points = len(scale.points) - 1
    shorter = [Alternative(f"It has {points} points", {"points": str(points)})] if highest < scale.highest else []
    message = f"The scale was taken to run from {span(scale)}. If yours differs, set it in the reading options."
    return [Notice("scale_assumed", message, tuple(shorter))]


def off_scale(place: str, text: str, scale: Scale, field: str) -> InputError:
    if is_number(text) or (text[:1].isdigit() and _is_safe_to_quote(text)):
        return InputError(
            field,
            f"{place} is {quoted(text)}, which is not a point on the scale from {span(scale)}. "
            "Correct it, or set the scale’s points and its lowest point in the reading options.",
        )
    shown = f"is {quoted(text)}, which" if _is_safe_to_quote(text) else "holds text that"
    return InputError(
        field,
        f"{place} {shown} is not on the scale from {span(scale)}. "
        "Correct it, or list your scale’s answers in the reading options.",
    )


def _is_safe_to_quote(text: str) -> bool:
    """A name or a comment may have slipped into a column of ratings."""
    if len(text) > _LONGEST_QUOTED or "@" in text:
        return False
    is_misspelt = bool(get_close_matches(word_key(text), KNOWN_WORDS, 1, 0.8))
    return is_misspelt or (len(text.split()) <= 2 and not could_name_someone(text, fewest_words=2))
