"""Names for the classes of a matrix that only numbers them, from elsewhere in its source."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import replace

from inputs.printed.evidence import names_in_report
from inputs.printed.report import Report
from inputs.text import clean
from metrics.limits import LONGEST_LABEL

from .read_matrix import ReadMatrix


def with_suggested_names(read: ReadMatrix, reports: Sequence[Report], in_code: Sequence[str] = ()) -> ReadMatrix:
    """From the reports whose every figure fits the counts, if they agree, or else as the code labels its figure."""
    if read.has_names and not _are_numbers(read.labels):
        return read
    fitting = {tuple(names_in_report(read.rows, report)) for report in reports}
    offers = [names for names in fitting if not _are_numbers(names)] or [tuple(in_code)]
    names = list(map(clean, offers[0]))
    is_usable = len(set(names) - {""}) == len(names) == len(read.labels) and max(map(len, names)) <= LONGEST_LABEL
    return replace(read, suggested_labels=names) if is_usable and not offers[1:] and not _are_numbers(names) else read


def _are_numbers(names: Sequence[str]) -> bool:
    return all(name.replace(".", "", 1).isdecimal() for name in names)
