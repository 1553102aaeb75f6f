"""What kind of file some bytes are, and their text as UTF-8."""

from __future__ import annotations

import codecs
import re

from metrics.errors import InputError
from metrics.words import quoted

from ..text import clean

_RETYPE = "Only a confusion matrix in a PNG, JPEG or WebP can be read. Take a screenshot of it, or type the numbers in."
_SAVE_AS = "Save the data as CSV or Excel and upload that."
_PICTURE = re.compile(rb"\x89PNG|\xff\xd8\xff|RIFF....WEBP", re.DOTALL)
_NOT_DATA = (
    (rb"GIF8[79]a|II\*\x00|MM\x00\*|BM....\x00{4}|....ftyp", "a picture", _RETYPE),
    (rb"\s*(<\?xml[^>]*>\s*)?(<!DOCTYPE svg|<svg)", "a picture", _RETYPE),
    (rb"%PDF-", "a PDF", "Copy the table from it and paste it here, or upload the data as CSV or Excel."),
    (
        rb"\x1f\x8b|BZh\d1AY|\xfd7zXZ|7z\xbc\xaf|Rar!|\x28\xb5\x2f\xfd",
        "a compressed archive",
        "Unpack it and upload the CSV or Excel file inside.",
    ),
    (
        rb"\x80[\x02-\x05]|\x89HDF|PAR1|ARROW1|MATLAB \d|\$FL[23]|SQLite format",
        "a program’s own binary file",
        _SAVE_AS,
    ),
    (rb"(?i)\s*(<!doctype html|<html|\{\\rtf)", "a formatted document", "Open it, copy the table and paste it here."),
)
_UNICODE = ("ascii", "utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "utf-32-le", "utf-32-be")
# Not 1250, 1257 or 1258: these Latin code pages take short Western files for their own.
_WINDOWS = ("cp1251", "cp1252", "cp1253", "cp1254", "cp1255", "cp1256", "cp874", "cp932", "cp949", "gb18030", "big5")
_CONTROL = re.compile(r"[\x00-\x06\x0e-\x19]")


def is_picture(data: bytes | memoryview) -> bool:
    """A PNG, JPEG or WebP."""
    return bool(_PICTURE.match(data[:12]))


def refuse_other_files(data: bytes, field: str, subject: str) -> None:
    for signature, kind, remedy in _NOT_DATA:
        if re.match(signature, data[:512], re.DOTALL):
            raise InputError(field, f"{subject} is {kind}. {remedy}")


def checked_encoding(name: str) -> str:
    """Python's own name for a text encoding."""
    try:
        "a".encode(name)
        return codecs.lookup(name).name
    except (LookupError, ValueError) as error:
        raise InputError(
            "encoding",
            f"No text encoding is called {quoted(clean(name))}. "
            "Enter one such as utf-8 or cp1252, or leave it empty to have it guessed.",
        ) from error


def to_utf8(data: bytes, field: str, subject: str, encoding: str = "") -> tuple[bytes, str]:
    """The text as UTF-8, and the name of its encoding if that was guessed and is not Unicode."""
    if encoding:
        return _as_chosen(data, checked_encoding(encoding), subject), ""
    import chardet

    found = chardet.detect(data, max_bytes=len(data) or 1, include_encodings=_UNICODE + _WINDOWS, compat_names=False)
    # chardet names no encoding for a console's log, because of its colour codes.
    guess = found["encoding"] or "utf-8"
    head = data[:8192].decode(guess, errors="replace")
    if len(_CONTROL.findall(head)) > 0.05 * len(head):
        raise InputError(field, f"{subject} is damaged or is not a text file. {_SAVE_AS}")
    # ASCII is UTF-8 already, and most large files are ASCII: they need no copy.
    text = data if guess == "ascii" else data.decode(guess, errors="replace").encode()
    return text, "" if guess in _UNICODE else guess


def _as_chosen(data: bytes, encoding: str, subject: str) -> bytes:
    try:
        return data.decode(encoding).encode()
    except ValueError as error:
        raise InputError(
            "encoding",
            f"{subject} is not {encoding} text. Enter another encoding, or leave it empty to have it guessed.",
        ) from error
