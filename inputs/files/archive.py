"""A zip that is read in memory, one member at a time. Nothing is ever unpacked to disk."""

from __future__ import annotations

import io
import posixpath
import unicodedata
import zipfile
import zlib
from pathlib import PureWindowsPath

from metrics.errors import InputError, TooMuchError
from metrics.limits import MEGABYTE, MOST_ZIP_ENTRIES, UNPACKED_BYTES
from metrics.words import quoted

from ..text import clean

_DAMAGE = (zipfile.BadZipFile, zlib.error, EOFError, ValueError, OverflowError, NotImplementedError)
_HAS_PASSWORD = 1


def is_zip(data: bytes) -> bool:
    return data.startswith((b"PK\x03\x04", b"PK\x05\x06"))


class Archive:
    """`subject` names the zip in a refusal."""

    def __init__(self, data: bytes, subject: str) -> None:
        self._data, self._subject = data, subject
        self.size = len(data)
        try:
            self._zip = zipfile.ZipFile(io.BytesIO(data))
        except _DAMAGE as error:
            raise self._damaged() from error
        members = self._zip.infolist()
        if len(members) > MOST_ZIP_ENTRIES:
            raise TooMuchError("file", f"{subject} has more than {MOST_ZIP_ENTRIES:,} entries. Zip only what you need.")
        if sum(member.file_size for member in members) > UNPACKED_BYTES:
            raise TooMuchError(
                "file", f"{subject} unpacks to more than {UNPACKED_BYTES // MEGABYTE} MB. Zip only what you need."
            )
        for member in members:
            route = PureWindowsPath(member.filename)
            if route.anchor or ".." in route.parts:
                raise InputError(
                    "file",
                    f"{subject} holds {quoted(clean(member.filename))}, a path that leaves the zip. Use another copy.",
                )
        self._members = _by_path([member for member in members if member.filename[-1:] != "/"])
        self.paths = list(self._members)

    def __reduce__(self) -> tuple[type[Archive], tuple[bytes, str]]:
        return Archive, (self._data, self._subject)

    def size_of(self, path: str) -> int:
        """Of one of `paths`, unpacked."""
        return self._members[path].file_size

    def read(self, path: str, most_bytes: int) -> bytes:
        member = self._members.get(_spelling(path))
        name = quoted(clean(path), 80)
        if member is None:
            raise InputError("file", f"{self._subject} should hold {name}, which is missing. Use a complete copy.")
        if member.file_size > most_bytes:
            raise TooMuchError(
                "file", f"{self._subject} holds {name}, which is over {most_bytes // MEGABYTE} MB. Make it smaller."
            )
        # Only these two methods can be stopped at the size that a member claims.
        if member.flag_bits & _HAS_PASSWORD or member.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
            raise InputError(
                "file", f"{self._subject} has a password or unusual compression. Zip it again in the ordinary way."
            )
        try:
            with self._zip.open(member) as stream:
                return stream.read(member.file_size + 1)
        except _DAMAGE as error:
            raise self._damaged() from error

    def _damaged(self) -> InputError:
        return InputError("file", f"{self._subject} is damaged or was cut short. Use another copy, or save it again.")


def _by_path(members: list[zipfile.ZipInfo]) -> dict[str, zipfile.ZipInfo]:
    """A zip can hold two entries of one name. The second is then called as a browser would, "results (2).csv"."""
    spelled = [(_spelling(member.filename), member) for member in members]
    own_paths = {path for path, _ in spelled}
    by_path: dict[str, zipfile.ZipInfo] = {}
    copies: dict[str, int] = {}
    for path, member in spelled:
        stem, extension = posixpath.splitext(path)
        free = path
        while free in by_path or (free != path and free in own_paths):
            copies[path] = copies.get(path, 1) + 1
            free = f"{stem} ({copies[path]}){extension}"
        by_path[free] = member
    return by_path


def _spelling(path: str) -> str:
    """Windows tools write backslashes, and macOS writes accents as letters of their own."""
    return unicodedata.normalize("NFC", posixpath.normpath(path.replace("\\", "/")))
