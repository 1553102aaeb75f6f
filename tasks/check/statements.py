"""What a sentence says that each of its numbers is."""

from __future__ import annotations

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property, lru_cache

from inputs.check.manuscript import Number, Passage, Span
from metrics.vocabulary import drafts as words
from metrics.vocabulary.drafts import words_in
from metrics.vocabulary.headings import heading_named, is_metric

# Of the words before a number that may name it.
REACH = 14
LONGEST_NAME = 4
_SENTENCE_END = re.compile(r"(?<!\bFig)(?<!\bal)(?<!\bNo)(?<!\bvs)[.!?][”\")]? +(?=[A-Z“\"(\[⟨])")
_WORKING = re.compile(r"[\d\s+−×*/().,%=≈-]*[=≈] ?$")
# The number is an operand, an end of a range or a gap.
_GOES_ON = re.compile(
    r" ?(?:[/×*+^]|[-–−] ?[\d.]|to [\d.]|(?:out )?of (?:the )?\d|(?:percentage )?points?\b|pp\b|times\b|CI\b"
    r"|confidence|or (?:more|less|higher|lower|above|below)|and (?:above|below)"
    r"|higher|lower|more\b|less\b|better|worse)"
)
_CITATION = re.compile(r"\([^()]*(?:19|20)\d\d[a-z]?\)|\[\d+\]")


@dataclass(frozen=True, eq=False)
class Sentence:
    span: Span

    @cached_property
    def words(self) -> tuple[str, ...]:
        return words_in(self.span.text)

    @cached_property
    def spaced(self) -> str:
        return spaced(self.words)

    @cached_property
    def metrics(self) -> list[str]:
        return [metric for metric, _ in metrics_among(self.words)]

    @cached_property
    def is_about_others(self) -> bool:
        """It may quote another study, or a state of things before the table's."""
        return not words.ELSEWHERE.isdisjoint(self.words) or bool(_CITATION.search(self.span.text))


@dataclass(frozen=True, eq=False)
class Statement:
    """`lead` has the words since the number before it. `metrics` has several ids where it is one of a list."""

    number: Number
    sentence: Sentence
    lead: tuple[str, ...]
    metrics: Sequence[str]


def spaced(own: Sequence[str]) -> str:
    """So that `in` finds whole words only."""
    return f" {' '.join(own)} "


def sentences_in(passage: Passage) -> Iterator[Sentence]:
    start = 0
    for end in _SENTENCE_END.finditer(passage.text):
        yield Sentence(Span(passage, start, end.end()))
        start = end.end()
    yield Sentence(Span(passage, start, len(passage.text)))


def statements_in(passage: Passage) -> Iterator[Statement]:
    """Of each number that could be a result, and is neither a bound nor a gap."""
    results = [each for each in passage.numbers if each.places or each.is_percent]
    for sentence in sentences_in(passage) if results else ():
        start = sentence.span.start
        for number in results:
            if sentence.span.start <= number.start < sentence.span.end:
                before = passage.text[start : number.start]
                if not _GOES_ON.match(passage.text, number.end) and (found := _statement(number, sentence, before)):
                    yield found
                is_working = passage.text[number.end :].lstrip(" )")[:1] in tuple("=/+×*−")
                start = start if is_working else number.end


def _statement(number: Number, sentence: Sentence, before: str) -> Statement | None:
    if before.rstrip().endswith(("<", ">", "≤", "≥", "±", "[", "–", "-", "/", "+", "×", "*", "−")):
        return None
    lead = words_in(_WORKING.sub(" = ", before[-400:]))
    near = lead[-REACH:]
    named = list(metrics_among(near))
    tail = near[max(named[-1][1] - 3, 0) :] if named else near[-4:]
    if not words.HEDGES.isdisjoint(tail):
        return None
    after = words_in(re.split(r"[,;.()\d]", number.passage.text[number.end : number.end + 40])[0])
    following = [metric for metric, start in metrics_among(after[:3]) if start == 0]
    is_linked = not near or near[-1] in words.LINKING or before.rstrip().endswith(tuple("=≈:(,"))
    is_direct = bool(named) and len(near) - named[-1][1] <= LONGEST_NAME - 1
    if following and not is_direct:
        metrics = following
    elif "respectively" in sentence.words or (len(named) > 1 and named[-1][1] - named[-2][1] <= LONGEST_NAME):
        metrics = sentence.metrics
    else:
        metrics = [metric for metric, _ in named[-1:] if is_linked or is_direct]
    return Statement(number, sentence, lead, metrics)


def metrics_among(own: Sequence[str]) -> Iterator[tuple[str, int]]:
    """The id of each metric that some words name, with the place of its first word."""
    place = 0
    while place < len(own):
        for length in range(min(LONGEST_NAME, len(own) - place), 0, -1):
            if metric := _metric_spelled(own[place : place + length]):
                yield metric, place
                place += length - 1
                break
        place += 1


def _metric_spelled(run: Sequence[str]) -> str:
    is_bare = run[0] not in words.LINKING and (run[-1] not in words.LINKING or run[-1] in ("rate", "value"))
    return _metric(" ".join(run)) if is_bare and any(map(_may_name_a_metric, run)) else ""


@lru_cache(maxsize=8192)
def _may_name_a_metric(word: str) -> bool:
    """A quick test that spares looking up every run of words."""
    return is_metric(word) or word in ("error", "rate", "value", "coefficient", "curve", "measure", "squared", "f")


@lru_cache(maxsize=8192)
def _metric(text: str) -> str:
    return heading_named(text).base if is_metric(text) and text != "support" else ""
