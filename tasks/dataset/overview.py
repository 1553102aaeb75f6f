"""The cards and cautions of the data set task."""

from __future__ import annotations

from collections.abc import Iterator

from metrics.dataset.analysis import Balance, DatasetAnalysis, Drift, EmptyClasses, FewTestCases, MissingClasses
from metrics.notice import Notice
from metrics.terms import Terms
from metrics.words import counted
from reports.sections.dataset import narrative
from reports.sections.dataset.section import KEY

from ..core.overview import Breakdown, Overview
from ..core.parameters import Parameters

MOST_CARDS = 6


def overview(analysis: DatasetAnalysis, _: Parameters) -> Overview:
    data = analysis.composition
    terms = next(iter(analysis.results)).conventions.terms
    classes = [analysis.of_class(label) for label in data.labels]
    splits = [analysis.of_split(split) for split in data.splits]
    ratio = [analysis.ratio] if analysis.ratio else []
    cards = [*ratio, *(splits if splits[1:] or not classes else classes)][:MOST_CARDS]
    rest = [each.scope for each in classes] if any(each not in cards for each in classes) else []
    return Overview(
        f"{counted(analysis.n, terms.case, terms.cases)} in all.",
        cards,
        list(_cautions(analysis, terms)),
        "class or split" if classes and splits else "class" if classes else "split",
        Breakdown(rest, ["share"]) if rest else None,
        [KEY],
    )


def _cautions(analysis: DatasetAnalysis, terms: Terms) -> Iterator[Notice]:
    data = analysis.composition
    for found in analysis.findings:
        match found:
            case Balance(present=1):
                yield Notice("one_class", "Only one class has any data. A classifier needs at least two.")
            case Balance(is_imbalanced=True):
                message = "The classes are imbalanced. Report results for each class, and not accuracy alone."
                yield Notice("imbalance", message)
            case EmptyClasses():
                yield Notice("empty_class", narrative.empty_sentence(found, terms))
            case MissingClasses():
                yield Notice("missing_class", narrative.missing_sentence(found, data, terms))
            case FewTestCases():
                yield Notice("small_sample", narrative.few_sentence(found, data, terms))
            case Drift():
                yield Notice("uneven_split", narrative.drift_sentence(found, analysis))
