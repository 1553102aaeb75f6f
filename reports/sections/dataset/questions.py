"""What a panel is likely to ask about a data set."""

from __future__ import annotations

from collections.abc import Iterator

from metrics.dataset.analysis import Balance, DatasetAnalysis, FewTestCases
from reports.text.prose import prompt

from ...draft import Draft
from ...questions import Question, Urgency
from ...questions_common import answer, data_question, limitations_question
from ...settings import Settings
from .narrative import balance_sentences, few_sentence, missing_sentences, size_sentence, split_sentence, weak_points


def dataset_questions(analysis: DatasetAnalysis, settings: Settings) -> Iterator[Question]:
    draft = Draft(settings)
    data, terms = analysis.composition, draft.terms
    size, missing = size_sentence(draft, analysis), missing_sentences(analysis, terms)
    if missing:
        told = prompt("Say why, and whether you split the data again with stratification.")
        yield Question(
            "missing_class", "Why is a class missing from a split?", answer(*missing[:2], told), Urgency.HARD
        )
    if (balance := analysis.findings.first(Balance)) and analysis.ratio:
        told = prompt("Say what you did about it, such as class weights, and that the test set was not resampled.")
        yield Question(
            "balance",
            "Are the classes balanced?",
            answer(*balance_sentences(analysis, terms), "" if balance.is_nearly_equal else told),
            Urgency.HARD if balance.is_imbalanced else Urgency.LIKELY,
            [analysis.ratio],
        )
    yield Question(
        "split",
        "Why did you split the data in this way?",
        answer(
            split_sentence(analysis, terms),
            prompt("Give the split and your reason, and say whether it was random, stratified or by source."),
        ),
        arithmetic=[analysis.of_split(split) for split in data.splits[:3]],
    )
    few = analysis.findings.first(FewTestCases)
    yield Question(
        "enough",
        "Is the data set large enough?",
        answer(
            size,
            few_sentence(few, data, terms) if few else "No one size is enough for every problem.",
            prompt("Compare it with the data sets of studies in your review."),
        ),
        Urgency.HARD if few else Urgency.LIKELY,
    )
    yield Question(
        "leakage",
        "Could the same data be in both training and testing?",
        answer(
            f"Counts cannot show that. It happens when copies, or {terms.cases} of one subject, are split apart.",
            prompt("Say how you checked for duplicates, and whether any augmentation came after the split."),
        ),
        Urgency.USUAL,
    )
    told = prompt("Say who gave the labels, what qualifies them, and how disagreements were settled.")
    yield Question("labels", "Who labelled the data?", answer(told), Urgency.USUAL)
    yield data_question(size, is_split=False)
    limits = [*missing, *weak_points(analysis, terms)][:2]
    yield limitations_question(*limits or [f"Results hold only for {terms.cases} like those in this data set."])
