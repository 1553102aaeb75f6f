"""What the routes share: the upload store and the rendering pools."""

from __future__ import annotations

import threading
import time
from dataclasses import dataclass, field

from flask import abort, current_app

from inputs.store import UploadStore
from tasks import TASKS
from tasks.task import Task

from .export_pool import ExportPool

EXPORT_SECONDS = 90
# More than both pools can hold waiting, so that recalculations always find a free thread.
SERVER_THREADS = 24
SWEEP_SECONDS = 3600


@dataclass
class Services:
    """Figures have a pool of their own, so that a page's images do not wait behind other students' PDFs."""

    store: UploadStore = field(default_factory=UploadStore)
    exports: ExportPool = field(default_factory=lambda: ExportPool(workers=2, capacity=10, seconds=EXPORT_SECONDS))
    figures: ExportPool = field(default_factory=lambda: ExportPool(workers=1, capacity=8, seconds=EXPORT_SECONDS))

    def keep_sweeping(self) -> None:
        """Delete idle uploads on time, even when no new one arrives."""

        def sweep() -> None:
            while True:
                self.store.sweep()
                time.sleep(SWEEP_SECONDS)

        threading.Thread(target=sweep, daemon=True).start()


def services() -> Services:
    found: Services = current_app.extensions["chapterfour"]
    return found


def task_named(name: str) -> Task:
    return TASKS.get(name) or abort(404)
