"""Tables in HTML, as a README holds them and as a notebook shows a DataFrame."""

from __future__ import annotations

import html
import re
from collections.abc import Iterator, Sequence

from metrics.limits import MOST_COLUMNS

from ...text import clean
from ..grid import Grid, Layout

# pandas, PyCaret and Hugging Face all write regular markup, and a full parser would take seconds for a large notebook.
_PART = re.compile(r"<(table|tr|/thead|/table)\b[^<>]*+>")
_CELL = re.compile(r"<t[hd]\b([^<>]*+)>((?:[^<]++|<(?!/?t[hd]\b))*+)")
_SIMPLE_CELL = re.compile(r"<t[hd]\b[^<>]*+>((?:[!-%'-;=-~]++ ?)*+)</t")
_TAG = re.compile(r"<[^<>]*+>")
_SPAN = re.compile(r"(col|row)span=\"?(\d{1,4})")
_MOST_CELLS, _WIDEST_SPAN = 1_000_000, 40


def html_grids(lines: Sequence[str]) -> Iterator[Grid]:
    start = None
    for at, line in enumerate(lines):
        if start is None and "<table" in line:
            start = at
        if start is not None and "</table>" in line:
            for rows in frames_in("\n".join(lines[start : at + 1])):
                yield Grid(rows, [start + 1] * len(rows), Layout.HTML, range(start, at + 1))
            start = None


def frames_in(markup: str) -> list[list[list[str]]]:
    """Each table as rows of equal length, under one row of headings."""
    frames = []
    rows: list[list[str]] = []
    headings = 1
    # For a column, the text of a cell that spans rows, and the last row that it covers.
    spanning: dict[int, tuple[str, int]] = {}
    parts = _PART.split(markup)
    for tag, content in zip(parts[1::2], parts[2::2], strict=True):
        if tag == "table":
            rows, headings, spanning = [], 1, {}
        elif tag == "/thead":
            headings = len(rows)
        elif tag == "/table":
            if 0 < headings < len(rows) and len(rows) * max(map(len, rows)) <= _MOST_CELLS:
                frames.append(_under_one_heading(rows, headings))
            rows = []
        elif (
            not spanning and "span=" not in content and len(row := _SIMPLE_CELL.findall(content)) == content.count("<t")
        ):
            rows.append([cell.strip() for cell in row])
        else:
            rows.append([])
            for attributes, cell in _CELL.findall(content):
                _add_cell(rows, spanning, attributes, cell)
    return frames


def as_text(frame: list[list[str]]) -> str:
    """Flush right, as pandas prints it."""
    widths = [min(max(map(len, column)), 80) for column in zip(*frame, strict=True)]
    return "\n".join(
        "  ".join([row[0].ljust(widths[0]), *map(str.rjust, row[1:], widths[1:])]).rstrip() for row in frame if row
    )


def _add_cell(rows: list[list[str]], spanning: dict[int, tuple[str, int]], attributes: str, content: str) -> None:
    row = rows[-1]
    while (above := spanning.get(len(row))) and above[1] >= len(rows):
        row.append(above[0])
    text = clean(html.unescape(_TAG.sub("", content)))
    spans = {way: int(count) for way, count in _SPAN.findall(attributes)}
    for _ in range(min(spans.get("col", 1), _WIDEST_SPAN, MOST_COLUMNS - len(row))):
        if "row" in spans:
            spanning[len(row)] = (text, len(rows) + spans["row"] - 1)
        row.append(text)


def _under_one_heading(rows: list[list[str]], headings: int) -> list[list[str]]:
    width = max(map(len, rows))
    rows = [row + [""] * (width - len(row)) for row in rows]
    return [[" ".join(filter(None, column)) for column in zip(*rows[:headings], strict=True)], *rows[headings:]]
