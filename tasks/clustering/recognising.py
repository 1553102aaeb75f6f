"""Whether data that came from elsewhere is cases with their clusters."""

from __future__ import annotations

import re
from collections.abc import Iterator

from inputs.files.source import Source

from ..columns.cases import Cases, is_measured, recognise_cases
from ..core.evidence import Evidence

# Any table can have groups or segments.
_EVERYDAY = re.compile(r"(?i)group|segment|assignment|k\d")


def recognise(source: Source) -> Iterator[Evidence]:
    return recognise_cases(source, "a table of cases with their clusters", _fits)


def _fits(cases: Cases) -> bool:
    named = [column for column in cases.having("cluster") if not _EVERYDAY.search(column.name)]
    # A column such as "n_clusters" belongs to a table of results.
    clusters = [c for c in named if "count" not in c.roles and not is_measured(c) and len(c.keys) < len(c.sample)]
    features = cases.picks.free(lambda column: column.is_numeric and column not in named)
    return bool(clusters) and (len(features) > 1 or cases.classes is not None)
