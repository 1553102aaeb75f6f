"""Each model's numbers against the student's own results."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property

from inputs.check.manuscript import Number
from metrics.matrix.evaluation import MatrixEvaluation
from metrics.notice import Notice
from metrics.result import Result
from metrics.study.names import is_one_model, may_be_one_model
from metrics.study.study import Study, StudyResult
from metrics.vocabulary.models import mentions_in, model_named
from metrics.vocabulary.splits import Split, split_named
from metrics.words import counted, isolated, named
from reports.check.findings import QUESTION, WRONG

from .layout import Layout
from .ledger import Ledger, steps_of, written_like
from .matrix_metrics import likely_cause
from .naming import is_named
from .reported import Reported, factor_for, gives, reported_in, with_averages
from .statements import Statement

# Another value is only named as the cause if the number has so many digits that it would rarely fit by chance.
TELLING_UNITS = 100


@dataclass(frozen=True)
class Comparison:
    """`own` are the results of the model that the draft names, those of its set first."""

    said: Reported
    own: Sequence[StudyResult]

    @cached_property
    def meant(self) -> list[tuple[StudyResult, Result]]:
        """Without a word of the set, it is of any but the training set, and the fittest to report comes first."""
        split = self.said.split
        fitting = [each for each in self.own if each.split in (split, Split.UNKNOWN)] if split else self.own
        if not split and any(each.split is Split.TEST for each in fitting):
            fitting = [each for each in fitting if each.split in (Split.TEST, Split.UNKNOWN)]
        return [(each, result) for each in fitting for result in _results(each, self.said)]

    def is_given_by(self, result: Result) -> bool:
        return gives(self.said.number, result.id, result.exact, float(result.slack or 0))

    @cached_property
    def agrees(self) -> bool:
        return any(self.is_given_by(result) for _, result in self.meant)


def _results(found: StudyResult, said: Reported) -> list[Result]:
    """Its values under that name, or under the name without its average where the file gave no more."""
    ids = [*with_averages(said.metric), *(each for each in found.values if said.metric in with_averages(each)[1:])]
    results = [found.values[each] for each in ids if each in found.values]
    return [each for each in results if each.exact is not None and (each.is_reported or each.id.endswith(said.metric))]


def _of_model(study: Study, name: str) -> list[StudyResult]:
    """A draft that names no model can only be of a study's one model."""
    results = sorted(study.results, key=lambda each: each.split.rank)
    if not name:
        return results if len(study.models) == 1 else []
    same = [each for each in results if each.model and is_one_model(name, each.model)]
    alike = [each for each in results if each.model and may_be_one_model(name, each.model)]
    return same or alike or (results if study.models == [""] and model_named(name) else [])


def check_table_against_study(ledger: Ledger, table: Layout, study: Study) -> None:
    comparisons = []
    for said in reported_in(table):
        name = said.subject or model_named(table.title)
        said = Reported(said.number, said.metric, name, said.split or split_named(table.title), said.group)
        if (compared := Comparison(said, _of_model(study, name))).meant:
            comparisons.append(compared)
    agreeing = [each for each in comparisons if each.agrees]
    for each in comparisons:
        # The table is known to be of these results by its values that agree: the model's own, or most of them all.
        alike = [
            other for other in agreeing if (other.said.group, other.said.split) == (each.said.group, each.said.split)
        ]
        has_own = any(other.said.subject == each.said.subject for other in alike)
        is_once = sum(_cell(other) == _cell(each) for other in comparisons) == 1
        is_one = len({id(found) for found, _ in each.meant}) == 1
        is_proved = is_once and is_one and (has_own or 2 * len(alike) > len(comparisons))
        _judge(ledger, each, study, is_proved=is_proved)


def _cell(compared: Comparison) -> tuple[object, ...]:
    found, result = compared.meant[0]
    return found, result.id, compared.said.number.is_percent, compared.said.number.size > 1


def check_prose_against_study(ledger: Ledger, statements: Sequence[Statement], study: Study) -> None:
    for statement in statements:
        sentence = statement.sentence
        names = {each for each in study.models if each and is_named(each, sentence.spaced)}
        names = names or {each.name for each in mentions_in(sentence.span.text)}
        is_open = statement.number not in ledger.checked and not sentence.is_about_others
        if is_open and len(names) == len(statement.metrics) == 1:
            name = names.pop()
            said = Reported(statement.number, statement.metrics[0], name, split_named(sentence.span.text))
            compared = Comparison(said, _of_model(study, name))
            if compared.meant and (compared.agrees or not _is_of_a_class(compared, sentence.spaced)):
                _judge(ledger, compared, study, is_proved=False)


def _is_of_a_class(compared: Comparison, sentence: str) -> bool:
    labels = (label for each in compared.own for label in each.evaluation.class_sizes)
    return " class " in sentence or any(is_named(label, sentence) for label in labels)


def _judge(ledger: Ledger, compared: Comparison, study: Study, *, is_proved: bool) -> None:
    number = compared.said.number
    ledger.compared_with_study.add(number)
    if compared.agrees:
        ledger.checked.add(number)
        return
    found, result = compared.meant[0]
    factor = factor_for(number, result.id)
    right = written_like(number, result.number * factor)
    whose = f" of {isolated(found.model)}" if found.model else ""
    where = f" on the {found.split.noun}" if found.split else ""
    cause, may_be_meant = next(_causes(compared, study), ("", False))
    level = WRONG if is_proved and not may_be_meant else QUESTION
    cause = cause or ("" if level == WRONG else "Is yours from an earlier run, or from other data?")
    message = f"By {found.sources[0].in_words}, {result.with_article}{whose}{where} is {right}. {cause}".strip()
    steps = (
        [] if result.is_reported else steps_of(result.expression, right + "%" * (factor == 100 and "%" not in right))
    )
    is_new = number not in ledger.findings
    ledger.flag(number, level, "study", right, message, steps)
    if is_new and level == WRONG:
        ledger.correct(number, result.number * factor)


def _causes(compared: Comparison, study: Study) -> Iterator[tuple[str, bool]]:
    """Each with whether the student may have meant just that."""
    said, (found, result) = compared.said, compared.meant[0]
    for other in compared.own:
        if other is not found and any(map(compared.is_given_by, _results(other, said))):
            whose = f"its result on the {other.split.noun}" if other.split else "another of its results"
            yield f"Your number is {whose}{'' if said.split else ': say so, if that is meant'}.", not said.split
    if isinstance(results := found.evaluation.results, MatrixEvaluation) and not result.is_reported:
        code, story = likely_cause(said.number, results, result)
        if story:
            yield story, code in ("rounding", "f1_of_averages", "undefined_as_zero")
    if abs(said.number.units) >= TELLING_UNITS:
        for other in study.results:
            if other.model and other not in compared.own and any(map(compared.is_given_by, _results(other, said))):
                yield f"Your number is that of {isolated(other.model)}.", False
        for each in (found.values[key] for key in found.usual_ids):
            if compared.is_given_by(each):
                yield f"Your number is its {each.phrase}.", False
    if _has_digits_swapped(said.number, result):
        yield "Two digits seem to have changed places.", False


def _has_digits_swapped(number: Number, result: Result) -> bool:
    right = written_like(number, result.number * factor_for(number, result.id))
    return sorted(right) == sorted(number.text.replace(" ", ""))


def notices_of(ledger: Ledger, study: Study) -> Iterator[Notice]:
    if ledger.compared_with_study:
        count = len(ledger.compared_with_study)
        yield Notice("compared", f"{counted(count, 'number')} could be compared with your own results.")
    elif any(study.models):
        models = named(filter(None, study.models))
        yield Notice("not_compared", f"Your results are of {models}, and the draft gives no number under such a name.")
    else:
        yield Notice("not_compared", "Your files gave no named model’s results that the draft could be compared with.")
