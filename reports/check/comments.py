"""The student's own Word file, with a comment at each finding and nothing else changed."""

from __future__ import annotations

import io
from collections.abc import Sequence
from typing import Any

from .findings import WRONG, Finding

AUTHOR, INITIALS = "Chapter Four", "C4"


def with_comments(word_file: bytes, findings: Sequence[Finding]) -> bytes | None:
    """None for a file that cannot be written back, such as one with macros or with a damaged part."""
    import zipfile
    import zlib

    import docx
    from docx.opc.exceptions import OpcError
    from docx.oxml.ns import qn
    from docx.text.run import Run

    try:
        document = docx.Document(io.BytesIO(word_file))
    except (OpcError, KeyError, ValueError, SyntaxError, RuntimeError, zipfile.BadZipFile, zlib.error):
        return None
    paragraphs = list(document.element.body.iter(qn("w:p")))
    for finding in sorted(findings, key=lambda each: each.place):
        runs = [Run(run, document) for run in _runs_at(paragraphs[finding.place], finding)]
        lead = "Slip" if finding.level == WRONG else "Question"
        text = "\n".join([f"{lead} at {finding.written}: {finding.message}", *finding.working])
        document.add_comment(runs, text, AUTHOR, INITIALS)
    saved = io.BytesIO()
    document.save(saved)
    return saved.getvalue()


def _runs_at(paragraph: Any, finding: Finding) -> list[Any]:
    """The runs that hold what was written, or else the whole paragraph. No run is split."""
    from docx.oxml.ns import qn

    # Word allows no comment inside a text box.
    paragraph = [paragraph, *paragraph.iterancestors(qn("w:p"))][-1]
    runs = paragraph.xpath("./w:r | ./w:ins/w:r | ./w:hyperlink/w:r") or [paragraph.add_r()]
    texts = ["".join(run.text.split()) for run in runs]
    before, written = ("".join(text.split()) for text in (finding.before.removeprefix("…"), finding.written))
    found = "".join(texts).find(before + written)
    if found < 0:
        return list(runs)
    start, end, holding = found + len(before), 0, []
    for run, text in zip(runs, texts, strict=True):
        end += len(text)
        if end > start and end - len(text) < start + len(written):
            holding.append(run)
    return holding
