"""Small pieces of English that messages and chapters share."""

from __future__ import annotations

import re
import unicodedata
from collections.abc import Iterable

ISOLATE, END_ISOLATE = "\u2068", "\u2069"
_WORDS = ("zero", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine")
_BARE_LABEL = re.compile(r"[-+−]?[\d.,]+|.|yes|no|true|false|none|n/?a", re.IGNORECASE)
_PLURALS = (
    (r"\bperson$", "people"),
    (r"\bchild$", "children"),
    (r"\b(wo)?man$", r"\1men"),
    (r"(fish|series|species|news|data|footage)$", r"\1"),
    (r"sis$", "ses"),
    (r"leaf$", "leaves"),
    (r"(mango|tomato|potato)$", r"\1es"),
    (r"(?<=[^aeiou])y$", "ies"),
    (r"(s|x|z|ch|sh)$", r"\1es"),
)
_SINGULARS = (
    (r"\bpeople$", "person"),
    (r"\bchildren$", "child"),
    (r"\b(wo)?men$", r"\1man"),
    (r"(series|species|news)$", r"\1"),
    (r"leaves$", "leaf"),
    (r"(diagnos|analys|thes)es$", r"\1is"),
    (r"(movie|cookie|selfie|calorie|\b[pt]ie)s$", r"\1"),
    (r"ies$", "y"),
    (r"(mango|tomato|potato|ss|x|ch|sh|[^aeo]us|lens|iris|canvas)es$", r"\1"),
    (r"s$", ""),
)
# As in glass, virus, diagnosis and lens.
_SINGULAR_IN_S = re.compile(r"(ss|[^n]us|sinus|sis|iris|lens|\bgas|canvas|atlas|bias)$")
NO_BREAK = "\u00a0"
# Parts the thousands where the comma is the decimal mark.
NARROW_SPACE = "\u202f"
RIGHT_TO_LEFT = re.compile("[\u0590-\u08ff\ufb1d-\ufdff\ufe70-\ufefc]")
RIGHT_TO_LEFT_WORDS = re.compile(f"({RIGHT_TO_LEFT.pattern}+(?: {RIGHT_TO_LEFT.pattern}+)*)")
_NEEDS_FENCE = re.compile(rf"{RIGHT_TO_LEFT.pattern}|\d[.,]|[.,]\d|\bcases?\b")


def isolated(name: str) -> str:
    """A user's name for something, fenced where it could reorder the sentence or be taken for our own words."""
    return f"{ISOLATE}{name}{END_ISOLATE}" if _NEEDS_FENCE.search(name) else name


def unfenced(text: str) -> str:
    """Once the numbers are set, only right-to-left letters still need their fences."""
    if ISOLATE not in text or RIGHT_TO_LEFT.search(text):
        return text
    return text.replace(ISOLATE, "").replace(END_ISOLATE, "")


def as_plain(text: str) -> str:
    """For programs, terminals and plain-text formats: no isolates, and ordinary spaces."""
    return text.replace(ISOLATE, "").replace(END_ISOLATE, "").replace(NO_BREAK, " ")


def class_name(label: str, kind: str = "Class") -> str:
    """A label that reads as a name in a sentence: 1 becomes Class 1."""
    if label in ("Positive", "Negative"):
        return label.lower()
    return f"{kind}{NO_BREAK}{isolated(label)}" if _BARE_LABEL.fullmatch(label) else isolated(label)


def shortened(text: str, longest: int) -> str:
    return text if len(text) <= longest else text[: longest - 1] + "…"


def quoted(text: str, longest: int = 40) -> str:
    """A user's text for a message, cut to a readable length."""
    return f"“{isolated(shortened(text, longest))}”"


def spelled(count: int) -> str:
    return _WORDS[count] if count < 10 else f"{count:,}"


def counted(count: int, noun: str, plural: str = "") -> str:
    return f"{count:,} {noun if count == 1 else plural or noun + 's'}"


def amount(count: int, noun: str, plural: str = "") -> str:
    """As in "no cases", "one case" and "12 cases"."""
    return f"{spelled(count) if count else 'no'} {noun if count == 1 else plural or noun + 's'}"


def was(count: int) -> str:
    return "was" if count == 1 else "were"


def listed(items: Iterable[str], most: int = 6, joiner: str = "and") -> str:
    """Items as "A, B, and C", or the first of many and how many are left."""
    shown = list(items)
    if len(shown) > most:
        shown[most - 1 :] = [f"{len(shown) - most + 1:,} others"]
    if len(shown) <= 2:
        return f" {joiner} ".join(shown)
    return f"{', '.join(shown[:-1])}, {joiner} {shown[-1]}"


def named(names: Iterable[str], most: int = 6, joiner: str = "and") -> str:
    return listed(map(isolated, names), most, joiner)


def in_mid_sentence(name: str) -> str:
    """A word loses its capital, but an abbreviation such as MCC, F1 or IoU does not."""
    return name[0].lower() + name[1:] if re.match(r"\w[a-z]+(?![A-Za-z])", name) else name


def capitalised(text: str) -> str:
    return text[:1].upper() + text[1:]


def with_unit(number: str, unit: str) -> str:
    """As in 30 kg, 30% and ₱30."""
    if len(unit) == 1 and unicodedata.category(unit) == "Sc":
        return re.sub(r"(?=\d)", unit, number, count=1)
    return f"{number}{'' if unit in ('', '%') else ' '}{isolated(unit)}"


def plural(noun: str) -> str:
    return _with_ending(noun, _PLURALS) or f"{noun}s"


def both_forms(noun: str) -> tuple[str, str]:
    """The singular and the plural, from either: "image" or "images", "photo of leaves" or "photos of leaves"."""
    head, of, rest = noun.partition(" of ")
    singular = "" if _SINGULAR_IN_S.search(head) else _with_ending(head, _SINGULARS)
    one, many = (singular, head) if singular else (head, plural(head))
    return one + of + rest, many + of + rest


def _with_ending(noun: str, endings: Iterable[tuple[str, str]]) -> str:
    """By the first of the endings that fits; empty if none does."""
    return next((re.sub(ending, new, noun) for ending, new in endings if re.search(ending, noun)), "")
