"""Whether a row holds the sums or the means of the rows above it."""

from __future__ import annotations

from collections.abc import Sequence

import numpy as np
import pyarrow as pa

from metrics.expression import Floats

from ..numbers import CURRENCY, is_number, read_number

SUMS, MEANS = "sums", "means"
MOST_ROWS, MOST_COLUMNS = 20_000, 12
FEWEST_ROWS = 3


def summary_of(row: Sequence[str], above: pa.Table, separator: str) -> str:
    """SUMS or MEANS if two of its numbers are that, or the only one that it has; otherwise nothing."""
    places = [place for place, cell in enumerate(row) if is_number(cell)][-MOST_COLUMNS:]
    if not places or above.num_rows < FEWEST_ROWS:
        return ""
    decimal = "comma" if separator == ";" else ""
    if above.num_rows > MOST_ROWS and all(row) and not _towers(row, places, above, decimal):
        return ""
    kinds = [_kind(row[place], above.column(place), decimal) for place in places]
    return next((kind for kind in (SUMS, MEANS) if kinds.count(kind) >= min(2, len(places))), "")


def _towers(row: Sequence[str], places: Sequence[int], above: pa.Table, decimal: str) -> bool:
    """A quick test that spares adding up a long file."""
    recent = above.slice(above.num_rows - 100)
    return any(
        abs(_value(row[place], decimal)) > 20 * np.abs(_values(recent.column(place), decimal)).max(initial=0) > 0
        for place in places
    )


def _value(text: str, decimal: str) -> float:
    number = read_number(text.strip(f" %{CURRENCY}"), decimal)
    return np.nan if number is None else float(number)


def _values(column: pa.ChunkedArray, decimal: str) -> Floats:
    try:
        values = np.asarray(column.cast(pa.float64()))
    except pa.ArrowInvalid:
        encoded = column.dictionary_encode().combine_chunks()
        values = np.array([_value(text, decimal) for text in encoded.dictionary.to_pylist()])[encoded.indices]
    usable: Floats = values[np.abs(values) < 1e150]
    return usable


def _kind(cell: str, column: pa.ChunkedArray, decimal: str) -> str:
    values = _values(column, decimal)
    number = read_number(cell.strip(f" %{CURRENCY}"), decimal)
    if number is None or len(values) < FEWEST_ROWS or values.min() == values.max() or abs(number.adjusted()) > 150:
        return ""
    value = float(number)
    rounding = 10.0 ** int(number.as_tuple().exponent) / 2 + abs(value) * 1e-9
    are_whole = bool((values % 1 == 0).all())
    # Shown values were each rounded, so their sum can be a little off. Small codes add up to one another by chance.
    slack = rounding if are_whole else rounding * (1 + len(values) ** 0.5)
    is_beyond = abs(value) > np.abs(values).max() + (2 if are_whole else slack)
    if is_beyond and abs(values.sum() - value) <= slack:
        return SUMS
    # A value that is rounded coarsely, or that other rows have, is near the mean by chance.
    is_telling = rounding < values.std() / 20 and value not in values
    return MEANS if is_telling and abs(values.mean() - value) <= rounding else ""
