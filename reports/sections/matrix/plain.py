"""A confusion matrix at brief and standard depth, in words that a student can say aloud."""

from __future__ import annotations

from collections.abc import Sequence

from metrics.result import Result
from metrics.words import capitalised
from reports.text.prose import Piece, Ref, joined, prompt

from ...tables import approximate_sentence, interval_methods_sentence, skipped_sentence
from .discussion import Discussion
from .naming import values_sentences
from .parts import MatrixParts


class PlainSection:
    """`reported` may also hold results that are not the matrix's own, such as the ROC-AUC."""

    def __init__(self, parts: MatrixParts, reported: Sequence[Result]) -> None:
        self.parts = parts
        self.draft = parts.draft
        self.reported = reported
        self.said = Discussion(parts.draft, parts.results, {result.id for result in reported})
        self.is_standard = parts.draft.depth == "standard"
        self.has_class_table = self.is_standard and parts.draft.includes("classes")

    def methods(self, *sentences: Piece) -> None:
        if self.is_standard:
            of_classes = [self.parts.results["recall", label] for label in self.parts.matrix.largest_classes[:1]]
            uncertain = [*self.reported, *(of_classes if self.has_class_table else ())]
            self.draft.methods(*sentences, interval_methods_sentence(self.draft, uncertain))

    def opening(self, *, lead: Sequence[Piece], rule: Sequence[Piece] = (), with_heat_map: bool = False) -> None:
        """The sample, the leading result and the baseline. `rule` says how scores became predictions."""
        draft = self.draft
        parts = self.parts
        said = self.said
        has_figure = with_heat_map and self.is_standard and parts.is_grid and draft.includes("figures")
        has_figure = has_figure and not (draft.settings.is_abridged and parts.has_counts)
        refs = [Ref("counts") if parts.has_counts else "", Ref("heat-map", "figure") if has_figure else ""]
        shown_in = (" (", list(joined([[ref] if ref else "" for ref in refs], " and ")), ")") if any(refs) else ""
        is_interrupted = lead or rule or draft.skipped_rows or draft.has_approximate_counts
        subject = capitalised(said.model) if is_interrupted else "It"
        draft.heading("Classification Results")
        draft.say(
            said.tested(),
            skipped_sentence(draft),
            approximate_sentence(draft),
            prompt(f"State how these {draft.terms.cases} were chosen.", "sampling"),
            *lead,
            *rule,
            said.correct(subject, shown_in),
            said.baseline(),
            said.imbalance(),
            key="opening",
        )
        parts.counts_table()
        if has_figure:
            parts.heat_map()

    def lead(self) -> list[Piece]:
        """The first metric, unless it is accuracy, which the opening gives with its counts."""
        return [] if self.reported[0].id == "accuracy" else values_sentences(self.draft, self.reported[:1])

    def performance(self) -> None:
        draft = self.draft
        discussed = ["accuracy", "precision", "recall"]
        if not draft.conventions.metric_ids:
            # Macro F1 stands for them, so that the text does not read the table aloud.
            discussed += ["macro_precision", "macro_recall"]
        others = [result for result in self.reported[1:] if result.id not in discussed]
        has_table = not draft.settings.is_abridged
        mention = (Ref("performance"), f" summarizes the {draft.terms.subject}’s performance.") if has_table else ""
        if self.is_standard:
            draft.say(mention, *values_sentences(draft, others), key="performance")
        else:
            draft.say(mention, *self.said.sentences(), key="discussion")
        if has_table:
            self.parts.performance_table(self.reported)

    def discussion(self) -> None:
        if not self.is_standard:
            return
        self.draft.heading("Discussion")
        mention = (Ref("classes"), " reports each class separately.") if self.has_class_table else ""
        self.draft.say(mention, *self.said.sentences(), key="discussion")
        if self.has_class_table:
            self.parts.class_table()

    def working(self) -> None:
        if self.is_standard:
            self.draft.begin_working()
            self.parts.equations(self.reported)
