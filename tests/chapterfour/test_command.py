import json
from pathlib import Path

import pytest

from chapterfour.command import main
from tasks.registry import TASKS
from tests.support import as_csv


@pytest.fixture
def run(capsys, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path("data.csv").write_text(as_csv(y_true="aabb", y_pred="abbb"))

    def command(line):
        """Standard output, standard error, and the exit status or message."""
        try:
            status = main(line.split())
        except SystemExit as stop:
            status = stop.code
        return *capsys.readouterr(), status

    return command


def test_markdown_goes_to_standard_output_and_guesses_to_standard_error(run):
    out, err, status = run("report matrix --decimals 2 data.csv --positive b")
    assert not status and out.startswith("# Results") and "| Precision | .67 | 67 | [.21, .94] |" in out
    assert "actual classes in “y_true”" in err and "base64" not in out


def test_the_command_gives_the_webs_json(run, api):
    run("report matrix data.csv --ordered --first-table 3 --claim accuracy:75% -o out.json")
    expected = api("matrix", file=Path("data.csv").read_bytes(), ordered=1, claim="accuracy:75%")
    assert json.loads(Path("out.json").read_text("utf-8")) == expected


@pytest.mark.parametrize(
    ("line", "mention"),
    [
        ("matrix missing.csv -o out.docx", "missing.csv cannot be read"),
        ("matrix data.csv --actual truth -o out.docx", "(--actual)"),
        ("matrix data.csv --decimals 9 -o out.docx", "(--decimals)"),
        ("matrix data.csv -o out.exe", "json, pdf"),
        ("matrix data.csv -o nowhere/out.json", "cannot be written"),
        ("regression", "no data"),
    ],
)
def test_a_failure_says_why_and_leaves_no_file(run, line, mention):
    out, _, message = run(f"report {line}")
    assert mention in message and not out and list(Path().iterdir()) == [Path("data.csv")]


@pytest.mark.parametrize("task", TASKS.values(), ids=TASKS)
def test_help_names_every_parameter(run, task):
    out, _, status = run(f"report {task.id} --help")
    assert status == 0 and all(
        f"--{name}" in out for name in (*task.columns, *(option.name for option in task.options))
    )
