"""A TREC run and its qrels, read as trec_eval reads them."""

from __future__ import annotations

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from inputs.blocks.table import Column
from inputs.files.source import Source
from inputs.numbers import is_number
from metrics.errors import InputError
from metrics.words import counted, quoted

from .judged_run import Judgements, Run

RUN = ("query", "Q0", "document", "rank", "score", "run name")
QRELS = ("query", "iteration", "document", "relevance")


def _first_words(source: Source) -> list[str]:
    rows = source.sheets[0].rows(0, 20) if source.sheets else []
    return next((words for row in rows if (words := " ".join(row).split()) and not words[0].startswith("#")), [])


def is_run(source: Source) -> bool:
    words = _first_words(source)
    return len(words) == len(RUN) and words[1].upper() == "Q0"


def is_qrels(source: Source) -> bool:
    words = _first_words(source)
    return len(words) == len(QRELS) and is_number(words[3])


def _columns(source: Source, names: tuple[str, ...]) -> dict[str, Column]:
    layout = f"Each line needs {len(names)} fields: {', '.join(names)}."
    if len(_first_words(source)) != len(names):
        raise InputError(source.field, f"{quoted(source.name or 'The text')} is not in TREC format. {layout}")
    sheet = source.sheets[0]
    if sheet.overlong_row:
        raise InputError(
            source.field, f"Line {sheet.overlong_row:,} of {quoted(source.name)} has too many fields. {layout}"
        )
    fields = sheet.cells.columns
    is_regular = len(fields) == len(names) and all(pc.min(pc.binary_length(each)).as_py() for each in fields)
    if is_regular and not pc.any(pc.starts_with(fields[0], "#")).as_py():
        return {name: Column(name, values, 1, source.field) for name, values in zip(names, fields, strict=True)}
    lines = pc.ascii_trim_whitespace(pc.binary_join_element_wise(*fields, " "))
    is_data = pc.and_not(pc.not_equal(lines, ""), pc.starts_with(lines, "#"))
    words, numbers = pc.ascii_split_whitespace(lines.filter(is_data)), np.flatnonzero(np.asarray(is_data)) + 1
    if (wrong := pc.index(pc.equal(pc.list_value_length(words), len(names)), False).as_py()) >= 0:
        raise InputError(
            source.field,
            f"Line {numbers[wrong]:,} of {quoted(source.name)} has {counted(len(words[wrong]), 'field')}. {layout}",
        )
    return {
        name: Column(name, pc.list_element(words, index).cast(pa.string()), numbers, source.field)
        for index, name in enumerate(names)
    }


def trec_run(source: Source) -> Run:
    columns = _columns(source, RUN)
    return Run(columns["query"], columns["document"], columns["score"], by_score=True)


def trec_judgements(source: Source) -> Judgements:
    columns = _columns(source, QRELS)
    return Judgements(columns["query"], columns["document"], columns["relevance"])
