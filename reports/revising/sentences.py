"""Our sentences taken apart: their numbers and names, and the shape that is left without them."""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Collection, Iterable, Iterator, Sequence
from typing import TypeVar

from metrics.words import END_ISOLATE, ISOLATE

from ..document import Run
from ..text.prose import Cite, Name, Phrase, Ref, Value
from .facts import digest

T = TypeVar("T")

_FENCE = re.compile(f"[{ISOLATE}{END_ISOLATE}]")
# As in −1,234.5, .039, <.001 and 97.0%.
_NUMERAL = r"[<>]?−?(?:\d+(?:,\d{3})*(?:\.\d+)?|\.\d+)%?"
_INTERVAL = rf"\[{_NUMERAL},\s{_NUMERAL}\]"
_SPELLED = r"(?:once|twice|[Oo]ne|[Tt]wo|[Tt]hree|[Ff]our|[Ff]ive|[Ss]ix|[Ss]even|[Ee]ight|[Nn]ine)(?![\w-])"
# Not the digits of F1, top-5 or NDCG@10.
_NUMBER = rf"(?<![\w@.-])(?:{_INTERVAL}|{_NUMERAL}|{_SPELLED})"
_ENDS_SENTENCE = re.compile(rf"[.?!][”)\]{END_ISOLATE}]*$")
_BETWEEN_SENTENCES = re.compile(r"(?<=[.?!] )(?=[A-Z])")
_PLURAL = re.compile(r"s\b")


class Number(str):
    """A number in our text that is not known to be a result, such as a count."""

    __slots__ = ()


def without_fences(text: str) -> str:
    return _FENCE.sub("", text)


def text_of(piece: object) -> str:
    return piece if isinstance(piece, str) else getattr(piece, "text", "")


def sentences_of(pieces: Iterable[T | str]) -> list[list[T | str]]:
    """Each has the space that follows it."""
    sentences: list[list[T | str]] = [[]]
    has_ended = False
    for piece in pieces:
        first, *further = _BETWEEN_SENTENCES.split(piece) if type(piece) is str else [piece]
        if has_ended and isinstance(first, str) and first.startswith(" "):
            sentences[-1].append(" ")
            sentences.append([])
            first = first[1:]
        if first:
            sentences[-1].append(first)
        sentences += [[each] for each in further]
        has_ended = bool(_ENDS_SENTENCE.search(text_of(piece)))
    return [each for each in sentences if each]


def taken_apart(phrase: Phrase, names: Collection[Name]) -> Phrase:
    """With each name as a `Name` and each number as a `Number` or `Value`, and without fences."""
    pieces: list[str | Run | Cite | Ref] = []
    for piece in phrase:
        if isinstance(piece, Run) and isinstance(piece.text, Value):
            pieces.append(piece.text)
        elif isinstance(piece, Value | Name) or not isinstance(piece, str):
            pieces.append(piece)
        else:
            pieces += filter(None, _split(piece, names))
    return tuple(pieces)


def _split(fenced: str, names: Collection[Name]) -> Iterator[str]:
    text = without_fences(fenced)
    # A number within a fence is the student's own, as in an objective.
    is_fenced = [index % 2 == 1 for index, part in enumerate(_FENCE.split(fenced)) for _ in part]
    present: dict[str, Name] = {}
    for name in names:
        if (bare := without_fences(name)) in text:
            present.setdefault(bare, name)
    spellings = [rf"(?<!\w){re.escape(each)}(?!\w)" for each in sorted(present, key=len, reverse=True)]
    done = 0
    for found in re.finditer("|".join([*spellings, _NUMBER]), text):
        if found[0] in present or not is_fenced[found.start()]:
            yield text[done : found.start()]
            yield present.get(found[0]) or Number(found[0])
            done = found.end()
    yield text[done:]


def shape_of(pieces: Iterable[str | Run | Cite | Ref]) -> str:
    """What is said, and of whom: the same for other numbers and after a rename."""

    def part(piece: str | Run | Cite | Ref) -> str:
        if isinstance(piece, Number | Value):
            return "#"
        if isinstance(piece, Name):
            return f"<{piece.id}>"
        return "" if isinstance(piece, Run) and piece.prompt else text_of(piece)

    return " ".join("".join(map(part, pieces)).split())


def slots_of(sentences: Sequence[Sequence[str | Run | Cite | Ref]]) -> Iterator[tuple[str, Number | Value]]:
    """Each number with its slot. In a sentence of the same shape, the same slot holds the same quantity."""
    counts: Counter[str] = Counter()
    for sentence in sentences:
        shape = digest(_PLURAL.sub("", shape_of(sentence)))
        for piece in sentence:
            if isinstance(piece, Number | Value):
                counts[shape] += 1
                yield f"{shape}.{counts[shape]}", piece
