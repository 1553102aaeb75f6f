"""What a panel is likely to ask about a described table."""

from __future__ import annotations

from collections.abc import Iterator

from metrics.describe.analysis import Description, Summary

from ...draft import Draft
from ...questions import Question, Urgency
from ...questions_common import answer, data_question, limitations_question, objectives_question
from ...settings import Settings
from ...text.prose import prompt
from .narrative import (
    correlation_sentence,
    distribution_sentence,
    findings,
    group_sentence,
    is_skewed,
    leading_summary,
    measured,
    missing_sentence,
    nouns,
    size_sentence,
    skew_sentence,
    summary_sentence,
)

FEW_ROWS = 30


def description_questions(analysis: Description, settings: Settings) -> Iterator[Question]:
    draft = Draft(settings)
    size, rows = size_sentence(draft, analysis), nouns(draft)[1]
    yield data_question(size, is_split=False)
    is_few = analysis.n < FEW_ROWS
    few = "With so few, one unusual value can move the results." if is_few else ""
    said = answer(size, few, prompt("Say why you stopped at that number."))
    yield Question("size", f"Were there enough {rows}?", said, Urgency.HARD if is_few else Urgency.USUAL)
    if summary := leading_summary(analysis):
        yield from _of_numbers(summary)
    for distribution in analysis.distributions[-1:]:
        how = "Each category’s count was divided by the number of values in its column, and written as a percentage."
        said = answer(how, distribution_sentence(distribution, nouns(draft)))
        share = distribution.whole[distribution.commonest[0]]
        yield Question("percentages", "How were the percentages calculated?", said, arithmetic=[share])
    for correlation in analysis.strongest[:1]:
        limit = "That says only that the two varied together in these data, and not why."
        said = answer(correlation_sentence(draft, correlation), limit)
        yield Question("correlation", "What does the correlation show?", said, arithmetic=[correlation.pearson])
    if gaps := missing_sentence(analysis.data.variables):
        yield Question("missing", "What did you do with missing values?", answer(gaps, "Nothing was filled in."))
    yield objectives_question(next(findings(draft, analysis)))
    yield limitations_question(f"These figures describe only the {rows} that we recorded.")


def _of_numbers(summary: Summary) -> Iterator[Question]:
    whole = summary.whole
    how = (
        "The mean is the sum of the values divided by their number. For the standard deviation, the squared distances "
        "from the mean are added up and divided by one less than their number, and the square root is taken."
    )
    said = answer(summary_sentence(summary), how)
    worked = [each for each in (whole["mean"], whole["sd"]) if each.exact is not None]
    yield Question("mean", "How were the mean and the standard deviation calculated?", said, arithmetic=worked)
    ends = f"The smallest value was {measured(whole['minimum'])} and the largest {measured(whole['maximum'])}."
    said = answer(
        ends, skew_sentence([summary]), prompt("Say what lay behind the extremes, and whether any were removed.")
    )
    yield Question("outliers", "Were there outliers?", said, Urgency.HARD if is_skewed(summary) else Urgency.LIKELY)
    if difference := group_sentence(summary):
        said = answer(difference, "We did not test the difference, so we do not call it significant.")
        yield Question("groups", "Is the difference between the groups significant?", said, Urgency.HARD)
