"""A million rows described, against pandas."""

from __future__ import annotations

import io
import time
from collections.abc import Iterator

import numpy as np
import pandas as pd

from inputs.files.file import File
from tasks.core.parameters import Parameters
from tasks.core.pipeline import attempt
from tasks.core.report_json import as_json
from tasks.core.request import Request
from tasks.registry import TASKS

from .measure import Figure, time_ratio

ROWS, MOST_RATIO = 1_000_000, 1.5


def describe() -> Iterator[Figure]:
    chance = np.random.default_rng(0)
    columns = {
        "Trial": np.arange(1, ROWS + 1),
        "Device": chance.choice(["Phone", "Laptop", "Tablet"], ROWS),
        "Size (MB)": chance.gamma(4, 1, ROWS).round(1),
        "Response time (s)": np.where(chance.random(ROWS) < 0.01, np.nan, chance.lognormal(0, 0.5, ROWS).round(3)),
        "Result": chance.choice(["Pass", "Fail"], ROWS, p=[0.9, 0.1]),
    }
    data = pd.DataFrame(columns).to_csv(index=False).encode()

    def ours() -> None:
        report = attempt(Request("describe", Parameters(), (File("file", "trials.csv", data),))).strictly()
        assert as_json(TASKS["describe"], report)["n"] == ROWS

    def theirs() -> None:
        pd.read_csv(io.BytesIO(data)).describe(include="all")

    name = "A million rows described: CPU time against pandas"
    yield time_ratio(name, ours, theirs, MOST_RATIO, rounds=3, clock=time.process_time)
