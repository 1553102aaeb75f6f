"""Tables whose columns are marked: by a separator, by Markdown's bars or by LaTeX."""

from __future__ import annotations

import csv
import re
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import groupby

from inputs.blocks.marks import BAR, at_bars, without_frame

from .cells import has_named_figure, is_figure
from .grid import Block, Rows, blocks_in

_RULE = re.compile(r"(?=.*[-=─━═])[-=:+|\s\u2500-\u257f]+")
_LATEX_LAYOUT = re.compile(
    r"\\(?:begin|end)\{\w+\*?\}.*|\\(?:(?:top|mid|bottom)rule|hline|centering|endhead)|\\(?:cline|cmidrule)(?:\(\w+\))?\{.*?\}"
)
_LATEX_SPAN = re.compile(r"\\multi(column|row)(?:\[\w\])?\{(\d{1,2})\}\{[^{}]*\}")
_LATEX_SIGNS = {r"\pm": "±", r"\%": "%", r"\_": "_", r"\&": "&", r"\#": "#", "{,}": ",", "~": " ", r"\,": " "}


def separated_blocks(lines: Sequence[str], separators: str) -> list[Block]:
    """By the separator that gives the most numbers under a heading."""
    readings = [_separated(lines, separator) for separator in separators if any(separator in line for line in lines)]
    return max(readings, key=_headed_figures, default=[])


def drawn_blocks(lines: Sequence[str]) -> Iterator[Block]:
    for belongs, split in ((_is_barred, _barred_cells), (_is_latex, _at_ampersands)):
        for is_table, run in groupby(range(len(lines)), key=lambda index: belongs(lines[index])):
            places = list(run)
            rows = {index: cells for index in places if is_table and any(cells := split(lines[index]))}
            numbers = list(rows)
            blocks = blocks_in(rows.values())
            for block in blocks:
                start = numbers[block.start] if block.start else places[0]
                end = numbers[block.end] if block.end < len(numbers) else places[-1] + 1
                yield replace(block, start=start, end=end)


def _separated(lines: Sequence[str], separator: str) -> list[Block]:
    reader = csv.reader((f"{line}\n" for line in lines), delimiter=separator, skipinitialspace=True)
    rows: Rows = []
    starts = [0]
    try:
        for row in reader:
            rows.append(row)
            starts.append(reader.line_num)
    except csv.Error:
        return []
    if separator == "\t":
        rows = _without_padding(rows)
    blocks = [replace(block, start=starts[block.start], end=starts[block.end]) for block in blocks_in(rows)]
    # Printed lines have commas and tabs too, but their first line is no row of headings.
    return [block for block in blocks if not any(_is_printed(cell) for cell in rows[starts.index(block.start)])]


def _is_printed(cell: str) -> bool:
    return not cell.startswith("Unnamed") and (has_named_figure(cell) or "  " in cell.strip())


def _without_padding(rows: Rows) -> Rows:
    """Columns that were lined up by eye have as many tabs between them as it took."""
    packed = [[cell for cell in row if cell.strip()] for row in rows]
    is_by_eye = len({len(row) for row in rows if len(row) > 1}) > 1 == len({len(row) for row in packed if len(row) > 1})
    return packed if is_by_eye else rows


def _headed_figures(blocks: Sequence[Block]) -> int:
    grids = [block.grid for block in blocks]
    return sum(is_figure(cell) for grid in grids for row in grid.rows for cell in row[: len(grid.headings)])


def _is_barred(line: str) -> bool:
    return bool(BAR.search(line) or (("+" in line or not line.isascii()) and _RULE.fullmatch(line)))


def _barred_cells(line: str) -> list[str]:
    if _RULE.fullmatch(line) or re.search(r"[^\W\d] ?[:=] ?\d*\.\d.*[|│].*[:=]", line):
        return []
    return without_frame([cell.replace("\\_", "_") for cell in at_bars(line)])


def _is_latex(line: str) -> bool:
    return line.lstrip().startswith("\\") or ("&" in line and ("\\\\" in line or line.count(" & ") > 1))


def _at_ampersands(line: str) -> list[str]:
    if "&" not in line and not _LATEX_SPAN.search(line):
        return []
    cells = []
    for cell in re.split(r"(?<!\\)&", _LATEX_LAYOUT.sub("", line.partition("\\\\")[0])):
        span = _LATEX_SPAN.search(cell)
        cell = _LATEX_SPAN.sub("", cell)
        for command, sign in _LATEX_SIGNS.items():
            cell = cell.replace(command, sign)
        cells.append(re.sub(r"\\cite\w*\{.*?\}|\\[a-zA-Z]+|[{}$^]", "", cell).strip())
        cells += [""] * (int(span[2]) - 1 if span and span[1] == "column" else 0)
    return cells
