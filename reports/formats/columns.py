"""Fits a table to a page: smaller type, then narrower names, then blocks of columns that each repeat the first."""

from __future__ import annotations

import re
import unicodedata
from dataclasses import dataclass, replace
from math import ceil

from ..document import Paragraph, Table, Text, plain
from ..document_format import DocumentFormat
from .long_names import MAY_BREAK, with_breaks, with_numbered_columns
from .typefaces import typeface

TYPE_SIZES = (11, 10, 9)
PADDING = 3.5
# In rows. A longer table may run over a page break.
LONGEST_UNBROKEN_TABLE = 18
# As a share of the page, for its lines of text alone.
TALLEST_UNBROKEN_TABLE = 0.6
_LINE_HEIGHT = 1.25
# The share of the page that one word may claim for its column.
LONGEST_WORD = 0.48
# In ems: the room that a column of prose would like.
PROSE_ROOM = 7.5
_BETWEEN_WORDS = re.compile(f"[ {MAY_BREAK}]")


@dataclass(frozen=True)
class Panel:
    """A table, or a block of its columns, with widths and type size in points."""

    table: Table
    widths: tuple[float, ...]
    type_size: int
    is_continued: bool = False


def fit(table: Table, format: DocumentFormat) -> list[Panel]:
    numbered = with_numbered_columns(table)
    for whole in (table, numbered):
        panels = _panels(whole, format)
        if len(panels) == 1 and _keeps_words(panels[0], format):
            return panels
    return _panels(with_breaks(numbered), format)


def may_break(panel: Panel, format: DocumentFormat) -> bool:
    """Whether it may run over a page break, for its many rows or for its tall ones."""
    em = panel.type_size * typeface(format.font).width
    lines = sum(
        max(ceil(_ems(plain(cell)) * em / width) for cell, width in zip(row, panel.widths, strict=True))
        for row in panel.table.rows
    )
    is_tall = lines * panel.type_size * _LINE_HEIGHT > TALLEST_UNBROKEN_TABLE * format.text_height
    return is_tall or len(panel.table.rows) > LONGEST_UNBROKEN_TABLE


def _keeps_words(panel: Panel, format: DocumentFormat) -> bool:
    widest = max(map(_longest_word, _columns(panel.table)))
    return widest * panel.type_size * typeface(format.font).width <= LONGEST_WORD * format.text_width


def _columns(table: Table) -> list[tuple[Text, ...]]:
    return list(zip(table.header, *table.rows, strict=True))


def _panels(table: Table, format: DocumentFormat) -> list[Panel]:
    page_width = format.text_width
    least, most = zip(*map(_width_range, _columns(table)), strict=True)
    sizes = [size for size in TYPE_SIZES if size <= format.font_size] or [int(format.font_size)]
    for size in sizes:
        em = size * typeface(format.font).width
        narrow = [min(ems * em, LONGEST_WORD * page_width) + 2 * PADDING for ems in least]
        if sum(narrow) <= page_width * 0.94 and max(least) * em <= LONGEST_WORD * page_width:
            break
    wide = [ems * em + 2 * PADDING for ems in most]
    blocks = _blocks(narrow, _column_groups(table, narrow, page_width), page_width)
    return [
        Panel(
            _columns_of(table, block, is_first=index == 0, is_last=index == len(blocks) - 1),
            _share_out([narrow[column] for column in block], [wide[column] for column in block], page_width),
            size,
            index > 0,
        )
        for index, block in enumerate(blocks)
    ]


def _column_groups(table: Table, widths: list[float], page_width: float) -> list[list[int]]:
    """A heading that recurs, such as an interval's, only makes sense beside the column before it."""
    groups: list[list[int]] = []
    for column in range(1, len(widths)):
        depends = table.header.count(table.header[column]) > 1
        if groups and depends and sum(widths[each] for each in (0, *groups[-1], column)) <= page_width:
            groups[-1].append(column)
        else:
            groups.append([column])
    return groups


def _blocks(widths: list[float], groups: list[list[int]], page_width: float) -> list[list[int]]:
    """The fewest blocks that fit, made about equally wide."""

    def filled_to(limit: float) -> list[list[int]]:
        blocks = [[0]]
        for group in groups:
            if len(blocks[-1]) > 1 and sum(widths[each] for each in (*blocks[-1], *group)) > limit:
                blocks.append([0])
            blocks[-1] += group
        return blocks

    fewest = filled_to(page_width)
    tighter = (filled_to(page_width * share / 20) for share in range(8, 21))
    return next(blocks for blocks in tighter if len(blocks) == len(fewest))


def _share_out(least: list[float], most: list[float], page_width: float) -> tuple[float, ...]:
    spare = page_width - sum(least)
    wanted = sum(most) - sum(least)
    if wanted > spare > 0:
        return tuple(low + spare * (high - low) / wanted for low, high in zip(least, most, strict=True))
    widths = most if spare > 0 else least
    extra = (page_width - sum(widths)) / len(widths)
    return tuple(width + extra for width in widths)


def _columns_of(table: Table, block: list[int], *, is_first: bool, is_last: bool) -> Table:
    label = table.above[0]
    return replace(
        table,
        above=table.above if is_first else (Paragraph((*label.text, " (continued)"), label.role),),
        header=tuple(table.header[column] for column in block),
        rows=tuple(tuple(row[column] for column in block) for row in table.rows),
        below=table.below if is_last else (),
        prose=frozenset(index for index, column in enumerate(block) if column in table.prose),
    )


def _width_range(column: tuple[Text, ...]) -> tuple[float, float]:
    heading, *cells = map(plain, column)
    body = max(map(_ems, set(cells)), default=0)
    least = max(_longest_word(column), min(body / 2, PROSE_ROOM))
    return least, max(least, min(max(body, _ems(heading)), 24))


def _longest_word(column: tuple[Text, ...]) -> float:
    """A script without spaces may break anywhere."""
    words = {word for cell in column for word in _BETWEEN_WORDS.split(plain(cell))}
    return max(min(_ems(word), PROSE_ROOM) if any(map(_is_wide, word)) else _ems(word) for word in words)


def _is_wide(character: str) -> bool:
    return unicodedata.east_asian_width(character) in "WF"


def _ems(text: str) -> float:
    """A slightly generous width in a Times-like face."""
    return sum(map(_character_ems, text))


def _character_ems(character: str) -> float:
    if character == MAY_BREAK:
        return 0
    if character in " \u00a0\u202f.,:;’'ijlt":
        return 0.29
    if character in "()[]/fr-":
        return 0.36
    if character in "mwMW%—" or _is_wide(character):
        return 0.85 if character in "mw%" else 1.0
    return 0.73 if character.isupper() else 0.51 if character.isascii() else 0.6
