"""A paste or a file, parsed once into sheets of text cells."""

from __future__ import annotations

from dataclasses import dataclass

from metrics.errors import InputError, TooMuchError
from metrics.words import quoted

from .decoding import refuse_other_files, to_utf8
from .delimited import read_delimited
from .limits import FILE_BYTES, MEGABYTE, TEXT_BYTES
from .sheet import Sheet
from .text import clean
from .workbook import is_workbook, read_workbook


@dataclass(frozen=True)
class Source:
    """`text` is kept for inputs small enough to be a tool's printout. `field` is the parameter it came in."""

    field: str
    name: str
    sheets: tuple[Sheet, ...]
    text: str = ""
    guessed_encoding: str = ""
    too_much: str = ""

    @property
    def rows(self) -> int:
        return sum(sheet.cells.num_rows for sheet in self.sheets)


def read_paste(text: str) -> Source:
    data = text.encode(errors="replace")
    if len(data) - data.count(b"\r\n") > TEXT_BYTES:
        raise TooMuchError(
            "text", f"The pasted text is over {TEXT_BYTES // MEGABYTE} MB. Save it as a file and upload that."
        )
    return _from_text("text", "", data.removeprefix("\ufeff".encode()), "")


def read_file(data: bytes, name: str, field: str = "file") -> Source:
    name = clean(name.replace("\\", "/").rpartition("/")[2])[:120] or "file"
    subject = f"The file {quoted(name)}"
    if len(data) > FILE_BYTES:
        raise TooMuchError(field, f"{subject} is over {FILE_BYTES // MEGABYTE} MB. Keep only the columns you need.")
    refuse_other_files(data, field, subject)
    if is_workbook(data):
        return Source(field, name, read_workbook(data, field, subject))
    text, encoding = to_utf8(data, field, subject)
    if not text or text.isspace():
        raise InputError(field, f"{subject} is empty. Check that it was saved, and upload it again.")
    return _from_text(field, name, text, encoding)


def _from_text(field: str, name: str, data: bytes, encoding: str) -> Source:
    text = data.decode(errors="replace") if len(data) <= TEXT_BYTES * 1.2 else ""
    try:
        return Source(field, name, (read_delimited(data, field),), text, encoding)
    except TooMuchError as error:
        if not text:
            raise
        # A printed array can be one very long line: no table, but still a matrix.
        return Source(field, name, (), text, encoding, error.message)
