"""A chapter's blocks under their keys, and in the student's order."""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Callable, Collection, Iterable, Iterator, Sequence
from dataclasses import replace
from typing import NamedTuple

from ..document import Heading, Run
from ..illustrative import ILLUSTRATIVE_LINE
from ..section import Element, Prose, UnnumberedEquation, UnnumberedFigure, UnnumberedTable
from ..text.prose import Name, Phrase, Ref
from .facts import Facts, digest
from .revision import Move
from .sentences import sentences_of, shape_of, taken_apart

# The scope of the opening, the methods and the summary. No section's key has a full stop.
CHAPTER = "the.chapter"
# After a table's or figure's key, for its note.
NOTE = "/note"
_OWN = "own-"
_NOT_IN_KEY = re.compile(r"[^\w.-]+")


class Placed(NamedTuple):
    """`scope` is its section's key, and `section` the index that its `Ref`s go by. Without a `key`, it is fixed."""

    scope: str
    section: int
    element: Element
    is_appended: bool = False
    key: str = ""


def scope_of(key: str) -> str:
    return key.partition("/")[0]


def is_own(key: str) -> bool:
    """Whether it is that of a paragraph which the student added."""
    return key.partition("/")[2].startswith(_OWN)


def as_key(text: str) -> str:
    return _NOT_IN_KEY.sub("-", text)


def keyed(blocks: Iterable[Placed], facts_of: Callable[[str], Facts]) -> Iterator[Placed]:
    """Each with its key, and its prompts with their slots."""
    uses: Counter[str] = Counter()
    for block in blocks:
        element, scope = block.element, block.scope
        if element == Prose((ILLUSTRATIVE_LINE,)):
            yield block
            continue
        facts = facts_of(scope)
        key = f"{scope}/{as_key(_purpose(element, facts))}"
        uses[key] += 1
        if isinstance(element, Prose):
            element = replace(element, phrase=_with_slots(element.phrase, scope, facts))
        elif isinstance(element, UnnumberedTable | UnnumberedFigure):
            element = replace(element, note=_with_slots(element.note, scope, facts))
        yield block._replace(element=element, key=key if uses[key] == 1 else f"{key}.{uses[key]}")


def _purpose(element: Element, facts: Facts) -> str:
    if isinstance(element, Heading):
        return f"heading-{element.key or element.text.lower()}"
    if isinstance(element, UnnumberedEquation):
        return f"equation-{element.metric}"
    if not isinstance(element, Prose):
        return f"{element.ref.kind}-{element.ref.key}"
    if element.key:
        return f"text-{element.key}"
    if ref := next((piece for piece in element.phrase if isinstance(piece, Ref)), None):
        return f"text-on-{ref.kind}-{ref.key}"
    # Not by its place, which could put the student's words on another paragraph.
    return f"text-{_by_shape(tuple(sentences_of(element.phrase)[0]), facts.names.values())}"


def _by_shape(phrase: Phrase, names: Collection[Name]) -> str:
    return digest(shape_of(taken_apart(phrase, names)))


def slot_of(scope: str, question: str, facts: Facts, key: str = "") -> str:
    """Where the answer to a prompt is kept."""
    return f"{scope}/prompt-{as_key(key) or _by_shape((question,), facts.names.values())}"


def _with_slots(phrase: Phrase, scope: str, facts: Facts) -> Phrase:
    return tuple(
        piece._replace(slot=slot_of(scope, piece.text[1:-1], facts, piece.key))
        if isinstance(piece, Run) and piece.prompt
        else piece
        for piece in phrase
    )


def arranged(blocks: Sequence[Placed], moves: Iterable[Move]) -> list[Placed]:
    """With a blank paragraph wherever the student added one. A move whose block or place is gone does nothing."""
    order = list(blocks)
    for key, after in moves:
        keys = [block.key for block in order]
        if not key or key == after or not (key in keys or is_own(key)):
            continue
        anchor = order[keys.index(after)] if after and after in keys else None
        if after and not anchor and key not in keys:
            anchor = _end_of_section(order, scope_of(after))
        if after and not anchor:
            continue
        moved = order.pop(keys.index(key)) if key in keys else Placed(scope_of(key), 0, Prose(()), key=key)
        place = next((index + 1 for index, block in enumerate(order) if block is anchor), 0)
        order.insert(place, moved._replace(is_appended=bool(anchor and anchor.is_appended)))
    return order


def _end_of_section(order: Sequence[Placed], scope: str) -> Placed | None:
    """Its working stands apart, and does not count."""
    last = None
    for block in order:
        if block.scope == scope != CHAPTER:
            last = block
        elif last and isinstance(block.element, Heading):
            break
    return last
