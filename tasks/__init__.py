"""The table of tasks: parameters to data to results to chapter. The web and the command line share it."""

from . import matrix

TASKS = {task.id: task for task in (matrix.TASK,)}
