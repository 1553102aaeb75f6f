"""How much input is accepted."""

from __future__ import annotations

from metrics.errors import TooMuchError

MEGABYTE = 2**20
GRID_CLASSES = 30
LARGEST_COUNT = 10**12
LONGEST_LABEL = 200
TEXT_BYTES = 5 * MEGABYTE
FILE_BYTES = 100 * MEGABYTE
UNPACKED_BYTES = 500 * MEGABYTE
MOST_ROWS = 5_000_000
MOST_COLUMNS = 2_000
# Readers lay out a sheet's whole rectangle, so a few far-flung cells cost as much as a full sheet.
MOST_CELLS = 25_000_000
LARGEST_MEASUREMENT = 1e100
# Title and header lines do not count as rows of data.
PREAMBLE_ROWS = 60


def check_extent(field: str, rows: int, columns: int = 1, *, with_preamble: bool = True) -> None:
    if rows > MOST_ROWS + (PREAMBLE_ROWS if with_preamble else 0):
        raise TooMuchError(field, f"The data has more than {MOST_ROWS:,} rows. Use a random sample of them.")
    if columns > MOST_COLUMNS:
        raise TooMuchError(field, f"The data has more than {MOST_COLUMNS:,} columns. Keep only those you need.")
    if rows * columns > MOST_CELLS:
        raise TooMuchError(
            field,
            f"The data spans {rows:,} rows and {columns:,} columns, more than {MOST_CELLS:,} cells. "
            "Delete stray cells and unused columns, or save it as a plain CSV file.",
        )
