"""Where a sheet's table begins, and whether it has a heading row."""

from __future__ import annotations

from collections import Counter
from collections.abc import Collection, Sequence

from metrics.limits import PREAMBLE_ROWS

from ..files.sheet import Sheet
from ..numbers import is_number
from ..roles import is_never_a_class, roles_of
from ..text import MISSING_WORDS, label_key

ROWS_TRIED, COLUMNS_COMPARED = 10, 50
_ALSO_LABELS = ("true", "real", "y", "n", "p")


def header_score(sheet: Sheet, wanted: Collection[str]) -> int:
    """How much the sheet's best heading row looks like the columns that a task needs."""
    return max((_score(row, wanted) for row in sheet.rows(0, PREAMBLE_ROWS)), default=0)


def find_header(head: list[list[str]], wanted: Collection[str]) -> tuple[int, bool]:
    """The first row of the table, and whether it holds headings."""
    full = _full_rows(head)
    early = [index for index in full[:ROWS_TRIED] if index < PREAMBLE_ROWS]
    early.sort(key=lambda index: -_score(head[index], wanted))
    best = next((index for index in early if _looks_like_header(head, index, wanted)), None)
    # Taking a later row throws away those above it, so it needs headings that are known.
    if best is not None and (best == full[0] or _score(head[best], wanted) > max(1, _score(head[full[0]], wanted))):
        return best, True
    return full[0], False


def _full_rows(head: list[list[str]]) -> list[int]:
    """Rows with about as many filled cells as most have, which titles and comments are not."""
    fills = [sum(map(bool, row)) for row in head]
    times = Counter(filter(None, fills))
    usual = max(times, key=lambda fill: (fill > 1, times[fill], fill))
    least = max(usual - 1, min(usual, 2))
    full = [index for index, fill in enumerate(fills) if fill >= least and not head[index][0].startswith("# ")]
    return full or [next(index for index, fill in enumerate(fills) if fill)]


def _score(row: Sequence[str], wanted: Collection[str]) -> int:
    """3 for each column that the user named, 2 for "actual" or "predicted", and 1 for any other known heading."""
    cells = [cell for cell in row[:200] if cell and not is_number(cell)]
    named = sum(3 for cell in cells if cell in wanted)
    if len(cells) < 2:
        return named
    roles = [roles_of(cell) for cell in cells if len(cell) <= 40 and cell.casefold() not in _ALSO_LABELS]
    return named + sum(2 if each & {"actual", "predicted"} else bool(each) for each in roles)


def _names_first_column(row: list[str], below: list[list[str]]) -> bool:
    """Whether the first cell is a new word above words that repeat. Above IDs, which never do, it is just another."""
    values = {each[0] for each in below}
    return not is_number(row[0]) and row[0] not in values and 2 * len(values) < len(below)


def _looks_like_header(head: list[list[str]], index: int, wanted: Collection[str]) -> bool:
    row = head[index]
    below = [each for each in head[index + 1 :] if any(each) and each != row]
    has_wanted = sum(cell in wanted for cell in row) >= min(2, len(wanted)) > 0
    has_unnamed_index = not row[0] and all(each[0] for each in below) and len(row) > 2
    # pandas numbers unnamed columns from 0, here after an index whose name is not one of its values.
    is_numbered = row[1:] == [str(n) for n in range(len(row) - 1)] and len(row) > 2 and _names_first_column(row, below)
    if not below or has_wanted or has_unnamed_index or is_numbered:
        return True
    is_new: list[bool] = []
    keys_below: set[str] = set()
    for place, cell in enumerate(row[:COLUMNS_COMPARED]):
        values = [each[place] for each in below if each[place]]
        if not cell or not values or cell.casefold() in MISSING_WORDS:
            continue
        is_over_numbers = sum(map(is_number, values)) > len(values) / 2
        if is_over_numbers and not is_number(cell):
            return True
        if not is_over_numbers and not keys_below:
            keys_below = {label_key(other) for each in below for other in each[:COLUMNS_COMPARED] if other}
        is_new.append(not is_over_numbers and label_key(cell) not in keys_below)
        if is_new[-1] and is_never_a_class(cell):
            return True
    # Over columns of words, headings are words that do not come again as labels.
    cells = [cell for cell in row if cell]
    return (all(is_new) and len(set(cells)) == len(cells)) or (_score(row, wanted) >= 3 and any(is_new))
