"""The section that a chapter adds for models that were evaluated on the same test set."""

from __future__ import annotations

from metrics.comparison.analysis import Comparison
from metrics.comparison.contest import Contest
from metrics.study.evaluation import ModelEvaluation
from metrics.words import counted, isolated

from ..draft import Draft
from ..section import Section
from ..sections.compare.paired import is_tested, methods_of_tests, paired_tests
from ..sections.contest import compare_side_by_side, model_list
from ..settings import Settings
from ..tables import narrow_interval_note, sample_note
from ..text.prose import equals, flat, joined


def comparison_title(settings: Settings) -> str:
    return Draft(settings).titled("Comparison of the Models")


def side_by_side_section(
    contest: Contest, cases: ModelEvaluation, paired: Comparison | None, settings: Settings
) -> Section:
    draft = Draft(settings)
    note = []
    if cases.n is not None:
        size = sample_note(draft, cases.n, isolated(cases.positive or ""))
        note.append((equals("N", counted(cases.n, cases.counted)), ".") if cases.counted else size)
        note.append(narrow_interval_note(draft, contest.rows[contest.winner], cases.n))
    compare_side_by_side(draft, contest, "models", "Performance of the Models", note)
    if paired and is_tested(paired):
        untested = [name for name in contest.rows if name not in paired.evaluations]
        which = f"The models with a saved prediction for each {draft.terms.case}" if untested else "The models"
        # As one sentence, since each part leans on the one before it.
        draft.methods(flat(joined([f"{which} were compared in pairs.", *methods_of_tests(draft, paired)])))
        if untested:
            draft.say(f"The tests leave out {model_list(untested)}, for which only overall results were at hand.")
        paired_tests(draft, paired)
    return draft.finish()
