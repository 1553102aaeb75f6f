"""One analysis in words, tables and figures, before anything is numbered."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass
from typing import TypeAlias

from metrics.working import Chain

from .document import Heading, Text
from .plots import Plot
from .text.prose import Phrase, Ref


@dataclass(frozen=True)
class Prose:
    """A caveat is true of any such section, so a chapter prints it only the first time.

    `key` says what the paragraph is for, as "opening" does. The student's rewording is kept under it.
    """

    phrase: Phrase
    is_caveat: bool = False
    key: str = ""


@dataclass(frozen=True)
class UnnumberedTable:
    """`prose` lists the columns aligned left."""

    ref: Ref
    title: str
    header: tuple[Phrase, ...]
    rows: tuple[tuple[Phrase, ...], ...]
    note: Phrase
    prose: frozenset[int]


@dataclass(frozen=True)
class UnnumberedFigure:
    ref: Ref
    title: str
    plot: Plot
    description: str
    note: Phrase


@dataclass(frozen=True)
class UnnumberedEquation:
    """`legend` defines each symbol, by its meaning. A document explains a symbol only the first time."""

    ref: Ref
    subject: Phrase
    legend: Mapping[str, Text]
    remark: Phrase
    chains: tuple[Chain, ...]
    # What it works out. A chapter shows that in full only once.
    metric: str
    # The sentence before it. `with_leads` writes it, once the order of the document is known.
    lead: Phrase = ()


Numbered: TypeAlias = UnnumberedTable | UnnumberedFigure | UnnumberedEquation
Element: TypeAlias = Heading | Prose | Numbered
# An element of a document, with the index of the section whose keys it uses.
Part: TypeAlias = tuple[int, Element]


@dataclass(frozen=True)
class Section:
    """`methods` has a phrase for each sentence, so that a document of several sections can say each once."""

    methods: tuple[Phrase, ...]
    blocks: tuple[Element, ...]
    working: tuple[Element, ...]

    @property
    def heading(self) -> str:
        return next((block.text for block in self.blocks if isinstance(block, Heading)), "")
