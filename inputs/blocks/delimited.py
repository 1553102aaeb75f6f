"""A data file of any size as one sheet in Arrow, whatever separates its columns."""

from __future__ import annotations

import csv
import re
from collections import Counter
from collections.abc import Iterable, Iterator

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
import pyarrow.csv

from metrics.errors import InputError
from metrics.limits import LONGEST_CELL, MEGABYTE, PREAMBLE_ROWS, check_extent

from ..files.sheet import Sheet, cells_from_rows
from .console import without_console_marks
from .layouts.flush_right import flush_right_as_tabs
from .quotes import has_open_quote, without_stray_quotes
from .ragged import read_ragged

SEPARATORS = ("\t", ";", "|", ",")
SAMPLE_LINES = 200
# Of the sampled rows, this share must split alike; titles and notes make up the rest.
LEAST_SHARE = 0.3
# Arrow reserves a whole block for each column and gives most of it back. In wider files glibc, which a server uses,
# fails to reuse the gaps: 40 MB in 200 columns took 4 GB of address space.
_WIDEST_FOR_ANY_ALLOCATOR = 12
_LINE_END = re.compile(rb"\r\r\n|\r\n|\r|\n")
_DECLARED = re.compile(rb'"?sep=([;,|\t])"?[\r\n]', re.IGNORECASE)


def read_delimited(data: bytes, field: str) -> Sheet:
    # A cell may hold a whole document. The csv module has only this process-wide limit, so it is never lowered.
    csv.field_size_limit(max(csv.field_size_limit(), min(len(data), LONGEST_CELL)))
    lines = _count_lines(data)
    check_extent(field, lines)
    try:
        data, separator, sample = _with_separator(without_console_marks(data))
        width = _usual_width(sample)[0]
        # A cell takes a byte or more, unless it is only the padding of a blank or short row.
        check_extent(field, lines if lines * width > len(data) + width else 1, width)
        first = _first_full(sample, width)
        body = _read_regular(data, separator, first, width)
        if b'"' in data and width > 1 and not _has_row_for_each_line(body, data, lines - first):
            mended = without_stray_quotes(data, separator, width, field) if has_open_quote(data, separator) else data
            if mended is not data:
                data, separator, sample = _sampled(mended, separator)
                first = _first_full(sample, width)
                body = _read_regular(data, separator, first, width)
        preamble = _preamble(sample, first, width, separator)
        overlong = 0
        if body is None:
            check_extent(field, lines, width)
            body, overlong = read_ragged(data, separator, first, width, field)
        cells = pa.concat_tables([cells_from_rows(preamble, width), body]) if preamble else body
        return Sheet("", cells, separator=separator, overlong_row=overlong or _overlong_above(preamble, width))
    except csv.Error as error:
        raise InputError(
            field, f"The text cannot be split into columns ({error}). Look for an unclosed quotation mark."
        ) from error


def _overlong_above(preamble: list[list[str]], width: int) -> int:
    """The number of the row just above the first full one, if it is wider: it may be the heading row."""
    is_wider = preamble and any(map(str.strip, preamble[-1][width:])) and not preamble[-1][0].startswith("#")
    return len(preamble) if is_wider else 0


def _preamble(sample: list[list[str]], first: int, width: int, separator: str) -> list[list[str]]:
    """The rows above the first full one, with a heading row that lacks its first cell put right."""
    rows = [[] if _DECLARED.match(separator.join(row).encode() + b"\n") else row for row in sample[:first]]
    # A tibble's line of types, now blank, stands between its headings and its rows.
    near = rows[-2:] if separator == " " else rows[-1:]
    heading = next((row for row in reversed(near) if any(row)), None)
    if heading and _is_short_header(heading, sample[first:], width):
        heading.insert(0, "")
    return rows


def _count_lines(data: bytes) -> int:
    ending = ord("\n") if b"\n" in data[:MEGABYTE] else ord("\r")
    view = np.frombuffer(data, np.uint8)
    return (
        sum(int(np.count_nonzero(view[start : start + MEGABYTE] == ending)) for start in range(0, len(view), MEGABYTE))
        + 1
    )


def _head(data: bytes) -> list[str]:
    size = 64 * 1024 if data.count(b"\n", 0, 64 * 1024) > SAMPLE_LINES else 2 * MEGABYTE
    start = data[:size]
    lines = _LINE_END.split(start, SAMPLE_LINES) if b"\r" in start else start.split(b"\n", SAMPLE_LINES)
    is_whole = len(data) <= size and len(lines) <= SAMPLE_LINES
    return [line.decode(errors="replace") + "\n" for line in (lines if is_whole else lines[:-1] or lines)]


def _split(lines: Iterable[str], separator: str) -> Iterator[list[str]]:
    return csv.reader(lines, delimiter=separator, skipinitialspace=True)


def _usual_width(rows: list[list[str]]) -> tuple[int, float]:
    """The commonest number of cells in a row, and the share of rows that have it."""
    filled = [len(row) for row in rows if any(cell.strip() for cell in row) and not row[0].startswith("# ")]
    widths = Counter(width for width in filled if width > 1)
    if not widths:
        return 1, 0
    width, times = max(widths.items(), key=lambda item: (item[1], item[0]))
    # Rows may leave out empty cells at their end, so a wider first row that others match sets the width.
    first = next(width for width in filled if width > 1)
    if first > width and widths[first] > 1:
        width, times = first, times + widths[first]
    return width, times / len(filled)


def _with_separator(data: bytes) -> tuple[bytes, str, list[list[str]]]:
    """The text with any runs of spaces reduced to its separator, that separator, and the first rows."""
    if declared := _DECLARED.match(data):
        return _sampled(data[declared.end() - 1 :], declared[1].decode())
    head = _head(data)
    text = "".join(head)
    samples = {each: list(_split(head, each)) for each in SEPARATORS if each in text}
    shares = {each: _usual_width(samples.get(each, []))[1] for each in SEPARATORS}
    best = max(SEPARATORS, key=shares.__getitem__)
    if shares[best] == 1:
        return data, best, samples[best]
    spaced = _usual_width(list(_split((line.replace("\t", " ").strip() for line in head), " ")))[1]
    # A stray comma in some rows does not outweigh spaces that split every row alike.
    spaces_fit_better = spaced == 1 and all(" " in line or not line.strip() for line in head)
    if shares[best] >= LEAST_SHARE and not spaces_fit_better:
        return data, best, samples[best]
    if len(data) < MEGABYTE and (tabbed := flush_right_as_tabs(data.decode(errors="replace"))):
        return _sampled(tabbed.encode(), "\t")
    aligned = _usual_width([re.split(r" {2,}|\t", line.strip()) for line in head])[1]
    if aligned > spaced:
        return _sampled(_gaps_as_tabs(data), "\t")
    return _sampled(_single_spaced(data), " ") if spaced else _sampled(data, best)


def _sampled(data: bytes, separator: str) -> tuple[bytes, str, list[list[str]]]:
    return data, separator, list(_split(_head(data), separator))


def _first_full(sample: list[list[str]], width: int) -> int:
    return next((index for index, row in enumerate(sample) if len(row) == width), 0)


def _has_row_for_each_line(body: pa.Table | None, data: bytes, lines: int) -> bool:
    """Then no quotation mark was left open, unless on the last line."""
    last_line = data[-MEGABYTE:].rstrip().rpartition(b"\n")[2]
    return body is not None and len(body) == lines - data.endswith((b"\n", b"\r")) and last_line.count(b'"') % 2 == 0


def _gaps_as_tabs(data: bytes) -> bytes:
    """For aligned columns, whose values may hold single spaces."""
    if len(data) < MEGABYTE:
        data = re.sub(rb"(?m)^[ \t]+|(?<![ \t])[ \t]++(?=\r?$)", b"", data)
    return re.sub(rb" {2,}", b"\t", data)


def _single_spaced(data: bytes) -> bytes:
    data = data.replace(b"\t", b" ")
    while b"  " in data:
        data = data.replace(b"  ", b" ")
    for ending in (b"\n", b"\r"):
        data = data.replace(ending + b" ", ending).replace(b" " + ending, ending)
    return data.strip(b" ")


def _is_short_header(row: list[str], body: list[list[str]], width: int) -> bool:
    """R and pandas print no heading over the row names."""
    names = [each[0] for each in body if len(each) == width]
    has_last_column = any(each[-1].strip() for each in body if len(each) == width)
    return len(row) == width - 1 >= 2 and has_last_column and len(set(names)) == len(names)


def _read_regular(data: bytes, separator: str, skipped: int, width: int) -> pa.Table | None:
    """The fast path, for rows that all have the same number of cells."""
    names = [f"f{index}" for index in range(width)]
    quoted = b'"' in data
    if skipped > PREAMBLE_ROWS or data.find(b"\r\r", 0, MEGABYTE) >= 0:
        return None
    try:
        cells = pyarrow.csv.read_csv(
            pa.BufferReader(data),
            pyarrow.csv.ReadOptions(column_names=names, skip_rows=skipped, block_size=MEGABYTE),
            pyarrow.csv.ParseOptions(delimiter=separator, ignore_empty_lines=False, newlines_in_values=quoted),
            pyarrow.csv.ConvertOptions(column_types=dict.fromkeys(names, pa.string()), check_utf8=False),
            memory_pool=pa.mimalloc_memory_pool() if width > _WIDEST_FOR_ANY_ALLOCATOR else None,
        )
    except pa.ArrowInvalid:
        return None
    # Arrow sees no quotation marks after a space, as in: 1, "cat".
    is_spaced = quoted and any(pc.any(pc.starts_with(column, ' "')).as_py() for column in cells.columns)
    return None if is_spaced else cells
