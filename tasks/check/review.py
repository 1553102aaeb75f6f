"""A draft from its file to its findings and exports, for the page and the command alike."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass

from inputs.check.opening import open_draft
from inputs.files.file import File
from metrics.errors import InputError
from metrics.study.study import Study
from metrics.words import as_plain
from reports.check.findings import Outcome

from ..chapter.compose import compose, section_cache
from ..core.parameters import Parameters
from ..core.task import Json
from ..project.gathering import Item
from ..project.opening import plan_from
from .draft import Draft
from .run import check


@dataclass(frozen=True)
class Review:
    file: File
    draft: Draft
    outcome: Outcome

    @property
    def is_word(self) -> bool:
        return self.draft.manuscript.format == "word"

    @property
    def as_json(self) -> Json:
        outcome = self.outcome
        findings = [
            {
                "level": each.level,
                "kind": each.kind,
                "where": as_plain(each.where),
                "written": each.written,
                "right": each.right or None,
                "steps": list(each.steps),
                "message": as_plain(each.message),
                "follows": as_plain(each.follows) or None,
            }
            for each in outcome.findings
        ]
        return {
            "task": "check",
            "checked": outcome.checked,
            "not_checked": outcome.not_checked,
            "notices": [{"code": each.code, "message": as_plain(each.message)} for each in outcome.notices],
            "findings": findings,
        }


def chosen_draft(files: Sequence[File], text: str) -> File:
    if len(files) > 1:
        raise InputError("file", "Several drafts were given. Check one at a time, or zip a LaTeX project’s files.")
    if not files and not text.strip():
        raise InputError("file", "No draft was given. Choose a Word, LaTeX or Markdown file, or paste a table.")
    return files[0] if files else File("text", "", text.encode(errors="replace"))


def review(file: File, data: Sequence[Item] = ()) -> Review:
    """`data` are a chapter file or a project's files. Nothing of either is kept."""
    draft = Draft(open_draft(file))
    return Review(file, draft, check(draft, _study_of(data) if data else None))


def _study_of(data: Sequence[Item]) -> Study:
    try:
        return compose(plan_from(data, Parameters()), section_cache()).study
    except InputError as error:
        error.field = "data"
        raise
