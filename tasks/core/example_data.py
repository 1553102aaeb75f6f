"""What the tasks' illustrative data is made with."""

from __future__ import annotations

import math
from collections.abc import Iterable, Sequence


def as_csv(header: str, rows: Iterable[Sequence[object]]) -> str:
    return "\n".join([header, *(",".join(map(str, row)) for row in rows)])


def as_probability(evidence: float) -> str:
    return f"{min(max(1 / (1 + math.exp(-evidence)), 0.001), 0.999):.3f}"


def typed_table(*rows: str) -> list[str]:
    """The `text` of an editable table, from rows with " | " between their cells."""
    return ["\n".join(row.replace(" | ", "\t") for row in rows)]
