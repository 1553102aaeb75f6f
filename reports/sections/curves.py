"""Sentences and figures about scores, for one model and for several."""

from __future__ import annotations

from collections.abc import Callable, Mapping

from metrics.expression import Floats
from metrics.rounding import as_given
from metrics.scores.curves import ScoreCurve
from metrics.scores.evaluation import Threshold
from metrics.words import capitalised

from ..draft import Draft
from ..plots import Curves, Point, Series
from ..text.prose import Piece, Ref, metric_name, unbroken

MOST_CURVES = 12
_DIAGONAL = (0.0, 1.0), (0.0, 1.0)


def rule_of(threshold: Threshold) -> str:
    return unbroken(f"{'≥' if threshold.higher_is_positive else '≤'} {as_given(threshold.printed).replace('-', '−')}")


def optimism(threshold: Threshold) -> Piece:
    if not threshold.best_for:
        return ""
    return (
        "This threshold maximizes ",
        metric_name(threshold.best_for),
        " on these same data, so the results at it are optimistic.",
    )


def _series(name: str, points: tuple[Floats, Floats]) -> Series:
    x, y = (tuple(values.round(4).tolist()) for values in points)
    return Series(name, x, y)


def _is_drawn(curve: ScoreCurve) -> bool:
    return bool(curve.positives) and not curve.are_hard_labels


def can_draw(curves: Mapping[str, ScoreCurve]) -> bool:
    return any(map(_is_drawn, curves.values()))


def curve_figures(
    draft: Draft,
    curves: Mapping[str, ScoreCurve],
    *,
    with_calibration: bool,
    operating: tuple[Threshold, Point, Point | None] | None = None,
    share_prevalence: bool = True,
    of_one_model: bool = False,
) -> None:
    """ROC, precision-recall and calibration at full depth, one of the first two at standard, and none at brief.

    `operating` is the threshold with its point on the first two.
    """
    if draft.depth == "brief" or not draft.includes("figures") or not can_draw(curves):
        return
    figures = _CurveFigures(draft, curves, operating, draft.titled_for_model if of_one_model else draft.titled)
    s = figures.plural
    roc, steps = Ref("roc", "figure"), Ref("precision-recall", "figure")
    if draft.depth == "full":
        compared = (
            Ref("calibration", "figure"),
            " shows the calibration: On the diagonal, a probability matches the proportion observed.",
        )
        shown = roc, f" shows the ROC curve{s} and ", steps, f" the precision–recall curve{s}"
        better = "; nearer to the top left and the top right corner, respectively, is better."
        draft.say((shown, better), compared if with_calibration else "", key="curves")
        figures.roc()
        figures.precision_recall(share_prevalence)
        if with_calibration:
            figures.calibration()
    elif draft.conventions.metric_ids[:1] in (("average_precision",), ("macro_average_precision",)):
        draft.say(
            (steps, f" shows the precision–recall curve{s}; nearer to the top right corner is better."), key="curves"
        )
        figures.precision_recall(share_prevalence)
    else:
        draft.say((roc, f" shows the ROC curve{s}; nearer to the top left corner is better."), key="curves")
        figures.roc()


class _CurveFigures:
    def __init__(
        self,
        draft: Draft,
        curves: Mapping[str, ScoreCurve],
        operating: tuple[Threshold, Point, Point | None] | None,
        titled: Callable[[str], str],
    ) -> None:
        self.draft = draft
        self.titled = titled
        self.drawn = {name: curve for name, curve in curves.items() if _is_drawn(curve)}
        self.cut = f"Only the {MOST_CURVES} largest classes are drawn." if len(self.drawn) > MOST_CURVES else ""
        if self.cut:
            self.drawn = dict(sorted(self.drawn.items(), key=lambda item: -item[1].positives)[:MOST_CURVES])
        self.plural = "s" if len(self.drawn) > 1 else ""
        threshold = operating[0] if operating else None
        self.roc_point = operating[1] if operating else None
        self.steps_point = operating[2] if operating else None
        self.marked = f"The circle marks the threshold (score {rule_of(threshold)})." if threshold else ""

    def roc(self) -> None:
        plot = Curves(
            tuple(_series(name, curve.roc) for name, curve in self.drawn.items()),
            "False positive rate (1 − specificity)",
            "True positive rate (sensitivity)",
            Series("Chance", *_DIAGONAL),
            self.roc_point,
            bool(self.marked),
        )
        description = f"ROC curve{self.plural}: true positive rate against false positive rate."
        note = [self.marked, "The dotted diagonal is chance.", self.cut, "ROC = receiver operating characteristic."]
        self.draft.figure("roc", self.titled(f"ROC Curve{self.plural}"), plot, description, note)

    def precision_recall(self, share_prevalence: bool) -> None:
        first = next(iter(self.drawn.values()))
        prevalence = round(first.positives / first.n, 4)
        plot = Curves(
            tuple(_series(name, curve.precision_recall) for name, curve in self.drawn.items()),
            "Recall",
            "Precision",
            Series("Prevalence", (0.0, 1.0), (prevalence, prevalence)) if share_prevalence else None,
            self.steps_point,
            bool(self.marked),
        )
        guide = "The dotted line is the prevalence, which chance would score."
        note = [
            self.marked if self.steps_point else "",
            guide if share_prevalence else "Each class is scored against the rest.",
            self.cut,
        ]
        title = self.titled(f"Precision–Recall Curve{self.plural}")
        description = f"Precision–recall curve{self.plural}: precision against recall."
        self.draft.figure("precision-recall", title, plot, description, note)

    def calibration(self) -> None:
        plot = Curves(
            tuple(_series(name, curve.calibration) for name, curve in self.drawn.items()),
            "Mean predicted probability",
            "Observed proportion",
            Series("Perfect calibration", *_DIAGONAL),
            dotted=True,
        )
        bins = (
            f"{capitalised(self.draft.terms.cases)} are grouped into 10 bins of equal width; empty bins are not drawn."
        )
        description = "Observed proportion of positives against predicted probability."
        title = self.titled(f"Calibration Curve{self.plural}")
        self.draft.figure("calibration", title, plot, description, [bins, self.cut])
