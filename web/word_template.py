"""The chapter page's routes for a department's Word template."""

from __future__ import annotations

import base64
from typing import NoReturn

from flask import Blueprint, jsonify
from flask.typing import ResponseReturnValue

from metrics.errors import InputError
from metrics.words import as_plain
from reports.formats.typefaces import css_families
from reports.template_summary import taken_from_template
from tasks.core.format_options import FORMAT_OPTIONS, read_format
from tasks.core.pipeline import usable
from tasks.core.template import TEMPLATE, cleaned, on_template, template_problems

from .chapter_files import posted_plan
from .posted import posted_template

word_template = Blueprint("word_template", __name__, url_prefix="/chapter/template")


@word_template.post("")
def clean() -> ResponseReturnValue:
    """The browser stores only this copy."""
    kept = cleaned(posted_template() or _missing())
    return jsonify(name=kept.name, data=base64.b64encode(kept.data).decode())


@word_template.post("/taken")
def taken() -> ResponseReturnValue:
    """What the chapter takes from its template: in words, and as the preview shows it."""
    plan = posted_plan()
    if problems := template_problems(plan.template or _missing()):
        raise problems[0]
    given, _ = usable(FORMAT_OPTIONS, plan.settings)
    format = on_template(read_format(given), given, plan.template)
    width = format.page[0]
    return jsonify(
        taken=list(map(as_plain, taken_from_template(format))),
        look={
            "font": css_families(format.font),
            "align": "justify" if format.justified else "start",
            **{side: f"{points / width:.1%}" for side, points in format.margins._asdict().items()},
        },
    )


def _missing() -> NoReturn:
    raise InputError(TEMPLATE, "No template was given. Choose a Word file (.docx or .dotx).")
