"""What a cell showed, as it finally stood on the screen."""

from __future__ import annotations

import ast
import base64
import re
from dataclasses import dataclass, field
from typing import Any

from inputs.blocks.grid import Grid, Layout
from inputs.blocks.layouts.html import as_text, frames_in
from inputs.blocks.marks import ESCAPE_CODE

_ESCAPE = re.compile(ESCAPE_CODE)
# A warning quotes the line of code that caused it.
_WARNING = re.compile(r"(?m)^[^\n]{1,300}:\d+: \w*Warning: .*\n?(?:  \S.*\n?)?")
_ONLY_A_BAR = re.compile(r"(?m)^[^\n|\d]{0,80} *\d{1,3}%\|[^|\n]*\| *\S+ \[[^\],\n]*,[^\],\n]*\] *$\n?")
_BAR_WITH_HEADINGS = re.compile(r"(?i)map|class")
_OBJECT = re.compile(r"\[?<[A-Za-z][^\n]*>\]?|Text\([^\n]*\)")
# A text of several lines that was shown, and not printed.
_ESCAPED = re.compile(r"'(?:[^'\\\n]|\\[ntr\\'])*+'")
# A progress bar or a button, whose text is only its repr.
_WIDGET = "application/vnd.jupyter.widget-view+json"
# Before nbformat 4, an output held these itself, under the short name.
_OLD_KEYS = {"text": "text/plain", "html": "text/html", "png": "image/png", "jpeg": "image/jpeg"}


@dataclass
class Shown:
    texts: list[str] = field(default_factory=list)
    tables: list[list[list[str]]] = field(default_factory=list)
    pictures: list[bytes] = field(default_factory=list)
    # The table that a text shows, by the text's place in `texts`.
    table_of_text: dict[int, list[list[str]]] = field(default_factory=dict)

    @property
    def text(self) -> str:
        return "\n".join(text.strip("\n") for text in self.texts if text.strip())

    @property
    def frames(self) -> tuple[Grid, ...]:
        frames = []
        start = 0
        for place, text in enumerate(self.texts):
            end = start + (text.strip("\n").count("\n") + 1 if text.strip() else 0)
            if (rows := self.table_of_text.get(place)) and end > start:
                numbers = [min(number, end) for number in range(start + 1, start + 1 + len(rows))]
                frames.append(Grid(rows, numbers, Layout.HTML, range(start, end)))
            start = end
        return tuple(frames)


def joined(value: Any) -> str:
    """A notebook keeps text as one string or as a list of lines."""
    if isinstance(value, list):
        return "".join(line for line in value if isinstance(line, str))
    return value if isinstance(value, str) else ""


def shown_by(outputs: list[dict[str, Any]]) -> Shown:
    """Errors are left out, since a traceback quotes the code."""
    shown = Shown()
    # One printed line can arrive in several outputs, with a warning between them.
    streams: dict[str, list[str]] = {}

    def flush() -> None:
        shown.texts += [_on_screen("".join(parts)) for parts in streams.values()]
        streams.clear()

    for output in outputs:
        kind = output.get("output_type")
        if kind == "stream":
            name = str(output.get("name") or output.get("stream"))
            if name not in streams or all(parts[-1].endswith("\n") for parts in streams.values()):
                flush()
            streams.setdefault(name, []).append(joined(output.get("text")))
        elif kind in ("execute_result", "display_data", "pyout"):
            flush()
            data = output.get("data")
            _display(
                data if isinstance(data, dict) else {new: output.get(old) for old, new in _OLD_KEYS.items()}, shown
            )
    flush()
    return shown


def _display(data: dict[str, Any], shown: Shown) -> None:
    if picture := joined(data.get("image/png") or data.get("image/jpeg")):
        shown.pictures += _decoded(picture)
        return
    if _WIDGET in data:
        return
    plain = _on_screen(_unescaped(joined(data.get("text/plain"))))
    is_object = bool(_OBJECT.fullmatch(plain.strip()))
    frames = frames_in(joined(data.get("text/html")))
    shown.tables += frames
    if frames and (is_object or not plain.strip() or "..." in plain or "\\\n" in plain):
        shown.table_of_text |= dict(enumerate(frames, len(shown.texts)))
        shown.texts += [f"{as_text(frame)}\n " for frame in frames]
    elif markdown := joined(data.get("text/markdown")):
        shown.texts.append(markdown)
    elif not is_object:
        # Colab shows a Series as a table too, but only its text has its name.
        if len(frames) == 1 and "dtype: " not in plain:
            shown.table_of_text[len(shown.texts)] = frames[0]
        shown.texts.append(plain)


def _unescaped(text: str) -> str:
    if "\\n" not in text or not _ESCAPED.fullmatch(text):
        return text
    try:
        return str(ast.literal_eval(text))
    except (SyntaxError, ValueError):
        return text


def _decoded(picture: str) -> list[bytes]:
    try:
        return [base64.b64decode(picture)]
    except ValueError:
        return []


def _on_screen(text: str) -> str:
    """A progress bar redraws its line, so only the last drawing counts."""
    text = _ESCAPE.sub("", text)
    if "\r" in text or "\b" in text:
        lines = text.replace("\b", "\r").split("\n")
        text = "\n".join(line.rstrip("\r ").rpartition("\r")[2] for line in lines)
    if "%|" in text:
        text = _ONLY_A_BAR.sub(lambda bar: bar[0] if _BAR_WITH_HEADINGS.search(bar[0]) else "", text)
    return _WARNING.sub("", text) if "Warning: " in text else text
