"""Rows of actual and predicted values: their folds, and the notice when only their order tells them apart."""

from __future__ import annotations

import numpy as np
import pyarrow.compute as pc

from inputs.blocks.table import Column
from inputs.readers.cases.labels import read_labels
from metrics.errors import InputError
from metrics.expression import Integers
from metrics.limits import MOST_FOLDS
from metrics.notice import Alternative, Notice
from metrics.words import quoted

from .guessing import could_be_labels
from .headings import says_only, words_of
from .picks import Picks


def pick_fold(picks: Picks) -> Column | None:
    return picks.one("fold", "Cross-validation fold", picks.named("fold", test=_holds_folds), required=False)


def _holds_folds(column: Column) -> bool:
    """A heading that says more, such as "Skin fold", needs groups of nearly equal size to bear it out."""
    if not (could_be_labels(column) and 1 < len(column.keys) <= MOST_FOLDS):
        return False
    if says_only(column, "fold", "id") or words_of(column)[-1:] in (["no"], ["num"], ["number"]):
        return True
    sizes = np.asarray(pc.value_counts(column.values).field("counts"))
    return bool(sizes.min() > 1 and sizes.max() <= 1.25 * sizes.min() + 1)


def order_notice(actual: Column, predicted: Column) -> Notice:
    swap = Alternative("Swap them", {"actual": predicted.name, "predicted": actual.name})
    message = (
        f"The headings do not say which column is which, so {quoted(actual.name)} was taken as actual and "
        f"{quoted(predicted.name)} as predicted."
    )
    return Notice("assumed_layout", message, (swap,))


def read_folds(column: Column) -> tuple[list[str], Integers]:
    labels = read_labels([column], "missing")
    if not 2 <= len(labels.names) <= MOST_FOLDS:
        raise InputError(
            "fold",
            f"Column {quoted(column.name)} has {len(labels.names):,} different values, but cross-validation takes 2 "
            f"to {MOST_FOLDS} folds. Choose another column, or none.",
        )
    if reserved := {"mean", "sd"} & set(labels.names):
        raise InputError(
            "fold",
            f"Column {quoted(column.name)} has a fold called {quoted(reserved.pop())}. "
            "Delete the summary rows; they are worked out here.",
        )
    return labels.names, labels.codes[0]
