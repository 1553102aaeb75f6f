"""Whether a printed table's rows are actual or predicted, from the words around it."""

from __future__ import annotations

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from ..roles import axis_role, opposite, split_role

_STATED = re.compile(
    r"\b(rows?|col(?:umn)?s?)\s*(?:are|is|=|:|->|→)\s*(?:the )?(\w+)|(\w+)(?: \w+)? (?:in |\()(rows?|col(?:umn)?s?)\b",
    re.IGNORECASE,
)
_CORNER_DIVIDER = re.compile(r"\s*[\\/|╲]+\s*")
_POINTS_ACROSS = re.compile(r"(?::|→|->|=>|>)$")
_TITLE = re.compile(r"matri|\bvs\b|versus|table|[(=]|<-", re.IGNORECASE)


@dataclass(frozen=True)
class Surroundings:
    """`between` stands under the heading line, `above` over it (nearest first), and `side` left of the row names."""

    corner: str
    between: str
    above: Sequence[str]
    side: Sequence[str]


def role_of_all(labels: Sequence[str]) -> str | None:
    roles = {split_role(label)[0] for label in labels}
    return roles.pop() if len(roles) == 1 else None


def stated_rows(text: str) -> str | None:
    """From a remark such as "rows = true, columns = predicted"."""
    for found in _STATED.finditer(text):
        if role := axis_role(found[2] or found[3]):
            return role if (found[1] or found[4]).lower().startswith("row") else opposite(role)
    return None


def rows_role(row_labels: Sequence[str], column_labels: Sequence[str], around: Surroundings) -> str | None:
    return next(filter(None, _clues(row_labels, column_labels, around)), None)


def _clues(row_labels: Sequence[str], column_labels: Sequence[str], around: Surroundings) -> Iterator[str | None]:
    """What each piece of evidence says the rows are, the surest first."""
    rows, columns = role_of_all(row_labels), role_of_all(column_labels)
    if rows != columns:
        yield rows or opposite(columns)
    corner = around.corner
    yield stated_rows(corner)
    if arrowed := re.search(r"(\w+)(?: class| label)?\W{0,2}↓|↓\W?(\w+)", corner):
        yield axis_role(arrowed[1] or arrowed[2])
    if len(halves := _CORNER_DIVIDER.split(corner)) == 2:
        yield axis_role(halves[0]) or opposite(axis_role(halves[1]))
    # pandas names the rows on a line of their own, and the columns in the corner.
    if around.between:
        yield axis_role(around.between) or opposite(axis_role(corner))
    yield axis_role(" ".join(around.side))
    above = [line for line in around.above if line and len(line.split()) <= 6 and not _TITLE.search(line)]
    yield opposite(axis_role(corner)) if _POINTS_ACROSS.search(corner) else _first_named(corner)
    for line in above:
        yield opposite(axis_role(line)) or _first_named(line)


def _first_named(text: str) -> str | None:
    return axis_role(text) or next(filter(None, map(axis_role, text.split())), None)
