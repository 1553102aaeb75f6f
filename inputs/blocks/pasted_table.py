"""A table that is to be printed, not computed from: every cell stays as it was typed, and no line is left out."""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from typing import TypeAlias

from metrics.errors import InputError, TooMuchError
from metrics.limits import LONGEST_OWN_CELL, LONGEST_OWN_TABLE, MOST_TABLE_COLUMNS, MOST_TABLE_ROWS
from metrics.words import quoted

from ..text import clean, visible
from .aligned import flush_right_as_tabs
from .marks import BAR, at_bars, without_frame

Rows: TypeAlias = list[list[str]]

# A line that only draws the table, fences it in Markdown, or tells Excel the separator.
_RULE = re.compile(r"(?=.*(?:[-=]{3}|[─━═]))[-=:+ \u2500-\u257f]+|\|[-=]+(?:\+[-=]+)+\||```\w*|\"?sep=.\"?")
_MARKDOWN_RULE = re.compile(r"(?=.*\|)(?=.*-)[-:|\s]+")
_GAP = re.compile("(?<![, ]) {2,}")
_BRACKETED = r"\([^()\n]{0,200}\)|\[[^\[\]\n]{0,200}\]"


def pasted_rows(text: str, field: str) -> Rows:
    """The heading row and the rest, all equally long."""
    if len(text) > LONGEST_OWN_TABLE:
        raise TooMuchError(field, f"The table has over {LONGEST_OWN_TABLE:,} characters. Keep the rows you discuss.")
    lines = visible(text).replace("\r\n", "\n").splitlines()
    lines = [line for line in lines if line.strip() and not _RULE.fullmatch(line.strip())]
    if len(lines) > 1 and _MARKDOWN_RULE.fullmatch(lines[1]):
        del lines[1]
    return checked_rows(_split(lines, field) if lines else [], field)


def checked_rows(cells: Sequence[Sequence[str]], field: str) -> Rows:
    rows = [row for row in ([clean(cell) for cell in row] for row in cells) if any(row)]
    if len(rows) < 2:
        raise InputError(field, "A table needs a row of headings and at least one row below it. Paste both.")
    if len(rows) - 1 > MOST_TABLE_ROWS:
        raise TooMuchError(field, f"The table has more than {MOST_TABLE_ROWS:,} rows. Keep those that you discuss.")
    used = sorted({index for row in rows for index, cell in enumerate(row) if cell})
    if len(used) > MOST_TABLE_COLUMNS:
        raise TooMuchError(field, f"The table has more than {MOST_TABLE_COLUMNS} columns. Keep those that you discuss.")
    if len(used) > 1 and not any(rows[0][used[0] + 1 :]):
        raise InputError(
            field,
            f"The first line, {quoted(' '.join(rows[0]).strip())}, does not give each column a heading. "
            "If it is the table’s title, move it to the title box.",
        )
    for row in rows:
        if any(row[len(rows[0]) :]):
            raise InputError(
                field,
                f"The row that starts with {quoted(next(filter(None, row)))} has more cells than there are headings. "
                "Put a cell that holds a comma in quotation marks, or paste the table from a spreadsheet.",
            )
        if len(longest := max(row, key=len)) > LONGEST_OWN_CELL:
            raise TooMuchError(
                field, f"The cell {quoted(longest)} has more than {LONGEST_OWN_CELL:,} characters. Shorten it."
            )
    return [[row[index] if index < len(row) else "" for index in used] for row in rows]


def _split(lines: list[str], field: str) -> Rows:
    """By the first separator that gives the most rows the same number of cells."""
    text = "\n".join(lines)
    if "\t" in lines[0].rstrip():
        return _at_tabs(text)
    best = max([_at_pipes(lines), _at(";", text), _at_gaps(lines), _at(",", text), _at_tabs(text)], key=_evenness)
    if len(best[0]) > 1 or _evenness(best) > 0.5:
        return best
    if tabbed := flush_right_as_tabs(text):
        return _at_tabs(tabbed)
    header, *body = words = [line.split() for line in lines]
    if len(header) == 1 or not any(row[-1][-1].isdigit() for row in body):
        return [[line] for line in lines]
    if any(len(row) != len(header) for row in body):
        raise InputError(
            field, "Single spaces do not show where the columns part. Put a comma or two spaces between the cells."
        )
    return words


def _evenness(rows: Rows) -> float:
    return max(Counter(len(row) for row in rows if len(row) > 1).values(), default=0) / len(rows)


def _at_pipes(lines: list[str]) -> Rows:
    rows = [at_bars(line) for line in lines]
    return list(map(without_frame, rows)) if BAR.match(lines[0].strip()) else rows


def _at_tabs(text: str) -> Rows:
    """A spreadsheet quotes a cell only for a line break in it, so other quotation marks were typed."""
    rows = list(_cells(text, r'"(?P<quoted>(?:[^"\t\n]|"")*+\n(?:[^"\t]|"")*+)"(?=[\t\n]|\Z)|[^\t\n]*'))
    # Columns that were lined up by eye have as many tabs between them as it took.
    packed = [[cell for cell in row if cell.strip()] for row in rows]
    is_by_eye = len({len(row) for row in rows}) > 1 and len({len(row) for row in packed}) == 1
    return packed if is_by_eye else rows


def _at(separator: str, text: str) -> Rows:
    """A separator inside brackets, as in (224, 224), belongs to its cell unless the row needs it."""
    in_quotes = rf' *"(?P<quoted>(?:[^"]|"")*+)" *(?=[{separator}\n]|\Z)'
    plain = list(_cells(text, rf"{in_quotes}|[^{separator}\n]*"))
    if all(len(row) == len(plain[0]) for row in plain):
        return plain
    return list(_cells(text, rf"{in_quotes}|(?:{_BRACKETED}|[^{separator}\n])*+"))


def _cells(text: str, cell: str) -> Iterator[list[str]]:
    row = []
    for found in re.finditer(rf"(?P<cell>{cell})(?P<end>[\s\S]|\Z)", text):
        row.append(found["cell"] if found["quoted"] is None else found["quoted"].replace('""', '"'))
        if found["end"] in ("\n", ""):
            yield row
            row = []
        if not found["end"]:
            return


def _at_gaps(lines: list[str]) -> Rows:
    """Aligned text. Where a cell is empty, only the place of the others on the line tells their columns."""
    rows = [_GAP.split(line.strip()) for line in lines]
    if all(len(row) == len(rows[0]) for row in rows):
        return rows
    inked = {place for line in lines for place, character in enumerate(line) if character != " "}
    starts = [place for place in sorted(inked) if not inked & {place - 1, place - 2}]
    if not 1 < len(starts) <= MOST_TABLE_COLUMNS:
        return rows
    placed = [[line[start:end] for start, end in zip(starts, [*starts[1:], None], strict=True)] for line in lines]
    return rows if any(_GAP.search(cell.strip()) for row in placed for cell in row) else placed
