"""Counts with actual classes in rows, and how they came to be."""

from __future__ import annotations

from dataclasses import dataclass, field

from metrics.result import Notice

TURNED = Notice("transposed", "The rows held predictions, so the matrix was turned to put actual classes in rows.")


@dataclass
class ReadMatrix:
    """`has_names` is false when the labels only number the classes. `original_labels` are those before renaming."""

    labels: list[str]
    rows: list[list[int]]
    summary: str = ""
    notices: list[Notice] = field(default_factory=list)
    positive: str | None = None
    has_names: bool = True
    skipped: int = 0
    folds: dict[str, list[list[int]]] = field(default_factory=dict)
    original_labels: list[str] = field(default_factory=list)
