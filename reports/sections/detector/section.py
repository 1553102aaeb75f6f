"""A detector's section: its order at each depth, and the tables that differ from a classifier's."""

from __future__ import annotations

from collections.abc import Iterator
from fractions import Fraction

from metrics.limits import MOST_PRINTED_ROWS
from metrics.matrix.confusion import cell_tag
from metrics.matrix.detector import DetectorEvaluation
from metrics.result import Result
from metrics.rounding import percent
from metrics.words import capitalised, isolated, listed, quoted
from reports.text.prose import Piece, Ref, equals, italic, joined, metric_name, prompt, unbroken

from ...draft import Draft
from ...plots import HeatMap
from ...section import Section
from ...settings import Settings
from ...tables import DASH, approximate_sentence, interval_methods_sentence, metric_table, skipped_sentence
from ..matrix.naming import values_sentences
from ..matrix.parts import MatrixParts
from .narrative import NOT_DEFINED, OTHER_VALUES, DetectorNarrative, detector_draft


def detector_section(detector: DetectorEvaluation, settings: Settings, skipped: int, is_approximate: bool) -> Section:
    section = DetectorSection(detector, detector_draft(detector, settings, skipped, is_approximate))
    draft = section.draft
    if draft.depth != "brief":
        draft.methods(*section.methods())
    section.opening()
    if draft.depth == "full":
        section.normalised()
    section.performance()
    if draft.depth != "brief":
        section.discussion()
        draft.begin_working()
        section.parts.equations([result for result in section.reported if result.exact is not None])
    return draft.finish()


class DetectorSection:
    def __init__(self, detector: DetectorEvaluation, draft: Draft) -> None:
        self.detector = detector
        self.matrix = detector.matrix
        self.draft = draft
        self.said = DetectorNarrative(self.draft, detector)
        self.parts = MatrixParts(self.draft, detector)
        usual = [*detector.headline_ids]
        if self.draft.depth == "full" and not detector.only_class:
            usual += ["weighted_f1", "micro_precision", "micro_recall"]
        if detector.options.beta != 2:
            usual.append("f_beta")
        self.reported = detector.chosen(self.draft.conventions, usual)
        self.has_class_table = not detector.only_class and self.draft.includes("classes")
        self.size_note = (
            equals("N", f"{detector.objects:,}"),
            f" labeled object{'' if detector.objects == 1 else 's'}.",
        )
        self.place = self.matrix.labels.index(detector.background)
        actual = self.draft.terms.actual.lower()
        self.layout = (
            f"Rows are {actual} classes and columns are predictions. The column {quoted(detector.background)} holds "
            "missed objects"
        )

    def methods(self) -> Iterator[Piece]:
        """They name no model, so that several sections can share them."""
        names = listed(
            (each.with_article if each.id in ("f1", "f_beta") else each.phrase for each in self.reported), 40
        )
        yield "The detections were matched with the labeled objects and summarized by ", metric_name(names), "."
        yield (
            "An object counted as found when a detection of its own class matched it, and as missed when no detection "
            "did; a detection that matched no object was a false detection."
        )
        if not self.detector.only_class:
            yield (
                "A detection with the wrong class counted against the recall of the object’s class and the precision "
                "of the class predicted."
            )
            yield (
                "The background is not a class and entered no average; a macro average weights the classes equally, "
                "and a weighted average by their number of objects."
            )
        if any(result.metric.average == "micro" for result in self.reported):
            yield "A micro average pools the counts of the classes."
        yield metric_name(NOT_DEFINED)
        largest = max(self.matrix.class_sizes, key=self.matrix.class_sizes.__getitem__)
        uncertain = [*self.reported, *([self.detector["recall", largest]] if self.has_class_table else [])]
        if sentence := interval_methods_sentence(self.draft, uncertain):
            yield sentence
            yield "The intervals treat objects as independent, so they may be too narrow where an image holds several."

    def opening(self) -> None:
        draft = self.draft
        has_counts = draft.includes("counts") and (self.parts.is_grid or bool(self.detector.mistaken))
        has_figure = draft.depth != "brief" and self.parts.is_grid and draft.includes("figures")
        has_figure = has_figure and not (draft.settings.is_abridged and has_counts and draft.depth != "full")
        refs = [Ref("counts")] * (has_counts and self.parts.is_grid) + [Ref("heat-map", "figure")] * has_figure
        shown_in = (" (", list(joined([[ref] for ref in refs], " and ")), ")") if refs else ""
        draft.heading("Detection Results")
        draft.say(
            self.said.tested(),
            skipped_sentence(draft),
            approximate_sentence(draft),
            prompt("State the number of images, and the confidence and IoU thresholds of the matrix."),
            self.said.outcome(self.said.subject, shown_in),
            (Ref("counts"), " lists the largest confusions.") if has_counts and not self.parts.is_grid else "",
            key="opening",
        )
        if has_counts:
            self._counts() if self.parts.is_grid else self.parts.confusion_table([self.size_note])
        if has_figure:
            self._heat_map()

    def _counts(self) -> None:
        """The corner has no total, since objects and false detections do not add up to a sample."""
        matrix, place = self.matrix, self.place
        rows = self._used_cells()

        def cell(row: int, column: int) -> str:
            count = f"{rows[row][column]:,}"
            if row == column == place:
                return DASH
            return unbroken(f"{count} ({cell_tag(row, column, 1 - place)})") if matrix.size == 2 else count

        body = [
            [label, *(cell(row, column) for column in range(matrix.size)), f"{sum(rows[row]):,}"]
            for row, label in enumerate(self.parts.labels)
        ]
        body.append(["Total", *(f"{sum(column):,}" for column in zip(*rows, strict=True)), ""])
        note = [
            self.size_note,
            f"{self.layout}, and its row holds false detections. The dash marks true negatives, which do not exist.",
            "TP = true positives; FN = false negatives; FP = false positives." if matrix.size == 2 else "",
        ]
        title = self.draft.titled(f"{self.draft.terms.matrix} for {self.parts.of_model}")
        self.draft.table("counts", title, [*self.parts.headings(), "Total"], body, note)

    def _used_cells(self) -> tuple[tuple[int, ...], ...]:
        return tuple(
            tuple(0 if row == column == self.place else count for column, count in enumerate(counts))
            for row, counts in enumerate(self.matrix.rows)
        )

    def _heat_map(self) -> None:
        terms, detector = self.draft.terms, self.detector
        plot = HeatMap(self.matrix.labels, self._used_cells(), f"{terms.predicted} class", f"{terms.actual} class")
        description = (
            f"Heat map of the counts, with {detector.found:,} of {detector.objects:,} objects on the diagonal."
        )
        note = [
            "Numbers are counts. Darker cells hold a larger share of their row.",
            f"{self.layout}, and its row holds false detections. Their shared cell is not used.",
        ]
        self.draft.figure(
            "heat-map", self.draft.titled_for_model(f"Heat Map of the {terms.matrix}"), plot, description, note
        )

    def normalised(self) -> None:
        draft = self.draft
        if not self.parts.is_grid or not draft.includes("normalised"):
            return
        sizes = self.matrix.class_sizes
        decimals = draft.conventions.decimals
        rows = [
            [
                isolated(label),
                *(unbroken(percent(Fraction(count, size), decimals)) if size else DASH for count in counts),
                f"{size:,}",
            ]
            for label, counts in zip(self.matrix.labels, self.matrix.rows, strict=True)
            if (size := sizes.get(label)) is not None
        ]
        note = [
            self.size_note,
            f"{self.layout}. False detections belong to no labeled object and are not shown.",
            "Percentages may not total 100 because of rounding.",
            "A dash marks a class with no objects." if 0 in sizes.values() else "",
        ]
        draft.say((Ref("normalised"), " gives what became of each class’s objects, in percentages."))
        title = draft.titled_for_model(f"Predictions as Percentages of Each {draft.terms.actual} Class")
        draft.table("normalised", title, [*self.parts.headings(), italic("n")], rows, note)

    def performance(self) -> None:
        draft = self.draft
        is_brief = draft.depth == "brief"
        has_table = draft.depth == "full" or not draft.settings.is_abridged
        stated = self.reported if draft.conventions.metric_ids else self.reported[:3]
        draft.say(
            (Ref("performance"), f" summarizes the {draft.terms.subject}’s performance.") if has_table else "",
            *values_sentences(draft, stated),
            *([self.said.main_error(), self.said.extremes(), self.said.small_class()] if is_brief else ()),
            key="performance",
        )
        draft.caveat(metric_name(OTHER_VALUES))
        if not has_table:
            return
        note: list[Piece] = [self.size_note]
        if any(result.metric.average for result in self.reported):
            note.append("The background is left out of the averages.")
        if scale := draft.settings.scale:
            note += [f"Ratings follow {isolated(scale.source)}.", prompt("Add this source to your reference list.")]
        title = draft.titled(f"Detection Performance of {self.parts.of_model}")
        metric_table(draft, "performance", title, self.reported, note, self._interpret)

    def _interpret(self, result: Result) -> Piece:
        scale = self.draft.settings.scale
        rating = scale.word(result.number) if scale and result.metric.is_rated else None
        return (f"{isolated(capitalised(rating))}: ", result.meaning) if rating else result.meaning

    def discussion(self) -> None:
        draft = self.draft
        has_figure = draft.depth == "full" and not self.detector.only_class and draft.includes("figures")
        is_whole = len(self.matrix.class_sizes) <= MOST_PRINTED_ROWS
        first = next(iter(self.matrix.class_sizes))
        precision, recall = (self.detector[metric_id, first].phrase for metric_id in ("precision", "recall"))
        which = "each class" if is_whole else f"the {MOST_PRINTED_ROWS} classes with the lowest {recall}"
        plotted = f"{precision} and {recall} of {which}"
        told = "Say what the errors have in common, such as small, hidden, or unlabeled objects."
        if self.detector.is_perfect:
            told = "State how you made sure that none of these images was used in training."
        draft.heading("Discussion")
        draft.say(
            (Ref("classes"), " reports each class separately.") if self.has_class_table else "",
            (Ref("by-class", "figure"), f" plots the {plotted}.") if has_figure else "",
            *self.said.discussion(),
            prompt(told),
            key="discussion",
        )
        if self.has_class_table:
            self.parts.class_table(self.size_note)
        if has_figure:
            self.parts.class_figure(f"{capitalised(plotted)}.")
