"""“Check my draft”. The draft is read within the request, and nothing of it is stored."""

from __future__ import annotations

from pathlib import PurePosixPath
from typing import TYPE_CHECKING

from flask import Blueprint, redirect, render_template, request
from flask.typing import ResponseReturnValue

from inputs.files.file import File
from inputs.text import clean
from metrics.errors import InputError
from reports.check.comments import with_comments
from reports.check.report import report_of
from reports.formats import FORMATS
from tasks.check.example import EXAMPLE
from tasks.project.gathering import Item

from .downloads import exported, file_response, json_response
from .links import task_url
from .services import services
from .view import status_of

if TYPE_CHECKING:
    from tasks.check.review import Review

check = Blueprint("check", __name__, url_prefix="/check")


def _posted(field: str) -> list[File]:
    return [File(field, file.filename, file.read()) for file in request.files.getlist(field) if file.filename]


def _review() -> Review:
    from tasks.check.review import chosen_draft, review

    if request.values.get("example") == "1":
        return review(EXAMPLE)
    return review(chosen_draft(_posted("file"), request.form.get("text", "")), list(map(Item.of, _posted("data"))))


@check.route("", methods=["GET", "POST"])
def page() -> ResponseReturnValue:
    shown: dict[str, object] = {
        "text": request.form.get("text", ""),
        "is_example": request.values.get("example") == "1",
    }
    if request.method == "GET" and not shown["is_example"]:
        return render_template("check/page.html", **shown)
    from tasks.check.sending import offers_of

    try:
        found = _review()
    except InputError as error:
        return render_template("check/page.html", refusal=error, **shown), status_of(error)
    return render_template("check/page.html", review=found, offers=list(offers_of(found.draft)), **shown)


# It takes GET only to refuse it in words: otherwise it would fall to the tasks' routes.
@check.route("/report.<extension>", methods=["GET", "POST"])
def report(extension: str) -> ResponseReturnValue:
    found = _review()
    if extension == "json":
        return json_response(found.as_json)
    if extension == "docx" and found.is_word:
        commented = services().exports.run(with_comments, found.file.data, found.outcome.findings)
        if commented is not None:
            name = PurePosixPath(clean(found.file.name).replace("\\", "/")).stem[:80] or "draft"
            return file_response(commented, FORMATS[extension].media_type, f"{name}-comments.docx")
    return exported(report_of(found.outcome), extension)


@check.post("/table")
def table() -> ResponseReturnValue:
    """The browser sends the same text on to the task's own page."""
    from tasks.check.sending import task_for

    return redirect(task_url(task_for(request.form.get("text", "")).id), 307)
