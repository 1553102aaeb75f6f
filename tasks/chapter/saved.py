"""The chapter file: JSON, alone or as `chapter.json` in a zip beside the files that it names."""

from __future__ import annotations

import io
import json
import re
import zipfile
from collections.abc import Callable, Mapping, Sequence
from functools import cache
from pathlib import PurePosixPath, PureWindowsPath
from typing import Any

from inputs.files.archive import Archive, is_zip
from inputs.files.file import File
from inputs.text import clean
from metrics.errors import InputError, TooMuchError
from metrics.limits import (
    CHAPTER_FILES_BYTES,
    CHAPTER_JSON_BYTES,
    FILE_BYTES,
    MEGABYTE,
    MOST_FILES,
    MOST_SECTIONS,
    REQUEST_BYTES,
)
from metrics.words import quoted

from ..core.parameters import Parameters
from .plan import Entry, Plan

VERSION = 1
INDEX = "chapter.json"
_WANTED = "Choose the one file that you saved from the chapter page. Data files go to their own task."
_HALF_CHARACTER = re.compile("[\ud800-\udfff]")
_UNSAFE_IN_NAME = re.compile(r'[\\/:*?"<>|]')


def open_chapter(files: Sequence[File]) -> Plan:
    if len(files) != 1:
        raise InputError("file", f"{f'{len(files)} files were' if files else 'No file was'} given. {_WANTED}")
    (file,) = files
    subject = f"The file {quoted(clean(file.name))}"
    if len(file.data) > REQUEST_BYTES:
        raise TooMuchError("file", f"{subject} is over {REQUEST_BYTES // MEGABYTE} MB. Keep only the data you need.")
    if not is_zip(file.data):
        if not file.data[:4096].lstrip(b"\xef\xbb\xbf\xff\xfe\0 \t\r\n").startswith(b"{"):
            raise InputError("file", f"{subject} is {'not a chapter file' if file.data else 'empty'}. {_WANTED}")
        return plan_of(parsed(file.data), _not_beside)
    archive = Archive(file.data, subject)
    # Unpacking a chapter and zipping its folder again puts everything one level down.
    indexes = [path for path in archive.paths if PurePosixPath(path).name == INDEX]
    if INDEX not in indexes and len(indexes) != 1:
        raise InputError("file", f"{subject} is not a chapter file, which has one {INDEX} inside. {_WANTED}")
    folder = "" if INDEX in indexes else indexes[0].removesuffix(INDEX)
    content = parsed(archive.read(folder + INDEX, CHAPTER_JSON_BYTES))
    return plan_of(content, lambda path: archive.read(folder + path, FILE_BYTES))


def parsed(text: str | bytes) -> object:
    if len(text) > CHAPTER_JSON_BYTES:
        raise _too_much_text()
    try:
        return json.loads(text)
    except json.JSONDecodeError as error:
        raise _damaged(f"its JSON breaks off or is mistyped at line {error.lineno}, column {error.colno}") from error
    except RecursionError as error:
        raise _damaged("its JSON is nested too deeply") from error
    except ValueError as error:
        raise _damaged("its JSON has unreadable letters or numbers") from error


def plan_of(content: object, file_at: Callable[[str], bytes]) -> Plan:
    """`file_at` is asked once for each path. Fields that this version does not know are ignored."""
    if not isinstance(content, dict) or not content.keys() & {"version", "sections"}:
        raise InputError("file", f"That is JSON, but not a chapter file. {_WANTED}")
    chapter = _object(content, "the chapter")
    _check_version(chapter.get("version"))
    sections = chapter.get("sections")
    if not isinstance(sections, list):
        raise _damaged("“sections” must be a list")
    if len(sections) > MOST_SECTIONS:
        raise TooMuchError(
            "file",
            f"The chapter has {len(sections):,} sections, and the limit is {MOST_SECTIONS}. "
            "Remove some, or make two chapters.",
        )
    fetch = _within_limit(file_at)
    return Plan(
        Parameters(_lists(chapter.get("settings", {}), "“settings”")),
        tuple(_entry(section, f"section {number}", fetch) for number, section in enumerate(sections, 1)),
        _answers(chapter.get("answers", {}), "“answers”"),
    )


def save_chapter(plan: Plan) -> bytes:
    """The same chapter always gives the same bytes."""
    content, files = content_of(plan, str)
    index = json.dumps(content, ensure_ascii=False, indent=1).encode()
    if len(index) > CHAPTER_JSON_BYTES:
        raise _too_much_text()
    output = io.BytesIO()
    with zipfile.ZipFile(output, "w") as archive:
        for path, data in {INDEX: index, **files}.items():
            member = zipfile.ZipInfo(path)
            member.external_attr = 0o644 << 16
            archive.writestr(member, data, zipfile.ZIP_DEFLATED, compresslevel=3)
    return output.getvalue()


def content_of(plan: Plan, folder_of: Callable[[int], str]) -> tuple[dict[str, Any], dict[str, bytes]]:
    """The JSON, and the files by their paths. Each different file has a folder of its own, so it keeps its name."""
    paths: dict[tuple[str, bytes], str] = {}
    sections = []
    for entry in plan.entries:
        files: dict[str, list[str]] = {}
        for file in entry.files:
            name = _UNSAFE_IN_NAME.sub("_", clean(file.name))[-120:].rstrip(".") or "file"
            path = paths.setdefault((name, file.data), f"files/{folder_of(len(paths) + 1)}/{name}")
            files.setdefault(file.field, []).append(path)
        optional = {"objective": entry.objective, "files": files, "answers": dict(entry.answers)}
        section = {"task": entry.task, "title": entry.title, "parameters": _as_json(entry.parameters)}
        sections.append(section | {name: value for name, value in optional.items() if value})
    content = {"version": VERSION, "settings": _as_json(plan.settings), "sections": sections}
    if plan.answers:
        content["answers"] = dict(plan.answers)
    return content, {path: data for (_, data), path in paths.items()}


def _as_json(parameters: Parameters) -> dict[str, str | list[str]]:
    given = {name: parameters.typed(name) for name in parameters.names}
    return {name: texts[0] if len(texts) == 1 else list(texts) for name, texts in given.items()}


def _damaged(cause: str) -> InputError:
    return InputError("file", f"The chapter file is damaged: {cause}. Open another copy, or save the chapter again.")


def _too_much_text() -> TooMuchError:
    return TooMuchError(
        "file",
        f"The chapter has over {CHAPTER_JSON_BYTES // MEGABYTE} MB of text. Give long data as files, not as pastes.",
    )


def _not_beside(path: str) -> bytes:
    raise InputError(
        "file", f"The chapter names {quoted(clean(path))}, which is not with it. Open the whole zip, not only {INDEX}."
    )


def _check_version(version: object) -> None:
    if type(version) is not int or version < 1:
        raise _damaged(f"“version” must be a whole number, such as {VERSION}")
    if version > VERSION:
        raise InputError(
            "file",
            f"The chapter file was saved by a newer version of Chapter Four; this one reads format version {VERSION}. "
            "Update Chapter Four, or open the file where it was saved.",
        )


def _within_limit(file_at: Callable[[str], bytes]) -> Callable[[str], bytes]:
    total = 0

    @cache
    def fetch(path: str) -> bytes:
        nonlocal total
        data = file_at(path)
        total += len(data)
        if len(data) > FILE_BYTES or total > CHAPTER_FILES_BYTES:
            raise TooMuchError(
                "file",
                f"A chapter’s files may have {FILE_BYTES // MEGABYTE} MB each and {CHAPTER_FILES_BYTES // MEGABYTE} MB "
                f"together, and {quoted(clean(PurePosixPath(path).name))} passes that. Keep only the columns you need.",
            )
        return data

    return fetch


def _entry(content: object, place: str, fetch: Callable[[str], bytes]) -> Entry:
    section = _object(content, place)
    paths = _lists(section.get("files", {}), f"“files” of {place}")
    if sum(map(len, paths.values())) > MOST_FILES:
        raise TooMuchError("file", f"{place.capitalize()} has more than {MOST_FILES} files. Choose fewer.")
    return Entry(
        _line(section.get("task"), f"“task” of {place}").lower(),
        _line(section.get("title", ""), f"“title” of {place}"),
        _line(section.get("objective", ""), f"“objective” of {place}"),
        Parameters(_lists(section.get("parameters", {}), f"“parameters” of {place}")),
        tuple(_file(field, path, place, fetch) for field, named in paths.items() for path in named),
        _answers(section.get("answers", {}), f"“answers” of {place}"),
    )


def _file(field: str, path: str, place: str, fetch: Callable[[str], bytes]) -> File:
    # Windows takes either slash, and drives too, so its reading is the stricter one.
    route = PureWindowsPath(path)
    if route.anchor or ".." in route.parts:
        raise _damaged(f"{place} names {quoted(clean(path))}, a path that leaves the zip")
    return File(field, route.name, fetch(path))


def _object(content: object, what: str) -> Mapping[str, object]:
    """A null is as good as left out."""
    if not isinstance(content, dict):
        raise _damaged(f"{what} must be an object, in braces")
    return {_text(name, what): value for name, value in content.items() if value is not None}


def _text(content: object, what: str) -> str:
    if not isinstance(content, str):
        raise _damaged(f"{what} must be text, in quotation marks")
    # A browser can cut an emoji in two, which is no reason to lose a chapter.
    return _HALF_CHARACTER.sub("\ufffd", content)


def _line(content: object, what: str) -> str:
    return clean(_text(content, what))


def _lists(content: object, what: str) -> dict[str, list[str]]:
    lists = {}
    for name, given in _object(content, what).items():
        where = f"{quoted(clean(name))} in {what}"
        lists[name] = [_text(each, where) for each in (given if isinstance(given, list) else [given])]
    return lists


def _answers(content: object, what: str) -> dict[str, str]:
    return {prompt: _line(answer, f"each of the {what}") for prompt, answer in _object(content, what).items()}
