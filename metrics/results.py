"""Results in order, by metric and scope."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from typing import TypeAlias, TypeVar, cast

from .conventions import Conventions
from .result import Metric, Result
from .scope import WHOLE, Scope

D = TypeVar("D")
Key: TypeAlias = str | tuple[str, str | Scope | None]


class Results:
    """Look up `results["recall"]`, `results["recall", "Grade A"]` or `results["recall", Scope(model="SVM")]`.

    The first two forms look within `scope`.
    """

    def __init__(self, results: Iterable[Result] = (), scope: Scope = WHOLE) -> None:
        self.scope = scope
        self._by_key = {(result.metric.id, result.scope): result for result in results}

    def __iter__(self) -> Iterator[Result]:
        return iter(self._by_key.values())

    def __getitem__(self, key: Key) -> Result:
        return self._by_key[self._in_full(key)]

    def __contains__(self, key: Key) -> bool:
        return self._in_full(key) in self._by_key

    def of(self, metric: Metric[D], label: str | None = None) -> Result[D]:
        """Like indexing, but the result's data has its type."""
        return cast("Result[D]", self[metric.id, label])

    def chosen(self, conventions: Conventions, usual: Iterable[str]) -> list[Result]:
        """The student's metrics that are among these, or else the usual ones."""
        usual = list(usual)
        own = [self[metric_id] for metric_id in conventions.chosen_ids(usual) if metric_id in self]
        return own or [self[metric_id] for metric_id in usual if metric_id in self]

    def within(self, scope: Scope) -> list[Result]:
        return [result for result in self if result.scope == scope]

    def _in_full(self, key: Key) -> tuple[str, Scope]:
        metric_id, where = (key, None) if isinstance(key, str) else key
        if where is None:
            return metric_id, self.scope
        return metric_id, where if isinstance(where, Scope) else self.scope._replace(label=where)
