"""Where a table's cases end: before its notes, its totals and the results that were worked out under it."""

from __future__ import annotations

import re
from collections.abc import Sequence

import pyarrow as pa
import pyarrow.compute as pc

from metrics.notice import Alternative, Notice
from metrics.words import quoted

from ..files.sheet import Sheet
from ..left_out import lines_notice, shown_row
from ..numbers import is_number
from ..text import MISSING_WORDS
from .totals import MEANS, MOST_ROWS, SUMS, summary_of

FOOTER_ROWS = 20
KEEP, DROP = "keep", "drop"
TOTAL = r"(?:grand |sub-?)?totals?|totale|sum|suma|soma|jumlah|gesamt|summe|toplam|合计|总计"
_RESULT = re.compile(
    rf"(?:(?:overall|test|macro|weighted) )?(?:{TOTAL}|overall|mean|average|avg|median|std|sd|min|max|count|promedio"
    r"|m[eé]dia|rata-rata|accuracy|acc|akurasi|acurácia|exactitud|precision|recall|sensitivity|specificity|f1(?:.score)?"
    r"|kappa|auc|correct|incorrect|errors?|mae|mse|rmse|mape"
    r"|r2|r²|r.squared|silhouette|ndcg|map|mrr)(?: ?\(.*\))? ?[:=]?",
    re.IGNORECASE,
)
_ALSO_A_NAME = re.compile(r"average|m[eé]dia|max|min|(?:in)?correct|error", re.IGNORECASE)
_USE = Alternative("Use them as cases", {"footer": KEEP})


def find_footer(sheet: Sheet, start: int, width: int, read_options: str) -> tuple[int, list[Notice]]:
    """The end of the cases that begin at `start`. `read_options` is KEEP, DROP for a doubtful row too, or empty."""
    first = max(start, sheet.cells.num_rows - FOOTER_ROWS)
    tail = dict(enumerate(sheet.rows(first, FOOTER_ROWS), first))
    filled = [index for index, row in tail.items() if any(row)]
    end = filled[-1] + 1 if filled else first
    if read_options == KEEP:
        return end, []
    doubts = []
    for index in reversed(filled[1:]):
        row = tail[index]
        if _is_note(row, width) or _is_result(row, sheet.cells.slice(start, index - start)):
            end = index
            continue
        # Sums and means may follow each other, and both are of the cases alone.
        before = filled[filled.index(index) - 1]
        kind = summary_of(row, sheet.cells.slice(start, index - start), sheet.separator)
        over = sheet.cells.slice(start, before - start)
        follows_another = not kind and summary_of(row, over, sheet.separator)
        if follows_another and summary_of(tail[before], over, sheet.separator):
            end = index
            continue
        is_set_apart = _has_new_gap(row, [tail[each] for each in filled if each < index])
        is_alone = sum(map(is_number, row)) == 1 and not is_set_apart
        if kind and not is_alone and (kind == SUMS or is_set_apart or read_options == DROP):
            end = index
            continue
        if kind == MEANS and not is_alone:
            doubts.append(_doubt(sheet.first_row + index, row))
        if sum(map(bool, row)) > 1:
            break
    dropped = [index for index in filled if index >= end]
    if not dropped:
        return end, doubts
    lines = [shown_row(tail[index]) for index in dropped]
    could_be_cases = any(sum(map(bool, tail[index])) > 1 for index in dropped)
    where = f"below the data, from row {sheet.first_row + dropped[0]:,},"
    return end, [lines_notice("footer_ignored", lines, where, *([_USE] if could_be_cases else [])), *doubts]


def subtotals(cells: pa.Table, separator: str) -> list[int]:
    """Rows among the cases that are called a total, and do add up those above them or all those below."""
    if cells.num_rows > MOST_ROWS:
        return []
    is_named = pc.match_substring_regex(cells.column(0), rf"(?:^| )(?:{TOTAL})(?:$|[ :])", ignore_case=True)
    found = []
    start = 0
    for index in pc.indices_nonzero(is_named)[:200].to_pylist():
        row = [column[index].as_py().strip() for column in cells.columns]
        group = cells.slice(start, index - start) if index else cells.slice(1)
        if summary_of(row, group, separator) == SUMS:
            found.append(index)
            start = index + 1
    return found


def _is_note(row: Sequence[str], width: int) -> bool:
    filled = [cell for cell in row if cell]
    if len(filled) != 1 or width == 1:
        return False
    return filled[0].startswith("#") or filled[0].count(" ") >= 3 or bool(re.search(r"[:=] ?\d", filled[0]))


def _is_result(row: Sequence[str], above: pa.Table) -> bool:
    """A name that no case has: one such as "Total" with its numbers, or any with a number under words."""
    place, name = next((place, cell) for place, cell in enumerate(row) if cell)
    others = {index: cell for index, cell in enumerate(row) if cell and index != place}
    numbers = [index for index, cell in others.items() if is_number(cell)]
    if is_number(name) or name.casefold() in MISSING_WORDS:
        return False
    is_under_words = 0 < len(numbers) == len(others) and all(_holds_words(above, index) for index in numbers)
    if _ALSO_A_NAME.fullmatch(name) and all(row) and _repeats(above, place) and not is_under_words:
        return False
    if _is_counted_pair(row, place, above):
        return False
    is_like_a_result = is_under_words or bool(_RESULT.fullmatch(name) and (numbers or not others))
    return is_like_a_result and pc.index(above.column(place), name).as_py() < 0


def _is_counted_pair(row: Sequence[str], place: int, above: pa.Table) -> bool:
    """As "Sum, Product, 22" is, where Product is a class too and its rows above do not add up to 22."""
    if len(row) != 3 or place or not row[2].isdecimal() or above.num_rows > MOST_ROWS:
        return False
    first, second, counts = ([text.strip() for text in column.to_pylist()] for column in above.columns)
    if is_number(row[1]) or not row[1] or row[1] not in {*first, *second} or not set(first) & set(second):
        return False
    own = (count for name, count in zip(second, counts, strict=True) if name == row[1])
    total = sum(int(count) for count in own if count.isdecimal() and len(count) < 16)
    return str(total) != row[2]


def _repeats(above: pa.Table, place: int) -> bool:
    """As a column of classes or users does, and one of months or IDs does not."""
    texts = above.column(place)[-200:].to_pylist()
    return len(set(texts)) < len(texts) and not any(map(is_number, texts))


def _holds_words(above: pa.Table, place: int) -> bool:
    texts = [text.strip() for text in above.column(place)[-200:].to_pylist() if text.strip()]
    return len(texts) > 3 and not any(map(is_number, texts[:-FOOTER_ROWS] + texts[:4]))


def _has_new_gap(row: Sequence[str], above: Sequence[Sequence[str]]) -> bool:
    """Whether it lacks a cell that the cases all have, such as the month."""
    return any(not cell and all(each[place] for each in above[:3]) for place, cell in enumerate(row))


def _doubt(number: int, row: Sequence[str]) -> Notice:
    message = (
        f"Row {number:,}, {quoted(shown_row(row))}, equals the means of the rows above it, but was read as a case."
    )
    return Notice("assumed_layout", message, (Alternative("Leave it out", {"footer": DROP}),))
