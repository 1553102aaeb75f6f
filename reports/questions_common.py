"""The questions that any study gets. What only the student knows is a prompt."""

from __future__ import annotations

from .draft import Draft
from .questions import Question, Urgency
from .text.prose import Piece, joined, prompt


def answer(*sentences: Piece) -> Piece:
    """The sentences that are not empty, as one answer."""
    return tuple(joined(sentences))


def data_question(size: Piece, *, is_split: bool = True) -> Question:
    """`size` is a sentence on what was evaluated."""
    if not is_split:
        told = prompt("Name the source of the data, and say how they were collected and cleaned.")
        return Question("data", "Where did the data come from?", answer(size, told), Urgency.USUAL)
    told = prompt("Name the source, give the split, and say how you kept the test data out of training and tuning.")
    return Question("data", "Where did the data come from, and how were they split?", answer(size, told), Urgency.USUAL)


def overfitting_question(draft: Draft, finding: Piece, *, is_perfect: bool = False) -> Question:
    """`finding` is a sentence with the leading result."""
    if is_perfect:
        return Question(
            "overfitting",
            "A perfect score is unusual. How do you know that it is not overfitting or leakage?",
            answer(
                finding,
                f"That can also happen when test {draft.terms.cases} repeat training ones, or when an input gives "
                "the answer away.",
                prompt("Say how you checked for both, and give a result on newly collected data if you have one."),
            ),
            Urgency.HARD,
        )
    return Question(
        "overfitting",
        "How do you know that it is not overfitting?",
        answer(
            finding,
            "Overfitting would show as a much better result on the training data than on data kept aside.",
            prompt("Give the training result, and confirm that the test data played no part in training or tuning."),
        ),
        Urgency.USUAL,
    )


def earlier_work_question(finding: Piece) -> Question:
    return Question(
        "earlier_work",
        "How does this compare with earlier work?",
        answer(
            finding,
            "A comparison is fair only with studies that used the same metric on similar data.",
            prompt("Name two such studies from your review, with their results."),
        ),
        Urgency.USUAL,
    )


def unfamiliar_input_question(draft: Draft, behaviour: Piece = "") -> Question:
    """`behaviour` is a sentence on what is known to happen."""
    return Question(
        "unfamiliar_input",
        "What happens with unfamiliar or uncertain input?",
        answer(
            f"These results hold only for {draft.terms.cases} like the ones that we evaluated.",
            behaviour,
            prompt("Say what your system does with anything else, such as warning the user or asking a person."),
        ),
        Urgency.USUAL,
    )


def objectives_question(finding: Piece) -> Question:
    told = prompt("Read out the objective that this answers, and say whether it meets the target that you set.")
    return Question("objectives", "How do the results answer your objectives?", answer(finding, told), Urgency.USUAL)


def limitations_question(*limits: Piece) -> Question:
    """`limits` are one or two sentences on what the findings show to be weak."""
    told = prompt("Add what the data leave out, such as other places, times or devices.")
    return Question("limitations", "What are the limitations?", answer(*limits, told), Urgency.USUAL)


def usual_questions(
    draft: Draft, *, size: Piece, finding: Piece, limits: Piece, is_perfect: bool = False, behaviour: Piece = ""
) -> list[Question]:
    """All of the above, for a model that was trained and then tested."""
    return [
        data_question(size),
        overfitting_question(draft, finding, is_perfect=is_perfect),
        earlier_work_question(finding),
        unfamiliar_input_question(draft, behaviour),
        objectives_question(finding),
        limitations_question(limits),
    ]
