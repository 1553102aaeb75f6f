"""A zip of LaTeX source, figures and references. Foreign scripts and system fonts make it a XeLaTeX project."""

from __future__ import annotations

import io
import zipfile

from ..document import Block, Document, Equation, Figure, Heading, Paragraph, Table
from ..document_format import POINTS_PER_INCH
from ..text.references import WORKS, Work
from .columns import fit, may_break
from .counters import fingerprint
from .images import raster
from .latex_fonts import ForeignFonts, comes_with_tex, main_font
from .latex_layout import counters, document_class, layout
from .latex_math import aligned
from .latex_text import LatexText

_HEADINGS = {1: r"\clearpage\section", 2: r"\subsection", 3: r"\subsubsection"}


def write(document: Document) -> bytes:
    fonts = ForeignFonts()
    text = LatexText(fonts, macros=True, label_ending=f"-{fingerprint(document)}")
    title = r" \protect\\ ".join(map(text.escaped, document.title_lines))
    author = rf"{{\centering {text.escaped(document.author)}\par}}" if document.author else ""
    blocks = [_block(block, document, text) for block in document.blocks]
    body = "\n\n".join(filter(None, [rf"\section{{{title}}}", author, *blocks]))
    # A blank line before an equation would add an empty line to the page.
    body = body.replace("\n\n\\begin{equation}", "\n\\begin{equation}")
    engine = "pdflatex" if comes_with_tex(document.format.font) and not fonts.commands else "xelatex"
    source = [
        f"% !TEX program = {engine}",
        document_class(document.format),
        main_font(document.format.font),
        *fonts.declarations(),
        *layout(document.format),
        *counters(document),
        f"\\begin{{document}}\n\n{body}\n\n\\end{{document}}\n",
    ]
    output = io.BytesIO()
    with zipfile.ZipFile(output, "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr("main.tex", "\n".join(source))
        archive.writestr("references.bib", "\n".join(map(_bib_entry, sorted(document.sources))))
        archive.writestr("latexmkrc", f"$pdf_mode = {5 if engine == 'xelatex' else 1};\n")
        for block in document.blocks:
            if isinstance(block, Figure):
                image = raster(block.plot, document.format)
                archive.writestr(f"figures/{block.key}.{image.extension}", image.content)
    return output.getvalue()


def _block(block: Block, document: Document, text: LatexText) -> str:
    match block:
        case Heading(title, level):
            return f"{_HEADINGS[level]}{{{text.escaped(title)}}}"
        case Paragraph(runs, role):
            if role == "reference":
                return rf"\reference{{{text.reference(runs)}}}"
            return ("" if role == "body" else r"\noindent ") + text.inline(runs, breakable=True)
        case Table():
            is_long = any(may_break(panel, document.format) for panel in fit(block, document.format))
            return text.table(block, document.format, long=is_long)
        case Figure():
            return _figure(block, document, text)
        case Equation():
            label = rf"\label{{{text.label(block.label)}}}"
            return f"\\begin{{equation}}{label}\n\\fitted{{{aligned(block)}}}\n\\end{{equation}}"


def _figure(figure: Figure, document: Document, text: LatexText) -> str:
    caption = rf"\caption{{{text.escaped(figure.title)}}}\label{{{text.label(f'figure:{figure.key}')}}}"
    file = raster(figure.plot, document.format)
    width = min(file.inches_wide, document.text_width / POINTS_PER_INCH - 0.01)
    image = rf"{{\centering\includegraphics[width={width:.2f}in]{{figures/{figure.key}.{file.extension}}}\par}}"
    parts = [image, caption] if figure.caption_below else [caption, image]
    return "\n".join([r"\begin{figure}[H]", *parts, *text.note(figure.note), r"\end{figure}"])


def _bib_entry(key: str) -> str:
    work = WORKS[key]
    escaped = LatexText().escaped
    kind, outlet = (
        ("article", "journal") if work.volume else ("misc", "howpublished") if work.url else ("book", "publisher")
    )
    fields = {
        "author": _bib_authors(work),
        "title": f"{{{escaped(work.title)}}}",
        outlet: escaped(work.outlet),
        "year": str(work.year),
        "edition": work.edition,
        "volume": work.volume,
        "number": work.number or work.issue.replace("–", "--"),
        "pages": work.pages.replace("–", "--") or work.article,
        "doi": work.doi,
        "url": work.url,
    }
    return (
        f"@{kind}{{{key},\n" + "".join(f"  {name} = {{{value}}},\n" for name, value in fields.items() if value) + "}\n"
    )


def _bib_authors(work: Work) -> str:
    escaped = LatexText().escaped
    if work.number:
        # Braces stop BibTeX from taking the last word of a body's name for a surname.
        return f"{{{escaped(work.authors)}}}"
    return escaped(" and ".join(", ".join([surname, *suffix, initials]) for surname, initials, *suffix in work.people))
