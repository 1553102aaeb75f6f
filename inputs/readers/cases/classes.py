"""Which class is positive, and what order the classes go in."""

from __future__ import annotations

import re
from collections.abc import Sequence

from inputs.text import checked_name, clean, label_key
from metrics.errors import InputError
from metrics.words import isolated, listed, quoted

_KNOWN_PAIRS = {
    "1": ("0", "-1"),
    "yes": ("no",),
    "y": ("n",),
    "t": ("f",),
    "+": ("-",),
    "positive": ("negative",),
    "positif": ("negatif", "négatif"),
    "positivo": ("negativo",),
    "pos": ("neg",),
    "spam": ("ham",),
}
# torchvision pads it with underscores, and YOLOv5 once added the kind of error.
_BACKGROUND = re.compile(r"[_(]*background(?:[ _]F[NP])?[_)]*", re.IGNORECASE)
_NEGATION = re.compile(r"(?:non|not|no|without|tidak|bukan)[ _-]?")
_POSITIVE_WORDS = ("yes", "positive", "spam")
# The state of a case in which nothing was found.
_ORDINARY = re.compile(
    r"(?:normal|healthy|benign|clean|legit|legitimate|genuine|authentic|negative|neg|control|safe|ham|ok|okay|absent"
    r"|none|intact|unaffected|uninfected|undamaged|harmless|sehat|jinak|sano|sana|saudável|benigno|negatif|negativo)"
    r"(?:[ _-](?!not\b)\w+)?|(?!(?:non|not|no|ab|un|tidak|bukan|kurang)[ _-])\w+[ _-]+(?:healthy|normal)"
)


def background_among(labels: Sequence[str]) -> str | None:
    """The class that is called as detectors call "nothing there"."""
    return next((label for label in labels if _BACKGROUND.fullmatch(label)), None)


def find_class(labels: Sequence[str], name: str) -> int | None:
    name = clean(name)
    if name in labels:
        return labels.index(name)
    return next((index for index, label in enumerate(labels) if label_key(label) == label_key(name)), None)


def named_class(labels: Sequence[str], name: str, field: str = "positive") -> str:
    index = find_class(labels, name)
    if index is None:
        raise InputError(
            field, f"No class is called {quoted(clean(name))}. Choose {listed(map(quoted, labels), 10, 'or')}."
        )
    return labels[index]


def is_ordinary(label: str) -> bool:
    return bool(_ORDINARY.fullmatch(label_key(label)))


def counterpart(label: str) -> str:
    """A name for the other class, when only one occurs."""
    key = label_key(label)
    pairs = [(positive, negatives[0]) for positive, negatives in _KNOWN_PAIRS.items()]
    other = (dict(pairs) | {negative: positive for positive, negative in pairs}).get(key)
    other = {"true": "false", "false": "true"}.get(label.casefold(), other)
    if other is None:
        return f"Not {label}"
    return other.capitalize() if label[0].isupper() else other


def _is_positive_beside(key: str, other: str) -> bool:
    if is_ordinary(key) != is_ordinary(other):
        return is_ordinary(other)
    is_negated = other.endswith(key) and bool(_NEGATION.fullmatch(other.removesuffix(key)))
    return is_negated or other in _KNOWN_PAIRS.get(key, ()) or (key in _POSITIVE_WORDS and other not in _POSITIVE_WORDS)


def positive_by_name(labels: Sequence[str]) -> int | None:
    """The place of the positive one of two classes, where their names settle it."""
    keys = [label_key(label) for label in labels]
    return next((index for index, key in enumerate(keys) if _is_positive_beside(key, keys[1 - index])), None)


def usual_positive(labels: Sequence[str], sizes: Sequence[int]) -> tuple[str, str]:
    """The positive one of two classes, and a sentence that says why."""
    if (index := positive_by_name(labels)) is not None:
        name = labels[index]
        return name, f"{isolated(name)} was taken as the positive class, as is usual for these labels."
    index = int(sizes[1] < sizes[0])
    why = "it is the rarer one" if sizes[0] != sizes[1] else "it comes first and neither is rarer"
    return labels[index], f"{isolated(labels[index])} was taken as the positive class because {why}."


def in_order(labels: Sequence[str], wanted: Sequence[str]) -> list[str]:
    """The wanted classes first. A full list may add classes that the data lacks; a partial one is checked for typos."""
    places = [find_class(labels, name) for name in wanted]
    if len(set(places) - {None}) < len(labels):
        for name in wanted:
            named_class(labels, name, "label")
    first = [
        checked_name(name, "label") if place is None else labels[place]
        for name, place in zip(wanted, places, strict=True)
    ]
    return [*first, *(label for label in labels if label not in first)]
