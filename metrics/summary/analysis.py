"""What a table of reported metrics shows."""

from __future__ import annotations

import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace

from ..analysis import Analysis, Findings
from ..conventions import Conventions
from ..limits import MOST_MODELS
from ..result import Result
from ..results import Results
from ..scope import WHOLE
from ..study.evaluation import ModelEvaluation
from ..vocabulary.headings import heading_named
from .entries import Entry, entries_of
from .impossible import impossible_values
from .pairs import Pair, tested_pairs
from .standings import Ranking, ranking_of
from .table import UNNAMED, Column, ResultsTable

FEWEST_IN_A_SWEEP = 3
_SETTING = re.compile(r"(?:(.+?) ?= ?)?(-?(?:\d{1,15}\.?\d*|\.\d+)(?:e-?\d{1,2})?)", re.IGNORECASE | re.ASCII)
# Numbers under these headings only count the rows.
_COUNTS_ROWS = re.compile(
    r"|#|no\.?|id|index|rank|seed|.*\b(model|run|trial|experiment|test|class)s?\b.*", re.IGNORECASE
)
_LEADS_CLASSES = ("f1", "map50")
# Ultralytics prints precision first, but detectors are judged by mAP.
_LEADS_DETECTORS = ("map50", "map50_95")
_OF_REGRESSION = {"mae", "mse", "rmse", "mape", "r2"}


@dataclass(frozen=True)
class Group:
    """The rows of one data set. `rankings` has the columns that have a better end."""

    name: str | None
    entries: Sequence[Entry]
    rankings: Mapping[str, Ranking]
    pairs: Sequence[Pair] = ()

    @property
    def rivals(self) -> list[Entry]:
        return [each for each in self.entries if each.kind != "average"]


@dataclass(frozen=True)
class Sweep:
    """Rows that are values of one setting, such as k."""

    setting: str
    positions: Mapping[str, float]


@dataclass(frozen=True, kw_only=True)
class SummaryAnalysis(Analysis):
    """`shown` are the columns that the chapter reports, and `lead` the one that ranks the rows, if any can."""

    table: ResultsTable
    shown: Sequence[Column]
    lead: Column | None
    groups: Sequence[Group]
    sweep: Sweep | None

    @property
    def entries(self) -> list[Entry]:
        return [entry for group in self.groups for entry in group.entries]

    @property
    def names(self) -> list[str]:
        return list(dict.fromkeys(entry.name for group in self.groups for entry in group.rivals))

    @property
    def is_of_classes(self) -> bool:
        return all(row.kind != "model" for row in self.table.rows)

    @property
    def fold_counts(self) -> list[int]:
        return sorted({len(entry.folds) for entry in self.entries} - {0})

    @property
    def leading(self) -> list[tuple[Group, Ranking]]:
        """The groups in which the leading column has rows to compare."""
        found = ((group, group.rankings.get(self.lead.id) if self.lead else None) for group in self.groups)
        return [(group, ranking) for group, ranking in found if ranking and ranking.count > 1]

    @property
    def pairs(self) -> list[Pair]:
        return [pair for group in self.groups for pair in group.pairs]

    @property
    def reportable(self) -> dict[str, Result]:
        found = {key: value for entry in self.entries for key, value in entry.values.items()}
        return {column.id: found[column.id] for column in self.table.columns if column.id in found}

    def can_report(self, name: str) -> bool:
        return column_called(self.table.columns, name) is not None

    @property
    def evaluated(self) -> list[ModelEvaluation]:
        """A mean over folds need not equal a value from the pooled cases, so it is not offered for checking."""
        kind = "regression" if any(each.heading.base in _OF_REGRESSION for each in self.shown) else "classification"
        found: list[tuple[str | None, str | None, list[Result]]] = []
        for group in self.groups:
            if self.is_of_classes:
                averages = (each for each in group.entries if each.kind == "average")
                found.append((None, group.name, [result for each in averages for result in self._to_check(each)]))
            elif not self.sweep:
                found += [
                    (None if each.name == UNNAMED else each.name, group.name, list(self._to_check(each)))
                    for each in group.rivals
                ]
        return [
            ModelEvaluation(
                kind=kind, results=Results(own), usual_ids=[each.id for each in own], model=model, data=data
            )
            for model, data, own in found
        ]

    def _to_check(self, entry: Entry) -> Iterator[Result]:
        """Under the ids that a section worked out from counts or predictions gives them."""
        average = entry.name.lower().partition(" ")[0] if entry.kind == "average" else ""
        for column in self.table.columns:
            heading, result = column.heading, entry.values.get(column.id)
            if not result or result.scope.fold or not heading.is_known or heading.split not in ("", "test"):
                continue
            # Without its sign, a MAPE may be a fraction or a percentage.
            if heading.base == "mape" and not heading.scale.in_percent:
                continue
            own = heading_named(heading.base if average in ("", "all") else f"{average} {heading.base}")
            if own.is_known and column.is_score and (average != "all" or own.id == "accuracy"):
                yield replace(result, metric=replace(result.metric, id=own.id, name=own.name), scope=WHOLE)


def column_called(columns: Sequence[Column], name: str) -> Column | None:
    """By its heading or its id, or by any other name of its metric."""
    typed = " ".join(name.casefold().split())
    exact = (each for each in columns if typed in (" ".join(each.title.casefold().split()), each.id))
    metric_id = heading_named(name).id
    return next(exact, None) or next((each for each in columns if each.id == metric_id), None)


def analyse_table(table: ResultsTable, conventions: Conventions, is_higher: Mapping[str, bool]) -> SummaryAnalysis:
    """`is_higher` holds the directions that the student gave, by column id."""
    columns = tuple(_settled(table, place, is_higher) for place in range(len(table.columns)))
    table = replace(table, columns=columns)
    entries = entries_of(table, conventions)
    chosen = list(dict.fromkeys(filter(None, (column_called(columns, name) for name in conventions.metric_ids))))
    by_group: dict[str | None, list[Entry]] = {}
    for entry in entries:
        by_group.setdefault(entry.group, []).append(entry)
    lead = _lead(chosen or _usual_order(columns, entries), entries)
    groups = [_group(name, own, columns, lead, conventions) for name, own in by_group.items()]
    tests = [result for group in groups for pair in group.pairs for result in (pair.difference, pair.t)]
    rankings = [ranking for group in groups for ranking in group.rankings.values()]
    return SummaryAnalysis(
        n=len(table.rows),
        results=Results([*(result for entry in entries for result in entry.results), *tests]),
        findings=Findings([*rankings, *impossible_values(entries)]),
        skipped=table.skipped,
        table=table,
        shown=chosen or columns,
        lead=lead,
        groups=groups,
        sweep=_sweep(table),
    )


def _settled(table: ResultsTable, place: int, is_higher: Mapping[str, bool]) -> Column:
    """With the student's direction, and as a percentage only if the file has one."""
    column = table.columns[place]
    scale = column.heading.scale
    has_percent = any(cell.value.is_percent for row in table.rows if (cell := row.cells[place]))
    scale = replace(
        scale,
        higher_is_better=is_higher.get(column.id, scale.higher_is_better if column.is_score else None),
        is_share=scale.is_share or (has_percent and not scale.in_percent),
        in_percent=scale.in_percent and has_percent,
    )
    return replace(column, heading=replace(column.heading, scale=scale))


def _usual_order(columns: Sequence[Column], entries: Sequence[Entry]) -> list[Column]:
    """The file's order, but known metrics first, and results on training or validation data last."""
    preferred = _LEADS_CLASSES if entries[0].kind != "model" else _LEADS_DETECTORS
    lateness = {"training": 2, "validation": 1}
    return sorted(
        columns,
        key=lambda each: (each.id not in preferred, not each.heading.is_known, lateness.get(each.heading.split, 0)),
    )


def _lead(columns: Sequence[Column], entries: Sequence[Entry]) -> Column | None:
    rankings = filter(None, (ranking_of(entries, column) for column in columns))
    return next((each.column for each in rankings if each.count > 1), None)


def _group(
    name: str | None, entries: Sequence[Entry], columns: Sequence[Column], lead: Column | None, conventions: Conventions
) -> Group:
    rankings = {column.id: ranking for column in columns if (ranking := ranking_of(entries, column))}
    models = [each for each in entries if each.kind == "model"]
    is_tested = conventions.with_intervals and len(models) <= MOST_MODELS
    return Group(name, entries, rankings, tested_pairs(models, lead.id) if lead and is_tested else ())


def _sweep(table: ResultsTable) -> Sweep | None:
    names = dict.fromkeys(row.name for row in table.rows)
    found = [match for name in names if (match := _SETTING.fullmatch(name))]
    settings = {match[1] or table.name_title for match in found}
    positions = {match[0]: float(match[2]) for match in found}
    if len(set(positions.values())) < max(len(names), FEWEST_IN_A_SWEEP) or len(settings) > 1:
        return None
    setting = settings.pop()
    is_of_models = all(row.kind == "model" for row in table.rows)
    return Sweep(setting, positions) if is_of_models and not _COUNTS_ROWS.fullmatch(setting) else None
