"""A whole chapter's exports and clipboard contents, and saving and opening its file."""

from __future__ import annotations

import base64
import secrets

from flask import Blueprint, jsonify
from flask.typing import ResponseReturnValue

from metrics.errors import InputError
from reports.formats.clipboard import clip
from tasks.chapter.as_json import chapter_json, chapter_questions_json
from tasks.chapter.compose import Chapter, compose
from tasks.chapter.plan import Plan
from tasks.chapter.saved import content_of, save_chapter
from tasks.revising.upgrading import upgraded

from .chapter_files import posted_chapter_file, posted_files, posted_plan
from .downloads import exported, file_response, json_response
from .services import services

chapter_downloads = Blueprint("chapter_downloads", __name__, url_prefix="/chapter")


def _chapter() -> Chapter:
    return compose(posted_plan(), services().sections).strictly()


# These take GET only to refuse it in words: otherwise it would fall to the tasks' routes, and find no such task.
@chapter_downloads.route("/report.<extension>", methods=["GET", "POST"])
def report(extension: str) -> ResponseReturnValue:
    if extension == "json":
        return json_response(chapter_json(posted_plan(), services().sections))
    return exported(_chapter().document, extension)


@chapter_downloads.route("/questions.<extension>", methods=["GET", "POST"])
def questions(extension: str) -> ResponseReturnValue:
    if extension == "json":
        return json_response(chapter_questions_json(_chapter()))
    return exported(_chapter().question_sheet, extension)


@chapter_downloads.post("/copy/chapter")
def copy_chapter() -> ResponseReturnValue:
    return jsonify(services().exports.run(clip, _chapter().document))


@chapter_downloads.post("/copy/questions")
def copy_questions() -> ResponseReturnValue:
    return jsonify(clip(_chapter().question_sheet))


@chapter_downloads.post("/save")
def save() -> ResponseReturnValue:
    """A section that no longer reads is saved too, so that no work is lost."""
    plan = upgraded(posted_plan(), services().sections).plan
    return file_response(save_chapter(plan), "application/zip", "my-chapter.zip")


@chapter_downloads.post("/open")
def open_file() -> ResponseReturnValue:
    return _for_the_store(posted_chapter_file())


@chapter_downloads.post("/upgrade")
def upgrade() -> ResponseReturnValue:
    """For a chapter that an earlier version left in the browser."""
    return _for_the_store(posted_plan())


def _for_the_store(given: Plan) -> ResponseReturnValue:
    """With fresh paths, so that a file cannot stand in for another that the browser or the server holds."""
    plan, note = upgraded(given, services().sections)
    content, files = content_of(plan, lambda _: secrets.token_hex(16))
    return jsonify(chapter=content, files={path: _as_text(data) for path, data in files.items()}, note=note)


@chapter_downloads.post("/picture")
def picture() -> ResponseReturnValue:
    """The student's own picture without its camera's notes, before the browser stores it."""
    from inputs.files.picture import without_metadata

    files = posted_files()
    if len(files) != 1:
        raise InputError("file", "Choose one PNG, JPEG or WebP file.")
    bare = without_metadata(files[0])
    return jsonify(name=bare.name, data=_as_text(bare.data))


def _as_text(data: bytes) -> str:
    return base64.b64encode(data).decode()
