"""Every preset's chapter and JSON. After a change on purpose, run pytest --snapshot-update and read the diff."""

import json

import pytest
from syrupy.extensions.single_file import SingleFileSnapshotExtension, WriteMode

from reports.formats.markdown import text_of
from tests.support import PRESETS, chapter


class Markdown(SingleFileSnapshotExtension):
    file_extension = "md"
    _write_mode = WriteMode.TEXT


class JsonLines(Markdown):
    file_extension = "jsonl"


def portable(number):
    """The last digits of a float depend on the processor."""
    return float(f"{float(number):.10g}")


@pytest.mark.parametrize(("task", "preset"), PRESETS)
def test_markdown(task, preset, snapshot):
    assert text_of(chapter(task, preset=preset), with_images=False) == snapshot(extension_class=Markdown)


@pytest.mark.parametrize(("task", "preset"), PRESETS)
def test_json(api, task, preset, snapshot):
    reply = json.loads(api.send(task, preset=preset).text, parse_float=portable)
    results = reply.pop("results")
    lines = "".join(json.dumps(each, ensure_ascii=False) + "\n" for each in (reply, *results))
    assert lines == snapshot(extension_class=JsonLines)
