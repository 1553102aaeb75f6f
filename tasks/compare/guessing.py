"""Which columns are models, and which are features or a summary."""

from __future__ import annotations

import re

from inputs.blocks.table import Column, Table

from ..columns.contents import agreement, classes_in, could_be_probabilities, some_labels, some_numbers
from ..columns.guessing import could_be_labels, shares_labels
from ..columns.headings import says_derived, says_only, says_prediction, words_of
from ..columns.meaning import are_twins
from ..columns.picks import Picks
from ..columns.scores import class_of, numeric_columns

# Values of κ: more than chance gives, and more than a yes/no feature usually reaches.
SOME_AGREEMENT = 0.15
CLEAR_AGREEMENT = 0.4
_SUMMARY_WORD = re.compile(r"tp|tn|fp|fn|accuracy|precision|recall|f|auc|kappa|mcc|sensitivity|specificity")


def is_summary(table: Table) -> bool:
    """Whether the columns are counts or metrics, so that a row is a model and not a case."""
    found = {word for c in table.columns if c.is_numeric for word in words_of(c) if _SUMMARY_WORD.fullmatch(word)}
    return len(found) >= 2


def _follows(picks: Picks, actual: Column, column: Column) -> bool:
    return picks.table.columns.index(column) > picks.table.columns.index(actual)


def label_columns(picks: Picks, actual: Column | None) -> list[Column]:
    """Those that could hold a model's predicted classes."""
    if actual is None:
        return []
    alike = picks.free(lambda column: could_be_labels(column) and shares_labels(actual, column))
    return [column for column in alike if not _is_bookkeeping(picks, actual, column, alike)]


def _is_bookkeeping(picks: Picks, actual: Column, column: Column, alike: list[Column]) -> bool:
    """A fold, or a flag for whether another column was right, by its heading and its values."""
    if says_derived(column, picks.table):
        truth, flags = some_labels(actual), some_labels(column)
        for other in alike:
            is_right = (a == b for a, b in zip(truth, some_labels(other), strict=True))
            if other is not column and len(set(zip(is_right, flags, strict=True))) <= len(set(flags)):
                return True
        return agreement(actual, column) < CLEAR_AGREEMENT
    if "fold" not in column.roles or (column.keys <= classes_in(actual) and not says_only(column, "fold")):
        return False
    return agreement(actual, column) < SOME_AGREEMENT


def label_models(picks: Picks, actual: Column | None) -> list[Column]:
    """Models follow the actual class and features come before it, unless their agreement with it says otherwise."""
    columns = label_columns(picks, actual)
    if actual is None:
        return []
    named = [column for column in columns if says_prediction(column)]

    def is_model(column: Column) -> bool:
        if not _follows(picks, actual, column):
            return agreement(actual, column) >= CLEAR_AGREEMENT
        is_plausible = len(named) < 2 and column.keys <= classes_in(actual)
        return is_plausible or agreement(actual, column) >= SOME_AGREEMENT

    models = [column for column in columns if column in named or is_model(column)]
    return models if len(models) >= 2 else columns


def score_columns(picks: Picks, actual: Column | None) -> list[Column]:
    """Those that could hold a model's scores. "prob_0" beside "prob_1" is one model, not two."""
    columns = numeric_columns(picks, actual)
    labels = sorted(classes_in(actual)) if actual else []
    by_class = [column for column in columns if class_of(column, labels)]
    repeats = [
        column
        for place, column in enumerate(by_class, 1)
        if any(are_twins(column, later, labels) for later in by_class[place:])
    ]
    return [column for column in columns if column not in repeats]


def score_models(picks: Picks, actual: Column | None) -> list[Column]:
    """Probabilities, and beside them margins on both sides of 0. Without probabilities, headings and places decide."""
    columns = score_columns(picks, actual)
    if actual is None:
        return columns
    named = [column for column in columns if column.roles & {"score", "predicted"}]
    placed = [column for column in columns if _follows(picks, actual, column)]
    shares = [column for column in columns if could_be_probabilities(column)]
    outputs = [c for c in columns if c in shares or (c.is_fractional and (some_numbers([c]) < 0).any())]
    groups = (
        [column for column in outputs if column in placed or (column in named and column in shares)],
        placed,
        shares,
        named,
    )
    return next((group for group in groups if len(group) >= 2), columns)
