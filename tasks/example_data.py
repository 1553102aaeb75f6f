"""Illustrative data for the presets, made up from fixed seeds."""

from __future__ import annotations

import math
import random
from collections.abc import Iterable, Sequence


def _csv(header: str, rows: Iterable[Sequence[object]]) -> str:
    return "\n".join([header, *(",".join(map(str, row)) for row in rows)])


def _probability(evidence: float) -> str:
    return f"{min(max(1 / (1 + math.exp(-evidence)), 0.001), 0.999):.3f}"


def dropout_risk() -> str:
    rng = random.Random(4)
    outcomes = [rng.random() < 0.25 for _ in range(200)]
    return _csv(
        "outcome,probability",
        (
            ("Dropped out" if left else "Stayed", _probability(rng.gauss(0.3 if left else -2.1, 1.5)))
            for left in outcomes
        ),
    )


def platelet_counts() -> str:
    rng = random.Random(2)
    outcomes = [rng.random() < 0.35 for _ in range(120)]
    return _csv(
        "diagnosis,platelets",
        (("Dengue" if ill else "Other fever", max(20, round(rng.gauss(135 if ill else 215, 55)))) for ill in outcomes),
    )


def ripeness_probabilities() -> str:
    rng, stages, rows = random.Random(3), ("Unripe", "Ripe", "Overripe"), []
    for _ in range(150):
        stage = rng.choices(range(3), (4, 5, 2))[0]
        seen = rng.gauss(stage, 0.45)
        weights = [math.exp(-2 * (seen - other) ** 2) + 0.01 for other in range(3)]
        first, second = (round(weight / sum(weights), 3) for weight in weights[:2])
        rows.append((stages[stage], first, second, round(1 - first - second, 3)))
    return _csv("actual," + ",".join(stages), rows)


def _three_models(seed: int) -> list[tuple[bool, list[float]]]:
    rng, cases = random.Random(seed), []
    for _ in range(240):
        is_positive = rng.random() < 0.4
        shared = rng.gauss(1.7 if is_positive else -1.9, 1.1)
        cases.append((is_positive, [shared + rng.gauss(0, noise) for noise in (0.7, 1.0, 2.4)]))
    return cases


def review_labels() -> str:
    words = ("Negative", "Positive")
    return _csv(
        "actual,SVM,Random forest,Naive Bayes",
        ((words[truth], *(words[each > 0] for each in evidence)) for truth, evidence in _three_models(1)),
    )


def loan_scores() -> str:
    rows = (("Default" if truth else "Repaid", *map(_probability, evidence)) for truth, evidence in _three_models(6))
    return _csv("actual,XGBoost,Logistic regression,k-NN", rows)


def rice_yields() -> str:
    rng = random.Random(5)
    yields = [rng.gauss(4.6, 0.9) for _ in range(16)]
    return _csv("actual,predicted", ((f"{each:.1f}", f"{0.8 * each + 0.9 + rng.gauss(0, 0.3):.1f}") for each in yields))


def electricity_demand() -> str:
    rng, rows = random.Random(8), []
    for day in range(100):
        usual = 320 + 60 * math.sin(day / 6) + rng.gauss(0, 12)
        actual = usual + (130 if day % 23 == 11 else 0)
        rows.append((round(actual), round(usual + rng.gauss(0, 9)), round(usual + rng.gauss(-12, 22)), day % 5 + 1))
    return _csv("actual,LSTM,ARIMA,fold", rows)


def _shoppers() -> list[tuple[float, float, int, int]]:
    """Visits, spending, the true group, and the nearest of the three group centres."""
    rng, centres, rows = random.Random(7), ((2.5, 3.0), (7.5, 3.5), (5.5, 8.0)), []
    for index in range(90):
        point = tuple(max(0.2, round(rng.gauss(middle, 1.15), 1)) for middle in centres[index % 3])
        rows.append(
            (point[0], point[1], index % 3, min(range(3), key=lambda centre: math.dist(point, centres[centre])))
        )
    return rows


def customer_segments() -> str:
    groups = ("Occasional", "Frequent", "Big spender")
    return _csv(
        "visits,spending,actual,cluster",
        ((visits, spending, groups[group], nearest + 1) for visits, spending, group, nearest in _shoppers()),
    )


def choices_of_k() -> str:
    rows = (
        (visits, spending, 1 + (nearest == 2), nearest + 1, 4 if nearest == 2 and visits > 5.5 else nearest + 1)
        for visits, spending, _, nearest in _shoppers()
    )
    return _csv("visits,spending,k2,k3,k4", rows)


def book_recommendations() -> str:
    rng, rows = random.Random(9), []
    for reader in range(1, 13):
        for book in rng.sample(range(1, 200), 20):
            liked = rng.random() < 0.25
            rows.append(
                (f"Reader {reader}", f"B{book:03}", _probability(rng.gauss(0.6 if liked else -0.6, 1)), int(liked))
            )
    return _csv("user,item,score,relevant", rows)
