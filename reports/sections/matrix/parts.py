"""The tables, figures and equations of one confusion matrix. The scores section reuses them at its threshold."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Sequence
from fractions import Fraction

from metrics.analysis import ClassStanding
from metrics.limits import MOST_PRINTED_ROWS
from metrics.matrix import binary
from metrics.matrix.confusion import cell_tag
from metrics.matrix.evaluation import MatrixEvaluation
from metrics.result import Result
from metrics.rounding import percent
from metrics.words import capitalised, class_name, isolated
from reports.text.prose import Piece, Ref, italic, metric_name, portion, prompt, unbroken

from ...draft import Draft
from ...plots import Dots, HeatMap
from ...tables import (
    DASH,
    dash_notes,
    estimate_of,
    interpretation,
    interval_cell,
    interval_heading,
    interval_note,
    metric_table,
    narrow_interval_note,
    prints_interval,
    sample_note,
    value_cell,
)
from .discussion import Discussion
from .naming import values_sentences
from .narrative import MatrixNarrative
from .reported import AGREEMENT, method_sentences, usual_ids

LARGEST_CONFUSIONS = 15
_LABELLED_HEADINGS = 5
_CELL_LEGEND = "TP = true positives; FN = false negatives; FP = false positives; TN = true negatives."


class MatrixParts:
    def __init__(self, draft: Draft, evaluation: MatrixEvaluation, condition: Piece = "") -> None:
        """`condition`, such as the threshold, is repeated in the note of every table."""
        self.draft = draft
        self.results = evaluation
        self.matrix = evaluation.matrix
        self.terms = draft.terms
        self.narrative = MatrixNarrative(draft, evaluation)
        self.condition = condition
        self.of_model = draft.subject(in_title=True)
        self.labels = [isolated(label) for label in self.matrix.labels]
        self.reported = evaluation.chosen(draft.conventions, usual_ids(draft, evaluation))

    def table_note(self) -> list[Piece]:
        return [sample_note(self.draft, self.matrix.n, isolated(self.matrix.positive or "")), self.condition]

    def methods(self) -> Iterator[Piece]:
        return method_sentences(self.draft, self.results, self.reported)

    @property
    def is_grid(self) -> bool:
        return self.matrix.size <= MOST_PRINTED_ROWS

    @property
    def has_counts(self) -> bool:
        return self.draft.includes("counts") and (self.is_grid or self.matrix.correct < self.matrix.n)

    def counts(self, *opening: Piece, key: str = "") -> None:
        actual = self.terms.actual.lower()
        shows = (
            f"compares the predictions with the {actual} classes" if self.is_grid else "lists the largest confusions"
        )
        mention = (Ref("counts"), f" {shows}.") if self.has_counts else ""
        self.draft.say(*opening, mention, self.narrative.error_summary(), key=key)
        self.counts_table()

    def counts_table(self) -> None:
        if self.has_counts:
            self._count_table() if self.is_grid else self.confusion_table(self.table_note())

    def headings(self) -> list[str]:
        labelled = self.matrix.size <= _LABELLED_HEADINGS
        names = (label.lower() if label in ("Positive", "Negative") else label for label in self.labels)
        columns = [f"{self.terms.predicted} {name}" for name in names] if labelled else self.labels
        return [f"{self.terms.actual} class", *columns]

    def _orientation(self) -> str:
        return f"Rows are {self.terms.actual.lower()} classes and columns are predictions."

    def _count_table(self) -> None:
        matrix = self.matrix
        positive = self.matrix.positive_index

        def cell(row: int, column: int) -> str:
            count = f"{matrix.rows[row][column]:,}"
            return unbroken(f"{count} ({cell_tag(row, column, positive)})") if matrix.size == 2 else count

        rows = [
            [label, *(cell(row, column) for column in range(matrix.size)), f"{matrix.actual_totals[row]:,}"]
            for row, label in enumerate(self.labels)
        ]
        rows.append(["Total", *(f"{total:,}" for total in matrix.predicted_totals), f"{matrix.n:,}"])
        note = [*self.table_note(), self._orientation(), _CELL_LEGEND if matrix.size == 2 else ""]
        title = self.draft.titled(f"{self.terms.matrix} for {self.of_model}")
        self.draft.table("counts", title, [*self.headings(), "Total"], rows, note)

    def confusion_table(self, note: Sequence[Piece]) -> None:
        sizes = dict(zip(self.matrix.labels, self.matrix.actual_totals, strict=True))
        decimals = self.draft.conventions.decimals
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
        title = self.draft.titled(f"Largest Confusions of {self.of_model}")
        self.draft.table("counts", title, header, rows, note, [1])

    def normalised(self) -> None:
        draft = self.draft
        matrix = self.matrix
        terms = self.terms
        if matrix.size > MOST_PRINTED_ROWS:
            return
        has_table, has_figure = draft.includes("normalised"), draft.includes("figures")
        whose = f"each {terms.actual.lower()} class"
        draft.say(
            (
                Ref("normalised"),
                f" gives the predictions as percentages of {whose}, so that its diagonal holds "
                f"each class’s {binary.recall.phrase(terms)}.",
            )
            if has_table
            else "",
            (Ref("heat-map", "figure"), self._shading()) if has_figure else "",
            key="percentages",
        )
        if has_table:
            decimals = draft.conventions.decimals
            rows = [
                [
                    label,
                    *(unbroken(percent(Fraction(count, total), decimals)) if total else DASH for count in row),
                    f"{total:,}",
                ]
                for label, row, total in zip(self.labels, matrix.rows, matrix.actual_totals, strict=True)
            ]
            empty = f"A dash marks a class with no {terms.cases}." if 0 in matrix.actual_totals else ""
            note = [
                *self.table_note(),
                self._orientation(),
                "Percentages may not total 100 because of rounding.",
                empty,
            ]
            title = draft.titled_for_model(f"Predictions as Percentages of Each {terms.actual} Class")
            draft.table("normalised", title, [*self.headings(), italic("n")], rows, note)
        if has_figure:
            self.heat_map()

    def _shading(self) -> str:
        """Ends the sentence that mentions the heat map."""
        on_diagonal = portion(self.matrix.correct, self.matrix.n, self.terms.case, self.terms.cases)
        return f" shades the counts, with {on_diagonal} on the diagonal of correct predictions."

    def heat_map(self) -> None:
        matrix = self.matrix
        terms = self.terms
        plot = HeatMap(matrix.labels, matrix.rows, f"{terms.predicted} class", f"{terms.actual} class")
        description = f"Heat map of the counts, with {matrix.correct:,} of {matrix.n:,} on the diagonal."
        shades = f"Numbers are counts. Darker cells hold a larger share of each {terms.actual.lower()} class."
        title = self.draft.titled_for_model(f"Heat Map of the {terms.matrix}")
        self.draft.figure("heat-map", title, plot, description, [shades, self.condition])

    def performance(self, already_said: Sequence[Result] = ()) -> None:
        draft = self.draft
        narrative = self.narrative
        draft.say(*narrative.accuracy(Ref("performance")), key="performance")
        draft.say(*narrative.trade_off(), key="trade-off")
        narrated = (
            ("precision", "recall", "f1") if self.matrix.size == 2 else ("macro_precision", "macro_recall", "macro_f1")
        )
        narrated_too = ("accuracy", "adjusted_precision", *AGREEMENT, *narrated)
        chosen = [each for each in self.reported if each.id in draft.conventions.metric_ids]
        others = [each for each in chosen if each.id not in narrated_too and each not in already_said]
        draft.say(*values_sentences(draft, others), *narrative.agreement(self.reported), key="agreement")
        self.performance_table(self.reported)

    def performance_table(self, results: Sequence[Result]) -> None:
        draft = self.draft
        scale = draft.settings.scale
        note = self.table_note()
        if scale and self.results.beats_baseline:
            note += [f"Ratings follow {isolated(scale.source)}.", prompt("Add this source to your reference list.")]
        elif scale:
            note.append("Ratings are withheld because accuracy did not exceed the baseline.")
        note.append(narrow_interval_note(draft, results, self.matrix.n))
        title = draft.titled(f"Classification Performance of {self.of_model}")
        metric_table(draft, "performance", title, results, note, self._interpret)

    def discussion(self) -> None:
        """At full depth, where the results themselves have been given."""
        said = Discussion(self.draft, self.results, ())
        self.draft.heading("Discussion")
        if self.matrix.size == 2:
            self.draft.say(*said.two_classes(), said.verdict(), said.leakage(), key="discussion")
        else:
            self.draft.say(*said.many_classes(), said.verdict(), said.cause(), said.leakage(), key="discussion")

    def _interpret(self, result: Result) -> Piece:
        # A word such as "fair" would praise a model that does no better than guessing the largest class.
        may_praise = self.results.beats_baseline
        if may_praise and result.published_word and self.draft.depth != "brief":
            return interpretation(result)
        scale = self.draft.settings.scale
        rating = scale.word(result.number) if scale and result.metric.is_rated and may_praise else None
        meaning = result.meaning
        return (f"{isolated(capitalised(rating))}: ", meaning) if rating else meaning

    def classes(self) -> None:
        draft = self.draft
        has_table = self.matrix.size > 2 and draft.includes("classes")
        has_figure = draft.includes("figures")
        shown = f"{binary.precision.phrase(self.terms)} and {binary.recall.phrase(self.terms)}"
        which = (
            "each class"
            if self.matrix.size <= MOST_PRINTED_ROWS
            else f"the {MOST_PRINTED_ROWS} classes with the lowest {binary.recall.phrase(self.terms)}"
        )
        bars = " with their intervals" if draft.conventions.with_intervals else ""
        if has_table:
            draft.heading("Results by Class")
        draft.say(
            (Ref("classes"), " reports each class separately.") if has_table else "",
            *(self.narrative.classes() if has_table else ()),
            (Ref("by-class", "figure"), f" plots the {shown} of {which}{bars}.") if has_figure else "",
            key="classes",
        )
        if has_table:
            self.class_table()
        if has_figure:
            self.class_figure(f"{capitalised(shown)} of {which}{bars}.")

    def class_table(self, size_note: Piece = "") -> None:
        draft = self.draft
        results = self.results
        ids = ("precision", "recall", "f1")
        sizes = self.matrix.class_sizes
        by_class = [[results[metric_id, label] for metric_id in ids] for label in sizes]
        averages = [[results[f"{kind}_{metric_id}"] for metric_id in ids] for kind in ("macro", "weighted")]
        has_interval = [prints_interval(draft, result) for result in by_class[0]]
        shown = [result for row in (*by_class, *averages) for result in row]
        uncertain = [result for result in shown if prints_interval(draft, result)]

        def columns(pairs: Iterable[tuple[Piece, Piece]]) -> list[Piece]:
            return [cell for pair, both in zip(pairs, has_interval, strict=True) for cell in pair[: 1 + both]]

        def cells(row: list[Result]) -> list[Piece]:
            return columns(
                (value_cell(each), interval_cell(each) if prints_interval(draft, each) else "") for each in row
            )

        rows = [
            [isolated(label), f"{n:,}", *cells(row)] for (label, n), row in zip(sizes.items(), by_class, strict=True)
        ]
        rows += [
            [f"{kind} average", "", *cells(row)] for kind, row in zip(("Macro", "Weighted"), averages, strict=True)
        ]
        names = [by_class[0][0].title, by_class[0][1].title, "F1"]
        header = ["Class", italic("n"), *columns((metric_name(name), interval_heading(draft)) for name in names)]
        note = [
            size_note or sample_note(draft, self.matrix.n),
            self.condition,
            interval_note(uncertain),
            *dash_notes(shown, uncertain),
            *(result.note for result in averages[0] + averages[1]),
        ]
        draft.table("classes", draft.titled(f"Performance of {self.of_model} by Class"), header, rows, note)

    def class_figure(self, description: str) -> None:
        labels = list(self.matrix.class_sizes)
        if len(labels) > MOST_PRINTED_ROWS:
            recalls = self.results.findings.standing(ClassStanding, "recall").defined
            lowest = sorted(recalls, key=lambda result: result.number)
            labels = [str(result.of) for result in lowest[:MOST_PRINTED_ROWS]]
        series = tuple(
            (
                self.results[metric_id, labels[0]].title,
                tuple(estimate_of(self.results[metric_id, label]) for label in labels),
            )
            for metric_id in ("precision", "recall")
        )
        missing = "An undefined value is not drawn." if any(None in estimates for _, estimates in series) else ""
        conventions = self.draft.conventions
        bars = f"Bars are {conventions.level} confidence intervals." if conventions.with_intervals else ""
        note = [bars, missing, self.condition]
        title = f"{series[0][0].title()} and {series[1][0].title()} by Class".replace("’S", "’s")
        plot = Dots(tuple(labels), series, "Proportion", "Class")
        self.draft.figure("by-class", self.draft.titled_for_model(title), plot, description, note)

    def equations(self, results: Sequence[Result]) -> None:
        """One class's own working comes before the first average that is made of such values."""
        draft = self.draft
        sizes = self.matrix.class_sizes
        label = max(sizes, key=sizes.__getitem__)
        bases = [result.metric.base for result in results if result.metric.base and result.id in self.results]
        for index, result in enumerate(results):
            if bases and (result.metric.base in bases or (index and draft.depth == "full")):
                for metric_id in dict.fromkeys(bases):
                    own = self.results[metric_id, label]
                    draft.worked(own, (metric_name(own.with_article), f" of one class, {class_name(label)}"))
                bases = []
            draft.worked(result)
