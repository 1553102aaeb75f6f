"""Tells apart the captions of a chapter that are alike."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import replace

from metrics.notice import Notice
from metrics.words import as_plain, isolated, quoted

from ..revising.blocks import Placed
from ..section import UnnumberedFigure, UnnumberedTable
from .topic import PlacedSection


def told_apart(blocks: Sequence[Placed], topics: Sequence[PlacedSection]) -> tuple[list[Placed], list[Notice]]:
    """A repeated caption gains its section's title, where that says more. If it does not, the student is asked."""
    alike: dict[str, dict[int, UnnumberedTable | UnnumberedFigure]] = {}
    for position, block in enumerate(blocks):
        if isinstance(block.element, UnnumberedTable | UnnumberedFigure):
            alike.setdefault(block.element.title.casefold(), {})[position] = block.element
    distinct = list(blocks)
    still_alike = []
    for caption, group in alike.items():
        titles = {position: topics[blocks[position].section].title for position in group}
        different = {title.casefold() for title in titles.values()}
        for position, element in group.items():
            if len(different) > 1 and titles[position].casefold() not in caption:
                title = f"{element.title}: {isolated(titles[position])}"
                distinct[position] = blocks[position]._replace(element=replace(element, title=title))
        if len(different) < len(group):
            still_alike.append(as_plain(next(iter(group.values())).title))
    remedy = "Give their sections a model’s name or a title, to tell them apart."
    return distinct, [
        Notice("alike", f"Several captions read {quoted(each, 80)}. {remedy}") for each in still_alike[:1]
    ]
