"""Whether a printed table's rows are actual or predicted, from the words around it."""

from __future__ import annotations

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from ..roles import ACTUAL, PREDICTED, axis_role, opposite, roles_of, split_role

_STATED = re.compile(
    r"\b(rows?|col(?:umn)?s?)\s*+(?:are|is|=|:|->|→)\s*+(?:the )?(\w+)"
    r"|\b(\w++)(?: \w++)? (?:in |\()(rows?|col(?:umn)?s?)\b",
    re.IGNORECASE,
)
_CORNER_DIVIDER = re.compile(r"\s*[\\/|╲]+\s*")
_POINTS_ACROSS = re.compile(r"(?::|→|->|=>|>)$")
_TITLE = re.compile(r"matri|\bvs\b|versus|table|[(=]|<-", re.IGNORECASE)
# These functions put their first argument in rows. Libraries disagree about `confusion_matrix`.
_CALL = re.compile(r"\b(?:table|crosstab|confusionmat)\(([^,()=\n]{1,60}),([^,()=\n]{1,60})[,)]")
_PIVOT_WORDS = re.compile(r"(?:Row|Column) Labels|^(?:Count|Sum) of \S+")
_USERS_ACCURACY = re.compile(r"user[’']?s?[ ._]acc|u_accuracy", re.IGNORECASE)


@dataclass(frozen=True)
class Surroundings:
    """`between` stands under the heading line, `above` over it (nearest first), and `side` left of the row names."""

    corner: str
    between: str
    above: Sequence[str]
    side: Sequence[str]
    heads: Sequence[str] = ()


def role_of_all(labels: Sequence[str]) -> str | None:
    roles = {split_role(label)[0] for label in labels}
    return roles.pop() if len(roles) == 1 else None


def stated_rows(text: str) -> str | None:
    """From a remark such as "rows = true, columns = predicted", or from a call such as table(pred, actual)."""
    for found in _STATED.finditer(text):
        if role := axis_role(found[2] or found[3]):
            return role if (found[1] or found[4]).lower().startswith("row") else opposite(role)
    calls = {_rows_of_call(rows, columns) for rows, columns in _CALL.findall(text)}
    return calls.pop() if len(calls) == 1 else None


def _rows_of_call(rows: str, columns: str) -> str | None:
    first, second = axis_role(rows), axis_role(columns)
    return None if first == second else first or opposite(second)


def rows_role(row_labels: Sequence[str], column_labels: Sequence[str], around: Surroundings) -> str | None:
    return next(filter(None, _clues(row_labels, column_labels, around)), None)


def _clues(row_labels: Sequence[str], column_labels: Sequence[str], around: Surroundings) -> Iterator[str | None]:
    """What each piece of evidence says the rows are, the surest first."""
    rows, columns = role_of_all(row_labels), role_of_all(column_labels)
    if rows != columns:
        yield rows or opposite(columns)
    corner = _PIVOT_WORDS.sub("", around.corner[:400])
    yield stated_rows(corner)
    if arrowed := re.search(r"(\w+)(?: class| label)?\W{0,2}↓|↓\W?(\w+)", corner):
        yield axis_role(arrowed[1] or arrowed[2])
    if len(halves := _CORNER_DIVIDER.split(corner)) == 2:
        yield axis_role(halves[0]) or opposite(axis_role(halves[1]))
    # pandas names the rows on a line of their own, and the columns in the corner.
    if around.between:
        yield axis_role(around.between) or opposite(axis_role(corner))
    yield axis_role(" ".join(around.side))
    # A corner such as "Class" or "Label" stands over predicted rows just as often.
    if ACTUAL in roles_of(corner) or axis_role(corner) != ACTUAL:
        yield opposite(axis_role(corner)) if _POINTS_ACROSS.search(corner) else _first_named(corner)
    for line in (_PIVOT_WORDS.sub("", line[:200]) for line in around.above):
        if len(line.split()) <= 6 and not _TITLE.search(line):
            yield opposite(axis_role(line)) or _first_named(line)
    # In mapping, user's accuracy is the share right of what was predicted.
    if any(map(_USERS_ACCURACY.match, around.heads)):
        yield PREDICTED


def _first_named(text: str) -> str | None:
    return axis_role(text) or next(filter(None, map(axis_role, text.split())), None)
