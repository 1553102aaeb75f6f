"""A paste with the cells that were read marked in it, so that a wrong reading is seen at a glance."""

from __future__ import annotations

from collections.abc import Sequence
from typing import NamedTuple

from inputs.readers.matrix.read_matrix import Mark
from inputs.text import visible

LINES_BEFORE = 2
MOST_CHARACTERS = 6000


class Stretch(NamedTuple):
    """`kind` is that of a `Mark`, or empty for the text between marks."""

    text: str
    kind: str = ""


def marked_text(text: str, marks: Sequence[Mark]) -> tuple[Stretch, ...]:
    """The lines that hold the marks, with the few above them, where the axes are often named."""
    ordered = sorted(marks, key=lambda mark: mark.start)
    if not ordered:
        return ()
    start = _line_start(text, ordered[0].start)
    for _ in range(LINES_BEFORE):
        start = _line_start(text, max(start - 1, 0))
    start = max(start, ordered[0].start - MOST_CHARACTERS // 10)
    line_end = text.find("\n", ordered[-1].end)
    end = min(len(text) if line_end < 0 else line_end, start + MOST_CHARACTERS)
    stretches = [Stretch("…\n")] if text[:start].strip() else []
    for mark in ordered:
        if start <= mark.start and mark.end <= end:
            stretches += [Stretch(text[start : mark.start]), Stretch(text[mark.start : mark.end], mark.kind)]
            start = mark.end
    stretches.append(Stretch(text[start:end] + ("\n…" if text[end:].strip() else "")))
    return tuple(Stretch(visible(each.text), each.kind) for each in stretches if each.text)


def _line_start(text: str, place: int) -> int:
    return text.rfind("\n", 0, place) + 1
