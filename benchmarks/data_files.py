"""Large data files that hold no results: proposing a chapter from them, against reading them with pandas."""

from __future__ import annotations

import io
import time
from collections.abc import Iterator
from functools import partial

import numpy as np
import pandas as pd

from inputs.files.file import File
from metrics.limits import MEGABYTE
from tasks.project.gathering import Item
from tasks.project.proposal import propose

from .measure import Figure, time_ratio

MOST_RATIO = 3
COPIES, WORKBOOK_ROWS = 6, 16_000
_WORDS = ["news", "said", "support", "today,", '"quoted"', "[sic]", "time:", "the", "of", "market"]


def _tables() -> dict[str, pd.DataFrame]:
    random = np.random.default_rng(0)
    series = pd.DataFrame(random.normal(50, 20, (25_000, 16)).round(4)).add_prefix("x")
    series.insert(0, "t", pd.date_range("2021-01-01", periods=len(series), freq="h"))
    articles = [" ".join(random.choice(_WORDS, 200)) for _ in range(3000)]
    return {
        "hourly series": series,
        "labelled articles": pd.DataFrame({"label": random.integers(0, 2, len(articles)), "article": articles}),
    }


def _saved(table: pd.DataFrame) -> bytes:
    text: str = table.to_csv(index=False) + table.to_csv(index=False, header=False) * (COPIES - 1)
    return text.encode()


def _propose(files: dict[str, bytes]) -> None:
    assert not any(each.is_kept for each in propose(Item.of(File("file", *file)) for file in files.items()).candidates)


def _read(files: dict[str, bytes]) -> None:
    for name, data in files.items():
        (partial(pd.read_excel, engine="calamine") if name.endswith(".xlsx") else pd.read_csv)(io.BytesIO(data))


def data_files() -> Iterator[Figure]:
    tables = _tables()
    workbook = io.BytesIO()
    tables["hourly series"].head(WORKBOOK_ROWS).to_excel(workbook, index=False)
    projects = {name: {f"{name}.csv": _saved(table)} for name, table in tables.items()}
    # Their text is short enough to be searched as a printout, and each file's fixed cost counts for more.
    projects["both, shorter"] = {f"{name}.csv": table.to_csv(index=False).encode() for name, table in tables.items()}
    projects["a workbook"] = {"series.xlsx": workbook.getvalue()}
    for name, files in projects.items():
        size = sum(map(len, files.values())) / MEGABYTE
        ours, peer = partial(_propose, files), partial(_read, files)
        yield time_ratio(
            f"A project of {name}, {size:.0f} MB / pandas: CPU", ours, peer, MOST_RATIO, 5, time.process_time
        )
