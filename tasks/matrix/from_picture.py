"""The matrix in a picture or a notebook's figure, which is used only if nothing in it is in doubt."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import replace

from inputs.files.source import Source
from inputs.heat_maps.seen import SeenMatrix
from inputs.printed.settle import Instructions, abridged
from inputs.readers.matrix.pictured import as_found, read_seen
from inputs.readers.matrix.read_matrix import ReadMatrix
from metrics.errors import InputError
from metrics.notice import Alternative, Notice
from metrics.vocabulary.splits import split_named
from metrics.words import quoted

from ..core.ocr import see
from ..core.options import Option
from ..core.parameters import Parameters
from ..core.reading import ReadingLog
from ..core.reading_options import ROWS
from .options import PICK, SIZES


def read_pictured(
    source: Source,
    read_options: Parameters,
    reading_log: ReadingLog,
    figure: int = 0,
    beside: str = "",
    chooser: Option[int] = PICK,
) -> ReadMatrix:
    """`figure` is its place among the source's pictures, and `chooser` picks one of the matrices in it."""
    seen = see(source.pictures[figure])
    matrices = seen.matrices
    if not matrices:
        raise InputError(source.field, seen.refusal)
    if (number := read_options.get(chooser)) > len(matrices):
        raise InputError(
            chooser.name,
            f"Matrix {number} was asked for, but the picture holds {len(matrices)}. Choose a lower number.",
        )
    place = number - 1 if number else fittest_first(matrices)[0]
    if matrices[1:]:
        reading_log.note(_choice(matrices, place, chooser))
    read = read_seen(
        matrices[place], beside, source.field, Instructions(read_options.get(ROWS), sizes=read_options.get(SIZES))
    )
    reading_log.summarise(f"Read {read.summary} from {quoted(source.name) if source.name else 'the text'}")
    assert read.transcript
    box = matrices[place].box if matrices[1:] else ()
    return replace(read, transcript=replace(read.transcript, figure=figure, box=box))


def fittest_first(matrices: Sequence[SeenMatrix]) -> list[int]:
    """Counts before shares, and held-out cases before training ones."""
    return sorted(
        range(len(matrices)),
        key=lambda place: (matrices[place].is_normalised, split_named(matrices[place].title).rank),
    )


def _choice(matrices: Sequence[SeenMatrix], place: int, chooser: Option[int]) -> Notice:
    finds = list(map(as_found, matrices))
    names = [f"matrix {n}" + f" ({quoted(each.title)})" * bool(each.title) for n, each in enumerate(finds, 1)]
    others = tuple(
        Alternative(f"Use {names[other]}: {abridged(found)}", {chooser.name: str(other + 1)})
        for other, found in enumerate(finds)
        if other != place
    )
    return Notice("several_matrices", f"The picture holds {len(finds)} matrices, and {names[place]} was used.", others)
