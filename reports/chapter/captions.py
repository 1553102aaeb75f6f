"""Keeps any two captions of a chapter from being alike."""

from __future__ import annotations

from collections import Counter
from collections.abc import Sequence
from dataclasses import replace

from metrics.words import isolated

from ..section import Part, UnnumberedFigure, UnnumberedTable
from .topic import PlacedSection


def told_apart(parts: Sequence[Part], topics: Sequence[PlacedSection]) -> list[Part]:
    """A repeated caption gains its section's title and, if that is not enough, a count."""
    captioned = {
        position: element
        for position, (_, element) in enumerate(parts)
        if isinstance(element, UnnumberedTable | UnnumberedFigure)
    }
    uses = Counter(element.title.casefold() for element in captioned.values())
    taken = {title for title, times in uses.items() if times == 1}
    distinct = list(parts)
    for position, element in captioned.items():
        if uses[element.title.casefold()] == 1:
            continue
        index = parts[position][0]
        topic = isolated(topics[index].title)
        stem = element.title if topic.casefold() == element.title.casefold() else f"{element.title}: {topic}"
        title = stem
        count = 1
        while title.casefold() in taken:
            count += 1
            title = f"{stem} ({count})"
        taken.add(title.casefold())
        distinct[position] = index, replace(element, title=title)
    return distinct
