"""From a plan to a whole chapter."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import chain

from metrics.errors import IncompleteError, InputError
from metrics.notice import Notice
from metrics.words import capitalised
from reports.chapter import frame
from reports.chapter.layout import lay_out
from reports.chapter.prompts import prompts_left
from reports.chapter.side_by_side import comparison_title, side_by_side_section
from reports.chapter.topic import PlacedSection
from reports.document import Document
from reports.document_format import DocumentFormat
from reports.draft import Draft
from reports.questions import Question, most_pressing_first, question_sheet
from reports.revising.revised import Revised
from reports.section import Numbered, Prose

from ..core.evidence import Stage
from ..core.format_options import read_format
from ..core.parameters import Parameters
from ..core.pipeline import usable
from ..registry import TASKS
from ..revising.work import work_on
from . import checks
from .conclusions import conclusions
from .models import Model, distinct_names, is_restated, models_of, rivals_among
from .options import CHAPTER_OPTIONS, METRICS, UNLESS_SAID, WORKING
from .outcome import SectionCache, SectionRun, outcome_of, section_cache
from .pairing import Compared, paired
from .plan import Plan
from .questions import chapter_questions

__all__ = ["Chapter", "SectionCache", "compose", "section_cache"]


@dataclass(frozen=True)
class Chapter:
    """`problems` are bad settings, which fell back to their defaults. `settings` are the rest."""

    plan: Plan
    settings: Parameters
    problems: Sequence[InputError]
    outcomes: Sequence[SectionRun]
    models: Sequence[Model]
    compared: Sequence[Compared]

    def strictly(self) -> Chapter:
        """For an export, which must not lack a section in silence."""
        if not self.outcomes:
            raise IncompleteError("file", "The chapter has no sections yet. Add one from a task’s page.")
        for outcome in self.outcomes:
            if refusal := outcome.refusal:
                message = f"{capitalised(outcome.name)} cannot be read. {refusal.message} Mend or remove that section."
                raise InputError("file", message)
        if self.problems:
            raise self.problems[0]
        return self

    @property
    def format(self) -> DocumentFormat:
        return read_format(self.settings)

    @cached_property
    def notices(self) -> list[Notice]:
        assumed = (checks.assumptions(each.rivals, each.tested) for each in self.compared)
        unused = checks.unused_metrics(self.settings.get(METRICS), self.outcomes)
        found = [*checks.contradictions(self.models), *unused, *chain.from_iterable(assumed)]
        return checks.distinct([*self.plan.notices, *found, *self.revised.notices])

    @cached_property
    def _conclusions(self) -> list[frame.Conclusion]:
        return list(conclusions(self.outcomes, self.models, self.compared))

    @cached_property
    def revised(self) -> Revised:
        topics = list(self._topics())
        summary = frame.summary(self._conclusions)
        return lay_out(
            topics,
            self.format,
            opening=self._opening(topics, has_summary=bool(summary)) if topics else [],
            summary=summary,
            work=work_on(self.plan, self.settings, self.outcomes),
            with_appendix=self.settings.get(WORKING) == "appendix",
        )

    @property
    def document(self) -> Document:
        return self.revised.document

    @property
    def prompts_left(self) -> int:
        return prompts_left(self.document)

    @cached_property
    def questions(self) -> list[Question]:
        return most_pressing_first(chapter_questions(self.outcomes, self.compared, self._conclusions))

    @cached_property
    def question_sheet(self) -> Document:
        return question_sheet(self.questions, self.format)

    def _topics(self) -> Iterator[PlacedSection]:
        """A comparison follows the last of its models."""
        tabled = {index: number for number, each in enumerate(self.compared) for index in each.rivals.entries}
        leading = {index for each in self.compared for index in each.rivals.leading_entries}
        for outcome in self.outcomes:
            place = outcome.index, outcome.entry.answers
            if report := outcome.report:
                is_abridged = outcome.is_restatement or outcome.index in tabled.keys() - leading
                section = report.abridged_section if is_abridged else report.section
                is_full = report.settings.depth == "full"
                yield PlacedSection(
                    outcome.title, section, *place, keeps_subheadings=is_full, cases=tabled.get(outcome.index)
                )
            elif own := outcome.own:
                is_text = not any(isinstance(block, Numbered) for block in own.blocks)
                yield PlacedSection(outcome.title, own, *place, has_heading=is_text)
            for each in self.compared:
                rivals = each.rivals
                if outcome.index == max(rivals.entries):
                    cases = rivals.models[0].evaluated
                    yield PlacedSection(
                        each.title, side_by_side_section(rivals.contest, cases, each.paired, rivals.settings)
                    )

    def _opening(self, topics: Sequence[PlacedSection], *, has_summary: bool) -> list[Prose]:
        evaluated = [model for model in self.models if model.evaluated.kind]
        names = distinct_names(evaluated)
        stages = {TASKS[each.entry.task].stage for each in self.outcomes if each.report}
        data = {model.data_key: Draft(model.settings).sample() for model in evaluated}
        contents = {
            "the evaluation method": any(topic.section.methods for topic in topics),
            "a description of the data": Stage.DATA_SET in stages,
            "the course of training": Stage.TRAINING in stages,
            "the results": bool(stages & {Stage.RESULTS, Stage.COMPARISON}) or not stages,
            "the respondents’ evaluation": Stage.SURVEY in stages,
            "the calculations": any(topic.section.working for topic in topics),
            "a summary of the findings": has_summary,
        }
        return frame.opening(
            [] if "" in names else names,
            [] if "" in data else list(data.values()),
            [name for name, is_there in contents.items() if is_there] if has_summary else [],
            len({each.objective for each in self._conclusions if each.objective}),
        )


def _with_restatements_marked(outcomes: Sequence[SectionRun]) -> Iterator[SectionRun]:
    models = models_of(outcomes)
    groups = rivals_among(models)
    # A results table's usual heading is much like that of the chapter's own comparison.
    taken = {comparison_title(rivals.settings).replace(" the ", " ", 1) for rivals in groups}
    for outcome in outcomes:
        own = [model for model in models if model.outcome is outcome]
        is_restatement = any(is_restated(own, rivals) for rivals in groups)
        if is_restatement or outcome.title in taken:
            title = outcome.entry.title or "Further Results of the Models"
            yield replace(outcome, title=title, is_restatement=is_restatement)
        else:
            yield outcome


def compose(plan: Plan, memory: SectionCache | None = None) -> Chapter:
    """It never raises for bad input, so that a page can show the sections that still read."""
    memory = section_cache() if memory is None else memory
    defaults = {name: values for name, values in UNLESS_SAID.items() if not plan.settings.values(name)}
    settings, problems = usable(CHAPTER_OPTIONS, plan.settings.changed(defaults))
    outcomes = [outcome_of(index, entry, settings, memory) for index, entry in enumerate(plan.entries)]
    outcomes = list(_with_restatements_marked(outcomes))
    models = models_of(outcomes)
    compared = [Compared(rivals, paired(rivals, memory)) for rivals in rivals_among(models)]
    return Chapter(plan, settings, problems, outcomes, models, compared)
