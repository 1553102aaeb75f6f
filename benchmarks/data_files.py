"""Large data files that hold no results: looking through one for evidence, against reading it with pandas."""

from __future__ import annotations

import io
import time
from collections.abc import Iterator

import numpy as np
import pandas as pd

from inputs.files.file import File
from inputs.files.source import read_file
from tasks.registry import TASKS

from .measure import Figure, time_ratio

MOST_RATIO = 3
_WORDS = ["news", "said", "support", "today,", '"quoted"', "[sic]", "time:", "the", "of", "market"]


def _tables() -> dict[str, pd.DataFrame]:
    """Each is a few megabytes, as students' own are."""
    random = np.random.default_rng(0)
    series = pd.DataFrame(random.normal(50, 20, (25_000, 16)).round(4)).add_prefix("x")
    series.insert(0, "t", pd.date_range("2021-01-01", periods=len(series), freq="h"))
    articles = [" ".join(random.choice(_WORDS, 200)) for _ in range(3000)]
    return {
        "hourly series": series,
        "labelled articles": pd.DataFrame({"label": random.integers(0, 2, len(articles)), "article": articles}),
    }


def data_files() -> Iterator[Figure]:
    for name, table in _tables().items():
        data = table.to_csv(index=False).encode()

        def find(data: bytes = data) -> None:
            source = read_file(File("file", "data.csv", data))
            for task in TASKS.values():
                list(task.find(source))

        def read(data: bytes = data) -> None:
            pd.read_csv(io.BytesIO(data))

        yield time_ratio(f"Evidence in {name}: CPU against pandas", find, read, MOST_RATIO, 5, time.process_time)
