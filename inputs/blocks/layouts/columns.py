"""Where the columns part in lines that are lined up with spaces."""

from __future__ import annotations

import re
from collections.abc import Iterator, Sequence
from itertools import pairwise

from ..cells import PLUS_MINUS, is_empty, is_figure, is_whole, names_metric, plain
from ..grid import Rows

# The spaces inside one figure, as in "0.91 ± 0.02", are no gap between columns.
_INSIDE = re.compile(rf"(?<=[\d%]) ?\(?{PLUS_MINUS} ?(?=[\d.])|(?<=\d) (?=%|\(\d*+\.\d++%?\))")
GLUE = "\ue000"
_GAP = re.compile(r" {2,}")
_GAP_NOT_AFTER_COMMA = re.compile("(?<![, ]) {2,}")
_TWO_FIGURES = re.compile(r"\d\.\d++%? ++-?\d++\.\d|\S  ++\S")
_MOST_WORDS = 300
_ROWS_CHECKED = 100


def glued(line: str) -> str:
    return _INSIDE.sub(lambda found: found[0].replace(" ", GLUE), line)


def unglued(cell: str) -> str:
    return plain(cell.replace(GLUE, " "))


def cut_into_columns(heading: str, body: Sequence[str], is_part: bool) -> Rows:
    """By the places on the line if they give every number a heading; otherwise by gaps, or by counting words.

    With `is_part`, the lines are some of the columns of a wider table, and need no numbers.
    """
    placed = _by_place([_with_its_indent(heading, body), *body])
    if _is_sound(placed, is_part):
        return placed
    for rows in _other_cuts(heading, body):
        if _is_sound(rows, is_part):
            return rows
    without_empty = [column for column in zip(*placed, strict=True) if any(column[1:])]
    return placed if _is_sound([list(row) for row in zip(*without_empty, strict=True)], is_part) else []


def cut_at_gaps(lines: Sequence[str]) -> Rows:
    """For cells of any kind. Where one is empty, only the place of the others on the line tells their columns."""
    rows = [_GAP_NOT_AFTER_COMMA.split(line.strip()) for line in lines]
    if all(len(row) == len(rows[0]) for row in rows):
        return rows
    lines = [_with_its_indent(lines[0], lines[1:]), *lines[1:]]
    starts = [found.start() - 2 for found in re.finditer("(?<=00)1", f"00{_ink(lines)}")]
    if not 1 < len(starts) <= _MOST_WORDS:
        return rows
    placed = [[line[start:end] for start, end in pairwise([*starts, None])] for line in lines]
    return rows if any(_GAP_NOT_AFTER_COMMA.search(cell.strip()) for row in placed for cell in row) else placed


def _other_cuts(heading: str, body: Sequence[str]) -> Iterator[Rows]:
    yield _by_gaps(heading, body)
    yield _by_count(heading, body)


def _with_its_indent(heading: str, body: Sequence[str]) -> str:
    """A printout that was selected from its first word has lost the spaces before it."""
    length = len(body[0])
    if heading[0] == " " or len(heading) >= length or any(len(line) != length for line in body):
        return heading
    moved = heading.rjust(length)
    ends = [found.end() for found in re.finditer(r"\S+", body[0]) if is_figure(unglued(found[0])) and found.start()]
    fits_moved, fits_now = (sum(_ends_word(line, end) for end in ends) for line in (moved, heading))
    starts = [found.start() for found in re.finditer(r"(?<=  )\S", body[0])]
    is_flush_left = bool(starts) and all(
        heading[start - 1 : start + 1].startswith(" ") and heading[start : start + 1].strip() for start in starts
    )
    return moved if fits_moved > fits_now and not is_flush_left else heading


def _ends_word(line: str, end: int) -> bool:
    return bool(line[end - 1 : end].strip()) and not line[end : end + 1].strip()


def _is_sound(rows: Rows, is_part: bool) -> bool:
    columns = list(zip(*rows[:_ROWS_CHECKED], strict=True))
    has_any_figures = False
    for index, (heading, *raw) in enumerate(columns):
        cells = list(map(unglued, raw))
        has_figures = any(map(is_figure, cells))
        is_merged = any(_TWO_FIGURES.search(cell) and cell[0] not in "[{(" for cell in (*cells, *raw))
        lacks_heading = index > 0 and has_figures and not heading and "." in "".join(cells)
        if is_merged or lacks_heading or not any(cells) or "  " in heading:
            return False
        if names_metric(heading) and not has_figures and not all(map(is_empty, cells)):
            return False
        if not names_metric(heading) and heading.split() and all(map(names_metric, heading.split())):
            return False
        has_any_figures = has_any_figures or (index > 0 and has_figures)
    return len(columns) > 1 and (is_part or has_any_figures)


def _by_place(lines: Sequence[str]) -> Rows:
    ink = _ink(lines)
    below = _ink(lines[1:])
    words = [found.span() for found in re.finditer("1+", ink)]
    if len(words) > _MOST_WORDS:
        return []
    spans: list[tuple[int, int]] = []
    for start, end in words:
        # Headings are flush right, so a word over no cells belongs to the next word if it can.
        leans_right = ink[end + 1 : end + 2] == "1" and "1" not in below[start:end]
        follows_cells = bool(spans) and "1" in below[slice(*spans[-1])]
        is_close = bool(spans) and start == spans[-1][1] + 1 and not (leans_right and follows_cells)
        if is_close and _is_one_column(lines[:_ROWS_CHECKED], spans[-1], (start, end)):
            start = spans.pop()[0]
        spans.append((start, end))
    return [[line[start:end].strip() for start, end in spans] for line in lines]


def _ink(lines: Sequence[str]) -> str:
    """A 1 for each place at which some line has a character, and a 0 for the others."""
    places = 0
    for line in lines:
        places |= int("0".join("1" * len(word) for word in line.split(" "))[::-1] or "0", 2)
    return f"{places:b}"[::-1]


def _is_one_column(lines: Sequence[str], left: tuple[int, int], right: tuple[int, int]) -> bool:
    """Whether a single space stands inside a heading or a name, and not between two columns."""
    first, second = ([line[start:end].strip() for line in lines] for start, end in (left, right))
    if not any(first[1:]) or not any(second[1:]) or second[0].lower() in ("name", ""):
        return True
    is_index = left[0] == 0 and all(line[0] != " " for line in lines[1:]) and all(map(is_whole, first[1:]))
    return not first[0] and not is_index and not all(is_figure(unglued(cell)) for cell in second[1:] if cell)


def _by_gaps(heading: str, body: Sequence[str]) -> Rows:
    headings, *rows = [_GAP.split(line.strip()) for line in (heading, *body)]
    widths = {len(row) for row in rows}
    if len(widths) > 1 or widths - {len(headings), len(headings) + 1}:
        return []
    return [[""] * (widths.pop() - len(headings)) + headings, *rows]


def _by_count(heading: str, body: Sequence[str]) -> Rows:
    """Spacing was lost, so the headings must be known metrics, with a figure for each at the end of every row."""
    words = heading.split()
    metrics: list[str] = []
    while length := next((n for n in (4, 3, 2, 1) if n <= len(words) and names_metric(" ".join(words[-n:]))), 0):
        metrics.insert(0, " ".join(words[-length:]))
        words = words[:-length]
    count = len(metrics)
    rows = [line.split() for line in body]
    if count and not words and all(len(row) == count for row in rows):
        return [metrics, *rows]
    if not count or any(len(row) <= count or re.fullmatch(r"-?\d*\.\d+%?", row[-count - 1]) for row in rows):
        return []
    return [[" ".join(words), *metrics], *([" ".join(row[:-count]), *row[-count:]] for row in rows)]
