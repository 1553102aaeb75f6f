"""Measures a workbook before it is opened, since opening lays out every sheet in full."""

from __future__ import annotations

import io
import re
import struct
import zipfile
from collections.abc import Iterator
from pathlib import PurePosixPath
from typing import IO
from xml.parsers import expat

from olefile import OleFileIO

from metrics.errors import TooMuchError
from metrics.limits import MEGABYTE, UNPACKED_BYTES

from .sheet_extent import NOWHERE, Cell, Extent, check_extents

# Only cells with content count: formatting alone may reach to the edge of a sheet.
_FILLED_CELL = re.compile(rb"""r=["']([A-Za-z]{1,7})(\d{1,12})["'][^<>/]{0,200}>(?:\s*<(?:\w+:)?(?:v|f|is)\b)""")
_SHARED_STRING_COUNT = re.compile(rb"""uniqueCount=["']\d{9,}""")
_OVERLAP = 300
# Record types of the .xls format. The cells are Formula, RString, LabelSst, Number, Label, BoolErr and RK.
_SHEET, _END, _PASSWORD, _RUN_OF_NUMBERS = 0x85, 0x0A, 0x2F, 0xBD
_CELLS = {0x06, 0xD6, 0xFD, 0x203, 0x204, 0x205, 0x27E}


def check_archive(archive: zipfile.ZipFile, field: str, subject: str) -> None:
    members = archive.infolist()
    if sum(member.file_size for member in members) > UNPACKED_BYTES:
        raise TooMuchError(
            field,
            f"{subject} unpacks to more than {UNPACKED_BYTES // MEGABYTE} MB. "
            "Keep only the sheet and columns you need.",
        )
    # Every member is read to its end, where zipfile refuses one that is longer than it claimed.
    names = _excel_sheet_names(archive)
    extents = []
    for member in members:
        with archive.open(member) as stream:
            if member.filename == "content.xml":
                extents += _measure_open_document(stream)
            else:
                part = PurePosixPath(member.filename).name
                extents.append(_measure_excel(stream, names.get(part, part)))
    check_extents(extents, field, subject)


def check_old_excel(data: bytes, field: str, subject: str) -> None:
    with OleFileIO(io.BytesIO(data)) as container:
        stream = container.openstream("Workbook" if container.exists("Workbook") else "Book").read()
    extents = []
    for kind, body in _records(stream, 0):
        if kind == _PASSWORD:
            raise ValueError("locked with a password")
        if kind == _SHEET:
            extents.append(_measure_old_excel(stream, body))
    check_extents(extents, field, subject)


def _records(stream: bytes, start: int) -> Iterator[tuple[int, bytes]]:
    while start + 4 <= len(stream):
        kind, size = struct.unpack_from("<HH", stream, start)
        if kind == _END:
            return
        yield kind, stream[start + 4 : start + 4 + size]
        start += 4 + size


def _measure_old_excel(stream: bytes, about: bytes) -> Extent:
    start, _, length, flags = struct.unpack_from("<IHBB", about)
    # Excel 95 has no flags before the name.
    name = about[-length:].decode("latin-1") if flags != 1 else about[8:].decode("utf-16-le", "replace")
    filled = 0
    row_ends: dict[int, int] = {}
    for kind, body in _records(stream, start):
        if kind in _CELLS or kind == _RUN_OF_NUMBERS:
            row, column = struct.unpack_from("<HH", body)
            count = (len(body) - 6) // 6 if kind == _RUN_OF_NUMBERS else 1
            filled += count
            row_ends[row + 1] = max(row_ends.get(row + 1, 0), column + count)
    return Extent(name).with_cells(filled, NOWHERE, *map(Cell._make, row_ends.items()))


def _excel_sheet_names(archive: zipfile.ZipFile) -> dict[str, str]:
    """By the name of the file that holds each sheet."""
    names = {}
    parts = {}

    def start(tag: str, attributes: dict[str, str]) -> None:
        plain = {key.rpartition(":")[2]: value for key, value in attributes.items()}
        if tag.endswith("sheet"):
            names[plain.get("id")] = plain.get("name", "")
        elif tag.endswith("Relationship"):
            parts[plain.get("Id")] = PurePosixPath(plain.get("Target", "")).name

    for member in {"xl/workbook.xml", "xl/_rels/workbook.xml.rels"}.intersection(archive.namelist()):
        parser = expat.ParserCreate()
        parser.StartElementHandler = start
        with archive.open(member) as stream:
            parser.ParseFile(stream)
    return {parts[link]: name for link, name in names.items() if link in parts}


def _measure_excel(stream: IO[bytes], name: str) -> Extent:
    extent = Extent(name)
    tail = b""
    while chunk := stream.read(4 * MEGABYTE):
        if _SHARED_STRING_COUNT.search(chunk, 0, 4096):
            raise ValueError("an impossible number of strings")
        if cells := _FILLED_CELL.findall(tail + chunk):
            last_rows = dict(cells)
            corners = (Cell(int(row), _column_number(letters)) for letters, row in last_rows.items())
            # Cells are written in order, but the reader does not insist on it.
            letters, row = max(cells, key=lambda cell: int(cell[1]))
            extent = extent.with_cells(len(cells), Cell(int(row), _column_number(letters)), *corners)
        tail = chunk[-_OVERLAP:]
    return extent


def _column_number(letters: bytes) -> int:
    return sum((letter - 64) * 26**place for place, letter in enumerate(reversed(letters.upper())))


def _measure_open_document(stream: IO[bytes]) -> list[Extent]:
    """Rows and cells carry repeat counts, so a few bytes can describe billions of cells."""
    extents: list[Extent] = []
    row = column = repeats = filled = last_filled = 0

    def end(name: str) -> None:
        if name == "table:table-row" and filled:
            extents[-1] = extents[-1].with_cells(filled * repeats, Cell(row, last_filled))

    def start(name: str, attributes: dict[str, str]) -> None:
        nonlocal row, column, repeats, filled, last_filled
        if name == "table:table":
            extents.append(Extent(attributes.get("table:name", "")))
            row = 0
        elif name == "table:table-row":
            repeats = int(attributes.get("table:number-rows-repeated", 1))
            row += repeats
            column = filled = 0
        elif name in ("table:table-cell", "table:covered-table-cell"):
            count = int(attributes.get("table:number-columns-repeated", 1))
            column += count
            if any(key.startswith("office:") or key == "table:formula" for key in attributes):
                filled += count
                last_filled = column
        elif name == "text:s" and int(attributes.get("text:c", 1)) > 1000:
            raise ValueError("an impossible run of spaces")

    parser = expat.ParserCreate()
    parser.StartElementHandler = start
    parser.EndElementHandler = end
    parser.ParseFile(stream)
    return extents
