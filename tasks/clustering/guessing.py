"""Which columns are the clusters, the true classes and the features."""

from __future__ import annotations

import re

from inputs.blocks.table import Column
from inputs.roles import names_only
from metrics.notice import Alternative, Notice
from metrics.words import quoted

from ..columns.guessing import could_be_labels
from ..columns.headings import says_identifier, says_only, words_of
from ..columns.picks import Picks
from ..columns.row_names import counts_up, is_numeric_id
from ..core.choice import NONE

_CLUSTERING_OUTPUT = re.compile(r"silhouette|dist.*(?:centroid|cluster)|(?:centroid|cluster).*dist", re.IGNORECASE)
# These name clusters or classes only where nothing else does.
_EVERYDAY_GROUP = re.compile(r"groups?|segments?|assignment")
_EVERYDAY_CLASS = re.compile(r"y|status|manual|expert|real|gold|expected|measured", re.IGNORECASE)
_YES_OR_NO = frozenset({"yes", "no", "y", "n", "0", "1"})


def pick_columns(picks: Picks) -> tuple[list[Column], list[Column], Column | None]:
    """The clusters, the features and the true classes."""
    clusters = picks.many("cluster", "Cluster of each case", _guess_clusters(picks))
    truth = picks.named("actual", "likely_actual", test=_is_true_class)
    actual = picks.one("actual", "True class, if known", truth, required=False)
    return clusters, picks.many("feature", "Features", picks.unused(_is_feature), fewest=0), actual


def could_be_feature(column: Column) -> bool:
    return column.is_numeric and not (says_identifier(column) and counts_up(column))


def doubts_about(picks: Picks, features: list[Column], actual: Column | None) -> list[Notice]:
    """The guessed features that might be row numbers or the true classes."""
    notices = []
    for column in [] if picks.is_given("feature") else features:
        name = quoted(column.name)
        without = {"feature": [other.name for other in features if other is not column] or [NONE]}
        if counts_up(column):
            message = f"{name} counts up like a row number, but was used as a feature."
            notices.append(Notice("assumed_layout", message, (Alternative("Leave it out", without),)))
        elif not actual and _hints_at_classes(column):
            other = Alternative("It is the true class", {**without, "actual": column.name})
            notices.append(Notice("assumed_layout", f"{name} was used as a feature, not as the true class.", (other,)))
    if not actual:
        picks.offer("actual", "the true class", picks.unused(_hints_at_classes))
    return notices


def _is_grouping(column: Column) -> bool:
    return could_be_labels(column) and (not column.is_numeric or len(column.keys) <= max(20, len(column.sample) // 2))


def _guess_clusters(picks: Picks) -> list[Column]:
    def is_sure(column: Column) -> bool:
        everyday = [word for word in words_of(column) if _EVERYDAY_GROUP.fullmatch(word)]
        return not everyday or any(names_only("cluster", word) for word in words_of(column) if word not in everyday)

    named = picks.named("cluster", "predicted", test=lambda c: _is_grouping(c) and "actual" not in c.roles)
    alone = [column for column in named if says_only(column, "cluster")]
    sure = [c for c in named if is_sure(c) or (c in alone and not c.name.lower().endswith("group"))]
    labels = picks.named("likely_actual", test=lambda c: _hints_at_classes(c) and "actual" not in c.roles)
    labels = [column for column in labels if says_only(column, "likely_actual")] or labels
    return sure or alone or named or (labels if len(labels) == 1 else [])


def _hints_at_classes(column: Column) -> bool:
    return bool(column.roles & {"actual", "likely_actual"}) and _is_grouping(column) and column.name.lower() != "y"


def _is_true_class(column: Column) -> bool:
    """Numbers and yes/no answers are features, unless the heading says nothing but that they are the classes."""
    if not _hints_at_classes(column):
        return False
    if column.is_numeric or column.keys <= _YES_OR_NO:
        is_plain = says_only(column, "actual", "likely_actual", "cluster") or says_identifier(column)
        return is_plain and not _EVERYDAY_CLASS.fullmatch(column.name)
    return True


def _is_feature(column: Column) -> bool:
    """Not an ID or another grouping, nor what came out of the clustering, such as the distance to a centroid."""
    is_groups = _is_grouping(column) and (says_only(column, "cluster") or _is_true_class(column))
    return column.is_numeric and not (is_groups or is_numeric_id(column) or _CLUSTERING_OUTPUT.search(column.name))
