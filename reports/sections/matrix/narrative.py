"""The sentences about one confusion matrix at full depth. Each says only what the counts show."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from fractions import Fraction

from metrics.analysis import ClassStanding
from metrics.matrix import binary
from metrics.matrix.evaluation import MatrixEvaluation
from metrics.matrix.findings import CONFUSIONS_KEPT, SMALL_CLASS, Confusions, Imbalance, SmallClasses
from metrics.result import Result
from metrics.rounding import fixed, rounded, trimmed
from metrics.terms import Terms
from metrics.words import amount, capitalised, class_name, listed, spelled, was
from reports.text.prose import (
    Piece,
    Ref,
    cite,
    limits_of,
    metric_name,
    p_is,
    portion,
    prompt,
    span,
    value_of,
    with_interval,
)

from ...draft import Draft
from .discussion import COSTS, times
from .naming import members
from .reported import WEIGHTED_KAPPAS

MOST_NAMED_TIES = CONFUSIONS_KEPT - 1


def percentage_points(first: Fraction, second: Fraction, decimals: int) -> str:
    """The gap between two shares, or nothing where subtracting the printed percentages would not give it."""
    gap = rounded(abs(first - second), decimals)
    if not gap or gap != abs(rounded(first, decimals) - rounded(second, decimals)):
        return ""
    text = fixed(gap * 100, decimals - 2)
    return f"{text} percentage point{'' if text == '1' else 's'}"


class MatrixNarrative:
    def __init__(self, draft: Draft, evaluation: MatrixEvaluation) -> None:
        self.results = evaluation
        self.findings = evaluation.findings
        self.matrix = evaluation.matrix
        self.terms = draft.terms
        self.conventions = draft.conventions
        self.case = draft.terms.case
        self.cases = draft.terms.cases
        self.data = draft.sample()
        self.model = draft.subject()
        self.names = [class_name(label) for label in self.matrix.labels]
        self.positive = self.names[self.matrix.positive_index]
        self.counts = evaluation.counts[self.matrix.positive_index]
        self.own = members(draft.terms, self.matrix.labels[self.matrix.positive_index])
        self.errors = self.matrix.n - self.matrix.correct

    def sample(self) -> str:
        matrix = self.matrix
        opening = f"{capitalised(self.data)} contained {amount(matrix.n, self.case, self.cases)}"
        if matrix.size > 2:
            sizes = [total for total in matrix.actual_totals if total]
            if len(sizes) == 1:
                return f"{opening}, {'' if matrix.n == 1 else 'all '}from {class_name(matrix.largest_classes[0])}."
            low, high = min(sizes), max(sizes)
            spread = (
                f"{amount(sizes[0], self.case, self.cases)} in each" if low == high else f"{span(low, high)} per class"
            )
            return f"{opening} from {spelled(len(sizes))} classes ({spread})."
        positives = matrix.actual_totals[matrix.positive_index]
        name = "" if self.positive == "positive" else f", {self.positive}"
        if matrix.n == 1:
            verb = "belonged" if positives else "did not belong"
            return f"{opening}, and that {self.case} {verb} to the positive class{name}."
        share = f"{spelled(positives)} ({value_of(self.results['prevalence'])})" if positives else "none"
        return f"{opening}, and {share} of them belonged to the positive class{name}."

    def error_summary(self) -> str:
        opening = f"{capitalised(self.model)} made {amount(self.errors, 'error')}"
        confusions = self.findings.first(Confusions)
        if not confusions:
            return f"{opening}."
        if self.matrix.size > 2:
            return self._main_confusion(opening, confusions)
        missed, alarms = self.counts.fn.value, self.counts.fp.value
        misses = f"missed {amount(missed, self.own.case, self.own.cases)}"
        raised = amount(alarms, "false alarm")
        return f"{opening}: It {misses} and raised {raised}."

    def _main_confusion(self, opening: str, found: Confusions) -> str:
        confusions = found.largest
        most = confusions[0].count
        tied = [f"{class_name(c.actual)} as {class_name(c.predicted)}" for c in found.main]
        if len(confusions) == 1:
            return f"{opening}, {'' if most == 1 else 'each time '}classifying {tied[0]}."
        often = times(most)
        if len(tied) == 1:
            return f"{opening}. The most frequent was classifying {tied[0]}, which happened {often}."
        if len(tied) > MOST_NAMED_TIES:
            return f"{opening}. No single confusion stood out: None happened more than {often}."
        if len(tied) == len(confusions):
            return f"{opening}, classifying {listed(tied)} {often} each."
        return f"{opening}. The most frequent were classifying {listed(tied)}, which happened {often} each."

    def accuracy(self, table: Ref) -> Iterator[Piece]:
        matrix = self.matrix
        accuracy = self.results["accuracy"]
        done = f"classified {portion(matrix.correct, matrix.n, self.case, self.cases)} correctly"
        name = accuracy.phrase
        yield "As ", table, f" shows, {self.model} {done}, for an {name} of {with_interval(accuracy)}."
        yield self._baseline()
        imbalance = self.findings.first(Imbalance)
        if imbalance and 2 * imbalance.most > matrix.n:
            yield (
                "Accuracy mostly reflects the one large class; balanced accuracy was "
                f"{value_of(self.results['balanced_accuracy'])}."
            )

    def _baseline(self) -> Piece:
        baseline = self.results["baseline_accuracy"]
        largest = self.matrix.largest_classes
        accuracy = Fraction(self.results["accuracy"].number)
        chance = Fraction(baseline.number)
        which = f"the {'larger' if self.matrix.size == 2 else 'largest'} class, {class_name(largest[0])},"
        if largest[0] in ("Positive", "Negative"):
            which = f"the {class_name(largest[0])} class"
        if len(largest) > 1:
            which = "either class" if self.matrix.size == 2 else "one of the largest classes"
            which = "any one class" if len(largest) == self.matrix.size > 2 else which
        opening = f"Always predicting {which} would have been correct for {value_of(baseline)}"
        gap = percentage_points(accuracy, chance, self.conventions.decimals)
        gap = gap or amount(int(abs(accuracy - chance) * self.matrix.n), self.case, self.cases)
        if accuracy == chance:
            return f"{opening} as well, so {self.model} did not improve on that baseline."
        if accuracy < chance:
            return f"{opening}, so {self.model} fell short of that baseline by {gap}."
        if baseline.p is None:
            return f"{opening}, so the gain over that baseline was {gap}."
        verdict = "" if self.conventions.is_significant(baseline.p) else ", which was not statistically significant"
        test = " (one-sided exact binomial test, ", p_is(baseline.p, self.conventions), ")."
        return f"{opening}, so the gain over that baseline was {gap}{verdict}", test

    def trade_off(self) -> Iterator[Piece]:
        if self.matrix.size > 2:
            yield self._averages()
            if any(self.results[f"macro_{name}"].note for name in ("precision", "recall")):
                treatment = "was left out" if self.conventions.skip_undefined else "counted as 0"
                yield f"In these averages, a class’s undefined value {treatment}."
            return
        found = self.counts.tp.value
        missed = self.counts.fn.value
        alarms = self.counts.fp.value
        precision, recall = self.results["precision"], self.results["recall"]
        p_word, r_word = binary.precision.phrase(self.terms), binary.recall.phrase(self.terms)
        if not found + missed:
            yield f"With no {self.own.cases} to find, {r_word} was undefined."
            return
        if not found:
            other = f"it never predicted that class, so {p_word} was undefined" if not alarms else f"so was {p_word}"
            yield f"{capitalised(self.model)} found no {self.own.case}, so {r_word} was zero; {other}."
        elif missed == alarms:
            cause = "misses and false alarms were equally common" if missed else "there were no misses or false alarms"
            yield f"{capitalised(p_word)} and {r_word} were both {value_of(recall)} because {cause}."
        else:
            verb = "exceeded" if missed > alarms else "was lower than"
            cause = "Misses outnumbered false alarms" if missed > alarms else "False alarms outnumbered misses"
            if value_of(precision) == value_of(recall):
                yield f"{capitalised(p_word)} and {r_word} both rounded to {value_of(recall)}."
            else:
                yield f"{capitalised(p_word)} ({value_of(precision)}) {verb} {r_word} ({value_of(recall)}): {cause}."
            yield "The ", metric_name("F1 score"), f", which combines the two, was {with_interval(self.results['f1'])}."
        yield self._compatible_range(recall, found + missed, self.own)
        if self.errors:
            yield prompt(COSTS)

    def _compatible_range(self, recall: Result, size: int, nouns: Terms) -> str:
        if not recall.interval:
            return ""
        low, high = limits_of(recall)
        cases = amount(size, nouns.case, nouns.cases)
        only = "only " if size < SMALL_CLASS else ""
        extent = f"of {low}" if low == high else f"from {low} to {high}"
        return f"With {only}{cases}, the data are compatible with a {binary.recall.phrase(self.terms)} {extent}."

    def _averages(self) -> Piece:
        precision, recall = (value_of(self.results[f"macro_{name}"]) for name in ("precision", "recall"))
        return (
            f"With every class counting equally (macro averages), {binary.precision.phrase(self.terms)} was "
            f"{precision}, {binary.recall.phrase(self.terms)} was {recall}, and ",
            metric_name("F1"),
            f" was {with_interval(self.results['macro_f1'])}.",
        )

    def agreement(self, reported: Sequence[Result]) -> Iterator[Piece]:
        mcc = self.results["mcc"]
        if mcc in reported:
            yield (
                f"The MCC was undefined because {mcc.reason}."
                if mcc.exact is None
                else f"The MCC was {with_interval(mcc)}."
            )
        for kappa in (each for each in reported if each.id in ("kappa", *WEIGHTED_KAPPAS)):
            # A word such as "fair" would praise a model that does no better than guessing the largest class.
            label = kappa.published_word if self.results.beats_baseline else None
            verdict = (f", which is labeled {label[0]} agreement ", cite(label[1])) if label else ""
            if kappa.exact is not None:
                yield f"{kappa.name} was {with_interval(kappa)}", verdict, "."
        if "adjusted_precision" in self.results and self.results["adjusted_precision"].exact is not None:
            share = trimmed((self.results.options.prevalence or 0) * 100, 6)
            expected = value_of(self.results["adjusted_precision"])
            word = binary.precision.phrase(self.terms)
            yield f"At a prevalence of {share}%, the expected {word} would be {expected}."

    def classes(self) -> Iterator[Piece]:
        if not self.errors:
            yield "No class had an error."
        else:
            yield from (self._weakest(metric_id) for metric_id in ("precision", "recall"))
        if small := self.findings.first(SmallClasses):
            label = min(small.sizes, key=lambda each: (small.sizes[each], self.results["recall", each].number, each))
            yield self._compatible_range(self.results["recall", label], small.sizes[label], members(self.terms, label))

    def _weakest(self, metric_id: str) -> str:
        standing = self.findings.standing(ClassStanding, metric_id)
        lowest = standing.worst[0]
        word = lowest.title
        names = [class_name(str(result.of)) for result in standing.worst]
        undefined = [class_name(str(result.of)) for result in standing.results if result.exact is None]
        why = f"{was(len(undefined))} never predicted" if metric_id == "precision" else "did not occur"
        tail = f"; it was undefined for {listed(undefined, 4)}, which {why}" if undefined else ""
        if len(names) == len(standing.defined):
            return f"{word} was {value_of(lowest)} for {listed(names, 4) if undefined else 'every class'}{tail}."
        return f"{word} was lowest for {listed(names, 4)} ({value_of(lowest)}){tail}."
