"""A results table as it was read."""

from __future__ import annotations

from dataclasses import dataclass
from typing import Literal, TypeAlias

from ..reported import Printed
from ..vocabulary.headings import Heading

# Models are rivals. The rows of a classification report or of a detector's printout are classes and their averages.
RowKind: TypeAlias = Literal["model", "class", "average"]

# The name of a lone row whose source gave it none.
UNNAMED = "Model"


@dataclass(frozen=True)
class Cell:
    """With `sd`, the value is a mean over folds or runs. Both are percentages, or neither is."""

    value: Printed
    sd: Printed | None = None


@dataclass(frozen=True)
class Column:
    """`title` is as in the file. `heading` is `heading_named(title)`, with an id that no other column has.

    A column that is not a score, such as a support or a number of epochs, is shown but never has a best.
    The analysis applies the parameters `higher` and `lower`.
    """

    title: str
    heading: Heading
    is_score: bool = True

    @property
    def id(self) -> str:
        return self.heading.id


@dataclass(frozen=True)
class Row:
    """A cell for each column, None where it is empty. No two rows share their group, name and fold.

    A report's accuracy is in an "average" row called `all`. A file's own rows of fold means and SDs are left out.
    """

    name: str
    cells: tuple[Cell | None, ...]
    group: str | None = None
    fold: str | None = None
    kind: RowKind = "model"


@dataclass(frozen=True)
class ResultsTable:
    """At least one row and one column, and a value in each of them. Either every row has a fold, or none has.

    The titles are the headings of the columns of names and of groups, where the file has them.
    """

    columns: tuple[Column, ...]
    rows: tuple[Row, ...]
    name_title: str = ""
    group_title: str = ""
    skipped: int = 0
