"""Which class and split each cell of a table counts."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field

from inputs.blocks.grid import Rows
from metrics.errors import IncompleteError, InputError
from metrics.notice import Notice
from metrics.words import listed, quoted, was

from .tables import CountsTable
from .tally import Cell
from .words import (
    NOTHING,
    heads_classes,
    heads_counts,
    heads_row_numbers,
    heads_splits,
    holds_shares,
    is_figure,
    is_split,
    is_total,
    only_heads_counts,
    without_share,
)

_SHARES = Notice(
    "shares_recomputed", "The percentages in the table were not used; they are worked out from the counts."
)


@dataclass(frozen=True)
class Layout:
    """`is_sure` if it can be nothing but a data set. `columns` has the headings that a long table was read by."""

    cells: Sequence[Cell]
    how: str
    is_sure: bool
    notices: Sequence[Notice] = ()
    columns: dict[str, str] = field(default_factory=dict)
    headings: Sequence[str] = ()


def layout_of(table: CountsTable, source_field: str) -> Layout | None:
    """None unless it is a table of counts."""
    grid = _Columns(table, source_field)
    layout = grid.by_split_columns() or grid.by_class_columns() or grid.long()
    if layout:
        grid.refuse_damage()
    return layout


def long_cells(rows: Sequence[tuple[str, str, str]], heading: str, source_field: str) -> Iterator[Cell]:
    """From rows of class, split and count. A blank name repeats the one above, as under a merged cell."""
    has_labels, has_splits = (any(row[side] for row in rows) for side in (0, 1))
    label = split = ""
    for own_label, own_split, text in rows:
        if not own_label and not own_split:
            raise IncompleteError(source_field, f"The count {quoted(text)} has no name beside it. Enter its class.")
        if is_total(own_label) or is_total(own_split):
            name = own_label if is_total(own_label) else own_split
            # A total with a blank beside it is of the group above, or else of everything.
            is_last = (own_label, own_split, text) == rows[-1]
            names = own_label or (name if is_last else label), own_split or (name if is_last else split)
        else:
            names = label, split = own_label or label, own_split or split
        if bool(names[0]) < has_labels or bool(names[1]) < has_splits:
            raise InputError(source_field, f"The count {quoted(text)} lacks its class or split. Enter both.")
        place = _place(" ".join(filter(None, (own_label, own_split))), heading)
        yield Cell(names[0] if has_labels else "", names[1] if has_splits else "", text, place)


def _place(row: str, column: str) -> str:
    parts = [f"{kind} {quoted(name)}" for kind, name in (("row", row), ("column", column)) if name]
    return f"The count in {', '.join(parts)}"


class _Columns:
    def __init__(self, table: CountsTable, source_field: str) -> None:
        self.table, self.field = table, source_field
        widths = [max(index for index, cell in enumerate(row, 1) if cell) for row in table.rows]
        headings = list(table.headings)
        if headings and headings[0] and min(widths) == max(widths) == len(headings) + 1:
            # pandas heads neither a lone column of counts nor an unnamed index.
            is_series = all(not is_figure(row[-2]) or not any(map(is_split, headings)) for row in table.rows)
            is_named = heads_classes(headings[0]) or heads_splits(headings[0])
            if is_series and not any(map(is_split, headings)) and not any(map(heads_counts, headings)):
                headings.append("count")
            elif not is_named:
                headings.insert(0, "")
        width = len(headings) or max(widths)
        self.overlong = next((row for row in table.rows if any(row[width:])), None)
        headings = headings or [""] * width
        padded = [[*row, *[""] * width][:width] for row in table.rows]
        rows = [row for row in padded if not holds_shares(row[0] if width > 2 else "", row[1:])] or padded
        used = [index for index in range(width) if headings[index] or any(row[index] for row in rows)]
        columns = list(zip(*rows, strict=True))
        shares = [index for index in used[1:] if holds_shares(headings[index], list(columns[index]), is_column=True)]
        used = [index for index in used if index not in shares] if len(used) - len(shares) > 1 else used
        self.headings = [headings[index] for index in used]
        self.rows: Rows = [[row[index] for index in used] for row in rows]
        has_shares = shares or len(rows) < len(padded) or any("%" in cell for row in rows for cell in row[1:])
        self.notices = [_SHARES] if has_shares else []

    def column(self, index: int) -> list[str]:
        return [row[index] for row in self.rows]

    def is_numeric(self, index: int) -> bool:
        cells = [cell for cell in self.column(index) if cell.casefold() not in NOTHING]
        return 2 * sum(map(is_figure, cells)) >= len(cells)

    def holds_splits(self, index: int) -> bool:
        names = {cell for cell in self.column(index) if cell and not is_total(cell)}
        # One class may well be called "train".
        is_named = len(names) > 1 or not heads_classes(self.headings[index])
        return heads_splits(self.headings[index]) or (is_named and 2 * sum(map(is_split, names)) > len(names))

    def name_column(self, among: Sequence[int]) -> int | None:
        named = [index for index in among if heads_classes(self.headings[index])]
        worded = [index for index in among if not self.is_numeric(index)]
        return next(iter([index for index in named if index in worded] or named or worded or among), None)

    def by_split_columns(self) -> Layout | None:
        everything = range(len(self.headings))
        splits = [index for index in everything if is_split(self.headings[index])]
        if not splits or any(map(self.holds_splits, everything)):
            return None
        totals = [index for index in everything if is_total(self.headings[index])]
        rest = [index for index in everything if index not in splits + totals]
        names = self.name_column(rest)
        others = [index for index in rest if index != names and not heads_row_numbers(self.headings[index])]
        if any(index > splits[0] and not self.headings[index] for index in rest):
            raise IncompleteError(self.field, "A column has no heading. Enter its split, or Total if it is one.")
        if others and len(splits) == 1 and not heads_classes(self.headings[0]):
            # A table of cases may have a feature called "test".
            return None
        if not totals and len(splits) > 1:
            totals = [index for index in others if heads_counts(self.headings[index])][:1]
            others = [index for index in others if index not in totals]
        if totals and not self._add_up(splits, totals[0]) and self._add_up(splits + others, totals[0]):
            splits, others = sorted(splits + others), []
        cells = [
            Cell(
                name,
                "Total" if index in totals else self.headings[index],
                row[index],
                _place(name, self.headings[index]),
            )
            for name, row in zip(self._row_names(names), self.rows, strict=True)
            for index in splits + totals
        ]
        has_numbers = any(map(self.is_numeric, others))
        is_sure = len(splits) > 1 and not has_numbers and (names is None or _could_head_classes(self.headings[names]))
        return Layout(cells, "the splits in columns", is_sure, [*self.notices, *self._left_out(others)])

    def by_class_columns(self) -> Layout | None:
        everything = range(len(self.headings))
        names = next(filter(self.holds_splits, everything), None)
        if names is None or len(self.headings) < 3 or any(heads_classes(each) for each in self.headings[names + 1 :]):
            return None
        classes = [index for index in everything if index > names]
        if len(classes) < 2 or not all(map(self.is_numeric, classes)) or len(set(self.column(names))) < len(self.rows):
            return None
        if any(only_heads_counts(self.headings[index]) for index in classes[:-1]):
            return None
        if not all(self.headings[index] for index in classes):
            raise IncompleteError(self.field, "A column of counts has no heading. Enter its class.")
        cells = [
            Cell("Total" if only_heads_counts(heading) else heading, name, row[index], _place(name, heading))
            for name, row in zip(self._row_names(names), self.rows, strict=True)
            for index in classes
            for heading in [self.headings[index]]
        ]
        is_sure = sum(map(is_split, self.column(names))) > 1
        return Layout(cells, "the splits in rows", is_sure, [*self.notices, *self._left_out(range(names))])

    def long(self) -> Layout | None:
        """One column of counts, beside the classes, the splits or both."""
        everything = range(len(self.headings))
        headed = [i for i in everything[1:] if heads_counts(self.headings[i]) or is_total(self.headings[i])]
        if len(headed) > 1 or len(everything) < 2:
            return None
        count = headed[0] if headed else everything[-1]
        heading = self.headings[count]
        rest = [index for index in everything if index != count]
        split = next(filter(self.holds_splits, rest), None)
        label = self.name_column([index for index in rest if index != split])
        if split is not None and label is not None and self.headings[split] and not self.headings[label]:
            label = None if self.is_numeric(label) else label
        others = [
            i
            for i in rest
            if i not in (split, label) and not (self.is_numeric(i) and heads_row_numbers(self.headings[i]))
        ]
        rows = [
            ("" if label is None else row[label], "" if split is None else row[split], row[count]) for row in self.rows
        ]
        is_repeated = len({row[:2] for row in rows if all(row[:2]) or None in (label, split)}) < sum(
            all(row[:2]) or None in (label, split) for row in rows
        )
        if not headed and (others or is_repeated or heads_classes(heading) or (heading and heads_row_numbers(heading))):
            return None
        is_of_classes = label is not None and heads_classes(self.headings[label])
        if not headed and heading and label is not None and self.headings[label] and not is_of_classes:
            # The numbers may be the classes, each beside the name of a case.
            return None
        if not self.is_numeric(count) or (headed and others and is_repeated):
            return None
        if is_repeated and None in (label, split) and all(row[0] or row[1] for row in rows):
            self._row_names(split if label is None else label)
        is_bare = not self.table.headings and not self.table.is_printed and len(rows) == 2
        if is_bare and all(row[0].isdecimal() for row in rows) and any(row[0][1:] for row in rows):
            # Four bare numbers are more likely a confusion matrix.
            return None
        picked = {"actual": label, "split": split, "count": count}
        columns = {name: "" if index is None else self.headings[index] for name, index in picked.items()}
        is_sure = self.table.is_printed or (
            not others and label is not None and split is not None and not self.table.headings
        )
        is_sure |= bool(headed) and not others and (is_of_classes or (split is not None and label is not None))
        has_pickers = len(self.headings) > 2 and all(self.headings) and heading in self.table.headings
        return Layout(
            list(long_cells(rows, heading, self.field)),
            "a count in each row",
            is_sure,
            [*self.notices, *self._left_out(others)],
            columns if has_pickers else {},
            self.headings,
        )

    def refuse_damage(self) -> None:
        if self.table.short_row:
            raise InputError(
                self.field,
                f"The line {quoted(self.table.short_row)} has fewer cells than the others, and spaces do not show "
                "which is missing. Enter 0 for none, or put commas between the cells.",
            )
        if self.overlong:
            raise InputError(
                self.field,
                f"The row {quoted(self.overlong[0])} has more cells than there are headings. "
                "Write its counts without thousands commas, or add the missing heading.",
            )

    def _row_names(self, index: int | None) -> list[str]:
        names = [""] if index is None else self.column(index)
        if index is not None:
            # In a table with row numbers, the word Total may stand among those.
            names = [name or next(filter(is_total, row), "") for name, row in zip(names, self.rows, strict=True)]
        if len(names) < len(self.rows) or (index is not None and not all(names)):
            raise IncompleteError(self.field, "A row of counts has no name. Enter its class, or Total if it is one.")
        name, times = Counter(names).most_common(1)[0]
        if times > 1:
            raise InputError(self.field, f"{times:,} rows are called {quoted(name)}. Rename one, or add them together.")
        return names

    def _add_up(self, parts: Sequence[int], total: int) -> bool:
        def value(cell: str) -> int:
            digits = without_share(cell).replace(",", "")
            return int(digits) if digits.isdecimal() else 0

        return all(sum(value(row[index]) for index in parts) == value(row[total]) for row in self.rows)

    def _left_out(self, columns: Sequence[int]) -> list[Notice]:
        names = [quoted(self.headings[index]) for index in columns if not heads_row_numbers(self.headings[index])]
        return [Notice("columns_left_out", f"{listed(names)} {was(len(names))} not counted.")] if names else []


def _could_head_classes(heading: str) -> bool:
    return heading.casefold() not in ("model", "models", "algorithm", "classifier", "method", "epoch", "fold", "metric")
