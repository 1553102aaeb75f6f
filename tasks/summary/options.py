"""The results table's own parameters."""

from __future__ import annotations

from metrics.limits import MOST_FOLDS

from ..core import options

# `metric`, which every task has, also chooses among the columns here: by id or by heading.
COLUMNS = {
    "name": "Column that names the rows; repeat it to join several",
    "group": "Column of data sets, within which rows are compared",
    "fold": "Column of cross-validation folds",
}
FOLDS = options.whole_number(
    "folds",
    "Folds in each run of cross-validation",
    "chapter",
    2,
    MOST_FOLDS,
    0,
    "Needed to test more than 10 scores of each model.",
)
REPEATS = options.whole_number("repeats", "Runs of cross-validation", "chapter", 1, MOST_FOLDS, 0)
AS_TYPED = options.switch("as_typed", "Take tab-separated rows and columns as they stand", "reading")
HIGHER, LOWER = "higher", "lower"
DIRECTIONS = {
    HIGHER: "A column in which higher is better; may be repeated",
    LOWER: "A column in which lower is better; may be repeated",
}
