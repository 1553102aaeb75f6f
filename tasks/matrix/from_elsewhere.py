"""Class names from another part of the source."""

from __future__ import annotations

from dataclasses import replace

from inputs.readers.cases.classes import find_class
from inputs.readers.matrix.read_matrix import ReadMatrix, Transcript
from metrics.notice import Notice
from metrics.words import listed, quoted

from ..core.parameters import Parameters
from ..core.reading import ReadingLog
from .arranging import arrange


def name_and_arrange(read: ReadMatrix, given: Parameters, reading_log: ReadingLog) -> ReadMatrix:
    """A request that speaks of the classes by other names, such as their numbers, keeps them numbered."""
    names = read.suggested_labels
    mentioned = (*given.values("label"), *given.values("positive"))
    if names and all(find_class(names, name) is not None for name in mentioned):
        message = f"The classes were named {listed(map(quoted, names), 8)}, as a report or the code beside them does."
        reading_log.note(Notice("classes_named", message))
        positive = read.positive and names[read.labels.index(read.positive)]
        read = replace(read, labels=names, positive=positive, has_names=True, transcript=_renamed(read, names))
    return arrange(read, given, reading_log)


def _renamed(read: ReadMatrix, names: list[str]) -> Transcript | None:
    if read.transcript is None:
        return None
    new = dict(zip(read.labels, names, strict=True))
    cells = (replace(each, actual=new[each.actual], predicted=new[each.predicted]) for each in read.transcript.cells)
    return replace(read.transcript, cells=tuple(cells))
