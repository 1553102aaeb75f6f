"""From a file or a paste to a manuscript, or to a refusal that says how to save it."""

from __future__ import annotations

import re
from functools import partial

from metrics.errors import InputError, TooMuchError
from metrics.limits import FILE_BYTES, MEGABYTE, TEXT_BYTES
from metrics.words import quoted

from ..files.archive import Archive, is_zip
from ..files.decoding import is_picture, to_utf8
from ..files.file import File
from ..text import clean
from .captions import add_captions, add_notes
from .latex import Project, read_latex
from .manuscript import Manuscript, Table, check_size
from .markdown import read_markdown
from .numbers import read_numbers
from .word import body_path, read_word

_WANTED = "Choose your draft as a Word (.docx), LaTeX or Markdown file, or paste its text."
_AS_DOCX = "Open it in Word, Google Docs or LibreOffice, save it as a Word Document (.docx), and choose that."
_COMPOUND_FILE = b"\xd0\xcf\x11\xe0"
_IS_LATEX = re.compile(r"\\(?:documentclass|(?:sub)?section|chapter|begin\{(?:tabular|longtable|table))")
# A text file is only decoded if it may be under the limit once its embedded pictures are set aside.
_EMBEDS_PICTURES = b";base64,"


def open_draft(file: File) -> Manuscript:
    """A paste is a file in the field `text`."""
    subject = "The text" if file.field == "text" else f"The file {quoted(clean(file.name).rpartition('/')[2], 80)}"
    try:
        manuscript = _read(file, subject)
    except RecursionError as error:
        raise InputError(file.field, f"{subject} nests its brackets too deeply. Close those that are open.") from error
    except InputError as error:
        error.field = file.field
        raise
    manuscript.parts = [part for part in manuscript.parts if not isinstance(part, Table) or part.rows]
    passages = sum(1 for _ in manuscript.passages)
    check_size(sum(isinstance(part, Table) for part in manuscript.parts), passages)
    if not passages:
        raise InputError(file.field, f"{subject} has no text. {_WANTED}")
    if manuscript.format != "latex":
        add_captions(manuscript)
    add_notes(manuscript)
    read_numbers(manuscript)
    return manuscript


def _read(file: File, subject: str) -> Manuscript:
    data, name = file.data, file.name.lower()
    if len(data) > FILE_BYTES:
        raise TooMuchError("file", f"{subject} is over {FILE_BYTES // MEGABYTE} MB. Check a copy without pictures.")
    _refuse_other_files(file, subject)
    if is_zip(data):
        archive = Archive(data, subject)
        return read_word(archive) if body_path(archive) else _read_project(archive, subject)
    if name.endswith((".docx", ".zip")):
        raise InputError("file", f"{subject} is damaged or was cut short. Use another copy, or save it again.")
    if len(data) > TEXT_BYTES and _EMBEDS_PICTURES not in data:
        raise TooMuchError(
            "file", f"{subject} has over {TEXT_BYTES // MEGABYTE} MB of text. Check a chapter at a time."
        )
    text = _decoded(data, subject)
    if name.endswith(".tex") or (not name.endswith(".md") and _IS_LATEX.search(text)):
        return read_latex({"": text}, Project())
    return read_markdown(text)


def _refuse_other_files(file: File, subject: str) -> None:
    data = file.data
    if is_picture(data):
        raise InputError("file", f"{subject} is a picture. {_WANTED}")
    if data.startswith(b"%PDF-"):
        raise InputError(
            "file",
            f"{subject} is a PDF, which has lost its tables’ cells. Choose the file that it was made from, "
            "or open it in Word and save it as a Word Document (.docx).",
        )
    refuse_locked_or_older(data, subject)
    if file.name.lower().endswith(".ipynb"):
        raise InputError(
            "file", f"{subject} is a notebook. {_WANTED} Add the notebook under “Compare with my results”."
        )


def refuse_locked_or_older(data: bytes, subject: str) -> None:
    if data.startswith(_COMPOUND_FILE) and "EncryptedPackage".encode("utf-16-le") in data:
        raise InputError("file", f"{subject} has a password. Save a copy without it, and choose that.")
    if data.startswith((_COMPOUND_FILE, b"{\\rtf")):
        raise InputError("file", f"{subject} is in an older format. {_AS_DOCX}")


def _decoded(data: bytes, subject: str) -> str:
    try:
        return to_utf8(data, "file", subject)[0].decode("utf-8-sig", errors="replace").replace("\r\n", "\n")
    except InputError as error:
        raise InputError("file", f"{subject} is damaged or is not a document. {_WANTED}") from error


def _read_project(archive: Archive, subject: str) -> Manuscript:
    paths = sorted(path for path in archive.paths if "__MACOSX" not in path)

    def text_at(path: str) -> str:
        return _decoded(archive.read(path, TEXT_BYTES), subject)

    texts = {path: partial(text_at, path) for path in paths if path.lower().endswith(".tex")}
    if not texts:
        is_open_document = "content.xml" in paths
        raise InputError(
            "file", f"{subject} is not a Word file or a LaTeX project. {_AS_DOCX if is_open_document else _WANTED}"
        )
    sources: dict[str, str] = {}
    for path, load in texts.items():
        sources[path] = load()
        if sum(map(len, sources.values())) > 2 * TEXT_BYTES:
            raise TooMuchError("file", f"{subject} has over {2 * TEXT_BYTES // MEGABYTE} MB of LaTeX. Zip one chapter.")
    mains = {path: text for path, text in sources.items() if re.search(r"(?m)^[^%\n]*\\begin\{document\}", text)}
    pictures = {
        path: partial(archive.read, path, FILE_BYTES)
        for path in paths
        if path.lower().endswith((".png", ".jpg", ".jpeg"))
    }
    return read_latex(mains or sources, Project(texts, pictures))
