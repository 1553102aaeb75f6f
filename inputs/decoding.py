"""What kind of file some bytes are, and their text as UTF-8."""

from __future__ import annotations

import codecs
import re

from metrics.errors import InputError

from .limits import MEGABYTE

_RETYPE = "Its numbers cannot be read. Paste the text that your tool printed, or type the counts in."
_SAVE_AS = "Save the data as CSV or Excel and upload that."
_NOT_DATA = (
    (rb"\x89PNG|\xff\xd8\xff|GIF8[79]a|RIFF....WEBP|II\*\x00|MM\x00\*|BM....\x00{4}|....ftyp", "a picture", _RETYPE),
    (rb"\s*(<\?xml[^>]*>\s*)?(<!DOCTYPE svg|<svg)", "a picture", _RETYPE),
    (rb"%PDF-", "a PDF", "Copy the table from it and paste it here, or upload the data as CSV or Excel."),
    (
        rb"\x1f\x8b|BZh\d1AY|\xfd7zXZ|7z\xbc\xaf|Rar!|\x28\xb5\x2f\xfd",
        "a compressed archive",
        "Unpack it and upload the CSV or Excel file inside.",
    ),
    (
        rb"\x93NUMPY|\x80[\x02-\x05]|\x89HDF|PAR1|ARROW1|MATLAB \d|\$FL[23]|SQLite format",
        "a program’s own binary file",
        _SAVE_AS,
    ),
    (rb"(?i)\s*(<!doctype html|<html|\{\\rtf)", "a formatted document", "Open it, copy the table and paste it here."),
)
_MARKS = (
    (codecs.BOM_UTF32_LE, "utf-32"),
    (codecs.BOM_UTF32_BE, "utf-32"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
)
_LEGACY = [
    "cp1252",
    "cp1250",
    "cp1251",
    "cp1253",
    "cp1254",
    "cp1255",
    "cp1256",
    "cp874",
    "gb18030",
    "big5",
    "cp932",
    "cp949",
]
# Class names are too short for statistics, but everyday characters keep to narrow byte ranges in these encodings.
_EAST_ASIAN = {
    "cp949": rb"(?:[\x00-\x7f]|[\xb0-\xc8][\xa1-\xfe])*+",
    "gb18030": rb"(?:[\x00-\x7f]|[\xa1-\xa3\xb0-\xd7][\xa1-\xfe])*+",
    "cp932": rb"(?:[\x00-\x7f]|[\x81-\x83\x88-\x98][\x40-\xfc])*+",
}
_CONTROL = re.compile(rb"[\x00-\x06\x0e-\x19]")
_RUN_OF_HIGH_BYTES = re.compile(rb"[\x80-\xff]{3}|[\x81-\xff][\x40-\xff][\x81-\xff][\x40-\xff][\x81-\xff]")


def refuse_other_files(data: bytes, field: str, subject: str) -> None:
    for signature, kind, remedy in _NOT_DATA:
        if re.match(signature, data[:512], re.DOTALL):
            raise InputError(field, f"{subject} is {kind}. {remedy}")


def to_utf8(data: bytes, field: str, subject: str) -> tuple[bytes, str]:
    """The text as UTF-8, and the name of its encoding if that had to be guessed."""
    wide = next((name for mark, name in _MARKS if data.startswith(mark)), None) or _unmarked_utf16(data[:4096])
    if wide:
        data = data.decode(wide, errors="replace").encode()
    head = data[:8192]
    if len(_CONTROL.findall(head)) > 0.05 * len(head):
        raise InputError(field, f"{subject} is damaged or is not a text file. {_SAVE_AS}")
    data = data.removeprefix(codecs.BOM_UTF8)
    if data.isascii() or _is_utf8(data):
        return data, ""
    encoding = _legacy_encoding(data)
    return data.decode(encoding, errors="replace").encode(), encoding


def _unmarked_utf16(head: bytes) -> str | None:
    even, odd = head[::2].count(0), head[1::2].count(0)
    if max(even, odd) < len(head) / 8 or min(even, odd) > max(even, odd) / 4:
        return None
    return "utf-16-le" if odd > even else "utf-16-be"


def _is_utf8(data: bytes) -> bool:
    decoder = codecs.getincrementaldecoder("utf-8")()
    try:
        for start in range(0, len(data), MEGABYTE):
            decoder.decode(data[start : start + MEGABYTE], final=start + MEGABYTE >= len(data))
    except UnicodeDecodeError:
        return False
    return True


def _legacy_encoding(data: bytes) -> str:
    from charset_normalizer import from_bytes

    first = re.search(rb"[\x80-\xff]", data)
    start = data.rfind(b"\n", 0, first.start() if first else 0) + 1
    lines = data[start : start + MEGABYTE].splitlines()
    sample = b"\n".join(list(dict.fromkeys(line for line in lines if not line.isascii()))[:300])
    # Lone accents among Latin letters are nearly always Excel's Western encoding, which statistics get wrong.
    if not _RUN_OF_HIGH_BYTES.search(sample) and not re.search(rb"[\x81\x8d\x8f\x90\x9d]", sample):
        return "cp1252"
    for encoding, everyday_text in _EAST_ASIAN.items():
        if re.fullmatch(everyday_text, sample):
            return encoding
    best = from_bytes(sample, cp_isolation=_LEGACY).best()
    return best.encoding if best else "cp1252"
