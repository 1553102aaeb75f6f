"""A matrix as it was printed, before orientation and counts are settled."""

from __future__ import annotations

import re
from dataclasses import dataclass, field

_VALUE = re.compile(r"[-+−]?(?:\d[\d,.'’ \u00a0\u202f]*|[.,]\d+)(?:[eE][-+]?\d+)?%?")
BLANKS = frozenset({"", "-", "–", "—", ".", "NaN", "nan", "NA"})


@dataclass
class Found:
    """`rows_are` is "actual", "predicted" or None for unknown. `kind` completes "Read …"."""

    cells: list[list[str]]
    kind: str
    row_labels: list[str] | None = None
    column_labels: list[str] | None = None
    rows_are: str | None = None
    positive: str | None = None
    is_array: bool = False
    dropped: list[str] = field(default_factory=list)


def is_value(cell: str) -> bool:
    return cell.isdigit() or bool(_VALUE.fullmatch(cell))
