"""Rows of unequal length as one rectangle in Arrow, with the number of the first row that had cells too many."""

from __future__ import annotations

import csv
import io
from collections.abc import Iterator

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from metrics.limits import MEGABYTE, check_extent

from ..files.sheet import cells_from_rows

# Of whole lines, split at once in Arrow.
_PIECE_BYTES = MEGABYTE


def read_ragged(data: bytes, separator: str, skipped: int, width: int, field: str) -> tuple[pa.Table, int]:
    """The rows after the first `skipped`. The number counts from the text's first row, and is 0 if none is too long."""
    data = data.replace(b"\r\r\n", b"\n").replace(b"\r\n", b"\n").replace(b"\r", b"\n")
    tables = []
    rows = overlong = 0
    for piece in _pieces(data) if b'"' not in data else [data]:
        # Only the csv module knows quotation marks, but it takes seconds for a million rows.
        is_plain = b'"' not in piece
        cells, too_long = (_in_arrow if is_plain else _row_by_row)(piece, separator, width)
        first = next(((rows + at + 1, length) for at, length in too_long if rows + at >= skipped), None)
        if first and not overlong:
            check_extent(field, 1, first[1])
            overlong = first[0]
        tables.append(cells)
        rows += len(cells)
    return pa.concat_tables(tables).slice(skipped), overlong


def _pieces(data: bytes) -> Iterator[bytes]:
    start = 0
    while True:
        end = data.find(b"\n", start + _PIECE_BYTES) + 1 or len(data)
        yield data[start:end]
        if (start := end) == len(data):
            return


def _in_arrow(data: bytes, separator: str, width: int) -> tuple[pa.Table, Iterator[tuple[int, int]]]:
    """The cells, and the index and length of each row that has a filled cell beyond the width."""
    lines = pc.split_pattern(pa.array([data.decode(errors="replace").removesuffix("\n")]), "\n").flatten()
    rows = pc.split_pattern(lines, separator)
    cells = pc.utf8_trim_whitespace(rows.flatten())
    starts, lengths = np.asarray(rows.offsets)[:-1], np.diff(rows.offsets)
    columns = {
        f"f{place}": cells.take(pa.array(starts + place, mask=lengths <= place)).fill_null("") for place in range(width)
    }
    row_of_cell = np.repeat(np.arange(len(rows)), lengths)
    is_beyond = (np.arange(len(cells)) - starts[row_of_cell] >= width) & (np.asarray(pc.binary_length(cells)) > 0)
    return pa.table(columns), ((int(at), int(lengths[at])) for at in np.unique(row_of_cell[is_beyond]))


def _row_by_row(data: bytes, separator: str, width: int) -> tuple[pa.Table, Iterator[tuple[int, int]]]:
    too_long: list[tuple[int, int]] = []

    def rows() -> Iterator[list[str]]:
        text = io.TextIOWrapper(io.BytesIO(data), "utf-8", errors="replace")
        for at, row in enumerate(csv.reader(text, delimiter=separator, skipinitialspace=True)):
            if len(row) > width and any(map(str.strip, row[width:])):
                too_long.append((at, len(row)))
            yield list(map(str.strip, row[:width]))

    return cells_from_rows(rows(), width), iter(too_long)
