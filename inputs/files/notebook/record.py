"""What following the code has shown, of one cell and of the whole notebook."""

from __future__ import annotations

from dataclasses import dataclass, field

from metrics.vocabulary.splits import Split

from .values import Literal, Model, Value, together


@dataclass
class CellRecord:
    """`scored` are the values that it measures, and `used` all that it touches.

    `matrices` has each confusion matrix that it counts, with whether the predictions were given first.
    `loaded` has the set of each folder of images that it opens, and `shapes` that of each shape that it shows.
    """

    scored: list[Value] = field(default_factory=list)
    used: list[Value] = field(default_factory=list)
    matrices: list[tuple[Value, bool]] = field(default_factory=list)
    class_names: set[tuple[str, ...]] = field(default_factory=set)
    typed: set[tuple[str, ...]] = field(default_factory=set)
    loaded: list[Split] = field(default_factory=list)
    shapes: list[Split] = field(default_factory=list)
    loops_over_folds: bool = False

    @property
    def subject(self) -> Value:
        scored, used = together(self.scored), together(self.used)
        return Value(
            scored.models or used.models,
            scored.splits or used.splits,
            is_matrix=used.is_matrix,
            is_resampled=used.is_resampled,
        )


@dataclass
class NotebookRecord:
    """`fits` has each model that was fitted, with its settings. `targets` are the columns that were predicted."""

    cells: dict[int, CellRecord] = field(default_factory=dict)
    fits: list[tuple[Model, dict[str, Literal]]] = field(default_factory=list)
    data_files: list[str] = field(default_factory=list)
    targets: set[str] = field(default_factory=set)
