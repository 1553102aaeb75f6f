"""The student's own text, tables and pictures. Their words are fenced, so that no setting rewrites a number in them."""

from __future__ import annotations

import hashlib
import re
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, replace

from inputs.blocks.grid import Rows
from inputs.blocks.pasted_table import checked_rows, pasted_rows
from inputs.files.file import File
from inputs.numbers import read_number
from inputs.text import clean, visible
from metrics.errors import IncompleteError, InputError, TooMuchError
from metrics.limits import FILE_BYTES, LONGEST_OWN_TABLE, LONGEST_OWN_TEXT, MOST_MODELS
from metrics.words import isolated
from reports.plots import Bar, Bars, Picture
from reports.revising.facts import digest
from reports.revising.live import own_words
from reports.section import Prose, Section, UnnumberedFigure, UnnumberedTable
from reports.text.prose import Ref, flat, prompt

from ..core.cache import Cache
from ..core.parameters import Parameters
from ..core.reading_options import ENCODING
from ..study.renaming import new_name
from .plan import Entry

_TABLE_TITLE = "Untitled Table"
_FIGURE_TITLE = "Untitled Figure"
_MENTIONING_VERB = re.compile(r"(shows|presents|lists|gives|summari[sz]es|compares|illustrates|describes) ")
_PROSE_CELL = 20
_MOST_BARS, _LONGEST_BAR = 30, 1e15
_WHAT_IT_SHOWS = prompt("Say what this figure shows, and what that means for your study.", "shows")
_WORD = re.compile(r"[^\W\d_]{3}")
# A photograph takes a second to decode, and the preview asks for it after every edit.
_pictures: Cache[bytes, Picture] = Cache(FILE_BYTES, lambda picture: len(picture.content))


@dataclass(frozen=True)
class OwnKind:
    """`write` raises InputError, and gives no heading."""

    default_title: str
    write: Callable[[Entry], Section]


def _text(entry: Entry) -> Section:
    paragraphs = _paragraphs(_typed(entry, "text"))
    if not paragraphs:
        raise IncompleteError("text", "There is no text yet. Type or paste your paragraphs.")
    return Section((), tuple(map(_prose, paragraphs)), ())


def _table(entry: Entry) -> Section:
    header, *body = rows = table_rows(entry)
    ref = Ref("own-table")
    title = clean(entry.title) or _TABLE_TITLE
    prose = {index for index, column in enumerate(zip(*rows, strict=True)) if _is_prose(column[1:])}
    cells = tuple(tuple(map(own_words, row)) for row in body)
    note = own_words(clean(_typed(entry, "note")))
    table = UnnumberedTable(ref, isolated(title), tuple(map(own_words, header)), cells, note, frozenset({0, *prose}))
    chart = _bar_chart(rows, title) if entry.parameters.value("chart") == "bars" else []
    return Section((), (*_introduction(entry, ref, "presents", title), table, *chart), ())


def _bar_chart(rows: Rows, title: str) -> list[Prose | UnnumberedFigure]:
    """Of the first two columns, while the second holds numbers."""
    header, *body = rows
    bars = [Bar(float(value), row[1]) for row in body if row[1:] and (value := read_number(row[1])) is not None]
    if len(bars) < len(body) or len(bars) > _MOST_BARS or not all(abs(bar.value) < _LONGEST_BAR for bar in bars):
        return []
    ref = Ref("own-chart", "figure")
    plot = Bars(tuple(row[0] for row in body), ((header[1], tuple(bars)),), header[0], header[1])
    figure = UnnumberedFigure(ref, isolated(title), plot, f"Bar chart of {isolated(title)}.", ())
    return [Prose((ref, " shows the same values as bars."), key="chart"), figure]


def _figure(entry: Entry) -> Section:
    if not entry.files:
        raise IncompleteError("file", "There is no picture yet. Choose a PNG, JPEG or WebP file.")
    picture = _picture(_only_file(entry))
    ref = Ref("own-figure", "figure")
    title = clean(entry.title) or _FIGURE_TITLE
    figure = UnnumberedFigure(ref, isolated(title), picture, isolated(title), own_words(clean(_typed(entry, "note"))))
    return Section((), (*_introduction(entry, ref, "shows", title), figure), ())


OWN: Mapping[str, OwnKind] = {
    "text": OwnKind("Discussion", _text),
    "table": OwnKind(_TABLE_TITLE, _table),
    "figure": OwnKind(_FIGURE_TITLE, _figure),
}


def with_model_names(entry: Entry, settings: Parameters) -> Entry:
    """The models that it `mentions` are called as the rest of the chapter calls them."""
    names = {old: new_name(settings, "model", old) for old in entry.parameters.values("mentions")[:MOST_MODELS]}
    if all(old == new for old, new in names.items()):
        return entry
    # The longest first, so that Tuned SVM is not taken for SVM.
    pattern = re.compile(rf"(?<![\w-])(?:{'|'.join(map(re.escape, sorted(names, key=len, reverse=True)))})(?![\w-])")

    def renamed(text: str) -> str:
        return pattern.sub(lambda found: names[found[0]], text)

    texts = {name: list(map(renamed, entry.parameters.values(name))) for name in ("text", "lead")}
    return replace(entry, title=renamed(entry.title), parameters=entry.parameters.changed(texts))


def _typed(entry: Entry, name: str) -> str:
    text = "\n\n".join(entry.parameters.values(name))
    if len(text) > LONGEST_OWN_TEXT:
        raise TooMuchError(name, f"The text has more than {LONGEST_OWN_TEXT:,} characters. Divide it among sections.")
    return text


def _prose(text: str) -> Prose:
    """Its key is its words, so that a rewording in the preview never hides what is typed here later."""
    return Prose(own_words(text), key=digest(text))


def _paragraphs(text: str) -> list[str]:
    return list(filter(None, map(clean, visible(text).splitlines())))


def _introduction(entry: Entry, ref: Ref, verb: str, title: str) -> list[Prose]:
    """The sentence that mentions a table or figure, and the student's `lead`, which can also be that sentence."""
    first, *further = _paragraphs(_typed(entry, "lead")) or [""]
    quotation = (f" {verb} “", isolated(title), "”" if title[-1] in ".!?" else ".”")
    mention = (ref, "" if _MENTIONING_VERB.match(first) else quotation)
    # Nobody has looked at a plot that came with a project's files.
    said = _WHAT_IT_SHOWS if not first and entry.sources and ref.kind == "figure" else own_words(first)
    return [Prose(flat((mention, " " if said else "", said)), key=digest(first)), *map(_prose, further)]


def _only_file(entry: Entry) -> File:
    if len(entry.files) > 1:
        raise InputError("file", f"It has {len(entry.files)} files, and takes one. Give each a section of its own.")
    return entry.files[0]


def _picture(file: File) -> Picture:
    from inputs.files.picture import read_picture

    return _pictures.get(hashlib.sha256(file.data).digest(), lambda: Picture(*read_picture(file)))


def table_rows(entry: Entry) -> Rows:
    if entry.files:
        from inputs.files.source import read_file

        source = read_file(_only_file(entry), entry.parameters.get(ENCODING))
        if source.is_picture:
            raise InputError("file", "The file is a picture. Add it as a picture, or paste the table’s cells.")
        if source.text:
            return pasted_rows(source.text, "file")
        if len(source.sheets) != 1 or source.sheets[0].cells.nbytes > 2 * LONGEST_OWN_TABLE:
            raise InputError("file", "The file has several sheets, or is too long to print. Paste the cells you need.")
        return checked_rows(source.sheets[0].rows(0, source.rows), "file")
    text = entry.parameters.value("text")
    if not text:
        raise IncompleteError("text", "There is no table yet. Paste its cells, with a row of headings first.")
    return pasted_rows(text, "text")


def _is_prose(cells: Sequence[str]) -> bool:
    return any(len(cell) > _PROSE_CELL and len(_WORD.findall(cell)) > 2 for cell in cells)
