"""The rules of style that every section keeps, and the smallest inputs that strain them."""

import re

from reports.document import Equation, Figure, Paragraph, Run, Table, plain
from reports.text.citations import apa_entry
from tests.support import as_csv

TINY = [
    ("scores", {"text": as_csv(actual=[1, 0], score=[0.5, 0.5])}),
    ("scores", {"text": as_csv(actual=[1, 0, 1], score=[1, 0, 0]), "threshold": 7}),
    ("scores", {"text": as_csv(actual="aab", p_a=[1, 0, 0.2], p_b=[0, 1, 0.3], p_c=[0, 0, 0.5])}),
    ("compare", {"text": as_csv(actual=[1, 0], a=[1, 0], b=[1, 0])}),
    ("compare", {"text": as_csv(actual=[1, 0], a=[0.9, 0.1], b=[3.5, 3.5])}),
    ("compare", {"matrix": ["1,0;0,0", "0,2;0,5"]}),
    ("regression", {"text": as_csv(actual=[0, 0], predicted=[0, 0]), "predictors": 5}),
    ("regression", {"text": as_csv(actual=[1e-300, 1e100], predicted=[1e100, -1e100], fold=[1, 2])}),
    ("clustering", {"text": as_csv(x=[1.5, 1.5], cluster=[1, 1], actual="aa")}),
    ("clustering", {"text": as_csv(x=[1.5, 1.5, 1.5], k1=[1, 1, 1], k2=[1, 2, 2], k3=[3, 1, 2])}),
    ("ranking", {"text": "0", "k": 1, "undefined": "skip"}),
    ("ranking", {"text": "0 0\n0 0 0 1", "k": 2}),
]


def check_style(document):
    """The rules of APA style that hold for every chapter."""
    said, cited = "", set()
    for block in document.blocks:
        if isinstance(block, Paragraph) and block.role == "body":
            text = plain(block.text).replace("\u00a0", " ")
            assert text[0].isupper() and text[-1] in ".]", text
            assert not re.search(
                r"\. \d|\. [a-z]|  | [,;]|\.\.|\bNone\b(?! happened)|\bnan\b|\binf\b|\bone \w*(cases|errors|rows)",
                text.replace("et al. ", ""),
            ), text
            said += text
        elif isinstance(block, Table | Figure | Equation):
            assert re.search(rf"{type(block).__name__} {block.number}\b", said), f"{block} is not mentioned first"
        if isinstance(block, Table):
            assert all(map(plain, block.header)) and {len(row) for row in block.rows} == {len(block.header)}
            has_dash = any(plain(cell) == "—" for row in block.rows for cell in row)
            assert not has_dash or re.search("dash|No interval", plain(block.below[0].text)), block.title
        texts = (
            [block.text]
            if isinstance(block, Paragraph)
            else [cell for row in getattr(block, "rows", ()) for cell in row]
        )
        cited |= {
            key
            for text in texts
            for run in text
            if isinstance(run, Run) and run.source
            for key in run.source.split(",")
        }
    listed = [block.text for block in document.blocks if isinstance(block, Paragraph) and block.role == "reference"]
    assert listed == [apa_entry(key) for key in sorted(cited)]
