"""Every number in the chapter's paragraphs and in the panel's answers is a result or a count of the analysis.

Nothing here knows a task: the numbers are gathered by walking the analysis, so a new task is covered as it is.
"""

import re
from collections.abc import Mapping
from numbers import Real

import numpy as np
import pytest

from metrics.analysis import Analysis, Finding
from metrics.conventions import Conventions
from metrics.expression import Expr, ratio_of
from metrics.result import Metric, Result
from metrics.results import Results
from reports.document import Paragraph, as_run
from reports.questions import spoken
from tasks.registry import TASKS
from tests.support import as_csv, report_of

from .test_clustering_and_ranking import SAMPLES as GROUP_SAMPLES

PRESETS = [(task.id, {"preset": preset.key}) for task in TASKS.values() for preset in task.presets]
# Worse than the mean, perfect, and tiny.
FITS = [
    ("regression", {"text": as_csv(actual=actual, predicted=predicted)})
    for actual, predicted in [([10, 20, 30, 45], [52, 41, 58, 60]), (range(1, 41), range(1, 41)), ([3, 5], [2.5, 5])]
]
WORDS = dict(zip(["two", "three", "four", "five", "six", "seven", "eight", "nine"], range(2, 10), strict=True))
# "One" is left out, being more often a pronoun. Digits inside a name, as in F1 and k3, are no number.
NUMBER = re.compile(
    rf"(?<![\w.])−?(?:\d+(?:,\d{{3}})*(?:\.\d+)?|\.\d+)(?!\w)(?:%| percentage points?)?|\b(?:{'|'.join(WORDS)})\b"
)
# Numbers that say nothing about the data.
FIXED = re.compile(
    "|".join(
        [
            r"[(,] ?(?:19|20)\d\d[);]",  # the year of a citation
            r"\[[A-Z][^\]]*\]",  # a prompt
            r"95% (?:CI|confidence|Wilson|interval)|p (?:is )?below \.05|significance level was \.05|p < \.001",
            # a scale's ends
            r"from (?:−1|0) to 1\b|(?:is|scores?|about|as|averages|minus|\+) [01](?![.,]?\d|%)|, 0 for",
            # definitions
            r"2 to the power|(?:two|four) (?:totals|distances|entropies|areas)|the two[,.]|that two models",
            r"ISO/IEC 25010|[Tt](?:aking|ook) 1 from each odd.*?by 2\.5",
            r"from 0 to 100|each answer from \d+|two decimals",
            r"for the first 10\b",  # the rows of a long working table
        ]
    )
)


class Known:
    """The values that an analysis holds. Of a column of data, only its length and its ends count."""

    def __init__(self, analysis):
        self.n = analysis.n
        self.values = set()
        self.counts = set()
        self.names = set()
        self._seen = {}
        self._data = set()
        self._walk(analysis)
        self.overall = [each.value for each in analysis.reportable.values() if each.value]
        self.gaps = [one - other for one in self.overall for other in self.overall]
        self.gaps += [each.gap for each in analysis.findings if hasattr(each, "gap")]

    def _walk(self, item):
        if item is None or isinstance(item, bool | np.bool_ | Conventions | Metric | Expr | type) or callable(item):
            return
        if isinstance(item, str):
            self.names.add(item)
        elif isinstance(item, Real):
            self.values.add(float(item))
            if float(item).is_integer():
                self.counts.add(int(item))
        elif id(item) not in self._seen:
            self._seen[id(item)] = item
            for part in self._parts(item):
                self._walk(part)

    def _parts(self, item):
        if isinstance(item, Result):
            limits = (item.interval.low, item.interval.high) if item.interval else ()
            self._data.add(id(item.data))
            part, whole = ratio_of(item.expression) or (0, 0)
            cases = (part, whole, whole - part) if 0 <= part <= whole <= self.n else ()
            return [item.value, *limits, item.p, item.p_adjusted, *cases, item.of, item.data]
        if isinstance(item, Results):
            return list(item)
        if isinstance(item, np.ndarray):
            return [len(item), item.min(), item.max()] if item.size and item.dtype.kind in "iuf" else []
        if isinstance(item, Mapping):
            return [len(item), *item, *item.values()]
        if isinstance(item, list | tuple):
            return [*item] if hasattr(item, "_fields") else [len(item), *item]
        is_data = id(item) in self._data
        parts = list(getattr(item, "__dict__", {}).values())
        if isinstance(item, Analysis | Finding) or is_data:
            parts += [getattr(item, name) for name, each in vars(type(item)).items() if isinstance(each, property)]
        if isinstance(item, Finding):
            # "Too high" and "too low" carry the sign.
            parts += [abs(each) for each in parts if isinstance(each, float)]
        return parts

    def holds(self, printed):
        if printed in WORDS:
            return WORDS[printed] in self.counts
        digits, unit = re.fullmatch(r"([^% ]+)(.*)", printed.replace("−", "-").replace(",", "")).groups()
        if "." not in digits and not unit:
            return int(digits) in self.counts
        half = 0.5000001 * 10 ** -len(digits.partition(".")[2])
        if "point" in unit:
            return any(abs(100 * gap - float(digits)) <= half for gap in self.gaps)
        # MAPE is a percentage already.
        factors = (100, 1) if unit else (1,)
        return any(abs(value * factor - float(digits)) <= half for value in self.values for factor in factors)

    def strangers(self, text):
        text = re.sub("[\u2066-\u2069]", "", text).replace("\u00a0", " ")
        for name in sorted(self.names, key=len, reverse=True):
            # A class or a query that is only a number is named as "Class 2".
            if name.lstrip("-").isdecimal():
                text = re.sub(rf"\b(?:Class|Cluster|Query|Model|[Ff]old) {name}\b", "", text)
            elif NUMBER.search(name):
                text = re.sub(rf"\b{re.escape(name)}\b", "", text)
        # A gap between two shares may be said in cases.
        gain = re.search(r"gain over that baseline was ([\d,]+) ", text)
        if gain and gain[1] in {f"{round(gap * self.n):,}" for gap in self.gaps}:
            text = text.replace(gain[0], "")
        # A share may be said as "one alarm in four".
        for word, count in WORDS.items():
            if any(round(1 / share) == count for share in self.overall):
                text = re.sub(rf"\bone \w+ in {word}\b", "", text)
        return [each for each in NUMBER.findall(FIXED.sub("", text)) if not self.holds(each)]


def prose_of(report):
    for block in report.document.blocks:
        if isinstance(block, Paragraph) and block.role != "reference":
            runs = map(as_run, block.text)
            yield "".join(run.text for run in runs if not (run.target or run.script))
    yield from (spoken(question.answer) for question in report.questions)


@pytest.mark.parametrize("depth", ["brief", "standard", "full"])
@pytest.mark.parametrize(("task", "parameters"), [*PRESETS, *FITS, *GROUP_SAMPLES])
def test_every_number_in_the_prose_is_a_result_or_a_count(task, parameters, depth):
    report = report_of(task, depth=depth, **parameters)
    prose = list(prose_of(report))
    known = Known(report.analysis)
    assert NUMBER.search(" ".join(prose))
    assert not {text: found for text in prose if (found := known.strangers(text))}


def test_a_wrong_number_is_caught():
    known = Known(report_of("matrix", matrix="52,9;17,122").analysis)
    assert not known.strangers("It found 52 of the 61 (recall, 85.2%) and missed nine; the MCC was .707.")
    wrong = known.strangers("It found 53 of the 62 (recall, 85.3%) and missed eight; the MCC was −.707.")
    assert wrong == ["53", "62", "85.3%", "eight", "−.707"]
