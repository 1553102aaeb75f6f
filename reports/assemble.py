"""From sections to one document: numbers, unique keys, and the methods and references said once."""

from __future__ import annotations

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from itertools import count
from typing import NamedTuple
from weakref import WeakKeyDictionary

from metrics.words import END_ISOLATE, ISOLATE, NO_BREAK, RIGHT_TO_LEFT, isolated, unfenced
from metrics.working import Chain

from .document import Block, Document, Equation, Figure, Heading, Line, Paragraph, Run, Table, Text, as_run, plain
from .document_format import DocumentFormat
from .equations import line_width, lines_of
from .plots import styled
from .section import Element, Numbered, Part, Prose, Section, UnnumberedEquation, UnnumberedFigure, UnnumberedTable
from .text.citations import Bibliography
from .text.decimal_comma import chain_with_commas, text_with_commas
from .text.prose import Cite, Phrase, Ref, flat, italic, joined

_NUMERALS = (
    *((1000, "M"), (900, "CM"), (500, "D"), (400, "CD"), (100, "C"), (90, "XC"), (50, "L")),
    *((40, "XL"), (10, "X"), (9, "IX"), (5, "V"), (4, "IV"), (1, "I")),
)
_NO_FENCES = str.maketrans("", "", ISOLATE + END_ISOLATE)
# A chapter is assembled again after every edit, from sections that are remembered. Their lines last as long as they do.
_BROKEN: WeakKeyDictionary[Chain, dict[float, tuple[Line, ...]]] = WeakKeyDictionary()


class _Place(NamedTuple):
    """A table's, figure's or equation's key in the document, and its number."""

    kind: str
    key: str
    number: str

    @property
    def label(self) -> str:
        return f"{self.kind}:{self.key}"

    def numeral(self, *, bold: bool = False) -> Run:
        return Run(self.number, bold=bold, defines=self.label)


def assemble(sections: Sequence[Section], format: DocumentFormat) -> Document:
    return assemble_parts(list(_in_order(sections)), format)


def assemble_parts(parts: Sequence[Part], format: DocumentFormat, appendix: Sequence[Part] = ()) -> Document:
    """The `appendix` follows the references."""
    every_part = [*parts, *appendix]
    setter = _Setter(format, _places(every_part, format))
    main: list[tuple[Block, int | None]] = []
    appended: list[tuple[Block, int | None]] = []
    for position, element in enumerate(with_leads([element for _, element in every_part])):
        is_main = position < len(parts)
        setter.numbers_sections = is_main and format.numbered_sections
        (main if is_main else appended).extend(
            (each, position) for each in setter.blocks(element, every_part[position][0])
        )
    bibliography = setter.bibliography
    if bibliography.keys and format.with_references:
        main.append((Heading("References", 1), None))
        main += [(Paragraph(entry, "reference"), None) for entry in bibliography.entries()]
    blocks = tuple(block for block, _ in main + appended)
    made_from = tuple(position for _, position in main + appended)
    title = isolated(format.title) or "Results"
    if format.chapter_heading:
        title = (isolated(format.title) or "Results and Discussion").upper()
    author = unfenced(isolated(format.author))
    return Document(unfenced(title), author, blocks, format, tuple(bibliography.keys), made_from)


def with_leads(elements: Sequence[Element]) -> Iterator[Element]:
    """Each equation gets a sentence that mentions it and explains its new symbols, unless it has one."""
    explained: set[str] = set()
    for element in elements:
        if not isinstance(element, UnnumberedEquation) or element.lead:
            yield element
            continue
        new = [text for meaning, text in element.legend.items() if meaning not in explained]
        explained.update(element.legend)
        where = (", where ", joined(new, "; ")) if new else ""
        yield replace(
            element, lead=flat(joined([(element.ref, " gives ", element.subject, where, "."), element.remark]))
        )


def _in_order(sections: Sequence[Section]) -> Iterator[Part]:
    if methods := dict.fromkeys(sentence for section in sections for sentence in section.methods):
        yield 0, Heading("Evaluation Method", 2)
        yield 0, Prose(flat(joined(methods)))
    for index, section in enumerate(sections):
        yield from ((index, element) for element in section.blocks)
    if any(section.working for section in sections):
        yield 0, Heading("Worked Calculations", 2)
    for index, section in enumerate(sections):
        yield from ((index, element) for element in section.working)


def _places(parts: Sequence[Part], format: DocumentFormat) -> dict[tuple[int, Ref], _Place]:
    serials = {
        "table": count(format.first_table),
        "figure": count(format.first_figure),
        "equation": count(format.first_equation),
    }
    places = {}
    taken: set[Ref] = set()
    for index, element in parts:
        if isinstance(element, Numbered):
            ref = element.ref
            key = f"{ref.key}-in-{index + 1}" if ref in taken else ref.key
            taken.add(ref)
            places[index, ref] = _Place(ref.kind, key, _number(ref.kind, next(serials[ref.kind]), format))
    return places


def _number(kind: str, serial: int, format: DocumentFormat) -> str:
    if format.prefix:
        return f"{format.prefix}.{serial}"
    return _roman(serial) if format.ieee and kind == "table" else str(serial)


class _Setter:
    """Sets elements in the order of the document, on which citations' numbers depend."""

    def __init__(self, format: DocumentFormat, places: Mapping[tuple[int, Ref], _Place]) -> None:
        self.bibliography = Bibliography(ieee=format.ieee)
        self.numbers_sections = format.numbered_sections
        self._format = format
        self._line_width = line_width(format)
        self._places = places
        self._section_number: list[int] = []

    def blocks(self, element: Element, section: int) -> list[Block]:
        match element:
            case Heading():
                return [self._heading(element)]
            case Prose():
                return [Paragraph(self._text(element.phrase, section))]
            case UnnumberedTable():
                return [self._table(element, section)]
            case UnnumberedFigure():
                return [self._figure(element, section)]
            case UnnumberedEquation():
                return self._equation(element, section)

    def _heading(self, heading: Heading) -> Heading:
        text = self._words(heading.text)
        if self.numbers_sections and heading.level > 1:
            depth = heading.level - 1
            *outer, last = [*self._section_number, *[0] * depth][:depth]
            self._section_number = [*(number or 1 for number in outer), last + 1]
            text = f"{self._format.chapter}.{'.'.join(map(str, self._section_number))} {text}"
        return Heading(text, heading.level, heading.anchor)

    def _table(self, table: UnnumberedTable, section: int) -> Table:
        place = self._places[section, table.ref]
        title = self._words(table.title)
        above = _apa_caption("Table", place, title)
        if self._format.ieee:
            above = (Paragraph(("TABLE ", place.numeral()), "centred"), Paragraph((title,), "centred"))
        header = tuple(self._text(cell, section) for cell in table.header)
        rows = tuple(tuple(self._text(cell, section) for cell in row) for row in table.rows)
        note = self._note(table.note, section)
        return Table(place.key, place.number, title, above, header, rows, note, table.prose)

    def _figure(self, figure: UnnumberedFigure, section: int) -> Figure:
        place = self._places[section, figure.ref]
        title = self._words(figure.title)
        description = self._words(figure.description)
        caption = _apa_caption("Figure", place, title)
        if self._format.ieee:
            caption = (Paragraph(("Fig. ", place.numeral(), f". {title}."), "note"),)
        above, below = ((), caption) if self._format.ieee or self._format.figure_caption_below else (caption, ())
        note = self._note(figure.note, section)
        plot = styled(figure.plot, self._format)
        return Figure(place.key, place.number, title, above, plot, description, note, below)

    def _equation(self, equation: UnnumberedEquation, section: int) -> list[Block]:
        place = self._places[section, equation.ref]
        chains = map(chain_with_commas, equation.chains) if self._format.decimal_comma else equation.chains
        lines = tuple(line for chain in chains for line in _lines(chain, self._line_width))
        return [Paragraph(self._text(equation.lead, section)), Equation(place.number, lines, place.label)]

    def _note(self, note: Phrase, section: int) -> tuple[Paragraph, ...]:
        return (Paragraph((italic("Note."), " ", *self._text(note, section)), "note"),) if note else ()

    def _text(self, phrase: Phrase, section: int) -> Text:
        runs: list[str | Run] = []
        for each in phrase:
            if isinstance(each, (str, Run)):
                runs.append(each)
            elif isinstance(each, Cite):
                runs.append(self.bibliography.citation(each))
            else:
                home = section if each.section is None else each.section
                runs += self._mention(self._places[home, Ref(each.key, each.kind)])
        return self._finished(tuple(runs))

    def _words(self, text: str) -> str:
        return plain(self._finished((text,)))

    def _finished(self, text: Text) -> Text:
        """With the department's decimal mark, and without the fences that only kept names from it."""
        if self._format.decimal_comma:
            text = text_with_commas(text)
        whole = plain(text)
        if ISOLATE not in whole or RIGHT_TO_LEFT.search(whole):
            return text
        runs = (run._replace(text=run.text.translate(_NO_FENCES)) for run in map(as_run, text))
        return tuple(run for run in runs if run.text)

    def _mention(self, place: _Place) -> Text:
        number = Run(place.number, target=place.label)
        if self._format.ieee and place.kind == "equation":
            return f"Equation{NO_BREAK}(", number, ")"
        word = "Fig." if self._format.ieee and place.kind == "figure" else place.kind.capitalize()
        return f"{word}{NO_BREAK}", number


def _lines(chain: Chain, width: float) -> tuple[Line, ...]:
    by_width = _BROKEN.setdefault(chain, {})
    if width not in by_width:
        by_width[width] = tuple(lines_of(chain, width))
    return by_width[width]


def _apa_caption(word: str, place: _Place, title: str) -> tuple[Paragraph, ...]:
    label = (Run(f"{word} ", bold=True), place.numeral(bold=True))
    return Paragraph(label, "caption"), Paragraph((italic(title),), "caption")


def _roman(number: int) -> str:
    text = ""
    for value, numeral in _NUMERALS:
        times, number = divmod(number, value)
        text += numeral * times
    return text
