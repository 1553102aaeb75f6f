"""Works out whether ranked lists are typed grades, a table or TREC files, and reads them."""

from __future__ import annotations

from collections.abc import Iterator, Sequence

from inputs.blocks.lists import as_columns
from inputs.blocks.table import Column
from inputs.files.source import Source
from inputs.numbers import is_number
from inputs.readers.ranking.judged_run import Judgements, Run, judged_run
from inputs.readers.ranking.rankings import Rankings, is_typed_grades, read_ranking_table, read_typed_grades
from inputs.readers.ranking.trec import is_qrels, is_run, trec_judgements, trec_run
from inputs.roles import roles_of
from metrics.errors import IncompleteError, InputError
from metrics.limits import PREAMBLE_ROWS
from metrics.words import counted, listed, quoted

from ..columns.finding import find_cases, read_as_evidence
from ..columns.guessing import preferred
from ..columns.opening import given_columns, open_table, origin
from ..columns.picks import Picks
from ..core.choice import NONE
from ..core.evidence import Evidence
from ..core.parameters import Parameters
from ..core.reading import ReadingLog
from ..core.reading_options import DECIMAL

COLUMNS = ("query", "item", "relevance", "rank", "score")
HIGHEST_USUAL_GRADE = 10


def read_rankings(sources: Sequence[Source], read_options: Parameters, reading_log: ReadingLog) -> Rankings:
    sources = [as_columns(source, has_queries=True) for source in sources]
    if len(sources) > 1 or is_run(sources[0]) or sources[0].field == "qrels":
        rankings = _from_two_files(read_options, reading_log, sources)
    elif not given_columns(read_options, COLUMNS) and is_typed_grades(sources[0].text):
        rankings = read_typed_grades(sources[0].text, sources[0].field)
        reading_log.summarise(
            f"Read {counted(len(rankings.lists.names), 'line')} of {origin(sources[0], None)}, each as one query’s "
            "grades in rank order"
        )
    else:
        rankings = _from_table(read_options, reading_log, sources[0])
    reading_log.note(*rankings.notices)
    return rankings


def find_rankings(source: Source) -> Iterator[Evidence]:
    """A run alone is refused for want of its judgements."""
    if is_run(source):
        yield Evidence("a TREC run", reading=read_as_evidence(read_rankings, [source], {}))
    else:
        yield from find_cases("ranking", read_rankings, source)


def _from_two_files(read_options: Parameters, reading_log: ReadingLog, sources: Sequence[Source]) -> Rankings:
    qrels = [source for source in sources if source.field == "qrels"] or list(filter(_holds_judgements, sources))
    runs = [source for source in sources if source not in qrels]
    if len(sources) == 1:
        have, need = ("qrels", "run") if qrels else ("a TREC run", "qrels")
        raise IncompleteError("file" if qrels else "qrels", f"This is {have}. Add the {need} file that goes with it.")
    if len(runs) != 1 or len(qrels) != 1:
        raise InputError(
            "file",
            f"{len(sources)} files were given, but not as one run (a TREC run, or a table of query, item and rank or "
            "score) and its judgements (qrels, or a table of query, item and relevance). "
            "Choose those two, or one table.",
        )
    is_run_a_table = _has_headings(runs[0])
    are_judgements_a_table = _has_headings(qrels[0])
    judgements = (
        _judgements_table(read_options, reading_log, qrels[0]) if are_judgements_a_table else trec_judgements(qrels[0])
    )
    run = _run_table(read_options, reading_log, runs[0]) if is_run_a_table else trec_run(runs[0])
    kind = f"a run, ranked by {quoted(run.ordering.name)}" if is_run_a_table else "a TREC run, ranked by score"
    reading_log.summarise(f"Read {origin(runs[0], None)} as {kind}, and {origin(qrels[0], None)} as its judgements")
    is_trec = not is_run_a_table and not are_judgements_a_table
    return judged_run(run, judgements, "" if is_trec else read_options.get(DECIMAL), is_trec=is_trec)


def _heading_roles(source: Source) -> set[str]:
    """What the headings name, if a row near the top has headings: no number, and two known names."""
    for row in (row for sheet in source.sheets for row in sheet.rows(0, PREAMBLE_ROWS)):
        roles = [roles_of(cell) for cell in row]
        if sum(map(bool, roles)) >= 2 and not any(map(is_number, row)) and not row[0].startswith("#"):
            return set().union(*roles)
    return set()


def _has_headings(source: Source) -> bool:
    return not is_run(source) and bool(_heading_roles(source))


def _holds_judgements(source: Source) -> bool:
    if not _has_headings(source):
        return is_qrels(source)
    return bool(_heading_roles(source) & {"relevance", "actual", "likely_actual"})


def _run_table(read_options: Parameters, reading_log: ReadingLog, source: Source) -> Run:
    picks = open_table(read_options, reading_log, source, ("query", "item", "rank", "score"))
    query = picks.one("query", "Query or user", _guess_query(picks))
    item = picks.one("item", "Item", _guess_item(picks))
    rank, score = _pick_rank_or_score(read_options, picks)
    ordering = rank or score
    if not ordering:
        raise InputError("rank", "The run has no column of ranks or scores. Choose one, or add one.")
    assert query and item
    return Run(query, item, ordering, by_score=score is not None)


def _judgements_table(read_options: Parameters, reading_log: ReadingLog, source: Source) -> Judgements:
    """The pickers for the query and the item are the run's; here they count only if this file has such a column."""
    picks = open_table(read_options, reading_log, source, ("relevance",))
    queries = [column for name in read_options.values("query") if (column := picks.table.find(name))] or _guess_query(
        picks
    )
    items = [column for name in read_options.values("item") if (column := picks.table.find(name))]
    items = items or [column for column in _guess_item(picks) if column not in queries]
    relevance = picks.one("relevance", "Relevance", _guess_relevance(picks) or picks.named("score"))
    picks.check()
    if len(queries) != 1 or len(items) != 1:
        raise InputError(
            source.field,
            f"It is not clear which columns of the judgements hold the query and the item: {picks.table.listing}. "
            "Head them as in the run.",
        )
    assert relevance
    return Judgements(queries[0], items[0], relevance)


def _guess_query(picks: Picks) -> list[Column]:
    named = picks.named("query", test=lambda column: not column.roles & {"relevance", "score", "rank"})
    return preferred(named, lambda column: "id" in column.roles)


def _guess_item(picks: Picks) -> list[Column]:
    named = picks.named("item", "id", test=lambda column: not column.name.startswith("Unnamed"))
    return preferred(named, lambda column: "id" in column.roles)


def _guess_relevance(picks: Picks) -> list[Column]:
    """A true rank runs the wrong way to be a grade, and a fractional "relevance_score" may be the model's own."""
    roles = ("relevance", "actual", "likely_actual")

    def could_be_grades(column: Column) -> bool:
        return not column.roles & {"predicted", "rank"}

    def is_surely_judged(column: Column) -> bool:
        return could_be_grades(column) and not ("score" in column.roles and column.is_fractional)

    named = picks.named(*roles, test=is_surely_judged) or picks.named(*roles, test=could_be_grades)
    return preferred(named, lambda column: "actual" in column.roles)


def _pick_query(picks: Picks) -> Column | None:
    """All rows are one query only if nothing could group them."""
    guess = _guess_query(picks)
    grouping = picks.free(lambda column: column.roles <= {"id"} and len(column.keys) < len(column.sample))
    return picks.one("query", "Query or user", guess, required=bool(guess or grouping) and not picks.is_given("query"))


def _pick_ordering(picks: Picks, field: str, label: str, named: list[Column]) -> Column | None:
    """Between several models' columns the student must choose, since the order of the rows is neither's."""
    guess = preferred([c for c in named if "actual" not in c.roles], lambda column: "predicted" in column.roles)
    return picks.one(field, label, guess, required=len(guess) > 1 and not picks.is_given(field))


def _pick_rank_or_score(read_options: Parameters, picks: Picks) -> tuple[Column | None, Column | None]:
    has_score = bool(set(read_options.values("score")) - {NONE})
    rank = _pick_ordering(picks, "rank", "Rank (1 is first)", [] if has_score else picks.named("rank"))
    scores = [] if rank else picks.named("score", "predicted")
    score = _pick_ordering(picks, "score", "Or score (highest first)", scores)
    picks.check()
    if rank and score:
        raise InputError("score", "Both a rank and a score column are chosen. Choose the one that sets the order.")
    return rank, score


def _could_be_items(relevance: Column, score: Column) -> bool:
    """Whole numbers on both sides, and on the side of the grades larger ones than a grading scale has."""
    are_whole = all(key.isdecimal() for key in relevance.keys | score.keys)
    return are_whole and any(len(key) > 3 or int(key) > HIGHEST_USUAL_GRADE for key in relevance.keys)


def _from_table(read_options: Parameters, reading_log: ReadingLog, source: Source) -> Rankings:
    picks = open_table(read_options, reading_log, source, COLUMNS)
    relevance_guess = _guess_relevance(picks)
    query = _pick_query(picks)
    item = picks.one("item", "Item", _guess_item(picks), required=False)
    relevance = picks.one("relevance", "Relevance", relevance_guess)
    rank, score = _pick_rank_or_score(read_options, picks)
    assert relevance
    if score and not item and not picks.is_given("relevance") and _could_be_items(relevance, score):
        raise InputError(
            "relevance",
            f"{quoted(relevance.name)} and {quoted(score.name)} look like lists of item IDs, not grades and scores. "
            "Give a table of query, item and rank with one of the relevant items, or type each returned item’s grade "
            "in rank order. If they are grades, name the relevance column.",
        )
    parts = {"queries": query, "items": item, "relevance": relevance, "ranks": rank, "scores": score}
    reading_log.add_to_summary(
        "with "
        + listed(f"{what} in {quoted(column.name)}" for what, column in parts.items() if column)
        + ("" if query else ", as one query")
    )
    return read_ranking_table(
        query, item, relevance, rank or score, by_score=score is not None, decimal=read_options.get(DECIMAL)
    )
