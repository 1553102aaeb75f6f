"""What the clustering task declares."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from typing import TYPE_CHECKING

from metrics.clustering.analysis import ClusterAnalysis, Clusterings, analyse_clusterings
from metrics.clustering.declarations import AGAINST_CLASSES, GEOMETRY, WIDTHS
from metrics.conventions import Conventions
from reports.sections.clustering.narrative import clustering_summary
from reports.sections.clustering.questions import clustering_questions
from reports.sections.clustering.section import clustering_section

from ..core import settings
from ..core.evidence import Evidence, Kept
from ..core.groups import Group
from ..core.parameters import Parameters
from ..core.reading import Reading, ReadingLog
from ..core.reading_options import DECIMAL, NA, TABLE_OPTIONS
from ..core.renaming import RENAMES
from ..core.task import Task
from .examples import PRESETS
from .options import STANDARDISE
from .overview import overview

if TYPE_CHECKING:
    from inputs.files.source import Source


def _find(source: Source) -> Iterable[Evidence]:
    from ..columns.finding import find_cases

    return find_cases("clustering", _read, source)


def _keep(reading: Reading[Clusterings], sources: Sequence[Source], given: Parameters) -> Kept:
    from .reading import keep_clusterings

    return keep_clusterings(reading, given)


def _read(sources: Sequence[Source], read_options: Parameters, reading_log: ReadingLog) -> Clusterings:
    from .reading import read_clusterings

    return read_clusterings(sources, read_options, reading_log)


def _analyse(data: Clusterings, _: Parameters, conventions: Conventions) -> ClusterAnalysis:
    return analyse_clusterings(data, conventions)


CLUSTERING = Task(
    id="clustering",
    navigation="Clustering",
    group=Group.PREDICTIONS,
    needs="A cluster for each case",
    heading="Clustering quality",
    first_step="Add your clusters",
    paste_hint="Paste each case’s cluster with its features, its true class, or both.",
    placeholder="age,income,cluster\n23,1.8,1\n47,5.2,2\n25,2.1,1",
    presets=PRESETS,
    options=(
        settings.DATA_SET_NAME,
        STANDARDISE,
        NA,
        DECIMAL,
        *TABLE_OPTIONS,
        settings.DECIMALS,
        *settings.NUMBERING,
        settings.omit_option("counts", "classes", "working"),
    ),
    columns={
        "cluster": "Column of clusters; repeat it to compare several",
        "feature": "Column of a feature (repeat it)",
        "actual": "Column of true classes",
    },
    parameters=RENAMES,
    families=(WIDTHS, GEOMETRY, AGAINST_CLASSES),
    read=_read,
    find=_find,
    keep=_keep,
    reads_cases=True,
    other_read_options=(STANDARDISE.name, *RENAMES),
    analyse=_analyse,
    overview=overview,
    write=clustering_section,
    summarise=clustering_summary,
    questions=clustering_questions,
)
