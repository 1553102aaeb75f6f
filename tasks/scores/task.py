"""What the scores task declares."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from typing import TYPE_CHECKING, TypeAlias

from metrics.conventions import Conventions
from metrics.scores.analysis import ScoreAnalysis, analyse_scores
from metrics.scores.declarations import CLASS_CURVES, CURVES, PROBABILITIES
from metrics.scores.evaluation import BinaryScores, ClassScores
from reports.sections.scores import scores_section
from reports.sections.scores_questions import scores_questions

from ..core import settings
from ..core.evidence import Evidence, Kept
from ..core.groups import Group
from ..core.parameters import Parameters
from ..core.reading import Reading, ReadingLog
from ..core.reading_options import DECIMAL, NA, TABLE_OPTIONS
from ..core.renaming import RENAMES
from ..core.score_options import DIRECTION, SCORE_KIND
from ..core.task import Json, Task
from ..core.used_columns import CASE_ORDER
from .examples import PRESETS
from .form import ScoresForm
from .options import THRESHOLD
from .overview import overview

if TYPE_CHECKING:
    from inputs.files.source import Source


Scores: TypeAlias = tuple[BinaryScores | ClassScores, int]


def _find(source: Source) -> Iterable[Evidence]:
    from ..columns.finding import find_cases

    return find_cases("scores", _read, source)


def _keep(reading: Reading[Scores], sources: Sequence[Source], given: Parameters) -> Kept:
    from .reading import keep_scores

    return keep_scores(reading, sources, given)


def _read(sources: Sequence[Source], read_options: Parameters, reading_log: ReadingLog) -> Scores:
    from .reading import read_scores

    return read_scores(sources, read_options, reading_log)


def _analyse(data: Scores, given: Parameters, conventions: Conventions) -> ScoreAnalysis:
    scores, skipped = data
    threshold = given.get(THRESHOLD)
    chosen = None if threshold is None else float(threshold)
    return analyse_scores(scores, conventions, chosen, given.get(settings.BETA), skipped)


def _with_threshold(analysis: ScoreAnalysis, shared: Json) -> Json:
    return shared | {"threshold": analysis.threshold.value + 0.0} if analysis.threshold else shared


SCORES = Task(
    id="scores",
    navigation="ROC and scores",
    group=Group.PREDICTIONS,
    needs="A probability or score for each case",
    heading="ROC, precision–recall and thresholds",
    first_step="Add your scores",
    paste_hint="Paste a column of actual classes and a column of scores, or one probability column for each class.",
    placeholder="actual,score\n1,0.91\n0,0.35\n1,0.62",
    presets=PRESETS,
    options=(
        DIRECTION,
        THRESHOLD,
        SCORE_KIND,
        NA,
        DECIMAL,
        *TABLE_OPTIONS,
        settings.DECIMALS,
        settings.BETA,
        settings.MODEL,
        *settings.NUMBERING,
        *settings.CLASSIFICATION,
        settings.omit_option("counts", "classes"),
    ),
    columns={
        "actual": "Column of actual classes",
        "score": "Column of scores; repeat it for one probability column for each class",
    },
    parameters={"positive": "The positive class", **CASE_ORDER, **RENAMES},
    families=(CURVES, PROBABILITIES, CLASS_CURVES),
    read=_read,
    find=_find,
    keep=_keep,
    reads_cases=True,
    other_read_options=("positive", DIRECTION.name, *RENAMES),
    analyse=_analyse,
    overview=overview,
    write=scores_section,
    questions=scores_questions,
    extend_json=_with_threshold,
    form=ScoresForm(),
)
