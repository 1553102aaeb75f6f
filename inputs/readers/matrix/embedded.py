"""The confusion matrices that a notebook or JSON holds, each as a small printout under its model and set."""

from __future__ import annotations

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace
from typing import Any

from inputs.blocks.excerpt import Excerpt, Subject
from inputs.blocks.json_parts import Part, parts_of
from inputs.files.source import Source
from inputs.once import once_for_each
from inputs.printed.found import MatrixCandidate
from inputs.printed.report import reports
from inputs.printed.search import Printout
from inputs.printed.shares import normalised_side
from inputs.roles import roles_of
from inputs.text import clean
from metrics.limits import MOST_MATRICES
from metrics.study.context import Context, Strength
from metrics.study.origin import Origin
from metrics.vocabulary.models import model_named
from metrics.vocabulary.splits import Split, split_named

from .plausible import SAYS_MATRIX, beats_chance

LONGEST_OUTPUT = 300_000
_SIGNS_OF_A_MATRIX = ("confusi", "tn:", "tn =", "tn=", "true neg", "f1-score")
_LOG_LINE = re.compile(r"(?m)^(?:Epoch \d+/\d+|\s*\d+/\d+ .*(?:/step|ETA).*)$\n?")
_OF_RESULTS = re.compile(r"(?i)confusi|matri|set\b|data|result|perform|report|evaluat|metric")
_NAMES_KEY = re.compile(r"(?i)(?:class|target|display)?[_ ]?(?:labels|names)|classes|categories")
_COUNT_KEY = re.compile(r"(?i)[tf][pn]|(?:true|false)[_ ]?(?:posi|nega)tives?")


@dataclass(frozen=True)
class EmbeddedMatrix:
    """`pick` is its number among the candidates in `text`, or 0 if there is no choice. `place` follows "in".

    `next_report` is a classification report from a cell nearby, which may or may not be its own. `figure` is
    the place among the source's pictures of one that is yet to be read, and `text` is then what stands beside it.
    """

    text: str
    subject: Subject
    place: str
    found: MatrixCandidate | None = None
    pick: int = 0
    is_swapped: bool = False
    next_report: str = ""
    figure: int | None = None
    printout: Printout | None = None
    origin: Origin = field(default_factory=Origin)
    caption: str = ""

    @property
    def context(self) -> Context:
        """A key in JSON may be any word, so it names a model only if it is known as one."""
        model, split = self.subject.model, self.subject.split
        if not self.origin.cell and not model_named(model):
            return Context.of(Strength.TITLE, split=split, caption=model)
        return Context.of(Strength.CODE, model=model, split=split) | Context.of(Strength.HEADING, caption=self.caption)

    @property
    def drawbacks(self) -> tuple[int, bool]:
        return Split(self.subject.split).rank, bool(self.found and normalised_side(self.found.cells))


@once_for_each
def embedded_matrices(source: Source) -> list[EmbeddedMatrix]:
    """In the source's order. A notebook without any has its classification reports instead."""
    if source.is_notebook:
        excerpts = source.excerpts
        held = [each for place in range(len(excerpts)) for each in _in_cell(excerpts, place)]
        held = held or [each for excerpt in excerpts for each in _reports_in(excerpt)]
    else:
        held = _in_json(source.json)
    distinct: dict[object, EmbeddedMatrix] = {}
    for each in held:
        key = (each.subject, tuple(map(tuple, each.found.cells)) if each.found else each.text)
        if key not in distinct or (each.found and each.found.labels):
            distinct[key] = each
    best = sorted(distinct, key=lambda key: distinct[key].drawbacks)[:MOST_MATRICES]
    return [each for key, each in distinct.items() if key in best]


def _in_cell(excerpts: Sequence[Excerpt], place: int) -> Iterator[EmbeddedMatrix]:
    excerpt = excerpts[place]
    is_expected = bool(excerpt.matrix_calls) or excerpt.shows_matrix
    text = shortened(excerpt.text)
    lowered = text.lower()
    is_expected = is_expected or any(sign in lowered for sign in _SIGNS_OF_A_MATRIX)
    if not is_expected and (excerpt.is_sample or ("[[" not in text and "pred" not in lowered[:2000])):
        return
    printout = Printout(text)
    finds = printout.candidates()
    kept = [(pick, found) for pick, found in enumerate(finds, 1) if _is_counted(found, excerpt, is_expected)]
    calls = excerpt.matrix_calls
    nearby = (each.text for each in (*excerpts[place + 1 : place + 2], *excerpts[max(place - 1, 0) : place]))
    next_report = next((text[each.start : each.end] for text in map(shortened, nearby) for each in reports(text)), "")
    for order, (pick, found) in enumerate(kept):
        own = [calls[order]] if len(calls) == len(kept) else calls
        in_code = own[0].subject if len({call.subject for call in own}) == 1 else Subject()
        start = max((other.end for other in finds if other.end <= found.start), default=0)
        yield EmbeddedMatrix(
            text,
            _subject(text[start : found.start], in_code, excerpt, has_others=len(kept) > 1),
            f"cell {excerpt.cell}",
            found,
            pick,
            is_swapped=bool(own) and all(call.is_swapped for call in own),
            next_report=next_report if len(finds) == 1 else "",
            printout=printout,
            origin=_in_output(printout.origin_of(found), excerpt, text),
            caption=excerpt.heading,
        )


def _in_output(origin: Origin, excerpt: Excerpt, searched: str) -> Origin:
    """Lines were counted in what is left of an output without its training log, which comes first."""
    assert origin.lines
    left_out = excerpt.text.count("\n") - searched.count("\n")
    return replace(origin, cell=excerpt.cell, lines=(origin.lines[0] + left_out, origin.lines[1] + left_out))


def shortened(text: str) -> str:
    """Results follow a training log, which can run to megabytes."""
    return _LOG_LINE.sub("", text[-LONGEST_OUTPUT:]) if "/step" in text else text[-LONGEST_OUTPUT:]


def _is_counted(found: MatrixCandidate, excerpt: Excerpt, is_expected: bool) -> bool:
    """Whether it is a model's matrix: not one typed in the code, a few rows of data, or another table."""
    cells = [cell for row in found.cells for cell in row]
    if not excerpt.matrix_calls and tuple(cell.rstrip(".") for cell in cells) in excerpt.typed:
        return False
    is_square = all(len(row) == len(found.cells) for row in found.cells)
    are_counts = is_square and all(re.fullmatch(r"\d+(?:\.0*)?", cell) for cell in cells)
    if not is_expected:
        return are_counts and bool(found.rows_are or (found.is_array and beats_chance(found)))
    if not is_square or found.problem:
        return found.is_array and bool(excerpt.matrix_calls) and ("..." in cells or bool(found.problem))
    return are_counts or "..." in cells or normalised_side(found.cells) is not None or bool(found.rows_are)


def _subject(above: str, in_code: Subject, excerpt: Excerpt, *, has_others: bool) -> Subject:
    """What was printed above it goes before what the code says, but "Training SVM..." names no set."""
    lines = [clean(line[:200]) for line in reversed(above.rsplit("\n", 30)[-30:]) if line.strip()]
    titles = [line for line in lines if not re.search(r"\d\.\d|\d%|[:=] *\(?\d+\b", line)]
    stated = (
        split_named(line)
        for line in titles[: 2 if in_code.split else None]
        if _OF_RESULTS.search(line) or len(re.findall(r"\w+", line)) == 1
    )
    split = next(filter(None, stated), "") or in_code.split or excerpt.split
    called = (
        found[1] for line in titles if (found := re.fullmatch(r"(?i)\W*(?:model|classifier) ?: *(.{1,60})", line))
    )
    printed = next(called, "") or next(filter(None, map(model_named, lines if has_others else titles[:3])), "")
    return Subject(printed or in_code.model or excerpt.model, split)


def _reports_in(excerpt: Excerpt) -> Iterator[EmbeddedMatrix]:
    text, start = shortened(excerpt.text), 0
    found = reports(text) if "f1-score" in text else []
    for report in found:
        subject = _subject(text[start : report.start], Subject(), excerpt, has_others=len(found) > 1)
        printed = text[report.start : report.end]
        origin = Origin(cell=excerpt.cell, quote=printed if len(report.classes) == 2 else "")
        yield EmbeddedMatrix(printed, subject, f"cell {excerpt.cell}", origin=origin, caption=excerpt.heading)
        start = report.end


def _in_json(content: Any) -> list[EmbeddedMatrix]:
    """A bare array is an ordinary printout."""
    named: list[EmbeddedMatrix] = []
    others: list[EmbeddedMatrix] = []
    for part in parts_of(content):
        is_named = any(map(SAYS_MATRIX.search, part.path))
        if not part.path or not (text := _printed(part, is_named)):
            continue
        printout = Printout(text)
        if len(finds := printout.candidates()) == 1:
            key = " › ".join(part.path)
            origin = replace(printout.origin_of(finds[0]), key=key, lines=None)
            held = EmbeddedMatrix(text, part.subject, f"“{key}”", finds[0], printout=printout, origin=origin)
            if is_named or isinstance(part.value, dict):
                named.append(held)
            elif not roles_of(part.key) - {"likely_predicted", "fold"} and beats_chance(finds[0]):
                others.append(held)
    return named or others


def _printed(part: Part, is_named: bool) -> str:
    """The matrix, if it is one, followed by the words beside it, which may say which way round it is."""
    value = part.value
    if isinstance(value, dict):
        counts = {key: count for key, count in value.items() if _COUNT_KEY.fullmatch(key) and type(count) is int}
        return "\n".join(f"{key} = {count}" for key, count in counts.items()) if len(counts) == 4 else ""
    remarks = [
        f"{key}:\n{each}" if "\n" in each else f"{key}: {each}"
        for key, each in part.beside.items()
        if isinstance(each, str) and "[" not in each
    ]
    if isinstance(value, str):
        matrix = value if is_named and len(value) < LONGEST_OUTPUT else ""
    else:
        matrix = _as_table(value, part, is_named)
    return matrix and "\n\n".join([matrix, *(remark[:5000] for remark in remarks[:50])])


def _as_table(rows: Any, part: Part, is_named: bool) -> str:
    if not isinstance(rows, list) or len(rows) < 2 or not all(isinstance(row, list) and row for row in rows):
        return ""
    is_square = all(len(row) == len(rows) for row in rows)
    kinds = {type(cell) for row in rows for cell in row} if is_square or is_named else {list}
    if kinds & {list, dict} or not (is_named or kinds == {int}):
        return ""
    names = _class_names(rows, part.beside) if is_square and kinds <= {int, float} else []
    if not names:
        return "[" + "\n ".join(f"[{' '.join(clean(str(cell)) for cell in row)}]" for row in rows) + "]"
    lines = [["", *names], *([name, *map(str, row)] for name, row in zip(names, rows, strict=True))]
    return "\n".join("\t".join(line) for line in lines)


def _class_names(rows: list[list[float]], beside: dict[str, Any]) -> list[str]:
    """From a list of them, or from a classification report whose supports are the rows' totals."""
    for key, value in beside.items():
        names = []
        if isinstance(value, list) and _NAMES_KEY.fullmatch(key):
            names = [clean(str(name)) for name in value if isinstance(name, str | int)]
        elif isinstance(value, dict):
            classes = {name: row for name, row in value.items() if isinstance(row, dict) and "avg" not in name}
            if [row.get("support") for row in classes.values()] == list(map(sum, rows)):
                names = list(map(clean, classes))
        is_only_numbering = names == list(map(str, range(len(rows))))
        if len(set(names) - {""}) == len(names) == len(rows) and not is_only_numbering:
            return names
    return []


def with_next_report(held: EmbeddedMatrix) -> EmbeddedMatrix:
    assert held.printout
    return replace(held, printout=held.printout.followed_by(held.next_report))
