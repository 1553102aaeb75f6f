"""How long it takes to solve a two-class report, or to find that it cannot be solved."""

from __future__ import annotations

import re
from collections.abc import Iterator
from functools import partial

from sklearn.metrics import classification_report

from tasks.core.parameters import Parameters
from tasks.core.pipeline import attempt
from tasks.core.request import Request

from .measure import Figure, seconds

MOST_SECONDS = 5


def _report(cases: int, digits: int) -> str:
    counts = [round(cases * share) for share in (0.4215347, 0.0784653, 0.0760343, 0.4239657)]
    text = classification_report([0, 0, 1, 1], [0, 1, 0, 1], sample_weight=counts, digits=digits)
    return str(text)


def recovery() -> Iterator[Figure]:
    for cases in (10**6, 10**9, 10**12):
        texts = {f"{digits} digits": _report(cases, digits) for digits in (2, 6, 14)}
        # Weighted recall equals accuracy, so the search must follow the whole edge between these two.
        texts["accuracy mistyped"] = re.sub(r"(accuracy +)0\.85", r"\g<1>0.84", _report(cases, 2))
        for name, text in texts.items():
            solve = partial(attempt, Request("matrix", Parameters({"text": [text]})))
            refusal = solve().reading.refusal
            outcome = "solved" if refusal is None else "none fits" if "No matrix" in refusal.message else "not unique"
            yield Figure(f"a report of {cases:,} cases, {name}: seconds", seconds(solve), MOST_SECONDS, outcome)
