"""One table, written in each layout that students keep tables in."""

import csv
import io
import json
from html import escape

import pandas as pd


def separated(rows, separator):
    text = io.StringIO()
    csv.writer(text, delimiter=separator).writerows(rows)
    return text.getvalue()


def padded(rows, justify=str.ljust):
    widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
    return [list(map(justify, row, widths)) for row in rows]


def aligned(rows, justify):
    return "\n".join("  ".join(row).rstrip() for row in padded(rows, justify))


def markdown(rows, mark=""):
    head, *body = ("| " + " | ".join([f"{mark}{row[0]}{mark}", *row[1:]]) + " |" for row in rows)
    return "\n".join([head, "|:--" * len(rows[0]) + "|", *body])


def boxed(rows, bar, stroke, joint, *, between_rows=False):
    head, *body = (f"{bar} " + f" {bar} ".join(row) + f" {bar}" for row in padded(rows))
    rule = joint + joint.join(stroke * (len(cell) + 2) for cell in padded(rows)[0]) + joint
    return "\n".join([rule, head, rule, (f"\n{rule}\n" if between_rows else "\n").join(body), rule])


def latex(rows):
    cells = [[cell.replace("_", r"\_").replace("%", r"\%") for cell in row] for row in rows]
    head = " & ".join(rf"\textbf{{{cell}}}" for cell in cells[0])
    body = "".join(" & ".join(row) + " \\\\\n" for row in cells[1:])
    columns = "l" * len(rows[0])
    opening = f"\\begin{{tabular}}{{@{{}}{columns}@{{}}}}"
    return f"{opening}\n\\toprule\n{head} \\\\\n\\midrule\n{body}\\bottomrule\n\\end{{tabular}}"


def html(rows):
    body = "".join("<tr>" + "".join(f"<td>{escape(cell)}</td>" for cell in row) + "</tr>\n" for row in rows)
    return f"<table>\n{body}</table>"


def printed(rows, **options):
    return pd.DataFrame(rows[1:], columns=rows[0]).to_string(**options)


LAYOUTS = {
    "commas": lambda rows: separated(rows, ","),
    "semicolons": lambda rows: separated(rows, ";"),
    "tabs": lambda rows: "\r\n".join(map("\t".join, rows)),
    "flush left": lambda rows: aligned(rows, str.ljust),
    "flush right": lambda rows: aligned(rows, str.rjust),
    "from its first word": lambda rows: aligned(rows, str.rjust).lstrip(),
    "in colour": lambda rows: "\n".join(f"\x1b[K\x1b[1m{line}\x1b[0m" for line in aligned(rows, str.rjust).split("\n")),
    "markdown": markdown,
    "markdown in bold": lambda rows: markdown(rows, "**"),
    "markdown with code": lambda rows: markdown(rows, "`"),
    "box": lambda rows: boxed(rows, "|", "-", "+"),
    "grid": lambda rows: boxed(rows, "│", "─", "┼", between_rows=True),
    "latex": latex,
    "html": html,
    "records": lambda rows: json.dumps([dict(zip(rows[0], row, strict=True)) for row in rows[1:]], indent=1),
}
