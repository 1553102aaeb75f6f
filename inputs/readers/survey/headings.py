"""What a heading says about its column. A statement may use any word, so a heading must hold little else to count."""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Sequence
from enum import Enum
from functools import lru_cache

from metrics.limits import LONGEST_LABEL
from metrics.survey.data import Item

OTHER_CRITERION = "Other"
NO_GROUP = "Not stated"
# The heading by which a student vouches for groups that look like names, such as places.
VOUCHED_HEADING = "Kind of respondent"


class Topic(Enum):
    """Each has the words that show it. The first that fits a heading is taken."""

    NAME = (
        "name names surname firstname lastname fullname nickname username email mail address phone contact mobile "
        "signature nama pangalan nombre"
    )
    COMMENT = "comment comments suggestion suggestions feedback recommendation recommendations anything notes note"
    TIME = "timestamp date start completion modified submitted"
    GROUP = "role group kind type category position designation classification occupation profession"
    ABOUT = (
        "age sex gender year years level grade section course program programme strand department college school "
        "campus barangay city location semester experience status education attainment device "
        "usia umur kelamin"
    )
    CRITERION = "criterion criteria characteristic characteristics dimension construct factor aspect attribute"
    STATEMENT = "statement statements indicator indicators question questions item items"
    VERDICT = (
        "interpretation description descriptive remarks remark verbal equivalent vi rank ranking percent percentage"
    )
    SD = "sd std stdev deviation"
    MEAN = "mean average avg ave wm awm m x̄"
    TOTAL = "total sum n f frequency"
    SCORE = "score scores points sus raw odd even"
    PERSON = (
        "respondent respondents participant participants evaluator evaluators rater student user expert tester id resp"
    )
    NUMBER = "no number num # index"


_FILLERS = (
    "anda jenis "
    "a an and any are at by code complete current do else enter for full further given have highest if improve in "
    "initial improvement is last first middle family of optional or other additional overall please select the time "
    "to us what which write you your s e weighted standard dev general grand composite rating app system service"
)
_WORDS = {topic: frozenset(topic.value.split()) for topic in Topic}
_ALL_WORDS = frozenset(_FILLERS.split()).union(*_WORDS.values())
_ROLE_QUESTION = re.compile(r"(?i)(?:i am an?|are you an?|you are an?)\W*$|which .*(?:describes you|are you)\b")
_SCORE = re.compile(r"(?i)(?:mean|average|avg|total|sum)\b.*[^.?]|.*[\W_](?:mean|average|avg|total|sum|score|sd)\)?")
_GRID = re.compile(r"([^\[]*)\[(.*)\]")
_PREFIXED = re.compile(r"(.{3,60}?)(?:: | [-–—] |(?<=[a-z])\.(?=[A-Z]))(.+)")
_CODE = re.compile(r"(?i)([a-z]{1,12})[ _.-]?\d{1,3}")
_SUMMARY_WORDS = r"(?:sub-?)?totals?|sum|means?|averages?|avg|a?wm|sd|std|stdev|deviation|median|variance"
# Also given to Arrow, so it keeps to the syntax that both know.
SUMMARY_LABEL = (
    rf"(?i)^[\s*]*(?:(?:[A-Za-z-]+ ){{0,4}}(?:{_SUMMARY_WORDS})(?: score| rating)?|"
    r"overall|mode|count|min|max|n|std\.? ?dev)"
    r"(?: ?[(:–-].*| (?:for|of|per) .*)?[\s*]*$"
)


@lru_cache(maxsize=4096)
def topic_of(heading: str) -> Topic | None:
    if _GRID.fullmatch(heading):
        return None
    if _ROLE_QUESTION.match(heading):
        return Topic.GROUP
    bare = re.sub(r"\(.*\)|^\d+[.)] ", "", heading) or heading
    words = set(re.findall(r"x̄|[^\W_]+|#", bare.casefold()))
    if words <= _ALL_WORDS and (topics := [topic for topic in Topic if words & _WORDS[topic]]):
        is_numbering = topics[0] is Topic.STATEMENT and Topic.NUMBER in topics
        return Topic.NUMBER if is_numbering else topics[0]
    return Topic.SCORE if len(words) <= 4 and _SCORE.fullmatch(heading) and not is_clause(heading) else None


def mentions(heading: str, *topics: Topic) -> bool:
    """Whether any of its words has one of the topics, as "Academic level" has."""
    words = re.findall(r"[^\W_]+", heading.casefold())
    return any(_WORDS[topic].intersection(words) for topic in topics)


def is_code(heading: str) -> bool:
    """As in PU1."""
    return bool(_CODE.fullmatch(heading))


def is_item_heading(heading: str) -> bool:
    """A row of a grid, or a code such as Q3."""
    return bool(_GRID.fullmatch(heading) or re.fullmatch(r"(?i)(?:q|item|question|sus)[ _]?\d+", heading))


def is_clause(text: str) -> bool:
    """ "It shows the total" is a statement, where "Usability total" is a label."""
    return bool(re.search(r"(?i)(?<!of )\b(?:it|its|i|my|the|is|are|shows|gives|computes|displays)\b|[.?]$", text))


def is_sentence(text: str) -> bool:
    words = text.split()
    return len(words) >= 3 and sum(word.islower() for word in words) >= 2


def criterion_name(text: str) -> str:
    """Without the marks that part criteria in a heading or a parameter."""
    return text.translate(str.maketrans("[];", "(),"))[:LONGEST_LABEL].strip(" :")


def items_of(headings: Sequence[str]) -> list[Item]:
    """From headings such as `Usability [statement]`, `statement [Usability]` or `Usability: statement`."""
    grid = [_GRID.fullmatch(heading) for heading in headings]
    if not any(grid):
        return _by_prefix(headings)
    pairs = [
        (each[1].strip(), each[2].strip()) if each else ("", text) for each, text in zip(grid, headings, strict=True)
    ]
    outer, inner = ([pair[side] for pair in pairs if pair[0]] for side in (0, 1))
    if len(set(inner)) < len(set(outer)) == len(outer):
        pairs = [(second, first) if first else (first, second) for first, second in pairs]
    names = {criterion for criterion, _ in pairs}
    # One question above the whole grid is an instruction, and no criterion.
    is_instruction = len(names) == 1 and is_sentence(pairs[0][0])
    return with_criteria([Item(text or name, "" if is_instruction else criterion_name(name)) for name, text in pairs])


def with_criteria(items: Sequence[Item]) -> list[Item]:
    if not any(item.criterion for item in items):
        return list(items)
    return [Item(item.wording, item.criterion or OTHER_CRITERION) for item in items]


def _by_prefix(headings: Sequence[str]) -> list[Item]:
    found = [each for each in map(_PREFIXED.fullmatch, headings) if each]
    sizes = Counter(each[1] for each in found)
    if len(found) == len(headings) and len(sizes) > 1 and min(sizes.values()) > 1:
        return [Item(each[2], criterion_name(each[1])) for each in found]
    return [Item(heading) for heading in headings]


def coded_criteria(items: Sequence[Item]) -> list[Item]:
    """The criteria that codes such as PU1 and PEOU1 suggest, if any."""
    found = [each for item in items if not item.criterion and (each := _CODE.fullmatch(item.wording))]
    sizes = Counter(each[1] for each in found)
    is_coded = len(found) == len(items) and len(sizes) > 1 and min(sizes.values()) > 1
    return [Item(each[0], each[1]) for each in found] if is_coded else []
