"""Tells apart the captions of a chapter that are alike."""

from __future__ import annotations

from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import replace

from metrics.words import isolated

from ..revising.blocks import Placed
from ..section import UnnumberedFigure, UnnumberedTable
from .topic import PlacedSection


def told_apart(blocks: Sequence[Placed], topics: Sequence[PlacedSection], numbers: Mapping[int, str]) -> list[Placed]:
    """A repeated caption gains its section's title or, where that would say nothing new, its section's number."""
    alike: dict[str, dict[int, UnnumberedTable | UnnumberedFigure]] = {}
    for position, block in enumerate(blocks):
        if isinstance(block.element, UnnumberedTable | UnnumberedFigure):
            alike.setdefault(block.element.title.casefold(), {})[position] = block.element
    distinct = list(blocks)
    for caption, group in alike.items():
        uses = Counter(topics[blocks[position].section].title.casefold() for position in group)
        for position, element in group.items() if len(group) > 1 else ():
            section = blocks[position].section
            heading = topics[section].title
            title = element.title
            if uses[heading.casefold()] == 1 and not _says(caption, heading):
                title += f": {isolated(_news(caption, heading))}"
            elif section in numbers:
                title += f" in Section {isolated(numbers[section])}"
            distinct[position] = blocks[position]._replace(element=replace(element, title=title))
    return distinct


def _news(caption: str, heading: str) -> str:
    """Of "Results by Class: SVM", only what the caption does not say."""
    kind, _, rest = heading.partition(": ")
    return rest if rest and _says(caption, kind) else heading


def _says(caption: str, heading: str) -> bool:
    """Whether it has every word of the heading already."""
    return {*heading.casefold().split()} <= {*caption.split(), "the", "results"}
