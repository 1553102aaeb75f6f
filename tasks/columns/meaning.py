"""Whose score a column holds: the positive class's, the other class's, or that of whichever was predicted."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from inputs.blocks.table import Column, Table
from inputs.readers.cases.classes import find_class
from inputs.readers.cases.labels import MISSING, read_labels
from metrics.expression import Floats
from metrics.notice import Alternative, Notice
from metrics.words import isolated, quoted

from .contents import classes_in
from .scores import Scored, class_of


@dataclass(frozen=True)
class Output:
    """A model's column, in the table that holds it."""

    column: Column
    table: Table
    actual: Column


def are_twins(first: Column, second: Column, labels: Sequence[str]) -> bool:
    """Whether two headings differ only in the class that they name, as "prob_0" and "prob_1" do."""
    ours, theirs = class_of(first, labels), class_of(second, labels)
    if not ours or not theirs or ours == theirs:
        return False
    return first.name.casefold().replace(ours.casefold(), "") == second.name.casefold().replace(theirs.casefold(), "")


def scores_for_positive(
    outputs: Sequence[Output], scored: Scored, positive: str, *, may_be_probabilities: bool
) -> tuple[list[Floats], list[Notice]]:
    """Each model's scores of two classes, such that a higher one speaks for the positive class."""
    scores, notices = [], []
    for output, values in zip(outputs, scored.scores, strict=True):
        named = class_of(output.column, scored.labels)
        # "score_0" and "score_1", chosen as two models, number the models.
        is_numbered = any(
            other.table is output.table and are_twins(output.column, other.column, scored.labels) for other in outputs
        )
        turned = None
        if named and named != positive and not is_numbered:
            turned = _from_other_class(output.column, values, named, positive, may_be_probabilities)
        elif not named and may_be_probabilities:
            turned = _from_confidence(output, values, scored, positive)
        scores.append(turned[0] if turned else values)
        if turned and turned[1] not in notices:
            notices.append(turned[1])
    return scores, notices


def _complement(values: Floats) -> Floats:
    return np.round(1 - values, 15)


def _from_other_class(
    column: Column, values: Floats, named: str, positive: str, may_be_probabilities: bool
) -> tuple[Floats, Notice]:
    are_probabilities = may_be_probabilities and values.min() >= 0 and values.max() <= 1
    message = (
        f"{quoted(column.name)} is named after {isolated(named)}, but the positive class is {isolated(positive)}, so "
        f"{'1 minus each probability was used' if are_probabilities else 'the sign of each score was reversed'}."
    )
    other = Alternative(f"Make {isolated(named)} the positive class", {"positive": named})
    return _complement(values) if are_probabilities else 0 - values, Notice("assumed_layout", message, (other,))


def predictions_beside(output: Output) -> Column | None:
    """The model's predicted classes: the only ones in the table, or else those next to its scores."""
    columns, classes = output.table.columns, classes_in(output.actual)
    labelled = [c for c in columns if c is not output.actual and len(c.keys) <= 2 and classes_in(c) == classes]
    named = [column for column in labelled if "predicted" in column.roles]
    if len(named) == 1:
        return named[0]
    candidates = named or [column for column in labelled if columns.index(column) > columns.index(output.actual)]
    if not candidates:
        return None
    # Every model's two columns are in the same order as the last model's.
    following = columns[columns.index(candidates[-1]) + 1 :][:1]
    step = -1 if following and following[0].is_fractional else 1
    return next((c for c in candidates if columns.index(c) == columns.index(output.column) + step), None)


def _from_confidence(output: Output, values: Floats, scored: Scored, positive: str) -> tuple[Floats, Notice] | None:
    """Weka, PyCaret and Hugging Face give the probability of whichever of two classes was predicted.

    Such a column is never under .5, even where the other class was predicted.
    """
    beside = predictions_beside(output) if values.min() >= 0.5 and values.max() <= 1 else None
    if beside is None:
        return None
    predicted = read_labels([beside])
    codes = scored.rows(predicted.codes[0])
    is_for = codes == find_class(predicted.names, positive)
    if len(predicted.names) != 2 or (codes == MISSING).any() or is_for.all() or not is_for.any():
        return None
    # If a threshold on the column gives the predictions, it is an ordinary score after all.
    if values[is_for].min() > values[~is_for].max():
        return None
    message = (
        f"{quoted(output.column.name)} is never under .5, so it was read as the confidence in {quoted(beside.name)}. "
        f"Where that is not {isolated(positive)}, 1 minus the confidence was used."
    )
    notice = Notice("assumed_layout", message, (Alternative("Use it as it stands", {"score_kind": "other"}),))
    return np.where(is_for, values, _complement(values)), notice
