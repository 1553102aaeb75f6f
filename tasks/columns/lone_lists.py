"""Actual values in one file and predictions in another, as one table."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import PurePosixPath

import pyarrow as pa

from inputs.blocks.table import Column, read_table
from inputs.files.npy import is_npy
from inputs.files.sheet import Sheet
from inputs.files.source import Source
from inputs.numbers import is_number
from inputs.readers.cases.alignment import bare_ids, numbers_rows
from inputs.roles import ACTUAL, PREDICTED, roles_of
from metrics.errors import InputError
from metrics.limits import MOST_CLASSES
from metrics.vocabulary.splits import split_named, without_splits
from metrics.words import counted, quoted

from .contents import add_up_to_one
from .row_names import names_cases

_SCORE = "score"
_ROWS_SEARCHED = 200


@dataclass(frozen=True)
class LoneList:
    """`role` heads it in the joined table. It has several `columns` only with a probability for each class."""

    source: Source
    role: str
    columns: Sequence[Column]
    ids: Column | None

    def __len__(self) -> int:
        return len(self.columns[0].values)


def lone_list(source: Source) -> LoneList | None:
    """A file of one list, perhaps beside IDs, whose name or heading says what it holds."""
    if len(source.sheets) != 1 or source.sheets[0].cells.num_columns > MOST_CLASSES:
        return None
    sheet, stem = source.sheets[0], PurePosixPath(source.name).stem
    by_name = _role_named(stem)
    if not by_name and sheet.cells.num_columns > 2:
        return None
    try:
        table = read_table(sheet, source.field, header=_heading_row(source), footer="keep")
    except InputError:
        return None
    columns = [column for column in table.columns if column.sample]
    ids = next(filter(names_cases, columns), None) if columns[1:] else None
    columns = [column for column in columns if column is not ids]
    named = [column for column in columns if _role_named(column.name)]
    columns = named if len(named) == 1 else columns
    if not columns:
        return None
    role = by_name or _role_named(columns[0].name)
    if not role or (columns[1:] and (role == ACTUAL or not add_up_to_one(columns))):
        return None
    return LoneList(source, role, columns, ids)


def _heading_row(source: Source) -> int:
    """As `read_table` takes it. Over one list it is a word that no other row has, and pandas leaves a corner empty."""
    rows = source.sheets[0].rows(0, _ROWS_SEARCHED)
    if is_npy(source.data) or not rows:
        return 0
    if len(rows[0]) > 1:
        return 1 if rows[0][-1] and not rows[0][0] else -1
    return 1 if not is_number(rows[0][0]) and rows[0] not in rows[1:] else 0


def _role_named(name: str) -> str:
    roles = roles_of(name)
    if "score" in roles or PREDICTED in roles:
        return _SCORE if "score" in roles else PREDICTED
    # As in "y_test" and "test_labels".
    is_of_a_set = bool(split_named(name)) and (name.lower().startswith("y") or "label" in without_splits(name))
    return ACTUAL if ACTUAL in roles or is_of_a_set or name.lower() in ("label", "labels") else ""


def joined(lists: Sequence[LoneList]) -> Source:
    """The actual values come first. IDs are compared, and left out."""
    first, *others = lists
    for other in others:
        names = quoted(first.source.name), quoted(other.source.name)
        if len(other) != len(first):
            raise InputError(
                "file",
                f"{names[0]} has {counted(len(first), 'row')} and {names[1]} has {len(other):,}. "
                "Give one of each for every case.",
            )
        if first.ids and other.ids and _are_other_cases(first.ids, other.ids):
            raise InputError(
                "file",
                f"{names[0]} and {names[1]} do not list the same cases in the same order. Sort both by their IDs.",
            )
    columns = []
    for each in lists:
        for place, column in enumerate(each.columns):
            heading = f"prob_{place}" if each.columns[1:] else each.role
            columns.append(pa.chunked_array([pa.array([heading]), *column.values.chunks]))
    cells = pa.table(columns, names=[f"f{place}" for place in range(len(columns))])
    sheet = Sheet("", cells, first_row=0, separator=first.columns[0].separator, is_from_lists=True)
    return Source("file", " + ".join(each.source.name for each in lists), (sheet,))


def _are_other_cases(ours: Column, theirs: Column) -> bool:
    """A list that was saved with a fresh index says nothing about its cases."""
    return not numbers_rows(ours) and not numbers_rows(theirs) and not bare_ids(ours).equals(bare_ids(theirs))


def as_one_table(sources: Sequence[Source]) -> Source | None:
    """If they are the actual values and one model's outputs."""
    lists = sorted(filter(None, map(lone_list, sources)), key=lambda each: each.role != ACTUAL)
    roles = [each.role for each in lists]
    return joined(lists) if len(set(roles)) == len(sources) and ACTUAL in roles else None
