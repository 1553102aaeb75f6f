"""The pool that reads pictures, with its failures in words that fit a picture."""

from __future__ import annotations

from inputs.heat_maps.seen import Seen
from tasks.core.ocr import look_at

from .export_pool import BusyError, ExportFailedError, ExportPool


class PicturePool(ExportPool):
    def look_at(self, picture: bytes) -> Seen:
        try:
            return self.run(look_at, picture)
        except BusyError as error:
            raise BusyError("The picture could not be read just now. Try again in a few seconds.") from error
        except ExportFailedError:
            return Seen(
                refusal=f"Reading the picture failed, or took more than {self.seconds:g} seconds. "
                "Crop it to the matrix, or type the counts into the grid."
            )
