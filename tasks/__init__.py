"""The table of tasks: parameters to data to results to chapter. The web and the command line share it."""

from . import clustering, compare, matrix, ranking, regression, scores
from .task import Task

TASKS: dict[str, Task] = {
    module.TASK.id: module.TASK for module in (matrix, scores, compare, regression, clustering, ranking)
}
