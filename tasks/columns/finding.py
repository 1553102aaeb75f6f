"""A task's evidence in the tables of cases of a source that was not addressed to it."""

from __future__ import annotations

import re
from collections.abc import Iterator
from dataclasses import replace
from functools import partial
from typing import Any

import pyarrow.compute as pc

from inputs.blocks.table import Column
from inputs.files.source import Source
from metrics.errors import InsufficientError
from metrics.limits import MOST_PROJECT_CASES, PREAMBLE_ROWS
from metrics.notice import Notice
from metrics.study.context import Context, Strength
from metrics.vocabulary.models import model_named
from metrics.vocabulary.splits import split_named
from metrics.words import listed, quoted

from ..core.evidence import Evidence
from ..core.parameters import Changes, Parameters
from ..core.reading import Reading, read_with
from ..core.task import Reader
from .cases import Cases, cases_in
from .contents import classes_in, some_labels
from .headings import says_only
from .kinds import KINDS

_OF_MODELS = re.compile(r"(?i)(?:model|classifier|algorithm|method)[ _]?(?:name)?")
# A notebook that shows fewer rows than this is showing examples.
FEWEST_SHOWN = 30
# These offer the source's other results, which are evidence of their own.
_OF_THE_REST = ("several_matrices", "figures_unread")
_ONLY_COUNTS = Notice(
    "only_counts",
    f"It has more than {MOST_PROJECT_CASES:,} cases, so only their counts were kept. "
    "For a paired test against another model, add it from the confusion matrix’s own page.",
)
_ONLY_MISTAKES = (
    "Every row’s prediction is wrong, so this is a list of mistakes and not of all the cases. "
    "Add the file with all predictions, or the confusion matrix."
)


def sighted_cases(task_id: str, source: Source) -> list[Evidence]:
    """The same evidence as `find_cases` gives, before any table is read in full."""
    return [_sighted(task_id, cases) for cases in cases_in(source) if KINDS[task_id].fits(cases)]


def find_cases(task_id: str, read: Reader[Any], source: Source) -> Iterator[Evidence]:
    for cases in filter(KINDS[task_id].fits, cases_in(source)):
        reading: Reading[Any] | None
        if _lists_only_mistakes(cases):
            reading = Reading(refusal=InsufficientError(source.field, _ONLY_MISTAKES))
        elif cases.sheet and cases.sheet.cells.num_rows > MOST_PROJECT_CASES + PREAMBLE_ROWS:
            reading = _only_counted(read, source, cases) if KINDS[task_id].is_tallied else None
        else:
            reading = read_as_evidence(read, [source], cases.parameters)
        yield replace(_sighted(task_id, cases), reading=reading)


def _only_counted(read: Reader[Any], source: Source, cases: Cases) -> Reading[Any] | None:
    """Without the columns that were used, a chapter keeps just the matrix. Folds need those columns."""
    reading = read_as_evidence(read, [source], cases.parameters)
    if reading.data and reading.data.folds:
        return None
    return replace(reading, used=None, notices=(*reading.notices, _ONLY_COUNTS))


def read_as_evidence(read: Reader[Any], sources: list[Source], parameters: Changes) -> Reading[Any]:
    """What the task's own page reads, without the rows and lines that only the page shows."""
    reading = read_with(partial(read, sources, Parameters(parameters)))
    notices = tuple(notice for notice in reading.notices if notice.code not in _OF_THE_REST)
    return replace(reading, notices=notices, preview=(), marked=())


def _sighted(task_id: str, cases: Cases) -> Evidence:
    what = KINDS[task_id].what
    return Evidence(what, cases.parameters, _context(cases), cases.origin, doubt=_doubt(cases), is_cases=True)


def _lists_only_mistakes(cases: Cases) -> bool:
    if cases.classes is None or len(cases.predicted_classes) != 1:
        return False
    pairs = zip(some_labels(cases.classes), some_labels(cases.predicted_classes[0]), strict=True)
    return all(actual != predicted for actual, predicted in pairs)


def _model_columns(cases: Cases) -> list[Column]:
    """Those that say whose each row is. "Model" can also head a model's predictions, or a car's make."""
    classes = classes_in(cases.actual) if cases.actual else frozenset()
    named = (column for column in cases.table.columns if _OF_MODELS.fullmatch(column.name))
    return [each for each in named if each.sample and not each.is_numeric and not each.keys & classes]


def _split_columns(cases: Cases) -> list[Column]:
    def holds_splits(column: Column) -> bool:
        return column is not cases.actual and bool(split_named(column.text(0))) and all(map(split_named, column.keys))

    return list(filter(holds_splits, cases.table.columns))


def _context(cases: Cases) -> Context:
    context = Context()
    for column in _model_columns(cases):
        if len(column.keys) == 1:
            context |= Context.of(Strength.LABEL, model=column.sample[0])
    for column in _split_columns(cases):
        if len(column.keys) == 1:
            context |= Context.of(Strength.LABEL, split=split_named(column.sample[0]))
    models = {model_named(column.name) for column in cases.table.columns if _could_be_output(cases, column)} - {""}
    if len(models) == 1 and len(cases.having("predicted")) <= 1:
        context |= Context.of(Strength.LABEL, model=models.pop())
    name = cases.sheet.name if cases.sheet else ""
    caption = cases.origin.sheet or cases.origin.key
    context |= Context.of(Strength.TITLE, model=model_named(name), split=split_named(name), caption=caption)
    # "y_test" is a habit as often as a statement, so a file's name overrules it.
    return context | Context.of(Strength.FOLDER, split=split_named(cases.actual.name) if cases.actual else "")


def _could_be_output(cases: Cases, column: Column) -> bool:
    """Beside a column that says it is predicted, another that names a model is a feature or a baseline."""
    return column is not cases.actual and ("predicted" in column.roles or not cases.having("predicted"))


def _doubt(cases: Cases) -> str:
    for kind, columns in (("models", _model_columns(cases)), ("sets", _split_columns(cases))):
        for column in columns:
            if 1 < len(column.keys) <= len(column.sample) / 2:
                names = listed(map(quoted, pc.unique(column.values).to_pylist()), 4)
                return f"Its rows are of several {kind} ({names}), which would be pooled. Save each in its own file."
    if cases.origin.cell and len(cases.table) < FEWEST_SHOWN:
        return f"The cell shows {len(cases.table)} rows, which may be only some of the cases."
    if _may_be_a_data_set(cases):
        return f"{quoted(cases.scores[0].name)} may be a feature of the data set, and not a model’s score."
    return ""


def _may_be_a_data_set(cases: Cases) -> bool:
    """A "label" among many features, of which one is called a score or a probability of something."""
    if not cases.scores or cases.having("predicted") or not cases.actual or "actual" in cases.actual.roles:
        return False
    features = cases.picks.free(lambda column: column.is_numeric and column not in cases.scores)
    is_plain = len(cases.scores) > 1 or (says_only(cases.scores[0], "score") and "prob" in cases.scores[0].name.lower())
    return len(features) > 1 and not is_plain
