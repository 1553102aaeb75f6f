"""How an upload is laid out on disk.

Version 2 is a line of JSON about the sources, each of their sheets as an Arrow stream, and then their original bytes.
Version 1 had no original bytes, and its JSON was the bare list of sources.
"""

from __future__ import annotations

import json
import os
from collections.abc import Sequence
from pathlib import Path
from typing import Any, BinaryIO

import pyarrow as pa

from .sheet import Sheet
from .source import Source

VERSION = 2
_ALIGNMENT = 64
# Named here, so that a new attribute of a source or a sheet cannot change the format unnoticed.
_SOURCE_KEYS = ("field", "name", "text", "guessed_encoding", "too_much")
_SHEET_KEYS = ("name", "first_row", "separator", "overlong_row")


def write_upload(file: BinaryIO, sources: Sequence[Source]) -> None:
    header = json.dumps({"version": VERSION, "sources": [_about(source) for source in sources]}).encode()
    file.write(header + b" " * (-(len(header) + 1) % _ALIGNMENT) + b"\n")
    for sheet in (sheet for source in sources for sheet in source.sheets):
        with pa.ipc.new_stream(file, sheet.cells.schema) as stream:
            stream.write_table(sheet.cells)
    for source in sources:
        file.write(source.data)


def read_upload(path: Path) -> list[Source]:
    """The cells and the original bytes are mapped, not copied."""
    with path.open("rb") as file:
        line = file.readline()
    header = json.loads(line)
    if isinstance(header, list):
        header = {"version": 1, "sources": header}
    if header["version"] > VERSION:
        raise ValueError(f"{path} was stored by a later release")
    # Windows cannot delete a mapped file.
    body = pa.BufferReader(path.read_bytes()) if os.name == "nt" else pa.memory_map(str(path))
    body.seek(len(line))
    sheets = [tuple(_read_sheet(sheet, body) for sheet in about["sheets"]) for about in header["sources"]]
    return [
        Source(**{key: about[key] for key in _SOURCE_KEYS}, sheets=own, data=_read_bytes(about.get("size", 0), body))
        for about, own in zip(header["sources"], sheets, strict=True)
    ]


def _about(source: Source) -> dict[str, Any]:
    sheets = [{key: getattr(sheet, key) for key in _SHEET_KEYS} for sheet in source.sheets]
    return {key: getattr(source, key) for key in _SOURCE_KEYS} | {"sheets": sheets, "size": len(source.data)}


def _read_sheet(about: dict[str, Any], body: pa.NativeFile) -> Sheet:
    return Sheet(**{key: about[key] for key in _SHEET_KEYS}, cells=pa.ipc.open_stream(body).read_all())


def _read_bytes(size: int, body: pa.NativeFile) -> bytes | memoryview:
    if not size:
        return b""
    data = memoryview(body.read_buffer(size)).cast("B")
    if len(data) < size:
        raise ValueError("The stored upload was cut short")
    return data
