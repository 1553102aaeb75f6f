"""Every example exports at every depth, and one that is made up says so in every format."""

import io
import itertools
import re
import zipfile
from functools import cache

import pytest
from PIL import Image
from pypdf import PdfReader

from reports.assemble import assemble
from reports.draft import Draft
from reports.formats import FORMATS, images, write
from reports.illustrative import ILLUSTRATIVE_LINE
from reports.text.prose import Cite
from reports.text.references import WORKS
from tasks.core.format_options import read_format
from tasks.core.settings import DEPTH, STYLE, read_settings
from tasks.project.example import example_files
from tasks.registry import TASKS
from tests.chapters import parameters
from tests.projects import chapter_from
from tests.support import PRESETS, chapter, visible


def in_zip(content, name):
    return zipfile.ZipFile(io.BytesIO(content)).read(name).decode()


def letters(text):
    """What no format's markup or line breaks change."""
    return re.sub(r"[^a-z]", "", re.sub(r"\\[a-z]+|<[^>]*>|&#?\w+;", "", text).lower())


FIRST_PAGES = 6
TEXT_OF = {
    "pdf": lambda content: " ".join(page.extract_text() for page in PdfReader(io.BytesIO(content)).pages[:FIRST_PAGES]),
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
# A PDF of the whole project takes seconds, and is made from the HTML.
OF_THE_PROJECT = [each for each in itertools.product(DEPTH.choices, FORMATS) if each[1] != "pdf" or each[0] == "brief"]


@cache
def example_chapter(depth):
    return chapter_from(example_files(), depth=depth, prefix="4").strictly().document


def check_export(document, extension, task, preset):
    text = " ".join(TEXT_OF[extension](write(document, extension)).split())
    assert (ILLUSTRATIVE_LINE in text) == (not TASKS[task].preset_named(preset).source), extension


@pytest.fixture
def without_drawing(monkeypatch):
    """Charts take most of an export's time, and the sample draws them."""
    png = io.BytesIO()
    Image.new("L", (8, 8)).save(png, "PNG")
    monkeypatch.setattr(images, "_drawn", lambda *_: png.getvalue())


@pytest.mark.slow
@pytest.mark.usefixtures("without_drawing")
@pytest.mark.parametrize(("task", "preset"), PRESETS)
def test_every_example_at_every_depth(task, preset):
    for depth in DEPTH.choices:
        document = chapter(task, preset=preset, depth=depth)
        for extension in FORMATS.keys() - SLOW:
            check_export(document, extension, task, preset)


@pytest.mark.slow
@pytest.mark.parametrize(("extension", "task", "preset", "depth"), SAMPLE)
def test_every_task_in_the_slow_formats(extension, task, preset, depth):
    check_export(chapter(task, preset=preset, depth=depth), extension, task, preset)


@pytest.mark.slow
@pytest.mark.usefixtures("without_drawing")
@pytest.mark.parametrize(("depth", "extension"), OF_THE_PROJECT)
def test_the_example_project_at_every_depth(depth, extension):
    text = " ".join(TEXT_OF[extension](write(example_chapter(depth), extension)).split())
    assert ILLUSTRATIVE_LINE in text and "MobileNetV2" in text


@pytest.mark.parametrize("extension", FORMATS)
@pytest.mark.parametrize("style", STYLE.choices)
def test_every_reference(style, extension):
    given = parameters(style=style)
    draft = Draft(read_settings(given))
    draft.say(*(("It follows ", Cite((key,)), ".") for key in WORKS))
    text = TEXT_OF[extension](write(assemble([draft.finish()], read_format(given)), extension))
    assert [work.title for work in WORKS.values() if letters(work.title) not in letters(text)] == []
