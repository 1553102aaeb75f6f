"""A department's Word template, from the file that was given to the format of a document."""

from __future__ import annotations

from dataclasses import replace
from hashlib import sha256
from pathlib import PureWindowsPath

from inputs.files.file import File
from metrics.errors import InputError
from metrics.limits import FILE_BYTES
from metrics.template import Template
from reports.document_format import DocumentFormat, Margins
from reports.formats.typefaces import available_font, is_plain_name

from .cache import Cache
from .format_options import ALIGN, FONT, FONT_SIZE, MARGINS, SPACING
from .parameters import Parameters
from .report import TaskRun
from .settings import PAPER

TEMPLATE = "template"
TEMPLATE_HELP = "Your department’s Word template (.docx or .dotx), which the document starts from"
# The settings that a template gives, unless the student does.
FROM_TEMPLATE = (PAPER, MARGINS, FONT, FONT_SIZE, SPACING, ALIGN)
# Every preview of a chapter asks for its template again.
_READ: Cache[bytes, Template] = Cache(FILE_BYTES // 2, lambda template: len(template.content) + 4096)


def template_in(file: File) -> Template:
    from inputs.template.reading import open_template

    return _READ.get(sha256(file.data).digest(), lambda: open_template(file))


def cleaned(file: File) -> File:
    """What a chapter keeps of it."""
    return File(TEMPLATE, f"{PureWindowsPath(file.name).stem or TEMPLATE}.docx", template_in(file).content)


def template_problems(file: File | None) -> list[InputError]:
    try:
        if file:
            template_in(file)
    except InputError as refusal:
        return [refusal]
    return []


def on_template(format: DocumentFormat, given: Parameters, file: File | None) -> DocumentFormat:
    """A template that is refused changes nothing, like a bad setting."""
    if not file or template_problems(file):
        return format
    template = template_in(file)
    overruled = frozenset(option.name for option in FROM_TEMPLATE if given.values(option.name))
    usable_font = available_font(template.font) or (template.font if is_plain_name(template.font) else format.font)
    # Within what the settings themselves allow, since tables and equations are fitted to these.
    size, spacing = min(max(template.font_size, 8), 16), min(max(template.spacing, 1), 3)
    return replace(
        format,
        template=template,
        overruled=overruled,
        other_paper=None if PAPER.name in overruled else template.page,
        margins=format.margins if MARGINS.name in overruled else Margins(*template.margins),
        font=format.font if FONT.name in overruled else usable_font,
        font_size=format.font_size if FONT_SIZE.name in overruled else size,
        spacing=format.spacing if SPACING.name in overruled else spacing,
        justified=format.justified if ALIGN.name in overruled else template.justified,
    )


def run_on_template(run: TaskRun, file: File | None) -> TaskRun:
    if not file or not run.report:
        return run
    report = replace(run.report, format=on_template(run.report.format, run.request.parameters, file))
    return replace(run, report=report, problems=[*run.problems, *template_problems(file)])
