"""What came of a request."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any

from metrics.analysis import Analysis
from metrics.errors import InputError
from metrics.matrix.claims import ClaimError
from metrics.notice import Notice
from reports.assemble import assemble
from reports.document import Document, Figure
from reports.document_format import DocumentFormat
from reports.illustrative import marked_as_illustrative
from reports.questions import Question, most_pressing_first, question_sheet
from reports.section import Section
from reports.settings import Settings

from .overview import Overview
from .reading import Reading
from .request import Request


@dataclass(frozen=True)
class Report:
    """Everything that the page, the JSON and the exports show. The document is only written when asked for."""

    reading: Reading[Any]
    analysis: Analysis
    overview: Overview
    write: Callable[[Settings], Section]
    ask: Callable[[Settings], Iterable[Question]]
    settings: Settings
    format: DocumentFormat
    # Apart from the other notices, because a chapter's choice of metrics is not meant for each of its sections.
    metric_notices: Sequence[Notice] = ()

    @property
    def notices(self) -> list[Notice]:
        return [*self.reading.notices, *self.overview.cautions]

    @cached_property
    def section(self) -> Section:
        return self._section(self.settings)

    @cached_property
    def abridged_section(self) -> Section:
        return self._section(replace(self.settings, is_abridged=True))

    def _section(self, settings: Settings) -> Section:
        section = self.write(settings)
        return marked_as_illustrative(section) if settings.is_illustrative else section

    @cached_property
    def document(self) -> Document:
        return assemble([self.section], self.format)

    @cached_property
    def _fullest_document(self) -> Document:
        return assemble([self.write(replace(self.settings, depth="full", omit=frozenset()))], self.format)

    def figure(self, key: str) -> Figure | None:
        """One that the page features is there even if the chapter leaves it out."""
        if key in self.document.figures or key not in self.overview.featured_figures:
            return self.document.figures.get(key)
        return self._fullest_document.figures.get(key)

    @cached_property
    def questions(self) -> list[Question]:
        return most_pressing_first(self.ask(self.settings))

    @cached_property
    def question_sheet(self) -> Document:
        return question_sheet(self.questions, self.format)


@dataclass(frozen=True)
class TaskRun:
    """It has a `report`, or else its reading has a refusal.

    `problems` are bad settings, which fell back to their defaults so that a page keeps its results.
    """

    request: Request
    reading: Reading[Any]
    problems: Sequence[InputError] = ()
    report: Report | None = None

    def leniently(self) -> Report:
        if self.report is None:
            assert self.reading.refusal
            raise self.reading.refusal
        return self.report

    def strictly(self) -> Report:
        """For programs, where a setting that was ignored would go unseen."""
        report = self.leniently()
        if self.problems:
            raise self.problems[0]
        return report

    def for_document(self) -> Report:
        """As strict, except about the numbers to check, which are no part of a document."""
        settings = [problem for problem in self.problems if not isinstance(problem, ClaimError)]
        return replace(self, problems=settings).strictly()
