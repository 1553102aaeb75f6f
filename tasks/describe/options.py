"""The parameters of a description."""

from __future__ import annotations

from ..core import options

COLUMNS = {
    "column": "Column to describe; may be repeated",
    "category": "Described column whose numbers are codes for categories; may be repeated",
    "group": "Column that parts the rows into groups",
}
CORRELATE = options.switch("correlate", "Correlate the numeric columns", "data")
