"""The `chapterfour` command."""

from __future__ import annotations

import argparse
import io
import sys
from collections.abc import Sequence

from . import _CHECKOUT


def main(arguments: Sequence[str] | None = None) -> None:
    if isinstance(sys.stdout, io.TextIOWrapper):
        # Redirected output on Windows is in a code page that lacks Greek letters. Standard error escapes them itself.
        sys.stdout.reconfigure(encoding="utf-8")
    if _CHECKOUT:
        # A checkout's parts are top-level names, and a student's own app.py or metrics/ must not stand in for them.
        sys.path.insert(0, str(_CHECKOUT))
    parser = argparse.ArgumentParser(
        prog="chapterfour",
        description="Evaluation metrics with the arithmetic written out, and an APA 7 results chapter.",
        epilog="Add --help after a command to see its options.",
    )
    parser.add_argument(
        "command",
        choices=("serve", "report"),
        help="serve: run the web calculator; report: write a chapter from a file or from counts, or check a draft",
    )
    parser.add_argument("options", nargs=argparse.REMAINDER, help=argparse.SUPPRESS)
    chosen = parser.parse_args(arguments)
    if chosen.command == "serve":
        from app import main as serve

        serve(chosen.options, program="chapterfour serve")
    else:
        from .report import report

        report(chosen.options)
