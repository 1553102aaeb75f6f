"""What a panel asks about a clustering."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import replace
from itertools import islice

from metrics.analysis import ClassStanding
from metrics.clustering.analysis import ClusterAnalysis, NoiseLabel
from metrics.clustering.findings import Majority, SmallCluster
from metrics.rounding import scaled
from metrics.scope import Scope
from metrics.words import amount, as_plain, capitalised
from reports.text.prose import Piece, portion, prompt, value_of

from ...draft import Draft
from ...questions import Question, Urgency
from ...questions_common import answer, data_question, earlier_work_question, limitations_question, objectives_question
from ...settings import Settings
from .narrative import (
    cases,
    cluster_name,
    cost_sentence,
    explained,
    extremes_sentence,
    features_used,
    misplaced_sentence,
    mixing_sentences,
    result_sentences,
    rivals,
    size_sentence,
    winner_sentence,
)

# In hundredths: the top of Kaufman and Rousseeuw's band of weak structure.
WEAK_SILHOUETTE = 50
FEW_CASES = 30
_METHODS = {
    "silhouette": "For each {case} we took the mean distance to the nearest other cluster minus the mean distance "
    "within the assigned one, divided by the larger of the two, and averaged the results.",
    "davies_bouldin": "We added each cluster’s spread to that of the cluster it overlaps most, divided by the distance "
    "between their centers, and averaged over the clusters.",
    "calinski_harabasz": "We divided the variance between the clusters by the variance within them.",
    "ari": "We counted the pairs of {cases} that share both a class and a cluster, and corrected that for chance.",
    "nmi": "We divided the information that the classes and the clusters share by the mean of their entropies.",
}


def clustering_questions(analysis: ClusterAnalysis, settings: Settings) -> Iterator[Question]:
    draft = Draft(settings, analysis.skipped)
    terms = draft.terms
    lead = analysis.reported[0]
    # Said in three answers, so without the verdict and its citation.
    finding: Piece = f"{capitalised(lead.with_article)} was {value_of(lead)}."
    if lead.exact is None:
        finding = next(result_sentences(draft, [lead]))
    yield from _hard(draft, analysis)
    yield _choice(draft, analysis)
    why = answer(f"{explained(lead, terms)}.", finding, prompt("Say why that is what matters in your study."))
    yield Question("metric", f"Why did you use {lead.with_article}?", why)
    if lead.exact is not None:
        how = answer(_METHODS[lead.id].format(case=terms.case, cases=terms.cases), f"That gave {value_of(lead)}.")
        yield Question("calculation", f"How was {lead.with_article} calculated?", how, arithmetic=[lead])
    standing = analysis.findings.first(ClassStanding)
    if standing and len({each.display for each in standing.defined}) > 1:
        told = prompt("Say which other cluster the weakest one resembles, and in which features.")
        weakest = answer(extremes_sentence(analysis, terms), misplaced_sentence(analysis, terms), told)
        line = [replace(each, scope=Scope(label=as_plain(cluster_name(str(each.of))))) for each in standing.worst[:1]]
        yield Question("weakest", "Which cluster is weakest, and why?", weakest, arithmetic=line)
    if mixing := list(islice(mixing_sentences(analysis, terms), 2)):
        told = prompt("Say what in the features could explain that.")
        yield Question("mixing", "Do the clusters match the actual classes?", answer(*mixing, told))
    told = prompt("Give each cluster a name, from its typical values, and say what one would do with it.")
    yield Question("meaning", "What does each cluster mean?", answer(size_sentence(draft, analysis), told))
    if analysis.data.features:
        yield _scaling(analysis)
    unrepeated = "These indices do not show whether another random start or another sample gives the same clusters."
    told = prompt("Say how many runs you made and how far they agreed.")
    yield Question("stability", "Would you get the same clusters again?", answer(unrepeated, told), Urgency.USUAL)
    yield data_question(f"We clustered {cases(analysis.n, terms)}.", is_split=False)
    yield earlier_work_question(finding)
    yield objectives_question(finding)
    unchecked = "" if analysis.findings.first(Majority) else "We had no actual classes to check the clusters against."
    yield limitations_question(
        f"The results describe only the {cases(analysis.n, terms)} that we clustered.", unchecked
    )


def _hard(draft: Draft, analysis: ClusterAnalysis) -> Iterator[Question]:
    terms = draft.terms
    defined = {result.id: result for result in analysis.best.results if result.exact is not None}
    if (silhouette := defined.get("silhouette")) and scaled(silhouette.number, 2) <= WEAK_SILHOUETTE:
        said = answer(
            next(result_sentences(draft, [silhouette])),
            "An algorithm returns clusters even when the data have no natural groups, so ours may be artificial.",
            prompt("Say what other evidence shows that the groups are useful."),
        )
        yield Question("weak", "The silhouette is low. Are the clusters real?", said, Urgency.HARD, [silhouette])
    if (ari := defined.get("ari")) and ari.number <= 0:
        said = answer(
            f"The ARI was {value_of(ari)}, and random groups score about 0.",
            "So we do not claim that the clusters recover the classes.",
            prompt("Say what else the clusters may reflect."),
        )
        question = "The clusters match the classes no better than chance. Why?"
        yield Question("baseline", question, said, Urgency.HARD, [ari])
    if perfect := [defined[each] for each in ("ari", "silhouette") if each in defined and defined[each].exact == 1]:
        said = answer(
            f"{capitalised(perfect[0].with_article)} was {value_of(perfect[0])}, the highest possible value.",
            "That can also happen when rows are repeated, or when a label is among the features.",
            prompt("Say how you checked for both."),
        )
        yield Question("perfect", "A perfect score is unusual. Can it be trusted?", said, Urgency.HARD, perfect[:1])
    if analysis.n < FEW_CASES:
        said = answer(
            f"We clustered only {cases(analysis.n, terms)}, so adding or removing one could change the results.",
            prompt("Say why no more were available."),
        )
        yield Question("size", "Is the sample large enough?", said, Urgency.HARD)
    elif small := analysis.findings.first(SmallCluster):
        held = portion(small.cluster.size, analysis.n, terms.case, terms.cases)
        said = answer(
            f"{capitalised(cluster_name(small.cluster.name))} held {held}.",
            "So few may be outliers rather than a group.",
            prompt("Say what sets that cluster apart, and why you kept it."),
        )
        yield Question("small_cluster", "Is the smallest cluster a real group?", said, Urgency.HARD)
    if any(finding.model == analysis.best.name for finding in analysis.findings.all(NoiseLabel)):
        said = answer(
            "Some algorithms give the label -1 to noise, and we scored it like any other cluster.",
            prompt("Say whether it is noise, and give the results without it if so."),
        )
        yield Question("noise", "What is Cluster -1?", said, Urgency.HARD)


def _choice(draft: Draft, analysis: ClusterAnalysis) -> Question:
    if len(analysis.solutions) == 1:
        question = f"Why {amount(len(analysis.best.clustering.names), 'cluster')}?"
        alone = "These results are for one clustering, so they do not show that another number would do worse."
        return Question("choice", question, answer(alone, prompt("Say which numbers you tried and how you chose.")))
    said = answer(
        winner_sentence(analysis),
        cost_sentence(analysis),
        prompt(f"Say why this grouping of the {draft.terms.cases} also makes sense in practice."),
    )
    urgency = Urgency.HARD if rivals(analysis) else Urgency.LIKELY
    return Question("choice", "Why this clustering and not the others?", said, urgency, analysis.reported[:1])


def _scaling(analysis: ClusterAnalysis) -> Question:
    effect = "Without scaling, a feature with a wider spread counts for more."
    if analysis.data.is_standardised:
        effect = "Standardizing gives each feature the same weight."
    said = answer(
        f"We measured Euclidean distances on {features_used(analysis)}.",
        effect if len(analysis.data.features) > 1 else "",
        prompt("Confirm that the algorithm saw the same features, scaled in the same way."),
    )
    return Question("features", "Which features did you use, and were they scaled?", said)
