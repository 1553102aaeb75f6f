"""Telling a chapter file from a project's own files."""

from __future__ import annotations

import json
import re
from collections.abc import Sequence
from pathlib import PurePosixPath

from metrics.errors import InputError

from ..chapter.saved import INDEX
from .ignore_rules import passed_over_as

_OPENING = re.compile(r'\ufeff?\s*\{\s*"(?:version|settings|sections)"\s*:')


def among_other_files() -> InputError:
    return InputError("file", "This is a saved chapter, not a result. Open it on its own.")


def is_chapter_json(data: bytes) -> bool:
    """A result may have a version too, but it has no sections of tasks."""
    if not data[:4096].lstrip(b"\xef\xbb\xbf\xff\xfe\0 \t\r\n").startswith(b"{"):
        return False
    text = data.decode(json.detect_encoding(data), errors="replace")
    if '"sections"' not in text:
        return False
    try:
        content = json.loads(text)
    except (ValueError, RecursionError):
        return bool(_OPENING.match(text))
    sections = content.get("sections")
    has_tasks = isinstance(sections, list) and all(isinstance(each, dict) and "task" in each for each in sections)
    return has_tasks or ("sections" in content and content.keys() <= {"version", "settings", "sections", "answers"})


def chapter_index(paths: Sequence[str]) -> str:
    """The path of chapter.json, if all the rest lies beside or beneath it."""
    paths = [path for path in paths if passed_over_as(path) != "system"]
    indexes = (path for path in paths if PurePosixPath(path).name == INDEX)
    return next((index for index in indexes if all(path.startswith(index.removesuffix(INDEX)) for path in paths)), "")
