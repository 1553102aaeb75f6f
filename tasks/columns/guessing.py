"""Which columns hold the actual values and the predictions, when more than one heading could."""

from __future__ import annotations

from collections.abc import Sequence

from inputs.blocks.table import Column
from inputs.roles import is_doubtful, is_never_a_class, subject_of

from .contents import classes_in, some_labels
from .headings import says_only
from .picks import Picks, Test
from .row_names import counts_up


def preferred(columns: Sequence[Column], *tests: Test) -> list[Column]:
    """The columns, narrowed by each test in turn that leaves any."""
    for test in tests:
        columns = [column for column in columns if test(column)] or columns
    return list(columns)


def could_be_labels(column: Column) -> bool:
    return not column.is_fractional


def shares_labels(first: Column, second: Column) -> bool:
    ours, theirs = classes_in(first), classes_in(second)
    return 2 * len(ours & theirs) >= min(len(ours), len(theirs)) > 0 and len(theirs) <= 3 * len(ours) + 2


def names_before_numbers(columns: Sequence[Column]) -> list[Column]:
    """Without a column that only numbers the classes that another names, as "true_idx" does beside "true_label"."""

    def numbers(column: Column, names: Column) -> bool:
        if not column.is_numeric or names.is_numeric:
            return False
        pairs = set(zip(some_labels(column), some_labels(names), strict=True))
        return len(pairs) == len(dict(pairs)) == len({name for _, name in pairs})

    return [column for column in columns if not any(numbers(column, other) for other in columns if other is not column)]


def actual_candidates(picks: Picks, test: Test = lambda _: True) -> list[Column]:
    """The columns with the strongest claim by name. "y_true" beats "label", but "Real_Estate" only ties with it."""

    def is_eligible(column: Column) -> bool:
        return "predicted" not in column.roles and test(column)

    named = picks.named("actual", test=is_eligible)
    # "Obs" and "Ref" number the rows as often as they hold the truth.
    numbering = [column for column in named if counts_up(column) and "actual" not in column.name.casefold()]
    named = [column for column in named if column not in numbering]
    if sure := [column for column in named if not is_doubtful(column.name)]:
        return preferred(sure, lambda c: says_only(c, "actual", "likely_actual"), lambda c: is_never_a_class(c.name))
    likely = [column for column in picks.named("likely_actual", test=is_eligible) if column not in named]
    subjects = {subject_of(column.name) for column in picks.table.columns if "predicted" in column.roles} - {""}
    # "churn" is what "predicted_churn" predicts.
    twins = picks.free(lambda column: is_eligible(column) and subject_of(column.name) in subjects)
    return preferred(twins, lambda column: column in named) or [*named, *likely] or numbering


def guess_actual(picks: Picks) -> list[Column]:
    """The candidates for a column of actual classes."""
    named = actual_candidates(picks, lambda column: "score" not in column.roles and could_be_labels(column))
    named = named or actual_candidates(picks, lambda column: says_only(column, "actual", "likely_actual"))
    if len(named) < 2:
        return named
    labelled = [column for column in named if could_be_labels(column) and "id" not in column.roles]
    return names_before_numbers(preferred(labelled, lambda column: len(column.keys) < len(column.sample)))
