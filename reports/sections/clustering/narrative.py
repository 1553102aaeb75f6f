"""Sentences about clusterings, for the section and for the panel's questions."""

from __future__ import annotations

from collections.abc import Iterator, Sequence

from metrics.analysis import ClassStanding, ModelStanding
from metrics.clustering.analysis import ClusterAnalysis, Sampled
from metrics.clustering.findings import Majority, Misplaced, MixedCluster, SplitClass
from metrics.result import Result
from metrics.terms import Terms
from metrics.words import amount, capitalised, class_name, isolated, listed, named, spelled, was
from reports.text.prose import Piece, joined, portion, span, value_of

from ...draft import Draft
from ...settings import Settings

_IN_PLAIN_WORDS = {
    "silhouette": "The silhouette runs from −1 to 1 and is high when {cases} lie closer to their own cluster than to "
    "the next",
    "davies_bouldin": "The Davies–Bouldin index is low when clusters are compact and far apart",
    "calinski_harabasz": "The Calinski–Harabasz index is high when clusters differ more from each other than their "
    "own {cases} do",
    "ari": "The adjusted Rand index (ARI) is 1 when the clusters match the actual classes and about 0 for random "
    "groups",
    "nmi": "Normalized mutual information (NMI) runs from 0 to 1 and is high when the clusters tell much about the "
    "actual classes",
}
_KINDS = {
    "silhouette": "widths",
    "davies_bouldin": "geometry",
    "calinski_harabasz": "geometry",
    "ari": "classes",
    "nmi": "classes",
}


def cluster_name(name: str) -> str:
    return isolated(name) if name.lower().startswith("cluster") else f"Cluster {isolated(name)}"


def cases(count: int, terms: Terms) -> str:
    return amount(count, terms.case, terms.cases)


def explained(result: Result, terms: Terms) -> str:
    return _IN_PLAIN_WORDS[result.id].format(cases=terms.cases)


def size_sentence(draft: Draft, analysis: ClusterAnalysis) -> str:
    sizes = analysis.best.clustering.sizes
    clusters = amount(len(sizes), "cluster")
    if len(sizes) == 2 and min(sizes) < max(sizes):
        clusters += f", of sizes {spelled(max(sizes))} and {spelled(min(sizes))}"
    elif min(sizes) < max(sizes):
        clusters += f" of {span(min(sizes), max(sizes))} {draft.terms.cases}"
    elif len(sizes) > 1:
        clusters += f" of {cases(sizes[0], draft.terms)} each"
    source = f" of {draft.sample('dataset')}" if draft.settings.data_name else ""
    return f"The {cases(analysis.n, draft.terms)}{source} formed {clusters}."


def sample_remark(analysis: ClusterAnalysis, terms: Terms) -> str:
    sampled = analysis.findings.first(Sampled)
    is_reported = any(result.id == "silhouette" for result in analysis.reported)
    if not sampled or not is_reported:
        return ""
    return f"Silhouettes are from a random sample of {sampled.rows:,} {terms.cases}."


def features_used(analysis: ClusterAnalysis) -> str:
    kind = "standardized feature" if analysis.data.is_standardised else "unscaled feature"
    return f"{amount(len(analysis.data.features), kind)}: {named(analysis.data.features, 8)}"


def solution_labels(analysis: ClusterAnalysis) -> dict[str | None, str]:
    return {
        each.name: f"{isolated(str(each.name))} ({amount(len(each.clustering.names), 'cluster')})"
        for each in analysis.solutions
    }


def _end(result: Result) -> str:
    return "highest" if result.metric.scale.higher_is_better else "lowest"


def winner_sentence(analysis: ClusterAnalysis) -> str:
    lead = analysis.reported[0]
    standing = analysis.findings.standing(ModelStanding, lead.id)
    if not standing.best:
        return f"{capitalised(lead.with_article)} was undefined for every clustering."
    labels = solution_labels(analysis)
    winners = listed(labels[result.of] for result in standing.best)
    if len(standing.best) > 1:
        return f"The {_end(lead)} {lead.phrase}, {value_of(lead)}, was shared by {winners}."
    opening = f"{capitalised(lead.with_article)} was {_end(lead)} for {winners}, at {value_of(lead)}"
    following = ModelStanding([result for result in standing.results if result is not lead]).best
    if not following:
        return f"{opening}; it was undefined for the rest."
    names = named(str(result.of) for result in following)
    if following[0].display == lead.display:
        return f"{opening}, although {names} came so close as to round to the same value."
    return f"{opening}, followed by {names} at {value_of(following[0])}."


def rivals(analysis: ClusterAnalysis) -> list[tuple[Result, Result]]:
    """The chosen clustering's result and the best one, for each reported metric in which it visibly trails."""
    pairs = [(own, analysis.findings.standing(ModelStanding, own.id).best) for own in analysis.reported[1:]]
    return [(own, best[0]) for own, best in pairs if best and own.display != best[0].display]


def cost_sentence(analysis: ClusterAnalysis) -> str:
    if analysis.reported[0].exact is None:
        return ""
    name = isolated(str(analysis.best.name))
    if behind := rivals(analysis):
        costs = [
            f"{own.with_article} ({value_of(own)}, against {value_of(best)} for {isolated(str(best.of))})"
            for own, best in behind
        ]
        return f"Choosing {name} had a cost in {listed(costs)}."
    led = [own for own in analysis.reported[1:] if own in analysis.findings.standing(ModelStanding, own.id).best]
    others = listed((each.with_article for each in led), joiner="or")
    return f"No clustering did better than {name} on {others}." if led else ""


def result_sentences(draft: Draft, results: Sequence[Result]) -> Iterator[Piece]:
    """In the student's order, with the indices of one kind in one sentence."""
    kinds: dict[str, list[Result]] = {}
    for result in results:
        if result.exact is not None:
            kinds.setdefault(_KINDS[result.id], []).append(result)
    for kind, alike in kinds.items():
        values = listed(f"{result.with_article} was {value_of(result)}" for result in alike)
        if kind == "widths":
            yield _silhouette_sentence(draft, alike[0])
        elif kind == "geometry":
            yield f"{capitalised(values)}."
        else:
            yield f"Against the actual classes, {values}."
            if any(result.id == "ari" and result.number <= 0 for result in alike):
                yield "The clusters therefore matched the actual classes no better than chance."
    for reason in dict.fromkeys(result.reason for result in results if result.reason):
        names = [result.with_article for result in results if result.reason == reason]
        yield f"{capitalised(listed(names))} {was(len(names))} undefined because {reason}."


def _silhouette_sentence(draft: Draft, result: Result) -> Piece:
    opening = f"The mean silhouette was {value_of(result)}"
    if draft.depth == "brief" or not result.published_word:
        return f"{opening}."
    word, source = result.published_word
    return f"{opening}, which suggests {word} structure", draft.cited(source), "."


def extremes_sentence(analysis: ClusterAnalysis, terms: Terms) -> str:
    standing = analysis.findings.first(ClassStanding)
    if not standing or len(standing.defined) < 2:
        return ""
    strongest = standing.best[0]
    weakest = standing.worst[0]
    if strongest.display == weakest.display:
        every = "Every cluster" if len(standing.defined) == len(standing.results) else "Every sampled cluster"
        return f"{every} had a silhouette of {value_of(weakest)}."

    def like(end: Result) -> str:
        return listed((cluster_name(str(each.of)) for each in standing.defined if each.display == end.display), 4)

    clustering = analysis.best.clustering
    alone = {name for name, size in zip(clustering.names, clustering.sizes, strict=True) if size == 1}
    is_conventional = strongest.of in alone or weakest.of in alone
    convention = f"; a cluster of one {terms.case} scores 0 by convention" if is_conventional else ""
    return (
        f"The silhouette was highest for {like(strongest)} ({value_of(strongest)}) "
        f"and lowest for {like(weakest)} ({value_of(weakest)}){convention}."
    )


def misplaced_sentence(analysis: ClusterAnalysis, terms: Terms) -> str:
    found = analysis.findings.first(Misplaced)
    if not found:
        return ""
    sampled = "sampled " if found.measured < analysis.n else ""
    if not found.count:
        return f"No {sampled}{terms.case} lay closer to another cluster than to the assigned one."
    return (
        f"Another cluster was closer than the assigned one for "
        f"{portion(found.count, found.measured, sampled + terms.case, sampled + terms.cases)}."
    )


def _class(label: str) -> str:
    name = class_name(label)
    return f"the class {name}" if name == isolated(label) else name


def mixing_sentences(analysis: ClusterAnalysis, terms: Terms) -> Iterator[str]:
    """How the clusters line up with the actual classes, the main fault first."""
    majority = analysis.findings.first(Majority)
    if not majority or len(analysis.best.clustering.classes) < 2:
        return
    mixed = analysis.findings.first(MixedCluster)
    split = analysis.findings.first(SplitClass)
    if not mixed:
        yield "No cluster mixed classes." if split else "The clusters reproduced the actual classes exactly."
    else:
        first, second = mixed.parts
        where = f"The main mixing of classes was in {cluster_name(mixed.cluster)}, which"
        if mixed.is_tied:
            where = f"Classes were mixed in more than one cluster; {cluster_name(mixed.cluster)}, for example,"
        yield (
            f"{where} held {cases(first.size, terms)} "
            f"of {_class(first.name)} and {spelled(second.size)} of {_class(second.name)}."
        )
    if split and (not mixed or split.parts[1].size > mixed.parts[1].size):
        first, second = split.parts
        yield (
            f"{capitalised(_class(split.label))} was split, with {cases(first.size, terms)} in "
            f"{cluster_name(first.name)} and {spelled(second.size)} in {cluster_name(second.name)}."
        )
    if mixed:
        against = f"against {spelled(majority.baseline)} for" if majority.baseline < majority.count else "no more than"
        yield (
            "Naming each cluster after its most common class would label "
            f"{portion(majority.count, analysis.n, terms.case, terms.cases)} correctly, "
            f"{against} putting them all in one cluster."
        )


def clustering_summary(analysis: ClusterAnalysis, settings: Settings) -> Piece:
    draft = Draft(settings, analysis.skipped)
    if len(analysis.solutions) > 1:
        return winner_sentence(analysis)
    return joined([size_sentence(draft, analysis), *result_sentences(draft, analysis.reported[:1])])
