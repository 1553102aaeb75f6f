"""A name and a value on each line: "Accuracy: 0.91", or a Series as pandas prints it."""

from __future__ import annotations

import re
from collections.abc import Iterator, Sequence

from ..cells import DOTS, is_figure, plain
from ..grid import Grid, Layout

# The line under a Series, as in "Name: count, Length: 80, dtype: int64".
SERIES_END = re.compile(r"(?:Name: (?P<name>.{0,200}?), ?)?(?P<cut>Length: \d+, ?)?dtype: \w+(?:\[\w+\])?")
_SERIES_ROW = re.compile(r"(?P<name>.*\S)?(?:  +|\t)(?P<value>\S+)")
_NAMED = re.compile(r"(?:[-*•] )?(?P<name>.+?)(?: ?= ?|:\**+ |(?<![\d.]):|\t|  ) *+(?P<value>\S.*)")
_LONGEST_LINE = 300


def series_grids(lines: Sequence[str]) -> Iterator[Grid]:
    """The title of each is the name of its index, or else its own."""
    for end, line in enumerate(lines):
        if "dtype: " not in line or not (footer := SERIES_END.fullmatch(line.strip())):
            continue
        rows = {}
        at = end - 1
        while at >= 0 and (row := _series_row(lines[at])):
            rows[at + 1] = row
            at -= 1
        above = lines[at].strip() if at >= 0 else ""
        # pandas 2 prints the name of what was counted above it, and calls the Series itself count or proportion.
        is_index_named = footer["name"] in ("count", "proportion") and bool(above) and not above.endswith(":")
        if rows:
            numbers = sorted(rows)
            title = above if is_index_named else footer["name"] or ""
            span = range(at + (not is_index_named), end + 1)
            yield Grid([rows[number] for number in numbers], numbers, Layout.PAIRS, span, title)


def named_values(lines: Sequence[str], first_line: int) -> Grid:
    """A row for each line. One that is no name with a value has a single cell."""
    rows = {}
    for number, line in enumerate(map(str.strip, lines), first_line):
        found = _NAMED.fullmatch(line) if len(line) <= _LONGEST_LINE else None
        if line:
            rows[number] = [plain(found[part]).strip("*: ") for part in ("name", "value")] if found else [line]
    return Grid(list(rows.values()), list(rows), Layout.PAIRS, range(first_line - 1, first_line - 1 + len(lines)))


def _series_row(line: str) -> list[str]:
    if line.strip() in DOTS:
        return ["...", "..."]
    found = _SERIES_ROW.fullmatch(line.rstrip()) if len(line) <= _LONGEST_LINE else None
    if not found or not (is_figure(found["value"]) or found["value"] == "NaN"):
        return []
    return [plain(found["name"] or ""), found["value"]]
