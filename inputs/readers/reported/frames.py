"""Tables that are lined up with spaces, as pandas and tabulate print them."""

from __future__ import annotations

import re
from collections.abc import Iterator, Sequence

from metrics.limits import RESULT_ROWS

from .cells import PLUS_MINUS, has_named_figure, is_empty, is_figure, is_whole, plain
from .grid import Block, Grid, Rows, rectangle
from .wording import is_metric, statistic_named

_RULE = re.compile(r"(?=.*[-=─]{2})[-=─+\s]+")
# The spaces inside one figure are no gap between columns.
_INSIDE = re.compile(rf"(?<=[\d%]) ?\(?{PLUS_MINUS} ?(?=[\d.])|(?<=\d) (?=%|\(\d*\.\d+\))")
_GLUE = "\ue000"
_LONGEST_LINE = 3000


def frame_blocks(lines: Sequence[str]) -> Iterator[Block]:
    lines = [_INSIDE.sub(lambda found: found[0].replace(" ", _GLUE), line[:_LONGEST_LINE]) for line in lines]
    start = blocks_end = 0
    while start < len(lines):
        # Deep among rows there are no headings, and trying each as one would take quadratic time.
        is_inside = start > 2 and all(_may_be_row(line, is_part=False) for line in lines[start - 3 : start + 1])
        block = None if is_inside and start != blocks_end else _frame(lines, start)
        if not block:
            start += 1
            continue
        while lines[start].rstrip().endswith("\\") and (more := _continuation(lines, block)):
            start = more.start
            block = _joined(block, more)
        yield block
        start = blocks_end = block.end


def _continuation(lines: Sequence[str], block: Block) -> Block | None:
    """pandas wraps a wide table into parts that repeat its index."""
    start = next((index for index in range(block.end, len(lines)) if lines[index].strip()), None)
    more = None if start is None else _frame(lines, start, is_part=True)
    return more if more and more.grid.column(0) == block.grid.column(0) else None


def _joined(block: Block, more: Block) -> Block:
    left, right = block.grid, more.grid
    shared = 1
    while shared < min(len(left.headings), len(right.headings)) and (
        (left.headings[shared], left.column(shared)) == (right.headings[shared], right.column(shared))
    ):
        shared += 1
    rows = [[*first, *second[shared:]] for first, second in zip(left.rows, right.rows, strict=True)]
    return Block(Grid([*left.headings, *right.headings[shared:]], rows), block.start, more.end)


def _frame(lines: Sequence[str], start: int, *, is_part: bool = False) -> Block | None:
    heading = lines[start].rstrip()
    is_part = is_part or heading.endswith("\\")
    heading = heading.removesuffix("\\").rstrip()
    if not _may_be_headings(heading):
        return None
    at = start + 1
    upper = names = ""
    if at < len(lines) and len(words := lines[at].split()) > 1 and all(map(statistic_named, words)):
        upper, heading = heading, lines[at].rstrip()
        at += 1
    if at < len(lines) and _RULE.fullmatch(lines[at]):
        at += 1
    elif at < len(lines) and _names_the_index(lines[at], heading):
        names = lines[at].rstrip()
        at += 1
    body: list[str] = []
    end = at
    while end < min(len(lines), at + RESULT_ROWS + 1) and (
        _may_be_row(lines[end], is_part) or _is_like(lines[end], body)
    ):
        body.append(lines[end].rstrip())
        end += 1
    if not body:
        return None
    rows = _cut(names + heading[len(names) :], body, is_part)
    if not rows:
        return None
    headings, *cells = [[plain(cell.replace(_GLUE, " ")) for cell in row] for row in rows]
    grid = rectangle(_under(upper, headings) if upper else headings, cells)
    has_metrics = any(map(is_metric, [*grid.headings, *grid.column(0)]))
    if not has_metrics and not is_part and (len(body) < 2 or "  " not in heading):
        return None
    return Block(grid, start, end + (end < len(lines) and bool(_RULE.fullmatch(lines[end]))))


def _may_be_headings(line: str) -> bool:
    words = line.split()
    if not words or (len(words) == 1 and line[0] != " ") or has_named_figure(line) or _RULE.fullmatch(line):
        return False
    is_title = line.endswith(":") or words[0][0] in "=#[{" or words[0].startswith(("--", "**"))
    return not is_title and not any(is_figure(word) and not is_whole(word) for word in words)


def _names_the_index(line: str, heading: str) -> bool:
    names = line.rstrip()
    return bool(names) and not heading[: len(names)].strip() and not any(map(is_figure, names.split()))


def _may_be_row(line: str, is_part: bool) -> bool:
    words = line.replace(_GLUE, "").split()
    if len(words) < 2 or _RULE.fullmatch(line):
        return False
    has_figures = any(is_figure(plain(word)) or word in ("NaN", "nan", "None", "...") for word in words[1:])
    is_message = "  " not in line.strip() and (
        has_named_figure(line) or not (is_figure(words[-1]) or is_empty(words[-1]))
    )
    return is_part or (has_figures and not is_message and not re.match(r"[^{(]*:\s+[-\d.]", line))


def _is_like(line: str, body: Sequence[str]) -> bool:
    """A row whose only figure is damaged is still a row, so that its cell gets named."""
    gaps = [len(re.findall(r"\S {2,}(?=\S)", each)) for each in (line, *body[-1:])]
    is_other = has_named_figure(line) or _RULE.fullmatch(line) or any(map(is_metric, line.split()))
    return bool(body) and gaps[0] == gaps[1] > 0 and not is_other


def _cut(heading: str, body: Sequence[str], is_part: bool) -> Rows:
    """By the places on the line if they give every number a heading; otherwise by gaps, or by counting words."""
    placed = _by_place([heading, *body])
    if _is_sound(placed, is_part):
        return placed
    for rows in (_by_gaps(heading, body), _by_count(heading, body)):
        if rows and _is_sound(rows, is_part):
            return rows
    has_empty_column = _is_sound(
        [list(row) for row in zip(*(c for c in zip(*placed, strict=True) if any(c[1:])), strict=True)], is_part
    )
    return placed if has_empty_column else []


def _is_sound(rows: Rows, is_part: bool) -> bool:
    columns = [[plain(cell.replace(_GLUE, " ")) for cell in column] for column in zip(*rows, strict=True)]
    for index, (heading, *cells) in enumerate(columns):
        has_figures = any(map(is_figure, cells))
        is_merged = any(re.search(r"\d\.\d+%? +-?\d+\.\d|\S  +\S", cell) and cell[0] not in "[{(" for cell in cells)
        if (
            is_merged
            or not any(cells)
            or "  " in heading
            or (index and has_figures and not heading and "." in "".join(cells))
        ):
            return False
        if is_metric(heading) and not has_figures and not all(map(is_empty, cells)):
            return False
        if not is_metric(heading) and heading.split() and all(map(is_metric, heading.split())):
            return False
    return len(columns) > 1 and (is_part or any(is_figure(cell) for column in columns[1:] for cell in column[1:]))


def _by_place(lines: Sequence[str]) -> Rows:
    width = max(map(len, lines))
    lines = [line.ljust(width) for line in lines]
    ink = "".join("x" if "".join(column).strip() else " " for column in zip(*lines, strict=True))
    spans: list[tuple[int, int]] = []
    for found in re.finditer("x+", ink):
        start, end = found.span()
        # Headings are flush right, so a word over no cells belongs to the next word if it can.
        leans_right = ink[end + 1 : end + 2] == "x" and not any(line[start:end].strip() for line in lines[1:])
        follows_cells = bool(spans) and any(line[slice(*spans[-1])].strip() for line in lines[1:])
        is_close = bool(spans) and start == spans[-1][1] + 1 and not (leans_right and follows_cells)
        if is_close and _is_one_column(lines, spans[-1], (start, end)):
            start = spans.pop()[0]
        spans.append((start, end))
    return [[line[start:end].strip() for start, end in spans] for line in lines]


def _is_one_column(lines: Sequence[str], left: tuple[int, int], right: tuple[int, int]) -> bool:
    """Whether a single space stands inside a heading or a name, and not between two columns."""
    first, second = ([line[start:end].strip() for line in lines] for start, end in (left, right))
    if not any(first[1:]) or not any(second[1:]) or second[0].lower() == "name":
        return True
    if not second[0]:
        return True
    is_index = left[0] == 0 and all(line[0] != " " for line in lines[1:]) and all(map(is_whole, first[1:]))
    return not first[0] and not is_index and not all(is_figure(cell.replace(_GLUE, "")) for cell in second[1:] if cell)


def _by_gaps(heading: str, body: Sequence[str]) -> Rows:
    headings, *rows = [re.split(r" {2,}", line.strip()) for line in (heading, *body)]
    widths = {len(row) for row in rows}
    if len(widths) > 1 or widths - {len(headings), len(headings) + 1}:
        return []
    return [[""] * (widths.pop() - len(headings)) + headings, *rows]


def _by_count(heading: str, body: Sequence[str]) -> Rows:
    """Spacing was lost, so the headings must be known metrics, with a figure for each at the end of every row."""
    words = heading.split()
    metrics: list[str] = []
    while length := next((n for n in (4, 3, 2, 1) if n <= len(words) and is_metric(" ".join(words[-n:]))), 0):
        metrics.insert(0, " ".join(words[-length:]))
        words = words[:-length]
    count = len(metrics)
    rows = [line.split() for line in body]
    if not count or any(len(row) <= count or re.fullmatch(r"-?\d*\.\d+%?", row[-count - 1]) for row in rows):
        return []
    return [[" ".join(words), *metrics], *([" ".join(row[:-count]), *row[-count:]] for row in rows)]


def _under(upper: str, headings: Sequence[str]) -> list[str]:
    """Each metric of the upper line has the same statistics under it."""
    metrics = re.split(r" {2,}", upper.strip())
    count = sum(bool(statistic_named(heading)) for heading in headings)
    first = len(headings) - count
    above = [metrics[place * len(metrics) // count] for place in range(count)]
    return [
        *headings[:first],
        *(f"{metric} {heading}" for metric, heading in zip(above, headings[first:], strict=True)),
    ]
