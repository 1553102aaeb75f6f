import re
import shlex
import shutil
import subprocess
import sys

import pytest

from benchmarks.servers import ROOT, serving
from tasks.registry import TASKS

PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]


def blocks(language):
    """Each fenced block of a language, with the word that follows the language."""
    pattern = re.compile(rf"^```{language}(?: (\S+))?\n(.*?)^```", re.MULTILINE | re.DOTALL)
    return [found for page in PAGES for found in pattern.findall(page.read_text("utf-8"))]


@pytest.mark.slow
@pytest.mark.parametrize(
    "page", [page for page in PAGES if "```pycon" in page.read_text("utf-8")], ids=lambda page: page.name
)
def test_python_examples(page):
    run = subprocess.run(
        [sys.executable, "-X", "utf8", "-m", "doctest", str(page)], cwd=ROOT, capture_output=True, text=True
    )
    assert run.returncode == 0, run.stdout


@pytest.mark.parametrize(("task", "text"), [block for block in blocks("text") if block[0]])
def test_input_examples(api, task, text):
    assert "rows_skipped" not in api(task, text=text).codes


@pytest.mark.slow
def test_shell_examples(tmp_path, monkeypatch):
    monkeypatch.setenv("PYTHONPATH", str(ROOT))
    monkeypatch.setenv("no_proxy", "127.0.0.1")
    for name, content in blocks("(?:csv|json)"):
        if name:
            (tmp_path / name).write_text(content)
    examples = [example for _, block in blocks("console") for example in re.split(r"(?m)^\$ ", block)[1:]]
    assert len(examples) >= 5
    with serving() as server:
        for example in examples:
            line, *expected = example.replace("http://127.0.0.1:8000", server.url).splitlines()
            program, *arguments = shlex.split(line)
            command = (
                [sys.executable, "-m", program]
                if program == "chapterfour"
                else [shutil.which(program) or pytest.skip(f"{program} is not installed")]
            )
            run = subprocess.run(
                [*command, *arguments], cwd=tmp_path, capture_output=True, encoding="utf-8", check=True
            )
            assert all(text in run.stdout + run.stderr for text in expected), (line, run.stdout[:300], run.stderr)


def test_every_parameter_is_documented():
    manual = (ROOT / "docs" / "interfaces.md").read_text("utf-8")
    names = {
        name
        for task in TASKS.values()
        for name in (*task.columns, *task.parameters, *(each.name for each in task.options))
    }
    assert not {name for name in names if not re.search(f"`{name}[`=]", manual)}


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_lead_somewhere(page):
    for path, _, anchor in (link.partition("#") for link in re.findall(r"\]\(([^)]+)\)", page.read_text("utf-8"))):
        target = page.parent / path if path else page
        assert target.exists(), path
        assert not anchor or f"# {anchor.replace('-', ' ')}\n" in target.read_text("utf-8").lower(), anchor
