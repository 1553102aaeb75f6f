"""The questions that a panel is likely to ask, as a section of their own."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from enum import IntEnum

from metrics.notation import PLAIN
from metrics.result import Result
from metrics.words import as_plain, isolated

from .assemble import assemble
from .document import Document, Heading, Run
from .document_format import DocumentFormat
from .section import Element, Prose, Section
from .text.citations import apa_citation
from .text.prose import RUNS, Cite, Phrase, Piece, flat, metric_name


class Urgency(IntEnum):
    # The findings raise it: below the baseline, a perfect score, a class of six.
    HARD = 0
    LIKELY = 1
    # Any panel may ask it, of any study.
    USUAL = 2


@dataclass(frozen=True)
class Question:
    """The `answer` is two or three spoken sentences. `arithmetic` holds the results whose lines stand behind it."""

    id: str
    question: str
    answer: Piece
    urgency: Urgency = Urgency.LIKELY
    arithmetic: Sequence[Result] = ()


def most_pressing_first(questions: Iterable[Question]) -> list[Question]:
    """With each answer made safe to read twice."""
    return sorted((replace(each, answer=flat(each.answer)) for each in questions), key=lambda each: each.urgency)


def questions_section(questions: Iterable[Question]) -> Section:
    blocks: list[Element] = []
    for number, each in enumerate(questions, 1):
        blocks += [Heading(f"{number}. {each.question}", 2), Prose(flat(each.answer))]
        blocks += [Prose(arithmetic_line(result)) for result in each.arithmetic if result.exact is not None]
    return Section((), tuple(blocks), ())


def arithmetic_line(result: Result) -> Phrase:
    """As in "Recall = 40 / (40 + 20) = 40 / 60 = .667"."""
    numbers = [form for form in result.workings[0].main.forms[1:] if "…" not in PLAIN.write(form)]
    name = (metric_name(result.title), f" of {isolated(result.of)}" if result.of else "")
    relation = " " if result.display[0] in "<>" else " = "
    return flat((name, [(" = ", RUNS.write(form)) for form in numbers], relation, result.display))


def question_sheet(questions: Iterable[Question], format: DocumentFormat) -> Document:
    sheet = replace(format, title="Questions the Panel May Ask", chapter_heading=False, numbered_sections=False)
    return assemble([questions_section(questions)], sheet)


def spoken(piece: Piece) -> str:
    """As plain text. An answer points at no table, since it is said aloud."""
    texts = []
    for each in flat(piece):
        if isinstance(each, Cite):
            texts.append(apa_citation(each))
        elif isinstance(each, Run):
            texts.append(f"^{each.text}".replace("^2", "²") if each.script == "sup" else each.text)
        elif isinstance(each, str):
            texts.append(each)
    return as_plain("".join(texts))
