"""Reading pictures in a worker, and showing an upload's picture beside what was read from it."""

from __future__ import annotations

import re

from flask import Blueprint, abort, g, request
from flask.typing import ResponseReturnValue

from inputs.files.file import File
from tasks.core.ocr import SIGHT

from .downloads import file_response
from .services import services

pictures = Blueprint("pictures", __name__)


@pictures.before_app_request
def read_in_workers() -> None:
    g.earlier_sight = SIGHT.set(services().sight)


@pictures.teardown_app_request
def read_as_before(_: BaseException | None) -> None:
    if "earlier_sight" in g:
        SIGHT.reset(g.pop("earlier_sight"))


@pictures.get("/matrix/picture")
def picture() -> ResponseReturnValue:
    """Drawn afresh, so nothing but its pixels is sent back. `figure` counts a notebook's pictures from 0."""
    from inputs.files.picture import outlined, read_picture

    source = services().store.load(request.args.get("upload", ""))[0]
    figure = request.args.get("figure", 0, type=int)
    if not 0 <= figure < len(source.pictures):
        abort(404)
    pixels = read_picture(File(source.field, source.name, bytes(source.pictures[figure])))
    if re.fullmatch(r"[0-9]{1,4}(,[0-9]{1,4}){3}", box := request.args.get("box", "")):
        pixels = outlined(pixels, list(map(int, box.split(","))))
    return file_response(pixels.content, f"image/{pixels.extension}", f"picture.{pixels.extension}", inline=True)
