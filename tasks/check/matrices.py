"""The confusion matrices in a draft: as a table, as named counts, or as a picture that was read without doubt."""

from __future__ import annotations

import re
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property
from itertools import groupby

from inputs.check.manuscript import Caption, Part, Passage, Picture
from inputs.heat_maps.seen import SeenMatrix
from inputs.printed.search import Printout
from inputs.printed.settle import Instructions, settle
from inputs.readers.matrix.pictured import read_seen
from inputs.readers.matrix.read_matrix import ReadMatrix
from metrics.errors import InputError
from metrics.limits import GRID_CLASSES, MOST_PROJECT_PICTURES
from metrics.matrix.evaluation import MatrixEvaluation, evaluate_matrix
from metrics.notice import Notice
from metrics.words import counted, quoted

from ..core.ocr import NOT_INSTALLED, see
from .layout import Layout, is_plain_summary
from .ledger import Ledger

_CALLED = re.compile(r"(?i)confusion|konfusi|confusi[oó]n|confus[aã]o|error matrix")
_AXES = re.compile(r"(?i)predict|predik|actual|aktual")
# As in "true positives" and "TP".
OUTCOME = re.compile(r"\b(?:(?i:(true|false)[ -](positive|negative)s?)|([TF])([PN])s?)\b")


@dataclass(frozen=True, eq=False)
class Matrix:
    """`parts` are where it stands."""

    read: ReadMatrix
    name: str
    parts: tuple[Part, ...]
    caption: Caption | None = None
    is_picture: bool = False

    @cached_property
    def evaluations(self) -> list[MatrixEvaluation]:
        """As it was read, and turned round too if it does not say which way round it is."""
        read = self.read
        is_assumed = any(notice.code == "assumed_layout" for notice in read.notices)
        layouts = [read.rows, *([[list(each) for each in zip(*read.rows, strict=True)]] if is_assumed else [])]
        return [evaluate_matrix(rows, read.labels, positive=read.positive) for rows in layouts]


def outcomes_in(text: str) -> list[str]:
    """As in ["TP", "FN"]."""
    return ["".join(part[0] for part in found if part).upper() for found in OUTCOME.findall(text)]


def matrices_in(ledger: Ledger, notices: list[Notice]) -> list[Matrix]:
    draft = ledger.draft
    found = [matrix for table in draft.tables if (matrix := _of_table(ledger, table))]
    found += _named_counts(draft.paragraphs)
    found += _of_pictures([part for part in draft.parts if isinstance(part, Picture)], notices)
    return [each for each in found if _is_usable(each.read)]


def _is_usable(read: ReadMatrix) -> bool:
    """A detector's matrix does not give its precision and recall, which are taken at another threshold."""
    has_cases = any(map(any, read.rows)) and len(read.rows) <= GRID_CLASSES
    return has_cases and not read.is_approximate and not read.background and "background" not in read.labels


def _only_matrix(text: str) -> ReadMatrix | None:
    printout = Printout(text)
    try:
        candidates = printout.candidates()
        return settle(printout, candidates, "file", Instructions()) if len(candidates) == 1 else None
    except InputError:
        return None


def _of_table(ledger: Ledger, table: Layout) -> Matrix | None:
    """Its totals are checked by themselves, so the matrix reader is not given them."""
    headings = " ".join(column.heading for column in table.all_columns)
    if not (_CALLED.search(table.title) or _AXES.search(headings)) or len(table.rows) > GRID_CLASSES + 3:
        return None
    is_of_counts = [
        column
        for column in table.columns
        if not is_plain_summary(column.leaf) and not column.metric and not column.is_percentage
    ]
    dropped = {column.index for column in table.columns} - {column.index for column in is_of_counts}
    rows = [
        row
        for row in table.data_rows
        if all((value := row.values[each.index]) and value.is_count for each in is_of_counts)
    ]
    if len(rows) != len(is_of_counts) and len(set(outcomes_in(table.table.as_text))) < 4:
        return None
    left_out = [row.cells for row in table.rows if row.is_summary]
    texts = {cell: cell.text for cell in table.table.cells}
    texts |= {number.passage: right.text for number, right in ledger.corrected.items() if number.passage in texts}
    lines = (
        "\t".join(texts.pop(cell, "") for place, cell in enumerate(cells) if place not in dropped)
        for cells in table.table.rows
        if cells not in left_out
    )
    read = _only_matrix("\n".join(lines))
    return Matrix(read, table.name, (table.table,), table.table.caption) if read else None


def _named_counts(paragraphs: list[Passage]) -> Iterator[Matrix]:
    """In one paragraph, or in a list with one to a line."""
    for is_named, group in groupby(paragraphs, lambda each: bool(each.numbers and OUTCOME.search(each.text))):
        run = tuple(group) if is_named else ()
        whole: list[tuple[Passage, ...]] = [(each,) for each in run if len(set(outcomes_in(each.text))) == 4]
        for passages in whole or [run]:
            text = "\n".join(each.text for each in passages)
            if len(set(outcomes_in(text))) == 4 and len(text) < 5000 and (read := _only_matrix(text)):
                tp, fn, fp, tn = (count for row in read.rows[:2] for count in row[:2])
                yield Matrix(read, f"your counts (TP {tp:,}, FN {fn:,}, FP {fp:,}, TN {tn:,})", passages)


def _of_pictures(pictures: list[Picture], notices: list[Notice]) -> Iterator[Matrix]:
    """Only those whose captions say that they are matrices, as each takes seconds."""
    called = [(each, each.caption) for each in pictures if each.caption and _CALLED.search(each.caption.title)]
    unread, reason = len(called[MOST_PROJECT_PICTURES:]), "could not be read without doubt"
    for picture, caption in called[:MOST_PROJECT_PICTURES]:
        name = (
            f"{caption.word.capitalize()} {caption.number}" if caption.number else f"the figure {quoted(caption.title)}"
        )
        content = picture.load()
        seen = see(content) if content else None
        reason = (
            "could not be read on this computer" if seen == NOT_INSTALLED else reason if seen else "is not in the file"
        )
        reads = [_read_surely(each) for each in seen.matrices] if seen else []
        unread += not reads or not all(reads)
        yield from (Matrix(read, name, (picture,), caption, is_picture=True) for read in reads if read)
    if unread:
        reason = reason.replace("is not", "are not") if unread > 1 else reason
        message = f"{counted(unread, 'picture')} of a confusion matrix {reason}, so nothing was checked against"
        notices.append(Notice("unread_pictures", f"{message} {'it' if unread == 1 else 'them'}."))


def _read_surely(seen: SeenMatrix) -> ReadMatrix | None:
    if seen.doubts or seen.rounded or seen.is_normalised:
        return None
    try:
        return read_seen(seen, "", "file", Instructions())
    except InputError:
        return None
