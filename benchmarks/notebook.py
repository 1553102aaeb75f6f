"""A 50 MB notebook, from its bytes to the matrix's results."""

from __future__ import annotations

import base64
import json
import random
from collections.abc import Iterator
from typing import Any

from inputs.files.file import File
from metrics.limits import MEGABYTE
from tasks.core.parameters import Parameters
from tasks.core.pipeline import attempt
from tasks.core.request import Request

from .measure import Figure, seconds

SIZE, MOST_SECONDS = 50 * MEGABYTE, 5


def _cell(code: str, output: dict[str, Any]) -> dict[str, Any]:
    return {"cell_type": "code", "source": code, "outputs": [output]}


def _fillers() -> dict[str, dict[str, Any]]:
    picture = base64.b64encode(random.Random(0).randbytes(100_000)).decode()
    bar = "\x1b[1m{}/500\x1b[0m \x1b[32m━━━━\x1b[0m 2s 4ms/step - accuracy: 0.8125 - loss: 0.4321"
    epoch = ["Epoch 1/50\n", *("\b" * 70 + "\r" + bar.format(step) for step in range(500)), "\n"]
    row = "<tr><th>0</th>" + "<td>0.123456</td>" * 20 + "</tr>\n"
    frame = {"text/plain": "0  0.123456  ...  0.123456\n" * 60, "text/html": f"<table>{row * 60}</table>"}
    return {
        "pictures": _cell("plt.show()", {"output_type": "display_data", "data": {"image/png": picture}}),
        "progress bars": _cell("model.fit(X_train, y_train)", {"output_type": "stream", "text": epoch * 10}),
        "DataFrames": _cell("df", {"output_type": "execute_result", "data": frame}),
    }


def notebook() -> Iterator[Figure]:
    last = _cell("print(confusion_matrix(y_test, y_pred))", {"output_type": "stream", "text": "[[61  9]\n [ 7 43]]\n"})
    for name, filler in _fillers().items():
        cells = [filler] * (SIZE // len(json.dumps(filler)) + 1)
        file = File("file", "thesis.ipynb", json.dumps({"nbformat": 4, "cells": [*cells, last]}).encode())

        def read(file: File = file) -> None:
            assert attempt(Request("matrix", Parameters(), (file,))).strictly().analysis.n == 120

        yield Figure(f"50 MB notebook of {name}: seconds", seconds(read), MOST_SECONDS)
