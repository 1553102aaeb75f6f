"""From a picture's bytes to the confusion matrices in it."""

from __future__ import annotations

from ..files.file import File
from .seen import Seen


def read_heat_maps(data: bytes) -> Seen:
    """Raises `InputError` for what is no picture, is damaged or is past the limits."""
    from ..files.picture import read_picture

    pixels = read_picture(File("file", "picture", data))
    # The libraries are large and optional, so they load only for a sound picture.
    from .search import search

    return search(pixels.content)
