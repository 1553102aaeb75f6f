"""The row-by-row table that a student would make by hand."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from dataclasses import dataclass

from metrics.expression import Number
from metrics.rounding import fixed, rounded
from metrics.words import plural, spelled

from .draft import Draft
from .text.prose import Piece, Ref

WHOLE_TABLE_ROWS, FIRST_ROWS = 20, 10
EXTRA_PLACES = 1


@dataclass(frozen=True)
class WorkingColumn:
    """`values` holds the rows that are shown. `total` is over all rows."""

    heading: Piece
    values: Sequence[Number]
    total: Number | None = None


def shown_rows(count: int) -> int:
    return count if count <= WHOLE_TABLE_ROWS else FIRST_ROWS


def working_table(
    draft: Draft,
    title: str,
    stub: tuple[Piece, Sequence[str]],
    columns: Sequence[WorkingColumn],
    count: int,
    noun: str,
    note: Iterable[Piece] = (),
) -> None:
    if not draft.includes("working"):
        return
    heading, labels = stub
    is_cut = len(labels) < count
    nouns = draft.terms.cases if noun == draft.terms.case else plural(noun)
    which = f"the first {spelled(len(labels))} {nouns}, with totals over all {count:,}" if is_cut else f"each {noun}"
    draft.say((Ref("working"), f" shows the working for {which}."))
    most = draft.conventions.decimals + EXTRA_PLACES
    texts = []
    is_rounded = False
    for column in columns:
        values = [*column.values, *([] if column.total is None else [column.total])]
        exact = (
            places for places in range(most + 1) if all(rounded(value, places) == rounded(value, 9) for value in values)
        )
        places = next(exact, None)
        is_rounded |= places is None
        cells = [fixed(value, most if places is None else places) for value in values]
        texts.append([*cells[: len(labels)], *(["…"] if is_cut else []), "" if column.total is None else cells[-1]])
    rows = zip([*labels, *(["…"] if is_cut else []), "Total"], *texts, strict=True)
    notes = [*note, "Totals are of the unrounded values." if is_rounded else ""]
    draft.table("working", title, [heading, *(column.heading for column in columns)], rows, notes)
