"""The rows that have a value in every chosen column."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Any, TypeVar

import numpy as np
from numpy.typing import NDArray

from inputs.blocks.table import Column
from inputs.left_out import NAMED_LINES, rows_notice
from metrics.errors import InputError
from metrics.expression import Flags
from metrics.notice import Notice

from .labels import MISSING

A = TypeVar("A", bound=NDArray[Any])


class CompleteRows:
    """Call it on an array to leave the incomplete rows out. Numbers are missing as NaN, and codes as MISSING."""

    def __init__(self, column: Column, arrays: Sequence[NDArray[Any]]) -> None:
        self._column = column
        missing = np.zeros(len(column.values), dtype=bool)
        for array in arrays:
            missing |= np.isnan(array) if array.dtype.kind == "f" else array == MISSING
        self.skipped = int(np.count_nonzero(missing))
        self.count = len(missing) - self.skipped
        self.kept: Flags = ~missing
        if not self.count:
            raise InputError(
                column.field,
                "Every row lacks a value in one of the chosen columns. Check the columns, or fill the empty cells.",
            )

    def __call__(self, array: A) -> A:
        return array[self.kept] if self.skipped else array  # type: ignore[return-value]

    def spread(self, array: A) -> A:
        """The complete rows' values back in their places, with 0 in the other rows."""
        if not self.skipped:
            return array
        whole = np.zeros_like(array, shape=len(self.kept))
        whole[self.kept] = array
        return whole  # type: ignore[return-value]

    def numbers(self, rows: Flags) -> list[int]:
        """The file's numbers for some of the complete rows."""
        return [self._column.row_number(index) for index in np.flatnonzero(self.kept)[rows].tolist()]

    @property
    def notices(self) -> list[Notice]:
        if not self.skipped:
            return []
        numbers = [self._column.row_number(row) for row in np.flatnonzero(~self.kept)[:NAMED_LINES].tolist()]
        return [rows_notice("rows_skipped", numbers, self.skipped, "with a missing value")]
