"""What a proposed section keeps of its source: never a survey's names, nor the bulk of a notebook."""

from __future__ import annotations

import json
from collections.abc import Iterator
from dataclasses import replace

from inputs.files.file import File
from inputs.files.source import read_file
from metrics.errors import InputError
from metrics.limits import MEGABYTE
from metrics.words import quoted

from ..core.parameters import Parameters
from .candidate import CandidateSection

SMALL_NOTEBOOK_BYTES = MEGABYTE // 2


def without_figures(notebook: File) -> File:
    if len(notebook.data) <= SMALL_NOTEBOOK_BYTES:
        return notebook
    content = json.loads(notebook.data, object_hook=_without_images)
    return replace(notebook, data=json.dumps(content).encode())


def _without_images(part: dict[str, object]) -> dict[str, object]:
    return {key: value for key, value in part.items() if not key.startswith(("image/", "application/vnd."))}


def as_kept(find: CandidateSection) -> CandidateSection:
    """A lighter form is taken only if it gives the very same results. The report stays that of the source."""
    is_bulky = any(each.name.endswith(".ipynb") and len(each.data) > SMALL_NOTEBOOK_BYTES for each in find.files)
    if find.report and (find.task.has_private_data or is_bulky):
        for parameters in _lighter(find):
            light = replace(find, parameters=parameters, files=())
            if _values(light.run()) == _values(find):
                return light
    if find.task.has_private_data:
        raise InputError(
            "file",
            f"This looks like {find.evidence.what}. {find.question} Answers are private, so they are not kept as "
            f"they are: open the file on the {quoted(find.task.navigation)} page, and add its section from there.",
        )
    return find


def _lighter(find: CandidateSection) -> Iterator[Parameters]:
    assert find.report
    if permanent := find.report.overview.permanent:
        yield Parameters(permanent)
    if not find.task.has_private_data:
        yield find.parameters.changed({"text": [read_file(find.files[0]).text]})


def _values(find: CandidateSection) -> list[object]:
    return [(each.id, each.scope, each.value) for each in find.report.analysis.results] if find.report else []
