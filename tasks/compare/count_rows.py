"""Models given as a row of TP, FN, FP and TN each."""

from __future__ import annotations

from inputs.files.source import Source
from inputs.printed.lines import LONGEST_REMARKS
from inputs.printed.search import MOST_SHEET_ROWS
from inputs.readers.matrix.count_rows import counts_by_row, role_of_rows
from inputs.readers.matrix.counts import join_matrix
from metrics.comparison.analysis import Models
from metrics.vocabulary.table_words import Role
from metrics.words import counted

from ..columns.opening import origin
from ..core.parameters import Parameters
from ..core.reading import ReadingLog
from ..matrix.from_printout import printout_in
from .typed import read_matrices


def read_count_rows(source: Source, read_options: Parameters, reading_log: ReadingLog) -> Models | None:
    """None unless the source has such a table. On this page, rows that say nothing else are models."""
    if len(source.text) > LONGEST_REMARKS or source.rows > MOST_SHEET_ROWS:
        return None
    sheet = source.sheets[0] if source.sheets else None
    printout = printout_in(source, sheet)
    words = printout.text.lower()
    finds = printout.candidates() if "tn" in words or "neg" in words else []
    table = next((found.table for found in finds if found.table), None)
    if table is None or len(table.names) < 2 or role_of_rows(table) in (Role.CLASS, Role.FOLD, Role.SPLIT):
        return None
    rows = counts_by_row(table, source.field)
    typed = {
        "model": [name for name, _ in rows],
        "matrix": [join_matrix([counts[:2], counts[2:]]) for _, counts in rows],
        "label": ["Positive", "Negative"],
        "rows": [],
    }
    reading_log.summarise(f"Read the TP, FN, FP and TN of {counted(len(rows), 'model')} from {origin(source, sheet)}")
    return read_matrices(read_options.changed(typed), reading_log)
