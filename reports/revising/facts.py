"""The results and names that a section's text may hold, each under a key that a rename leaves alone."""

from __future__ import annotations

import hashlib
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Literal, NamedTuple, TypeAlias

from metrics.analysis import Analysis
from metrics.result import Result
from metrics.scope import WHOLE
from metrics.study.origin import Origin
from metrics.words import as_plain, class_name, isolated

from ..draft import in_title_case, without_article
from ..settings import Settings
from ..text.prose import Name

NameKind: TypeAlias = Literal["model", "class", "set"]
# Ends the id of a name as a title spells it.
IN_TITLE = "^"


def digest(*things: object) -> str:
    return hashlib.blake2b(repr(things).encode(errors="replace"), digest_size=5).hexdigest()


@dataclass(frozen=True)
class SectionFacts:
    """The student's own material has no `analysis`. `before_renaming` gives a name's first form, by kind and name."""

    key: str
    title: str = ""
    analysis: Analysis | None = None
    settings: Settings | None = None
    sources: Sequence[Origin] = ()
    # What else decides what we say of it, such as the metric that ranks the models.
    choices: tuple[object, ...] = ()
    before_renaming: Callable[[NameKind, str], str] = lambda kind, name: name

    def _id(self, kind: NameKind, name: str) -> str:
        return f"{kind}:{self.before_renaming(kind, name).casefold()}"

    @cached_property
    def results(self) -> dict[str, Result]:
        return {self._key_of(each): each for each in self.analysis.results} if self.analysis else {}

    def _key_of(self, result: Result) -> str:
        if result.scope == WHOLE:
            return f"{self.key}/{result.id}"
        model, label, fold, group, versus = result.scope
        models = [each and self._id("model", each) for each in (model, versus)]
        scope = digest(models, label and self._id("class", label), fold, group and self._id("set", group))
        return f"{self.key}/{result.id}/{scope}"

    @cached_property
    def names(self) -> list[Name]:
        if not (self.analysis and self.settings):
            return []
        return [name for name in self._names(self.analysis, self.settings) if name]

    def _names(self, analysis: Analysis, settings: Settings) -> Iterator[Name]:
        yield Name(isolated(without_article(settings.model)), f"model@{self.key}")
        data_name = without_article(settings.data_name)
        yield Name(isolated(data_name), f"set@{self.key}")
        yield Name(isolated(in_title_case(data_name)), f"set@{self.key}{IN_TITLE}")
        scopes = dict.fromkeys(result.scope for result in analysis.results)
        for model in dict.fromkeys(each for scope in scopes for each in (scope.model, scope.versus) if each):
            yield Name(isolated(model), self._id("model", model))
        for group in dict.fromkeys(scope.group for scope in scopes if scope.group):
            yield Name(isolated(group), self._id("set", group))
        for label in dict.fromkeys([*analysis.labels, *(scope.label for scope in scopes if scope.label)]):
            yield Name(class_name(label), self._id("class", label))
            if class_name(label, "Cluster") != class_name(label):
                yield Name(class_name(label, "Cluster"), f"cluster:{label}")
        terms = settings.conventions.terms
        for name_id, noun in (("noun", terms.case), ("nouns", terms.cases)):
            yield Name(noun, name_id)
            yield Name(in_title_case(noun), name_id + IN_TITLE)

    @cached_property
    def fingerprint(self) -> str:
        """It changes with the data and the choices, and not with a name, the depth or the decimals."""
        values = sorted((key, f"{result.value:.9g}" if result.value else "") for key, result in self.results.items())
        return digest(values, self.analysis and self.analysis.n, self.choices)


class Fact(NamedTuple):
    key: str
    result: Result
    section: SectionFacts

    @property
    def owners(self) -> list[str]:
        """The model, class or set that it is of, as far as its section does not say."""
        model, label, fold, group, versus = self.result.scope
        return [each for each in (group, model, versus, label and as_plain(class_name(label)), fold) if each]


@dataclass(frozen=True)
class Facts:
    """Of one section, or of all for the parts that the chapter adds itself."""

    sections: Sequence[SectionFacts] = ()

    @property
    def results(self) -> Iterator[Fact]:
        return (Fact(key, result, each) for each in self.sections for key, result in each.results.items())

    @cached_property
    def names(self) -> dict[str, Name]:
        """By id. Where two read alike, the earlier is the one that a text is taken to mean."""
        names: dict[str, Name] = {}
        for section in self.sections:
            for name in section.names:
                names.setdefault(name.id, name)
        return names

    @cached_property
    def fingerprint(self) -> str:
        with_data = [each for each in self.sections if each.analysis] or self.sections
        return digest(sorted(each.fingerprint for each in with_data))

    @property
    def is_illustrative(self) -> bool:
        marks = [each.settings.is_illustrative for each in self.sections if each.settings]
        return bool(marks) and all(marks)
