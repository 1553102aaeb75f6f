"""The names of a project's models, where the data itself gave none, and titles that tell its sections apart."""

from __future__ import annotations

from collections import Counter
from collections.abc import Callable, Sequence
from dataclasses import replace
from operator import attrgetter
from pathlib import PurePosixPath

from metrics.vocabulary.models import model_named

from .candidate import CandidateSection
from .naming import as_written, is_one_name, is_short_for, run_name, telling_words
from .picture_filter import is_picture_name

_MOST_FILES_OF_A_MODEL = 8


def with_model_names(finds: Sequence[CandidateSection]) -> list[CandidateSection]:
    """A folder or a notebook is often called after the whole study, so its name counts only beside others."""
    routes = [PurePosixPath(find.path) for find in finds if find.is_of_one_model]
    sizes = Counter(route.parent for route in set(routes))
    folders = {folder for folder, size in sizes.items() if size <= _MOST_FILES_OF_A_MODEL}
    has_notebooks = len({route for route in routes if route.suffix == ".ipynb"}) > 1

    def named(find: CandidateSection) -> CandidateSection:
        route = PurePosixPath(find.path)
        own_names = (find.parameters.value("sheet"), route.stem)
        model = find.evidence.context.model or next(filter(None, map(model_named, own_names)), "")
        is_telling = has_notebooks or route.suffix != ".ipynb"
        nickname = next(filter(None, map(telling_words, own_names)), "") if is_telling else ""
        nickname = ("" if model else _from_heading(find, finds)) or nickname
        if not model and not nickname:
            model = next(filter(None, map(model_named, reversed(route.parts[:-1]))), "")
            has_siblings = any(other != route.parent and other.parent == route.parent.parent for other in folders)
            nickname = telling_words(route.parent.name) if has_siblings and route.parent in folders else ""
            if run := run_name(route.parent, sizes):
                model, nickname = "", f"{as_written(model)} {run}".strip()
        return replace(find, model=as_written(model), nickname=nickname)

    return [named(find) if find.is_of_one_model else find for find in finds]


def _from_heading(find: CandidateSection, finds: Sequence[CandidateSection]) -> str:
    """A picture's title is its own. A heading above a file's only result may be that of the whole study."""
    headings = {other.evidence.context.caption for other in finds if other.path == find.path} - {""}
    return telling_words(find.evidence.context.caption) if len(headings) > 1 or is_picture_name(find.path) else ""


def with_full_names(finds: Sequence[CandidateSection]) -> list[CandidateSection]:
    """history_mobilenet.csv is of MobileNetV2, if that is the only MobileNet and has no history of its own."""
    kept = [find for find in finds if find.is_kept]

    def in_full(find: CandidateSection) -> CandidateSection:
        fuller = [other for other in kept if is_short_for(find.model, other.model)]
        is_sure = len({other.model for other in fuller}) == 1 and all(other.stage is not find.stage for other in fuller)
        return replace(find, model=fuller[0].model) if is_sure else find

    return list(map(in_full, finds))


def with_variants_named(finds: Sequence[CandidateSection]) -> list[CandidateSection]:
    """cnn_baseline.csv and cnn_augmented.csv are two models. Other clashes are left for the chapter to point out."""

    def variant(find: CandidateSection) -> str:
        words = find.nickname.split()
        is_said = any(model_named(word) for word in words)
        return " ".join(word for word in words if not model_named(word)) if is_said else ""

    def has_namesake(find: CandidateSection) -> bool:
        same = (other for other in finds if other.is_kept and other.stage is find.stage and other.split == find.split)
        return any(is_one_name(find.model, other.model) and variant(other) != variant(find) for other in same)

    varied = {(find.model, variant(find)) for find in finds if find.model and variant(find) and has_namesake(find)}
    return [
        replace(find, model=f"{find.model} {variant(find)}") if (find.model, variant(find)) in varied else find
        for find in finds
    ]


def with_distinct_titles(finds: Sequence[CandidateSection]) -> list[CandidateSection]:
    """By the model where that is enough, then by the kind of result or the file, and at last by a number."""
    for words in _WORDS:
        counts = Counter(find.title for find in finds if find.is_kept)
        finds = [
            replace(find, title=f"{find.title} ({said})", has_own_title=True)
            if find.is_kept and counts[find.title] > 1 and (said := words(find)) and _sets_apart(said, find, finds)
            else find
            for find in finds
        ]
    seen: Counter[str] = Counter()
    numbered = []
    for find in finds:
        seen[find.title] += find.is_kept
        is_again = find.is_kept and seen[find.title] > 1
        numbered.append(
            replace(find, title=f"{find.title} ({seen[find.title]})", has_own_title=True) if is_again else find
        )
    return numbered


def _sets_apart(said: str, find: CandidateSection, finds: Sequence[CandidateSection]) -> bool:
    namesakes = [other for other in finds if other.is_kept and other.title == find.title]
    is_shared = all(said in (words(other) for words in _WORDS) for other in namesakes)
    return not is_shared and said.casefold() not in find.title.casefold()


def _file_in_words(find: CandidateSection) -> str:
    sheet = find.parameters.value("sheet")
    return sheet if sheet and not sheet.isdecimal() else PurePosixPath(find.path).stem.replace("_", " ")


def _folder_in_words(find: CandidateSection) -> str:
    return PurePosixPath(find.path).parent.name.replace("_", " ")


def _kind_in_words(find: CandidateSection) -> str:
    return find.report.section.heading if find.report else ""


_WORDS: Sequence[Callable[[CandidateSection], str]] = (
    attrgetter("name"),
    _kind_in_words,
    _file_in_words,
    _folder_in_words,
)
