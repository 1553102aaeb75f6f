"""Reading a results table, for its tests."""

import json

from inputs.files.file import File
from inputs.files.source import read_file, read_paste
from metrics.conventions import Conventions
from tasks.core.parameters import Parameters
from tasks.core.reading import read_with
from tasks.summary.reading import read_results
from tasks.summary.task import SUMMARY


def source_of(data, name=""):
    if isinstance(data, str) and not name:
        return read_paste(data)
    return read_file(File("file", name or "results", data.encode() if isinstance(data, str) else data))


def evidence_of(data, name=""):
    return list(SUMMARY.find(source_of(data, name)))


def analysis_of(evidence):
    return SUMMARY.analyse(evidence.reading.data, Parameters(), Conventions())


def evaluations_of(data, name=""):
    """Those that the reader is sure of."""
    sure = (each for each in evidence_of(data, name) if not each.doubt and each.reading.data)
    return [evaluation for each in sure for evaluation in analysis_of(each).evaluated]


def values_of(data, name=""):
    """Each overall value under its model, data set, split and id."""
    return {
        (each.model, each.data, each.split, result.id): float(result.number)
        for each in evaluations_of(data, name)
        for result in each.results
    }


def reading_of(data, **read_options):
    given = Parameters({name: [value] if isinstance(value, str) else value for name, value in read_options.items()})
    return read_with(lambda reading_log: read_results([source_of(data)], given, reading_log))


def figures_of(data, **read_options):
    """Each value under its column's id and its row's names, as a share where it was a percentage."""
    reading = reading_of(data, **read_options)
    assert reading.data, f"{reading.refusal}\n{data}"
    figures = {}
    for row in reading.data.rows:
        names = tuple(name for name in (row.group, row.name, row.fold) if name is not None)
        for column, cell in zip(reading.data.columns, row.cells, strict=True):
            if cell:
                figures[column.id, *names] = _value(cell.value)
            if cell and cell.sd:
                figures[column.id, *names, "sd"] = _value(cell.sd)
    return figures


def notebook(*cells):
    """From pairs of code and what it printed."""
    made = [
        {"cell_type": "code", "source": code, "outputs": [{"output_type": "stream", "name": "stdout", "text": text}]}
        for code, text in cells
    ]
    return json.dumps({"nbformat": 4, "cells": made}).encode()


def _value(printed):
    return float(printed.number / (100 if printed.is_percent else 1))
