import io

import docx

from inputs.files.file import File
from tasks.check.review import review


def table(*rows, caption=""):
    """Markdown, from rows such as "Farmers | 45 | 75%"."""
    head, *body = rows
    rule = "|".join(["---"] * (head.count("|") + 1))
    return f"{caption}\n\n" + "".join(f"| {row} |\n" for row in (head, rule, *body)) + "\n"


def outcome(text, name="draft.md", data=()):
    return review(File("file", name, text if isinstance(text, bytes) else text.encode()), data).outcome


def found(text, name="draft.md", data=()):
    """Each finding as "written → right", with a question mark for a question."""
    findings = outcome(text, name, data).findings
    return [f"{each.written} → {each.right}{'?' if each.level == 'question' else ''}" for each in findings]


def word(*parts, change=None):
    """A Word file of paragraphs, and of tables as lists of rows. `change` may edit it before it is saved."""
    document = docx.Document()
    for part in parts:
        if isinstance(part, str):
            document.add_paragraph(part)
            continue
        rows = [row.split("|") for row in part]
        for row, texts in zip(document.add_table(len(rows), len(rows[0])).rows, rows, strict=True):
            for cell, text in zip(row.cells, texts, strict=True):
                cell.text = text.strip()
    if change:
        change(document)
    saved = io.BytesIO()
    document.save(saved)
    return saved.getvalue()
