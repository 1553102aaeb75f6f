"""The short report of a check, as a document that every format can write."""

from __future__ import annotations

from collections.abc import Iterator

from ..document import Block, Document, Heading, Paragraph, Run
from ..document_format import DocumentFormat
from .findings import Finding, Outcome

TITLE = "Check of the Draft"


def report_of(outcome: Outcome) -> Document:
    blocks: list[Block] = [Paragraph((Run(f"{outcome.headline}.", bold=True), f" {outcome.coverage}"), "flush")]
    blocks += (Paragraph((notice.message,), "flush") for notice in outcome.notices)
    for heading, findings in (("Slips", outcome.slips), ("Questions", outcome.questions)):
        if findings:
            blocks.append(Heading(heading, 2))
        for number, finding in enumerate(findings, 1):
            blocks += _paragraphs(number, finding)
    return Document(TITLE, "", tuple(blocks), DocumentFormat(title=TITLE, font_size=11, spacing=1.15))


def _paragraphs(number: int, finding: Finding) -> Iterator[Paragraph]:
    yield Paragraph((Run(f"{number}. {finding.where}", bold=True),), "flush")
    yield Paragraph((f"Written: {finding.before}", Run(finding.written, bold=True), finding.after))
    yield Paragraph((finding.message,))
    for line in finding.working:
        yield Paragraph((line,))
