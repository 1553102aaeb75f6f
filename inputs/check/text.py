"""A draft's text, made plain."""

from __future__ import annotations

import re

from ..text import visible

# The narrow space is kept between digits, where it parts thousands.
_SPACES = re.compile(r"[^\S\u202f]+|(?<!\d)\u202f|\u202f(?!\d)")


def tidy(text: str) -> str:
    if text.isascii() and text.isprintable():
        return " ".join(text.split())
    return _SPACES.sub(" ", visible(text)).strip()
