"""The results behind the numbers in one block."""

from __future__ import annotations

from collections.abc import Iterator
from typing import NamedTuple

from ..section import UnnumberedEquation, UnnumberedTable
from ..text.prose import Phrase, Value
from .blocks import NOTE, scope_of
from .facts import Fact
from .linking import Linker
from .live import ValueKey
from .revised import Revised
from .revision import Live
from .sentences import Number, taken_apart


class Traced(NamedTuple):
    """`text` is the number as it is printed, and `cell` its row and column in a table's body."""

    text: str
    fact: Fact
    cell: str = ""


def traced(revised: Revised, key: str) -> list[Traced]:
    facts = revised.work.facts_of(scope_of(key))
    linker = Linker(facts)
    element = revised.placed[key].element
    found = [each for text in (key, key + NOTE) for each in _in_text(revised, text, linker)]
    if isinstance(element, UnnumberedTable):
        found += _in_cells(element, linker)
    elif isinstance(element, UnnumberedEquation):
        printed = {chain.result for chain in element.chains}
        worked = (fact for fact in facts.results if fact.result.id == element.metric)
        found += [Traced(fact.result.display, fact) for fact in worked if fact.result.display in printed][:1]
    return list({(each.text, each.fact.key, each.cell): each for each in found}.values())


def _in_text(revised: Revised, key: str, linker: Linker) -> Iterator[Traced]:
    if key in revised.filled:
        for piece in revised.revisions[key].text:
            if isinstance(piece, Live) and (fact := revised.live.results.get(ValueKey.of(piece.key).result)):
                yield Traced(str(revised.live.look_up(scope_of(key), piece) or piece.text), fact)
    elif key in revised.live.ours:
        for sentence in revised.live.ours[key].sentences:
            for number in (piece for piece in sentence if isinstance(piece, Number | Value)):
                yield from (Traced(number, link.fact) for link in linker.links(number, sentence))


def _in_cells(table: UnnumberedTable, linker: Linker) -> Iterator[Traced]:
    for row_index, row in enumerate(table.rows):
        for column, (heading, cell) in enumerate(zip(table.header, row, strict=False)):
            pieces = taken_apart(cell, ())
            context: Phrase = (*row[0], " ", *heading, " ", *pieces)
            for number in (piece for piece in pieces if isinstance(piece, Number | Value)):
                yield from (
                    Traced(number, link.fact, f"{row_index},{column}") for link in linker.links(number, context)
                )
