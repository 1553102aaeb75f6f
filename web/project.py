"""From a student's files to proposed sections."""

from __future__ import annotations

import json
from collections.abc import Iterator
from contextvars import copy_context
from functools import partial

from flask import Blueprint, Response, jsonify, request
from flask.typing import ResponseReturnValue

from metrics.errors import InputError
from tasks.core.parameters import Parameters
from tasks.project.as_json import proposal_json
from tasks.project.example import NAME, example_zip
from tasks.project.gathering import Item, gather
from tasks.project.proposal import INCLUDE_TRAINING, Progress, Proposal, propose, proposing

from .chapter_files import posted_files
from .downloads import file_response

project = Blueprint("project", __name__, url_prefix="/chapter")


@project.post("/propose")
def proposed() -> ResponseReturnValue:
    items = list(map(Item.of, posted_files()))
    if not items:
        raise InputError("file", "No file was given. Choose your notebooks, logs and results, or a zip of them.")
    include_training = Parameters(request.values.to_dict(flat=False)).get(INCLUDE_TRAINING)
    if request.values.get("progress") != "1":
        return jsonify(proposal_json(propose(items, include_training=include_training)))
    lines = _lines(proposing(gather(items), include_training=include_training))
    # The lines are made after the request has ended, and must still send pictures to its pool.
    in_context = iter(partial(copy_context().run, next, lines, ""), "")
    return Response(in_context, mimetype="application/x-ndjson", headers={"X-Accel-Buffering": "no"})


@project.get("/example.zip")
def example() -> ResponseReturnValue:
    return file_response(example_zip(), "application/zip", f"{NAME}.zip")


def _lines(steps: Iterator[Progress | Proposal]) -> Iterator[str]:
    for step in steps:
        yield json.dumps(step._asdict() if isinstance(step, Progress) else proposal_json(step)) + "\n"
