"""Counts gathered under their class and split, with the totals that were stated beside them."""

from __future__ import annotations

from collections.abc import Iterable
from dataclasses import dataclass, field

from inputs.text import checked_name, label_key
from metrics.dataset.composition import Composition
from metrics.errors import IncompleteError, InputError, TooMuchError
from metrics.limits import MOST_CLASSES, MOST_SPLITS
from metrics.notice import Notice
from metrics.words import counted, listed, quoted, was

from ..matrix.counts import read_count
from .words import NOTHING, is_total, role_of, split_name, without_share

# How pandas prints the cases that have no class.
_UNLABELLED = ("NaN", "nan", "<NA>")
# Unlike a dash, these do not say that there were none.
_UNKNOWN = ("", "nan", "na", "n/a", "<na>")


@dataclass(frozen=True)
class Cell:
    """`label` or `split` is empty where the table has none. `place` names the cell in a message."""

    label: str
    split: str
    text: str
    place: str


@dataclass
class Tally:
    source_field: str
    notices: list[Notice] = field(default_factory=list)
    counts: dict[tuple[str, str], int] = field(default_factory=dict)
    # Cases that a printout lists without a class, and rows that were left out before counting.
    skipped: int = 0
    incomplete: int = 0
    _names: dict[tuple[str, str], str] = field(default_factory=dict)
    _merged: dict[str, str] = field(default_factory=dict)

    def add(self, label: str, split: str, count: int) -> None:
        key = self._name("class", label), self._name("split", split_name(split))
        self.counts[key] = self.counts.get(key, 0) + count

    def add_cells(self, cells: Iterable[Cell]) -> None:
        """Totals are checked, and never counted."""
        totals, blank, unlabelled = [], [], []
        for cell in cells:
            if is_total(cell.label) or is_total(cell.split):
                totals.append(cell)
            elif cell.label in _UNLABELLED:
                unlabelled.append((cell.split, self._count(cell)))
            else:
                self.add(cell.label, cell.split, self._count(cell))
                blank += [cell.place[0].lower() + cell.place[1:]] if cell.text.casefold() in _UNKNOWN else []
        self.skipped += sum(count for _, count in unlabelled)
        keyed = [(label_key(label), label_key(split), count) for (label, split), count in self.counts.items()]
        keyed += [(label_key(_UNLABELLED[0]), label_key(split_name(split)), count) for split, count in unlabelled]
        for cell in totals:
            if cell.text.casefold() not in NOTHING:
                self._check(cell, keyed)
        if blank:
            message = f"{counted(len(blank), 'empty cell')} {was(len(blank))} read as 0, starting at {blank[0]}."
            self.notices.append(Notice("empty_cells", message))

    def composition(self) -> Composition:
        labels, splits = (list(dict.fromkeys(key[side] for key in self.counts)) for side in (0, 1))
        for names, most, what in ((labels, MOST_CLASSES, "classes"), (splits, MOST_SPLITS, "splits")):
            if len(names) > most:
                message = f"There are {len(names):,} {what}, and the limit is {most:,}. Check which column holds them."
                raise TooMuchError(self.source_field, message)
        if not any(self.counts.values()):
            raise IncompleteError(self.source_field, "There are no cases yet. Enter a count for each class.")
        counts = [[self.counts.get((label, split), 0) for split in splits] for label in labels]
        splits = list(filter(None, splits))
        return Composition(
            list(filter(None, labels)), splits, list(map(role_of, splits)), counts, self.skipped + self.incomplete
        )

    @property
    def all_notices(self) -> list[Notice]:
        notices = list(self.notices)
        if self._merged:
            merged = listed(f"{quoted(other)} as {quoted(name)}" for other, name in self._merged.items())
            notices.append(Notice("labels_merged", f"Spellings of one name were merged: {merged}."))
        if self.skipped:
            message = f"{counted(self.skipped, 'row')} without a class {was(self.skipped)} left out."
            notices.append(Notice("rows_skipped", message))
        return notices

    def _name(self, kind: str, text: str) -> str:
        name = self._names.setdefault((kind, label_key(text)), checked_name(text, self.source_field))
        if name != text:
            self._merged[text] = name
        return name

    def _count(self, cell: Cell) -> int:
        if cell.text.casefold() in NOTHING:
            return 0
        return read_count(without_share(cell.text), self.source_field, cell.place)

    def _check(self, total: Cell, keyed: Iterable[tuple[str, str, int]]) -> None:
        label = None if is_total(total.label) else label_key(total.label)
        split = None if is_total(total.split) else label_key(split_name(total.split))
        parts = [count for own, within, count in keyed if label in (None, own) and split in (None, within)]
        if self._count(total) != sum(parts):
            working = f"{' + '.join(f'{part:,}' for part in parts)} = " if 1 < len(parts) <= 8 else ""
            raise InputError(
                self.source_field,
                f"{total.place} is {without_share(total.text)}, but its counts add up to {working}{sum(parts):,}. "
                "Correct the count or the total, or leave the total out.",
            )
