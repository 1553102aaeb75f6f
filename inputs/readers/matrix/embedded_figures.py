"""The figures of a notebook that are likely to show a confusion matrix, chosen without looking at them."""

from __future__ import annotations

from collections.abc import Iterator, Sequence

from inputs.blocks.excerpt import Excerpt, Subject
from inputs.files.source import Source
from inputs.printed.shares import normalised_side
from metrics.limits import MOST_MATRICES
from metrics.study.origin import Origin

from .embedded import EmbeddedMatrix, context_in_cell, shortened


def held_figures(source: Source, printed: Sequence[EmbeddedMatrix]) -> list[EmbeddedMatrix]:
    """In the notebook's order, without those whose counts it also prints."""
    counts = [each for each in printed if each.found and not normalised_side(each.found.cells)]
    excerpts = source.excerpts if source.is_notebook else ()
    distinct: dict[bytes, EmbeddedMatrix] = {}
    first = 0
    for place, excerpt in enumerate(excerpts):
        neighbours = {f"cell {each.cell}" for each in excerpts[max(place - 1, 0) : place + 2]}
        for picture, held in zip(excerpt.pictures, _in_cell(excerpt, first), strict=True):
            if _is_likely(excerpt) and not _is_printed(held, excerpt, counts, neighbours):
                distinct.setdefault(picture, held)
        first += len(excerpt.pictures)
    return list(distinct.values())[: MOST_MATRICES - len(printed)]


def _is_likely(excerpt: Excerpt) -> bool:
    """A function of the student's own often prints the report and draws the matrix."""
    is_in_code = excerpt.names_matrix or excerpt.shows_matrix or bool(excerpt.matrix_calls)
    return is_in_code or "confusi" in excerpt.heading.lower() or "f1-score" in excerpt.text


def _in_cell(excerpt: Excerpt, first: int) -> Iterator[EmbeddedMatrix]:
    calls, count = excerpt.matrix_calls, len(excerpt.pictures)
    for order in range(count):
        own = [calls[order]] if len(calls) == count else calls
        in_code = own[0].subject if len({call.subject for call in own}) == 1 else Subject()
        subject = Subject(in_code.model or excerpt.model, in_code.split or excerpt.split)
        yield EmbeddedMatrix(
            shortened(excerpt.text),
            subject,
            f"{f'figure {order + 1}' if count > 1 else 'the figure'} of cell {excerpt.cell}",
            is_swapped=bool(own) and all(call.is_swapped for call in own),
            figure=first + order,
            origin=Origin(cell=excerpt.cell, key=f"figure {order + 1}" if count > 1 else ""),
            context=context_in_cell(subject, excerpt),
            class_names=excerpt.class_names,
        )


def _is_printed(
    figure: EmbeddedMatrix, excerpt: Excerpt, counts: Sequence[EmbeddedMatrix], neighbours: set[str]
) -> bool:
    in_cell = sum(each.place == f"cell {excerpt.cell}" for each in counts)
    if in_cell >= max(len(excerpt.matrix_calls), 1):
        return True
    same = [each for each in counts if each.subject == figure.subject]
    # A model is often fitted again further down, so only a neighbour's counts are taken for the same.
    return any(each.place in neighbours for each in same) and bool(figure.subject.model or not excerpt.matrix_calls)
