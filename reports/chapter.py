"""Builds a document: numbers its tables, figures and equations, and sets its citations."""

from __future__ import annotations

import re
from collections.abc import Collection, Iterable, Sequence
from dataclasses import dataclass, replace

from metrics.expression import Symbol
from metrics.result import Conventions, Result
from metrics.verbal import VerbalScale
from metrics.words import NO_BREAK, isolated
from metrics.working import Working, symbols_in

from .citations import Bibliography
from .document import Block, Document, Equation, Figure, Heading, Paragraph, Role, Run, Table, Text
from .equations import lines_of
from .plots import Plot
from .prose import Cite, Piece, definition, italic, joined, metric_name
from .terms import TERMS, Terms

_NUMERALS = (
    *((1000, "M"), (900, "CM"), (500, "D"), (400, "CD"), (100, "C"), (90, "XC"), (50, "L")),
    *((40, "XL"), (10, "X"), (9, "IX"), (5, "V"), (4, "IV"), (1, "I")),
)
_NAMES_ITS_KIND = re.compile(r"\b(model|classifier|test|system|map|network|detector|method|algorithm)\b", re.IGNORECASE)


@dataclass(frozen=True)
class Settings:
    conventions: Conventions = Conventions()  # noqa: RUF009
    model: str = ""
    title: str = ""
    author: str = ""
    ieee: bool = False
    prefix: str = ""
    first_table: int = 1
    first_figure: int = 1
    first_equation: int = 1
    paper: str = "letter"
    terms: Terms = TERMS["ml"]
    omit: frozenset[str] = frozenset()
    scale: VerbalScale | None = None


class Chapter:
    """Text mentions `next_table` or `next_figure`, and the table or figure is added after it."""

    def __init__(self, settings: Settings, skipped_rows: int = 0) -> None:
        self.settings, self.conventions, self.terms = settings, settings.conventions, settings.terms
        self.skipped_rows = skipped_rows
        self._blocks: list[Block] = []
        self._bibliography = Bibliography(ieee=settings.ieee)
        self._table, self._figure, self._equation = settings.first_table, settings.first_figure, settings.first_equation
        self._explained: set[str] = set()

    def includes(self, section: str) -> bool:
        return section not in self.settings.omit

    def subject(self, kind: str = "", *, in_title: bool = False) -> str:
        """As in "the model" or "the ResNet-50 model"."""
        name, kind = re.sub(r"(?i)^the\s+", "", self.settings.model), kind or self.terms.subject
        words = [isolated(name)] if name else []
        if not _NAMES_ITS_KIND.search(name):
            words.append(kind.title() if in_title else kind)
        return " ".join(["the", *words])

    @property
    def next_table(self) -> str:
        return f"Table{NO_BREAK}{self._table_number}"

    @property
    def next_figure(self) -> str:
        return self.figure_after(0)

    def figure_after(self, others: int) -> str:
        return f"{'Fig.' if self.settings.ieee else 'Figure'}{NO_BREAK}{self._numbered(self._figure + others)}"

    def heading(self, text: str, level: int = 2) -> None:
        self._blocks.append(Heading(text, level))

    def say(self, *sentences: Piece, role: Role = "body") -> None:
        """Add a paragraph of the sentences that are not empty."""
        if text := self._set(joined(sentences)):
            self._blocks.append(Paragraph(text, role))

    def table(
        self,
        key: str,
        title: str,
        header: Sequence[Piece],
        rows: Iterable[Sequence[Piece]],
        note: Iterable[Piece] = (),
        prose: Collection[int] = (),
    ) -> None:
        number = self._table_number
        above = _apa_caption(f"Table {number}", title)
        if self.settings.ieee:
            above = (Paragraph((f"TABLE {number}",), "centred"), Paragraph((title,), "centred"))
        head = tuple(map(self._set, header))
        body = tuple(tuple(map(self._set, row)) for row in rows)
        self._blocks.append(Table(key, number, title, above, head, body, self._note(note), frozenset({0, *prose})))
        self._table += 1

    def figure(self, key: str, title: str, plot: Plot, description: str, note: Iterable[Piece] = ()) -> None:
        number = self._numbered(self._figure)
        below: tuple[Paragraph, ...]
        above, below = _apa_caption(f"Figure {number}", title), ()
        if self.settings.ieee:
            above, below = (), (Paragraph((f"Fig. {number}. {title}.",), "note"),)
        self._blocks.append(Figure(key, number, title, above, plot, description, self._note(note), below))
        self._figure += 1

    def equation(self, subject: Piece, workings: Sequence[Working], remark: Piece = "") -> None:
        """Add an equation after a sentence that mentions it and explains its new symbols."""
        number = self._numbered(self._equation)
        chains = [chain for working in workings for chain in working.chains]
        symbols = {s.meaning: s for chain in chains for s in (*symbols_in(chain.forms[0]), chain.name) if s.meaning}
        new = [
            definition(s, self.terms.reworded(meaning))
            for meaning, s in symbols.items()
            if meaning not in self._explained
        ]
        self._explained.update(symbols)
        mention = f"Equation{NO_BREAK}({number})" if self.settings.ieee else f"Equation{NO_BREAK}{number}"
        self.say((mention, " gives ", subject, (", where ", joined(new, "; ")) if new else "", "."), remark)
        self._blocks.append(Equation(number, tuple(line for chain in chains for line in lines_of(chain))))
        self._equation += 1

    def worked_equations(self, results: Iterable[tuple[Piece, Result]], *, with_heading: bool = True) -> None:
        """A subject that is a plain string is one of our own metric names; wrap any other in a tuple."""
        if not self.includes("equations"):
            return
        if with_heading:
            self.heading("Worked Calculations")
        for subject, result in results:
            remark = f"It is undefined because {result.reason}." if result.exact is None else ""
            workings = result.workings
            if result.metric.symbol.base == result.name != self.terms.name(result):
                workings = tuple(
                    replace(each, main=replace(each.main, name=Symbol(self.terms.name(result)))) for each in workings
                )
            self.equation(metric_name(subject) if isinstance(subject, str) else subject, workings, remark)

    def finish(self) -> Document:
        if self._bibliography.keys and self.includes("references"):
            self.heading("References", 1)
            self._blocks += [Paragraph(entry, "reference") for entry in self._bibliography.entries()]
        settings = self.settings
        title, sources = isolated(settings.title) or "Results", tuple(self._bibliography.keys)
        return Document(title, isolated(settings.author), tuple(self._blocks), settings.paper, settings.ieee, sources)

    @property
    def _table_number(self) -> str:
        return _roman(self._table) if self.settings.ieee and not self.settings.prefix else self._numbered(self._table)

    def _numbered(self, number: int) -> str:
        return f"{self.settings.prefix}.{number}" if self.settings.prefix else str(number)

    def _note(self, sentences: Iterable[Piece]) -> tuple[Paragraph, ...]:
        text = self._set(joined(sentences))
        return (Paragraph((italic("Note."), " ", *text), "note"),) if text else ()

    def _set(self, piece: Piece) -> Text:
        if isinstance(piece, Cite):
            return (self._bibliography.citation(piece),)
        if isinstance(piece, str | Run):
            return (piece,) if piece else ()
        runs: list[str | Run] = []
        for each in piece:
            if type(each) is str:
                runs.append(each)
            else:
                runs += self._set(each)
        return tuple(runs)


def _apa_caption(label: str, title: str) -> tuple[Paragraph, ...]:
    return Paragraph((Run(label, bold=True),), "caption"), Paragraph((italic(title),), "caption")


def _roman(number: int) -> str:
    text = ""
    for value, numeral in _NUMERALS:
        times, number = divmod(number, value)
        text += numeral * times
    return text
