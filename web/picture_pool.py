"""The pool that reads pictures, with its failures in words that fit a picture."""

from __future__ import annotations

from inputs.heat_maps.seen import Seen
from metrics.errors import BusyError
from tasks.core.ocr import TIMED_OUT, look_at

from .export_pool import ExportPool, OverdueError


class PicturePool(ExportPool):
    def look_at(self, picture: bytes) -> Seen:
        try:
            return self.run(look_at, picture)
        except BusyError as error:
            raise BusyError("The picture could not be read just now. Try again in a few seconds.") from error
        except OverdueError:
            return TIMED_OUT
