"""What each section adds to the chapter's summary."""

from __future__ import annotations

from collections.abc import Iterator, Sequence

from reports.chapter.frame import Conclusion, of_contest, of_results
from reports.text.prose import Piece, flat, joined

from ..core.evidence import Stage
from ..registry import TASKS
from .models import Model, Rivals
from .outcome import SectionRun
from .pairing import Compared

MOST_RESULTS = 2


def conclusions(
    outcomes: Sequence[SectionRun], models: Sequence[Model], compared: Sequence[Compared]
) -> Iterator[Conclusion]:
    """Models that were compared under one objective are summed up together."""
    together = [each for each in compared if len({model.outcome.entry.objective for model in each.rivals.models}) == 1]
    for outcome in outcomes:
        objective = outcome.entry.objective
        for each in together:
            if outcome.index == min(each.rivals.entries):
                yield Conclusion(objective, _of_comparison(each), Stage.RESULTS)
        if outcome.report and not any(outcome.index in each.rivals.entries for each in together):
            own = [model for model in models if model.outcome is outcome]
            if objective or not outcome.is_restatement:
                stage = TASKS[outcome.entry.task].stage
                subject = Stage.RESULTS if stage is Stage.COMPARISON else stage
                yield Conclusion(objective, flat(_of_section(outcome, own)), subject)
        elif outcome.own and objective:
            yield Conclusion(objective, "")
    yield from (Conclusion("", _of_comparison(each), Stage.RESULTS) for each in compared if each not in together)


def _of_comparison(compared: Compared) -> Piece:
    return flat(of_contest(compared.rivals.contest, compared.rivals.settings, compared.paired))


def _of_section(outcome: SectionRun, models: Sequence[Model]) -> Piece:
    report = outcome.report
    assert report
    if summarise := TASKS[outcome.entry.task].summarise:
        return summarise(report.analysis, report.settings)
    if models[1:]:
        rivals = Rivals(models)
        return of_contest(rivals.contest, rivals.settings)
    return joined(_of_model(model) for model in models)


def _of_model(model: Model) -> Piece:
    evaluated = model.evaluated
    f1 = [each for each in evaluated.usual_ids if each.endswith("f1")]
    usual = dict.fromkeys([evaluated.leading_id, *f1, *evaluated.usual_ids])
    results = evaluated.results.chosen(model.settings.conventions, usual)
    return of_results(results[:MOST_RESULTS], model.settings, model.name)
