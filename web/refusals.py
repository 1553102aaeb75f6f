"""Every failure as a clear message: JSON for programs and scripts, a page for people."""

from __future__ import annotations

import errno

from flask import Blueprint, Response, current_app, jsonify, make_response, render_template, request
from werkzeug.exceptions import HTTPException, RequestEntityTooLarge

from metrics.errors import BusyError, InputError, OutOfMemoryError
from metrics.limits import FILE_BYTES, MEGABYTE, TEXT_BYTES
from metrics.words import as_plain
from reports.formats.errors import UnavailableError
from tasks.registry import TASKS

from .export_pool import RETRY_SECONDS, OverdueError, WorkerError
from .posted import posted_submission
from .services import services
from .view import TaskView, status_of

FAILED_DEPENDENCY = 424
_NO_ROOM = (errno.ENOSPC, errno.EDQUOT, errno.EROFS)
OUR_FAULT = (
    "Chapter Four failed. That is a fault in the program, not in your data, and it is in the server’s log. "
    "What you typed is still on your page."
)

refusals = Blueprint("refusals", __name__)


def _wants_json() -> bool:
    return (
        request.path.endswith((".json", "/upload", "/propose")) or request.accept_mimetypes.best == "application/json"
    )


def _refuse(
    status: int, field: str, heading: str, message: str, *, resend_to: str = "", resend_label: str = ""
) -> Response:
    """`resend_to` offers a button that sends the same parameters to that address."""
    if _wants_json():
        return make_response(jsonify(error={"field": field, "message": as_plain(message)}), status)
    fields = list(request.values.items(multi=True)) if resend_to else []
    page = render_template(
        "message.html", heading=heading, message=message, resend_to=resend_to, resend_label=resend_label, fields=fields
    )
    return make_response(page, status)


@refusals.app_errorhandler(InputError)
def bad_input(error: InputError) -> Response:
    task = TASKS.get(request.path.split("/")[1])
    if _wants_json() or task is None:
        return _refuse(status_of(error), error.field, "That could not be used", error.message)
    page = TaskView(task, posted_submission(task), services().uploads, is_partial=False, refusal=error)
    return make_response(render_template("task.html", page=page), status_of(error))


@refusals.app_errorhandler(RequestEntityTooLarge)
def too_large(_: RequestEntityTooLarge) -> Response:
    message = (
        f"That is more than can be read at once: a file may have {FILE_BYTES // MEGABYTE} MB and a paste "
        f"{TEXT_BYTES // MEGABYTE} MB. Keep only the columns you need, and upload long text as a file."
    )
    return _refuse(413, "file" if request.mimetype == "multipart/form-data" else "text", "Too much data", message)


@refusals.app_errorhandler(MemoryError)
def out_of_memory(_: MemoryError) -> Response:
    """Not on the task's page, which would read the data again."""
    error = OutOfMemoryError()
    return _refuse(413, error.field, "Too much data", error.message)


@refusals.app_errorhandler(BusyError)
def busy(error: BusyError) -> Response:
    response = _refuse(
        503, "export", "One moment", str(error), resend_to=request.script_root + request.path, resend_label="Try again"
    )
    response.headers["Retry-After"] = str(RETRY_SECONDS)
    return response


@refusals.app_errorhandler(UnavailableError)
def unavailable(error: UnavailableError) -> Response:
    printable = request.script_root + request.path.removesuffix(".pdf") + ".html"
    return _refuse(
        FAILED_DEPENDENCY,
        "export",
        "No PDF on this computer",
        str(error),
        resend_to=printable,
        resend_label="Open the printable HTML",
    )


@refusals.app_errorhandler(OverdueError)
def overdue(error: OverdueError) -> Response:
    return _refuse(413, "export", "The export did not finish", str(error))


@refusals.app_errorhandler(WorkerError)
def our_fault(error: Exception) -> Response:
    current_app.logger.error("Could not handle %s", request.path, exc_info=error)
    return _refuse(500, "", "Something went wrong", OUR_FAULT)


@refusals.app_errorhandler(OSError)
def no_room(error: OSError) -> Response:
    if error.errno not in _NO_ROOM:
        return our_fault(error)
    current_app.logger.error("Could not handle %s: %s", request.path, error)
    return _refuse(
        503,
        "file",
        "The server has a problem",
        "The server could not hold your data; its disk may be full. Tell whoever runs it.",
    )


@refusals.app_errorhandler(HTTPException)
def other_status(error: HTTPException) -> Response:
    messages = {
        404: "Nothing is at this address. Check the link, or choose a task above.",
        500: OUR_FAULT,
    }
    status = error.code or 500
    return _refuse(status, "", error.name, messages.get(status, error.description or ""))
