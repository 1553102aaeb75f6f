"""What a column's values say about it, whatever its heading."""

from __future__ import annotations

from collections.abc import Sequence
from weakref import WeakKeyDictionary

import numpy as np
import pyarrow.compute as pc

from inputs.blocks.table import SAMPLE_ROWS, Column
from inputs.numbers import read_number
from inputs.readers.cases.labels import MOST_SPELLINGS
from inputs.text import MISSING_WORDS, clean, label_key
from metrics.expression import Floats

_CLASSES: WeakKeyDictionary[Column, frozenset[str]] = WeakKeyDictionary()


def classes_in(column: Column) -> frozenset[str]:
    """From every row, since a sample misses a rare class. Measurements and IDs are only sampled."""
    if len(column.values) <= SAMPLE_ROWS or column.is_fractional or len(column.keys) > SAMPLE_ROWS / 2:
        return column.keys
    if column not in _CLASSES:
        texts = pc.unique(column.values)[:MOST_SPELLINGS].to_pylist()
        _CLASSES[column] = frozenset(label_key(clean(text)) for text in texts) - MISSING_WORDS - {""}
    return _CLASSES[column]


def _spread_texts(column: Column) -> list[str]:
    """The same rows of every column, from all through the table."""
    rows = np.linspace(0, len(column.values) - 1, min(len(column.values), SAMPLE_ROWS)).astype(int)
    return [column.text(int(row)) for row in rows]


def some_labels(column: Column) -> list[str]:
    return [label_key(text) for text in _spread_texts(column)]


def some_numbers(columns: Sequence[Column]) -> Floats:
    """A row for each column, of the sampled cases that have a number in all of them."""

    def number(text: str, decimal: str) -> float:
        value = read_number(text.removesuffix("%").strip("$€£₱₹ "), decimal)
        return np.nan if value is None else float(value) / (100 if text.endswith("%") else 1)

    numbers = np.array(
        [[number(text, "comma" if c.separator == ";" else "") for text in _spread_texts(c)] for c in columns]
    )
    return numbers[:, (np.abs(numbers) < 1e100).all(axis=0)]


def could_be_probabilities(column: Column) -> bool:
    (values,) = some_numbers([column])
    return bool(((values >= 0) & (values <= 1)).all() and ((values > 0) & (values < 1)).any())


def add_up_to_one(columns: Sequence[Column]) -> bool:
    totals = some_numbers(columns).sum(axis=0) if columns else np.array([])
    return bool(totals.size and np.median(np.abs(totals - 1)) < 0.011 and np.mean(np.abs(totals - 1) < 0.05) > 0.9)


def agreement(actual: Column, column: Column) -> float:
    """Roughly Cohen's κ: 0 for labels that match only by chance, and 1 for the same labels."""
    truth, labels = some_labels(actual), some_labels(column)
    observed = sum(a == b for a, b in zip(truth, labels, strict=True)) / len(truth)
    chance = sum(truth.count(key) * labels.count(key) for key in set(truth)) / len(truth) ** 2
    return (observed - chance) / (1 - chance) if chance < 1 else 1.0
