"""The `chapterfour` command."""

from __future__ import annotations

import argparse
import sys
from collections.abc import Sequence

from . import _ROOT


def main(arguments: Sequence[str] | None = None) -> None:
    # First on the path, so that a student's own app.py or metrics/ cannot stand in for ours.
    sys.path.insert(0, str(_ROOT))
    parser = argparse.ArgumentParser(
        prog="chapterfour",
        description="Evaluation metrics with the arithmetic written out, and an APA 7 results chapter.",
        epilog="Add --help after a command to see its options.",
    )
    parser.add_argument(
        "command",
        choices=("serve", "report"),
        help="serve: run the web calculator; report: write a chapter from a file or from counts",
    )
    parser.add_argument("options", nargs=argparse.REMAINDER, help=argparse.SUPPRESS)
    chosen = parser.parse_args(arguments)
    if chosen.command == "serve":
        import app

        app.main(chosen.options, program="chapterfour serve")
    else:
        from .report import report

        report(chosen.options)
