"""Every description of a data set in a source, the fullest first."""

from __future__ import annotations

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace

from inputs.files.source import Source
from inputs.left_out import lines_notice
from inputs.text import clean
from metrics.errors import InputError
from metrics.limits import DATASET_TABLE_ROWS, MEGABYTE
from metrics.vocabulary.splits import splits_in
from metrics.words import quoted

from ..reported.wording import is_metric
from .blocks import Block, blocks_in_rows, blocks_in_text
from .layouts import Layout, layout_of
from .tally import Tally
from .words import heads_classes, is_split, is_total, role_of, split_name

MOST_REMARKS = 5
# The sizes of clusters, and the counts of predictions, are printed just as a data set's classes are.
_OF_A_MODEL = re.compile(r"(?i)cluster|(?<![a-z])pred(?:ict|s?(?![a-z]))")


@dataclass(frozen=True)
class Part:
    """One block. `split` is the one that its title names, and `place` its sheet or notebook cell."""

    block: Block
    layout: Layout | None
    place: str
    split: str = ""
    refusal: InputError | None = None
    # Its cell's code counts only the training set, as before and after oversampling.
    is_of_training: bool = False


@dataclass(frozen=True)
class Found:
    """It has a `tally` or a `refusal`."""

    name: str
    parts: Sequence[Part]
    tally: Tally | None
    refusal: InputError | None

    @property
    def is_sure(self) -> bool:
        layouts = [part.layout for part in self.parts if part.layout]
        if self.tally is None or any(is_metric(label) for label, _ in self.tally.counts):
            return False
        block = self.parts[0].block
        if _OF_A_MODEL.search(" ".join([block.name, *block.titles[-1:], *block.headings[:1]])):
            return False
        return len(layouts) > 1 or layouts[0].is_sure

    @property
    def n(self) -> int:
        return sum(self.tally.counts.values()) if self.tally else 0

    @property
    def promise(self) -> tuple[bool, bool, bool]:
        cells = [
            (cell.label, cell.split or part.split) for part in self.parts if part.layout for cell in part.layout.cells
        ]
        block = self.parts[0].block
        is_of_classes = any(map(heads_classes, [block.name, *block.titles[-1:], *block.headings[:1]]))
        has_splits = len({split for _, split in cells}) > 1
        return any(label for label, _ in cells), has_splits, is_of_classes and not self.parts[0].split


def descriptions_in(source: Source) -> list[Found]:
    """Counts under the names of different splits are one description."""
    groups: list[list[Part]] = []
    gathering: list[Part] = []
    for part in _parts(source):
        if not part.split:
            groups.append([part])
        elif gathering and all(each.split.casefold() != part.split.casefold() for each in gathering):
            gathering.append(part)
        else:
            groups.append(gathering := [part])
    found = [_found(number, group, source.field) for number, group in enumerate(groups, 1)]
    if source.is_notebook:
        found = [each for each in found if each.tally or each.parts[0].block.is_printed]
    return sorted(found, key=lambda each: each.promise, reverse=True)


def _parts(source: Source) -> Iterator[Part]:
    for place, split, blocks in _blocks(source):
        for block in blocks:
            # In a table of cases, a few rows can look like counts by chance.
            is_stray = len(block.titles) + len(block.notes) > MOST_REMARKS and not block.is_printed
            try:
                layout = None if block.is_cut else layout_of(block, source.field)
            except InputError as refusal:
                yield from [] if is_stray else [Part(block, None, place, refusal=refusal)]
                continue
            if is_stray and not (layout and layout.is_sure):
                continue
            if block.is_cut and (block.is_printed or not source.is_notebook):
                message = "The printout was cut short or wrapped, so counts are missing. Print it with .to_string()."
                yield Part(block, None, place, refusal=InputError(source.field, message))
            elif layout and (layout.is_sure or not source.is_notebook or _is_under_split(block)):
                own = _split_in(block.titles) or (split if len(blocks) == 1 else "")
                has_splits = any(cell.split for cell in layout.cells)
                is_of_training = split == "Training" and not own and not has_splits
                yield Part(block, layout, place, "" if has_splits else own, is_of_training=is_of_training)


def _is_under_split(block: Block) -> bool:
    return any(re.search(r"(?i)class|distribution|counts", title) for title in block.titles[-2:])


def _is_short(text: str) -> bool:
    return len(text) <= MEGABYTE // 2 and len(text.splitlines()) <= DATASET_TABLE_ROWS


def _blocks(source: Source) -> Iterator[tuple[str, str, list[Block]]]:
    if source.is_notebook:
        for excerpt in source.excerpts:
            if not excerpt.is_sample and _is_short(excerpt.text):
                split = "" if excerpt.split == "cross-validation" else excerpt.split.capitalize()
                yield f"cell {excerpt.cell}", split, blocks_in_text(excerpt.text)
    elif any(sheet.name for sheet in source.sheets):
        for sheet in source.sheets:
            if sheet.cells.num_rows <= DATASET_TABLE_ROWS and sheet.cells.nbytes <= MEGABYTE:
                name = clean(sheet.name)
                yield name, name * is_split(name), blocks_in_rows(sheet.rows(0, DATASET_TABLE_ROWS))
    elif _is_short(source.text):
        yield "", "", blocks_in_text(source.text)


def _split_in(titles: Sequence[str]) -> str:
    """The split that the lines just above name, in their own word for it."""
    for title in reversed(titles[-3:]):
        if is_split(title):
            return split_name(title.strip(":=-# "))
        words = [word for word in re.findall(r"[^\W\d_]+", title) if is_split(word)]
        if len(words) == 1 and len(splits_in(title)) <= 1 and role_of(words[0]):
            return str(words[0])
    return ""


def _found(number: int, parts: Sequence[Part], source_field: str) -> Found:
    first = parts[0]
    title = ", ".join(part.split for part in parts) or next(reversed(first.block.titles), first.block.name)
    name = f"{number}. {', '.join(filter(None, (title[:40].rstrip(':'), first.place))) or 'Counts'}"
    tally = Tally(source_field)
    try:
        for part in parts:
            if not part.layout:
                return Found(name, parts, None, part.refusal)
            cells = part.layout.cells
            if part.split:
                cells = [
                    replace(cell, split=part.split, place=f"{cell.place} of {quoted(part.split)}") for cell in cells
                ]
            tally.add_cells(cells)
            tally.notices += [each for each in part.layout.notices if each not in tally.notices]
    except InputError as refusal:
        return Found(name, parts, None, refusal)
    if lines := [line for part in parts for line in _unused_lines(part)]:
        tally.notices.append(lines_notice("title_ignored", lines, "beside the counts"))
    return Found(name, parts, tally, None)


def _unused_lines(part: Part) -> list[str]:
    block = part.block
    # The last line above a printout is the name of its column.
    titles = block.titles[:-1] if block.is_printed and not block.headings else block.titles
    return [line for line in (*titles, *block.notes) if not (part.split and part.split in line) and not is_total(line)]
