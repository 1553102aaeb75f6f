"""How often each 95% interval really covers the truth, in seeded simulations."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterator
from dataclasses import replace

import numpy as np

from metrics.confusion import ConfusionMatrix
from metrics.evaluation import MatrixEvaluation, MatrixOptions
from metrics.result import Conventions, Result

from .measure import Figure

SIZES = (30, 100, 1000)
SAMPLES = 4000
# Cell probabilities in thousandths, and the intervals that are tried on each population.
POPULATIONS = (
    (
        [[300, 100], [80, 520]],
        ("accuracy", "precision", "recall", "specificity", "f1", "mcc", "kappa", "lr_positive", "lr_negative", "dor"),
    ),
    ([[300, 50, 20], [40, 260, 50], [10, 50, 220]], ("macro_f1", "mcc", "kappa", "kappa_linear", "kappa_quadratic")),
)


def _results(rows: list[list[int]], metric_ids: tuple[str, ...]) -> Iterator[tuple[str, Result]]:
    evaluation = MatrixEvaluation(ConfusionMatrix(rows), Conventions(), MatrixOptions(ordered=len(rows) > 2), of="")
    yield from ((metric_id, evaluation[metric_id, ""]) for metric_id in metric_ids)
    if "recall" in metric_ids:
        recall = evaluation["recall", ""]
        yield "recall (exact)", recall.metric.measure(recall.data, replace(recall.conventions, exact_intervals=True))


def coverage() -> Iterator[Figure]:
    rng = np.random.default_rng(0)
    for population, metric_ids in POPULATIONS:
        truth = {name: result.number for name, result in _results(population, metric_ids)}
        for size in SIZES:
            given: Counter[str] = Counter()
            covered: Counter[str] = Counter()
            for sample in rng.multinomial(size, np.ravel(population) / 1000, SAMPLES):
                for name, result in _results(sample.reshape(len(population), -1).tolist(), metric_ids):
                    if result.interval:
                        given[name] += 1
                        covered[name] += result.interval.low <= truth[name] <= result.interval.high
            for name in truth:
                detail = f"an interval existed in {given[name] / SAMPLES:.1%} of samples"
                yield Figure(
                    f"coverage %, {len(population)} classes, N = {size:,}: {name}",
                    100 * covered[name] / given[name],
                    98,
                    detail,
                    least=92,
                )
