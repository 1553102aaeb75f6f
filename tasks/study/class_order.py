"""Classes keep one order throughout a chapter."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import replace

from .candidate import CandidateSection
from .options import CLASS_ORDER


def with_one_class_order(candidates: Sequence[CandidateSection]) -> list[CandidateSection]:
    """That of the first section with those classes, which is the data set's if there is one."""
    orders: dict[frozenset[str], list[str]] = {}
    settled = []
    for each in candidates:
        evaluations = each.report.analysis.evaluated if each.report and each.is_kept else ()
        own = [each.classes.get(label, label) for label in evaluations[-1].class_sizes] if evaluations else []
        if (order := orders.setdefault(frozenset(own), own)) != own:
            each = replace(each, parameters=each.parameters.changed({CLASS_ORDER.name: order}))
        settled.append(each)
    return settled
