"""A part of a source, with the model and the set of cases that it is about."""

from __future__ import annotations

from dataclasses import dataclass, field

from metrics.study.context import Context
from metrics.study.origin import Origin
from metrics.vocabulary.splits import Split

from .grid import Grid


@dataclass(frozen=True)
class Subject:
    """Whose result something is. Either name is empty where it is not known."""

    model: str = ""
    split: str = ""

    @property
    def title(self) -> str:
        cases = self.split if self.split in ("", "cross-validation") else f"{self.split} set"
        return ", ".join(filter(None, (self.model, cases)))


@dataclass(frozen=True)
class MatrixCall:
    """A call in a cell's code that counts a confusion matrix. `is_swapped` if it was given the predictions first."""

    subject: Subject
    is_swapped: bool = False


@dataclass(frozen=True)
class Excerpt:
    """`split` is a `Split`. The fields after `pictures` are only a notebook's.

    `cell` counts all cells from 1. `tables` are its DataFrames, which `text` has too, each with its heading row first.
    `is_sample` if the code shows only some rows, as head() does, and `shows_matrix` if it uses a variable that holds a
    confusion matrix. `names_matrix` if the code speaks of one at all. `typed` has the matrices typed in it so far.
    """

    text: str
    model: str = ""
    split: str = ""
    heading: str = ""
    pictures: tuple[bytes, ...] = ()
    cell: int = 0
    tables: tuple[list[list[str]], ...] = ()
    is_sample: bool = False
    shows_matrix: bool = False
    names_matrix: bool = False
    matrix_calls: tuple[MatrixCall, ...] = ()
    typed: frozenset[tuple[str, ...]] = frozenset()
    context: Context = field(default_factory=Context)
    # The DataFrames again, each with the lines of `text` that show it.
    frames: tuple[Grid, ...] = ()
    # The literal `display_labels` or `target_names` of its code.
    class_names: tuple[str, ...] = ()
    # Its code uses cases that were over- or undersampled.
    is_resampled: bool = False
    loops_over_folds: bool = False
    # The set of each folder of images that its code opens, and of each shape that it shows, in order.
    loaded_splits: tuple[Split, ...] = ()
    shape_splits: tuple[Split, ...] = ()
    # It may hold paths and keys, so no chapter keeps any of it as it stands.
    code: str = ""

    @property
    def origin(self) -> Origin:
        return Origin(cell=self.cell or None)

    @property
    def title(self) -> str:
        return Subject(self.model, self.split).title
