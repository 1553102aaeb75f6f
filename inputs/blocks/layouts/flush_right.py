"""Tables that pandas and R print flush right, where one space can stand both inside a value and between two."""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Sequence
from itertools import pairwise

from ...numbers import is_number

_CLOSING_LINE = re.compile(r"\[\d+ rows x \d+ columns\]")


def flush_right_as_tabs(text: str) -> str | None:
    """The text with tabs between its columns; None unless it is such a table and has a space inside a cell.

    A few lines may have another length: a message among the rows, or a row that gained or lost characters.
    """
    lines = [line.rstrip("\t").replace("\t", " ") for line in text.splitlines()]
    filled = [line for line in lines if line.strip() and not _CLOSING_LINE.fullmatch(line)]
    length = max(lengths := Counter(map(len, filled)), key=lengths.__getitem__, default=0)
    regular = [line for line in filled if len(line) == length]
    if len(regular) < 3 or len(filled) - len(regular) > max(1, len(filled) // 10):
        return None
    ends = _column_ends(regular)
    if len(filled[0]) != length and not _cut_shifted(filled[0], ends, length):
        # Without the headings, the space in both "No loss" and "Partial loss" passes for a column's end.
        ends = [end for end in ends if any(row[end:].startswith("  ") for row in regular)]
    cells = {line: _cut(line, ends) if len(line) == length else _cut_shifted(line, ends, length) for line in filled}
    rows = [cells[line] for line in filled if cells[line]]
    found = {cell for row in rows for cell in row}
    if not ends or not any(" " in cell for cell in found) or any("  " in cell for cell in found):
        return None
    # A first line that does not fit is a title only if the headings follow it.
    if not cells[filled[0]] and (is_number(rows[0][-1]) or any(rows[0][-1] in row for row in rows[1:])):
        return None
    return "\n".join("\t".join(cells.get(line) or [line]) for line in lines)


def _column_ends(rows: Sequence[str]) -> list[int]:
    """Of all columns but the last."""
    gaps = [place for place in range(1, len(rows[0])) if all(row[place] == " " for row in rows)]
    ends = [place for place in gaps if all(row[place - 1] != " " for row in rows)]
    # The index has no heading, and is flush left.
    index_end = next((place for place in gaps if any(row[:place].strip() for row in rows)), 0)
    if index_end and not rows[0][:index_end].strip() and all(row[0] != " " for row in rows[1:]):
        ends.insert(0, index_end)
    return ends


def _cut(line: str, ends: Sequence[int]) -> list[str]:
    return [line[start:end].strip() for start, end in pairwise([0, *ends, None])]


def _cut_shifted(line: str, ends: Sequence[int], length: int) -> list[str]:
    """Its cells, if the columns from some point on have moved by the difference in length; otherwise none."""
    for first_moved in range(len(ends) + 1):
        moved = [*ends[:first_moved], *(end + len(line) - length for end in ends[first_moved:])]
        if all(0 < end < len(line) and line[end] == " " for end in moved):
            cells = [" ".join(cell.split()) for cell in _cut(line, moved)]
            if all(cells[1:]) and all(line[end - 1] != " " for end in moved[1:]):
                return cells
    return []
