"""A detector's matrix. Its background holds missed objects and false detections, and there are no true negatives."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import replace
from functools import cached_property, partial
from typing import Any

from ..analysis import ClassStanding, Finding, Findings
from ..conventions import Conventions
from ..expression import Symbol
from ..intervals import of_proportion
from ..meanings import share_of
from ..notice import Notice
from ..result import Metric, Result
from ..results import Results
from ..scope import WHOLE, Scope
from ..study.evaluation import ModelEvaluation
from ..words import counted, isolated
from ..working import formula_of
from . import binary, overall
from .averages import AVERAGES, Classes, micro
from .cautions import matrix_cautions
from .confusion import ConfusionMatrix, Counts, specimen_matrix
from .evaluation import MatrixEvaluation, MatrixOptions
from .findings import CONFUSIONS_KEPT, Confusions, DetectionErrors, Imbalance, NeverPredicted, of_class_sizes

WRONG_K = Symbol("FP", "k", "wrong detections of class k")
UNFOUND_K = Symbol("FN", "k", "objects of class k that were not found")
NO_TRUE_NEGATIVES = "a detector has no true negatives"
FLOODED = (
    "There are more false detections than objects, so the precision is low. Recent versions of Ultralytics count the "
    "matrix at a confidence of .001 unless told otherwise. For a matrix of the detections that you would use, run "
    "model.val(conf=0.25) and take that one."
)
WHY_ULTRALYTICS_DIFFERS = (
    "Ultralytics prints precision and recall at the confidence where the mean F1 peaks, but counts its matrix at one "
    "fixed confidence and overlap (IoU), so the two need not agree."
)


def _undefined(metric: Metric[Any], specimen: object) -> Metric[Any]:
    """Its formula in symbols only, since no number can stand for TN."""
    formula = formula_of(metric.formula(specimen)).unless(NO_TRUE_NEGATIVES)
    return replace(metric, formula=lambda _: formula, in_scikit_learn="", note=None, applies=None)


def _f1_says(result: Result[Counts]) -> str:
    unfound, wrong = result.data.fn.value, result.data.fp.value
    if not result.number:
        template = "No {own} object was found"
    elif unfound == wrong:
        template = "Equal to both {precision} and {recall}"
    elif unfound > wrong:
        template = "Limited mainly by {recall}: {own} objects that were not found"
    else:
        template = "Limited mainly by {precision}: wrong {own} detections"
    return binary.saying(template)(result)


def _f_beta_says(result: Result[Counts]) -> str:
    c = result.data
    is_like_f1 = not result.number or c.fn.value == c.fp.value or c.beta.value == 1
    return _f1_says(result) if is_like_f1 or binary.f_beta.says is None else binary.f_beta.says(result)


_POOLED: dict[str, Callable[[Result[Classes]], str]] = {
    "precision": lambda result: share_of(result, "detection", "right"),
    "recall": lambda result: share_of(result, "object", "found"),
    "f1": lambda result: "Every object and every detection counts the same, whatever its class",
}


def _average(metric: Metric[Classes]) -> Metric[Classes]:
    if metric.base == "specificity":
        return _undefined(metric, AVERAGES.specimen())
    if metric.average != "micro":
        return metric
    # Detections and objects differ in number, so these no longer equal accuracy or each other.
    return replace(
        metric,
        definition=f"{metric.definition.partition('. ')[0]}.",
        formula=partial(micro, metric.base, fp_k=WRONG_K, fn_k=UNFOUND_K),
        says=_POOLED[metric.base],
        interval=None if metric.base == "f1" else of_proportion,
    )


_OF_A_CLASS: list[Metric[Counts]] = [
    replace(
        binary.precision,
        definition="Of the detections of a class, the share that were right.",
        says=binary.counting("{own} detection", "right"),
    ),
    replace(binary.recall, definition="Of the objects of a class, the share that were found."),
    replace(binary.f1, says=_f1_says),
    replace(binary.f_beta, says=_f_beta_says),
    replace(binary.fnr, says=binary.counting("{own} object", "not found")),
    *(_undefined(metric, binary.EACH_CLASS.specimen()) for metric in (binary.specificity, binary.mcc)),
]
_OF_THE_WHOLE: list[Metric[ConfusionMatrix]] = [
    *(_undefined(metric, specimen_matrix()) for metric in (overall.accuracy, overall.kappa)),
    _undefined(binary.mcc, binary.EACH_CLASS.specimen()),
    _undefined(binary.specificity, binary.EACH_CLASS.specimen()),
]
_AVERAGES = list(map(_average, AVERAGES.metrics))


class DetectorEvaluation(MatrixEvaluation):
    """Each of its `objects` was `found`, `mistaken` for another class or `missed`. `false` detections match none."""

    def __init__(self, matrix: ConfusionMatrix, conventions: Conventions, options: MatrixOptions) -> None:
        assert matrix.background is not None
        self.background = matrix.background
        place = matrix.labels.index(matrix.background)
        self.missed_of = {label: row[place] for label, row in zip(matrix.labels, matrix.rows, strict=True)}
        self.false_of = dict(zip(matrix.labels, matrix.rows[place], strict=True))
        unused = self.missed_of.pop(self.background)
        del self.false_of[self.background]
        self.objects = sum(matrix.class_sizes.values())
        self.found = matrix.correct - unused
        self.missed = sum(self.missed_of.values())
        self.mistaken = self.objects - self.found - self.missed
        self.false = sum(self.false_of.values())
        self.only_class = next(iter(matrix.class_sizes)) if matrix.size == 2 else None
        terms = replace(conventions.terms, case="object", cases="objects")
        super().__init__(matrix, replace(conventions, terms=terms), options)

    @property
    def is_perfect(self) -> bool:
        return self.found == self.objects and not self.false

    def counts_of(self, label: str) -> Counts:
        return self.counts[self.matrix.labels.index(label)]

    @cached_property
    def findings(self) -> Findings:
        sizes = self.matrix.class_sizes
        found: list[Finding] = [*of_class_sizes(self.matrix)]
        if undetected := [label for label in sizes if sizes[label] and self["precision", label].exact is None]:
            found.append(NeverPredicted(undetected))
        if not self.is_perfect:
            found.append(DetectionErrors(self.missed, self.false, self.mistaken))
        if self.mistaken:
            found.append(Confusions(self.matrix.confusions(CONFUSIONS_KEPT)))
        found += [ClassStanding([self[metric_id, label] for label in sizes]) for metric_id in ("recall", "f1")]
        return Findings(found)

    @property
    def notices(self) -> list[Notice]:
        others = [finding for finding in self.findings if not isinstance(finding, Imbalance)]
        terms = self.conventions.terms
        notices = [
            replace(each, message=terms.reworded(each.message)) for each in matrix_cautions(others, self.conventions)
        ]
        if uneven := self.findings.first(Imbalance):
            message = (
                f"The classes are imbalanced: {isolated(uneven.largest)} has {counted(uneven.most, 'object')} and "
                f"{isolated(uneven.smallest)} has {uneven.fewest:,}. A macro average counts them equally."
            )
            notices.append(Notice("imbalance", message))
        if self.is_flooded:
            notices.insert(0, Notice("low_confidence", FLOODED))
        return [Notice("detector_values", f"{WHY_ULTRALYTICS_DIFFERS} Say which you report."), *notices]

    @property
    def is_flooded(self) -> bool:
        """Whether it looks counted at a confidence near zero: many false detections, and few objects missed."""
        return self.false > self.objects > 5 * self.missed

    @property
    def headline_ids(self) -> tuple[str, ...]:
        return ("precision", "recall", "f1") if self.only_class else ("macro_precision", "macro_recall", "macro_f1")

    def as_evaluated(self, with_scores: Results | None = None) -> ModelEvaluation:
        return ModelEvaluation(
            kind="detection",
            results=self,
            usual_ids=self.headline_ids,
            leading_id=self.headline_ids[-1],
            n=self.objects,
            class_sizes=self.matrix.class_sizes,
            counted=self.conventions.terms.case,
        )

    def _overall(self, scope: Scope) -> list[Result]:
        return [
            *(self._of_class(self.only_class, WHOLE) if self.only_class else ()),
            *(metric.measure(self.classes, self.conventions) for metric in _AVERAGES),
            *(metric.measure(self.matrix, self.conventions) for metric in _OF_THE_WHOLE),
        ]

    def _each_class(self) -> list[Result]:
        return [result for label in self.matrix.class_sizes for result in self._of_class(label, Scope(label=label))]

    def _of_class(self, label: str, scope: Scope) -> list[Result]:
        return [metric.measure(self.counts_of(label), self.conventions, scope) for metric in _OF_A_CLASS]
