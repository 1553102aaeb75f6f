"""The ranking task's own options."""

from __future__ import annotations

from dataclasses import replace
from fractions import Fraction

from ..core import options
from ..core.settings import UNDEFINED

K = options.whole_number("k", "Cutoff K", "data", 1, 10**7, 10)
GAIN = options.choice(
    "gain",
    "Gain for NDCG",
    "data",
    {"exponential": "Exponential", "linear": "Linear"},
    "Linear is what scikit-learn and trec_eval use.",
)
RELEVANT_FROM = options.number(
    "relevant_from",
    "Relevant from grade",
    "data",
    options.between("1e-9", "1e9"),
    "Enter a grade above 0, such as 1.",
    Fraction(1),
    "1",
)
NOTHING_RELEVANT = replace(
    UNDEFINED, label="A query with nothing relevant", choices={"zero": "Count as 0 (trec_eval)", "skip": "Leave out"}
)
