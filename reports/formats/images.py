"""A figure as an image file that fits the page. Charts are drawn once; a student's picture needs no drawing."""

from __future__ import annotations

import io
import struct
from typing import NamedTuple

from cachetools import TTLCache, cached

from ..document_format import POINTS_PER_INCH, DocumentFormat
from ..plots import Chart, Picture, Plot
from .html import data_address

PRINT_DPI = 300
# The share of a page's height that leaves room for a figure's caption and note.
TALLEST_FIGURE = 0.72
_SCREEN_DPI = 96
_PNG_SIZE_OFFSET = 16
_REMEMBERED_BYTES = 32 * 2**20
_REMEMBERED_SECONDS = 600


class Image(NamedTuple):
    content: bytes
    extension: str
    inches_wide: float

    @property
    def address(self) -> str:
        return data_address(self.content, f"image/{self.extension}")


def raster(plot: Plot, format: DocumentFormat, dpi: int = PRINT_DPI) -> Image:
    """`dpi` is for charts."""
    if isinstance(plot, Picture):
        return Image(plot.content, plot.extension, _fitted(plot.width, plot.height, _SCREEN_DPI, format))
    png = _drawn(plot, "png", dpi)
    width, height = struct.unpack_from(">II", png, _PNG_SIZE_OFFSET)
    return Image(png, "png", _fitted(width, height, dpi, format))


def _fitted(width: int, height: int, dpi: int, format: DocumentFormat) -> float:
    """In inches: the image's own width, or less where it would be too wide or too tall for the page."""
    widest = min(format.text_width, TALLEST_FIGURE * format.text_height * width / height)
    return max(0.01, min(width / dpi, widest / POINTS_PER_INCH))


def sharpest_address(plot: Plot) -> str:
    if isinstance(plot, Picture):
        return data_address(plot.content, f"image/{plot.extension}")
    return data_address(_drawn(plot, "svg", PRINT_DPI), "image/svg+xml")


def as_file(plot: Plot, extension: str) -> bytes:
    """Any figure as `svg` or `png`."""
    if not isinstance(plot, Picture):
        from ..drawing.figures import draw

        return draw(plot, extension)
    if extension == "svg":
        size = f'width="{plot.width}" height="{plot.height}"'
        return (
            f'<svg xmlns="http://www.w3.org/2000/svg" {size} viewBox="0 0 {plot.width} {plot.height}">'
            f'<image {size} href="{sharpest_address(plot)}"/></svg>'
        ).encode()
    from PIL.Image import open as open_image

    output = io.BytesIO()
    open_image(io.BytesIO(plot.content)).save(output, "PNG", compress_level=1)
    return output.getvalue()


@cached(TTLCache(_REMEMBERED_BYTES, _REMEMBERED_SECONDS, getsizeof=len), key=lambda *arguments: repr(arguments))
def _drawn(chart: Chart, extension: str, dpi: int) -> bytes:
    from ..drawing.figures import draw

    return draw(chart, extension, dpi)
