"""Reading a results table, for its tests."""

import json

from inputs.files.file import File
from inputs.files.source import read_file, read_paste
from tasks.core.parameters import Parameters
from tasks.core.reading import read_with
from tasks.summary.reading import read_results


def source_of(data):
    return read_paste(data) if isinstance(data, str) else read_file(File("file", "results", data))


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
