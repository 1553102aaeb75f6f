"""Whether several files list the same cases in the same order."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import product

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from inputs.blocks.table import Column, Table
from metrics.errors import InputError
from metrics.words import counted, quoted

from .labels import read_labels

_REMEDY = "A paired test needs the same cases in the same order in every file."


@dataclass(frozen=True)
class ModelFile:
    name: str
    table: Table
    actual: Column
    ids: Sequence[Column]


def check_alignment(files: Sequence[ModelFile], na: str) -> None:
    first, *others = files
    for file in others:
        if len(file.table) != len(first.table):
            raise InputError(
                "file",
                f"{quoted(first.name)} has {counted(len(first.table), 'row')}, but {quoted(file.name)} has "
                f"{len(file.table):,}. {_REMEDY}",
            )

    for file in others:
        for expected, own in _matching_ids(first, file):
            _check_ids(first, expected, file, own)
    truth, *codes = read_labels([file.actual for file in files], na, must_overlap=False).codes
    for file, own_codes in zip(others, codes, strict=True):
        if (differs := own_codes != truth).any():
            raise _difference(first, first.actual, file, file.actual, int(differs.argmax()), _REMEDY)


def _matching_ids(first: ModelFile, file: ModelFile) -> list[tuple[Column, Column]]:
    """Those with one heading, or else with some IDs in common."""
    pairs = list(product(first.ids, file.ids))
    alike = [(ours, theirs) for ours, theirs in pairs if ours.name.casefold() == theirs.name.casefold()]
    return alike or [
        (ours, theirs)
        for ours, theirs in pairs
        if ours.keys & theirs.keys and not numbers_rows(ours) and not numbers_rows(theirs)
    ]


def numbers_rows(column: Column) -> bool:
    """Counting from 0 or 1, as any table's rows can be, says nothing about the cases."""
    start = [column.text(row) for row in range(min(len(column.values), 100))]
    return any(start == [str(row + base) for row in range(len(start))] for base in (0, 1))


def bare_ids(column: Column) -> pa.ChunkedArray:
    """Without folders, file extensions, leading zeros or letter case, in which one case's ID may differ."""
    return pc.replace_substring_regex(
        pc.utf8_lower(pc.utf8_trim_whitespace(column.values)),
        r"^(?:.*[/\\])?0*(.*?)(?:\.[a-z][a-z0-9]{2,3}|\.0)?$",
        r"\1",
        max_replacements=1,
    )


def _check_ids(first: ModelFile, expected: Column, file: ModelFile, own: Column) -> None:
    if own.values.equals(expected.values) or (numbers_rows(own) and numbers_rows(expected)):
        return
    ours, theirs = bare_ids(expected), bare_ids(own)
    differs = np.asarray(pc.not_equal(ours, theirs))
    if not differs.any():
        return
    if pc.all(pc.is_in(theirs, ours)).as_py():
        remedy = f"The files list their cases in different orders. Sort each by {quoted(own.name)}."
    else:
        remedy = (
            "The files list different cases, and a paired test needs the same ones. Test every model on one test set, "
            "or delete that column if it does not identify the cases."
        )
    raise _difference(first, expected, file, own, int(differs.argmax()), remedy)


def _difference(first: ModelFile, expected: Column, file: ModelFile, own: Column, row: int, remedy: str) -> InputError:
    return InputError(
        "file",
        f"{own.place(row)} in {quoted(file.name)} is {quoted(own.text(row))}, but that case is "
        f"{quoted(expected.text(row))} in {quoted(first.name)}. {remedy}",
    )
