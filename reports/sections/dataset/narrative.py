"""Sentences on a data set's size, split and balance."""

from __future__ import annotations

from collections.abc import Iterator, Sequence

from metrics.dataset.analysis import Balance, DatasetAnalysis, Drift, EmptyClasses, FewTestCases, MissingClasses
from metrics.dataset.composition import Composition
from metrics.terms import Terms
from metrics.vocabulary.splits import splits_in
from metrics.words import amount, capitalised, class_name, isolated, listed, spelled
from reports.text.prose import value_of

from ...draft import Draft

MOST_TOLD_SPLITS = 6
MOST_NAMED = 4


def data_set(draft: Draft, *, in_title: bool = False) -> str:
    """A chapter's name for its test set is not the name of the whole."""
    if splits_in(draft.settings.data_name) - {"training"}:
        return "the Data Set" if in_title else "the data set"
    return draft.sample("data set", in_title=in_title)


def split_phrase(data: Composition, split: str) -> str:
    role = data.roles[data.splits.index(split)]
    return f"the {role} set" if role and data.splits_for(role) == [split] else f"the split {isolated(split)}"


def split_heading(data: Composition, split: str) -> str:
    """As the text calls it: "Validation" for a folder called val."""
    role = data.roles[data.splits.index(split)]
    return role.capitalize() if role and data.splits_for(role) == [split] else split


def _cases(count: int, terms: Terms) -> str:
    return amount(count, terms.case, terms.cases)


def _classes(labels: Sequence[str], joiner: str = "and") -> str:
    return listed(map(class_name, labels), MOST_NAMED, joiner)


def size_sentence(draft: Draft, analysis: DatasetAnalysis) -> str:
    labels = analysis.labels
    classes = f" in {amount(len(labels), 'class', 'classes')}" if labels else ""
    names = f": {listed(map(class_name, labels))}" if 0 < len(labels) <= MOST_TOLD_SPLITS else ""
    names = names if draft.depth == "full" or len(labels) == 1 else ""
    data, cases = analysis.composition, _cases(analysis.n, draft.terms)
    if len(data.splits) == 1:
        return f"{capitalised(split_phrase(data, data.splits[0]))} had {cases}{classes}{names}."
    if not labels:
        # Sizes are printed only for the splits that were opened, which need not be all.
        return f"The {spelled(len(data.splits))} splits of {data_set(draft)} had {cases} in all."
    return f"{capitalised(data_set(draft))} had {cases}{classes}{names}."


def split_sentence(analysis: DatasetAnalysis, terms: Terms) -> str:
    data = analysis.composition
    sizes = data.split_sizes
    if not sizes:
        return ""
    if len(sizes) == 1:
        return "No other split was counted."
    if len(sizes) > MOST_TOLD_SPLITS:
        low, high = min(sizes.values()), max(sizes.values())
        each = f"{_cases(high, terms)} each" if low == high else f"{low:,} to {high:,} {terms.cases}"
        return f"It was divided into {spelled(len(sizes))} splits of {each}."
    parts = []
    for split, size in sizes.items():
        share = f" ({value_of(analysis.of_split(split))})" if size else ""
        parts.append(f"{split_phrase(data, split)} had {_cases(size, terms)}{share}")
    return f"{capitalised(listed(parts))}."


def balance_sentences(analysis: DatasetAnalysis, terms: Terms) -> Iterator[str]:
    found = analysis.findings.first(Balance)
    if not found or not analysis.ratio:
        return
    empty = analysis.findings.first(EmptyClasses)
    if empty:
        yield empty_sentence(empty, terms)
    classes = "The other classes" if empty else "The classes"
    if found.present == 1:
        yield f"Every {terms.case} belonged to {_classes(found.largest)}."
    elif found.most == found.fewest:
        yield f"{classes} were balanced, with {_cases(found.most, terms)} each."
    else:
        verdict = (
            "imbalanced" if found.is_imbalanced else "close in size" if found.is_nearly_equal else "unequal in size"
        )
        ratio = "" if empty else f", with an imbalance ratio of {analysis.ratio.display}"
        yield f"{classes} were {verdict}{ratio}."
        largest = _end(analysis, "largest", found.largest, found.most, terms)
        smallest = _end(analysis, "smallest", found.smallest, found.fewest, terms)
        yield f"{'Of these, the' if empty else 'The'} {largest}, and the {smallest}."


def _end(analysis: DatasetAnalysis, which: str, labels: Sequence[str], size: int, terms: Terms) -> str:
    verb, each = ("were", " each") if labels[1:] else ("was", "")
    share = value_of(analysis.of_class(labels[0]))
    return f"{which} {verb} {_classes(labels)}, with {_cases(size, terms)}{each} ({share})"


def empty_sentence(found: EmptyClasses, terms: Terms) -> str:
    return f"There were no {terms.cases} of {_classes(found.labels, 'or')}."


def missing_sentence(found: MissingClasses, data: Composition, terms: Terms) -> str:
    which = "those classes" if found.labels[1:] else "that class"
    consequence = {
        "training": f", so a model cannot learn {which} from it",
        "validation": f", so it gives no check on {which}",
        "test": f", so it cannot show how well a model recognises {which}",
    }.get(data.roles[data.splits.index(found.split)], "")
    subject = capitalised(split_phrase(data, found.split))
    return f"{subject} had no {terms.cases} of {_classes(found.labels, 'or')}{consequence}."


def few_sentence(found: FewTestCases, data: Composition, terms: Terms) -> str:
    each, which = ("each of ", "those classes") if found.labels[1:] else ("", "that class")
    return (
        f"{capitalised(split_phrase(data, found.split))} had fewer than {found.limit} {terms.cases} of "
        f"{each}{_classes(found.labels)}, so results for {which} are uncertain."
    )


def drift_sentence(found: Drift, analysis: DatasetAnalysis) -> str:
    return (
        f"The splits differed in their mix of classes: {class_name(found.label)} made up {value_of(found.within)} of "
        f"{split_phrase(analysis.composition, found.split)} "
        f"but {value_of(analysis.of_class(found.label))} of the whole."
    )


def missing_sentences(analysis: DatasetAnalysis, terms: Terms) -> list[str]:
    found = analysis.findings.all(MissingClasses)
    sentences = [missing_sentence(each, analysis.composition, terms) for each in found[:MOST_NAMED]]
    return [*sentences, "Further splits also lacked a class."] if found[MOST_NAMED:] else sentences


def weak_points(analysis: DatasetAnalysis, terms: Terms) -> list[str]:
    """Those beside the balance and the missing classes."""
    findings = analysis.findings
    return [
        *(drift_sentence(each, analysis) for each in findings.all(Drift)),
        *(few_sentence(each, analysis.composition, terms) for each in findings.all(FewTestCases)[:1]),
    ]
