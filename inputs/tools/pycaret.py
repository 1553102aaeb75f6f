"""PyCaret's leaderboard and its tables by fold."""

from __future__ import annotations

from dataclasses import replace

from metrics.notice import Notice
from metrics.vocabulary.splits import Split

from ..numbers import read_number
from ..readers.reported.table import TextTable

_OF_CLASSIFIERS = {"Accuracy", "AUC", "Prec.", "Kappa"}
_TRAINING_TIME = "TT (Sec)"
_NOT_COMPUTED = Notice(
    "not_computed",
    "PyCaret prints an AUC of 0 for a model that gives no probabilities, so those cells were left empty.",
)


def understood(table: TextTable) -> TextTable:
    """Its leaderboard holds means over the folds, and an AUC of 0 was never computed."""
    if _TRAINING_TIME in table.headings:
        table = replace(table, owner=replace(table.owner, split=Split.CROSS_VALIDATION))
    if not _OF_CLASSIFIERS.issubset(table.headings):
        return table
    at = table.headings.index("AUC")
    rows = [[*row[:at], "" if read_number(row[at]) == 0 else row[at], *row[at + 1 :]] for row in table.rows]
    return table if rows == table.rows else replace(table, rows=rows).noting(_NOT_COMPUTED)
