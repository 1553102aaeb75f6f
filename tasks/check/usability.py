"""Each respondent's score on the System Usability Scale against their ten answers."""

from __future__ import annotations

import re
from collections.abc import Sequence
from fractions import Fraction

from inputs.check.manuscript import Number
from metrics.expression import Expr, Literal
from metrics.survey.declarations import SUS_ITEMS, SusAnswers, sus

from .bounds import total
from .layout import Column, Layout
from .ledger import Check, Ledger

# As in "Q7", "P 7" and "7".
_ITEM = re.compile(r"[^\W\d]{0,10}[ .#]?(\d\d?)")
_FACTOR = Literal(Fraction(5, 2), "2.5")
_SAYS = ("The ten answers give a SUS score of", "The ten answers give a raw score of")


def check_usability(ledger: Ledger, table: Layout) -> None:
    items = [each for each in table.columns if _ITEM.fullmatch(each.leaf)]
    if [int(_ITEM.sub(r"\1", each.leaf)) for each in items] != list(range(1, SUS_ITEMS + 1)):
        return
    for column in table.columns:
        if column.index > items[-1].index:
            _check_column(ledger, table, items, column)


def _check_column(ledger: Ledger, table: Layout, items: Sequence[Column], column: Column) -> None:
    """The way that most of its rows were worked out in is the one that all are held to."""
    rows = []
    for row in table.data_rows:
        answers = [value for each in items if (value := row.values[each.index]) and value.is_count and value.units <= 5]
        if len(answers) == SUS_ITEMS and (score := row.values[column.index]):
            rows.append((score, _scores(answers)))
    ways = [
        [Check(score, "sus", lambda _, way=scores[place]: [way], _SAYS[place % 2]) for score, scores in rows]  # type: ignore[misc]
        for place in range(4)
    ]
    best = max(ways, key=lambda checks: sum(map(ledger.holds, checks)))
    if 2 * sum(map(ledger.holds, best)) >= len(best):
        ledger.judge_alike(best)
    elif "SUS" in f"{column.heading} {table.title}" and max(score.size for score, _ in rows) > 50:
        ledger.judge_alike(ways[0])


def _scores(answers: Sequence[Number]) -> list[Expr]:
    """The score and its raw sum, from answers as they were given and from answers that are already points."""
    score = sus.formula(SusAnswers([each.units for each in answers], None))
    odd, even = (total([Literal(each.units) for each in answers[start::2]]) for start in (0, 1))
    points = total([Literal(each.units) for each in answers])
    return [score, odd - 5 + (25 - even), _FACTOR * points, points]
