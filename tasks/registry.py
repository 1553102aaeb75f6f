"""The table of tasks, in their order within each group of the navigation."""

from __future__ import annotations

from .clustering.task import CLUSTERING
from .compare.task import COMPARE
from .core.task import AnyTask
from .dataset.task import DATASET
from .describe.task import DESCRIBE
from .matrix.task import MATRIX
from .ranking.task import RANKING
from .regression.task import REGRESSION
from .scores.task import SCORES
from .summary.task import SUMMARY
from .survey.task import SURVEY
from .training.task import TRAINING

_TASKS: tuple[AnyTask, ...] = (
    MATRIX,
    SCORES,
    COMPARE,
    SUMMARY,
    REGRESSION,
    CLUSTERING,
    RANKING,
    TRAINING,
    DATASET,
    SURVEY,
    DESCRIBE,
)
TASKS = {task.id: task for task in _TASKS}
