"""The section of training curves."""

from __future__ import annotations

from collections.abc import Iterator, Sequence

from metrics.result import Result
from metrics.training.analysis import Trained, TrainingAnalysis
from metrics.training.series import Series
from metrics.words import capitalised, isolated
from reports.text.prose import Piece, Ref, metric_name, prompt

from ...draft import Draft
from ...section import Section
from ...settings import Settings
from .figures import training_figures
from .narrative import (
    best_sentence,
    extreme,
    finding_sentence,
    length_sentence,
    scope_sentence,
    shape_sentences,
    standing_sentence,
    subject_of,
)

MOST_COLUMNS = 3
MOST_DISCUSSED = 4
_USUAL = ("loss", "accuracy", "precision", "recall", "map50", "map50_95")
_ABBREVIATIONS = {
    "map50": "mAP50 = mean average precision at an intersection over union of .50.",
    "map50_95": "mAP50-95 = mean average precision over intersections over union from .50 to .95.",
}


def training_section(analysis: TrainingAnalysis, settings: Settings) -> Section:
    draft = Draft(settings)
    unit, monitor = analysis.unit, analysis.monitor
    if draft.depth != "brief":
        draft.methods(
            "The values recorded during training are reported as they were logged.",
            f"The best {unit} was taken to be the first with the {extreme(monitor)} {isolated(monitor.phrase)}.",
        )
    draft.heading("Training Results")
    if analysis.runs[1:]:
        _several_runs(draft, analysis)
    else:
        _one_run(draft, analysis, analysis.runs[0])
    training_figures(draft, analysis)
    kept = "" if draft.depth == "brief" else prompt(f"State which {unit}’s weights were kept for testing.")
    draft.caveat(scope_sentence(analysis.series), kept)
    if draft.depth == "full":
        draft.begin_working()
        for trained in analysis.runs:
            for result in trained.differences.values():
                draft.worked(result, f"{result.with_article} for {subject_of(draft, trained)}")
    return draft.finish()


def training_summary(analysis: TrainingAnalysis, settings: Settings) -> Piece:
    return finding_sentence(Draft(settings), analysis)


def _opening(draft: Draft, trained: Trained) -> Iterator[Piece]:
    yield length_sentence(draft, trained)
    if trained.run.phase_starts and draft.depth != "brief":
        yield prompt("State what changed between the phases, such as unfrozen layers or a lower learning rate.")


def _one_run(draft: Draft, analysis: TrainingAnalysis, trained: Trained) -> None:
    unit = analysis.unit
    data = f"The model was trained on {draft.sample('data set')}." if draft.settings.data_name else ""
    last = ", which was the last" if _ends_at_best(trained) else " and at the last"
    pointer = Ref("training"), f" gives the values at the best {unit}{last}."
    draft.say(data, *_opening(draft, trained), pointer, best_sentence(draft, trained))
    _table_of_run(draft, analysis, trained, "training")
    draft.say(*shape_sentences(trained))


def _table_of_run(draft: Draft, analysis: TrainingAnalysis, trained: Trained, key: str) -> None:
    series = _reported(draft, [curve.series for curve in trained.run.curves.values()], analysis.monitor)
    rows = [
        [metric_name(isolated(each.heading.name)), _cell(trained.best.get(each.id)), _cell(trained.final.get(each.id))]
        for each in series
    ]
    unit = analysis.unit
    title = f"Best and Final {unit.capitalize()}s"
    header = ["Measure", f"Best {unit} ({trained.best_epoch:,})", f"Final {unit} ({trained.run.epochs:,})"]
    if _ends_at_best(trained):
        title, header = title.removesuffix("s"), ["Measure", f"{unit.capitalize()} {trained.best_epoch:,}"]
        rows = [row[:2] for row in rows]
    whose = subject_of(draft, trained, in_title=True)
    draft.table(key, f"{title} of {whose}", header, rows, _note(analysis, [trained], series, rows))


def _ends_at_best(trained: Trained) -> bool:
    return trained.best_epoch == trained.run.epochs


def _several_runs(draft: Draft, analysis: TrainingAnalysis) -> None:
    unit, monitor = analysis.unit, analysis.monitor
    data = f"The models were trained on {draft.sample('data set')}." if draft.settings.data_name else ""
    caveat = "Losses are comparable only between runs with the same loss function and data." if monitor.is_loss else ""
    pointer = Ref("training"), f" gives each run’s values at its best {unit}."
    draft.say(data, pointer, standing_sentence(draft, analysis), caveat)
    others = [each for each in _reported(draft, analysis.series, monitor) if each != monitor]
    if not draft.conventions.metric_ids:
        others.sort(key=lambda each: (each.side == "training", each.is_loss))
    series = [monitor, *others[: MOST_COLUMNS - 1]]
    rows = [
        [
            isolated(trained.run.name),
            f"{trained.best_epoch:,} of {trained.run.epochs:,}",
            *(_cell(trained.best.get(each.id)) for each in series),
            _cell(trained.final.get(monitor.id)),
        ]
        for trained in analysis.runs
    ]
    names = [*(each.heading.name for each in series), f"Final {monitor.phrase}"]
    header = ["Run", f"Best {unit}", *(metric_name(isolated(name)) for name in names)]
    note = _note(analysis, analysis.runs, series, rows)
    draft.table("training", f"The Runs at Their Best {unit.capitalize()}s", header, rows, note)
    are_all_told = draft.depth == "full" or (draft.depth == "standard" and len(analysis.runs) <= MOST_DISCUSSED)
    for number, trained in enumerate(analysis.runs if are_all_told else analysis.leaders[:1], 1):
        key = f"training-{number}"
        pointer_to_own = (Ref(key), " gives all its values.") if draft.depth == "full" else ""
        draft.say(*_opening(draft, trained), best_sentence(draft, trained), *shape_sentences(trained), pointer_to_own)
        if pointer_to_own:
            _table_of_run(draft, analysis, trained, key)


def _reported(draft: Draft, series: Sequence[Series], monitor: Series) -> list[Series]:
    """The student's own choice, or else each measure's training value above its validation value."""
    if chosen := [each for key in draft.conventions.metric_ids for each in series if each.id == key]:
        return chosen if monitor in chosen else [*chosen, monitor]
    if draft.depth == "brief":
        series = [each for each in series if each.measure in (*_USUAL, monitor.measure)]
    measures = list(dict.fromkeys(each.measure for each in series))
    return sorted(series, key=lambda each: (not each.is_loss, measures.index(each.measure), each.side != "training"))


def _cell(result: Result | None) -> str:
    return result.display if result else "—"


def _note(
    analysis: TrainingAnalysis, runs: Sequence[Trained], series: Sequence[Series], rows: Sequence[Sequence[Piece]]
) -> Iterator[Piece]:
    unit, monitor = analysis.unit, analysis.monitor
    yield f"Values are as reported in the training log{'s' if runs[1:] else ''}."
    yield f"The best {unit} is the one with the {extreme(monitor)} {isolated(monitor.phrase)}."
    if any(curve.is_by_step for trained in runs for curve in trained.run.curves.values()):
        yield "Where values were logged within an epoch, the epoch’s value is the last one."
    if any(trained.run.phase_starts for trained in runs):
        yield f"{capitalised(unit)}s are counted on through the phases."
    yield from (text for measure, text in _ABBREVIATIONS.items() if any(each.measure == measure for each in series))
    if any("—" in row for row in rows):
        yield f"A dash means that the log has no finite value for that {unit}."
