"""From a student's files to proposed sections."""

from __future__ import annotations

import json
from collections.abc import Iterator
from itertools import chain
from logging import Logger

from flask import Blueprint, Response, current_app, g, jsonify, request
from flask.typing import ResponseReturnValue

from metrics.errors import BusyError, InputError, OutOfMemoryError
from metrics.words import as_plain
from tasks.core.parameters import Parameters
from tasks.core.task import Json
from tasks.project.as_json import proposal_json
from tasks.project.example import NAME, example_zip
from tasks.project.gathering import Item
from tasks.project.proposal import INCLUDE_TRAINING, Progress, outcome, proposing
from tasks.project.workers import QUEUE

from .chapter_files import posted_files
from .downloads import file_response
from .export_pool import RETRY_SECONDS
from .refusals import OUR_FAULT
from .services import services

project = Blueprint("project", __name__, url_prefix="/chapter")


@project.before_app_request
def read_in_workers() -> None:
    g.earlier_queue = QUEUE.set(services().projects.place)


@project.teardown_app_request
def read_as_before(_: BaseException | None) -> None:
    if "earlier_queue" in g:
        QUEUE.reset(g.pop("earlier_queue"))


@project.post("/propose")
def proposed() -> ResponseReturnValue:
    items = list(map(Item.of, posted_files()))
    if not items:
        raise InputError("file", "No file was given. Choose your notebooks, logs and results, or a zip of them.")
    include_training = Parameters(request.values.to_dict(flat=False)).get(INCLUDE_TRAINING)
    steps = proposing(items, proposal_json, include_training=include_training)
    if request.values.get("progress") != "1":
        return jsonify(outcome(steps))
    # Taken within the request, the first step finds the request's pools, and its refusal still has a status.
    lines = _lines(chain([next(steps)], steps), current_app.logger)
    response = Response(lines, mimetype="application/x-ndjson", headers={"X-Accel-Buffering": "no"})
    response.call_on_close(steps.close)
    return response


@project.get("/example.zip")
def example() -> ResponseReturnValue:
    return file_response(example_zip(), "application/zip", f"{NAME}.zip")


def _lines(steps: Iterator[Progress | Json], logger: Logger) -> Iterator[str]:
    """The status has been sent, so a failure is the last line."""
    try:
        for step in steps:
            yield _line(step._asdict() if isinstance(step, Progress) else step)
    except BusyError as error:
        yield _failure(str(error), retry_after=RETRY_SECONDS)
    except InputError as error:
        yield _failure(error.message)
    except MemoryError:
        yield _failure(OutOfMemoryError().message)
    except Exception:
        logger.exception("Could not propose a chapter")
        yield _failure(OUR_FAULT)


def _failure(message: str, **more: int) -> str:
    return _line({"error": {"field": "file", "message": as_plain(message)}, **more})


def _line(content: Json) -> str:
    return json.dumps(content) + "\n"
