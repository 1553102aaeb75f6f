"""The statistics of a questionnaire. All are exact, so that a mean on a band's edge falls the right way."""

from __future__ import annotations

import math
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from fractions import Fraction

from ..expression import Expr, Literal, Number, Sum, Symbol, Undefined, sqrt, sum_terms
from ..family import Family
from ..rounding import Scale
from ..verbal import JUST_ABOVE, VerbalScale
from ..vocabulary.sus import EVEN_PLACES
from ..words import counted

RATING = Scale(-math.inf, math.inf, higher_is_better=None)
SPREAD = Scale(0, math.inf, higher_is_better=None)
SUS_ITEMS = 2 * len(EVEN_PLACES)
SUS_AVERAGE = 68
BANGOR = {
    "worst imaginable": Fraction("12.5"),
    "awful": Fraction("20.3"),
    "poor": Fraction("35.7"),
    "OK": Fraction("50.9"),
    "good": Fraction("71.4"),
    "excellent": Fraction("85.5"),
    "best imaginable": Fraction("90.9"),
}
_ALPHA_WORDS = {90: "excellent", 80: "good", 70: "acceptable", 60: "questionable", 50: "poor"}
GEORGE_MALLERY = VerbalScale(
    "george2003",
    (*((lowest + JUST_ABOVE, word) for lowest, word in _ALPHA_WORDS.items()), (-math.inf, "unacceptable")),
    rounds=False,
)

_ANSWER = Symbol("x", meaning="a point of the scale")
_FREQUENCY = Symbol("f", meaning="number of respondents who chose it")
_RESPONDENTS = Symbol("n", meaning="number of respondents counted")
_MEAN = Symbol("M")
_SD = Symbol("SD", italic=True)
_ONE_RESPONDENT = "it needs at least two respondents"


@dataclass(frozen=True)
class Tally:
    """How many chose each point, for the points that anyone chose, from high to low."""

    chosen: tuple[tuple[int, int], ...]

    @property
    def n(self) -> int:
        return sum(count for _, count in self.chosen)

    @property
    def total(self) -> int:
        return sum(point * count for point, count in self.chosen)


ITEMS = Family(lambda: Tally(((5, 18), (4, 9), (3, 3))))


@ITEMS.declare(
    "Weighted mean",
    RATING,
    "The average answer to a statement: each point of the scale is weighted by how many chose it. "
    "A criterion’s mean is the mean of its statements’ means, and the overall mean that of the criteria’s.",
    identifier="mean",
    symbol=_MEAN,
    says=lambda result: f"The average of {counted(result.data.n, 'answer')}",
)
def item_mean(tally: Tally) -> Expr:
    terms = [_ANSWER.of(point) * _FREQUENCY.of(count) for point, count in tally.chosen]
    return sum_terms(_FREQUENCY @ _ANSWER, terms) / _RESPONDENTS.of(tally.n)


@ITEMS.declare(
    "Standard deviation",
    SPREAD,
    "How far the answers typically lie from their mean. It is 0 when all respondents gave the same answer.",
    identifier="sd",
    symbol=_SD,
    says=lambda result: "How much the answers differ",
    undefined_when="There is only one respondent.",
)
def item_sd(tally: Tally) -> Expr:
    terms = [_ANSWER.of(point) ** 2 * _FREQUENCY.of(count) for point, count in tally.chosen]
    total, n = Symbol("T", meaning="sum of the answers").of(tally.total), _RESPONDENTS.of(tally.n)
    return sqrt((sum_terms(_FREQUENCY @ _ANSWER**2, terms) - total**2 / n) / (n - 1).unless_zero(_ONE_RESPONDENT))


@dataclass(frozen=True)
class Averaged:
    """Unrounded means of statements, criteria or groups, as `of` says. Groups may be weighted by their `sizes`."""

    means: Sequence[Number]
    of: str
    sizes: Sequence[int] = ()


COMPOSITES = Family(lambda: Averaged([Fraction(9, 2), Fraction(4)], "statements"))


@COMPOSITES.declare(
    "Mean",
    RATING,
    "The mean of several unrounded means.",
    identifier="mean",
    symbol=_MEAN,
    says=lambda result: f"The mean of the {result.data.of}’{'s' * (result.data.of == 'criteria')} means",
)
def composite_mean(averaged: Averaged) -> Expr:
    one = Symbol("M", "i", "one of the unrounded means")
    means = [Fraction(mean) for mean in averaged.means]
    if averaged.sizes:
        size = Symbol("n", "i", "size of group i")
        weighted = [size.of(count) * one.of(mean) for count, mean in zip(averaged.sizes, means, strict=True)]
        return sum_terms(size @ one, weighted) / _RESPONDENTS.of(sum(averaged.sizes))
    # Cut-off thirds never add up to a result that lies exactly on a half, so they stay fractions there.
    on_a_half = any(sum(means) / len(means) * 10**places % 1 == Fraction(1, 2) for places in range(2, 7))
    terms = [
        Literal(mean.numerator) / mean.denominator if on_a_half and mean * 10**6 % 1 else one.of(mean) for mean in means
    ]
    return sum_terms(one, terms) / Symbol("k", meaning="number of means").of(len(means))


@dataclass(frozen=True)
class OwnValues:
    """Each respondent's own mean or score, as a numerator and a denominator."""

    above: Sequence[int]
    below: Sequence[int]


RESPONDENTS = Family(lambda: OwnValues([9, 7], [2, 2]))


@RESPONDENTS.declare(
    "Standard deviation",
    SPREAD,
    "How far the respondents’ own means or scores typically lie from their average.",
    identifier="sd",
    symbol=_SD,
    says=lambda result: "How much the respondents differ",
)
def respondents_sd(own: OwnValues) -> Expr:
    value = Symbol("y", meaning="a respondent’s own mean or score")
    average = Symbol("M", "y", "average of those values")
    n = len(own.above)
    alike = [(Fraction(*pair), count) for pair, count in Counter(zip(own.above, own.below, strict=True)).items()]
    centre = sum((each * count for each, count in alike), Fraction()) / n
    squares = Sum(
        (value - average) ** 2,
        n,
        lambda row: (value.of(Fraction(own.above[row], own.below[row])) - average.of(centre)) ** 2,
        sum((each - centre) ** 2 * count for each, count in alike),
    )
    return sqrt(squares / (_RESPONDENTS.of(n) - 1).unless_zero(_ONE_RESPONDENT))


@dataclass(frozen=True)
class Complete:
    """Sums over the `n` respondents who answered all `k` statements. `lacking` says why there are none."""

    k: int
    n: int = 0
    variances: Sequence[Fraction] = ()
    totals: int = 0
    squared_totals: int = 0
    lacking: str = ""


RELIABILITY = Family(lambda: Complete(2, 3, [Fraction(1), Fraction(1)], 24, 200))


@RELIABILITY.declare(
    "Cronbach’s α",
    Scale(-math.inf, 1),
    "How consistently the statements were answered: whether those who rated one highly rated the others highly too. "
    "It describes the questionnaire, not the system.",
    symbol=Symbol("α"),
    says=lambda result: (
        f"Consistency of {counted(result.data.k, 'statement')}, among the {result.data.n:,} who answered them all"
    ),
    undefined_when="There are only tallies or means, there is one statement, or all respondents have the same total.",
    source="cronbach1951",
    aliases=("cronbach",),
    is_eponym=True,
    published_scale=GEORGE_MALLERY,
)
def alpha(complete: Complete) -> Expr:
    k = Symbol("k", meaning="number of statements").of(complete.k)
    variance = Symbol("V", "i", "variance of statement i")
    of_totals = Symbol("V", "t", "variance of the respondents’ totals")
    if complete.lacking:
        missing = Undefined(complete.lacking)
        return (k / (k - 1) * (1 - sum_terms(variance, [variance.of(missing)]) / of_totals.of(missing))).unless(
            complete.lacking
        )
    n = _RESPONDENTS.of(complete.n)
    squares = Symbol("Q", meaning="sum of the squared totals").of(complete.squared_totals)
    spread = of_totals.worked_out(
        (squares - Symbol("T", meaning="sum of the answers").of(complete.totals) ** 2 / n) / (n - 1)
    )
    variances = sum_terms(variance, [variance.of(each) for each in complete.variances])
    return k / (k - 1) * (1 - variances / spread.unless_zero("every respondent has the same total"))


@dataclass(frozen=True)
class SusAnswers:
    """For each statement, the sum of `n` respondents' answers. Without `n`, its mean."""

    values: Sequence[Number]
    n: int | None
    negative: frozenset[int] = EVEN_PLACES


USABILITY = Family(lambda: SusAnswers([9, 3] * 5, 2))


def nearest_adjective(score: Number) -> str:
    return min(BANGOR, key=lambda word: abs(BANGOR[word] - Fraction(score)))


@USABILITY.declare(
    "SUS score",
    Scale(0, 100),
    "The System Usability Scale’s score from 0 to 100, averaged over respondents. It is not a percentage; "
    f"the average system scores {SUS_AVERAGE}.",
    symbol=Symbol("SUS"),
    says=lambda result: f"Nearest to “{nearest_adjective(result.number)}”; the average system scores {SUS_AVERAGE}",
    source="brooke1996",
    abbreviation=("SUS", "System Usability Scale"),
)
def sus(answers: SusAnswers) -> Expr:
    kind = "means of" if answers.n is None else "answers to"

    def total(letter: str, which: str, values: Sequence[Number]) -> Expr:
        statement = f"{'an' if which[0] in 'eo' else 'a'} {which} statement"
        one = Symbol(
            "M" if answers.n is None else "T",
            which,
            f"{'mean of' if answers.n is None else 'sum of the answers to'} {statement}",
        )
        terms = sum_terms(one, [one.of(value) for value in values])
        return Symbol(letter, meaning=f"sum of the {kind} the {which} statements").worked_out(terms)

    positive = [value for place, value in enumerate(answers.values) if place not in answers.negative]
    negative = [value for place, value in enumerate(answers.values) if place in answers.negative]
    is_usual = answers.negative == EVEN_PLACES
    n = None if answers.n is None else _RESPONDENTS.of(answers.n)

    def each(points: int) -> Expr:
        return Literal(points) if n is None else points * n

    points = total(*(("O", "odd") if is_usual else ("P", "positive")), positive) - each(len(positive))
    if negative:
        points += each(5 * len(negative)) - total(*(("E", "even") if is_usual else ("R", "negative")), negative)
    score = Literal(Fraction(5, 2), "2.5") * points
    return score if n is None else score / n


FAMILIES = (ITEMS, COMPOSITES, RESPONDENTS, RELIABILITY, USABILITY)
