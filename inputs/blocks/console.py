"""What consoles and chat windows print around a table, removed before it is split into columns."""

from __future__ import annotations

import re

from metrics.limits import TEXT_BYTES

from .marks import ESCAPE_CODE

_OPENING = 4096
# Each is a sign to look for near the top, and what to remove if it is there. Line ends stay, to keep row numbers.
_MARKS = (
    (rb"\x1b\[", ESCAPE_CODE.encode()),
    (rb"(?m)^```", rb"(?m)^```[\w-]{0,20}(?=\r?$)"),
    (rb"# A tibble:", rb"(?m)^(?:#> ?)?(?:# [^\r\n]*|(?: {1,200}<\w{1,8}>)+ *(?=\r?$))|^#> ?"),
    # Weka's plain predictions leave the error column blank for a right answer, so its rows differ in length.
    (rb"inst# +actual +predicted +error", rb" error(?= )| \+(?= )|(?m:^===[^\r\n]*)"),
)


def without_console_marks(data: bytes) -> bytes:
    for sign, marks in _MARKS:
        if len(data) <= TEXT_BYTES and re.search(sign, data[:_OPENING]):
            data = re.sub(marks, b"", data)
    return data
