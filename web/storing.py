"""Storing what a page sends, and deleting all that it has stored."""

from __future__ import annotations

import contextlib

from flask import request

from inputs.files.store import StoreError
from metrics.errors import TooMuchError
from metrics.limits import LONGEST_LIVE_TEXT, MOST_FILES
from tasks.core.form import Submission
from tasks.core.parameters import Parameters
from tasks.core.task import AnyTask

from .posted import posted_files
from .services import services
from .stale_options import with_new_data


def with_data_stored(task: AnyTask, submission: Submission) -> Submission:
    """Store new files and long pastes, or delete every upload of the page on request."""
    given = submission.parameters
    verb, _, place = submission.action.partition(":") if request.method == "POST" else ("", "", "")
    if verb == "delete":
        for token in {*submission.posted.values("stored"), *submission.posted.values("upload")}:
            services().delete_upload(token)
        return submission.changed({"upload": [], "stored": []})
    if verb == "discard":
        return _stored_as(submission, _without_file(given.value("upload"), place))
    if token := store_files(task, given):
        # The page's upload form carries the old state in its address, to keep the settings.
        return _stored_as(with_new_data(task, submission) if "replace" in given else submission, token)
    if len(given.value("text")) > LONGEST_LIVE_TEXT:
        from inputs.files.source import read_paste

        # If it cannot be stored it is simply read from the form again.
        with contextlib.suppress(StoreError):
            return _stored_as(submission, services().store.save([read_paste(given.value("text"))]))
    return submission


def _stored_as(submission: Submission, token: str) -> Submission:
    earlier = [*submission.posted.values("stored"), *submission.posted.values("upload")]
    return submission.changed({"upload": [token], "text": [], "stored": earlier})


def _without_file(token: str, place: str) -> str:
    store = services().store
    files = store.load(token)
    kept = [file for index, file in enumerate(files) if str(index) != place]
    return store.save(kept) if 0 < len(kept) < len(files) else token


def store_files(task: AnyTask, given: Parameters) -> str:
    """The token of the files that were posted, if any were."""
    files = posted_files(task)
    if not files:
        return ""
    from inputs.files.source import read_file

    store = services().store
    adds = any(file.filename for file in request.files.getlist("more")) and given.value("upload")
    sources = [*(store.load(given.value("upload")) if adds else ()), *map(read_file, files)]
    if len(sources) > MOST_FILES:
        raise TooMuchError(
            "file", f"That makes {len(sources)} files, and the limit is {MOST_FILES}. Start again with fewer."
        )
    return store.save(sources)
