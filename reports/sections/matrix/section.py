"""The order of a confusion matrix's section."""

from __future__ import annotations

from metrics.matrix.analysis import MatrixAnalysis
from reports.text.prose import prompt

from ...draft import Draft
from ...section import Section
from ...settings import Settings
from ...tables import approximate_sentence, interval_methods_sentence, skipped_sentence
from ..folds import fold_section
from .naming import values_sentences
from .parts import MatrixParts
from .plain import PlainSection


def matrix_section(analysis: MatrixAnalysis, settings: Settings) -> Section:
    draft = Draft(settings, analysis.skipped, analysis.is_approximate)
    parts = MatrixParts(draft, analysis.evaluation)
    if draft.depth == "full":
        _in_full(draft, parts, analysis)
    else:
        _plainly(draft, parts, analysis)
    return draft.finish()


def _folds(draft: Draft, analysis: MatrixAnalysis) -> None:
    if analysis.folds:
        fold_section(draft, analysis.folds, "The other tables pool the folds.")


def _plainly(draft: Draft, parts: MatrixParts, analysis: MatrixAnalysis) -> None:
    section = PlainSection(parts, parts.reported)
    section.methods(*parts.methods())
    section.opening(lead=section.lead(), with_heat_map=True)
    section.performance()
    _folds(draft, analysis)
    section.discussion()
    section.working()


def _in_full(draft: Draft, parts: MatrixParts, analysis: MatrixAnalysis) -> None:
    draft.methods(*parts.methods(), interval_methods_sentence(draft, parts.reported))
    draft.heading("Classification Results")
    threshold = " and the decision threshold used" if analysis.positive is not None else ""
    origin = prompt(f"State how the {draft.terms.cases} were obtained{threshold}.", "sampling")
    lead = parts.reported[:1] if draft.conventions.metric_ids else []
    caveats = (skipped_sentence(draft), approximate_sentence(draft))
    parts.counts(parts.narrative.sample(), *caveats, origin, *values_sentences(draft, lead), key="opening")
    parts.normalised()
    parts.performance(lead)
    parts.classes()
    _folds(draft, analysis)
    parts.discussion()
    draft.begin_working()
    parts.equations(parts.reported)
    accuracy = analysis.results["accuracy"]
    if accuracy in parts.reported and (workings := accuracy.interval_workings):
        draft.equation(f"the {draft.conventions.level} Wilson interval for the {accuracy.phrase}", workings)
