"""Uploads, kept for a day as immutable Arrow files that any worker process can map."""

from __future__ import annotations

import contextlib
import json
import os
import re
import secrets
import tempfile
import time
from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING

from metrics.errors import InputError

if TYPE_CHECKING:
    from .source import Source

FOLDER_VARIABLE = "CHAPTERFOUR_UPLOADS"
KEPT_SECONDS = 24 * 3600
TOTAL_BYTES = 2 * 2**30
_TOKEN = re.compile(r"[0-9a-f]{32}")
_OWN_FILE = re.compile(r"[0-9a-f]{32}\.(arrow|part)")
_ALIGNMENT = 64


class ExpiredError(InputError):
    def __init__(self) -> None:
        super().__init__(
            "file", "That upload is gone: files are kept for a day, or until deleted. Choose the file again."
        )


class StoreError(InputError):
    """The server cannot keep a file at present."""


class UploadStore:
    """A file holds a line of JSON about the sources, and then each sheet as an Arrow stream."""

    def __init__(self, folder: Path | None = None, total_bytes: int = TOTAL_BYTES) -> None:
        user = f"-{os.getuid()}" if hasattr(os, "getuid") else ""
        self.folder = folder or Path(
            os.environ.get(FOLDER_VARIABLE) or Path(tempfile.gettempdir(), f"chapterfour{user}")
        )
        self.total_bytes = total_bytes

    def save(self, sources: Sequence[Source]) -> str:
        import pyarrow as pa

        token = secrets.token_hex(16)
        partial = self.folder / f"{token}.part"
        about = [
            {**vars(source), "sheets": [{**vars(sheet), "cells": None} for sheet in source.sheets]}
            for source in sources
        ]
        header = json.dumps(about).encode()
        try:
            self._make_private_folder()
            with partial.open("xb") as file:
                file.write(header + b" " * (-(len(header) + 1) % _ALIGNMENT) + b"\n")
                for sheet in (sheet for source in sources for sheet in source.sheets):
                    with pa.ipc.new_stream(file, sheet.cells.schema) as stream:
                        stream.write_table(sheet.cells)
            partial.replace(self._path(token))
        except OSError as error:
            with contextlib.suppress(OSError):
                partial.unlink()
            raise StoreError(
                "file",
                "The server cannot keep your data: its upload folder is full or read-only. "
                "Tell whoever runs it. Typed counts and short pastes still work.",
            ) from error
        self.sweep(spare=token)
        return token

    def touch(self, token: str) -> None:
        """Mark an upload as in use, or refuse if it is gone."""
        path = self._path(token)
        try:
            is_stale = time.time() - path.stat().st_mtime > KEPT_SECONDS
        except OSError as error:
            raise ExpiredError from error
        if is_stale:
            self.delete(token)
            raise ExpiredError
        with contextlib.suppress(OSError):
            os.utime(path)

    def load(self, token: str) -> list[Source]:
        import pyarrow as pa

        from .sheet import Sheet
        from .source import Source

        self.touch(token)
        path = self._path(token)
        try:
            with path.open("rb") as file:
                header = file.readline()
            # Windows cannot delete a mapped file.
            streams = pa.BufferReader(path.read_bytes()) if os.name == "nt" else pa.memory_map(str(path))
            streams.seek(len(header))
            return [
                Source(
                    **{
                        **about,
                        "sheets": tuple(
                            replace(Sheet(**sheet), cells=pa.ipc.open_stream(streams).read_all())
                            for sheet in about["sheets"]
                        ),
                    }
                )
                for about in json.loads(header)
            ]
        except (OSError, ValueError, TypeError) as error:
            raise ExpiredError from error

    def delete(self, token: str) -> None:
        with contextlib.suppress(FileNotFoundError, ExpiredError):
            try:
                self._path(token).unlink(missing_ok=True)
            except OSError as error:
                raise StoreError(
                    "file",
                    "The server could not delete the file: its upload folder is read-only. Tell whoever runs it.",
                ) from error

    def sweep(self, spare: str = "") -> None:
        """Delete what has been idle for a day, and then the oldest files past the total size."""
        files = []
        with contextlib.suppress(OSError):
            for path in self.folder.iterdir():
                with contextlib.suppress(OSError):
                    if _OWN_FILE.fullmatch(path.name):
                        files.append((path.stat().st_mtime, path.stat().st_size, path))
        kept = 0
        for modified, size, path in sorted(files, reverse=True):
            kept += size
            if path.stem != spare and (kept > self.total_bytes or time.time() - modified > KEPT_SECONDS):
                with contextlib.suppress(OSError):
                    path.unlink()

    def _make_private_folder(self) -> None:
        self.folder.mkdir(mode=0o700, parents=True, exist_ok=True)
        is_shared_place = self.folder.parent == Path(tempfile.gettempdir())
        if is_shared_place and hasattr(os, "getuid") and self.folder.stat().st_uid != os.getuid():
            raise PermissionError(f"{self.folder} belongs to another user")

    def _path(self, token: str) -> Path:
        if not _TOKEN.fullmatch(token):
            raise ExpiredError
        return self.folder / f"{token}.arrow"
