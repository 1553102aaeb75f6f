"""Models given as a matrix each."""

from __future__ import annotations

import re
from dataclasses import replace

from inputs.readers.cases.classes import find_class, named_class
from inputs.readers.matrix.counts import split_matrix
from inputs.readers.matrix.read_matrix import ReadMatrix, read_counts
from metrics.comparison.analysis import Models
from metrics.errors import IncompleteError, InputError
from metrics.matrix.confusion import ConfusionMatrix
from metrics.notice import Notice
from metrics.words import quoted

from ..core import options
from ..core.model_names import check_model_count, model_names
from ..core.parameters import Parameters
from ..core.reading import ReadingLog
from ..core.reading_options import ROWS
from ..core.renaming import RENAME_MODEL, in_wanted_order, renamed, renamed_classes

_PRINTED = re.compile(r"[\[|\t=]|\d +\d+ *\r?\n|\n.*[A-Za-z]")


def read_matrices(given: Parameters, reading_log: ReadingLog) -> Models | None:
    texts = given.values("matrix")
    if not texts:
        return None
    check_model_count(len(texts), "matrix")
    if len(texts) < 2:
        raise IncompleteError("matrix", "A comparison needs at least two models. Add the next model’s matrix.")
    reads = []
    names = model_names(given, [f"Model {number}" for number in range(1, len(texts) + 1)])
    for name, text in zip(names, texts, strict=True):
        try:
            reads.append(_one_matrix(given, text))
        except InputError as error:
            raise type(error)(error.field, f"{quoted(name)}: {error.message}") from error
    first = reads[0]
    positive = named_class(first.labels, given.value("positive")) if given.value("positive") else first.positive
    reading_log.note(
        *{notice.message: Notice(notice.code, notice.message) for read in reads for notice in read.notices}.values()
    )
    classes, positive = renamed_classes(first.labels, positive, given)
    matrices = {}
    for name, read in zip(renamed(names, given, RENAME_MODEL), reads, strict=True):
        order = [find_class(read.labels, label) for label in first.labels]
        places = [place for place in order if place is not None]
        if len(read.labels) != len(first.labels) or len(places) < len(order):
            raise InputError(
                "matrix",
                f"{quoted(name)} and {quoted(names[0])} do not have the same classes. "
                "Give every matrix the same classes, in the same layout.",
            )
        matrices[name] = ConfusionMatrix(
            [[read.rows[row][column] for column in places] for row in places], classes, positive
        )
    return Models({name: in_wanted_order(matrix, given) for name, matrix in matrices.items()})


def _one_matrix(given: Parameters, text: str) -> ReadMatrix:
    labels = options.items(given.values("label"))
    if not _PRINTED.search(text.strip()):
        return read_counts(split_matrix(text), labels, rows_predicted=given.get(ROWS) == "predicted")
    from inputs.printed.search import Printout
    from inputs.printed.settle import Instructions, TwoReadingsError, settle

    printout = Printout(text)
    finds = printout.candidates()
    if not finds:
        raise InputError(
            "matrix", "No matrix was found. Type its rows as 40,20;10,930, or paste it as your tool printed it."
        )
    try:
        read = settle(printout, finds, "matrix", Instructions(given.get(ROWS)))
    except TwoReadingsError as question:
        remedy = "Spell each class the same way in its row and its column, or type the counts as 40,20;10,930."
        raise InputError("matrix", f"{question.doubt} {remedy}") from question
    if labels and not read.has_names:
        named = read_counts([list(map(str, row)) for row in read.rows], labels, rows_predicted=False).labels
        return replace(read, labels=named, positive=read.positive and named[read.labels.index(read.positive)])
    return read
