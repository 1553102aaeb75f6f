"""Options that say how a paste or a file is to be read."""

from __future__ import annotations

from inputs.files.decoding import checked_encoding
from metrics.limits import PREAMBLE_ROWS

from . import options
from .options import Option

NA = options.choice(
    "na",
    "NA, None and nan are",
    "reading",
    {"": "Decided from the data", "class": "Classes", "missing": "Missing values"},
)
DECIMAL = options.choice(
    "decimal", "Decimal mark", "reading", {"": "Decided from the data", "point": "Point (1.5)", "comma": "Comma (1,5)"}
)
ENCODING: Option[str] = Option(
    "encoding",
    "Encoding of a text file",
    "reading",
    "text",
    lambda typed: checked_encoding(typed.last.strip()),
    "",
    hint="As in utf-8, cp1252 or shift_jis. Left empty, it is guessed.",
)
ROWS = options.choice(
    "rows",
    "Rows of the pasted matrix are",
    "reading",
    {"": "As its headings say", "actual": "Actual classes", "predicted": "Predictions"},
)
BY_CLASS = options.switch("by_class", "Rows of TP, FN, FP and TN are the classes of one model", "reading")
HEADER = options.whole_number(
    "header",
    "Row that holds the headings",
    "reading",
    0,
    PREAMBLE_ROWS,
    -1,
    "0 for none. Left empty, it is looked for.",
)
FOOTER = options.choice(
    "footer",
    "Rows that look like totals or notes",
    "reading",
    {"": "Decided from the data", "keep": "Use them as cases", "drop": "Leave them out"},
)
# What every task that reads a table offers.
TABLE_OPTIONS = (HEADER, FOOTER, ENCODING)
