"""The tables of a questionnaire."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Sequence

from metrics.notation import PLAIN
from metrics.result import Result
from metrics.rounding import percent, trimmed
from metrics.survey.analysis import Criterion, SurveyAnalysis
from metrics.survey.bands import PLACES, point_name
from metrics.survey.data import Means
from metrics.survey.statements import Rated, Statement
from metrics.survey.usability import Score, Usability
from metrics.words import NO_BREAK, amount, capitalised, isolated, listed
from reports.text.prose import Piece, equals, italic, prompt

from ...document import Run
from ...draft import Draft
from ...tables import DASH, dash_notes, value_cell
from .narrative import negative_statements, rating, skipped_sentence, system

MOST_GROUP_COLUMNS = 3
INTERPRETATION = "Verbal interpretation"
_Column = tuple[Piece, Callable[[Rated], str]]


def respondents_table(draft: Draft, analysis: SurveyAnalysis) -> None:
    rows: list[list[Piece]] = [
        [isolated(group), f"{analysis.sizes[group]:,}", percent(share, 3)] for group, share in analysis.shares.items()
    ]
    rows.append([Run(text, bold=True) for text in ("Total", f"{analysis.n:,}", "100.0")])
    adds_up = sum(int(percent(share, 3).strip("> ").replace(".", "")) for share in analysis.shares.values()) == 1000
    note = [] if adds_up else ["The percentages do not add up to the total because of rounding."]
    draft.table("respondents", "Distribution of the Respondents", ["Group", italic("n"), "%"], rows, note)


def scale_table(draft: Draft, analysis: SurveyAnalysis) -> None:
    bands = analysis.bands
    header = ["Range of means", INTERPRETATION]
    rows = [[band.span, isolated(band.word)] for band in bands.bands]
    if bands.rule:
        header.insert(0, "Point")
        rows = [[point_name(point), *row] for point, row in zip(analysis.survey.scale.points[::-1], rows, strict=True)]
    source = (
        f"The ranges follow {isolated(bands.source.removesuffix('.'))}."
        if bands.source
        else prompt("Cite the source of these ranges, such as your department’s manual.")
    )
    note = ["A mean is rounded to two decimals before it is interpreted.", source]
    draft.table("scale", "Scale for Interpreting the Means", header, rows, note)


def _sd_cell(rated: Rated) -> str:
    return value_cell(rated.sd) if rated.sd else ""


def _group_columns(groups: Sequence[str]) -> list[_Column]:
    def column(group: str) -> _Column:
        return (
            isolated(group),
            " (",
            italic("M"),
            ")",
        ), lambda rated: value_cell(rated.by_group[group]) if group in rated.by_group else DASH

    return list(map(column, groups))


def _frequency_columns(analysis: SurveyAnalysis) -> list[_Column]:
    def column(place: int, point: int) -> _Column:
        return point_name(point), lambda rated: f"{rated.counts[place]:,}" if isinstance(rated, Statement) else ""

    return [column(*each) for each in enumerate(analysis.survey.scale.points)][::-1]


def _shows_frequencies(draft: Draft, analysis: SurveyAnalysis) -> bool:
    wanted = analysis.scoring.shows_frequencies
    if wanted is None:
        wanted = draft.depth == "full" and not analysis.survey.groups[1:]
    return wanted and not isinstance(analysis.survey.answers, Means)


def _rows(
    columns: Sequence[_Column], labelled: Sequence[tuple[str, Rated]], total: Criterion | None
) -> list[list[Piece]]:
    """The row of the `total` is in bold."""
    return [
        [
            Run(text, bold=True) if rated is total and text else text
            for text in (label, *(cell(rated) for _, cell in columns))
        ]
        for label, rated in labelled
    ]


def _numbered(analysis: SurveyAnalysis, statement: Statement) -> str:
    mark = f"{NO_BREAK}(R)" if statement.number - 1 in analysis.scoring.reversed else ""
    return f"{statement.number}.{NO_BREAK}{isolated(statement.name)}{mark}"


def _rank_column(analysis: SurveyAnalysis, rated: Sequence[Rated]) -> _Column:
    ranks = dict(zip(rated, analysis.ranks(rated), strict=True))
    return "Rank", lambda each: trimmed(ranks[each], 1) if each in ranks else ""


def _rank_note(analysis: SurveyAnalysis, rated: Sequence[Rated]) -> str:
    sentences = ["The lowest mean ranks first."] if analysis.scoring.low_is_good else []
    if len(set(analysis.ranks(rated))) < len(rated):
        sentences.append("Equal means share the average of their ranks.")
    return " ".join(sentences)


def statements_table(draft: Draft, analysis: SurveyAnalysis, criterion: Criterion, key: str) -> None:
    """Of one criterion, or of the whole questionnaire where it has none."""
    statements = criterion.statements
    has_frequencies = _shows_frequencies(draft, analysis)
    groups = list(criterion.by_group)
    if has_frequencies or not 1 < len(groups) <= MOST_GROUP_COLUMNS or analysis.usability:
        groups = []
    sizes = {each.n for each in statements}
    is_ranked = not criterion.name and not analysis.usability and len(statements) > 1
    columns = [*(_frequency_columns(analysis) if has_frequencies else []), *_group_columns(groups)]
    if len(sizes) > 1:
        columns.append((italic("n"), lambda rated: f"{rated.n:,}" if isinstance(rated, Statement) else ""))
    columns.append(("Weighted mean", lambda rated: value_cell(rated.mean)))
    if any(each.sd for each in statements):
        columns.append((italic("SD"), _sd_cell))
    columns.append((INTERPRETATION, lambda rated: rating(analysis, rated.mean)))
    if is_ranked:
        columns.append(_rank_column(analysis, statements))
    labelled: list[tuple[str, Rated]] = [(_numbered(analysis, each), each) for each in statements]
    if not analysis.usability:
        labelled.append(("Criterion mean" if criterion.name else "Overall mean", criterion))
    n = max(sizes)
    note: list[Piece] = [
        (equals("N" if n == analysis.n else "n", f"{n:,}"), ".") if len(sizes) == 1 and n else "",
        "The numbered columns count the respondents who chose each point." if has_frequencies else "",
        *_group_notes(analysis, criterion, groups),
        skipped_sentence(statements),
        *_scoring_notes(analysis, criterion),
        _rank_note(analysis, statements) if is_ranked else "",
        *dash_notes([rated.sd for _, rated in labelled if rated.sd]),
    ]
    title = f"Ratings of {system(draft, in_title=True)}" + (f" on {isolated(criterion.name)}" if criterion.name else "")
    if analysis.usability:
        title = "Answers to the Statements of the System Usability Scale"
    header = [analysis.nouns[0].capitalize(), *(heading for heading, _ in columns)]
    draft.table(key, title, header, _rows(columns, labelled, criterion), note)


def _group_notes(analysis: SurveyAnalysis, criterion: Criterion, groups: Sequence[str]) -> Iterator[str]:
    if groups:
        yield f"The weighted mean {'pools the groups' if analysis.n else 'counts each group equally'}."
    if any(len(each.by_group) < len(groups) for each in criterion.statements):
        yield "A dash under a group means that it gave no rating."


def _scoring_notes(analysis: SurveyAnalysis, criterion: Criterion) -> Iterator[Piece]:
    if analysis.usability:
        yield "Answers are shown as given."
        if negative := analysis.usability.negative:
            which = f"{capitalised(negative_statements(analysis.usability))} {'are' if len(negative) > 1 else 'is'}"
            yield f"{which} negative, so a low mean is favourable there."
            yield "" if analysis.rates_agreement else "The interpretation there is that of the reversed mean."
        return
    if any(each.number - 1 in analysis.scoring.reversed for each in criterion.statements):
        yield "(R) = reverse-scored: its figures and interpretation are those of the reversed answers."
    if criterion in analysis.criteria[1:]:
        return
    spread = ("; its ", italic("SD"), " is that of the respondents’ own means") if criterion.sd else ""
    yield "The last row is the mean of the unrounded means above it", spread, "."


def summary_table(draft: Draft, analysis: SurveyAnalysis) -> None:
    criteria, overall = analysis.criteria, analysis.overall
    columns: list[_Column] = [("Mean", lambda rated: value_cell(rated.mean))]
    if overall.sd:
        columns.append((italic("SD"), _sd_cell))
    columns += [(INTERPRETATION, lambda rated: rating(analysis, rated.mean)), _rank_column(analysis, criteria)]
    alphas: dict[Rated, Result] = {each: each.alpha for each in (*criteria, overall)}
    if draft.depth == "brief" or all(each.exact is None for each in alphas.values()):
        alphas = {}
    else:
        columns.append(("α", lambda rated: value_cell(alphas[rated])))
    labelled = [*((isolated(each.name), each) for each in criteria), ("Overall mean", overall)]
    note = [
        (equals("N", f"{analysis.n:,}"), ".") if analysis.n else "",
        "The overall mean is the mean of the criteria’s unrounded means.",
        (italic("SD"), " is that of the respondents’ own means.") if overall.sd else "",
        _rank_note(analysis, criteria),
        skipped_sentence(analysis.statements),
        _alpha_note(analysis) if alphas else "",
        *dash_notes([*(each.sd for _, each in labelled if each.sd), *alphas.values()]),
    ]
    header = ["Criterion", *(heading for heading, _ in columns)]
    title = f"Summary of the Evaluation of {system(draft, in_title=True)}"
    draft.table("summary", title, header, _rows(columns, labelled, overall), note)


def _alpha_note(analysis: SurveyAnalysis) -> str:
    if analysis.overall.complete == analysis.n:
        return "α = Cronbach’s alpha."
    return (
        "α = Cronbach’s alpha, among the respondents who answered all of that row’s statements "
        f"({analysis.overall.complete:,} in the last row)."
    )


def groups_table(draft: Draft, analysis: SurveyAnalysis) -> None:
    """Groups across the page while they fit beside their criteria, and otherwise down it."""
    groups, overall = list(analysis.overall.by_group), analysis.overall
    parts = [
        *((isolated(each.name), each) for each in analysis.criteria if analysis.criteria[1:]),
        ("Overall mean", overall),
    ]

    def cell(rated: Rated, group: str) -> Piece:
        mean = rated.by_group.get(group)
        return Run(f"{mean.display} ({rating(analysis, mean)})", bold=rated is overall) if mean else DASH

    def heading(group: str) -> Piece:
        return isolated(group), (" (", equals("n", f"{analysis.sizes[group]:,}"), ")") if analysis.sizes else ""

    header: list[Piece] = ["Criterion", *map(heading, groups)]
    rows = [[Run(name, bold=rated is overall), *(cell(rated, group) for group in groups)] for name, rated in parts]
    if len(groups) > len(parts):
        header = ["Group", *(name for name, _ in parts)]
        rows = [[heading(group), *(cell(rated, group) for _, rated in parts)] for group in groups]
    note = ["Each cell has the mean and its verbal interpretation."]
    if any(len(rated.by_group) < len(groups) for _, rated in parts):
        note.append("A dash marks a criterion that the group did not rate, and that its overall mean leaves out.")
    draft.table("groups", "Mean Ratings by Group of Respondents", header, rows, note)


def scores_table(draft: Draft, analysis: SurveyAnalysis, usability: Usability) -> None:
    groups = usability.by_group if analysis.survey.groups[1:] else {}
    scores = [*((isolated(group), score) for group, score in groups.items()), ("All respondents", usability.whole)]
    columns: list[tuple[Piece, Callable[[Score], str]]] = [("SUS score", lambda score: value_cell(score.result))]
    if usability.whole.n:
        columns.insert(0, (italic("n"), lambda score: f"{score.n:,}" if score.n else ""))
    if usability.whole.sd:
        columns.append((italic("SD"), lambda score: value_cell(score.sd) if score.sd else ""))
    columns.append(("Nearest adjective", lambda score: capitalised(score.adjective)))
    left_out = usability.left_out
    adjectives = listed((f"{word} {trimmed(mean, PLACES)}" for word, mean in usability.adjectives.items()), 7)
    note = [
        "SUS = System Usability Scale. A score runs from 0 to 100 and is not a percentage.",
        f"It leaves out {amount(left_out, 'respondent')} who skipped a statement." if left_out else "",
        "" if usability.whole.n else "It was worked out from the statements’ means.",
        (f"The adjectives’ mean scores are {adjectives}", draft.cited("bangor2009"), "."),
        *dash_notes([score.sd for _, score in scores if score.sd]),
    ]
    rows = [[name, *(cell(score) for _, cell in columns)] for name, score in scores]
    title = f"System Usability Scale Score of {system(draft, in_title=True)}"
    draft.table("sus", title, ["Respondents", *(heading for heading, _ in columns)], rows, note)


def working_table(draft: Draft, means: Sequence[Result]) -> None:
    def arithmetic(mean: Result) -> str:
        return next(line for line in map(PLAIN.write, mean.workings[0].main.forms[1:]) if "…" not in line)

    rows = [[capitalised(isolated(mean.of or "Overall")), arithmetic(mean), mean.display] for mean in means]
    note = ["For an item, each point of the scale is multiplied by the number of respondents who chose it."]
    are_counted = any(mean.name == "Weighted mean" for mean in means)
    draft.table(
        "working",
        "Calculation of Each Mean",
        ["Mean of", "Calculation", "Result"],
        rows,
        note if are_counted else [],
        [1],
    )
