"""Counts as they are typed."""

from __future__ import annotations

import re
from collections.abc import Sequence

from inputs.numbers import POINT_OR_THOUSANDS, read_number
from inputs.text import checked_name, clean
from metrics.errors import IncompleteError, InputError
from metrics.limits import LARGEST_COUNT
from metrics.matrix.confusion import check_shape, default_labels
from metrics.words import isolated, quoted


class CountError(InputError):
    """A bad cell; `cell` is its row and column, so that a page can mark it."""

    cell: tuple[int, int] | None = None


def read_count(text: str, field: str, where: str, *, printed_as_floats: bool = False) -> int:
    """`where` names the cell, as the subject of a sentence."""
    if len(text) <= 12 and text.isascii() and text.isdigit():
        return int(text)
    if not text.strip():
        raise IncompleteError(field, f"{where} is empty. Enter a count, or 0 if there were none.")
    number, found = read_number(text), f"{where} is {quoted(clean(text))}"
    # No program writes thousands and an exponent together, so in 3.490,0e+02 one mark is a slip.
    if number is None or {".", ",", "e"} <= set(text.lower()):
        raise CountError(field, f"{found}, which is not a number. Enter a count in digits, such as 12.")
    if number < 0:
        raise CountError(field, f"{found}, but a count cannot be negative. Enter a whole number from 0.")
    if number > LARGEST_COUNT:
        raise CountError(field, f"{found}, above the limit of {LARGEST_COUNT:,}. Check the number.")
    if re.fullmatch(POINT_OR_THOUSANDS, text.strip()) and not printed_as_floats:
        raise CountError(field, f"{found}, which could be a decimal or thousands. Write the count without the dot.")
    if number != number.to_integral_value():
        raise CountError(field, f"{found}, which is not a whole number. Enter counts of cases, not proportions.")
    return int(number)


def split_matrix(text: str) -> list[list[str]]:
    """The cells of `40,20;10,930`."""
    return [row.split(",") for row in re.split(r"[;\n]", text.strip().rstrip(";"), maxsplit=2000)]


def join_matrix(rows: Sequence[Sequence[int]]) -> str:
    return ";".join(",".join(map(str, row)) for row in rows)


def read_names(names: Sequence[str], size: int) -> list[str]:
    """Class names, with the default for any that is left blank."""
    if len(names) != size:
        return [checked_name(name, "label") for name in names] or list(default_labels(size))
    return [checked_name(name, "label") or default for name, default in zip(names, default_labels(size), strict=True)]


def read_cells(
    cells: Sequence[Sequence[str]],
    labels: Sequence[str],
    field: str,
    *,
    rows_predicted: bool = False,
    floats: bool = False,
) -> list[list[int]]:
    """The counts, still in the rows that they were given in. A wrong cell is reported before an empty one."""
    check_shape([len(row) for row in cells])
    names = labels if len(labels) == len(cells) else default_labels(len(cells))
    empty: list[IncompleteError] = []

    def count(text: str, row: int, column: int) -> int:
        actual, predicted = (column, row) if rows_predicted else (row, column)
        where = (
            f"Row {row + 1}, column {column + 1} (actual {isolated(names[actual])}, predicted "
            f"{isolated(names[predicted])})"
        )
        try:
            return read_count(text, field, where, printed_as_floats=floats)
        except IncompleteError as error:
            empty.append(error)
            return 0
        except CountError as error:
            error.cell = (row, column)
            raise

    rows = [
        [
            int(text) if len(text) <= 12 and text.isdecimal() else count(text, row, column)
            for column, text in enumerate(texts)
        ]
        for row, texts in enumerate(cells)
    ]
    if empty:
        raise empty[0]
    return rows
