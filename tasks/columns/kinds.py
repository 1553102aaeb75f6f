"""Which task a table of cases is plainly meant for."""

from __future__ import annotations

import re
from collections.abc import Callable
from typing import NamedTuple

from metrics.vocabulary.models import models_in

from ..compare.guessing import CLEAR_AGREEMENT, label_columns
from .cases import Cases, is_measured
from .contents import add_up_to_one, agreement, classes_in
from .row_names import is_numeric_id

# Any table can have groups or segments.
_EVERYDAY_GROUP = re.compile(r"(?i)group|segment|assignment|k\d")


class Kind(NamedTuple):
    """`what` follows "This looks like". With `is_tallied`, counts of the cases give the same results."""

    what: str
    fits: Callable[[Cases], bool]
    is_tallied: bool = False


def _has_predicted_classes(cases: Cases) -> bool:
    return len(cases.predicted_classes) == 1


def _has_scores(cases: Cases) -> bool:
    has_two_classes = cases.classes is not None and len(classes_in(cases.classes)) == 2
    return (has_two_classes and len(cases.scores) == 1) or add_up_to_one(cases.scores)


def _has_several_models(cases: Cases) -> bool:
    actual = cases.classes
    if actual is None:
        return False
    if len(classes_in(actual)) == 2 and len(cases.scores) > 1 and not add_up_to_one(cases.scores):
        return True
    # Features can follow a "label" as closely as models do, so unnamed models need a heading that says "actual".
    alike = label_columns(cases.picks, actual) if "actual" in actual.roles else []
    agreeing = [column for column in alike if agreement(actual, column) >= CLEAR_AGREEMENT]
    return len({*cases.predicted_classes, *agreeing}) > 1


def _has_predicted_numbers(cases: Cases) -> bool:
    if cases.actual is None or not is_measured(cases.actual) or cases.is_ranked:
        return False
    of_models = (column for column in cases.table.columns if column is not cases.actual and models_in(column.name))
    return any(map(is_measured, (*cases.having("predicted"), *of_models)))


def _has_clusters(cases: Cases) -> bool:
    named = [column for column in cases.having("cluster") if not _EVERYDAY_GROUP.search(column.name)]
    # A column such as "n_clusters" belongs to a table of results.
    groups = (each for each in named if "count" not in each.roles and not is_measured(each))
    if not any(len(each.keys) < len(each.sample) for each in groups):
        return False
    features = [
        each for each in cases.table.columns if each.is_numeric and each not in named and not is_numeric_id(each)
    ]
    return len(features) > 1 or cases.classes is not None


KINDS = {
    "matrix": Kind("a table of actual and predicted classes", _has_predicted_classes, is_tallied=True),
    "scores": Kind("a table of actual classes and scores", _has_scores),
    "compare": Kind("a table of several models’ predictions", _has_several_models),
    "regression": Kind("a table of actual and predicted numbers", _has_predicted_numbers),
    "clustering": Kind("a table of cases with their clusters", _has_clusters),
    "ranking": Kind("a table of ranked results", lambda cases: cases.is_ranked),
}
