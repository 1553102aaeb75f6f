"""A results table as it was read."""

from __future__ import annotations

from dataclasses import dataclass
from typing import Literal, TypeAlias

from ..reported import Printed
from ..vocabulary.headings import Heading
from ..vocabulary.splits import Split
from ..vocabulary.table_words import Role

# Models and settings are rivals. Classes and other parts of the cases are a breakdown, which may have averages.
RowKind: TypeAlias = Literal["rival", "part", "average"]
Setting: TypeAlias = tuple[tuple[str, str], ...]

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

    `labels` are the cells that gave its name. `model` is empty where it has no name, and `setting` has the names and
    values of a sweep's settings. A report's accuracy is in an "average" row called `all`.
    """

    name: str
    cells: tuple[Cell | None, ...]
    group: str | None = None
    fold: str | None = None
    kind: RowKind = "rival"
    labels: tuple[str, ...] = ()
    model: str = ""
    setting: Setting = ()


@dataclass(frozen=True)
class ResultsTable:
    """At least one row and one column, and a value in each of them. Either every row has a fold, or none has.

    The titles are the headings of the columns of names and of groups. "Folds" may be runs or queries: whatever a mean
    is taken over. `model`, `data` and `split` hold for whatever names no other.
    """

    columns: tuple[Column, ...]
    rows: tuple[Row, ...]
    name_titles: tuple[str, ...] = ()
    group_title: str = ""
    skipped: int = 0
    rows_are: Role = Role.MODEL
    groups_are: Role = Role.DATA_SET
    folds_are: Role = Role.FOLD
    model: str = ""
    data: str = ""
    split: Split = Split.UNKNOWN

    @property
    def name_title(self) -> str:
        return " / ".join(filter(None, self.name_titles))

    @property
    def is_breakdown(self) -> bool:
        """Whether its rows are shares of the cases, and no rivals."""
        return self.rows_are not in (Role.MODEL, Role.SETTING)

    @property
    def is_grouped_by_part(self) -> bool:
        """Whether its groups are shares of one set, as languages and horizons are."""
        return self.groups_are not in (Role.MODEL, Role.DATA_SET, Role.SPLIT)
