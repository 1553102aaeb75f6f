"""A notebook's cells that have output, each under the name of its model and set."""

from __future__ import annotations

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import Any

from inputs.blocks.excerpt import Excerpt, MatrixCall
from inputs.blocks.titles import context_of_headings
from inputs.text import clean
from metrics.errors import InputError
from metrics.study.context import Context, Strength
from metrics.vocabulary.models import model_named, models_in
from metrics.vocabulary.splits import split_named

from .code import Variables, only
from .outputs import joined, shown_by

_HEADING = re.compile(r"(?m)^ {0,3}(?:(#{1,6})(.+)|\*\*(.{1,80})\*\*\s*$)")
_DECORATION = re.compile(r"<[^<>]*>|[*`#]|^[\s*]*\d+(?:\.\d+)*[.)]?\s")
_SAMPLING = re.compile(
    r"\.(?:head|tail|sample|nlargest|nsmallest|query)\(|\[\s*(?:-?\d+\s*:\s*-?\d*|:\s*-?\w+)\s*[\],]"
)
_GENERIC = re.compile(
    r"(?i)(?:my|best|final|loaded)?_?(?:model|clf|classifier|net|pipe|pipeline|grid|grid_search|self|trainer)"
)
_MATRIX_WORD = re.compile(r"(?i)confusi|conf_?mat|(?<![a-z.])(?:cf?m|cnf)(?![a-z])")
_QUALIFIERS = "custom|simple|small|shallow"
_KEYS = re.compile(rb'"(?:cell_type|nbformat)"\s*:')


def is_notebook(content: Any) -> bool:
    if not isinstance(content, dict):
        return False
    return ("nbformat" in content and bool({"cells", "worksheets"} & set(content))) or any(
        "cell_type" in cell for cell in _cells(content)
    )


def refuse_damaged(is_named_so: bool, data: bytes, field: str, subject: str) -> None:
    """For text that is not JSON. Read as it stands, a notebook's code would pass for its output."""
    if is_named_so or _KEYS.search(data):
        raise InputError(
            field,
            f"{subject} is a notebook that is damaged or cut short. "
            "Download it again from Jupyter or Colab, or paste the output that you need.",
        )


def excerpts_of(notebook: dict[str, Any]) -> list[Excerpt]:
    excerpts = []
    variables = Variables()
    headings: dict[int, str] = {}
    for number, cell in enumerate(_cells(notebook), 1):
        source = joined(cell.get("source") or cell.get("input"))
        if cell.get("cell_type") != "code":
            for level, heading in _headings(cell, source):
                headings = {above: text for above, text in headings.items() if above < level} | {level: heading}
            continue
        code = variables.read(source)
        shown = shown_by(_dicts(cell.get("outputs")))
        if not (text := shown.text) and not shown.pictures:
            continue
        nearest_first = list(reversed(headings.values()))
        variable = "" if _GENERIC.fullmatch(code.variable) else code.variable
        excerpts.append(
            Excerpt(
                text,
                model=_model(code.models, nearest_first, variable),
                split=only(code.splits) if code.splits else _split(nearest_first),
                heading=next(iter(nearest_first), ""),
                pictures=tuple(shown.pictures),
                cell=number,
                tables=tuple(shown.tables),
                is_sample=bool(_SAMPLING.search(source)),
                shows_matrix=code.shows_matrix,
                names_matrix=bool(shown.pictures and _MATRIX_WORD.search(source)),
                matrix_calls=tuple(_named_in_full(call, nearest_first) for call in code.matrix_calls),
                typed=variables.typed,
                context=Context.of(
                    Strength.CODE, model=_in_full(only(code.models), nearest_first), split=only(code.splits)
                )
                | context_of_headings(headings),
                frames=shown.frames,
            )
        )
    return excerpts


def outputs_text(excerpts: Sequence[Excerpt]) -> str:
    return "\n\n".join(f"{each.title}\n{each.text}".lstrip("\n") for each in excerpts if each.text)


def _model(in_code: frozenset[str], headings: Sequence[str], variable: str) -> str:
    """A cell that uses several models is about none of them alone."""
    if in_code:
        return _in_full(only(in_code), headings)
    return next((_in_full(model_named(heading), headings) for heading in headings if models_in(heading)), variable)


def _in_full(model: str, headings: Sequence[str]) -> str:
    """The variable is called resnet, and the heading above it says ResNet50."""
    heading = next(filter(models_in, headings), "")
    named = model_named(heading)
    own, headed = (re.sub(r"[\W_]", "", name).casefold() for name in (model, named))
    if not own or not headed.startswith(own) or (own != headed and own[-1].isdigit()):
        return model
    qualified = re.search(rf"(?i)\b(?:{_QUALIFIERS}) {re.escape(named)}\b", heading)
    return f"{qualified[0].split()[0].capitalize()} {named}" if qualified else named


def _named_in_full(call: MatrixCall, headings: Sequence[str]) -> MatrixCall:
    return replace(call, subject=replace(call.subject, model=_in_full(call.subject.model, headings)))


def _split(headings: Sequence[str]) -> str:
    """A heading of "Training" is about the work, not about the cases."""
    split = split_named(headings[0]) if headings else ""
    return "" if split == "training" and not re.search(r"(?i)set|data", headings[0]) else split


def _headings(cell: dict[str, Any], source: str) -> Iterator[tuple[int, str]]:
    if cell.get("cell_type") == "heading":
        level = cell.get("level")
        source = f"{'#' * (level if isinstance(level, int) and 0 < level < 7 else 1)} {source}"
    for marks, heading, bold in _HEADING.findall(source):
        yield len(marks) or 7, clean(_DECORATION.sub("", (heading or bold)[:300]))[:80]


def _cells(notebook: dict[str, Any]) -> list[dict[str, Any]]:
    sheets = _dicts(notebook.get("worksheets")) or [notebook]
    return [cell for sheet in sheets for cell in _dicts(sheet.get("cells"))]


def _dicts(value: Any) -> list[dict[str, Any]]:
    return [each for each in value if isinstance(each, dict)] if isinstance(value, list) else []
