"""Illustrative examples, made up from fixed seeds."""

from __future__ import annotations

import random

from ..core.example_data import as_csv, as_probability
from ..core.task import Preset


def _three_models(seed: int) -> list[tuple[bool, list[float]]]:
    rng, cases = random.Random(seed), []
    for _ in range(240):
        is_positive = rng.random() < 0.4
        shared = rng.gauss(1.7 if is_positive else -1.9, 1.1)
        cases.append((is_positive, [shared + rng.gauss(0, noise) for noise in (0.7, 1.0, 2.4)]))
    return cases


def review_labels() -> str:
    words = ("Negative", "Positive")
    return as_csv(
        "actual,SVM,Random forest,Naive Bayes",
        ((words[truth], *(words[each > 0] for each in evidence)) for truth, evidence in _three_models(1)),
    )


def loan_scores() -> str:
    rows = (("Default" if truth else "Repaid", *map(as_probability, evidence)) for truth, evidence in _three_models(6))
    return as_csv("actual,XGBoost,Logistic regression,k-NN", rows)


PRESETS = (
    Preset(
        "sentiment",
        "Three classifiers",
        "A higher accuracy only counts as better when McNemar’s test supports it.",
        data=review_labels,
    ),
    Preset(
        "loans",
        "Three ROC curves",
        "Curves from the same cases are compared by DeLong’s test.",
        data=loan_scores,
    ),
    Preset(
        "matrices",
        "Matrices only",
        "Matrices alone give a table but no test.",
        {"matrix": ["40,20;10,930", "48,12;31,909"], "model": ["Decision tree", "Neural network"]},
    ),
)
