"""Checking a draft: false alarms in our own exports, changed numbers that are found, and a long thesis's time."""

from __future__ import annotations

import io
import random
import time
from collections.abc import Iterator
from dataclasses import replace

from inputs.check.manuscript import Manuscript, Number
from inputs.check.numbers import read_numbers
from inputs.check.opening import open_draft
from inputs.files.file import File
from reports.document import Block, Document, Paragraph, as_run
from reports.document import Figure as Drawn
from reports.formats import write
from tasks.chapter.compose import compose, section_cache
from tasks.check.draft import Draft
from tasks.check.review import review
from tasks.check.run import examine
from tasks.core.parameters import Parameters
from tasks.core.pipeline import attempt
from tasks.core.request import Request
from tasks.project.example import NAME, example_zip
from tasks.project.gathering import Item
from tasks.project.opening import plan_from
from tasks.registry import TASKS

from .measure import Figure, time_ratio

FORMATS = ("docx", "zip", "md")
# A smaller change in the last place can be another way of rounding, which is no slip.
LEAST_CHANGE = 3
CHANGES_EACH = 10
PAGES, WORDS_A_PAGE, TABLES = 150, 275, 50


def own_documents(depth: str) -> Iterator[tuple[str, Document]]:
    """Every preset and the illustrative project."""
    for task in TASKS.values():
        for preset in task.presets:
            given = Parameters({"preset": [preset.key], "depth": [depth]})
            yield f"{task.id}-{preset.key}", attempt(Request(task.id, given)).strictly().document
    plan = plan_from([Item(f"{NAME}.zip", example_zip)], Parameters())
    yield NAME, compose(replace(plan, settings=plan.settings.changed({"depth": [depth]})), section_cache()).document


def exported(document: Document, extension: str) -> File:
    """With each figure's caption, but not its picture, which takes seconds to draw and to read."""
    blocks: list[Block] = []
    for block in document.blocks:
        if isinstance(block, Paragraph):
            runs = (run._replace(target="") if run.target.startswith("fig") else run for run in map(as_run, block.text))
            blocks.append(replace(block, text=tuple(runs)))
        else:
            blocks += (*block.above, *block.below) if isinstance(block, Drawn) else (block,)
    return File("file", f"draft.{extension}", write(replace(document, blocks=tuple(blocks)), extension))


def _with_a_digit_changed(number: Number, rng: random.Random) -> str:
    places = [place for place, sign in enumerate(number.text) if sign.isdigit()]
    while True:
        place, digit = rng.choice(places), rng.randrange(10)
        gap = abs(digit - int(number.text[place]))
        if gap >= (LEAST_CHANGE if place == places[-1] and not number.is_count else 1):
            return f"{number.text[:place]}{digit}{number.text[place + 1 :]}"


def changes_found(manuscript: Manuscript, times: int, rng: random.Random) -> Iterator[bool]:
    """Whether there is any finding after one checked number is changed."""
    draft = Draft(manuscript)
    checked = sorted(examine(draft).checked, key=draft.position)
    for number, changed in [
        (each, _with_a_digit_changed(each, rng)) for each in rng.sample(checked, min(times, len(checked)))
    ]:
        passage, text = number.passage, number.passage.text
        passage.text = text[: number.start] + changed + text[number.end :]
        read_numbers(manuscript)
        is_found = bool(examine(Draft(manuscript)).findings)
        passage.text = text
        yield is_found


def long_thesis() -> bytes:
    """An illustrative one, in which every sentence is a run of its own and a third of the pages are results."""
    import docx

    rng = random.Random(0)
    vocabulary = [
        "the",
        "system",
        "was",
        "tested",
        "by",
        "farmers",
        "who",
        "used",
        "it",
        "for",
        "one",
        "season",
        "and",
        "found",
        "that",
        "it",
        "helped",
        "them",
    ]
    document = docx.Document()
    for page in range(PAGES):
        for _ in range(3):
            paragraph = document.add_paragraph()
            for _ in range(5):
                words = " ".join(rng.choices(vocabulary, k=WORDS_A_PAGE // 15))
                paragraph.add_run(
                    f"{words.capitalize()}{f' (Author, {rng.randint(2001, 2024)})' * (rng.random() < 0.2)}. "
                )
        if page < PAGES - TABLES:
            continue
        number = page - PAGES + TABLES + 1
        tallies = [
            [top := rng.randint(10, 30), second := rng.randint(5, 15), 50 - top - second, 0, 0] for _ in range(7)
        ]
        means = [sum(count * (5 - place) for place, count in enumerate(each)) / 50 for each in tallies]
        rows = [["Statement", *"54321", "Weighted mean"]]
        rows += ([f"Statement {number}.{at}", *map(str, each), f"{means[at]:.2f}"] for at, each in enumerate(tallies))
        rows.append(["Overall mean", *[""] * 5, f"{sum(means) / 7:.2f}"])
        document.add_paragraph(f"Table {number}. Ratings of Criterion {number}")
        table = document.add_table(len(rows), len(rows[0]))
        for row, texts in zip(table.rows, rows, strict=True):
            for cell, text in zip(row.cells, texts, strict=True):
                cell.text = text
        document.add_paragraph(
            f"Table {number} shows an overall mean of {rows[-1][-1]}. The highest mean was {max(means):.2f}."
        )
    saved = io.BytesIO()
    document.save(saved)
    return saved.getvalue()


def _speed() -> Figure:
    import docx

    content = long_thesis()

    def ours() -> None:
        outcome = review(File("file", "thesis.docx", content)).outcome
        assert outcome.checked == 10 * TABLES and not outcome.findings

    def peer() -> object:
        document = docx.Document(io.BytesIO(content))
        cells = [cell.text for table in document.tables for row in table.rows for cell in row.cells]
        return cells, [paragraph.text for paragraph in document.paragraphs]

    return time_ratio("Check a thesis of 150 pages, against python-docx", ours, peer, 5, 5, time.process_time)


def drafts() -> Iterator[Figure]:
    yield _speed()
    rng = random.Random(0)
    files = [
        exported(each, ext) for depth in ("standard", "full") for _, each in own_documents(depth) for ext in FORMATS
    ]
    outcomes = [review(file).outcome for file in files]
    detail = f"{len(files)} exports, {sum(each.checked for each in outcomes):,} numbers checked"
    yield Figure("Findings in our own exports", sum(len(each.findings) for each in outcomes), 0, detail)
    found = [each for file in files for each in changes_found(open_draft(file), CHANGES_EACH, rng)]
    yield Figure("Changed numbers found: %", 100 * sum(found) / len(found), 100, f"{len(found):,} changes", least=95)
