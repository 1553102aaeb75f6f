"""Illustrative examples, made up from fixed seeds."""

from __future__ import annotations

import random

from ..core.example_data import as_csv, as_probability
from ..core.task import Preset


def book_recommendations() -> str:
    rng, rows = random.Random(9), []
    for reader in range(1, 13):
        for book in rng.sample(range(1, 200), 20):
            liked = rng.random() < 0.25
            rows.append(
                (f"Reader {reader}", f"B{book:03}", as_probability(rng.gauss(0.6 if liked else -0.6, 1)), int(liked))
            )
    return as_csv("user,item,score,relevant", rows)


PRESETS = (
    Preset(
        "search",
        "Search results",
        "Graded relevance: NDCG rewards putting the best result first.",
        {"k": ["5"], "text": ["3 2 0 1 0 0 2 0\n0 3 1 0 0 2 0 0\n0 0 2 3 1 0 0 1\n2 0 0 0 1 0 0 0"]},
    ),
    Preset(
        "books",
        "Book recommender",
        "As K grows, recall rises and precision tends to fall.",
        data=book_recommendations,
    ),
)
