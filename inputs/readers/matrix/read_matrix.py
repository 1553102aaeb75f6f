"""Counts with actual classes in rows, and how they came to be."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Literal

from metrics.matrix.confusion import check_labels
from metrics.notice import Notice

from .counts import read_cells, read_names

TURNED = Notice("transposed", "The rows held predictions, so the matrix was turned to put actual classes in rows.")


@dataclass(frozen=True)
class Mark:
    """A stretch of the source's text, and what it was read as. "checked" is a total or rate that fits the counts."""

    start: int
    end: int
    kind: Literal["count", "name", "checked"]


@dataclass(frozen=True)
class CellDoubt:
    """A cell by its classes as they were read. `shown` is its text in the picture, empty if that is unreadable."""

    actual: str
    predicted: str
    shown: str
    reason: str
    is_rounding: bool = False


@dataclass(frozen=True)
class Transcript:
    """What is unsure in counts from a picture. `figure` is which of the source's, and `box` where, if it has others."""

    cells: tuple[CellDoubt, ...] = ()
    others: tuple[str, ...] = ()
    figure: int = 0
    box: tuple[int, ...] = ()


@dataclass(frozen=True)
class ReadMatrix:
    """`has_names` is false when the labels only number the classes. `original_labels` are those before renaming."""

    labels: list[str]
    rows: list[list[int]]
    summary: str = ""
    notices: list[Notice] = field(default_factory=list)
    positive: str | None = None
    has_names: bool = True
    skipped: int = 0
    folds: dict[str, list[list[int]]] = field(default_factory=dict)
    original_labels: list[str] = field(default_factory=list)
    marks: tuple[Mark, ...] = ()
    background: str | None = None
    transcript: Transcript | None = None
    # What another part of the source calls classes that are only numbered here.
    suggested_labels: list[str] = field(default_factory=list)

    @property
    def is_approximate(self) -> bool:
        return any(notice.code in ("counts_rebuilt", "rounded_cells") for notice in self.notices)


def read_counts(cells: list[list[str]], names: Sequence[str], *, rows_predicted: bool) -> ReadMatrix:
    labels = read_names(names, len(cells))
    rows = read_cells(cells, labels, "matrix", rows_predicted=rows_predicted)
    check_labels(labels, len(rows))
    if not rows_predicted:
        return ReadMatrix(labels, rows)
    return ReadMatrix(labels, [list(column) for column in zip(*rows, strict=True)], notices=[TURNED])
