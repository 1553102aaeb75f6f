"""How far the filled cells of a workbook's sheets reach, and the refusal of stray ones."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass
from string import ascii_uppercase
from typing import NamedTuple

from metrics.errors import TooMuchError
from metrics.limits import MOST_CELLS, MOST_COLUMNS, SPARE_CELLS, SPARE_CELLS_PER_FILLED, check_extent
from metrics.words import listed, quoted

from ..text import clean


class Cell(NamedTuple):
    """Counted from 1."""

    row: int
    column: int

    @property
    def address(self) -> str:
        letters = ""
        rest = self.column
        while rest > 0:
            rest, place = divmod(rest - 1, 26)
            letters = ascii_uppercase[place] + letters
        return f"{letters}{self.row}"


NOWHERE = Cell(0, 0)


@dataclass(frozen=True)
class Extent:
    sheet: str
    filled: int = 0
    lowest: Cell = NOWHERE
    rightmost: Cell = NOWHERE

    @property
    def area(self) -> int:
        return self.lowest.row * self.rightmost.column

    @property
    def waste(self) -> int:
        return max(self.area - SPARE_CELLS_PER_FILLED * self.filled, 0)

    def with_cells(self, count: int, *corners: Cell) -> Extent:
        """With `count` more filled cells, of which `corners` reach farthest."""
        rightmost = max(self.rightmost, *corners, key=lambda cell: (cell.column, cell.row))
        return Extent(self.sheet, self.filled + count, max(self.lowest, *corners), rightmost)


def check_extents(extents: Sequence[Extent], field: str, subject: str) -> None:
    too_wide = [each for each in extents if each.rightmost.column > MOST_COLUMNS]
    if too_wide:
        raise TooMuchError(
            field,
            f"{subject} has more than {MOST_COLUMNS:,} columns: {_reach(too_wide[0])}. "
            "Delete stray cells, and keep only the columns you need.",
        )
    if sum(each.waste for each in extents) > SPARE_CELLS:
        worst = max(extents, key=lambda each: each.waste)
        raise TooMuchError(
            field,
            f"{subject} has a stray cell far from its data: {_reach(worst)}. "
            "Delete such cells on every sheet, or copy the data alone to a new workbook.",
        )
    for each in extents:
        check_extent(field, each.lowest.row)
    if sum(each.area for each in extents) > MOST_CELLS:
        largest = max(extents, key=lambda each: each.area)
        raise TooMuchError(
            field,
            f"{subject} spans more than {MOST_CELLS:,} cells: {_reach(largest)}. "
            "Delete stray cells, and keep only the sheet and columns you need.",
        )


def _reach(extent: Extent) -> str:
    cells = dict.fromkeys(cell.address for cell in (extent.lowest, extent.rightmost))
    return f"sheet {quoted(clean(extent.sheet))} is filled as far as {listed(cells)}"
