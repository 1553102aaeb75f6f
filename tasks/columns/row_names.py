"""Columns that only identify the rows."""

from __future__ import annotations

from itertools import pairwise

from inputs.blocks.table import Column

from .headings import says_identifier, says_only, says_prediction, words_of

# In fewer rows than this, the values of an ordinary column can all differ by chance.
FEWEST_NAMES = 8
# A feature in a small worked example often runs 1, 2, 3… too.
FEWEST_ROW_NUMBERS = 20
SMALLEST_CODE = 100_000


def is_row_name(column: Column) -> bool:
    """Whether it only identifies rows: an index, an ID, a file name. Measurements never do."""
    if column.name.casefold() in ("obs", "ref"):
        return counts_up(column)
    if not column.sample:
        return not column.roles & {"actual", "predicted", "likely_actual", "cluster", "fold"}
    if (
        column.is_fractional
        or says_prediction(column)
        or says_only(column, "actual", "likely_actual", "cluster", "fold")
    ):
        return False
    all_differ = len(column.keys) == len(column.sample)
    is_long = len(column.sample) >= FEWEST_NAMES
    if column.name.casefold() in ("#", "no", "no.") or (all_differ and says_identifier(column)):
        return True
    if column.roles & {"actual", "predicted", "likely_actual", "cluster", "fold"}:
        return False
    if not column.is_numeric:
        return all_differ and (is_long or "id" in column.roles)
    is_index = is_long or column.sample[0] in ("0", "1")
    return counts_up(column) and is_index and not column.roles & {"score", "count", "relevance", "rank"}


def names_cases(column: Column) -> bool:
    """Not free text, which each model may have had cleaned in its own way."""
    is_text = "id" not in column.roles and any(" " in text for text in column.sample)
    return bool(column.sample) and not is_text and (is_row_name(column) or says_identifier(column))


def is_numeric_id(column: Column) -> bool:
    """Stricter than `is_row_name` about a short count, and also true of shuffled row numbers and of long codes."""
    # Only "ID" can mean that when values repeat, as a store's or a patient's does.
    if says_identifier(column) and (len(column.keys) == len(column.sample) or "id" in words_of(column)):
        return not column.is_fractional
    if len(column.keys) < max(len(column.sample), FEWEST_NAMES) or not all(map(str.isdecimal, column.sample)):
        return False
    numbers = [float(text) for text in column.sample]
    span = max(numbers) - min(numbers)
    is_row_number = span < len(column.values) and len(numbers) >= FEWEST_ROW_NUMBERS
    return is_row_number or (min(numbers) >= SMALLEST_CODE and span < min(numbers) / 50)


def counts_up(column: Column) -> bool:
    start = column.sample[:100]
    are_whole = len(start) >= 3 and all(text.isdecimal() and len(text) < 12 for text in start)
    return are_whole and all(int(b) == int(a) + 1 for a, b in pairwise(start))
