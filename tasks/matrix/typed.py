"""Counts that were typed: in the grid, as `matrix`, or as the four named counts."""

from __future__ import annotations

import math
from dataclasses import replace

from inputs.ordered_words import scale_order
from inputs.readers.cases.classes import find_class
from inputs.readers.matrix.counts import read_count, read_names, split_matrix
from inputs.readers.matrix.read_matrix import ReadMatrix, read_counts
from metrics.errors import InputError
from metrics.notice import Alternative, Notice
from metrics.words import counted, listed, quoted

from ..core.parameters import Parameters
from ..core.reading import ReadingLog
from ..core.reading_options import ROWS
from .background import with_background
from .options import APPROXIMATE, NAMED_COUNTS, ORDERED, SKIPPED

_REBUILT = Notice(
    "counts_rebuilt",
    "These counts were rebuilt from rounded values, and the text says so.",
    (Alternative("They are exact now", {"approximate": "0"}),),
)


def typed_cells(given: Parameters) -> list[list[str]] | None:
    """The text of each typed cell, from the page's grid (`cell`), `matrix` or the four named counts."""
    if cells := given.typed("cell"):
        size = math.isqrt(len(cells))
        return [list(cells[start : start + size]) for start in range(0, len(cells), size)]
    if matrices := given.values("matrix"):
        return split_matrix(matrices[-1])
    tp, fn, fp, tn = map(given.value, NAMED_COUNTS)
    return [[tp, fn], [fp, tn]] if (tp + fn + fp + tn).strip() else None


def read_typed_matrix(given: Parameters, reading_log: ReadingLog) -> ReadMatrix | None:
    cells = typed_cells(given)
    if cells is None:
        return None
    if len(given.values("matrix")) > 1:
        raise InputError(
            "matrix", "Several matrices were given. Give one, or set them side by side on the comparison page."
        )
    if given.typed("cell") or given.value("matrix"):
        read = read_counts(cells, given.typed("label"), rows_predicted=given.get(ROWS) == "predicted")
    else:
        read = _named_counts(given)
    read = replace(read, skipped=given.get(SKIPPED))
    if given.get(APPROXIMATE):
        read = replace(read, notices=[*read.notices, _REBUILT])
    reading_log.note(*read.notices)
    read = with_background(read, given, reading_log)
    order = scale_order(read.labels) if given.get(ORDERED) and read.background is None else None
    if order and read.labels not in (order, order[::-1]):
        message = (
            f"Weighted κ takes the classes in the order typed, but they look like the scale "
            f"{listed(map(quoted, order), 12)}. If so, reorder them."
        )
        reading_log.note(Notice("class_order", message))
    if read.skipped:
        message = (
            f"{counted(read.skipped, 'row')} of the original data had a missing value and "
            f"{'is' if read.skipped == 1 else 'are'} not counted here."
        )
        reading_log.note(Notice("rows_skipped", message, (Alternative("Remove this note", {"skipped": "0"}),)))
    return read


def _named_counts(given: Parameters) -> ReadMatrix:
    """TP belongs to the positive class, wherever that stands among the labels."""
    tp, fn, fp, tn = (read_count(given.value(name), name, name.upper()) for name in NAMED_COUNTS)
    names, positive = given.values("label"), given.value("positive")
    labels = read_names(names, 2)
    if positive and not names and find_class(labels, positive) is None:
        labels = read_names([positive, ""], 2)
    is_second = bool(names) and find_class(labels, positive) == 1
    return ReadMatrix(labels, [[tn, fp], [fn, tp]] if is_second else [[tp, fn], [fp, tn]])
