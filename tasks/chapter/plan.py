"""What a chapter is made from. A chapter file holds exactly this."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass, field

from inputs.files.file import File
from metrics.notice import Notice
from metrics.study.origin import Origin

from ..core.parameters import Parameters


@dataclass(frozen=True)
class Entry:
    """One section. `task` is a task's id, or a kind of the student's own material.

    `answers` replace highlighted prompts, by the prompt's text without its brackets. An empty one removes the prompt.
    """

    task: str
    title: str = ""
    objective: str = ""
    parameters: Parameters = field(default_factory=Parameters)
    files: tuple[File, ...] = ()
    answers: Mapping[str, str] = field(default_factory=dict)
    # Stays with the section through every edit, move and update.
    key: str = ""
    # Each place that gave or confirmed its results. It has none if they were typed.
    sources: tuple[Origin, ...] = ()
    # What the reader assumed of the source, which the kept data cannot say again.
    notes: tuple[Notice, ...] = ()


@dataclass(frozen=True)
class Plan:
    """`answers` are for the prompts of the parts that the chapter adds itself, such as its summary.

    `notices` say what was left out of a plan that was proposed from a project's files. They are not saved.
    """

    settings: Parameters = field(default_factory=Parameters)
    entries: tuple[Entry, ...] = ()
    answers: Mapping[str, str] = field(default_factory=dict)
    notices: tuple[Notice, ...] = ()
