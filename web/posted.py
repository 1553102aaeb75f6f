"""What Flask's current request holds."""

from __future__ import annotations

from flask import request

from inputs.files.file import File
from metrics.errors import TooMuchError
from metrics.limits import MOST_FILES
from tasks.core.form import Submission
from tasks.core.parameters import Parameters
from tasks.core.task import AnyTask
from tasks.core.template import TEMPLATE

from .submission import read_submission

# Each field that can carry a file, and the parameter that it stands for.
FILE_FIELDS = {"file": "file", "more": "file"}


def is_from_htmx() -> bool:
    return request.headers.get("HX-Request") == "true"


def posted_submission(task: AnyTask) -> Submission:
    posted = Parameters(request.args.to_dict(flat=False) | request.form.to_dict(flat=False))
    return read_submission(task, posted, is_live=is_from_htmx())


def posted_template() -> File | None:
    file = request.files.get(TEMPLATE)
    return File(TEMPLATE, file.filename, file.read()) if file and file.filename else None


def posted_files(task: AnyTask) -> tuple[File, ...]:
    fields = FILE_FIELDS | {name: name for name in task.further_files}
    sent = [(field, file) for name, field in fields.items() for file in request.files.getlist(name) if file.filename]
    if len(sent) > MOST_FILES:
        raise TooMuchError("file", f"{len(sent)} files were given, and the limit is {MOST_FILES}. Choose fewer.")
    return tuple(File(field, file.filename or "", file.read()) for field, file in sent)
