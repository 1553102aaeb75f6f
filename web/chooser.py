""" "Which metric?": a few answers give the metrics to report, and why."""

from __future__ import annotations

from collections.abc import Iterator, Mapping
from dataclasses import dataclass


@dataclass(frozen=True)
class Question:
    """`tasks` are the answers to the first question for which this one matters."""

    name: str
    text: str
    answers: Mapping[str, str]
    tasks: tuple[str, ...] = ()


@dataclass(frozen=True)
class Advice:
    metric_ids: tuple[str, ...]
    why: str


QUESTIONS = (
    Question(
        "task",
        "What does your model give?",
        {
            "two": "One of two classes",
            "many": "One of three or more classes",
            "regression": "A number",
            "clustering": "Groups that it found itself",
            "ranking": "A ranked list",
        },
    ),
    Question(
        "balance",
        "Are the classes about the same size?",
        {"even": "Yes", "uneven": "No, imbalanced: one is at least three times another"},
        ("two", "many"),
    ),
    Question(
        "cost",
        "Which error costs more?",
        {"same": "Neither", "miss": "Missing a positive case", "alarm": "A false alarm"},
        ("two",),
    ),
    Question(
        "output",
        "What can you export?",
        {"labels": "Only the predicted classes", "scores": "Probabilities or scores too"},
        ("two", "many"),
    ),
    Question(
        "order",
        "Does order matter?",
        {"no": "No", "yes": "Yes: the classes are grades, or the best items must come first"},
        ("many", "ranking"),
    ),
    Question(
        "outliers",
        "Are there a few extreme values that should not dominate?",
        {"no": "No, large errors should count extra", "yes": "Yes"},
        ("regression",),
    ),
    Question(
        "terms",
        "Whose words does your field use?",
        {
            "ml": "Machine learning’s: precision, recall",
            "medical": "Medicine’s: sensitivity",
            "mapping": "Mapping’s: user’s accuracy",
        },
        ("two", "many"),
    ),
    Question("truth", "Do you know the true groups?", {"no": "No", "yes": "Yes"}, ("clustering",)),
)


def answers_in(query: Mapping[str, str]) -> dict[str, str]:
    """The first answer stands for any that is missing."""
    return {
        each.name: query[each.name] if query.get(each.name) in each.answers else next(iter(each.answers))
        for each in QUESTIONS
    }


def task_for(answers: Mapping[str, str]) -> str:
    if answers["task"] in ("two", "many"):
        return "scores" if answers["output"] == "scores" else "matrix"
    return answers["task"]


def advised_parameters(answers: Mapping[str, str]) -> dict[str, list[str]]:
    """An example of the right kind, with the advice already chosen."""
    is_many, has_scores = answers["task"] == "many", task_for(answers) == "scores"
    example = {"matrix": "rice", "scores": "ripeness"}[task_for(answers)] if is_many else ""
    is_ordered = is_many and answers["order"] == "yes" and not has_scores
    ids = [metric_id for advice in advise(answers) for metric_id in advice.metric_ids]
    return {
        "preset": [example],
        "metric": [each for each in dict.fromkeys(ids) if is_ordered or not each.startswith("kappa_")],
        "ordered": ["1"] if is_ordered else [],
        "terms": [answers["terms"]],
    }


def advise(answers: Mapping[str, str]) -> list[Advice]:
    by_task = {
        "two": _two_classes,
        "many": _many_classes,
        "regression": _regression,
        "clustering": _clustering,
        "ranking": _ranking,
    }
    return list(by_task[answers["task"]](answers))


def _two_classes(answers: Mapping[str, str]) -> Iterator[Advice]:
    if answers["terms"] == "medical":
        pair = ("specificity", "recall") if answers["cost"] == "alarm" else ("recall", "specificity")
        yield Advice(
            (*pair, "precision", "npv"),
            "A diagnostic test is reported by its sensitivity and specificity, always as a pair. "
            "The predictive values say how far to trust a positive and a negative result.",
        )
    yield {
        "miss": Advice(
            ("recall", "f_beta", "precision"),
            "Recall counts the misses, and F-beta with β = 2 favours it. "
            "Precision shows what that costs in false alarms.",
        ),
        "alarm": Advice(
            ("precision", "specificity", "recall"),
            "Precision and specificity count the false alarms. Recall shows how many cases the caution loses.",
        ),
        "same": Advice(
            ("f1", "precision", "recall"), "F1 weighs the two errors alike, and its two parts show which one dominates."
        ),
    }[answers["cost"]]
    yield _overall(answers)
    if answers["output"] == "scores":
        if answers["balance"] == "uneven":
            yield Advice(
                ("average_precision", "roc_auc"),
                "With a rare class the ROC curve can look good while most alarms are false, so lead with average "
                "precision.",
            )
        else:
            yield Advice(("roc_auc",), "It judges the ranking at every threshold at once.")
        yield Advice(("brier", "log_loss"), "Add these if someone will act on the probabilities themselves.")


def _overall(answers: Mapping[str, str]) -> Advice:
    if answers["balance"] == "uneven":
        return Advice(
            ("mcc", "balanced_accuracy", "baseline_accuracy"),
            "Accuracy mostly reflects the large class. These do not, and the baseline shows what guessing scores.",
        )
    return Advice(
        ("accuracy", "kappa"),
        "With classes of similar size, accuracy is fair and easy to explain, and κ corrects it for chance.",
    )


def _many_classes(answers: Mapping[str, str]) -> Iterator[Advice]:
    yield Advice(
        ("macro_f1", "macro_precision", "macro_recall"),
        "The macro average counts every class equally, and the table by class shows where the model is weak.",
    )
    if answers["terms"] == "medical":
        yield Advice(("macro_specificity",), "In medicine, specificity always stands beside sensitivity.")
    yield _overall(answers)
    if answers["order"] == "yes":
        yield Advice(
            ("kappa_quadratic", "kappa_linear"),
            "Weighted κ counts an error of two grades as worse than an error of one.",
        )
    if answers["output"] == "scores":
        yield Advice(
            ("macro_roc_auc", "log_loss"), "They use the whole set of probabilities, not only the most likely class."
        )


def _regression(answers: Mapping[str, str]) -> Iterator[Advice]:
    if answers["outliers"] == "yes":
        yield Advice(
            ("mae", "rmse"),
            "Lead with the MAE, which a few extreme errors move least. A much larger RMSE shows that they exist.",
        )
    else:
        yield Advice(
            ("rmse", "mae"), "Lead with the RMSE, which counts large errors extra. The MAE is the easiest to explain."
        )
    yield Advice(("r2",), "It compares the model with always predicting the mean.")
    yield Advice(("mape",), "Add it only if no actual value is at or near zero.")


def _clustering(answers: Mapping[str, str]) -> Iterator[Advice]:
    if answers["truth"] == "yes":
        yield Advice(
            ("ari", "nmi"), "They compare the clusters with the true groups, whatever the clusters are numbered."
        )
    yield Advice(
        ("silhouette", "davies_bouldin", "calinski_harabasz"),
        "They need only the features, and help to choose the number of clusters.",
    )


def _ranking(answers: Mapping[str, str]) -> Iterator[Advice]:
    if answers["order"] == "yes":
        yield Advice(
            ("ndcg_at_k", "map", "mrr"),
            "They reward putting relevant items first: NDCG for grades, MAP for yes-or-no relevance, MRR when one "
            "right answer is enough.",
        )
    yield Advice(
        ("precision_at_k", "recall_at_k"), "They count what reaches the K places that a user sees, in any order."
    )
