"""`chapterfour report`: the web's tasks, from files to a file."""

from __future__ import annotations

import argparse
from collections.abc import Sequence

from tasks.core.parameters import Parameters
from tasks.core.pipeline import attempt
from tasks.core.report_json import as_json, questions_json
from tasks.core.request import Request
from tasks.core.settings import for_json
from tasks.core.task import AnyTask
from tasks.core.template import run_on_template
from tasks.registry import TASKS

from . import draft, terminal
from .whole_chapter import HEADING, report_chapter

EXAMPLES = """examples:
  chapterfour report matrix --matrix "40,20;10,930" --label Dengue --label Healthy
  chapterfour report matrix predictions.csv --actual y_true --predicted y_pred -o results.docx
  chapterfour report ranking run.txt --qrels qrels.txt --k 10 -o results.pdf
  chapterfour report chapter my-project/ -o chapter.docx
  chapterfour report chapter my-chapter.zip --paper a4 -o chapter.docx
  chapterfour report check thesis.docx -o commented.docx"""


def report(arguments: Sequence[str]) -> None:
    name = _chosen_task(arguments[:1])
    with terminal.exiting_on_refusal():
        if name in TASKS:
            _report_task(TASKS[name], arguments[1:])
        elif name == "check":
            draft.report_check(arguments[1:])
        else:
            report_chapter(arguments[1:])


def _report_task(task: AnyTask, arguments: Sequence[str]) -> None:
    given = vars(_task_parser(task).parse_intermixed_args(arguments))
    output = given.pop("output")
    wants_questions = given.pop("questions")
    template = terminal.template_at(given.pop("template"))
    paths = [("file", path) for path in (*given.pop("files"), *(given.pop("file") or ()))]
    paths += [(field, path) for field in task.further_files if (path := given.pop(field))]
    wants_json = terminal.extension_of(output) == "json"
    files = tuple(terminal.read(path, field) for field, path in paths)
    parameters = Parameters({name: values for name, values in given.items() if values})
    if wants_json and not wants_questions:
        parameters = for_json(parameters)
    result = run_on_template(attempt(Request(task.id, parameters, files)), template).strictly()
    terminal.tell(terminal.remarks(result))
    if wants_json:
        terminal.write_json(questions_json(result) if wants_questions else as_json(task, result), output)
    else:
        terminal.write_document(result.question_sheet if wants_questions else result.document, output)


def _chosen_task(arguments: Sequence[str]) -> str:
    headings = {task.id: task.heading for task in TASKS.values()} | {"chapter": HEADING, "check": draft.HEADING}
    parser = argparse.ArgumentParser(
        prog="chapterfour report",
        usage="%(prog)s TASK [FILE ...] [--PARAMETER VALUE ...] [-o OUT.ext]",
        description="Write a results chapter. Add --help after a task to see its parameters.",
        epilog="tasks:\n" + "".join(f"  {name:12}{heading}\n" for name, heading in headings.items()) + "\n" + EXAMPLES,
        formatter_class=argparse.RawDescriptionHelpFormatter,
    )
    parser.add_argument("task", metavar="TASK", choices=headings, help="one of the tasks below")
    return str(parser.parse_args(arguments).task)


def _task_parser(task: AnyTask) -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(
        prog=f"chapterfour report {task.id}",
        usage="%(prog)s [FILE ...] [--PARAMETER VALUE ...] [-o OUT.ext]",
        description=(
            f"{task.heading}. A column that is not named is guessed, and the guess is printed on standard error."
        ),
        allow_abbrev=False,
    )
    parser.add_argument("files", nargs="*", metavar="FILE", help="CSV, TSV, text or a workbook; - reads standard input")
    terminal.add_output_flags(parser)
    for field, text in task.further_files.items():
        parser.add_argument(f"--{field}", metavar="FILE", help=text)
    helps = {
        "file": argparse.SUPPRESS,
        "text": "Data as text, in place of a file",
        "sheet": "The name or number of a workbook's sheet",
        "preset": f"An example: {', '.join(preset.key for preset in task.presets)}",
        **task.parameters,
        **task.columns,
    }
    terminal.add_parameter_flags(parser, task.options, helps)
    return parser
