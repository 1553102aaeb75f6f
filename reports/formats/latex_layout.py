"""The preamble of a LaTeX project: page, spacing, headings, captions and counters in a department's format."""

from __future__ import annotations

from ..document import Document, Equation, Figure, Table
from ..document_format import DocumentFormat
from .counters import serial_of

_CLASS_SIZES = (10, 11, 12)
# LaTeX's lines are already this many times the type size apart.
_LEADING = 1.2
_MACROS = r"""\usepackage{amsmath,array,booktabs,longtable,float,graphicx,xcolor,setspace,caption,url}
\urlstyle{same}
% Prompts mark what only you can write. Redefine \cited as \cite{#1} to use references.bib instead.
\newcommand{\prompt}[1]{\textcolor{red!70!black}{#1}}
\newcommand{\cited}[2]{#2}
\newcommand{\reference}[1]{\par{\raggedright\noindent\hangindent=0.5in #1\par}}
% Shrinks an equation that is too wide to leave room for its number.
\newcommand{\fitted}[1]{\sbox0{$\displaystyle#1$}%
  \ifdim\wd0>0.88\linewidth\resizebox{0.88\linewidth}{!}{\usebox0}\else\usebox0\fi}
\makeatletter
\renewcommand{\section}{\@startsection{section}{1}{0pt}{0pt}{1sp}{\centering\normalfont\bfseries}}
\renewcommand{\subsection}{\@startsection{subsection}{2}{0pt}{0pt}{1sp}{\raggedright\normalfont\bfseries}}
\renewcommand{\subsubsection}{\@startsection{subsubsection}{3}{0pt}{0pt}{1sp}{\raggedright\normalfont\bfseries\itshape}}
\makeatother
\setcounter{secnumdepth}{0}
\pagestyle{myheadings}"""
_IEEE_CAPTIONS = r"""\captionsetup[table]{name=TABLE,labelsep=newline,textfont=sc,justification=centering,font=small}
\captionsetup[figure]{name=Fig.,labelsep=period,singlelinecheck=off,font=small}"""


def document_class(format: DocumentFormat) -> str:
    if format.font_size in _CLASS_SIZES:
        return rf"\documentclass[{format.font_size:g}pt,{format.paper}paper]{{article}}"
    return rf"""\documentclass[{format.paper}paper]{{article}}
\usepackage[fontsize={format.font_size:g}pt]{{scrextend}}"""


def layout(format: DocumentFormat) -> list[str]:
    margins = ",".join(f"{side}={points:g}bp" for side, points in format.margins._asdict().items())
    if format.other_paper:
        margins = "paperwidth={:g}bp,paperheight={:g}bp,".format(*format.other_paper) + margins
    stretch = f"{max(1, format.spacing / _LEADING):.3g}"
    alignment = r"\sloppy" if format.justified else r"\raggedright"
    note_type = r"\linespread{1}\footnotesize" if format.ieee else rf"\linespread{{{stretch}}}\normalsize"
    apa_captions = rf"""\captionsetup{{labelfont=bf,textfont=it,labelsep=newline,singlelinecheck=off,
  justification=raggedright,font={{normalsize,stretch={stretch}}}}}"""
    return [
        rf"\usepackage[{margins}]{{geometry}}",
        _MACROS,
        rf"\newcommand{{\floatnote}}[1]{{\par\medskip{{{note_type}{alignment}\noindent #1\par}}}}",
        rf"\setstretch{{{stretch}}}",
        alignment,
        r"\setlength{\parindent}{0.5in}",
        _IEEE_CAPTIONS if format.ieee else apa_captions,
    ]


def counters(document: Document) -> list[str]:
    """Each counter's first value and look. In a thesis, the thesis's own counters take over."""
    lines = []
    for counter, kind in (("table", Table), ("figure", Figure), ("equation", Equation)):
        first = next((block for block in document.blocks if isinstance(block, kind)), None)
        if isinstance(first, Table | Figure | Equation):
            serial = serial_of(first.number)
            style = "Roman" if serial.is_roman else "arabic"
            lines.append(rf"\renewcommand{{\the{counter}}}{{{serial.prefix}\{style}{{{counter}}}}}")
            lines.append(rf"\setcounter{{{counter}}}{{{serial.value - 1}}}")
    return lines
