"""Helpers that several test modules share."""

import io
import re
from html import unescape

from reports.document import Paragraph, all_text, plain
from tasks.core.parameters import Parameters
from tasks.core.pipeline import attempt
from tasks.core.request import Request
from tasks.registry import TASKS

from .calculator import check_report

PRESETS = [(task.id, preset.key) for task in TASKS.values() for preset in task.presets]
# Unless a test names a depth, these helpers ask for the one that prints everything.
FULL = {"depth": "full"}


class Reply(dict):
    def result(self, metric_id, of=None):
        return next(each for each in self["results"] if (each["id"], each["of"]) == (metric_id, of))

    def value(self, metric_id, of=None):
        return self.result(metric_id, of)["value"]

    def limits(self, metric_id, of=None):
        interval = self.result(metric_id, of)["interval"]
        return interval and (interval["low"], interval["high"])

    @property
    def codes(self):
        return {notice["code"] for notice in self["notices"]}

    @property
    def cells(self):
        return cells_of(self["labels"], self["matrix"])


def cells_of(labels, rows):
    return {
        (actual, predicted): count
        for actual, row in zip(labels, rows, strict=True)
        for predicted, count in zip(labels, row, strict=True)
        if count
    }


def form_data(parameters):
    """Bytes become files, and so do (name, bytes) pairs."""

    def one(value):
        if isinstance(value, bytes):
            return io.BytesIO(value), "data.csv"
        return (io.BytesIO(value[1]), value[0]) if isinstance(value, tuple) else str(value)

    return {name: list(map(one, value if isinstance(value, list) else [value])) for name, value in parameters.items()}


class Api:
    def __init__(self, client):
        self.client = client

    def send(self, task, extension="json", **parameters):
        return self.client.post(f"/{task}/report.{extension}", data=form_data({**FULL, **parameters}))

    def __call__(self, task, **parameters):
        """A report whose every printed line has been retyped."""
        response = self.send(task, **parameters)
        assert response.status_code == 200, response.json
        check_report(response.json)
        return Reply(response.json)

    def refusal(self, task, status=422, **parameters):
        response = self.send(task, **parameters)
        assert response.status_code == status, response.text[:400]
        return response.json["error"]["message"]


def report_of(task, **parameters):
    return attempt(Request(task, Parameters(form_data({**FULL, **parameters})))).strictly()


def chapter(task, **parameters):
    return report_of(task, **parameters).document


def narrative(task, **parameters):
    paragraphs = (plain(block.text) for block in chapter(task, **parameters).blocks if isinstance(block, Paragraph))
    return " ".join(paragraphs).replace("\u00a0", " ")


def everything(task, **parameters):
    return all_text(chapter(task, **parameters)).replace("\u00a0", " ")


def visible(html):
    return " ".join(unescape(re.sub(r"<[^>]*>", "", html)).split())


def as_matrix(rows):
    return ";".join(",".join(map(str, row)) for row in rows)


def as_csv(**columns):
    return "\n".join([",".join(columns), *(",".join(map(str, row)) for row in zip(*columns.values(), strict=True))])
