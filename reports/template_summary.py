"""What a document took from a department's template, in words for the student."""

from __future__ import annotations

from collections.abc import Iterator

from metrics.template import Template
from metrics.words import listed, quoted

from .document_format import POINTS_PER_INCH, DocumentFormat

# In points.
_PAPERS = {
    "Letter": (612, 792),
    "A4": (595, 842),
    "Legal": (612, 1008),
    "long bond (8.5 by 13 in)": (612, 936),
    "B5": (499, 709),
}
_STYLES = {"heading1": "Heading 1", "heading2": "Heading 2", "heading3": "Heading 3", "caption": "Caption"}
_SETTINGS = {
    "paper": "paper",
    "margins": "margins",
    "font": "font",
    "font_size": "font size",
    "spacing": "line spacing",
    "align": "alignment",
}


def taken_from_template(format: DocumentFormat) -> list[str]:
    if (template := format.template) is None:
        return []
    alignment = "justified" if template.justified else "aligned left"
    lines = [
        f"Page: {_paper(template)}, with margins of {_margins(template)}.",
        f"Text: {template.font}, {template.font_size:g} pt, line spacing {template.spacing:g}, {alignment}.",
        *_of_word(template),
    ]
    if own := [name for setting, name in _SETTINGS.items() if setting in format.overruled]:
        lines.append(f"Not taken, because you set your own: {listed(own, len(own))}.")
    return lines


def _of_word(template: Template) -> Iterator[str]:
    if styles := [name for role, name in _STYLES.items() if role in template.styles]:
        yield f"Styles, in Word: {listed(styles, len(styles))}."
    else:
        yield "It uses no styles for headings or captions, so those are set in APA style in its font."
    for name, texts in (("Header", template.headers), ("Footer", template.footers)):
        if texts:
            words = [quoted(text, 120) for text in texts if text]
            yield f"{name}, in Word: {listed(words, 3) if words else 'its pictures or lines'}."
    if any((*template.headers, *template.footers)):
        yield "If those words are only a sample, change them in the template and choose it again."
    if template.first_page is not None:
        yield f"Page numbers, in Word: as in the template, from {template.first_page}."
    elif template.headers or template.footers:
        yield "It has no page numbers, so the Word file has none."
    else:
        yield "It has no page numbers, so they are added at the top right."


def _paper(template: Template) -> str:
    for name, size in _PAPERS.items():
        if all(abs(own - usual) < 2 for own, usual in zip(template.page, size, strict=True)):
            return name
    lengths, unit = _in_usual_unit(template.page)
    return f"{lengths[0]} by {lengths[1]} {unit}"


def _margins(template: Template) -> str:
    lengths, unit = _in_usual_unit(template.margins)
    if len(set(lengths)) == 1:
        return f"{lengths[0]} {unit}"
    return f"{', '.join(lengths)} {unit} (top, right, bottom, left)"


def _in_usual_unit(points: tuple[float, ...]) -> tuple[list[str], str]:
    """Inches if they were set in twentieths of an inch."""
    inches = [each / POINTS_PER_INCH for each in points]
    if all(abs(each * 20 - round(each * 20)) < 0.02 for each in inches):
        return [f"{round(each, 2):g}" for each in inches], "in"
    return [f"{round(each * 2.54, 2):g}" for each in inches], "cm"
