"""Between our text and the student's: what they start from, and how its live pieces are filled in again."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple, cast, get_args

from metrics.words import RIGHT_TO_LEFT, RIGHT_TO_LEFT_WORDS, isolated

from ..document import Run
from ..text.citations import apa_citation
from ..text.prose import Cite, Form, Name, Phrase, Ref, Value, flat
from ..text.references import WORKS
from .blocks import scope_of
from .facts import Fact, Facts, digest
from .linking import Linker
from .mentions import joined_up, without_mentions
from .revision import Live, Wording
from .sentences import Number, sentences_of, shape_of, slots_of, taken_apart, without_fences

# Between two paragraphs of a phrase.
BREAK = "\n"
# The key of a highlight that stands for a live piece which can no longer be filled in.
STALE = "stale"
_IN_SENTENCE = "in-sentence"
_SYMBOL_STYLES = ("italic", "bold", "sub", "sup")


def own_words(text: str) -> Phrase:
    """Fenced, so that no setting rewrites a number in them.

    A fence takes its direction from its first letter, so a right-to-left name among other words has its own.
    """
    if 2 * len(RIGHT_TO_LEFT.findall(text)) > sum(map(str.isalpha, text)):
        return flat(isolated(text))
    return flat(map(isolated, RIGHT_TO_LEFT_WORDS.split(text)))


class ValueKey(NamedTuple):
    """The ways to find a number again: its slot in one of our texts, its result, and the data that it was true of."""

    text: str = ""
    slot: str = ""
    result: str = ""
    form: str = ""
    data: str = ""

    def __str__(self) -> str:
        return "|".join(self)

    @classmethod
    def of(cls, key: str) -> ValueKey:
        return cls(*key.split("|")[: len(cls._fields)])


@dataclass(frozen=True)
class OurText:
    """A paragraph, caption, note or heading as we word it for today's data."""

    section: int
    phrase: Phrase
    facts: Facts

    @cached_property
    def sentences(self) -> list[list[str | Run | Cite | Ref]]:
        return sentences_of(taken_apart(self.phrase, self.facts.names.values()))

    @cached_property
    def numbers(self) -> dict[str, Number | Value]:
        return dict(slots_of(self.sentences))

    @property
    def seen(self) -> str:
        return f"{self.facts.fingerprint} {digest(*map(shape_of, self.sentences))}"

    def has_changed_since(self, seen: str) -> bool:
        """Whether new data made us say something else. Another depth or name alone is no such change."""
        return bool(seen) and not {*seen.split()} & {*self.seen.split()}


@dataclass(frozen=True)
class LiveText:
    """`targets` are the tables, figures and equations that are in the document, and `prompts` go by their slots."""

    ours: Mapping[str, OurText]
    targets: Mapping[str, Ref]
    keys_of_refs: Mapping[tuple[int, Ref], str]
    prompts: Mapping[str, Run]
    facts_of: Callable[[str], Facts]
    whole: Facts

    def to_reword(self, key: str) -> Wording:
        """Our text, with all that may change as live pieces."""
        ours = self.ours[key]
        linker = Linker(ours.facts)
        slots = iter(ours.numbers)
        pieces: list[str | Live] = []
        for sentence in ours.sentences:
            for piece in sentence:
                if isinstance(piece, Number | Value):
                    found = ValueKey(key, next(slots), data=ours.facts.fingerprint)
                    if len(links := linker.links(piece, sentence)) == 1:
                        found = found._replace(result=links[0].fact.key, form=links[0].form)
                    pieces.append(Live("value", str(found), str(piece)))
                else:
                    pieces.append(self._as_live(piece, ours.section))

        def is_mention(piece: str | Live) -> bool:
            return isinstance(piece, Live) and piece.kind == "mention"

        def is_gone(piece: str | Live) -> bool:
            return isinstance(piece, Live) and is_mention(piece) and piece.key not in self.targets

        return tuple(joined_up(without_mentions(pieces, is_mention, is_gone)))

    def _as_live(self, piece: str | Run | Cite | Ref, section: int) -> str | Live:
        if isinstance(piece, Name):
            return live_name(piece)
        if isinstance(piece, str):
            return piece
        if isinstance(piece, Ref):
            return Live("mention", self.keys_of_refs[section, piece], f"a {piece.kind}")
        if isinstance(piece, Cite):
            keys = [*piece.keys, _IN_SENTENCE] if piece.in_sentence else piece.keys
            return Live("citation", " ".join(keys), apa_citation(piece))
        text = without_fences(piece.text)
        if piece.prompt:
            return Live("prompt", piece.slot, text)
        styles = [style for style, is_on in (("italic", piece.italic), ("bold", piece.bold)) if is_on]
        style = " ".join([*styles, piece.script]).strip()
        return Live("symbol", style, text) if style else text

    def filled(self, key: str, wording: Wording) -> Phrase:
        """The student's text for today's data. What cannot be filled in is highlighted, never printed as true."""
        return flat(self._pieces(scope_of(key), wording))

    def _pieces(self, scope: str, wording: Wording) -> Iterator[str | Run | Cite | Ref | Phrase]:
        for piece in wording:
            if isinstance(piece, str):
                first, *further = piece.split(BREAK)
                yield own_words(first)
                yield from ((BREAK, *own_words(line)) for line in further)
            elif (found := self.look_up(scope, piece)) is not None:
                yield found
            else:
                yield stale(piece.text)

    def look_up(self, scope: str, live: Live) -> str | Run | Cite | Ref | None:
        match live.kind:
            case "value":
                return self._value(ValueKey.of(live.key), live.text)
            case "name":
                return self.facts_of(scope).names.get(live.key)
            case "mention":
                return self.targets.get(live.key)
            case "prompt":
                return self.prompts.get(live.key, "")
            case "citation":
                keys = tuple(each for each in live.key.split() if each in WORKS)
                return Cite(keys, _IN_SENTENCE in live.key) if keys else None
        is_italic, is_bold, is_low, is_high = (style in live.key for style in _SYMBOL_STYLES)
        return Run(" ".join(live.text.split(BREAK)), is_italic, is_bold, "sub" if is_low else "sup" if is_high else "")

    @cached_property
    def results(self) -> dict[str, Fact]:
        return {fact.key: fact for fact in self.whole.results}

    def as_of_today(self, value: Live, text: str) -> Live:
        """A number with today's text, and so true of today's data."""
        key = ValueKey.of(value.key)
        return Live("value", str(key._replace(data=self.facts_of(scope_of(key.text)).fingerprint)), str(text))

    def _value(self, key: ValueKey, as_it_was: str) -> str | None:
        ours = self.ours.get(key.text)
        if ours and key.slot in ours.numbers:
            return ours.numbers[key.slot]
        if key.result in self.results and key.form in get_args(Form):
            return Value(self.results[key.result].result, cast("Form", key.form)) or None
        if key.data == self.facts_of(scope_of(key.text)).fingerprint:
            return Number(" ".join(as_it_was.split(BREAK)))
        return None


def live_name(name: Name) -> Live:
    return Live("name", name.id, without_fences(name))


def live_result(fact: Fact) -> Live:
    return Live("value", str(ValueKey(result=fact.key, form="sentence")), str(Value(fact.result)))


def stale(text: str) -> Run:
    return Run(f"[Out of date: {isolated(' '.join(text.split()))}]", prompt=True, key=STALE)


def is_stale(piece: object) -> bool:
    return isinstance(piece, Run) and piece.key == STALE
