"""Single figures, from printed lines or JSON, gathered into a row for each model and fold."""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, replace

from inputs.left_out import lines_notice
from metrics.notice import Notice
from metrics.vocabulary.headings import heading_named

from .grid import Grid
from .wording import SD, SET_NAMES, is_metric

SCORE = "Score"
_LATENESS = {"val": 1, "train": 2}


@dataclass(frozen=True)
class Entry:
    """`statistic` is `MEAN` or `SD` for a figure that sums up folds. `names_set` if its own label says its set."""

    metric: str
    text: str
    model: str = ""
    group: str = ""
    split: str = ""
    fold: str = ""
    statistic: str = ""
    names_set: bool = False


def grids_of(entries: Sequence[Entry]) -> list[Grid]:
    """Scores by fold make one table, and all the others another."""
    entries = _with_one_name(entries)
    by_fold = [entry for entry in entries if entry.fold]
    folded = {(entry.group, entry.model, _id(entry.metric)) for entry in by_fold}
    single: list[Entry] = []
    summaries: list[Entry] = []
    for entry in (entry for entry in entries if not entry.fold):
        sums_up = entry.statistic or "±" in entry.text or "+/-" in entry.text
        is_folded = {(entry.group, entry.model, _id(metric)) for metric in (entry.metric, SCORE)} & folded
        (summaries if sums_up and is_folded else single).append(entry)
    grids = [_grid(single)] if single else []
    if by_fold:
        grid = _grid(_named_by(by_fold, summaries))
        printed = [f"{each.model} {each.statistic} {each.text}".strip() for each in summaries]
        notices: tuple[Notice, ...] = ()
        if printed:
            notices = (lines_notice("recomputed", printed, "of means and SDs, which are worked out from the folds,"),)
        grids.append(replace(grid, notices=notices))
    return grids


def is_setting(name: str) -> bool:
    return bool(re.fullmatch(r"\w+ ?= ?[\d.]+", name))


def unrelated_parts(entries: Sequence[Entry]) -> list[list[Entry]]:
    """A notebook's sweep over k, and its models that share no metric with the others, are tables of their own."""
    metrics: dict[str, set[tuple[bool, str]]] = {}
    for entry in entries:
        metrics.setdefault(entry.model, set()).add((is_setting(entry.model), _id(entry.metric)))
    parts: list[set[tuple[bool, str]]] = []
    for own in metrics.values():
        parts = [*(part for part in parts if not part & own), own.union(*(part for part in parts if part & own))]
    return [[entry for entry in entries if metrics[entry.model] <= part] for part in parts]


def _with_one_name(entries: Sequence[Entry]) -> list[Entry]:
    """A metric keeps its first spelling."""
    spellings: dict[str, str] = {}
    return [replace(entry, metric=spellings.setdefault(_id(entry.metric), entry.metric)) for entry in entries]


def _id(metric: str) -> str:
    return heading_named(metric).id


def _named_by(by_fold: Sequence[Entry], summaries: Sequence[Entry]) -> list[Entry]:
    """Plain "scores" are of the metric whose mean is printed beside them."""
    metrics = {_id(entry.metric): entry.metric for entry in summaries if is_metric(entry.metric)}
    if len(metrics) != 1 or any(_id(entry.metric) in metrics for entry in by_fold):
        return list(by_fold)
    return [
        replace(entry, metric=next(iter(metrics.values()))) if entry.metric == SCORE else entry for entry in by_fold
    ]


def _grid(entries: Sequence[Entry]) -> Grid:
    splits = {entry.split for entry in entries}
    # A set is named wherever its figures could be taken for another's.
    plain = "test" if "test" in splits else "cross-validation"
    is_alone = splits <= {"", plain}
    spelled = {(entry.metric, entry.split) for entry in entries if entry.names_set}
    headings: dict[tuple[str, bool], str] = {}
    rows: dict[tuple[str, str, str, int], dict[tuple[str, bool], str]] = {}
    runs: Counter[tuple[str, str, str]] = Counter()
    for entry in entries:
        is_named = entry.split and (entry.split != plain or (not is_alone and (entry.metric, entry.split) in spelled))
        heading = f"{SET_NAMES[entry.split]} {entry.metric}" if is_named else entry.metric
        column = (_id(heading), entry.statistic == SD)
        headings.setdefault(column, f"{heading} std" if entry.statistic == SD else heading)
        owner = (entry.group, entry.model, entry.fold)
        earlier = rows.get((*owner, runs[owner]), {}).get(column, entry.text)
        if not _agree(earlier, entry.text) or (not entry.model and column in rows.get((*owner, runs[owner]), {})):
            runs[owner] += 1
        row = rows.setdefault((*owner, runs[owner]), {})
        row[column] = max(row.get(column, ""), entry.text, key=len)
    parts = [index for index in range(3) if any(key[index] for key in rows)]
    # The first metrics lead the text and the figure, so those of the validation and training sets come last.
    headings = dict(sorted(headings.items(), key=lambda item: _LATENESS.get(item[0][0].partition("_")[0], 0)))
    return Grid(
        [*(("Group", "Model", "Fold")[index] for index in parts), *headings.values()],
        [
            [*(str(key[index]) for index in parts), *(row.get(column, "") for column in headings)]
            for key, row in rows.items()
        ],
        split=splits.pop() if len(splits) == 1 else "",
        kind="lines",
    )


def _agree(first: str, second: str) -> bool:
    """Whether one is the other with fewer digits, as when a report follows a printed accuracy."""
    try:
        (one, slack), (other, others_slack) = map(_with_slack, (first, second))
    except ValueError:
        return first == second
    return abs(one - other) <= 1.0002 * max(slack, others_slack)


def _with_slack(text: str) -> tuple[float, float]:
    """A figure as a plain number, and how far its rounding may have moved it."""
    digits = text.rstrip("% ")
    unit = 0.01 if text.endswith("%") else 1
    return float(digits) * unit, 0.5 * unit * 10.0 ** -len(digits.partition(".")[2])
