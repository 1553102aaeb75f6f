"""What a student asks for. The web form and the command line each turn into one of these."""

from __future__ import annotations

from dataclasses import dataclass

from inputs.files.file import File

from .parameters import Parameters

SOURCES = ("text", "upload", "preset")


@dataclass(frozen=True)
class Request:
    """`example_text` is the data of the preset that it names, once that has been looked up."""

    task: str
    parameters: Parameters
    files: tuple[File, ...] = ()
    example_text: str = ""

    @property
    def has_source(self) -> bool:
        return bool(self.files or self.parameters.value("text") or self.parameters.value("upload") or self.example_text)

    @property
    def token(self) -> str:
        """The upload that is the source, if one is."""
        return "" if self.files or self.parameters.value("text") else self.parameters.value("upload").strip()
