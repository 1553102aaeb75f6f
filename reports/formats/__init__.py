"""Writers from a document to a file. A writer knows no metric; a new one is a module and a line here."""

from __future__ import annotations

from dataclasses import dataclass
from importlib import import_module

from ..document import Document


class UnavailableError(Exception):
    """A format that this machine cannot write. The message gives the fix."""


@dataclass(frozen=True)
class Format:
    name: str
    module: str
    media_type: str


FORMATS = {
    "pdf": Format("PDF", "pdf", "application/pdf"),
    "docx": Format("Word", "word", "application/vnd.openxmlformats-officedocument.wordprocessingml.document"),
    "zip": Format("LaTeX", "latex_project", "application/zip"),
    "md": Format("Markdown", "markdown", "text/markdown; charset=utf-8"),
    "html": Format("HTML", "printable", "text/html; charset=utf-8"),
}


def write(document: Document, extension: str) -> bytes:
    written: bytes = import_module(f"{__name__}.{FORMATS[extension].module}").write(document)
    return written
