"""Other names for the classes and the models in some data, given as old=new, and another order of classes."""

from __future__ import annotations

from collections.abc import Sequence

from inputs.text import checked_name, clean
from metrics.errors import InputError
from metrics.matrix.confusion import ConfusionMatrix
from metrics.words import quoted

from .parameters import Parameters

RENAME_CLASS, RENAME_MODEL = "rename_class", "rename_model"
RENAMES = {
    RENAME_CLASS: "Another name for a class, as old=new (repeat it)",
    RENAME_MODEL: "Another name for one of several models, as old=new (repeat it)",
    "class_order": "A class, by its new name, in the order wanted (repeat it)",
}


def renamed(names: Sequence[str], given: Parameters, field: str) -> list[str]:
    """A pair whose old name is not among `names` is meant for other data, and changes nothing."""
    new_names = {}
    for pair in map(clean, given.values(field)):
        # A name may hold the sign itself, as "<=50K" does.
        splits = ((pair[:place].strip(), pair[place + 1 :]) for place, sign in enumerate(pair) if sign == "=")
        known = [(old, new) for old, new in splits if old in names]
        if known:
            old, new = known[-1]
            new_names[old] = checked_name(new, field, "A new name") or old
    results = [new_names.get(name, name) for name in names]
    if shared := next((name for name in new_names.values() if results.count(name) > 1), None):
        raise InputError(field, f"More than one would be called {quoted(shared)}. Give each its own name.")
    return results


def renamed_classes(labels: Sequence[str], positive: str | None, given: Parameters) -> tuple[list[str], str | None]:
    """The positive class, or a detector’s background, stays the same class."""
    names = renamed(labels, given, RENAME_CLASS)
    return names, None if positive is None else names[list(labels).index(positive)]


def class_order(labels: Sequence[str], given: Parameters) -> list[int]:
    """The classes' places, with those in `class_order` first."""
    wanted = {name: rank for rank, name in enumerate(map(clean, given.values("class_order")))}
    return sorted(range(len(labels)), key=lambda place: wanted.get(labels[place], len(wanted)))


def in_class_order(rows: Sequence[Sequence[int]], order: Sequence[int]) -> list[list[int]]:
    return [[rows[row][column] for column in order] for row in order]


def reordered(matrix: ConfusionMatrix, order: Sequence[int]) -> ConfusionMatrix:
    if list(order) == sorted(order):
        return matrix
    labels = [matrix.labels[place] for place in order]
    return ConfusionMatrix(in_class_order(matrix.rows, order), labels, matrix.positive, background=matrix.background)


def in_wanted_order(matrix: ConfusionMatrix, given: Parameters) -> ConfusionMatrix:
    return reordered(matrix, class_order(matrix.labels, given))
