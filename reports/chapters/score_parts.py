"""Sentences and figures about scores, for one model and for several."""

from __future__ import annotations

from collections.abc import Mapping
from fractions import Fraction

from metrics.curves import ScoreCurve
from metrics.expression import Floats
from metrics.result import Result
from metrics.rounding import UNIT, as_given
from metrics.score_evaluation import Threshold

from ..chapter import Chapter
from ..plots import Curves, Point, Series
from ..prose import Piece, metric_name, unbroken

MOST_CURVES = 12
_DIAGONAL = (0.0, 1.0), (0.0, 1.0)


def rule_of(threshold: Threshold) -> str:
    return unbroken(f"{'≥' if threshold.higher_is_positive else '≤'} {as_given(threshold.value).replace('-', '−')}")


def optimism(threshold: Threshold) -> Piece:
    if not threshold.best_for:
        return ""
    return (
        "This threshold maximizes ",
        metric_name(threshold.best_for),
        " on these same data, so the results at it are optimistic.",
    )


def score_meaning(result: Result) -> str | None:
    """None for a result that is not about scores."""
    if result.id == "roc_auc":
        curve, (won, tied) = result.data, result.data.pairs
        ties = f", and {tied:,} tied" if tied else ""
        pairs = curve.positives * curve.negatives
        return (
            f"{won:,} of {pairs:,} positive–negative pair{'' if pairs == 1 else 's'} "
            f"{'was' if 1 in (won, pairs) else 'were'} ranked correctly{ties}"
        )
    if result.id == "average_precision":
        chance = Fraction(result.data.positives, result.data.n)
        side = "Above" if result.number > chance + 1e-12 else "Below" if result.number < chance - 1e-12 else "At"
        return f"{side} the baseline of {result.conventions.show(chance, UNIT)}, the prevalence"
    return {
        "log_loss": "Lower is better; confident mistakes cost the most",
        "brier": "Mean squared error of the probabilities; lower is better",
        "macro_roc_auc": "Mean AUC of the classes, each counting equally",
        "weighted_roc_auc": "Mean AUC of the classes, larger ones counting more",
        "macro_average_precision": "Mean average precision of the classes, each counting equally",
    }.get(result.id)


def _series(name: str, points: tuple[Floats, Floats]) -> Series:
    x, y = (tuple(values.round(4).tolist()) for values in points)
    return Series(name, x, y)


def curve_figures(
    chapter: Chapter,
    curves: Mapping[str, ScoreCurve],
    *,
    with_calibration: bool,
    operating: tuple[Threshold, Point, Point | None] | None = None,
    share_prevalence: bool = True,
) -> None:
    """ROC, precision-recall and calibration. `operating` is the threshold with its point on the first two."""
    drawn = {name: curve for name, curve in curves.items() if curve.positives and not curve.are_hard_labels}
    if not chapter.includes("figures") or not drawn:
        return
    cut = f"Only the {MOST_CURVES} largest classes are drawn." if len(drawn) > MOST_CURVES else ""
    if cut:
        drawn = dict(sorted(drawn.items(), key=lambda item: -item[1].positives)[:MOST_CURVES])
    s, first = "s" if len(drawn) > 1 else "", next(iter(drawn.values()))
    calibration = (
        f" {chapter.figure_after(2)} compares the predicted probabilities with the observed proportions."
        if with_calibration
        else ""
    )
    chapter.say(
        f"{chapter.next_figure} shows the ROC curve{s} and {chapter.figure_after(1)} the precision–recall "
        f"curve{s}.{calibration}"
    )
    threshold, roc_point, pr_point = operating or (None, None, None)
    marked = f"The circle marks the threshold (score {rule_of(threshold)})." if threshold else ""
    rates = "False positive rate (1 − specificity)", "True positive rate (sensitivity)"
    roc = Curves(
        tuple(_series(name, curve.roc) for name, curve in drawn.items()),
        *rates,
        Series("Chance", *_DIAGONAL),
        roc_point,
        bool(operating),
    )
    note = [marked, "The dotted diagonal is chance.", cut, "ROC = receiver operating characteristic."]
    chapter.figure("roc", f"ROC Curve{s}", roc, f"ROC curve{s}: true positive rate against false positive rate.", note)
    prevalence = round(first.positives / first.n, 4)
    baseline = Series("Prevalence", (0.0, 1.0), (prevalence, prevalence)) if share_prevalence else None
    steps = Curves(
        tuple(_series(name, curve.precision_recall) for name, curve in drawn.items()),
        "Recall",
        "Precision",
        baseline,
        pr_point,
        bool(operating),
    )
    note = [
        marked if pr_point else "",
        "The dotted line is the prevalence, which chance would score."
        if baseline
        else "Each class is scored against the rest.",
        cut,
    ]
    chapter.figure(
        "precision-recall",
        f"Precision–Recall Curve{s}",
        steps,
        f"Precision–recall curve{s}: precision against recall.",
        note,
    )
    if with_calibration:
        series = tuple(_series(name, curve.calibration) for name, curve in drawn.items())
        plot = Curves(
            series,
            "Mean predicted probability",
            "Observed proportion",
            Series("Perfect calibration", *_DIAGONAL),
            dotted=True,
        )
        note = ["Cases are grouped into 10 bins of equal width; empty bins are not drawn.", cut]
        chapter.figure(
            "calibration",
            f"Calibration Curve{s}",
            plot,
            "Observed proportion of positives against predicted probability.",
            note,
        )
