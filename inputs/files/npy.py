"""NumPy's .npy files. The header is checked first, and nothing is unpickled."""

from __future__ import annotations

import io
import math
from collections.abc import Sequence
from dataclasses import replace
from tokenize import TokenError
from typing import Any

import numpy as np
import pyarrow as pa
from numpy.typing import NDArray

from metrics.errors import InputError
from metrics.limits import MOST_CLASSES, check_extent
from metrics.words import quoted

from .sheet import Sheet

_PLAIN_KINDS = "biufUS"


def is_npy(data: bytes | memoryview) -> bool:
    return bytes(data[:6]) == b"\x93NUMPY"


def read_npy(data: bytes, field: str, subject: str) -> tuple[Sheet, str]:
    """Its columns, and for a square of numbers also the text that NumPy would print."""
    array = _loaded(data, field, subject)
    if array.dtype.names:
        return _sheet({name: array[name].ravel() for name in array.dtype.names}, has_names=True), ""
    if array.ndim < 2:
        array = array.reshape(-1, 1)
    rows, columns = array.shape
    # Three columns under two rows may be a matrix with its totals.
    if columns > rows + 1:
        return _sheet({f"List {number}": row for number, row in enumerate(array, 1)}, has_names=True), ""
    sheet = _sheet({str(place): column for place, column in enumerate(array.T)}, has_names=False)
    if rows != columns or rows > MOST_CLASSES or array.dtype.kind not in "iuf":
        return sheet, ""
    return sheet, "[" + "\n ".join(f"[{' '.join(row)}]" for row in sheet.rows(0, rows)) + "]"


def side_by_side(files: Sequence[tuple[str, Sheet]], field: str) -> Sheet:
    """Arrays such as y_true.npy and y_pred.npy, as columns named after their files."""
    columns = []
    for name, sheet in files:
        if (rows := sheet.cells.num_rows) != files[0][1].cells.num_rows:
            raise InputError(
                field,
                f"{quoted(files[0][0])} has {files[0][1].cells.num_rows:,} rows and {quoted(name)} has {rows:,}. "
                "Give one of each for every case.",
            )
        stem = name.rpartition(".")[0] or name
        for place, column in enumerate(sheet.cells.columns):
            heading = f"{stem}_{place}" if sheet.cells.num_columns > 1 else stem
            columns.append(pa.chunked_array([pa.array([heading]), *column.chunks]))
    check_extent(field, len(columns[0]), len(columns))
    return replace(_of_columns(columns), first_row=0, is_from_lists=True)


def _loaded(data: bytes, field: str, subject: str) -> NDArray[Any]:
    file = io.BytesIO(data)
    try:
        is_first_version = np.lib.format.read_magic(file) == (1, 0)
        read_header = np.lib.format.read_array_header_1_0 if is_first_version else np.lib.format.read_array_header_2_0
        shape, _, dtype = read_header(file)
        _check_header(shape, dtype, field, subject)
        if math.prod(shape) * dtype.itemsize > len(data) - file.tell():
            raise EOFError
        array: NDArray[Any] = np.load(io.BytesIO(data), allow_pickle=False)
    except InputError:
        raise
    except (ValueError, EOFError, SyntaxError, TypeError, TokenError) as error:
        raise InputError(
            field, f"{subject} is a NumPy file that is damaged or cut short. Save it again with numpy.save."
        ) from error
    return array.squeeze()


def _check_header(shape: tuple[int, ...], dtype: np.dtype[Any], field: str, subject: str) -> None:
    if dtype.hasobject:
        raise InputError(
            field,
            f"{subject} holds pickled Python objects, which are never opened because they can run code. "
            "Save a dict as JSON, and a table as CSV.",
        )
    if any(each.kind not in _PLAIN_KINDS for each in [dtype[name] for name in dtype.names or ()] or [dtype]):
        raise InputError(field, f"{subject} holds neither plain numbers nor text. Save the data as CSV.")
    sides = sorted((side for side in shape if side != 1), reverse=True)
    if len(sides) > 2 or min(sides, default=1) < 1:
        raise InputError(
            field,
            f"{subject} holds an array of shape {shape}. Save one matrix, or a table with a row for each case.",
        )
    rows, columns = [*sides, 1, 1][:2]
    check_extent(field, rows, columns * len(dtype.names or [""]), with_preamble=False)


def _sheet(columns: dict[str, NDArray[Any]], *, has_names: bool) -> Sheet:
    texts = [
        pa.chunked_array([pa.array([name] * has_names, pa.string()), _as_text(values)])
        for name, values in columns.items()
    ]
    return replace(_of_columns(texts), first_row=0 if has_names else 1)


def _of_columns(columns: Sequence[pa.ChunkedArray]) -> Sheet:
    return Sheet("", pa.table({f"f{place}": column for place, column in enumerate(columns)}), separator="\t")


def _as_text(values: NDArray[Any]) -> pa.Array:
    if values.dtype.kind == "S":
        values = np.char.decode(values, errors="replace")
    elif values.dtype.kind == "U":
        # Four stray bytes need not be a character.
        codes = np.ascontiguousarray(values, values.dtype.newbyteorder("=")).view(np.uint32)
        is_stray = (codes > 0x10FFFF) | ((codes >= 0xD800) & (codes <= 0xDFFF))
        values = np.where(is_stray, np.uint32(0xFFFD), codes).view(values.dtype.newbyteorder("="))
    elif values.dtype.kind == "f" and values.dtype.itemsize not in (4, 8):
        values = values.astype(str)
    return pa.array(values.astype(values.dtype.newbyteorder("="))).cast(pa.string())
