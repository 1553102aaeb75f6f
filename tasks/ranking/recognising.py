"""Whether data that came from elsewhere is ranked lists."""

from __future__ import annotations

from collections.abc import Iterator

from inputs.files.source import Source
from inputs.readers.ranking.trec import is_run

from ..columns.cases import recognise_cases
from ..core.evidence import Evidence


def recognise(source: Source) -> Iterator[Evidence]:
    if is_run(source):
        yield Evidence("a TREC run")
    else:
        yield from recognise_cases(source, "a table of ranked results", lambda cases: cases.is_ranked)
