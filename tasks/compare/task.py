"""What the compare task declares."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from typing import TYPE_CHECKING

from metrics.comparison.analysis import Comparison, Models, compare_models
from metrics.comparison.pairs import DISAGREEMENTS, PAIRED_AREAS
from metrics.conventions import Conventions
from reports.sections.compare.questions import comparison_questions
from reports.sections.compare.section import comparison_section

from ..core import options, settings
from ..core.evidence import Evidence, Kept, Stage
from ..core.groups import Group
from ..core.parameters import Parameters
from ..core.reading import Reading, ReadingLog
from ..core.reading_options import DECIMAL, NA, ROWS, TABLE_OPTIONS
from ..core.renaming import RENAMES
from ..core.score_options import DIRECTION, SCORE_KIND
from ..core.task import Task
from .examples import PRESETS
from .form import CompareForm
from .overview import overview
from .typed import read_matrices

if TYPE_CHECKING:
    from inputs.files.source import Source


def _find(source: Source) -> Iterable[Evidence]:
    from ..columns.finding import find_cases

    return find_cases("compare", _read, source)


def _keep(reading: Reading[Models], sources: Sequence[Source], given: Parameters) -> Kept:
    from .reading import keep_models

    return keep_models(reading, given)


def _read(sources: Sequence[Source], read_options: Parameters, reading_log: ReadingLog) -> Models:
    from .reading import read_models

    return read_models(sources, read_options, reading_log)


def _analyse(models: Models, given: Parameters, conventions: Conventions) -> Comparison:
    return compare_models(models, conventions, given.get(settings.BETA))


COMPARE = Task(
    id="compare",
    navigation="Compare models",
    group=Group.PREDICTIONS,
    needs="Several classifiers on the same cases",
    heading="Compare models",
    first_step="Add the predictions",
    paste_hint="Paste the actual classes and one column for each model, or upload one file for each model.",
    placeholder="actual,SVM,Tree\nspam,spam,ham\nham,ham,ham",
    presets=PRESETS,
    options=(
        options.placed(DIRECTION, "reading"),
        SCORE_KIND,
        NA,
        DECIMAL,
        *TABLE_OPTIONS,
        options.placed(ROWS, "hidden"),
        settings.DECIMALS,
        *settings.NUMBERING,
        *settings.CLASSIFICATION,
        settings.omit_option(),
    ),
    columns={
        "actual": "Column of actual classes",
        "predicted": "Column of one model's predicted classes (repeat it)",
        "score": "Column of one model's scores (repeat it)",
    },
    parameters={
        "matrix": "One model's matrix, as in 40,20;10,930 (repeat it)",
        "model": "The name of the model of each matrix or file (repeat it)",
        "label": "A class name for the matrices (repeat it)",
        "positive": "The positive class",
        **RENAMES,
    },
    typed=("matrix",),
    takes_several_files=True,
    families=(DISAGREEMENTS, PAIRED_AREAS),
    read=_read,
    find=_find,
    keep=_keep,
    stage=Stage.COMPARISON,
    reads_cases=True,
    other_read_options=("positive", "model", *RENAMES),
    read_typed=read_matrices,
    analyse=_analyse,
    overview=overview,
    write=comparison_section,
    questions=comparison_questions,
    form=CompareForm(),
)
