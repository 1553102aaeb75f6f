"""LaTeX as plain text, with equations on one line. It is parsed and never run."""

from __future__ import annotations

from collections.abc import Iterable
from functools import cache
from typing import Any

from pylatexenc import latex2text, latexwalker
from pylatexenc.macrospec import EnvironmentSpec, MacroSpec

from .manuscript import CLOSE_KEY, OPEN_KEY

Node = Any

# Each macro's arguments: a star, an option in square brackets, or one in braces.
_SILENT = {
    **dict.fromkeys(("label", "cline", "pagestyle", "thispagestyle", "phantom", "noalign", "pageref", "url"), "{"),
    **dict.fromkeys(("vspace", "hspace", "tag"), "*{"),
    **dict.fromkeys(("rowcolor", "cellcolor", "color", "arrayrulecolor", "captionsetup", "footnote"), "[{"),
    **dict.fromkeys(("toprule", "midrule", "bottomrule", "addlinespace"), "["),
    **dict.fromkeys(("setlength", "setcounter", "addtocounter", "fontsize"), "{{"),
    **dict.fromkeys(("usepackage", "documentclass", "includegraphics"), "*[{"),
    **dict.fromkeys(("newcommand", "renewcommand", "providecommand"), "*{[[{"),
    **dict.fromkeys(("left", "right", "centering", "hline", "maketitle", "today"), ""),
    "rule": "[{{",
    "specialrule": "{{{",
    "addcontentsline": "{{{",
}
# Only the last argument of these is text.
_WRAPPERS = {
    **dict.fromkeys(
        ("text", "mbox", "fbox", "mathrm", "mathbf", "mathit", "num", "operatorname", "textsubscript"), "{"
    ),
    **dict.fromkeys(("makecell", "thead", "shortstack", "centerline"), "[{"),
    **dict.fromkeys(("textcolor", "colorbox", "scalebox", "rotatebox", "parbox", "href", "raisebox"), "[{{"),
    "resizebox": "*{{{",
    "adjustbox": "{{",
    "multicolumn": "{{{",
    "multirow": "[{[{[{",
    "caption": "*[{",
    "captionof": "*{[{",
}
REFERENCES = ("ref", "autoref", "cref", "Cref", "vref")
_FRACTIONS = ("frac", "dfrac", "tfrac")
_CITATIONS = ("cite", "citep", "citet", "textcite", "parencite", "autocite")
_SIGNS = {
    **dict.fromkeys(("\\", "newline", "par", "quad", "qquad", ";", ":", " ", "item"), " "),
    "times": " × ",
    "cdot": " × ",
    "div": " / ",
    "ln": " ln",
    "log": " log",
    "sum": "Σ",
    ",": "\u202f",
    "!": "",
    "lvert": "abs(",
    "rvert": ")",
}
TABULARS = {
    **dict.fromkeys(("tabular", "longtable", "supertabular", "tblr", "longtblr"), "[{"),
    **dict.fromkeys(("tabularx", "tabular*", "tabulary", "xltabular"), "{[{"),
}
_OTHER_ENVIRONMENTS = {"minipage": "[{", "subfigure": "[{", "subtable": "[{", "adjustbox": "{", "spacing": "{"}


@cache
def _context() -> Any:
    macros = {
        **_SILENT,
        **_WRAPPERS,
        **dict.fromkeys((*REFERENCES, "input", "include", "subfile", "textsuperscript"), "{"),
        **dict.fromkeys(_FRACTIONS, "{{"),
        **dict.fromkeys(_CITATIONS, "*[[{"),
    }
    context = latexwalker.get_default_latex_context_db()
    context.add_context_category(
        "drafts",
        macros=[MacroSpec(name, arguments) for name, arguments in macros.items()],
        environments=[EnvironmentSpec(*each) for each in (TABULARS | _OTHER_ENVIRONMENTS).items()],
        prepend=True,
    )
    return context


@cache
def _converter() -> Any:
    return latex2text.LatexNodes2Text()


def parse(source: str) -> list[Node]:
    nodes: list[Node] = latexwalker.LatexWalker(source, _context(), tolerant_parsing=True).get_latex_nodes()[0]
    return nodes


def macro_of(node: Node) -> str:
    return str(getattr(node, "macroname", ""))


def environment_of(node: Node) -> str:
    return str(getattr(node, "environmentname", ""))


def arguments_of(node: Node) -> list[Node]:
    """Those that were given."""
    return [each for each in getattr(getattr(node, "nodeargd", None), "argnlist", None) or () if each is not None]


def children_of(node: Node) -> list[Node]:
    """What it holds that is printed."""
    if macro_of(node):
        return [] if macro_of(node) in _SILENT else arguments_of(node)[-1:]
    return [each for each in getattr(node, "nodelist", None) or () if each is not None]


def last_argument(node: Node) -> str:
    """As it is written, such as a key or a path."""
    return "".join(each.latex_verbatim() for each in arguments_of(node)[-1:]).strip("{} ")


def is_ampersand(node: Node) -> bool:
    return getattr(node, "specials_chars", "") == "&"


def text_of(nodes: Iterable[Node], *, in_math: bool = False) -> str:
    return "".join(_text(node, in_math) for node in nodes)


def _text(node: Node, in_math: bool) -> str:
    if isinstance(node, latexwalker.LatexCharsNode):
        return str(node.chars).replace("-", "−") if in_math else str(node.chars)
    if isinstance(node, latexwalker.LatexSpecialsNode):
        return " " if node.specials_chars in "&~" else str(_converter().node_to_text(node))
    if macro_of(node):
        return _macro(node, in_math)
    inner = text_of(children_of(node), in_math=in_math or isinstance(node, latexwalker.LatexMathNode))
    # Braces hold a power together, as in 2^{1 + 2}.
    is_compound = in_math and isinstance(node, latexwalker.LatexGroupNode) and any(sign in inner for sign in "+−×/")
    return f"({inner})" if is_compound else inner


def _macro(node: Node, in_math: bool) -> str:
    name, arguments = macro_of(node), arguments_of(node)

    def inside(argument: Node) -> str:
        return text_of(children_of(argument) or [argument], in_math=in_math)

    if name in _SILENT:
        return ""
    if name == "\\" and in_math:
        return " ; "
    if name in _SIGNS:
        return _SIGNS[name]
    if name in REFERENCES:
        return "".join(f"{OPEN_KEY}{key.strip()}{CLOSE_KEY}" for key in last_argument(node).split(","))
    if name in _CITATIONS:
        return "[et al.]"
    if name in _FRACTIONS and len(arguments) == 2:
        return f"(({inside(arguments[0])})/({inside(arguments[1])}))"
    if name in ("sqrt", "textsuperscript") and arguments:
        return f"{'√' if name == 'sqrt' else '^'}({inside(arguments[-1])})"
    if arguments and (name in _WRAPPERS or (name.isalpha() and len(name) > 1)):
        return text_of(arguments[-1:])
    try:
        return str(_converter().node_to_text(node))
    except (IndexError, KeyError, TypeError, AttributeError):
        # The library assumes that a macro has the arguments that it should have.
        return ""
