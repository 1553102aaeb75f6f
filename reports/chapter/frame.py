"""The paragraph that opens a chapter, and the summary that closes it."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from metrics.comparison.analysis import Comparison
from metrics.comparison.contest import Contest
from metrics.result import Result
from metrics.words import amount, capitalised, isolated, listed, named, quoted

from ..draft import Draft
from ..section import Prose
from ..sections.compare.paired import winners_verdicts
from ..sections.contest import at_what_cost, figure_of, in_series, who_leads
from ..settings import Settings
from ..text.prose import Piece, flat, joined, metric_name, prompt

MOST_NAMED = 8


class Conclusion(NamedTuple):
    """Those on one `subject`, such as the survey, share a paragraph."""

    objective: str
    sentences: Piece
    subject: int = 0


def opening(models: Sequence[str], data: Sequence[str], contents: Sequence[str], objectives: int) -> list[Prose]:
    """`contents` name the chapter's parts in order, as in "the evaluation method"."""
    sentences: list[Piece] = ["This chapter presents the results of the study."]
    if models:
        where = f" on {listed(data, MOST_NAMED)}" if data else ""
        sentences.append(f"It reports on {amount(len(models), 'model')} ({named(models, MOST_NAMED)}){where}.")
    elif data:
        sentences.append(f"It reports on {listed(data, MOST_NAMED)}.")
    if contents[1:]:
        by_objective = " for each objective" if objectives > 1 else ""
        *earlier, last = contents
        sentences.append(f"It gives {listed(earlier, len(earlier))}, and closes with {last}{by_objective}.")
    return [Prose(flat(joined(sentences)))]


def summary(conclusions: Sequence[Conclusion]) -> list[Prose]:
    """A paragraph for each objective, in the order in which they first appear, and then the other findings."""
    by_objective: dict[str, list[Conclusion]] = {}
    for each in conclusions:
        by_objective.setdefault(" ".join(each.objective.casefold().rstrip(". ").split()), []).append(each)
    others = by_objective.pop("", [])
    paragraphs: list[Piece] = []
    for found in by_objective.values():
        objective = isolated(found[0].objective.rstrip(". "))
        verdict = prompt(f"State whether the objective {quoted(found[0].objective.rstrip('. '), 200)} was met.")
        said = dict.fromkeys(flat(each.sentences) for each in found)
        stop = "" if objective.endswith("?") else "."
        which = "Another" if paragraphs else "One" if len(by_objective) > 1 else "The"
        paragraphs.append(joined([f"{which} objective was “{objective}{stop}”", *said, verdict]))
    by_subject: dict[int, list[Piece]] = {}
    for each in others:
        if (phrase := flat(each.sentences)) and phrase not in by_subject.setdefault(each.subject, []):
            by_subject[each.subject].append(phrase)
    rest = list(by_subject.values())
    if rest and not by_objective:
        rest[-1].append(prompt("State what these findings mean for your research questions."))
    paragraphs += map(joined, rest)
    return [Prose(flat(each)) for each in paragraphs]


def of_contest(contest: Contest, settings: Settings, paired: Comparison | None = None) -> Iterator[Piece]:
    draft = Draft(settings)
    count = amount(len(contest.rows), "model")
    opening = capitalised(count) if len(contest.rows) < 10 else f"In all, {count}"
    verdicts = winners_verdicts(draft, paired) if paired else ()
    compared = f"{opening} were compared{draft.on_data()}."
    yield from joined([compared, *who_leads(contest), *at_what_cost(contest), *verdicts])


def of_results(results: Sequence[Result], settings: Settings, title: str) -> Piece:
    """As in "For the CNN model on the Farm test set, the accuracy was 86.0%.". A nameless model goes by `title`."""
    draft = Draft(settings)
    whose = f"For {draft.subject()}{draft.on_data()}" if settings.model else f"In the section “{isolated(title)}”"
    clauses = [
        (metric_name(each.with_article), f" was {'undefined' if each.exact is None else figure_of(each)}")
        for each in results
    ]
    return f"{whose}, ", in_series(clauses), "."
