"""The chapter that compares models. One is called better only when a test supports it."""

from __future__ import annotations

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from fractions import Fraction

from metrics.comparison import Disagreement
from metrics.evaluation import MatrixEvaluation
from metrics.result import Result, Results
from metrics.rounding import fixed
from metrics.score_evaluation import BinaryScores, Threshold
from metrics.words import capitalised, class_name, isolated, listed, spelled

from ..chapter import Chapter
from ..document import Document
from ..plots import Dots
from ..prose import (
    Piece,
    amount,
    cite,
    equals,
    is_significant,
    italic,
    joined,
    p_cell,
    p_is,
    prompt,
    value_of,
    with_interval,
)
from .common import (
    DASH,
    dash_notes,
    estimate_of,
    interval_cell,
    interval_heading,
    interval_methods_sentence,
    sample_note,
    side_by_side,
    skipped_sentence,
    value_cell,
)
from .matrix_narrative import MatrixNarrative, percentage_points
from .score_parts import curve_figures, rule_of

NO_TEST = (
    "No test is possible from confusion matrices alone, because a paired test needs to know on which cases the "
    "models disagreed."
)
MOST_PAIRS_IN_TEXT = 6


@dataclass(frozen=True)
class Comparison:
    """`pairs` is empty when only matrices were given; `scores` is empty unless the models gave scores."""

    evaluations: Mapping[str, MatrixEvaluation]
    results: Results
    pairs: Sequence[Result]
    scores: Mapping[str, BinaryScores] = field(default_factory=dict)
    thresholds: Mapping[str, Threshold] = field(default_factory=dict)

    @property
    def first(self) -> MatrixEvaluation:
        return next(iter(self.evaluations.values()))

    @property
    def main_results(self) -> list[Result]:
        return [self.results["roc_auc" if self.scores else "accuracy", name] for name in self.evaluations]

    @property
    def shares_cases(self) -> bool:
        return len({evaluation.matrix.actual_totals for evaluation in self.evaluations.values()}) == 1


def model_name(name: str | None) -> str:
    return class_name(str(name), "Model")


def comparison_chapter(chapter: Chapter, comparison: Comparison) -> Document:
    first, matrix = comparison.first, comparison.first.matrix
    if chapter.includes("methods"):
        chapter.heading("Evaluation Method")
        shown = [result for result in comparison.results if result.id in ("roc_auc", *first.headline_ids)]
        chapter.say(*_methods(chapter, comparison), interval_methods_sentence(chapter, shown))
    chapter.heading("Comparison of the Models")
    sample = MatrixNarrative(chapter, MatrixEvaluation(matrix, first.conventions)).sample()
    chapter.say(
        sample
        if comparison.shares_cases
        else "The matrices have different class totals, so the models were not all evaluated on the same cases.",
        skipped_sentence(chapter),
        prompt(f"State how the {chapter.terms.case}s were obtained and how each model was trained."),
    )
    chapter.say(
        f"{chapter.next_table} sets the models side by side.",
        *_standing(comparison),
        "" if comparison.pairs else NO_TEST,
    )
    _model_tables(chapter, comparison)
    if comparison.pairs:
        chapter.say(
            f"{chapter.next_table} compares {'the two' if len(comparison.pairs) == 1 else 'each pair'} directly.",
            *_findings(chapter, comparison),
        )
        _pair_table(chapter, comparison)
    _figures(chapter, comparison)
    what = "ROC-AUC" if comparison.scores else "accuracy"
    models = [((f"the {what} of {model_name(result.of)}",), result) for result in comparison.main_results]
    pairs = [
        ((f"the difference between {model_name(r.data.first)} and {model_name(r.data.second)}",), r)
        for r in comparison.pairs[:3]
    ]
    chapter.worked_equations([*models, *pairs])
    return chapter.finish()


def _methods(chapter: Chapter, comparison: Comparison) -> Iterator[Piece]:
    names = listed(map(model_name, comparison.evaluations), 12)
    count = len(comparison.evaluations)
    yield f"{capitalised(spelled(count)) if count < 10 else f'In all, {count}'} models were compared: {names}."
    if comparison.scores:
        yield (
            "Their areas under the receiver operating characteristic curve (ROC-AUC) were compared by DeLong’s test "
            "for correlated curves ",
            cite("delong1988"),
            ".",
        )
    elif comparison.pairs:
        yield (
            "Because they classified the same cases, their accuracies were compared by the two-sided exact McNemar "
            "test ",
            cite("mcnemar1947"),
            ".",
        )
    if len(comparison.pairs) > 1:
        yield (
            "The ",
            italic("p"),
            f" values were adjusted for the {spelled(len(comparison.pairs))} comparisons by Holm’s method ",
            cite("holm1979"),
            ".",
        )
    if comparison.pairs:
        alpha = fixed(
            Fraction(1 - chapter.conventions.confidence), 4, leading_zero=chapter.conventions.leading_zero
        ).rstrip("0")
        yield f"The significance level was {alpha}."


def _standing(comparison: Comparison) -> Iterator[str]:
    what = "ROC-AUC" if comparison.scores else "accuracy"
    results = [result for result in comparison.main_results if result.exact is not None]
    if len(results) > 1:
        low, high = min(results, key=lambda result: result.number), max(results, key=lambda result: result.number)
        lowest, highest = (
            listed((model_name(each.of) for each in results if each.exact == end.exact), 4) for end in (low, high)
        )
        if low.exact == high.exact:
            yield f"The {what} was {value_of(low)} for {'both models' if len(comparison.evaluations) == 2 else lowest}."
        else:
            yield f"The observed {what} ranged from {value_of(low)} for {lowest} to {value_of(high)} for {highest}."
    weak = [model_name(name) for name, evaluation in comparison.evaluations.items() if not evaluation.beats_baseline]
    if weak and not comparison.scores:
        yield f"The accuracy of {listed(weak)} did not exceed that of always predicting the largest class."


def _model_tables(chapter: Chapter, comparison: Comparison) -> None:
    matrix, results = comparison.first.matrix, comparison.results
    sizes = listed(
        (f"{evaluation.matrix.n:,} for {isolated(name)}" for name, evaluation in comparison.evaluations.items()), 12
    )
    positive = isolated(matrix.positive or "")
    note: list[Piece] = [sample_note(chapter, matrix.n, positive)]
    if not comparison.shares_cases:
        note = [
            (
                equals("N", sizes[: sizes.index(" ")]),
                sizes[sizes.index(" ") :],
                f"; the positive class is {positive}." if positive else ".",
            )
        ]

    def table(key: str, title: str, metric_ids: Sequence[str], remark: Piece = "") -> None:
        rows = [
            (isolated(name), [results[metric_id, name] for metric_id in metric_ids]) for name in comparison.evaluations
        ]
        side_by_side(chapter, key, title, "Model", rows, [*note, remark], with_intervals=True)

    if not comparison.scores:
        table("models", "Classification Performance of the Models", comparison.first.headline_ids)
        return
    has_probabilities = any(scores.are_probabilities for scores in comparison.scores.values())
    table(
        "models",
        "Threshold-Free Performance of the Models",
        ["roc_auc", "average_precision", *(["log_loss", "brier"] if has_probabilities else [])],
    )
    if chapter.includes("counts"):
        tuned = any(rule.best_for for rule in comparison.thresholds.values())
        chapter.say(
            f"{chapter.next_table} gives each model’s results at its threshold.",
            "A threshold chosen on these same data makes them optimistic." if tuned else "",
        )
        table(
            "thresholds",
            "Performance of the Models at Their Thresholds",
            comparison.first.headline_ids,
            _threshold_note(comparison.thresholds),
        )


def _threshold_note(thresholds: Mapping[str, Threshold]) -> str:
    rules = {
        name: f"score {rule_of(rule)}{' (chosen on these data)' if rule.best_for else ''}"
        for name, rule in thresholds.items()
    }
    if len(distinct := set(rules.values())) == 1:
        return f"For every model, the threshold was {distinct.pop()}."
    return f"Thresholds: {listed((f'{rule} for {isolated(name)}' for name, rule in rules.items()), 12)}."


def pair_meaning(result: Result) -> str:
    pair = result.data
    if result.p_adjusted is None:
        return "No test is possible"
    verdict = "Significant" if is_significant(result.p_adjusted, result.conventions) else "Not significant"
    if isinstance(pair, Disagreement):
        return (
            f"{verdict}: {isolated(pair.first)} alone was right on {pair.only_first:,} and {isolated(pair.second)} "
            f"alone on {pair.only_second:,}"
        )
    return f"{verdict} by DeLong’s test"


def _findings(chapter: Chapter, comparison: Comparison) -> Iterator[Piece]:
    tested = [result for result in comparison.pairs if result.p_adjusted is not None]
    supported = [result for result in tested if is_significant(result.p_adjusted or 0.0, chapter.conventions)]
    if len(supported) > MOST_PAIRS_IN_TEXT:
        # A reader wants the leading model's pairs, not those of whichever column came first.
        standing = {result.of: result.number for result in comparison.main_results}
        supported.sort(key=lambda each: sorted((-standing[each.data.first], -standing[each.data.second])))
    for result in (supported if len(comparison.pairs) > 1 else tested)[:MOST_PAIRS_IN_TEXT]:
        yield _pair_sentence(chapter, comparison, result, result in supported)
    if len(supported) > MOST_PAIRS_IN_TEXT:
        yield f"The difference was also significant for {amount(len(supported) - MOST_PAIRS_IN_TEXT, 'further pair')}."
    if others := len(tested) - len(supported):
        if len(comparison.pairs) > 1:
            which = (
                f"The remaining {'pair' if others == 1 else f'{spelled(others)} pairs'} did not differ"
                if supported
                else "No pair differed"
            )
            yield f"{which} significantly after adjustment."
        yield "A nonsignificant difference does not show that two models are equivalent."
    if untested := len(comparison.pairs) - len(tested):
        yield f"No test was possible for {'the pair' if len(comparison.pairs) == 1 else amount(untested, 'pair')}."


def _pair_sentence(chapter: Chapter, comparison: Comparison, result: Result, is_supported: bool) -> Piece:
    pair, conventions = result.data, chapter.conventions
    ahead, behind = (pair.first, pair.second) if result.number >= 0 else (pair.second, pair.first)
    p = ("adjusted " if len(comparison.pairs) > 1 else "", p_is(result.p_adjusted or 0.0, conventions))
    names = f"{model_name(pair.first)} and {model_name(pair.second)}"
    if not isinstance(pair, Disagreement):
        # The sentence names the better model first, and the sign follows it.
        test = " (", list(joined([equals("z", fixed(abs(pair.z) if is_supported else pair.z, 2)), p], ", ")), ")."
        if is_supported:
            return (
                f"The ROC-AUC of {model_name(ahead)} was significantly higher than that of {model_name(behind)}, by "
                f"{result.show(abs(Fraction(result.number)))}",
                test,
            )
        return (
            f"The difference in ROC-AUC between {names} was {with_interval(result)}, "
            "which was not statistically significant",
            test,
        )
    if not pair.only_first + pair.only_second:
        return f"Exactly the same cases were classified correctly by {names} (", p, ")."
    more, fewer = sorted((pair.only_first, pair.only_second), reverse=True)
    counts = (
        f"{model_name(ahead)} alone was right on {amount(more, chapter.terms.case)} and {model_name(behind)} alone on "
        f"{spelled(fewer) if fewer else 'none'}"
    )
    if not is_supported:
        return f"Where they disagreed, {counts}, a split that was not statistically significant (", p, ")."
    accuracies = (Fraction(comparison.results["accuracy", name].number) for name in (ahead, behind))
    gap = percentage_points(next(accuracies), next(accuracies), conventions.decimals)
    return (
        f"Where they disagreed, {counts}, so {model_name(ahead)} was significantly more accurate, by {gap} (",
        p,
        ").",
    )


def _pair_table(chapter: Chapter, comparison: Comparison) -> None:
    conventions, is_adjusted = chapter.conventions, len(comparison.pairs) > 1

    def row(result: Result) -> list[Piece]:
        pair = result.data
        if isinstance(pair, Disagreement):
            middle = [f"{pair.only_first:,}", f"{pair.only_second:,}", value_cell(result)]
        else:
            middle = [value_cell(result), interval_cell(result), DASH if pair.z is None else fixed(pair.z, 2)]
        ps = [DASH if p is None else p_cell(p, conventions) for p in (result.p, result.p_adjusted)[: 1 + is_adjusted]]
        return [isolated(pair.first), isolated(pair.second), *middle, *ps]

    headings = (
        ["AUC difference", interval_heading(chapter), italic("z")]
        if comparison.scores
        else ["Only first right", "Only second right", "Accuracy difference"]
    )
    header = [
        "First model",
        "Second model",
        *headings,
        italic("p"),
        *([("Adjusted ", italic("p"))] if is_adjusted else []),
    ]
    note: list[Piece] = [
        sample_note(chapter, comparison.first.matrix.n),
        "Differences are the first model minus the second. Tests are two-sided.",
        f"Adjustment is by Holm’s method{'; the intervals are not adjusted' if comparison.scores else ''}."
        if is_adjusted
        else "",
        *dash_notes(chapter, comparison.pairs),
        "AUC = area under the ROC curve; CI = confidence interval." if comparison.scores else "",
    ]
    title = "DeLong Tests of the ROC-AUCs" if comparison.scores else "Exact McNemar Tests of the Accuracies"
    chapter.table(
        "tests", title if is_adjusted else title.replace("Tests", "Test"), header, map(row, comparison.pairs), note, [1]
    )


def _figures(chapter: Chapter, comparison: Comparison) -> None:
    if comparison.scores:
        curves = {name: scores.curve for name, scores in comparison.scores.items()}
        curve_figures(
            chapter, curves, with_calibration=all(scores.are_probabilities for scores in comparison.scores.values())
        )
    elif chapter.includes("figures"):
        names, f1 = tuple(comparison.evaluations), "f1" if comparison.first.matrix.size == 2 else "macro_f1"
        series = tuple(
            (
                comparison.results[each, names[0]].name,
                tuple(estimate_of(comparison.results[each, name]) for name in names),
            )
            for each in ("accuracy", f1)
        )
        chapter.say(f"{chapter.next_figure} plots each model’s estimates with their intervals.")
        note = [
            f"Bars are {chapter.conventions.level} confidence intervals. Their overlap is not a test of a difference."
        ]
        chapter.figure(
            "models",
            "Performance of the Models With Confidence Intervals",
            Dots(names, series, "Proportion", "Model"),
            "Accuracy and F1 of each model, with confidence intervals.",
            note,
        )
