"""The editable matrix: what its fields hold, and what its buttons do."""

from __future__ import annotations

import math
from dataclasses import dataclass, field
from itertools import count

from inputs.readers.cases.classes import find_class
from inputs.readers.matrix.counts import join_matrix, read_names
from inputs.readers.matrix.read_matrix import ReadMatrix
from inputs.text import clean
from metrics.errors import InputError
from metrics.limits import GRID_CLASSES
from metrics.matrix.confusion import ConfusionMatrix, cell_tag, default_labels

from ..core.parameters import Changes, Parameters
from .picture_check import PictureCheck, check_of, posted_check
from .typed import typed_cells

HEAT_LEVELS = 5


@dataclass
class Grid:
    """Text as typed. While the cells equal `as_read`, they still stand for the paste or file that they came from."""

    names: list[str]
    cells: list[list[str]]
    positive: int = 0
    as_read: str = ""
    original_labels: list[str] = field(default_factory=list)
    positive_is_guess: bool = False
    # The place of a detector's background.
    background: int | None = None
    picture: PictureCheck | None = None

    @property
    def size(self) -> int:
        return len(self.names)

    @property
    def labels(self) -> list[str]:
        return [
            clean(name)[:200] or default for name, default in zip(self.names, default_labels(self.size), strict=True)
        ]

    @property
    def is_as_read(self) -> bool:
        return self.as_read == ";".join(map(",".join, self.cells))

    @property
    def awaits_source(self) -> bool:
        """Whether it only holds the place of a paste or file that could not be read yet."""
        return self.is_as_read and not self.original_labels

    @property
    def has_lost_its_rounding(self) -> bool:
        """Whether every cell that its picture rounded has since been typed over."""
        was_rounded = self.picture is not None and any(mark.is_rounding for mark in self.picture.marks)
        return was_rounded and not self.doubts(is_confirmed=True)

    def doubts(self, *, is_confirmed: bool) -> dict[int, str]:
        """The reason for each marked cell, by its place in reading order."""
        texts = {(row, column): text for row, cells in enumerate(self.cells) for column, text in enumerate(cells)}
        return {
            mark.row * self.size + mark.column: mark.reason
            for mark in (self.picture.marks if self.picture else ())
            if texts.get((mark.row, mark.column)) == mark.text and (mark.is_rounding or not is_confirmed)
        }

    def tag(self, row: int, column: int) -> str:
        if self.size > 2 or row == column == self.background:
            return ""
        return cell_tag(row, column, self.positive if self.background is None else 1 - self.background)

    def apply(self, action: str) -> None:
        verb, _, argument = action.partition(":")
        index = int(argument) if argument in map(str, range(self.size)) else self.size - 1
        order, was_as_read = list(range(self.size)), self.is_as_read
        if verb == "transpose":
            self.cells, self.as_read = [list(column) for column in zip(*self.cells, strict=True)], ""
            self.picture = self.picture and self.picture.transposed()
        elif verb == "add" and self.size < GRID_CLASSES:
            self.names.append(
                next(name for number in count(self.size + 1) if (name := f"Class {number}") not in self.names)
            )
            self.cells, self.as_read = [*([*row, "0"] for row in self.cells), ["0"] * self.size], ""
        elif verb == "remove" and self.size > 2:
            self._keep([place for place in order if place != index])
            self.as_read = ""
        elif verb == "raise" and index > 0:
            order[index - 1 : index + 1] = index, index - 1
            self._keep(order)
            if was_as_read and len(self.original_labels) == self.size:
                self.original_labels = [self.original_labels[place] for place in order]
                self.as_read = ";".join(map(",".join, self.cells))

    def _keep(self, order: list[int]) -> None:
        self.picture = self.picture and self.picture.keeping(order)
        self.names = [self.names[place] for place in order]
        self.cells = [[self.cells[row][column] for column in order] for row in order]
        self.positive = order.index(self.positive) if self.positive in order else 0


def posted_grid(form: Parameters) -> Grid | None:
    names, cells = form.typed("name"), list(form.typed("cell"))
    size = len(names)
    if not 2 <= size <= GRID_CLASSES or len(cells) != size**2:
        return None
    rows = [cells[start : start + size] for start in range(0, len(cells), size)]
    # Only the student moves the positive class. No name or count does, or the tags would move under the typist.
    guess, _, index = (form.value("positive_index") or form.value("positive_place")).rpartition(":")
    positive = int(index) if index in map(str, range(size)) else 0
    grid = Grid(list(names), rows, positive, form.value("as_read"), list(form.typed("original")))
    grid.picture = posted_check(form.value("picture"))
    grid.positive_is_guess = bool(guess) and grid.is_as_read and grid.labels == grid.original_labels
    return grid


def awaiting_source(grid: Grid) -> Grid:
    return Grid(grid.names, grid.cells, grid.positive, ";".join(map(",".join, grid.cells)), picture=grid.picture)


def grid_of_matrix(matrix: ConfusionMatrix, original_labels: list[str]) -> Grid | None:
    if matrix.size > GRID_CLASSES:
        return None
    cells = [list(map(str, row)) for row in matrix.rows]
    as_read = join_matrix(matrix.rows) if original_labels else ""
    return Grid(list(matrix.labels), cells, matrix.positive_index, as_read, original_labels)


def grid_of_doubted(read: ReadMatrix, positive: str) -> Grid | None:
    """A cell that could not be read is left empty, and the grid then stands for itself."""
    if len(read.labels) > GRID_CLASSES:
        return None
    cells = [list(map(str, row)) for row in read.rows]
    picture = check_of(read)
    for mark in picture.marks if picture else ():
        cells[mark.row][mark.column] = mark.text
    is_second = len(cells) == 2 and find_class(read.labels, positive or read.positive or "") == 1
    grid = Grid(read.labels, cells, int(is_second), join_matrix(read.rows), read.original_labels, not positive)
    grid.background = None if read.background is None else read.labels.index(read.background)
    grid.picture = picture
    return grid


def grid_of_refused(parameters: Parameters) -> Grid | None:
    """What was typed into a link that was refused, squared off so that it can be put right."""
    rows = typed_cells(parameters) or []
    names = list(parameters.typed("label"))
    size = max(2, len(rows), len(names) if rows else 0, *map(len, rows))
    if size > GRID_CLASSES:
        return None
    cells = [(row + [""] * size)[:size] for row in (rows + [[]] * size)[:size]]
    if parameters.value("rows") == "predicted":
        cells = [list(column) for column in zip(*cells, strict=True)]
    names = (names + list(default_labels(size))[len(names) :])[:size]
    return Grid(names, cells, int(size == 2 and find_class(names, parameters.value("positive")) == 1))


def grid_parameters(grid: Grid, *, has_source: bool) -> Changes:
    try:
        positive = [read_names(grid.names, 2)[grid.positive]] if grid.size == 2 else []
    except InputError:
        positive = []
    if has_source and grid.is_as_read:
        names = grid.labels if positive else grid.names
        return {"label": grid.original_labels, "rename": names, "positive": [] if grid.positive_is_guess else positive}
    return {
        "cell": [cell for row in grid.cells for cell in row],
        "label": grid.names,
        "positive": positive,
        # Three classes have no positive one, but it is the same again when they are back to two.
        "positive_place": [str(grid.positive)] if grid.size > 2 and grid.positive else [],
        "rows": [],
    }


def live_state(grid: Grid, matrix: ConfusionMatrix | None, bad_cell: tuple[int, int] | None) -> dict[str, object]:
    """All that changes around the cells while they are typed in: names, tags, shading and totals."""
    size = grid.size
    matrix = matrix if matrix and matrix.size == size else None
    totals = (*matrix.actual_totals, *matrix.predicted_totals, matrix.n) if matrix else ()
    shares = (
        [cell / (total or 1) for row, total in zip(matrix.rows, matrix.actual_totals, strict=True) for cell in row]
        if matrix
        else [0.0] * size**2
    )
    return {
        "labels": grid.labels,
        "tags": [grid.tag(row, column) for row in range(size) for column in range(size)] if size == 2 else [],
        "heat": [math.ceil(share * HEAT_LEVELS) for share in shares],
        "totals": [f"{total:,}" for total in totals] or ["–"] * (2 * size + 1),
        "bad": bad_cell[0] * size + bad_cell[1] if bad_cell else -1,
    }
