"""Paired tests between the models of different sections, where their files hold the same cases."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass, replace

from inputs.files.file import File
from metrics.comparison.analysis import Comparison
from metrics.rounding import is_same
from reports.chapter.side_by_side import comparison_title

from ..compare.task import COMPARE
from ..core.request import Request
from .models import Model, Rivals
from .outcome import SectionCache, remembered


@dataclass(frozen=True)
class Compared:
    rivals: Rivals
    paired: Comparison | None

    @property
    def title(self) -> str:
        return comparison_title(self.rivals.settings)

    @property
    def tested(self) -> list[str]:
        return list(self.paired.evaluations) if self.paired else []


def paired(rivals: Rivals, memory: SectionCache) -> Comparison | None:
    """Of all the models or, where some kept only their counts, of the others if the leader is among them."""
    with_cases = [model for model in rivals.models if _request([model])]
    if len(with_cases) == len(rivals.models):
        return _tested(rivals, memory)
    if len(with_cases) < 2:
        return None
    some = Rivals(with_cases)
    is_same_lead = (some.contest.winner, some.contest.leading_id) == (rivals.contest.winner, rivals.contest.leading_id)
    return _tested(some, memory) if is_same_lead else None


def _tested(rivals: Rivals, memory: SectionCache) -> Comparison | None:
    """The compare task lines the cases up. Its tests count only if it found each section's own result."""
    request = _request(rivals.models)
    report = remembered(request, memory).report if request else None
    if report is None:
        return None
    comparison = report.analysis
    assert isinstance(comparison, Comparison)
    if list(comparison.evaluations) != list(rivals.contest.rows):
        return None
    for model in rivals.models:
        own = model.evaluated.results
        found = comparison.result(comparison.tested_id, model.name)
        if found.id not in own or comparison.n != model.evaluated.n:
            return None
        if found.exact is None or own[found.id].exact is None or not is_same(found.number, own[found.id].number):
            return None
    return replace(comparison, contest=rivals.contest)


def _request(models: Sequence[Model]) -> Request | None:
    files: list[File] = []
    picked: list[dict[str, str]] = []
    for model in models:
        request, report = model.outcome.request, model.outcome.report
        assert request and report
        text = request.parameters.value("text")
        sources = request.files or ((File("file", f"{model.name}.txt", text.encode(errors="replace")),) if text else ())
        columns = {each.field: each.selected[0] for each in report.reading.choices if len(each.selected) == 1}
        if len(sources) != 1 or "actual" not in columns:
            return None
        files += sources
        picked.append(columns)
    output = next((name for name in ("score", "predicted") if all(name in columns for columns in picked)), None)
    if output is None:
        return None
    first = models[0].outcome.request
    assert first
    wording = first.parameters.only(option.name for option in COMPARE.options)
    chosen = {name: [columns[name] for columns in picked] for name in ("actual", output)}
    if output == "score":
        chosen["positive"] = [models[0].evaluated.positive or ""]
    return Request(COMPARE.id, wording.changed({**chosen, "model": [model.name for model in models]}), tuple(files))
