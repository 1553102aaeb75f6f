"""`chapterfour report check`: from a draft to its findings."""

from __future__ import annotations

import argparse
from collections.abc import Sequence
from pathlib import Path

from reports.check.comments import with_comments
from reports.check.report import report_of

from . import terminal

HEADING = "Check the numbers of a draft that you wrote"


def report_check(arguments: Sequence[str]) -> None:
    given = _parser().parse_intermixed_args(arguments)
    from tasks.check.review import chosen_draft, review

    extension = terminal.extension_of(given.output)
    files = [terminal.read(path, "file") for path in (*given.files, *given.file)]
    found = review(chosen_draft(files, given.text), [item for path in given.data for item in terminal.items_at(path)])
    outcome = found.outcome
    if given.output:
        terminal.tell(
            [f"{outcome.headline}. {outcome.coverage}", *(f"Note: {each.message}" for each in outcome.notices)]
        )
    if extension == "json":
        terminal.write_json(found.as_json, given.output)
    elif extension == "docx" and found.is_word and (commented := with_comments(found.file.data, outcome.findings)):
        terminal.save(given.output, commented)
    else:
        terminal.write_document(report_of(outcome), given.output)


def _parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(
        prog="chapterfour report check",
        usage="%(prog)s DRAFT [--data PATH ...] [-o OUT.ext]",
        description=f"{HEADING}. For a Word draft, -o NAME.docx writes a copy with a comment at each finding.",
        allow_abbrev=False,
    )
    parser.add_argument(
        "files", nargs="*", metavar="DRAFT", help=".docx, .tex, .md or a zip of a LaTeX project; - reads standard input"
    )
    parser.add_argument("--file", action="append", default=[], help=argparse.SUPPRESS)
    parser.add_argument("--text", default="", help="The draft as text, in place of a file")
    parser.add_argument(
        "--data",
        action="append",
        default=[],
        metavar="PATH",
        help="A chapter file, or a file, folder or zip of your project, to compare the draft with",
    )
    parser.add_argument(
        "-o",
        "--output",
        type=Path,
        metavar="OUT.ext",
        help=f"ending in {', '.join(terminal.EXTENSIONS)}; without it, Markdown goes to standard output",
    )
    return parser
