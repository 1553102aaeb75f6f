"""Uploads, kept for a day as immutable Arrow files that any worker process can map."""

from __future__ import annotations

import contextlib
import os
import re
import secrets
import tempfile
import time
from collections.abc import Sequence
from pathlib import Path
from typing import TYPE_CHECKING

from metrics.errors import InputError
from metrics.limits import ALL_UPLOADS_BYTES, KEPT_SECONDS

if TYPE_CHECKING:
    from .source import Source

FOLDER_VARIABLE = "CHAPTERFOUR_UPLOADS"
_TOKEN = re.compile(r"[0-9a-f]{32}")
_OWN_FILE = re.compile(r"[0-9a-f]{32}\.(arrow|part)")


class ExpiredError(InputError):
    def __init__(self) -> None:
        super().__init__(
            "file", "That upload is gone: files are kept for a day, or until deleted. Choose the file again."
        )


class StoreError(InputError):
    """The server cannot keep a file at present."""


class UploadStore:
    """One file for each upload. Arrow is imported only when one is saved or loaded."""

    def __init__(self, folder: Path | None = None, total_bytes: int = ALL_UPLOADS_BYTES) -> None:
        user = f"-{os.getuid()}" if hasattr(os, "getuid") else ""
        self.folder = folder or Path(
            os.environ.get(FOLDER_VARIABLE) or Path(tempfile.gettempdir(), f"chapterfour{user}")
        )
        self.total_bytes = total_bytes

    def save(self, sources: Sequence[Source]) -> str:
        from .upload_format import write_upload

        token = secrets.token_hex(16)
        partial = self.folder / f"{token}.part"
        try:
            self._make_private_folder()
            with partial.open("xb") as file:
                write_upload(file, sources)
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

    def has(self, token: str) -> bool:
        """Asking is no use of it, and does not put off its end."""
        try:
            return time.time() - self._path(token).stat().st_mtime <= KEPT_SECONDS
        except (OSError, ExpiredError):
            return False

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

    def load(self, token: str, encoding: str = "") -> list[Source]:
        """With an `encoding`, text files are read again from their original bytes."""
        from .source import in_encoding
        from .upload_format import read_upload

        self.touch(token)
        try:
            sources = read_upload(self._path(token))
        except (OSError, ValueError, TypeError, KeyError) as error:
            raise ExpiredError from error
        return [in_encoding(source, encoding) for source in sources]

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
