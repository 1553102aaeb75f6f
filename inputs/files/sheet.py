"""A rectangle of text cells, as it stood in the file."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from itertools import islice

import pyarrow as pa

from metrics.notice import Notice

_BATCH_CELLS = 200_000


@dataclass(frozen=True)
class Sheet:
    """`first_row` is the file's number for the first row of cells. `overlong_row` had more cells than were kept."""

    name: str
    cells: pa.Table
    first_row: int = 1
    separator: str = ""
    overlong_row: int = 0
    # Lists become a sheet at each reading, with their names as its first row, so these two are never stored.
    is_from_lists: bool = False
    notices: tuple[Notice, ...] = ()

    def rows(self, start: int, count: int) -> list[list[str]]:
        columns = [column.to_pylist() for column in self.cells.slice(start, count).columns]
        return [[cell.strip() for cell in row] for row in zip(*columns, strict=True)]


def cells_from_rows(rows: Iterable[Sequence[str]], width: int) -> pa.Table:
    """Rows cut or padded to one width, gathered a batch at a time to bound memory."""
    schema, padding, remaining = (
        pa.schema([(f"f{index}", pa.string()) for index in range(width)]),
        [""] * width,
        iter(rows),
    )
    batches = []
    while batch := [[*row, *padding][:width] for row in islice(remaining, _BATCH_CELLS // width + 1)]:
        batches.append(
            pa.record_batch([pa.array(column, pa.string()) for column in zip(*batch, strict=True)], schema=schema)
        )
    return pa.Table.from_batches(batches, schema)
