"""Illustrative examples, made up from fixed seeds."""

from __future__ import annotations

import math
import random

from ..core.example_data import as_csv
from ..core.task import Preset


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
    return as_csv(
        "visits,spending,actual,cluster",
        ((visits, spending, groups[group], nearest + 1) for visits, spending, group, nearest in _shoppers()),
    )


def choices_of_k() -> str:
    rows = (
        (visits, spending, 1 + (nearest == 2), nearest + 1, 4 if nearest == 2 and visits > 5.5 else nearest + 1)
        for visits, spending, _, nearest in _shoppers()
    )
    return as_csv("visits,spending,k2,k3,k4", rows)


PRESETS = (
    Preset(
        "segments",
        "Customer segments",
        "The silhouette needs only features; ARI and NMI need true classes.",
        data=customer_segments,
    ),
    Preset(
        "choose-k",
        "How many clusters?",
        "Several cluster columns side by side show which number fits best.",
        data=choices_of_k,
    ),
)
