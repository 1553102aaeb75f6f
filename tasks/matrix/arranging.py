"""The student's own order, names and positive class for a matrix that was read."""

from __future__ import annotations

from dataclasses import replace

from inputs.ordered_words import scale_order
from inputs.readers.cases.classes import counterpart, in_order, named_class, usual_positive
from inputs.readers.matrix.counts import read_names
from inputs.readers.matrix.read_matrix import ReadMatrix
from inputs.text import natural_order
from metrics.matrix.confusion import check_labels
from metrics.notice import Notice
from metrics.words import listed, quoted

from ..core.parameters import Parameters
from ..core.reading import ReadingLog
from .background import with_background
from .confirming import refuse_doubtful
from .options import CUTS, ORDERED


def arrange(read: ReadMatrix, given: Parameters, reading_log: ReadingLog) -> ReadMatrix:
    read = _arranged(read, given, reading_log)
    refuse_doubtful(read, given)
    return read


def _arranged(read: ReadMatrix, given: Parameters, reading_log: ReadingLog) -> ReadMatrix:
    read = _in_own_order(read, given, reading_log)
    read = with_background(read, given, reading_log)
    if read.background is not None:
        return read
    if given.get(ORDERED) and len(read.labels) > 2 and not given.get(CUTS):
        read = _in_scale_order(read, given, reading_log)
    if len(read.labels) > 2 or given.value("positive") or read.positive is not None:
        return read
    positive, why = usual_positive(read.labels, list(map(sum, read.rows)))
    reading_log.note(Notice("positive_guessed", why))
    return replace(read, positive=positive)


def _in_scale_order(read: ReadMatrix, given: Parameters, reading_log: ReadingLog) -> ReadMatrix:
    """Weighted κ counts the steps between classes, so "high, low, medium" will not do."""
    is_alphabetical = read.labels == sorted(read.labels, key=natural_order)
    # The page sends back the order that it was shown, together with the names.
    if given.values("label") and not (is_alphabetical and given.typed("rename")):
        return read
    order = scale_order(read.labels)
    if order is None:
        if is_alphabetical and not all(len(label) == 1 or any(map(str.isdigit, label)) for label in read.labels):
            message = (
                f"Weighted κ depends on the order of the classes, and these are alphabetical: "
                f"{listed(map(quoted, read.labels), 12)}. If that is not their order from low to high, reorder them."
            )
            reading_log.note(Notice("class_order", message))
        return read
    if read.labels in (order, order[::-1]):
        return read
    reading_log.note(
        Notice("class_order", f"For weighted κ, the classes were put in this order: {listed(map(quoted, order), 12)}.")
    )
    originals = [read.original_labels[read.labels.index(label)] for label in order]
    return replace(_reordered(read, order), original_labels=originals)


def _reordered(read: ReadMatrix, order: list[str]) -> ReadMatrix:
    """A class that the matrix lacks gets zeros."""
    if order == read.labels:
        return read
    places = [read.labels.index(label) if label in read.labels else None for label in order]

    def moved(rows: list[list[int]]) -> list[list[int]]:
        return [[0 if r is None or c is None else rows[r][c] for c in places] for r in places]

    folds = {fold: moved(rows) for fold, rows in read.folds.items()}
    return replace(read, labels=order, rows=moved(read.rows), folds=folds)


def _in_own_order(read: ReadMatrix, given: Parameters, reading_log: ReadingLog) -> ReadMatrix:
    """With the student's order of classes (`label`) and their names for them (`rename`)."""
    wanted, renames = given.values("label"), list(given.typed("rename"))
    if not read.has_names and len(wanted) == len(read.labels) and set(wanted) != set(read.labels):
        wanted, renames = [], wanted
    order = in_order(read.labels, wanted)
    check_labels(order, len(order))
    if len(order) < 2:
        order = [*order, counterpart(order[0])]
        message = (
            f"Both columns hold only {quoted(order[0])}, so {quoted(order[1])} was added as a class without cases. "
            "Check that the data is complete."
        )
        reading_log.note(Notice("one_class", message))
    names = read_names(
        [new.strip() or old for new, old in zip(renames, order, strict=True)]
        if len(renames) == len(order)
        else renames or order,
        len(order),
    )
    check_labels(names, len(order))
    positive = read.positive and names[order.index(named_class(order, read.positive))]
    return replace(_reordered(read, order), labels=names, positive=positive, original_labels=order)
