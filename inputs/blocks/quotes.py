"""Quotation marks that open a cell and are never closed, which would swallow the rows below them."""

from __future__ import annotations

import csv
import io
import re
from collections.abc import Sequence

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from metrics.errors import InputError

from ..numbers import is_number

ROWS_COMPARED = 300
_CLOSED = re.compile(r'"[^"]*+"')


def has_open_quote(data: bytes, separator: str) -> bool:
    return bool(pc.match_substring_regex(pa.scalar(data, pa.large_binary()), _open_quote(separator)).as_py())


def _open_quote(separator: str) -> str:
    """The pattern of a line that ends inside a cell that began with a quotation mark."""
    return rf'(?:^|[\r\n{separator}]) *"(?:[^"\r\n]|"")*(?:[\r\n]|$)'


def without_stray_quotes(data: bytes, separator: str, width: int, field: str) -> bytes:
    """A cell may still run over several lines, as long as those do not look like rows."""
    lines = list(io.StringIO(data.decode(errors="replace").replace("\r\r\n", "\n"), newline=None))
    plain = (line.split(separator) for line in lines[:ROWS_COMPARED] if '"' not in line)
    usual = [set(map(_kind, column)) for column in zip(*(row for row in plain if len(row) == width), strict=True)]
    is_changed = False
    end = 0
    for index in np.flatnonzero(pc.match_substring_regex(pa.array(lines), _open_quote(separator))).tolist():
        if index < end:
            continue
        span = _span(lines, index, separator)
        record = lines[index : index + span]
        is_open = span > 1 or (index == len(lines) - 1 and record[0].count('"') == 1)
        if is_open and _swallows_rows(record, separator, width, usual):
            lines[index] = _without_opening_quote(lines[index], separator)
            if len(_cells(lines[index], separator)) != width and index:
                raise InputError(
                    field,
                    f"Row {index + 1:,} opens a quotation mark that does not close, so the rows below it would be "
                    "lost. Remove the mark, or close it.",
                )
            is_changed = True
            span = 1
        end = index + span
    return "".join(lines).encode() if is_changed else data


def _cells(line: str, separator: str) -> list[str]:
    return next(csv.reader([line], delimiter=separator, skipinitialspace=True), [])


def _span(lines: Sequence[str], start: int, separator: str) -> int:
    """How many lines the record that begins here takes up."""
    reader = csv.reader(
        (lines[index] for index in range(start, len(lines))), delimiter=separator, skipinitialspace=True
    )
    next(reader)
    return reader.line_num


def _without_opening_quote(line: str, separator: str) -> str:
    """The mark that is left open is the last one that starts a cell."""
    *_, last = re.finditer(f'(?:^|{re.escape(separator)}) *"', line)
    return line[: last.end() - 1] + line[last.end() :].lstrip('"')


def _kind(cell: str) -> str:
    text = cell.strip().strip('"')
    return "0" if is_number(text) else text


def _swallows_rows(record: Sequence[str], separator: str, width: int, usual: Sequence[set[str]]) -> bool:
    try:
        (whole,) = csv.reader(record, delimiter=separator, skipinitialspace=True, strict=True)
    except (csv.Error, ValueError):
        return True
    # Two stray marks can close each other. The lines between then have the values that other rows have.
    known = [{*kinds, _kind(cell)} for kinds, cell in zip(usual or [set()] * width, whole, strict=False)]
    # A cell that is closed on its line is one cell, whatever it holds.
    rows = [_CLOSED.sub("x", line).split(separator) for line in record[:-1] if line.strip()]
    alike = [
        row
        for row in rows
        if len(row) == width
        and 2 * sum(_kind(cell) in kinds for cell, kinds in zip(row, known, strict=False)) >= width - 1
    ]
    return 2 * len(alike) > len(rows)
