"""The tables and printed counts in a text or a sheet, each with the lines above it."""

from __future__ import annotations

import csv
import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from typing import Any, TypeAlias

from inputs.files.structured import parse_structured
from inputs.text import visible

from .words import NOTHING, heads_classes, heads_counts, heads_splits, is_figure, is_split, is_total, plain

Rows: TypeAlias = list[list[str]]

_RULE = re.compile(r"(?=.*[-=─━═]{2})[-=:+|\s\u2500-\u257f]+|\|[-:| ]+\||```\w*|\"?sep=.\"?")
_FOOTER = re.compile(r"(?:Name: (?P<name>.*?), ?)?(?P<cut>Length: \d+, ?)?dtype: \w+(?:\[\w+\])?")
_DICT = re.compile(r"\{(?:[^{}]++|\{[^{}]*+\})*+\}|\[(?:\([^()]*+(?:\([^()]*+\)[^()]*+)*+\),?\s*)++\]")
_GAP = re.compile(r"\s{2,}|\t")
_NAMED = re.compile(r"(?:[-*•] )?([^:=]+?) ?(?:[:=]|(?<!\d)\s[-–]|->) ?(\d[^:=]*)")
_TRAILING = re.compile(r"(?:\s(?:\d[\d.,]*%?(?: \([\d.]+ ?%?\))?|[-–—]))++$")
_TOKEN = re.compile(r"\S+(?: \([\d.]+ ?%?\))?")
_MISTYPED = re.compile(r"([^\t]+?):? (\d+[^\W\d]\w*)")
_CUT = re.compile(r"\.{2,3}|…|\\")
LONGEST_TYPED_LINE = 600
LONGEST_BARE_NAME = 4


@dataclass
class Block:
    """`is_printed` if pandas or a Counter marked it as counts. `name` is the one in pandas' closing line."""

    titles: list[str] = field(default_factory=list)
    headings: list[str] = field(default_factory=list)
    rows: Rows = field(default_factory=list)
    notes: list[str] = field(default_factory=list)
    name: str = ""
    is_printed: bool = False
    is_cut: bool = False
    short_row: str = ""


def blocks_in_text(text: str) -> list[Block]:
    text = visible(text).replace("\u00a0", " ")
    blocks: list[Block] = []
    start = 0
    for found in _DICT.finditer(text):
        if block := _of_dict(parse_structured(found[0].replace("Counter(", "("))):
            *lines, last = text[start : found.start()].rstrip().splitlines() or [""]
            block.is_printed = last.endswith("Counter(")
            title = last.removesuffix("Counter(").strip(") ") or (lines.pop().strip(") ") if lines else "")
            block.titles = [title] if title else []
            blocks += [*_of_lines(lines), block]
            start = found.end()
    return blocks + _of_lines(text[start:].lstrip(")").splitlines())


def _of_dict(value: Any) -> Block | None:
    if isinstance(value, list) and all(isinstance(pair, list) and len(pair) == 2 for pair in value):
        value = {str(name): count for name, count in value}
    if not isinstance(value, dict) or not value:
        return None
    if all(isinstance(each, int | float) for each in value.values()):
        return Block(rows=[[plain(name), str(count)] for name, count in value.items()])
    if not all(isinstance(each, dict) and each for each in value.values()):
        return None
    inner = list(dict.fromkeys(name for each in value.values() for name in each))
    rows = [[plain(outer), *(str(each.get(name, 0)) for name in inner)] for outer, each in value.items()]
    return Block(headings=["", *map(plain, inner)], rows=rows)


def _of_lines(lines: Sequence[str]) -> list[Block]:
    lines = [line for line in lines if not _RULE.fullmatch(line.strip())]
    counted = [line for line in lines if re.search(r"\d", line) and not _FOOTER.fullmatch(line.strip())] or lines

    def most(pattern: str) -> bool:
        return 2 * sum(bool(re.search(pattern, line)) for line in counted) >= len(counted)

    if most(r"[|│]"):
        return blocks_in_rows([re.split(r"[|│]", line.strip().strip("|│")) for line in lines])
    has_commas = most(",") and not most(r"[^,\s]  +\d|: ?\d") and any(re.search(r"\D,|,\D|^,", each) for each in lines)
    separator = "\t" if most("\t") else ";" if most(";") else "," if has_commas else ""
    if not separator:
        lines = list(_with_levels_apart(lines))
        return [_lined_up(block) for block in blocks_in_rows([_at_spaces(line) for line in lines], is_spaced=True)]
    try:
        rows = list(
            csv.reader((f"{line}\n" for line in lines), delimiter=separator, skipinitialspace=True, strict=True)
        )
    except csv.Error:
        rows = [line.split(separator) for line in lines]
    return blocks_in_rows([[",".join(row)] if _FOOTER.fullmatch(",".join(row)) else row for row in rows])


def _with_levels_apart(lines: Sequence[str]) -> Iterator[str]:
    """In a DataFrame, a single space may part the class from the split in the index."""
    place = 0
    for line in lines:
        if _names_index(words := line.split()):
            place = line.rindex(words[1])
        elif not line.strip() or _FOOTER.fullmatch(line.strip()):
            place = 0
        yield f"{line[:place]} {line[place:]}" if place and line[place - 1 : place] == " " else line


def _names_index(words: Sequence[str]) -> bool:
    return len(words) == 2 and any(map(heads_splits, words)) and any(map(heads_classes, words))


def _at_spaces(line: str) -> list[str]:
    """An indented line starts with an empty cell."""
    text = line.strip()
    if len(cells := _GAP.split(text)) > 1:
        return [*([""] if line[0].isspace() else []), cells[0].removesuffix(":"), *cells[1:]]
    if len(text) > LONGEST_TYPED_LINE or _FOOTER.fullmatch(text):
        return [text]
    if (named := _NAMED.fullmatch(text)) and is_figure(named[2]):
        return [named[1], named[2]]
    if numbers := _TRAILING.search(text):
        return [text[: numbers.start()], *_TOKEN.findall(numbers[0])]
    words = text.split()
    is_heading = sum(map(is_split, words)) > 1 and not heads_counts(text) and all(map(_is_heading_word, words[1:]))
    return words if is_heading or (len(words) == 2 and heads_classes(words[0]) and heads_counts(words[1])) else [text]


def _is_heading_word(word: str) -> bool:
    return is_split(word) or is_total(word)


def _lined_up(block: Block) -> Block:
    """An indent means a blank cell only in a row that is a cell short."""
    bare = [row if row[0] else row[1:] for row in block.rows]
    width = max(map(len, bare))
    block.rows = [row if len(short) < width else short for row, short in zip(block.rows, bare, strict=True)]
    if len(block.headings) > width and not block.headings[0]:
        del block.headings[0]
    headings = block.headings
    is_wide = len(headings) == width - 1 > 1 and heads_classes(headings[0]) and is_split(headings[1])
    if is_wide and all(is_figure(row[1]) for row in block.rows if len(row) == width):
        # Single spaces part "Grade 1" as they part the counts.
        block.rows = [[" ".join(row[:2]), *row[2:]] if len(row) == width else row for row in block.rows]
    widest = max(map(len, block.rows))
    block.short_row = next((" ".join(row).strip() for row in block.rows if len(row) < widest), "")
    return block


def blocks_in_rows(cells: Sequence[Sequence[str]], *, is_spaced: bool = False) -> list[Block]:
    rows = [[plain(cell) for cell in row] for row in cells]
    blocks = list(_blocks(rows, is_spaced))
    if len(blocks) > 1 and not blocks[-1].rows:
        blocks[-2].notes += [*blocks[-1].titles, *filter(None, [" ".join(blocks[-1].headings)])]
    return [block for block in blocks if block.rows]


def _blocks(rows: Rows, is_spaced: bool) -> Iterator[Block]:
    block, is_apart = Block(), False
    for row, below in zip(rows, [*rows[1:], []], strict=False):
        filled = list(filter(None, row))
        if not filled:
            is_apart = True
            continue
        if footer := _FOOTER.fullmatch(" ".join(filled)):
            block.name = footer["name"] or ""
            block.is_printed = bool(block.name) or bool(block.titles and heads_classes(block.titles[-1]))
            block.is_cut |= bool(footer["cut"])
            yield block
            block = Block()
        elif any(map(_CUT.fullmatch, filled)):
            block.is_cut = True
        elif is_spaced and block.rows and not is_apart and (mistyped := _MISTYPED.fullmatch("\t".join(filled))):
            block.rows.append([mistyped[1], mistyped[2]])
        elif len(filled) == 1 and (is_spaced or len(row) == 1 or not _is_bare_row(row, below, block, is_apart)):
            if block.rows:
                yield block
                block = Block()
            _add_lone_line(block, filled[0], is_spaced)
        elif filled[1:] and _is_heading(row, below, block) and (not block.rows or is_apart or row == block.headings):
            if block.rows:
                yield block
                block = Block()
            _add_headings(block, row)
        else:
            block.rows.append(row)
        is_apart = False
    yield block


def _is_bare_row(row: Sequence[str], below: Sequence[str], block: Block, is_apart: bool) -> bool:
    """A class whose counts are blank, or a count whose class is."""
    name = next(filter(None, row))
    if not block.headings or is_figure(name):
        return bool(block.headings)
    is_closed = is_apart or (bool(block.rows) and any(map(is_total, block.rows[-1])))
    is_remark = ":" in name or name.endswith(".") or len(name.split()) > LONGEST_BARE_NAME
    is_remark = is_remark and not any(map(is_figure, below))
    return not (is_closed or is_remark or heads_classes(name) or heads_splits(name) or is_split(name))


def _add_lone_line(block: Block, text: str, is_spaced: bool) -> None:
    """Under the headings, pandas gives the name of its index a line of its own."""
    if block.headings and (is_spaced or heads_classes(text) or heads_splits(text)) and not is_split(text):
        block.headings[0] = text
    else:
        block.titles.append(text)


def _is_heading(row: Sequence[str], below: Sequence[str], block: Block) -> bool:
    if not any(is_figure(cell) or (cell and cell.casefold() in NOTHING) for cell in row[1:]):
        return not block.headings or not (is_figure(row[0]) or any(cell[:1].isdigit() for cell in row[1:]))
    # Classes that are numbers can head the columns.
    starts_table = not block.rows and not block.headings
    is_corner = heads_splits(row[0]) or heads_classes(row[0]) or not row[0]
    return starts_table and (is_corner or (len(below) == 1 and heads_splits(below[0])))


def _add_headings(block: Block, row: list[str]) -> None:
    lower = [cell for cell in row[1:] if cell]
    has_measures = all(heads_counts(cell) or cell in ("%", "f", "(%)") for cell in lower)
    if block.headings and len(row) == len(block.headings) and (has_measures or not row[0]):
        above = ""
        for index, (upper, own) in enumerate(zip(block.headings, row, strict=True)):
            above = upper or above
            block.headings[index] = f"{above} {own}".strip() if has_measures else own or upper
        return
    if block.headings:
        block.titles.append(" ".join(filter(None, block.headings)))
    block.headings = row
