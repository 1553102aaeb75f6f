"""Whether a matrix is a detector's, and which way round it was taken."""

from __future__ import annotations

import re
from collections.abc import Iterator
from dataclasses import replace

from inputs.readers.cases.classes import background_among, find_class, named_class
from inputs.readers.matrix.read_matrix import ReadMatrix
from metrics.notice import Alternative, Notice
from metrics.words import counted, quoted

from ..core.choice import NONE
from ..core.parameters import Parameters
from ..core.reading import ReadingLog
from ..core.reading_options import ROWS
from .options import BACKGROUND

_LIKE_BACKGROUND = re.compile(
    r"bg|background.+|nothing|no[ _-]?(?:object|detection)s?|missed|undetected", re.IGNORECASE
)


def with_background(read: ReadMatrix, given: Parameters, reading_log: ReadingLog) -> ReadMatrix:
    chosen = given.get(BACKGROUND)
    background = None if chosen.casefold() == NONE else _named(read, chosen) if chosen else _guessed(read)
    if background is None:
        reading_log.note(*_offers(read, is_declined=bool(chosen)))
        return read
    reading_log.note(_left_out(read, background), *_orientation(read, background, given))
    return replace(read, background=background, positive=None)


def _named(read: ReadMatrix, name: str) -> str:
    """By its name now, or else the one that it had in the file."""
    place = find_class(read.original_labels, name) if find_class(read.labels, name) is None else None
    return named_class(read.labels, name, "background") if place is None else read.labels[place]


def _own_cell(read: ReadMatrix, label: str) -> int:
    place = read.labels.index(label)
    return read.rows[place][place]


def _guessed(read: ReadMatrix) -> str | None:
    """No detector counts background as background, but segmentation and audio do."""
    label = background_among(read.labels)
    return label if label and not _own_cell(read, label) else None


def _offers(read: ReadMatrix, *, is_declined: bool) -> Iterator[Notice]:
    label = background_among(read.labels) or _lookalike(read)
    if label is None:
        return
    if is_declined:
        message = f"{quoted(label)} is scored as a class, as you chose."
    elif count := _own_cell(read, label):
        message = (
            f"{quoted(label)} is scored as a class, because its own cell holds {count:,}. That happens in segmentation "
            "and audio, but never in an object detector’s matrix."
        )
    else:
        message = (
            f"{quoted(label)} is scored as a class, and is never predicted correctly. In an object detector’s matrix "
            "it would stand for “nothing there”."
        )
    yield Notice("background_scored", message, (Alternative("It is a detector’s background", {"background": label}),))


def _lookalike(read: ReadMatrix) -> str | None:
    """By another name, or as the last row and column of a bare array, with the only 0 on the diagonal."""
    empty = [label for place, label in enumerate(read.labels) if not read.rows[place][place]]
    if by_name := next(filter(_LIKE_BACKGROUND.fullmatch, empty), None):
        return by_name
    is_used_both_ways = any(read.rows[-1]) and any(row[-1] for row in read.rows)
    return empty[0] if not read.has_names and empty == read.labels[-1:] and is_used_both_ways else None


def _left_out(read: ReadMatrix, background: str) -> Notice:
    message = (
        f"{quoted(background)} was taken as a detector’s “nothing there”. Its cells count as missed objects and false "
        "detections, and it is left out of the averages. Without true negatives, accuracy, specificity, MCC and κ "
        "are undefined."
    )
    if count := _own_cell(read, background):
        message += f" The {count:,} in its own cell is not used."
    if len(read.folds) > 1:
        message += " The folds are pooled."
    return Notice("background", message, (Alternative("Keep it as a class", {"background": NONE}),))


def _orientation(read: ReadMatrix, background: str, given: Parameters) -> Iterator[Notice]:
    """Where no heading says which way round it is: in typed counts, and in a printout whose layout was assumed."""
    is_typed = not read.summary
    if given.get(ROWS) or not (is_typed or any(notice.code == "assumed_layout" for notice in read.notices)):
        return
    place = read.labels.index(background)
    false = sum(read.rows[place]) - read.rows[place][place]
    message = (
        f"Rows were taken as actual classes, so the row {quoted(background)} holds "
        f"{counted(false, 'false detection')}. Ultralytics (YOLO) puts predictions in rows, and the wrong way round "
        "swaps precision and recall."
    )
    if is_typed:
        yield Notice("detector_layout", f"{message} If you copied its picture row by row, transpose the counts.")
    else:
        yield Notice("detector_layout", message, (Alternative("It is from Ultralytics", {"rows": "predicted"}),))
