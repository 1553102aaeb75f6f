"""The passive document that every writer reads: five kinds of block, made of simple runs."""

from __future__ import annotations

from dataclasses import dataclass, field
from typing import Literal, NamedTuple, TypeAlias

from metrics.expression import Expr, Symbol

from .document_format import DocumentFormat
from .plots import Plot


class Run(NamedTuple):
    text: str
    italic: bool = False
    bold: bool = False
    script: Literal["", "sub", "sup"] = ""
    prompt: bool = False
    source: str = ""
    # The number of a table, figure or equation: a caption `defines` a label, and a mention has it as `target`.
    defines: str = ""
    target: str = ""
    # What a prompt asks for, as "sampling", where its words may change.
    key: str = ""
    # In a chapter, where the answer to this prompt is kept. The answer has it too.
    slot: str = ""


Text: TypeAlias = tuple[str | Run, ...]
Role: TypeAlias = Literal["body", "flush", "caption", "centred", "note", "reference"]


@dataclass(frozen=True)
class Heading:
    text: str
    level: int
    anchor: str = ""
    key: str = ""


@dataclass(frozen=True)
class Paragraph:
    text: Text
    role: Role = "body"


@dataclass(frozen=True)
class Table:
    """`above` holds the number and title as they are set; `prose` lists the columns aligned left."""

    key: str
    number: str
    title: str
    above: tuple[Paragraph, ...]
    header: tuple[Text, ...]
    rows: tuple[tuple[Text, ...], ...]
    below: tuple[Paragraph, ...]
    prose: frozenset[int]


def is_name_row(cells: tuple[Text, ...]) -> bool:
    """It only names the rows under it, so a page must not end with it."""
    return len(cells) > 1 and not any(run for cell in cells[1:] for run in cell)


@dataclass(frozen=True)
class Figure:
    key: str
    number: str
    title: str
    above: tuple[Paragraph, ...]
    plot: Plot
    description: str
    note: tuple[Paragraph, ...]
    caption_below: tuple[Paragraph, ...]

    @property
    def below(self) -> tuple[Paragraph, ...]:
        return self.caption_below + self.note


class Line(NamedTuple):
    """One printed line of an equation. Each form follows an equals sign, unless the line continues a long form."""

    name: Symbol | None
    forms: tuple[Expr, ...]
    continues: bool = False


@dataclass(frozen=True)
class Equation:
    number: str
    lines: tuple[Line, ...]
    label: str = ""


Block: TypeAlias = Heading | Paragraph | Table | Figure | Equation


@dataclass(frozen=True)
class Document:
    title: str
    author: str
    blocks: tuple[Block, ...]
    format: DocumentFormat
    sources: tuple[str, ...] = ()
    # For each block, which of the assembled parts it came from. The references came from none.
    made_from: tuple[int | None, ...] = field(default=(), compare=False, repr=False)

    @property
    def title_lines(self) -> tuple[str, ...]:
        """The first heading, as it is set."""
        if not self.format.chapter_heading:
            return (self.title,)
        return f"CHAPTER {self.format.chapter.partition('.')[0]}", self.title

    @property
    def figures(self) -> dict[str, Figure]:
        return {block.key: block for block in self.blocks if isinstance(block, Figure)}

    @property
    def paper(self) -> str:
        return self.format.paper

    @property
    def ieee(self) -> bool:
        return self.format.ieee

    @property
    def text_width(self) -> float:
        return self.format.text_width


def as_run(inline: str | Run) -> Run:
    return Run(inline) if isinstance(inline, str) else inline


def plain(text: Text) -> str:
    return "".join([inline if isinstance(inline, str) else inline.text for inline in text])


def all_text(document: Document) -> str:
    """Every character outside the equations and figures, for checks on fonts."""
    pieces = [*document.title_lines, document.author]
    for block in document.blocks:
        if isinstance(block, Heading):
            pieces.append(block.text)
        elif isinstance(block, Paragraph):
            pieces.append(plain(block.text))
        elif isinstance(block, Table | Figure):
            pieces += [plain(paragraph.text) for paragraph in (*block.above, *block.below)]
        if isinstance(block, Table):
            pieces += [plain(cell) for row in (block.header, *block.rows) for cell in row]
    return "\n".join(pieces)
