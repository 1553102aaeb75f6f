"""Illustrative examples, made up from fixed seeds."""

from __future__ import annotations

import math
import random

from ..core.example_data import as_csv
from ..core.task import Preset


def rice_yields() -> str:
    rng = random.Random(5)
    yields = [rng.gauss(4.6, 0.9) for _ in range(16)]
    return as_csv(
        "actual,predicted", ((f"{each:.1f}", f"{0.8 * each + 0.9 + rng.gauss(0, 0.3):.1f}") for each in yields)
    )


def electricity_demand() -> str:
    rng, rows = random.Random(8), []
    for day in range(100):
        usual = 320 + 60 * math.sin(day / 6) + rng.gauss(0, 12)
        actual = usual + (130 if day % 23 == 11 else 0)
        forecasts = round(usual + rng.gauss(0, 9)), round(usual + rng.gauss(-12, 22))
        rows.append((day + 1, round(actual), *forecasts, day % 5 + 1))
    return as_csv("day,actual,LSTM,ARIMA,fold", rows)


PRESETS = (
    Preset(
        "yield",
        "Rice yield",
        "Few enough rows to follow the whole calculation by hand.",
        {"unit": ["t/ha"], "predictors": ["3"]},
        rice_yields,
    ),
    Preset(
        "demand",
        "Electricity demand",
        "Two models over 100 days, in five folds; a few spikes push the RMSE well above the MAE.",
        {"unit": ["MWh"]},
        electricity_demand,
    ),
)
