"""The student's metrics, where the results do not have them as they were named."""

from __future__ import annotations

from collections.abc import Collection, Iterator, Sequence
from difflib import get_close_matches

from metrics.analysis import Analysis
from metrics.errors import InputError
from metrics.family import CATALOGUE
from metrics.notice import Notice
from metrics.words import listed, quoted

from .settings import METRICS

_MACRO = "macro_"


def stand_in(metric_id: str, available: Collection[str]) -> str:
    """Three classes have no one precision, so its macro average stands in; two have no macro ROC-AUC."""
    candidates = (metric_id, _MACRO + metric_id, metric_id.removeprefix(_MACRO))
    return next((each for each in candidates if each in available), metric_id)


def with_stand_ins(chosen: Sequence[str], analysis: Analysis) -> tuple[str, ...]:
    ids = (each if analysis.can_report(each) else stand_in(each, analysis.reportable) for each in chosen)
    return tuple(dict.fromkeys(ids))


def metric_notices(chosen: Sequence[str], analysis: Analysis) -> Iterator[Notice]:
    """A real metric that this data lacks blocks nothing: the choice holds again once the data has it."""
    for metric_id in chosen:
        if analysis.can_report(metric_id) or not (name := _name_of(metric_id)):
            continue
        if result := analysis.reportable.get(stand_in(metric_id, analysis.reportable)):
            yield Notice(
                "metric_replaced", f"You chose {quoted(name)}. For these classes, that is the {result.phrase}."
            )
        else:
            yield Notice("metric_left_out", f"You chose {quoted(name)}, which these results lack, so it is left out.")


def unknown_metrics(chosen: Sequence[str], analysis: Analysis) -> Iterator[InputError]:
    for typed in chosen:
        if analysis.can_report(typed) or _name_of(typed):
            continue
        names = {result.metric.name.lower(): result.metric.name for result in analysis.reportable.values()}
        near = get_close_matches(typed.replace("_", " "), names, n=1)
        remedy = f"Did you mean {quoted(names[near[0]])}?" if near else f"Choose {listed(names.values(), 8, 'or')}."
        yield InputError(METRICS.name, f"These results have no metric called {quoted(typed)}. {remedy}")


def _name_of(metric_id: str) -> str:
    return next((metric.name for metric in CATALOGUE if metric.id == metric_id), "")
