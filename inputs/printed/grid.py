"""A printed table with its totals and percentages, and the matrix that is left without them."""

from __future__ import annotations

from dataclasses import dataclass

from metrics.errors import InputError
from metrics.words import quoted

from ..roles import split_role
from .found import BLANKS, Found
from .headings import bare, is_summary, name_key
from .margins import TOTAL, are_rates, are_totals, check_totals
from .orientation import role_of_all

# Excel gives this row and column to a pivot table whose range runs past the data.
PIVOT_BLANK = "(blank)"


@dataclass
class Grid:
    """`values` has a cell for each of `heads`, which are "" over unnamed columns. `totals` is the row of them."""

    labels: list[str]
    heads: list[str]
    values: list[list[str]]
    totals: list[str]
    rows_are: str | None = None

    @property
    def class_columns(self) -> list[int]:
        keys = set(map(name_key, self.labels))
        return [
            index
            for index, head in enumerate(self.heads)
            if head and (name_key(head) in keys or not (is_summary(head) or self._is_empty_pivot_column(index)))
        ]

    @property
    def names(self) -> list[str]:
        return [bare(self.heads[index]) for index in self.class_columns]

    def is_continued_by(self, piece: Grid) -> bool:
        """R and pandas print a wide table in pieces, with the same rows under further columns."""
        is_new = not set(map(name_key, self.heads)) & set(map(name_key, piece.heads))
        return self.labels == piece.labels and is_new and all(piece.heads)

    def extend(self, piece: Grid) -> None:
        self.totals = (self.totals + [""] * len(self.heads))[: len(self.heads)] + piece.totals
        self.heads = self.heads + piece.heads
        self.values = [left + right for left, right in zip(self.values, piece.values, strict=True)]

    def has_only_known_margins(self) -> bool:
        """False when an unnamed column is neither totals nor percentages, so that this is no matrix."""
        unnamed = [self._column(index) for index, head in enumerate(self.heads) if not head]
        counts = self._counts() if unnamed else []
        return all(
            set(column) <= BLANKS or are_totals(counts, column) or are_rates(counts, self._diagonal(), column, "")
            for column in unnamed
        )

    def matrix(self, field: str) -> Found:
        """The counts alone, after checking everything else against them."""
        classes, counts = self.class_columns, self._counts()
        found = Found(counts, "a table", _without_roles(self.labels), _without_roles(self.names), self.rows_are)
        for index in sorted(set(range(len(self.heads))) - set(classes)):
            if not set(self._column(index)) <= BLANKS:
                found.dropped.append(self._checked_margin(index, counts, field))
        if any(self.totals):
            totals = [self.totals[index] if index < len(self.totals) else "" for index in classes]
            check_totals(list(zip(*counts, strict=True)), totals, self.names, "column", field)
            found.dropped.append("the column totals")
        return found

    def _checked_margin(self, index: int, counts: list[list[str]], field: str) -> str:
        """What to call a column that follows from the counts."""
        head, column = bare(self.heads[index]), self._column(index)
        if TOTAL.fullmatch(head) or (not head and are_totals(counts, column)):
            check_totals(counts, column, self.labels, "row", field)
            return "the row totals"
        if not are_rates(counts, self._diagonal(), column, head):
            raise InputError(
                field,
                f"The column {quoted(head)} does not follow from the counts beside it. "
                "Correct the table, or paste it without that column.",
            )
        return f"the column {quoted(head)}" if head else "a column of percentages"

    def _column(self, index: int) -> list[str]:
        return [row[index] for row in self.values]

    def _counts(self) -> list[list[str]]:
        classes = self.class_columns
        return [[row[index] for index in classes] for row in self.values]

    def _diagonal(self) -> list[int | None]:
        places = {name_key(name): place for place, name in enumerate(self.names)}
        return [places.get(name_key(label)) for label in self.labels]

    def _is_empty_pivot_column(self, index: int) -> bool:
        return self.heads[index] == PIVOT_BLANK and not any(self._column(index))


def _without_roles(labels: list[str]) -> list[str]:
    return [split_role(label)[1] for label in labels] if role_of_all(labels) else labels
