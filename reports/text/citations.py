"""Citations and reference entries in APA 7 and IEEE style."""

from __future__ import annotations

from functools import cache

from metrics.words import listed

from ..document import Run, Text
from .prose import Cite, italic
from .references import WORKS, Work


class Bibliography:
    """Sets citations as they are met, and so knows exactly which works were cited."""

    def __init__(self, *, ieee: bool) -> None:
        self.ieee = ieee
        self.keys: list[str] = []

    def citation(self, cite: Cite) -> Run:
        self.keys += [key for key in cite.keys if key not in self.keys]
        if self.ieee:
            text = ", ".join(f"[{self.keys.index(key) + 1}]" for key in cite.keys)
            text = f"{_surnames(WORKS[cite.keys[0]], 'and')} {text}" if cite.in_sentence else text
        else:
            text = apa_citation(cite)
        return Run(text, source=",".join(cite.keys))

    def entries(self) -> list[Text]:
        if self.ieee:
            return [(f"[{number}] ", *_ieee_entry(key)) for number, key in enumerate(self.keys, 1)]
        return [apa_entry(key) for key in sorted(self.keys)]


@cache
def apa_citation(cite: Cite) -> str:
    works = [WORKS[key] for key in sorted(cite.keys)]
    if cite.in_sentence:
        return f"{_surnames(works[0], 'and')} ({works[0].year})"
    return "(" + "; ".join(f"{_surnames(work, '&')}, {work.year}" for work in works) + ")"


def _surnames(work: Work, joiner: str) -> str:
    surnames = [person[0] for person in work.people]
    return f"{surnames[0]} et al." if len(surnames) > 2 else f" {joiner} ".join(surnames)


@cache
def apa_entry(key: str) -> Text:
    work = WORKS[key]
    *first, last = (", ".join(person) for person in work.people)
    opening = f"{', '.join([*first, '& ' + last]) if first else last} ({work.year}). "
    link = f" {work.link}" if work.link else ""
    if work.number:
        return f"{work.authors}. ({work.year}). ", italic(work.title), f" ({work.number}).{link}"
    if work.book:
        chapter = f"{opening}{work.title}. In {work.editors} (Eds.), "
        return chapter, italic(work.book), f" (pp. {work.pages}). {work.outlet}.{link}"
    if not work.volume:
        edition = f" ({work.edition} ed.)" if work.edition else ""
        return opening, italic(work.title), f"{edition}. {work.outlet}.{link}"
    title = work.title if work.title.endswith("?") else work.title + "."
    issue = f"({work.issue})" if work.issue else ""
    place = work.pages or f"Article {work.article}"
    return f"{opening}{title} ", italic(work.outlet), ", ", italic(work.volume), f"{issue}, {place}.{link}"


@cache
def _ieee_entry(key: str) -> Text:
    work = WORKS[key]
    ending = f", doi: {work.doi}." if work.doi else f". [Online]. Available: {work.url}" if work.url else "."
    if work.number:
        return italic(work.title), f", {work.number}, {work.year}{ending}"
    authors = listed(", ".join([f"{initials} {surname}", *suffix]) for surname, initials, *suffix in work.people)
    if work.book:
        rest = f", {work.editors.replace('&', 'and')}, Eds. {work.outlet}, {work.year}, pp. {work.pages}{ending}"
        return f"{authors}, “{work.title.replace('“', '‘').replace('”', '’')},” in ", italic(work.book), rest
    if not work.volume:
        edition = f", {work.edition} ed" if work.edition else ""
        return f"{authors}, ", italic(work.title), f"{edition}. {work.outlet}, {work.year}{ending}"
    title = work.title if work.title.endswith("?") else work.title + ","
    place = f"{'pp.' if '–' in work.pages else 'p.'} {work.pages}" if work.pages else f"Art. no. {work.article}"
    issue = f", no. {work.issue}" if work.issue else ""
    return f"{authors}, “{title}” ", italic(work.outlet), f", vol. {work.volume}{issue}, {place}, {work.year}{ending}"
