"""Rows of unequal length as one rectangle in Arrow, with the number of the first row that had cells too many."""

from __future__ import annotations

import csv
import io
from collections.abc import Iterator
from itertools import islice

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from metrics.limits import MEGABYTE, check_extent

# Of whole lines, split at once in Arrow.
_PIECE_BYTES = MEGABYTE
_PIECE_ROWS = 20_000


def read_ragged(data: bytes, separator: str, skipped: int, width: int, field: str) -> tuple[pa.Table, int]:
    """The rows after the first `skipped`. The number counts from the text's first row, and is 0 if none is too long."""
    data = data.replace(b"\r\r\n", b"\n").replace(b"\r\n", b"\n").replace(b"\r", b"\n")
    tables = []
    rows = overlong = 0
    for piece in _split_by_csv(data, separator) if b'"' in data else _split_in_arrow(data, separator):
        cells, too_long = _rectangle(piece, width)
        first = next(((rows + at + 1, length) for at, length in too_long if rows + at >= skipped), None)
        if first and not overlong:
            check_extent(field, 1, first[1])
            overlong = first[0]
        tables.append(cells)
        rows += len(cells)
    return pa.concat_tables(tables).slice(skipped), overlong


def _split_in_arrow(data: bytes, separator: str) -> Iterator[pa.ListArray]:
    start = 0
    while True:
        end = data.find(b"\n", start + _PIECE_BYTES) + 1 or len(data)
        lines = pc.split_pattern(pa.array([data[start:end].decode(errors="replace").removesuffix("\n")]), "\n")
        yield pc.split_pattern(lines.flatten(), separator)
        if (start := end) == len(data):
            return


def _split_by_csv(data: bytes, separator: str) -> Iterator[pa.ListArray]:
    """Only the csv module knows quotation marks. No list is kept for each row, which would treble the time."""
    text = io.TextIOWrapper(io.BytesIO(data), "utf-8", errors="replace")
    reader = csv.reader(text, delimiter=separator, skipinitialspace=True)
    while True:
        cells: list[str] = []
        offsets = [0]
        for row in islice(reader, _PIECE_ROWS):
            cells += row
            offsets.append(len(cells))
        yield pa.ListArray.from_arrays(pa.array(offsets, pa.int32()), pa.array(cells, pa.string()))
        if len(offsets) <= _PIECE_ROWS:
            return


def _rectangle(rows: pa.ListArray, width: int) -> tuple[pa.Table, Iterator[tuple[int, int]]]:
    """The cells, and the index and length of each row that has a filled cell beyond the width."""
    cells = pc.utf8_trim_whitespace(rows.flatten())
    starts, lengths = np.asarray(rows.offsets)[:-1], np.diff(rows.offsets)
    columns = {
        f"f{place}": cells.take(pa.array(starts + place, mask=lengths <= place)).fill_null("") for place in range(width)
    }
    row_of_cell = np.repeat(np.arange(len(rows)), lengths)
    is_beyond = (np.arange(len(cells)) - starts[row_of_cell] >= width) & (np.asarray(pc.binary_length(cells)) > 0)
    return pa.table(columns), ((int(at), int(lengths[at])) for at in np.unique(row_of_cell[is_beyond]))
