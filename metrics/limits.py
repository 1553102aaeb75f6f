"""Every limit that a user can meet. It stands here because every other part may import `metrics`."""

from __future__ import annotations

from .errors import TooMuchError

MEGABYTE = 2**20

# What can be sent.
TEXT_BYTES = 5 * MEGABYTE
FILE_BYTES = 100 * MEGABYTE
UNPACKED_BYTES = 500 * MEGABYTE
MOST_FILES = 12
# Room for a TREC run and its qrels, each at the limit.
REQUEST_BYTES = 2 * FILE_BYTES + MEGABYTE
LONGEST_ADDRESS = 3800
# A longer paste is stored like a file, so that it is not sent again with every keystroke.
LONGEST_LIVE_TEXT = 20_000

# A chapter, and the student's own material in it.
CHAPTER_FILES_BYTES = 2 * FILE_BYTES
CHAPTER_JSON_BYTES = 4 * TEXT_BYTES
MOST_ZIP_ENTRIES = 2_000
# Of those in a project that might show a matrix. Each takes seconds to read.
MOST_PROJECT_PICTURES = 12
# Of more cases than this, a project keeps only counts: their columns would take a gigabyte to read again.
MOST_PROJECT_CASES = 1_000_000
MOST_PIXELS = 40_000_000
LONGEST_OWN_TEXT = 100_000
LONGEST_OWN_TABLE = 500_000
# A row cannot run over a page break.
LONGEST_OWN_CELL = 1_000
MOST_TABLE_ROWS = 2_000
MOST_TABLE_COLUMNS = 60

MOST_SAVED_PLOTS = 100
# A draft to check, or a department's template, is a file like any other, with at most this many tables.
MOST_DRAFT_TABLES = 1_000

# What the server keeps of uploads.
KEPT_SECONDS = 24 * 3600
ALL_UPLOADS_BYTES = 2 * 2**30

# The size of a table.
MOST_ROWS = 5_000_000
MOST_COLUMNS = 2_000
# Readers lay out a sheet's whole rectangle, so a few far-flung cells cost as much as a full sheet.
MOST_CELLS = 25_000_000
# A workbook's rectangles may cover this many cells, and this many more for each filled one.
SPARE_CELLS = 2_000_000
SPARE_CELLS_PER_FILLED = 10
# Title and header lines do not count as rows of data.
PREAMBLE_ROWS = 60
# In a table with a column of counts.
MOST_COUNTED_ROWS = 1_000_000

# The size of one value.
LARGEST_COUNT = 10**12
LARGEST_MEASUREMENT = 1e100
LONGEST_LABEL = 200
LONGEST_CELL = 8 * MEGABYTE
# Of a relevance grade, when the gain is exponential.
HIGHEST_EXPONENT = 100

# What one report takes.
MOST_CLASSES = 1_000
GRID_CLASSES = 30
MOST_SECTIONS = 60
SURVEY_RESPONDENTS = 100_000
SURVEY_ITEMS = 200
SURVEY_POINTS = 11
MOST_MATRICES = 50
MOST_MODELS = 12
MOST_RUNS = 12
# Of one series of a training run: its epochs, or its logged steps.
MOST_EPOCHS = 100_000
MOST_FOLDS = 100
MOST_SPLITS = 100
# A longer table of a data set is read by its columns, as one of cases is.
DATASET_TABLE_ROWS = 4_000
RESULT_ROWS = 2_000
RESULT_COLUMNS = 60
MOST_CLAIMS = 100
DESCRIBED_COLUMNS = 60
DESCRIBED_CATEGORIES = 50
# Later queries get their value and formula in the JSON, without the lines of numbers.
WORKED_QUERIES = 50
LISTED_QUERIES = 20_000
# Past this, silhouettes are of a sample.
SILHOUETTE_ROWS = 20_000
# Of classes, clusters or queries in one of the chapter's tables, and in one of the page's.
MOST_PRINTED_ROWS = 30
MOST_PAGE_ROWS = 1000
# Of a results table in the chapter. A leaderboard of every classifier still fits.
MOST_PRINTED_RESULTS = 60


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
