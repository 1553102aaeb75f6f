"""The columns that a reader used of a table of cases, as it understood them."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING

from metrics.expression import Flags

if TYPE_CHECKING:
    import pyarrow as pa

CASE_ORDER = {"case_order": "A fingerprint of the IDs that a chapter did not keep. Paired tests need the same one"}


@dataclass(frozen=True, eq=False)
class UsedColumn:
    """`field` is the parameter that picks it. `values` are a dictionary of labels, numbers, or plain text."""

    field: str
    heading: str
    values: pa.Array


@dataclass(frozen=True, eq=False)
class UsedColumns:
    """`is_complete` marks the rows that were not left out for a missing value."""

    columns: Sequence[UsedColumn]
    is_complete: Flags
