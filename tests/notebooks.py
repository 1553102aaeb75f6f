"""Notebooks as Jupyter saves them."""

import json


def printed(text, name="stdout"):
    return {"output_type": "stream", "name": name, "text": f"{text}\n".splitlines(keepends=True)}


def shown(value):
    data = {"text/plain": repr(value)}
    if hasattr(value, "_repr_html_"):
        data["text/html"] = value._repr_html_()
    return {"output_type": "execute_result", "data": data, "metadata": {}}


def code(source, *outputs, count=None):
    lines = source.splitlines(keepends=True)
    return {"cell_type": "code", "source": lines, "outputs": list(outputs), "execution_count": count}


def markdown(source):
    return {"cell_type": "markdown", "source": source}


def notebook(*cells):
    return "thesis.ipynb", json.dumps({"cells": cells, "nbformat": 4, "nbformat_minor": 5}, indent=1).encode()
