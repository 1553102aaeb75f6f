"""The matrices, or the predicted classes, in data that came from elsewhere. The fittest to report comes first."""

from __future__ import annotations

from collections.abc import Iterator
from functools import partial

from inputs.blocks.excerpt import Subject
from inputs.files.source import Source
from inputs.printed.found import MatrixCandidate
from inputs.printed.lines import LONGEST_REMARKS
from inputs.printed.search import Printout, sheet_as_text
from inputs.printed.shares import normalised_side
from inputs.readers.matrix.embedded import EmbeddedMatrix, embedded_matrices
from inputs.roles import is_never_a_class
from inputs.text import clean
from metrics.study.context import Context, Strength
from metrics.vocabulary.models import model_named
from metrics.vocabulary.splits import split_named

from ..columns.cases import MOST_SHEETS, recognise_cases
from ..core.evidence import Evidence
from ..core.ocr import see
from ..core.parameters import Parameters
from ..core.reading import read_with
from .from_picture import fittest_first
from .from_report import solvable_reports
from .held import best_first, read_one, with_figures
from .reading import read_matrix, read_printout

_MATRIX = "a confusion matrix"


def recognise(source: Source) -> Iterator[Evidence]:
    if held := embedded_matrices(source):
        for place in best_first(held):
            each = held[place]
            if read_with(partial(read_one, each, source, read_printout, Parameters())).data:
                what = _MATRIX if each.found else "a two-class classification report"
                pick, subject = {"pick": [str(place + 1)]}, each.subject
                yield Evidence(
                    what,
                    pick,
                    Context.of(Strength.CODE, model=subject.model, split=subject.split, caption=_heading(source, each)),
                )
        return
    cases = list(
        recognise_cases(source, "a table of actual and predicted classes", lambda c: len(c.predicted_classes) == 1)
    )
    yield from cases or sorted(_printed(source), key=lambda each: each.context.split.rank) or solvable_reports(source)


def find_in_pictures(source: Source) -> Iterator[Evidence]:
    """Each matrix that the source does not also print. It may still need class sizes, or a confirmation."""
    held = [EmbeddedMatrix("", Subject(), "", figure=0)] if source.is_picture else with_figures(source)
    known: set[object] = {tuple(map(tuple, each.found.cells)) for each in held if each.found}
    for place in best_first(held):
        figure, subject = held[place].figure, held[place].subject
        matrices = () if figure is None else see(source.pictures[figure]).matrices
        for panel in fittest_first(matrices):
            seen = matrices[panel]
            if seen.cells not in known:
                known.add(seen.cells)
                number = [str(panel + 1)]
                yield Evidence(
                    f"a picture of a {'normalised ' * seen.is_normalised}confusion matrix",
                    {"pick": number} if source.is_picture else {"pick": [str(place + 1)], "panel": number},
                    _titled(seen.title)
                    | Context.of(
                        Strength.CODE, model=subject.model, split=subject.split, caption=_heading(source, held[place])
                    ),
                )


def _titled(title: str) -> Context:
    return Context.of(Strength.TITLE, model=model_named(title), split=split_named(title), caption=title)


def _heading(source: Source, held: EmbeddedMatrix) -> str:
    excerpts = source.excerpts if source.is_notebook else ()
    return next((each.heading for each in excerpts if held.place.endswith(f"cell {each.cell}")), "")


def _printed(source: Source) -> Iterator[Evidence]:
    texts = {clean(sheet.name): sheet_as_text(sheet) for sheet in source.sheets[:MOST_SHEETS] if not source.text}
    for name, text in (texts or {"": source.text}).items():
        if source.is_notebook or len(text) > LONGEST_REMARKS:
            continue
        finds = Printout(text).candidates()
        sheet = {"sheet": [name]} if source.sheets[1:] else {}
        for pick, found in enumerate(finds, 1):
            parameters = sheet | ({"pick": [str(pick)]} if finds[1:] else {})
            if _is_unmistakable(found) and not normalised_side(found.cells) and _reads(source, parameters):
                title = found.title
                yield Evidence(_MATRIX, parameters, _titled(title))


def _is_unmistakable(found: MatrixCandidate) -> bool:
    """A bare square of numbers, or a table with cells to spare, could be anything."""
    has_classes = found.labels and not found.notices and not any(map(is_never_a_class, found.labels))
    return not found.doubt and bool(found.rows_are or found.is_array or has_classes)


def _reads(source: Source, parameters: dict[str, list[str]]) -> bool:
    reading = read_with(partial(read_matrix, [source], Parameters(parameters)))
    return reading.data is not None and not reading.preview
