"""Takes the mentions of a removed table, figure or equation out of our sentences."""

from __future__ import annotations

import re
from collections.abc import Callable, Iterator, Sequence
from typing import TypeVar

from .sentences import sentences_of

T = TypeVar("T")

# While a sentence is cut, one of these stands for each piece that is not plain text. No text has such characters.
_GONE, _MENTION, _OTHER = "\x01", "\x02", "\x03"
_CUTS = tuple(
    map(
        re.compile,
        (
            # "… correctly (Table 1 and Figure 1)."
            rf" \({_GONE}(?: and {_GONE})*\)",
            rf"(?<=\(){_GONE} and ",
            rf" and {_GONE}(?=\))",
            # "As Table 1 shows, the model …"
            rf"^As {_GONE} shows, ",
            # "Figure 1 shows …, and Figure 2 shows …."
            rf"^{_GONE} [^{_MENTION}]*, and (?={_MENTION})",
            rf", and {_GONE} [^{_MENTION}]*(?=\. ?$)",
            # "Table 1 gives …."
            rf"^{_GONE}[^{_MENTION}]*$",
        ),
    )
)


def without_mentions(
    pieces: Sequence[T | str], is_mention: Callable[[T | str], bool], is_gone: Callable[[T | str], bool]
) -> list[T | str]:
    """A mention that its sentence cannot do without is left, for the student to settle."""
    if not any(map(is_gone, pieces)):
        return list(pieces)

    def stand_in(piece: T | str) -> str:
        if isinstance(piece, str):
            return piece
        return _GONE if is_gone(piece) else _MENTION if is_mention(piece) else _OTHER

    def cut(sentence: Sequence[T | str]) -> Iterator[T | str]:
        letters: list[T | str] = [each for piece in sentence for each in (piece if isinstance(piece, str) else [piece])]
        for pattern in _CUTS:
            if found := pattern.search("".join(map(stand_in, letters))):
                del letters[found.start() : found.end()]
                if found.start() == 0 and letters and isinstance(letters[0], str):
                    letters[0] = letters[0].upper()
        return iter(letters)

    kept = joined_up([each for sentence in sentences_of(pieces) for each in cut(sentence)])
    if kept and isinstance(kept[-1], str):
        kept[-1] = kept[-1].rstrip(" ")
    return [piece for piece in kept if piece]


def joined_up(pieces: Sequence[T | str]) -> list[T | str]:
    """With neighbouring texts as one."""
    whole: list[T | str] = []
    for piece in pieces:
        if whole and isinstance(piece, str) and isinstance(whole[-1], str):
            whole[-1] += piece
        else:
            whole.append(piece)
    return whole
