"""Every example exports at every depth, and one that is made up says so in every format."""

import io
import itertools
import zipfile

import pytest
from PIL import Image
from pypdf import PdfReader

from reports.formats import FORMATS, images, write
from reports.illustrative import ILLUSTRATIVE_LINE
from tasks.core.settings import DEPTH
from tasks.registry import TASKS
from tests.support import PRESETS, chapter, visible


def in_zip(content, name):
    return zipfile.ZipFile(io.BytesIO(content)).read(name).decode()


TEXT_OF = {
    "pdf": lambda content: " ".join(page.extract_text() for page in PdfReader(io.BytesIO(content)).pages[:3]),
    "docx": lambda content: visible(in_zip(content, "word/document.xml")),
    "zip": lambda content: in_zip(content, "main.tex"),
    "md": bytes.decode,
    "html": bytes.decode,
}
SLOW = ("pdf", "docx")
# Each task once in each slow format, with the depths in turn.
SAMPLE = [
    (extension, task.id, task.presets[0].key, depth)
    for (extension, task), depth in zip(itertools.product(SLOW, TASKS.values()), itertools.cycle(DEPTH.choices))
]


def check_export(document, extension, task, preset):
    text = " ".join(TEXT_OF[extension](write(document, extension)).split())
    assert (ILLUSTRATIVE_LINE in text) == (not TASKS[task].preset_named(preset).source), extension


@pytest.fixture
def without_drawing(monkeypatch):
    """Charts take most of an export's time, and the sample draws them."""
    png = io.BytesIO()
    Image.new("L", (8, 8)).save(png, "PNG")
    monkeypatch.setattr(images, "_drawn", lambda *_: png.getvalue())


@pytest.mark.usefixtures("without_drawing")
@pytest.mark.parametrize(("task", "preset"), PRESETS)
def test_every_example_at_every_depth(task, preset):
    for depth in DEPTH.choices:
        document = chapter(task, preset=preset, depth=depth)
        for extension in FORMATS.keys() - SLOW:
            check_export(document, extension, task, preset)


@pytest.mark.parametrize(("extension", "task", "preset", "depth"), SAMPLE)
def test_every_task_in_the_slow_formats(extension, task, preset, depth):
    check_export(chapter(task, preset=preset, depth=depth), extension, task, preset)
