"""Whole proposals and chapters of the illustrative projects in made_up/.

After a change on purpose, run pytest --snapshot-update and read the diff.
"""

import json
import re
from functools import cache
from pathlib import Path

import pytest

from reports.formats.markdown import text_of
from tasks.chapter.compose import compose
from tasks.project.as_json import proposal_json
from tests.projects import proposed
from tests.tasks.test_snapshots import JsonLines, Markdown, portable

FOLDER = Path(__file__).with_name("made_up")
PROJECTS = ("leaves", "prices")
# Keys and the folders of files are fresh in every proposal.
FRESH = re.compile(r"\b[0-9a-f]{16}(?:[0-9a-f]{16})?\b")


@cache
def proposal_of(name):
    paths = filter(Path.is_file, (FOLDER / name).rglob("*"))
    return proposed({path.relative_to(FOLDER / name).as_posix(): path.read_bytes() for path in paths})


@pytest.mark.parametrize("name", PROJECTS)
def test_proposal(name, snapshot):
    answer = json.loads(json.dumps(proposal_json(proposal_of(name))), parse_float=portable)
    for section in answer["sections"]:
        # A digest, of which no change can be read.
        del section["mark"]
    lines = (json.dumps(each, ensure_ascii=False) + "\n" for each in (*answer["sections"], *answer["unused"]))
    assert FRESH.sub("fresh", "".join(lines)) == snapshot(extension_class=JsonLines)


@pytest.mark.parametrize("name", PROJECTS)
def test_chapter(name, snapshot):
    document = compose(proposal_of(name).plan()).strictly().document
    assert text_of(document, with_images=False) == snapshot(extension_class=Markdown)
