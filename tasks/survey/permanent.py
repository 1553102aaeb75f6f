"""A survey written out again with only its statements, ratings and groups. It reads back the same."""

from __future__ import annotations

import csv
import io
from collections.abc import Iterator, Sequence
from decimal import Decimal
from itertools import islice
from typing import TYPE_CHECKING

import numpy as np

from inputs.files.file import File
from inputs.readers.survey.headings import VOUCHED_HEADING, items_of
from metrics.limits import TEXT_BYTES
from metrics.survey.data import Means, Responses, Survey, Tallies

from ..core.evidence import Kept
from ..core.parameters import Changes, Parameters
from ..core.reading import Reading
from .criteria import as_parameter
from .options import INSTRUMENT
from .profile import PROFILE, as_entries

if TYPE_CHECKING:
    from inputs.files.source import Source

GROUP = "Group"


def keep(reading: Reading[Survey], sources: Sequence[Source], options: Parameters) -> Kept:
    assert reading.data
    chosen = {INSTRUMENT.name: values} if (values := options.values(INSTRUMENT.name)) else {}
    if reading.data.is_called_sus and not chosen:
        chosen = {INSTRUMENT.name: ["sus"]}
    if parameters := permanent(reading.data):
        return Kept({**parameters, **chosen})
    file = File("file", "ratings.csv", _as_csv(reading.data).encode())
    return Kept({**_reading_options(reading.data), **chosen}, (file,))


def permanent(survey: Survey) -> Changes | None:
    """The parameters for a link or a chapter. None when the ratings are too many for a paste."""
    if isinstance(survey.answers, Responses) and 2 * survey.answers.answers.size > TEXT_BYTES:
        return None
    text = _as_csv(survey)
    return None if len(text.encode()) > TEXT_BYTES else {"text": [text], **_reading_options(survey)}


def _as_csv(survey: Survey) -> str:
    written = io.StringIO()
    csv.writer(written, lineterminator="\n").writerows(_rows(survey))
    return written.getvalue().rstrip("\n")


def _reading_options(survey: Survey) -> Changes:
    answers, scale = survey.answers, survey.scale
    said = {"points": [str(len(scale.points))]}
    if scale.lowest != 1:
        said["lowest"] = [str(scale.lowest)]
    if scale.words:
        said["answer"] = list(scale.words) if ";" in "".join(scale.words) else ["; ".join(scale.words)]
    if survey.background:
        said[PROFILE.name] = as_entries(survey.background)
    if isinstance(answers, Responses):
        said |= {"group": [VOUCHED_HEADING], "footer": ["keep"]} if survey.groups else {}
        if not _headings_hold_criteria(survey):
            said["criterion"] = [as_parameter(survey.items)]
    return said


def first_rows(survey: Survey, most_rows: int) -> list[list[str]]:
    """The headings and the first rows, for the preview."""
    return list(islice(_rows(survey), most_rows))


def _rows(survey: Survey) -> Iterator[list[str]]:
    match survey.answers:
        case Responses() as responses:
            return _response_rows(survey, responses)
        case Tallies() as tallies:
            return _tally_rows(survey, tallies)
        case Means() as means:
            return _mean_rows(survey, means)


def _grid_headings(survey: Survey) -> list[str]:
    return [f"{item.criterion} [{item.wording}]".strip() for item in survey.items]


def _headings_hold_criteria(survey: Survey) -> bool:
    return tuple(items_of(_grid_headings(survey))) == survey.items


def _response_rows(survey: Survey, responses: Responses) -> Iterator[list[str]]:
    """Brackets mark a column as an item, whatever its wording. One column alone would have no separator."""
    bare = [f"[{item.wording}]" for item in survey.items]
    is_numbered = len(bare) == 1 and not survey.groups
    lead = [VOUCHED_HEADING] if survey.groups else ["No."] if is_numbered else []
    yield [*lead, *(_grid_headings(survey) if _headings_hold_criteria(survey) else bare)]
    texts = np.array([*map(str, survey.scale.points), ""], dtype=object)
    for start in range(0, len(responses.answers), 1000):
        rows = slice(start, start + 1000)
        places = np.where(responses.skipped[rows], -1, responses.answers[rows] - survey.scale.lowest)
        for index, cells in enumerate(texts[places].tolist(), start):
            if responses.group_of is not None:
                yield [survey.groups[responses.group_of[index]], *cells]
            else:
                yield [str(index + 1), *cells] if is_numbered else cells


def labels_of(survey: Survey) -> list[list[str]]:
    """The heading and each item's cells, before its numbers."""
    rows = [["Criterion", "Statement"], *([item.criterion, item.wording] for item in survey.items)]
    if survey.items[0].criterion:
        return rows
    return [["Criterion" if survey.lists_criteria else "Statement"], *(row[1:] for row in rows[1:])]


def _tally_rows(survey: Survey, tallies: Tallies) -> Iterator[list[str]]:
    heading, *labels = labels_of(survey)
    lead = [GROUP] if survey.groups else []
    yield [*lead, *heading, *map(str, reversed(survey.scale.points))]
    for group, rows in enumerate(tallies.counts.tolist()):
        for label, counts in zip(labels, rows, strict=True):
            yield [*survey.groups[group : group + 1], *label, *map(str, reversed(counts))]


def _mean_rows(survey: Survey, means: Means) -> Iterator[list[str]]:
    def typed(number: Decimal | None) -> str:
        return "" if number is None else f"{number:f}"

    rows = labels_of(survey)
    for group, values in enumerate(means.means):
        name = f"{survey.groups[group]} " if survey.groups else ""
        size = f" (n = {means.sizes[group]})" if means.sizes else ""
        columns = [[f"{name}Mean{size}", *map(typed, values)]]
        columns += [[f"{name}SD", *map(typed, means.sds[group])]] if means.sds else []
        rows = [[*row, *cells] for row, *cells in zip(rows, *columns, strict=True)]
    return iter(rows)
