"""What the results table task declares."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from typing import TYPE_CHECKING

from metrics.conventions import Conventions
from metrics.summary.analysis import SummaryAnalysis, analyse_table
from metrics.summary.pairs import PAIRED_FOLDS
from metrics.summary.table import ResultsTable
from reports.sections.summary.questions import summary_questions
from reports.sections.summary.section import summarise, summary_section

from ..core import options, settings
from ..core.evidence import Evidence, Stage
from ..core.groups import Group
from ..core.parameters import Parameters
from ..core.reading import ReadingLog
from ..core.reading_options import DECIMAL, TABLE_OPTIONS
from ..core.task import Json, Task
from .examples import PRESETS
from .form import SummaryForm, directions
from .options import COLUMNS, DIRECTIONS, HIGHER
from .overview import overview

if TYPE_CHECKING:
    from inputs.files.source import Source


def _read(sources: Sequence[Source], read_options: Parameters, reading_log: ReadingLog) -> ResultsTable:
    from .reading import read_results

    return read_results(sources, read_options, reading_log)


def _recognise(source: Source) -> Iterable[Evidence]:
    from .reading import recognise

    return recognise(source)


def _analyse(table: ResultsTable, given: Parameters, conventions: Conventions) -> SummaryAnalysis:
    return analyse_table(table, conventions, {key: end == HIGHER for key, end in directions(table, given).items()})


def _with_best(analysis: SummaryAnalysis, shared: Json) -> Json:
    best: dict[str, list[str | None]] = {}
    for group in analysis.groups:
        for key, ranking in group.rankings.items():
            best.setdefault(key, []).extend(entry.values[key].of for entry in ranking.best)
    return {**shared, "best": best}


SUMMARY = Task(
    id="summary",
    navigation="Results table",
    group=Group.RESULTS,
    needs="Metrics that are already computed",
    heading="A table of results that you already have",
    first_step="Add your results",
    paste_hint="Or paste what you kept: a table of models, scores by fold or a classification report.",
    placeholder="Model,Accuracy,F1\nSVM,0.88,0.86\nKNN,0.81,0.77",
    presets=PRESETS,
    options=(
        DECIMAL,
        *TABLE_OPTIONS,
        settings.DECIMALS,
        options.placed(settings.CONFIDENCE, "chapter"),
        settings.MODEL,
        *settings.NUMBERING,
        settings.omit_option(),
    ),
    columns=COLUMNS,
    parameters=DIRECTIONS,
    families=(PAIRED_FOLDS,),
    read=_read,
    other_read_options=(settings.METRICS.name,),
    find=_recognise,
    stage=Stage.COMPARISON,
    analyse=_analyse,
    overview=overview,
    write=summary_section,
    questions=summary_questions,
    summarise=summarise,
    extend_json=_with_best,
    form=SummaryForm(),
)
