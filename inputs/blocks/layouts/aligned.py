"""Tables that are lined up with spaces, as pandas, R and tabulate print them and as people type them."""

from __future__ import annotations

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace

from ..cells import DOTS, has_named_figure, is_empty, is_figure, is_whole, names_metric
from ..grid import Grid, Layout
from .columns import cut_into_columns, glued, unglued

_RULE = re.compile(r"(?=.*[-=─━]{2})[-=─━+\s]++")
_GAP = re.compile(r"(?<=\S) {2,}+(?=\S)")
# As in "Accuracy:   0.91".
_NAMED_VALUE = re.compile(r"[^{(:]*+:\s++[-\d.]")
_NO_VALUE = DOTS | {"NaN", "nan", "None"}
_LONGEST_LINE = 3000
# Deep among rows there are no headings, and trying each row as one would take quadratic time.
_TRIES_AMONG_ROWS = 3


@dataclass
class _Printout:
    """The lines of one table. `upper` is a first level of headings, and `body` has each row by its index."""

    start: int
    end: int
    heading: str
    upper: str
    body: dict[int, str]
    is_part: bool


def aligned_grids(lines: Sequence[str]) -> Iterator[Grid]:
    lines = [glued(line.expandtabs().rstrip()) if len(line) <= _LONGEST_LINE else "" for line in lines]
    start = scanned = tries = 0
    while start < len(lines):
        printout = _printout_at(lines, start)
        grid = (_grid(printout) or _without_remarks(printout)) if printout else None
        if grid:
            grid = _with_wrapped_parts(lines, grid)
            yield grid
            start = grid.span.stop
            continue
        start += 1
        if printout:
            tries = tries + 1 if printout.start < scanned else 0
            scanned = printout.end
            if tries >= _TRIES_AMONG_ROWS:
                start = scanned


def _with_wrapped_parts(lines: Sequence[str], grid: Grid) -> Grid:
    """pandas wraps a wide table into parts that repeat its index, and marks all but the last with a backslash."""
    start = grid.span.start
    while lines[start].endswith("\\"):
        start = next((index for index in range(grid.span.stop, len(lines)) if lines[index]), start)
        printout = _printout_at(lines, start, is_part=True) if start >= grid.span.stop else None
        more = _grid(printout) if printout else None
        if not more or [row[0] for row in more.rows] != [row[0] for row in grid.rows]:
            return replace(grid, lacks_columns=True)
        pairs = list(zip(grid.rows, more.rows, strict=True))
        shared = 1
        while shared < min(map(len, pairs[0])) and all(left[shared] == right[shared] for left, right in pairs):
            shared += 1
        rows = [[*left, *right[shared:]] for left, right in pairs]
        grid = replace(grid, rows=rows, span=range(grid.span.start, more.span.stop))
    return grid


def _printout_at(lines: Sequence[str], start: int, *, is_part: bool = False) -> _Printout | None:
    is_part = is_part or lines[start].endswith("\\")
    heading, upper = lines[start].removesuffix("\\").rstrip(), ""
    if start + 1 == len(lines) or not _may_be_headings(heading):
        return None
    at = start + 1
    if _is_second_level(heading, lines[at]):
        upper, heading = heading, lines[at]
        at += 1
    if at < len(lines) and _RULE.fullmatch(lines[at]):
        at += 1
    elif at < len(lines) and _names_the_index(lines[at], heading):
        heading = lines[at] + heading[len(lines[at]) :]
        at += 1
    body = _body(lines, at, heading, is_part)
    if not body:
        return None
    end = max(body) + 1
    return _Printout(
        start, end + (end < len(lines) and bool(_RULE.fullmatch(lines[end]))), heading, upper, body, is_part
    )


def _body(lines: Sequence[str], start: int, heading: str, is_part: bool) -> dict[int, str]:
    body: dict[int, str] = {}
    last = ""
    for at in range(start, len(lines)):
        line = lines[at]
        if _may_be_row(line, is_part) or _is_like(line, last):
            body[at] = last = line
        elif is_part or not _is_gap_inside(line, lines[at + 1] if at + 1 < len(lines) else "", last or heading):
            break
    return body


def _is_gap_inside(line: str, below: str, above: str) -> bool:
    """A blank line or a rule between rows that end at one place, as above a report's averages or a total."""
    if (line and not _RULE.fullmatch(line)) or len(below) != len(above) or "  " not in above.strip():
        return False
    return "  " in below.strip() and _may_be_row(below, is_part=False) and not _may_be_numbered_headings(below)


def _may_be_numbered_headings(line: str) -> bool:
    return line[0] == " " and all(map(is_whole, line.split()))


def _grid(printout: _Printout) -> Grid | None:
    rows = cut_into_columns(printout.heading, list(printout.body.values()), printout.is_part)
    if not rows:
        return None
    headings, *body = [list(map(unglued, row)) for row in rows]
    if printout.upper:
        headings = _under(printout.upper, printout.heading, headings)
    is_plainly_a_table = printout.is_part or printout.upper or (len(body) > 1 and "  " in printout.heading)
    if not is_plainly_a_table and not any(map(names_metric, [*headings, *(row[0] for row in body[:20])])):
        return None
    numbers = [printout.start + 1, *(at + 1 for at in printout.body)]
    return Grid([headings, *body], numbers, Layout.ALIGNED, range(printout.start, printout.end))


def _without_remarks(printout: _Printout) -> Grid | None:
    """A remark right under a table may end in a figure, but has no gaps."""
    last = max((at for at, line in printout.body.items() if _GAP.search(line)), default=None)
    if last is None or last == max(printout.body):
        return None
    return _grid(replace(printout, end=last + 1, body={at: line for at, line in printout.body.items() if at <= last}))


def _may_be_headings(line: str) -> bool:
    words = line.split()
    if not words or (len(words) == 1 and line[0] != " ") or has_named_figure(line) or _RULE.fullmatch(line):
        return False
    is_title = line.endswith(":") or words[0][0] in "=#[{" or words[0].startswith("--")
    is_bold_title = words[0].startswith("**") and "  " not in line
    return not is_title and not is_bold_title and not any(is_figure(word) and not is_whole(word) for word in words)


def _is_second_level(heading: str, line: str) -> bool:
    """As mean and std under each metric: the same words for each heading above, ending where the table does."""
    words = line.split()
    if len(words) < 2 or line[0] != " " or not _may_be_headings(line) or any(map(is_figure, words)):
        return False
    groups = len(_GAP.split(heading.strip()))
    return groups < len(words) and words == words[: len(words) // groups] * groups and heading[0] == " "


def _under(upper: str, lower: str, headings: Sequence[str]) -> list[str]:
    groups = _GAP.split(upper.strip())
    count = min(len(lower.split()), len(headings) - 1) // len(groups) * len(groups)
    first = len(headings) - count
    above = [groups[place * len(groups) // count] for place in range(count)]
    return [*headings[:first], *(f"{group} {heading}" for group, heading in zip(above, headings[first:], strict=True))]


def _names_the_index(line: str, heading: str) -> bool:
    return bool(line) and not heading[: len(line)].strip() and not any(map(is_figure, line.split()))


def _may_be_row(line: str, is_part: bool) -> bool:
    words = line.split()
    if len(words) < 2 or _RULE.fullmatch(line):
        return False
    if is_part:
        return True
    last = unglued(words[-1])
    is_message = "  " not in line.strip() and (has_named_figure(line) or not (is_figure(last) or is_empty(last)))
    if is_message or _NAMED_VALUE.match(line):
        return False
    return any(word in _NO_VALUE or is_figure(unglued(word)) for word in reversed(words[1:]))


def _is_like(line: str, above: str) -> bool:
    """A row whose only figure is damaged is still a row, so that its cell gets named."""
    if not above or not 0 < len(_GAP.findall(line)) == len(_GAP.findall(above)):
        return False
    return not (has_named_figure(line) or _RULE.fullmatch(line) or any(map(names_metric, line.split())))
