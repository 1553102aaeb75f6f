"""Small pieces of English that messages and chapters share."""

from __future__ import annotations

import re
from collections.abc import Iterable

ISOLATE, END_ISOLATE = "\u2068", "\u2069"
RIGHT_TO_LEFT = re.compile("[\u0590-\u08ff\ufb1d-\ufdff\ufe70-\ufefc]")


def isolated(name: str) -> str:
    """A user's name for something, fenced so that right-to-left letters cannot reorder the sentence around it."""
    return f"{ISOLATE}{name}{END_ISOLATE}" if RIGHT_TO_LEFT.search(name) else name


def quoted(text: str, longest: int = 40) -> str:
    """A user's text for a message, cut to a readable length."""
    return f"“{isolated(text if len(text) <= longest else text[: longest - 1] + '…')}”"


def counted(count: int, noun: str, plural: str = "") -> str:
    return f"{count:,} {noun if count == 1 else plural or noun + 's'}"


def listed(items: Iterable[str], most: int = 6, joiner: str = "and") -> str:
    """Items as "A, B, and C", or the first of many and how many are left."""
    shown = list(items)
    if len(shown) > most:
        shown[most - 1 :] = [f"{len(shown) - most + 1:,} others"]
    if len(shown) <= 2:
        return f" {joiner} ".join(shown)
    return f"{', '.join(shown[:-1])}, {joiner} {shown[-1]}"


def named(names: Iterable[str], most: int = 6, joiner: str = "and") -> str:
    return listed(map(isolated, names), most, joiner)


def capitalised(text: str) -> str:
    return text[:1].upper() + text[1:]
