"""Fits names and numbers to a figure."""

from __future__ import annotations

import re
from collections.abc import Sequence

from metrics.words import END_ISOLATE, ISOLATE, as_plain

from ..document import plain
from ..plots import Style
from ..text.decimal_comma import text_with_commas

LONG_NAME = 16


def with_marks(text: str, style: Style) -> str:
    """Our numbers with the department's decimal mark, as the text around the figure has them."""
    return plain(text_with_commas((text,))) if style.decimal_comma else text


def wrapped(text: str, width: int, most_lines: int = 2) -> str:
    """With the middle left out if it must be: long class names often differ only at the end."""
    rest = text.replace(ISOLATE, "").replace(END_ISOLATE, "")
    lines: list[str] = []
    while len(rest) > width and len(lines) < most_lines - 1:
        words = re.match(rf".{{{width // 3},{width - 1}}}[ _-]", rest)
        end = words.end() if words else width
        lines.append(rest[:end].rstrip())
        rest = rest[end:].lstrip()
    if len(rest) > width:
        start = 0 if lines else width // 3
        ending = re.sub(r"^[^ _]{0,6}[ _]+(?=.)", "", rest[start - width :], count=1)[start + 1 - width :]
        rest = f"{rest[:start]}…{ending}"
    return "\n".join([*lines, rest])


def without_shared_start(names: Sequence[str]) -> tuple[str, list[str]]:
    """The words that long names all begin with, as "Tomato___" does, and what is left of each."""
    bare = [as_plain(name) for name in names]
    if len(bare) < 2 or max(map(len, bare)) <= LONG_NAME:
        return "", bare
    starts = (bare[0][: gap.end()] for gap in re.finditer(r"[ _/-]+", bare[0]))
    shared = [start for start in starts if all(name.startswith(start) and name != start for name in bare)]
    longest = max(shared, key=len, default="")
    return longest, [name.removeprefix(longest) for name in bare]


def class_axis(label: str, shared_start: str) -> str:
    return f"{label} ({wrapped(shared_start, 24, 1)}…)" if shared_start else label
