"""The sentences about a detector's matrix. The chapter and the panel's questions share them."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import replace

from metrics.analysis import ClassStanding
from metrics.matrix.detector import DetectorEvaluation
from metrics.matrix.findings import CONFUSIONS_KEPT, Confusions, DetectionErrors, NeverPredicted, SmallClasses
from metrics.result import Result
from metrics.words import amount, capitalised, class_name, listed, spelled
from reports.text.prose import Piece, metric_name, portion, value_of

from ...draft import Draft
from ...settings import Settings
from ..matrix.discussion import times
from ..matrix.naming import class_names, class_spread, the_class

NOT_DEFINED = (
    "Because a detector has no true negatives, accuracy, specificity, the Matthews correlation coefficient, and "
    "Cohen’s κ are undefined."
)
OTHER_VALUES = (
    "These values come from the matrix, which is counted at one confidence and one overlap (IoU) threshold. They can "
    "therefore differ from the precision and recall that a tool such as Ultralytics prints, which are taken at the "
    "confidence where the mean F1 score peaks."
)


def detector_draft(
    detector: DetectorEvaluation, settings: Settings, skipped: int = 0, is_approximate: bool = False
) -> Draft:
    """It speaks of objects, whatever the student calls a case."""
    conventions = replace(settings.conventions, terms=detector.conventions.terms)
    return Draft(replace(settings, conventions=conventions), skipped, is_approximate)


class DetectorNarrative:
    """Each method gives a sentence, which is empty where the counts give no cause for it."""

    def __init__(self, draft: Draft, detector: DetectorEvaluation) -> None:
        self.draft = draft
        self.detector = detector
        self.findings = detector.findings
        self.model = draft.subject()
        self.subject = capitalised(self.model)

    def tested(self) -> str:
        detector = self.detector
        source = f" from {self.draft.sample()}" if self.draft.settings.data_name else ""
        opening = f"{self.subject} was evaluated on {amount(detector.objects, 'labeled object')}{source}"
        return f"{opening}, {class_spread(detector.matrix.class_sizes)}."

    def outcome(self, subject: str = "It", shown_in: Piece = "") -> Piece:
        detector = self.detector
        done = [f"found {portion(detector.found, detector.objects, 'object')}"]
        if detector.mistaken:
            done.append(f"gave the wrong class to {spelled(detector.mistaken)}")
        if detector.missed:
            done.append(f"missed {spelled(detector.missed)}")
        done.append(f"made {amount(detector.false, 'false detection')}")
        return f"{subject} {listed(done)}", shown_in, "."

    def main_error(self) -> str:
        errors = self.findings.first(DetectionErrors)
        if not errors:
            return f"{self.subject} made no errors."
        kinds = {
            "missed objects": (errors.missed, "some objects would go unnoticed"),
            "false detections": (errors.false, "the detections would need checking"),
            "wrong classes": (errors.mistaken, "the class of each detection would need checking"),
        }
        counts = [count for count, _ in kinds.values()]
        most = [kind for kind, (count, _) in kinds.items() if count == max(counts)]
        if len(most) > 1:
            return f"{capitalised(listed(most))} were equally common, with {spelled(max(counts))} of each."
        if max(counts) == errors.total:
            rank = "the only kind of error"
        else:
            rank = f"the most common kind of error ({max(counts):,} of {errors.total:,})"
        if self.detector.is_flooded:
            return (
                f"False detections were {rank} and outnumbered the objects. That is usual when a matrix is counted at "
                "a very low confidence threshold, where the precision says little about the model in use."
            )
        return f"{capitalised(most[0])} were {rank}, so in use {kinds[most[0]][1]}."

    def extremes(self) -> Piece:
        standing = self.findings.standing(ClassStanding, "f1")
        if len(standing.defined) < 2 or self.detector.is_perfect:
            return ""
        if value_of(standing.best[0]) == value_of(standing.worst[0]):
            return metric_name(f"The F1 score was {value_of(standing.best[0])} in each class.")
        ends = f"strongest on {_scored(standing.best)} and weakest on {_scored(standing.worst)}"
        return metric_name("By the F1 score"), f", {self.model} was {ends}."

    def errors_of(self, label: str) -> str:
        detector = self.detector
        size = detector.matrix.class_sizes[label]
        missed = f"missed {portion(detector.missed_of[label], size, 'object')} and " if size else ""
        return f"For {class_name(label)}, it {missed}made {amount(detector.false_of[label], 'false detection')}."

    @property
    def weakest(self) -> str | None:
        """The one class that trails the others."""
        standing = self.findings.standing(ClassStanding, "f1")
        trails = len(standing.worst) == 1 and value_of(standing.best[0]) != value_of(standing.worst[0])
        return standing.worst[0].of if trails else None

    def never_detected(self) -> str:
        found = self.findings.first(NeverPredicted)
        return f"It made no detection of {class_names(found.labels, 'or')}." if found else ""

    def main_confusion(self) -> str:
        found = self.findings.first(Confusions)
        if not found:
            return ""
        most = found.main[0].count
        if len(found.main) == CONFUSIONS_KEPT:
            return f"No class was taken for any one other class more than {times(most)}."
        pairs = listed(f"{class_name(each.actual)} for {class_name(each.predicted)}" for each in found.main)
        extent = "only" if len(found.main) == len(found.largest) else "most often"
        return f"Among the classes, it {extent} took {pairs} ({times(most)}{' each' if found.main[1:] else ''})."

    def small_class(self) -> str:
        found = self.findings.first(SmallClasses)
        if not found:
            return ""
        label = min(found.sizes, key=found.sizes.__getitem__)
        few = amount(found.sizes[label], "object")
        return f"With only {few} in {the_class(label)}, the results for that class are a rough guide."

    def discussion(self) -> list[Piece]:
        return [
            self.main_error(),
            self.extremes(),
            self.errors_of(self.weakest) if self.weakest else "",
            self.never_detected(),
            self.main_confusion(),
            self.small_class(),
        ]


def _scored(tied: Sequence[Result]) -> str:
    return f"{class_names(result.of for result in tied)} ({value_of(tied[0])}{' each' if tied[1:] else ''})"
