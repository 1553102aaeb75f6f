"""The chapter of one confusion matrix. The scores chapter reuses its sections at the threshold."""

from __future__ import annotations

from fractions import Fraction

from metrics.confusion import cell_tag
from metrics.evaluation import MatrixEvaluation
from metrics.folds import Folds
from metrics.result import Result
from metrics.rounding import percent
from metrics.words import capitalised, class_name, isolated, listed

from ..chapter import Chapter
from ..document import Document
from ..plots import Dots, HeatMap
from ..prose import Cite, Piece, cite, in_sentence, italic, metric_name, prompt, unbroken
from .common import (
    DASH,
    MOST_ROWS,
    dash_notes,
    estimate_of,
    interval_cell,
    interval_heading,
    interval_methods_sentence,
    interval_note,
    metric_table,
    sample_note,
    skipped_sentence,
    value_cell,
    verbal_label,
    with_the,
)
from .folds import fold_section
from .matrix_meanings import meaning
from .matrix_narrative import MatrixNarrative

LARGEST_CONFUSIONS = 15
_LABELLED_HEADINGS = 5
_CELL_LEGEND = "TP = true positives; FN = false negatives; FP = false positives; TN = true negatives."
_GRADED = ("accuracy", "precision", "recall", "specificity", "npv", "f1", "balanced_accuracy")


def matrix_chapter(chapter: Chapter, evaluation: MatrixEvaluation, folds: Folds | None = None) -> Document:
    sections = MatrixSections(chapter, evaluation)
    if chapter.includes("methods"):
        chapter.heading("Evaluation Method")
        chapter.say(sections.methods(), interval_methods_sentence(chapter, sections.reported))
    chapter.heading("Classification Results")
    threshold = " and the decision threshold used" if evaluation.matrix.size == 2 else ""
    origin = prompt(f"State how the {chapter.terms.case}s were obtained{threshold}.")
    sections.counts(sections.narrative.sample(), skipped_sentence(chapter), origin)
    sections.normalised()
    sections.performance()
    sections.classes()
    if folds:
        fold_section(chapter, folds, "The other tables pool the folds.")
    chapter.worked_equations(sections.equations())
    sections.wilson_equation()
    return chapter.finish()


class MatrixSections:
    def __init__(self, chapter: Chapter, evaluation: MatrixEvaluation, condition: Piece = "") -> None:
        """`condition`, such as the threshold, is repeated in the note of every table."""
        self.chapter, self.results, self.matrix, self.terms = chapter, evaluation, evaluation.matrix, chapter.terms
        self.narrative = MatrixNarrative(chapter, evaluation)
        self.condition = condition
        self.of_model = chapter.subject(in_title=True)
        self.labels = [isolated(label) for label in self.matrix.labels]
        self.reported = [evaluation[metric_id] for metric_id in self._reported_ids() if metric_id in evaluation]

    def _reported_ids(self) -> list[str]:
        agreement = ["mcc", "kappa", "kappa_linear", "kappa_quadratic"]
        if self.matrix.size > 2:
            averages = ["macro_precision", "macro_recall", "macro_f1", "weighted_f1"]
            return ["accuracy", "balanced_accuracy", *averages, *agreement]
        medical = self.terms.subject == "test"
        return [
            *("accuracy", "precision", "recall", "specificity"),
            *(["npv"] if medical else []),
            "f1",
            *(["f_beta"] if self.results.options.beta != 2 else []),
            *(["lr_positive", "lr_negative", "dor"] if medical else []),
            *agreement,
            *("adjusted_precision", "adjusted_npv"),
        ]

    def _sample_note(self) -> list[Piece]:
        return [sample_note(self.chapter, self.matrix.n, isolated(self.matrix.positive or "")), self.condition]

    def methods(self) -> Piece:
        terms, many = self.terms, self.matrix.size > 2
        shares = (
            f"accuracy, {terms.word('precision')}, {terms.word('recall')}, {'' if many else 'specificity, '}and the "
        )
        return [
            f"The predictions of {self.chapter.subject()} were compared with the {terms.actual.lower()} classes and "
            f"summarized by {shares}",
            metric_name("F1 score"),
            (", following ", Cite(("congalton1991",), in_sentence=True)) if terms.subject == "map" else "",
            ". Each class was scored against the rest; a macro average weights the classes equally, and a weighted "
            "average by their size"
            if many
            else "",
            ". Agreement beyond chance was measured by the Matthews correlation coefficient, or MCC ",
            cite("gorodkin2004" if many else "matthews1975"),
            ", and by Cohen’s κ ",
            cite("cohen1960"),
            (". For weighted κ ", cite("cohen1968"), f", the classes were ordered {listed(self.labels, 12)}")
            if self.results.options.ordered
            else "",
            ". Accuracy was compared with the share of the largest class by a one-sided exact binomial test.",
        ]

    def counts(self, *opening: Piece) -> None:
        chapter, narrative, actual = self.chapter, self.narrative, self.terms.actual.lower()
        is_grid = self.matrix.size <= MOST_ROWS
        has_table = chapter.includes("counts") and (is_grid or narrative.errors)
        shows = f"compares the predictions with the {actual} classes" if is_grid else "lists the largest confusions"
        chapter.say(*opening, f"{chapter.next_table} {shows}." if has_table else "", narrative.error_summary())
        if has_table:
            self._count_table() if is_grid else self._confusion_table()

    def _headings(self) -> list[str]:
        labelled = self.matrix.size <= _LABELLED_HEADINGS
        names = (label.lower() if label in ("Positive", "Negative") else label for label in self.labels)
        columns = [f"{self.terms.predicted} {name}" for name in names] if labelled else self.labels
        return [f"{self.terms.actual} class", *columns]

    def _orientation(self) -> str:
        return f"Rows are {self.terms.actual.lower()} classes and columns are predictions."

    def _count_table(self) -> None:
        matrix, positive = self.matrix, self.matrix.positive_index

        def cell(row: int, column: int) -> str:
            count = f"{matrix.rows[row][column]:,}"
            return unbroken(f"{count} ({cell_tag(row, column, positive)})") if matrix.size == 2 else count

        rows = [
            [label, *(cell(row, column) for column in range(matrix.size)), f"{matrix.actual_totals[row]:,}"]
            for row, label in enumerate(self.labels)
        ]
        rows.append(["Total", *(f"{total:,}" for total in matrix.predicted_totals), f"{matrix.n:,}"])
        note = [*self._sample_note(), self._orientation(), _CELL_LEGEND if matrix.size == 2 else ""]
        self.chapter.table(
            "counts", f"{self.terms.matrix} for {self.of_model}", [*self._headings(), "Total"], rows, note
        )

    def _confusion_table(self) -> None:
        sizes, decimals = (
            dict(zip(self.matrix.labels, self.matrix.actual_totals, strict=True)),
            self.chapter.conventions.decimals,
        )
        rows = [
            [
                isolated(c.actual),
                isolated(c.predicted),
                f"{c.count:,}",
                percent(Fraction(c.count, sizes[c.actual]), decimals),
            ]
            for c in self.matrix.confusions(LARGEST_CONFUSIONS)
        ]
        header: list[Piece] = [
            f"{self.terms.actual} class",
            f"{self.terms.predicted} class",
            italic("n"),
            "% of the class",
        ]
        self.chapter.table("counts", f"Largest Confusions of {self.of_model}", header, rows, self._sample_note(), [1])

    def normalised(self) -> None:
        chapter, matrix, terms = self.chapter, self.matrix, self.terms
        if matrix.size > MOST_ROWS:
            return
        has_table, has_figure = chapter.includes("normalised"), chapter.includes("figures")
        whose = f"each {terms.actual.lower()} class"
        chapter.say(
            f"{chapter.next_table} gives the predictions as percentages of {whose}, so that its diagonal holds "
            f"each class’s {terms.word('recall')}."
            if has_table
            else "",
            f"{chapter.next_figure} shows the counts as a heat map." if has_figure else "",
        )
        if has_table:
            decimals = chapter.conventions.decimals
            rows = [
                [
                    label,
                    *(unbroken(percent(Fraction(count, total), decimals)) if total else DASH for count in row),
                    f"{total:,}",
                ]
                for label, row, total in zip(self.labels, matrix.rows, matrix.actual_totals, strict=True)
            ]
            empty = f"A dash marks a class with no {terms.case}s." if 0 in matrix.actual_totals else ""
            note = [
                *self._sample_note(),
                self._orientation(),
                "Percentages may not total 100 because of rounding.",
                empty,
            ]
            title = f"Predictions as Percentages of Each {terms.actual} Class"
            chapter.table("normalised", title, [*self._headings(), italic("n")], rows, note)
        if has_figure:
            plot = HeatMap(matrix.labels, matrix.rows, f"{terms.predicted} class", f"{terms.actual} class")
            description = f"Heat map of the counts, with {matrix.correct:,} of {matrix.n:,} on the diagonal."
            note = [f"Numbers are counts. Darker cells hold a larger share of {whose}.", self.condition]
            chapter.figure("heat-map", f"Heat Map of the {terms.matrix}", plot, description, note)

    def performance(self) -> None:
        chapter, narrative, scale = self.chapter, self.narrative, self.chapter.settings.scale
        chapter.say(*narrative.accuracy(chapter.next_table))
        chapter.say(*narrative.trade_off())
        chapter.say(*narrative.agreement())
        note = self._sample_note()
        if scale and self.results.beats_baseline:
            note += [f"Ratings follow {isolated(scale.source)}.", prompt("Add this source to your reference list.")]
        elif scale:
            note.append("Ratings are withheld because accuracy did not exceed the baseline.")
        metric_table(
            chapter,
            "performance",
            f"Classification Performance of {self.of_model}",
            self.reported,
            self._interpret,
            note,
        )

    def _interpret(self, result: Result) -> Piece:
        label = verbal_label(result, "" if result.id.startswith("kappa") else "shift in odds")
        if label and self.results.beats_baseline:
            return label
        text, scale = meaning(result, self.results, self.terms), self.chapter.settings.scale
        is_graded = result.id in _GRADED or result.id.startswith(("macro_", "weighted_"))
        rating = scale.word(result.number) if scale and is_graded and self.results.beats_baseline else None
        pieces = metric_name(text) if result.id.endswith("_f1") else text
        return (f"{isolated(capitalised(rating))}: ", pieces) if rating else pieces

    def classes(self) -> None:
        chapter = self.chapter
        has_table, has_figure = self.matrix.size > 2 and chapter.includes("classes"), chapter.includes("figures")
        shown = f"{self.terms.word('precision')} and {self.terms.word('recall')}"
        which = (
            "each class"
            if self.matrix.size <= MOST_ROWS
            else f"the {MOST_ROWS} classes with the lowest {self.terms.word('recall')}"
        )
        if has_table:
            chapter.heading("Results by Class")
        chapter.say(
            f"{chapter.next_table} reports each class separately." if has_table else "",
            *(self.narrative.classes() if has_table else ()),
            f"{chapter.next_figure} plots the {shown} of {which} with their intervals." if has_figure else "",
        )
        if has_table:
            self._class_table()
        if has_figure:
            self._class_figure(f"{capitalised(shown)} of {which}, with confidence intervals.")

    def _class_table(self) -> None:
        chapter, results, ids = self.chapter, self.results, ("precision", "recall", "f1")
        by_class = [[results[metric_id, label] for metric_id in ids] for label in self.matrix.labels]
        averages = [[results[f"{kind}_{metric_id}"] for metric_id in ids] for kind in ("macro", "weighted")]

        def cells(row: list[Result]) -> list[str]:
            return [cell for result in row for cell in (value_cell(result), interval_cell(result))]

        rows = [
            [label, f"{n:,}", *cells(row)]
            for label, n, row in zip(self.labels, self.matrix.actual_totals, by_class, strict=True)
        ]
        rows += [
            [f"{kind} average", "", *cells(row)] for kind, row in zip(("Macro", "Weighted"), averages, strict=True)
        ]
        names = [self.terms.name(by_class[0][0]), self.terms.name(by_class[0][1]), "F1"]
        header = [
            "Class",
            italic("n"),
            *(cell for name in names for cell in (metric_name(name), interval_heading(chapter))),
        ]
        shown = [result for row in (*by_class, *averages) for result in row]
        note = [
            *self._sample_note(),
            interval_note(chapter, shown),
            *dash_notes(chapter, shown),
            *(result.note for result in averages[0] + averages[1]),
        ]
        chapter.table("classes", f"Performance of {self.of_model} by Class", header, rows, note)

    def _class_figure(self, description: str) -> None:
        labels = list(self.matrix.labels)
        if len(labels) > MOST_ROWS:
            recalls = [self.results["recall", label] for label in labels]
            lowest = sorted((r for r in recalls if r.exact is not None), key=lambda result: result.number)
            labels = [str(result.of) for result in lowest[:MOST_ROWS]]
        series = tuple(
            (
                capitalised(self.terms.word(metric_id)),
                tuple(estimate_of(self.results[metric_id, label]) for label in labels),
            )
            for metric_id in ("precision", "recall")
        )
        missing = "An undefined value is not drawn." if any(None in estimates for _, estimates in series) else ""
        note = [f"Bars are {self.chapter.conventions.level} confidence intervals.", missing, self.condition]
        title = f"{series[0][0].title()} and {series[1][0].title()} by Class".replace("’S", "’s")
        self.chapter.figure("by-class", title, Dots(tuple(labels), series, "Proportion", "Class"), description, note)

    def equations(self) -> list[tuple[Piece, Result]]:
        equations: list[tuple[Piece, Result]] = [
            (with_the(self.terms.name(result)), result) for result in self.reported
        ]
        if self.matrix.size > 2:
            label = self.matrix.largest_classes[0]
            examples = [self.results[metric_id, label] for metric_id in ("precision", "recall", "f1")]
            equations[1:1] = [
                ((metric_name(with_the(self.terms.name(result))), f" of one class, {class_name(label)}"), result)
                for result in examples
            ]
        return equations

    def wilson_equation(self) -> None:
        accuracy = self.results["accuracy"]
        if self.chapter.includes("equations") and accuracy.interval_workings:
            name = in_sentence(self.terms.name(accuracy))
            subject = f"the {self.chapter.conventions.level} Wilson interval for the {name}"
            self.chapter.equation(subject, accuracy.interval_workings)
