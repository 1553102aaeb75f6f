"""The cross-validation table, for matrices and for regression."""

from __future__ import annotations

from metrics.folds import Folds
from metrics.result import Result
from metrics.words import isolated, spelled

from ..chapter import Chapter
from ..prose import Piece, equals, in_sentence, italic, metric_name, value_of
from .common import sample_note, side_by_side


def fold_section(chapter: Chapter, folds: Folds, remark: str, index: int = 0) -> None:
    """`index` counts the models, when each has its own table."""
    of_model = f" for {isolated(folds.model)}" if folds.model else ""
    mean, deviation = folds.means[0], folds.deviations[0]
    values = sorted((row[0] for row in folds.rows.values()), key=lambda result: result.number)
    low, high = value_of(values[0]), value_of(values[-1])
    spread = f"was {low} in every fold" if low == high else f"ranged from {low} to {high}"
    statistics = " (", equals("M", value_of(mean)), ", ", equals("SD", value_of(deviation)), ")."
    if not index:
        chapter.heading("Cross-Validation")
    chapter.say(
        f"{chapter.next_table} gives the results of the {spelled(len(folds.rows))} folds{of_model}.",
        ("The ", metric_name(in_sentence(chapter.terms.name(mean))), f" {spread}", statistics),
        remark,
    )
    rows: list[tuple[Piece, list[Result]]] = [(isolated(fold), row) for fold, row in folds.rows.items()]
    rows += [(italic("M"), folds.means), (italic("SD"), folds.deviations)]
    note = [
        sample_note(chapter, folds.n),
        (italic("SD"), " is the sample standard deviation of the folds; it is not a confidence interval."),
    ]
    side_by_side(chapter, f"folds-{index + 1}", f"Results by Cross-Validation Fold{of_model}", "Fold", rows, note)
