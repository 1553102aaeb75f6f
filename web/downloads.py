"""Reports, figures and clipboard contents."""

from __future__ import annotations

import csv
import io
import json
import re
import threading

from cachetools import LRUCache, cached
from flask import Blueprint, Response, abort, jsonify, request
from flask.typing import ResponseReturnValue

from reports.document import Document, Figure, Table
from reports.formats import FORMATS
from reports.formats.clipboard import clip, starts_formula
from reports.formats.latex_text import LatexText
from reports.plots import Plot
from tasks.report import Report
from tasks.report_json import as_json

from .markup import plot_on_page
from .page import fingerprint
from .services import services, task_named
from .submission import read_files, read_submission

IMAGE_TYPES = {"svg": "image/svg+xml", "png": "image/png"}
CACHED_IMAGE_BYTES = 16 * 2**20

downloads = Blueprint("downloads", __name__)


def _report(name: str) -> Report:
    task = task_named(name)
    job = read_submission(task, request, services().store).job
    job.files = read_files(request)
    # What is copied or drawn from the page matches the page, where a bad setting already has its message.
    return task.run_strictly(job) if request.endpoint == "downloads.report" else task.run(job)


def _file(content: bytes, media_type: str, name: str, *, inline: bool = False) -> Response:
    disposition = f'{"inline" if inline else "attachment"}; filename="{name}"'
    return Response(content, content_type=media_type, headers={"Content-Disposition": disposition})


def _file_stem(document: Document) -> str:
    return "-".join(re.findall(r"[a-z0-9]+", document.title.lower()))[:60] or "results"


@downloads.route("/<name>/report.<extension>", methods=["GET", "POST"])
def report(name: str, extension: str) -> ResponseReturnValue:
    if extension == "json":
        return Response(
            json.dumps(as_json(name, _report(name)), ensure_ascii=False, check_circular=False),
            content_type="application/json",
        )
    if extension not in FORMATS:
        abort(404)
    document = _report(name).chapter
    content = services().exports.run("reports.formats", "write", document, extension)
    return _file(
        content, FORMATS[extension].media_type, f"{_file_stem(document)}.{extension}", inline=extension == "html"
    )


@cached(LRUCache(CACHED_IMAGE_BYTES, getsizeof=len), key=fingerprint, lock=threading.Lock())
def _image(plot: Plot, extension: str) -> bytes:
    image: bytes = services().figures.run("reports.figures", "draw", plot, extension)
    return image


@downloads.route("/<name>/figure/<key>.<any(svg, png):extension>", methods=["GET", "POST"])
def figure(name: str, key: str, extension: str) -> ResponseReturnValue:
    blocks = _report(name).chapter.blocks
    found = next((block for block in blocks if isinstance(block, Figure) and block.key == key), None) or abort(404)
    on_page = "on_page" in request.args
    image = _image(plot_on_page(found) if on_page else found.plot, extension)
    return _file(image, IMAGE_TYPES[extension], f"figure-{found.number}-{key}.{extension}", inline=on_page)


@downloads.post("/<name>/copy/chapter")
def copy_chapter(name: str) -> ResponseReturnValue:
    return jsonify(services().exports.run("reports.formats.clipboard", "clip", _report(name).chapter))


@downloads.post("/<name>/copy/<key>.<any(html, tex):flavour>")
def copy_table(name: str, key: str, flavour: str) -> ResponseReturnValue:
    document = _report(name).chapter
    table = next((block for block in document.blocks if isinstance(block, Table) and block.key == key), None) or abort(
        404
    )
    if flavour == "html":
        return jsonify(clip(document, [table]))
    return jsonify(text=f"% Needs \\usepackage{{array,booktabs}}\n{LatexText().table(table, document.text_width)}\n")


@downloads.route("/matrix/counts.csv", methods=["GET", "POST"])
def counts() -> ResponseReturnValue:
    evaluation = _report("matrix").evaluation
    assert evaluation
    labels = [f"'{label}" if starts_formula(label) else label for label in evaluation.matrix.labels]
    text = io.StringIO()
    rows = ([label, *row] for label, row in zip(labels, evaluation.matrix.rows, strict=True))
    csv.writer(text).writerows([["Actual \\ Predicted", *labels], *rows])
    return _file(text.getvalue().encode("utf-8-sig"), "text/csv; charset=utf-8", "counts.csv")
