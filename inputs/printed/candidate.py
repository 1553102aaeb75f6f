"""A candidate: a matrix as it was printed, before its orientation and counts are settled."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass

from metrics.notice import Notice
from metrics.words import listed, quoted

from .lines import Cell

BLANKS_AS_ZERO = Notice("blank_cells", "Empty cells were read as 0.")


@dataclass(frozen=True)
class CountRows:
    """A table with TP, FN, FP and TN in each row. `heading` stands over the rows' `names`."""

    heading: str
    names: Sequence[str]
    counts: Sequence[Sequence[Cell]]


@dataclass(frozen=True)
class MatrixCandidate:
    """It stands from `start` to `end` in the text, under `title`. `kind` completes "Read …".

    `rows_are` is "actual", "predicted" or None for unknown. `names` and `checked` are the other cells that were used.
    `problem` says why it cannot be read. `doubt` says why it is read only if the student picks it.
    """

    cells: Sequence[Sequence[Cell]]
    kind: str
    start: int
    end: int
    labels: Sequence[str] = ()
    rows_are: str | None = None
    positive: str | None = None
    is_array: bool = False
    title: str = ""
    names: Sequence[Cell] = ()
    checked: Sequence[Cell] = ()
    notices: Sequence[Notice] = ()
    problem: str = ""
    doubt: str = ""
    # The table of which these four counts are one row.
    table: CountRows | None = None


def left_over(text: str) -> str:
    return f"The matrix is mixed with {quoted(' '.join(text.split()))}, which has no place in it. Correct or remove it."


def passed_over(texts: Sequence[str]) -> list[Notice]:
    message = f"Left out of the table, as neither counts nor names: {listed(map(quoted, texts), 5)}."
    return [Notice("text_ignored", message)] if texts else []
