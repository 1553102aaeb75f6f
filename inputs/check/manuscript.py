"""What every format of a draft is read into."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field
from fractions import Fraction
from functools import cached_property
from typing import Literal, TypeAlias

from metrics.errors import TooMuchError
from metrics.limits import MOST_DRAFT_TABLES, MOST_TABLE_COLUMNS, MOST_TABLE_ROWS

Role: TypeAlias = Literal["body", "heading", "caption", "equation", "cell"]
Kind: TypeAlias = Literal["table", "figure"]

# The cells and paragraphs of a draft. A thesis of 150 pages has about 5,000.
MOST_PASSAGES = 100_000
# LaTeX's \ref{key} is written between these.
OPEN_KEY, CLOSE_KEY = "⟨", "⟩"


@dataclass(eq=False)
class Passage:
    """A paragraph or a cell. `place` is its line in a text file, or the index of its first paragraph in a Word file."""

    text: str
    role: Role = "body"
    place: int = 0
    file: str = ""
    numbers: Sequence[Number] = ()


@dataclass(eq=False)
class Span:
    passage: Passage
    start: int
    end: int

    @property
    def text(self) -> str:
        return self.passage.text[self.start : self.end]


@dataclass(eq=False)
class Number(Span):
    """As it is written: 91.50% has 9150 `units` and two `places`. `is_ambiguous` if its mark may part thousands."""

    units: int
    places: int
    is_percent: bool
    is_ambiguous: bool = False

    @cached_property
    def value(self) -> Fraction:
        return Fraction(self.units, 10**self.places)

    @property
    def size(self) -> float:
        return self.units * self.step

    @property
    def step(self) -> float:
        return 10.0**-self.places

    @property
    def is_count(self) -> bool:
        return not self.places and not self.is_percent and self.units >= 0


@dataclass(eq=False)
class Caption:
    """`number` is as in "4.1". LaTeX gives none, but the `keys` of its labels."""

    passage: Passage
    kind: Kind
    word: str = ""
    number: str = ""
    title: str = ""
    keys: tuple[str, ...] = ()


@dataclass(eq=False)
class Table:
    """All rows are equally long. A merged cell stands in every place that it covers."""

    rows: list[list[Passage]]
    caption: Caption | None = None
    note: str = ""

    @cached_property
    def cells(self) -> list[Passage]:
        return list(dict.fromkeys(cell for row in self.rows for cell in row))

    @property
    def as_text(self) -> str:
        """As a spreadsheet would copy it."""
        unwritten = {cell: cell.text for cell in self.cells}
        return "\n".join("\t".join(unwritten.pop(cell, "") for cell in row) for row in self.rows)


@dataclass(eq=False)
class Picture:
    """`load` gives no bytes for one that lies outside the file."""

    load: Callable[[], bytes]
    caption: Caption | None = None


Part: TypeAlias = Passage | Table | Picture


@dataclass
class Manuscript:
    """`captions` has those of no table or picture too. `keys` are all of LaTeX's labels, and `notes` what was left."""

    parts: list[Part]
    format: Literal["word", "latex", "markdown"]
    captions: list[Caption] = field(default_factory=list)
    keys: list[str] = field(default_factory=list)
    notes: list[str] = field(default_factory=list)
    # A LaTeX document with every file that it includes, so that a label that it lacks is nowhere.
    is_whole: bool = False

    @property
    def passages(self) -> Iterator[Passage]:
        for part in self.parts:
            if isinstance(part, Passage):
                yield part
            elif isinstance(part, Table):
                yield from part.cells


def table_of(rows: list[list[Passage]]) -> Table:
    """Without its empty rows, and with the short ones filled."""
    rows = [row for row in rows if any(cell.text for cell in row)]
    width = max(map(len, rows), default=0)
    if len(rows) > MOST_TABLE_ROWS or width > 2 * MOST_TABLE_COLUMNS:
        raise TooMuchError(
            "file",
            f"A table has more than {MOST_TABLE_ROWS:,} rows or {2 * MOST_TABLE_COLUMNS} columns. "
            "Check a copy without it.",
        )
    for row in rows:
        row += (Passage("", "cell", row[0].place, row[0].file) for _ in range(width - len(row)))
    return Table(rows)


def check_size(tables: int, passages: int) -> None:
    if tables > MOST_DRAFT_TABLES:
        raise TooMuchError("file", f"The draft has more than {MOST_DRAFT_TABLES:,} tables. Check a chapter at a time.")
    if passages > MOST_PASSAGES:
        raise TooMuchError(
            "file", f"The draft has more than {MOST_PASSAGES:,} paragraphs and cells. Check a chapter at a time."
        )
