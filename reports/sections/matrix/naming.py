"""Classes, cases and results as they read in a sentence."""

from __future__ import annotations

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace

from metrics.result import Result
from metrics.terms import Terms
from metrics.words import capitalised, class_name, isolated, listed, spelled
from reports.text.prose import Piece, metric_name, span

from ...draft import Draft
from ...tables import stated

MOST_NAMED = 4


def _is_bare(label: str) -> bool:
    return class_name(label) != isolated(label) or label.lower().startswith("class ")


def the_class(label: str) -> str:
    """As in "the class Not spam", "Class 1" and "the positive class"."""
    if label in ("Positive", "Negative"):
        return f"the {class_name(label)} class"
    return class_name(label) if _is_bare(label) else f"the class {class_name(label)}"


def members(terms: Terms, label: str) -> Terms:
    """The nouns for one class's cases: "Dengue patients", or "emails in the class Not spam" for a longer name."""
    if label.isalpha() or _is_bare(label):
        return replace(terms, case=f"{class_name(label)} {terms.case}", cases=f"{class_name(label)} {terms.cases}")
    return replace(terms, case=f"{terms.case} in {the_class(label)}", cases=f"{terms.cases} in {the_class(label)}")


def class_names(labels: Iterable[object], joiner: str = "and") -> str:
    return listed((class_name(str(label)) for label in labels), MOST_NAMED, joiner)


def values_sentences(draft: Draft, results: Sequence[Result]) -> list[Piece]:
    """As in "The specificity was 98.9%, and the F1 score was 72.7%.", and then why any is undefined."""
    values = {each.with_article: stated(draft, each) for each in results if each.exact is not None}
    clauses = [f"{name} was {value}" for name, value in values.items()]
    if len(values) > 1 and len(shared := set(values.values())) == 1:
        clauses = [f"{listed(values, len(values))} were {'both' if len(values) == 2 else 'all'} {shared.pop()}"]
    said = ", and ".join(clauses) if len(clauses) == 2 else listed(clauses, len(clauses))
    undefined = [
        (metric_name(capitalised(each.with_article)), f" was undefined because {each.reason}.")
        for each in results
        if each.exact is None
    ]
    return [metric_name(f"{capitalised(said)}.") if said else "", *undefined]


def class_spread(sizes: Mapping[str, int]) -> str:
    """Ends a sentence on the number of cases: "all in the Spam class", or "with 40 in each of three classes"."""
    present = {label: size for label, size in sizes.items() if size}
    low, high = min(present.values()), max(present.values())
    if len(present) == 1:
        return f"{'' if high == 1 else 'all '}in {the_class(next(iter(present)))}"
    return f"with {spelled(low) if low == high else span(low, high)} in each of {spelled(len(present))} classes"
