"""What a panel is likely to ask about training curves."""

from __future__ import annotations

from collections.abc import Iterator

from metrics.training.analysis import Trained, TrainingAnalysis
from metrics.training.shapes import Broke, Diverged, Flat, Overfitted, StillImproving
from metrics.vocabulary.splits import Split
from reports.text.prose import Piece, prompt, value_of

from ...draft import Draft
from ...questions import Question, Urgency
from ...questions_common import answer, data_question, limitations_question, objectives_question
from ...settings import Settings
from .narrative import (
    best_sentence,
    finding_sentence,
    kept_sentences,
    length_sentence,
    overfitting_sentence,
    scope_sentence,
    shape_sentences,
    standing_sentence,
)
from .wording import extreme, subject_of


def training_questions(analysis: TrainingAnalysis, settings: Settings) -> Iterator[Question]:
    """Of several runs, the answers are about the leading one."""
    draft = Draft(settings)
    trained = (analysis.leaders or analysis.runs)[0]
    unit, found = analysis.unit, trained.findings
    whose = f"These values are those of {subject_of(draft, trained)}." if analysis.runs[1:] else ""
    if any(isinstance(each, Broke | Diverged | Flat) for each in found):
        told = prompt("Say what you checked, such as the learning rate and the inputs, and whether you trained again.")
        yield Question("learning", "Did the model learn?", answer(whose, *shape_sentences(trained), told), Urgency.HARD)
    yield _overfitting(trained, whose)
    yield Question(
        "epochs",
        f"Why did you train for this number of {unit}s?",
        answer(
            length_sentence(draft, trained),
            next(shape_sentences(trained), ""),
            prompt("Say whether the number was fixed in advance or set by early stopping."),
        ),
        Urgency.HARD if found.first(StillImproving) else Urgency.LIKELY,
        [result for key, result in trained.differences.items() if key == "change_after_best"],
    )
    yield Question(
        "checkpoint",
        f"Which {unit}’s model did you test?",
        answer(
            whose,
            *kept_sentences(draft, trained),
            best_sentence(draft, trained),
            "" if trained.kept_at else "A tool may save a checkpoint by another rule, or keep the last weights.",
            prompt("Check your code, and say which weights were loaded for testing."),
        ),
    )
    if trained.run.phases[1:]:
        told = prompt("Say what changed, such as unfrozen layers or a lower learning rate, and why.")
        yield Question("phases", "Why does training have phases?", answer(length_sentence(draft, trained), told))
    if analysis.runs[1:] and not analysis.has_folds:
        chance = "Training again with another random seed would give other values, and the difference was not tested."
        question = "Which run was best, and is the difference real?"
        yield Question("best_run", question, answer(standing_sentence(draft, analysis), chance))
    yield Question(
        "loss",
        "What is the loss, and how does it differ from accuracy?",
        answer(
            "The loss is the error that training tries to make small, and it grows with how far off a prediction is.",
            "Accuracy only counts predictions as right or wrong, so they can move in different ways.",
            prompt("Name your loss function and optimiser."),
        ),
        Urgency.USUAL,
    )
    yield data_question("")
    yield objectives_question(finding_sentence(draft, analysis))
    yield limitations_question(scope_sentence(analysis.series))


def _overfitting(trained: Trained, whose: str) -> Question:
    question = "How do you know that it is not overfitting?"
    if all(curve.series.side is Split.TRAINING for curve in trained.run.curves.values()):
        said = "These curves cannot show that, because only training values were recorded."
        told = prompt("Give the result on data kept aside, beside the training result.")
        return Question("overfitting", question, answer(whose, said, told), Urgency.HARD)
    gaps = [result for key, result in trained.differences.items() if key == "accuracy_gap"]
    accuracies: Piece = ""
    if gaps:
        accuracies = (
            f"At the best {trained.run.unit}, accuracy was {value_of(trained.best['accuracy'])} in training and "
            f"{value_of(trained.best['val_accuracy'])} in validation."
        )
    if overfitted := trained.findings.first(Overfitted):
        told = prompt("Say what you did about it, such as keeping earlier weights, and give the test result.")
        sentences = whose, overfitting_sentence(trained, overfitted), accuracies, told
        return Question("overfitting", "Is the model overfitting?", answer(*sentences), Urgency.HARD, gaps)
    series = trained.monitor
    sign = "The usual sign is a validation loss that keeps rising while the training loss falls."
    reached = f"Our {extreme(series)} {series.phrase} was {value_of(trained.leading)}."
    told = prompt("Show the loss curves, and give the test result.")
    return Question("overfitting", question, answer(whose, sign, accuracies or reached, told), arithmetic=gaps)
