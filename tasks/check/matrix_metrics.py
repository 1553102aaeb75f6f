"""Metrics against the counts that they should come from."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property

from inputs.check.manuscript import Number, Passage
from inputs.text import label_key
from metrics.matrix.claims import Claim, ClaimChecker
from metrics.matrix.evaluation import MatrixEvaluation, evaluate_matrix
from metrics.result import Result
from metrics.vocabulary.models import mentions_in as models_in
from metrics.vocabulary.splits import splits_in
from reports.check.findings import QUESTION, WRONG, Level

from .copies import repeats
from .draft import keys_of, mentions_in
from .layout import Layout
from .ledger import Ledger, steps_of, written_like
from .matrices import Matrix, outcomes_in
from .reported import Reported, factor_for, gives, reported_in, with_averages
from .statements import Statement

# Ways that textbooks teach, which are no slips.
_USUAL_CAUSES = ("rounding", "undefined_as_zero", "f1_of_averages", "one_against_rest", "stray_percent")
_WITHOUT_TN = ("precision", "recall", "f1", "fnr", "fdr", "jaccard")
# A table is taken to be of the draft's only matrix if it stands within so many parts of it.
NEAR = 12


@dataclass(frozen=True)
class Comparison:
    """`results` are what the number may be, the likeliest first."""

    number: Number
    metric: str
    evaluation: MatrixEvaluation
    results: Sequence[Result]

    @cached_property
    def is_same(self) -> bool:
        return any(gives(self.number, self.metric, each.exact) for each in self.results)

    @cached_property
    def cause(self) -> tuple[str, str]:
        return likely_cause(self.number, self.evaluation, self.results[0])

    @property
    def agrees(self) -> bool:
        return self.is_same or self.results[0].exact is None or self.cause[0] in _USUAL_CAUSES


def likely_cause(number: Number, evaluation: MatrixEvaluation, result: Result) -> tuple[str, str]:
    """Its code and its sentence, as “Check my numbers” gives them."""
    claim = Claim(number.text, result.id, result.of, number.value, number.places, factor_for(number, result.id))
    verdict = ClaimChecker(evaluation).check(claim)
    story = verdict.message.removeprefix("Differs. ").partition(" From these counts")[0]
    return (verdict.cause, story) if verdict.cause and verdict.cause != "unknown" else ("", "")


def _compared(
    number: Number, metric: str, label: str | None, evaluations: Sequence[MatrixEvaluation]
) -> Comparison | None:
    """Without a `label`, it may be any average, or of either class of two."""
    results: list[Result] = []
    for evaluation in evaluations:
        keys: list[tuple[str, str | None]] = [(metric, label)]
        if label is None:
            keys = [(each, None) for each in with_averages(metric)]
            keys += [(metric, each) for each in evaluation.matrix.labels if evaluation.matrix.size == 2]
        results += (evaluation[key] for key in keys if key in evaluation)
    return Comparison(number, metric, evaluations[0], results) if results else None


def _judge(ledger: Ledger, compared: Comparison, source: str, level: Level, advice: str = "") -> None:
    number = compared.number
    if compared.agrees:
        ledger.checked.add(number)
        return
    result = compared.results[0]
    factor = factor_for(number, compared.metric)
    right = written_like(number, result.number * factor)
    whose = f"{result.with_article} of {result.of}" if result.of else result.with_article
    message = " ".join(filter(None, (f"From {source}, {whose} is {right}.", compared.cause[1], advice)))
    shown = right + ("%" if factor == 100 and not number.is_percent else "")
    ledger.flag(number, level, "matrix", right, message, steps_of(result.expression, shown))
    if level == WRONG and ledger.findings[number].kind == "matrix":
        ledger.correct(number, result.number * factor)


def check_counts_in_rows(ledger: Ledger, table: Layout) -> None:
    """Rows that have TP, FP and FN beside their metrics."""
    columns = {
        found[0]: each for each in table.columns if len(set(found := outcomes_in(each.leaf))) == 1 and not each.metric
    }
    if not columns.keys() >= {"TP", "FP", "FN"}:
        return
    compared = []
    for row in table.data_rows:
        counts = {
            name: value.units for name, each in columns.items() if (value := row.values[each.index]) and value.is_count
        }
        if len(counts) == len(columns) and any(counts.values()):
            evaluation = evaluate_matrix([[counts["TP"], counts["FN"]], [counts["FP"], counts.get("TN", 0)]])
            for column in table.columns:
                value = row.values[column.index]
                if value and column.metric and ("TN" in counts or column.metric in _WITHOUT_TN):
                    compared.append(_compared(value, column.metric, None, [evaluation]))
    by_metric = defaultdict(list)
    for each in filter(None, compared):
        by_metric[each.metric].append(each)
    for column_of_them in by_metric.values():
        differing = [each for each in column_of_them if not each.agrees]
        if len(differing) > 1 and 2 * len(differing) > len(column_of_them):
            advice = "Others in this column differ too. Were they worked out in another way?"
            _judge(ledger, differing[0], "the counts in its row", QUESTION, advice)
        else:
            for each in column_of_them:
                _judge(ledger, each, "the counts in its row", WRONG)


def check_table_against(ledger: Ledger, table: Layout, matrices: Sequence[Matrix]) -> None:
    """A table is known to be of a matrix only by the values that agree with it."""
    reported = [each for each in reported_in(table) if each.number not in ledger.checked] if matrices else []
    links = [(matrix, compared) for matrix in matrices for compared in _best_part(reported, matrix)]
    for matrix, compared in sorted(links, key=lambda link: -_share(link[1])):
        compared = [each for each in compared if each.number not in ledger.checked]
        agreeing = {
            (each.metric, each.number.value)
            for each in compared
            if each.is_same and each.number.size not in (0, 1, 100)
        }
        has_one_subject = len(compared) == len([each for each in reported if each.metric != "support"])
        if len(agreeing) >= 2 and _share(compared) >= 0.5:
            is_sharp = has_one_subject or all(abs(each.number.units) >= 100 for each in compared)
            is_proved = _share(compared) > 0.6 and is_sharp
            for each in compared:
                _judge(ledger, each, matrix.name, WRONG if is_proved else QUESTION, "" if is_proved else _SAME)
        elif len(matrices) == 1 and has_one_subject and _is_near(ledger, table, matrix):
            for each in [each for each in compared if not each.agrees][:1]:
                _judge(ledger, each, matrix.name, QUESTION, _SAME)


_SAME = "Are they of the same model and the same cases?"


def _is_near(ledger: Ledger, table: Layout, matrix: Matrix) -> bool:
    title = matrix.caption.title if matrix.caption else ""
    is_of_other_set = splits_in(table.title) != splits_in(title) and bool(splits_in(table.title))
    return abs(ledger.draft.order[matrix.parts[0]] - table.order) <= NEAR and not is_of_other_set


def _share(compared: Sequence[Comparison]) -> float:
    return sum(each.is_same for each in compared) / max(len(compared), 1)


def _best_part(reported: Sequence[Reported], matrix: Matrix) -> Iterator[list[Comparison]]:
    """The values of the classes, or of the one model that is most like the matrix."""
    labels = {label_key(label): label for label in matrix.read.labels}
    parts = defaultdict(list)
    for each in reported:
        label = labels.get(label_key(each.subject))
        if compared := _compared(each.number, each.metric, label, matrix.evaluations):
            parts["" if label else each.subject, each.split, each.group].append(compared)
    if parts:
        yield max(parts.values(), key=lambda compared: (_share(compared), len(compared)))


def check_prose_against(
    ledger: Ledger, passage: Passage, statements: Sequence[Statement], matrices: Sequence[Matrix]
) -> None:
    named = [each for each in statements if len(each.metrics) == 1 and not each.sentence.is_about_others]
    if not named or not matrices or len({each.name for each in models_in(passage.text)}) > 1:
        return
    mentions = list(mentions_in(passage))
    cited = {
        matrix: [each.span for each in mentions if matrix.caption and each.key in keys_of(matrix.caption)]
        for matrix in matrices
    }
    above = ledger.draft.follows(passage)
    own = [each for each in matrices if cited[each] or passage in each.parts] or [
        each for each in matrices if not mentions and _is_just_before(ledger, each, passage, above)
    ]
    for statement in named if len(own) == 1 else ():
        number, sentence = statement.number, statement.sentence
        compared = _of_any_class(statement, own[0])
        if not compared or number in ledger.findings:
            continue
        if not compared.agrees and _stands_elsewhere(ledger, statement, matrices):
            continue
        is_cited = any(sentence.span.start <= each.start < sentence.span.end for each in cited[own[0]])
        is_certain = (
            (is_cited or passage in own[0].parts) and len(compared.results) == 1 and not splits_in(sentence.span.text)
        )
        _judge(ledger, compared, own[0].name, WRONG if is_certain else QUESTION, "" if is_certain else _SAME)


def _is_just_before(ledger: Ledger, matrix: Matrix, passage: Passage, above: object) -> bool:
    return above in matrix.parts or ledger.draft.order[passage] - ledger.draft.order[matrix.parts[-1]] == 1


def _of_any_class(statement: Statement, matrix: Matrix) -> Comparison | None:
    number, metric = statement.number, statement.metrics[0]
    named = [
        each for each in matrix.read.labels if len(each) > 1 and each.lower() in statement.sentence.span.text.lower()
    ]
    labels = [*named, None, *matrix.read.labels]
    found = [each for label in labels if (each := _compared(number, metric, label, matrix.evaluations))]
    results = list({result.exact: result for each in reversed(found) for result in reversed(each.results)}.values())
    results.sort(key=lambda each: each.exact != found[0].results[0].exact)
    return Comparison(number, metric, matrix.evaluations[0], results) if results else None


def _stands_elsewhere(ledger: Ledger, statement: Statement, matrices: Sequence[Matrix]) -> bool:
    """As another matrix's value, or as that metric in some table, where it is checked."""
    if any((compared := _of_any_class(statement, each)) and compared.is_same for each in matrices):
        return True
    reported = (each for table in ledger.draft.tables for each in reported_in(table))
    return any(
        each.metric.endswith(statement.metrics[0]) and repeats(statement.number, each.number) for each in reported
    )
