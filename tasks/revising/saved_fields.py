"""The values in a chapter file's JSON: each is checked as it is read, and a refusal names its place."""

from __future__ import annotations

import re
from collections.abc import Mapping
from dataclasses import asdict
from typing import Any

from inputs.text import clean, visible
from metrics.errors import InputError, TooMuchError
from metrics.limits import LONGEST_OWN_TEXT
from metrics.notice import Notice
from metrics.study.origin import Origin
from metrics.words import quoted
from reports.revising.revision import LIVE_KINDS, Live, Move, Revision

from ..core.parameters import Parameters

_HALF_CHARACTER = re.compile("[\ud800-\udfff]")
_SECTION_KEY = re.compile(r"[\w-]{0,64}", re.ASCII)


def damaged(cause: str) -> InputError:
    return InputError("file", f"The chapter file is damaged: {cause}. Open another copy, or save the chapter again.")


def read_object(content: object, what: str) -> Mapping[str, object]:
    """A null is as good as left out."""
    if not isinstance(content, dict):
        raise damaged(f"{what} must be an object, in braces")
    return {read_text(name, what): value for name, value in content.items() if value is not None}


def read_list(content: object, what: str) -> list[object]:
    if not isinstance(content, list):
        raise damaged(f"{what} must be a list")
    return content


def read_text(content: object, what: str) -> str:
    if not isinstance(content, str):
        raise damaged(f"{what} must be text, in quotation marks")
    # A browser can cut an emoji in two, which is no reason to lose a chapter.
    return _HALF_CHARACTER.sub("\ufffd", content)


def read_line(content: object, what: str) -> str:
    return clean(read_text(content, what))


def read_key(content: object, what: str) -> str:
    key = read_text(content, what)
    if not _SECTION_KEY.fullmatch(key):
        raise damaged(f"{what} may have only letters, digits and hyphens, and at most 64")
    return key


def read_lists(content: object, what: str) -> dict[str, list[str]]:
    lists = {}
    for name, given in read_object(content, what).items():
        where = f"{quoted(clean(name))} in {what}"
        lists[name] = [read_text(each, where) for each in (given if isinstance(given, list) else [given])]
    return lists


def read_answers(content: object, what: str) -> dict[str, str]:
    answers = read_object(content, what).items()
    return {prompt: visible(read_text(answer, f"each of the {what}")).strip() for prompt, answer in answers}


def read_origin(content: object, what: str) -> Origin:
    given = read_object(content, what)

    def numbers(name: str, count: int) -> Any:
        found = given.get(name)
        if found is None:
            return None
        if not isinstance(found, list) or len(found) != count or any(type(each) is not int for each in found):
            raise damaged(f"“{name}” in {what} must be a list of {count} whole numbers")
        return tuple(found)

    cell = given.get("cell")
    if cell is not None and not isinstance(cell, int):
        raise damaged(f"“cell” in {what} must be a whole number")
    file, sheet, key = (read_line(given.get(name, ""), f"“{name}” in {what}") for name in ("file", "sheet", "key"))
    quote = read_text(given.get("quote", ""), f"“quote” in {what}")
    return Origin(file, cell, sheet, key, numbers("lines", 2), numbers("box", 4), quote)


def read_note(content: object, what: str) -> Notice:
    given = read_object(content, what)
    code, message = (read_text(given.get(name, ""), f"“{name}” in {what}") for name in ("code", "message"))
    return Notice(code, message)


def read_revisions(content: object) -> dict[str, Revision]:
    revisions = read_object(content, "“revisions”").items()
    return {key: _read_revision(each, f"the revision {quoted(clean(key))}") for key, each in revisions}


def _read_revision(content: object, what: str) -> Revision:
    given = read_object(content, what)
    text = given.get("text", [])
    pieces = [text] if isinstance(text, str) else read_list(text, f"“text” of {what}")
    revision = Revision(
        tuple(_read_piece(each, f"each piece of {what}") for each in pieces),
        is_removed=given.get("removed") is True,
        seen=read_line(given.get("seen", ""), f"“seen” of {what}"),
        label=read_line(given.get("label", ""), f"“label” of {what}"),
        is_of_example=given.get("example") is True,
    )
    if len(revision.plain) > LONGEST_OWN_TEXT:
        raise TooMuchError("file", f"A text of yours has over {LONGEST_OWN_TEXT:,} characters. Divide it in two.")
    return revision


def _read_piece(content: object, what: str) -> str | Live:
    if isinstance(content, str):
        return visible(read_text(content, what))
    given = read_object(content, what)
    live = Live(*(visible(read_text(given.get(name, ""), f"“{name}” of {what}")) for name in Live._fields))
    if live.kind not in LIVE_KINDS:
        raise damaged(f"“kind” of {what} must be one of {', '.join(LIVE_KINDS)}")
    return live


def read_moves(content: object) -> tuple[Move, ...]:
    what = "each of the “moves”"
    moves = (read_object(each, what) for each in read_list(content, "“moves”"))
    return tuple(Move(*(read_text(each.get(name), f"“{name}” of {what}") for name in Move._fields)) for each in moves)


def filled(fields: Mapping[str, Any]) -> dict[str, Any]:
    """Without the empty ones, which a file leaves out."""
    return {name: value for name, value in fields.items() if value}


def parameters_json(parameters: Parameters) -> dict[str, str | list[str]]:
    given = {name: parameters.typed(name) for name in parameters.names}
    return {name: texts[0] if len(texts) == 1 else list(texts) for name, texts in given.items() if texts}


def origin_json(origin: Origin) -> dict[str, Any]:
    return filled({name: list(each) if isinstance(each, tuple) else each for name, each in asdict(origin).items()})


def note_json(note: Notice) -> dict[str, str]:
    """Its other readings need the source, which is not kept."""
    return {"code": note.code, "message": note.message}


def piece_json(piece: str | Live) -> str | dict[str, str]:
    return piece if isinstance(piece, str) else piece._asdict()


def revision_json(revision: Revision) -> dict[str, Any]:
    return filled(
        {
            "text": list(map(piece_json, revision.text)),
            "removed": revision.is_removed,
            "seen": revision.seen,
            "label": revision.label,
            "example": revision.is_of_example,
        }
    )
