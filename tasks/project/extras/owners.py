"""Which of the chosen sections a plot, a model's settings or its importances belong to."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from pathlib import PurePosixPath

from metrics.study.names import is_one_model, may_be_one_model, model_key
from metrics.study.origin import Origin
from metrics.vocabulary.models import model_named, models_in
from metrics.words import isolated

from ...core.evidence import Stage
from ...core.settings import MODEL
from ...study.candidate import CandidateSection
from ...study.paths import is_set_aside

OF_ANOTHER_RUN = "It belongs to a run whose results are not in the chapter."
SET_ASIDE = "By its name or its folder, this was set aside."


def model_in_path(path: str) -> str:
    """The outermost folder is called after the study, and so may name only one of its models."""
    route = PurePosixPath(path)
    return next(filter(None, map(model_named, [route.stem, *reversed(route.parts[1:-1])])), "")


class Owners:
    def __init__(self, candidates: Sequence[CandidateSection]) -> None:
        self._of_models = [each for each in candidates if each.stage in (Stage.TRAINING, Stage.RESULTS)]
        self.kept = [each for each in candidates if each.is_kept]
        self.pictured = {(each.path, each.sources[0].cell): each for each in candidates if each.is_pictured}
        names = (name for each in self._of_models if each.is_kept for name in _models_of(each))
        self.models = list({model_key(name): name for name in names}.values())

    def spelled(self, model: str) -> str:
        """The chapter's name for it, or nothing if the chapter has no one such model."""
        same = [name for name in self.models if is_one_model(name, model)]
        alike = same or [name for name in self.models if may_be_one_model(name, model)]
        return alike[0] if model and len(alike) == 1 else ""

    def model_beside(self, origin: Origin) -> str:
        """The one model whose kept results come from its notebook or its folder."""
        names = {
            name
            for each in self._of_models
            if each.is_kept
            for source, name in _named_sources(each)
            if _are_together(origin, source)
        }
        return names.pop() if len(names) == 1 else ""

    def has_results_beside(self, origin: Origin, stage: Stage | None = None) -> bool:
        kept = (each for each in self._of_models if each.is_kept and stage in (None, each.stage))
        sources = (source for each in kept for source in each.sources)
        return any(_are_together(origin, source) for source in sources)

    def section_of(self, model: str, stage: Stage) -> CandidateSection | None:
        """One that is of this model alone, if there is one."""
        own = [each for each in self.kept if each.stage is stage and _models_of(each) == [model]]
        return next(iter(own), None)

    def may_show(self, section: CandidateSection, model: str) -> bool:
        return any(may_be_one_model(name, model) for name in _models_of(section) or [""])

    def why_not(self, origin: Origin, model: str) -> str:
        if is_set_aside(origin.file):
            return SET_ASIDE
        beside = [each for each in self._of_models if any(_are_together(origin, source) for source in each.sources)]
        is_left_out = any(each.report for each in beside) and not any(each.is_kept or each.is_repeat for each in beside)
        # Rows called Baseline and Proposed may be of any estimator.
        are_families = any(map(models_in, self.models))
        is_stranger = model and are_families and not any(may_be_one_model(model, name) for name in self.models)
        has_others = any(each.is_kept for each in self._of_models)
        if is_left_out and has_others:
            return OF_ANOTHER_RUN
        return f"The chapter has no results for {isolated(model)}." if is_stranger else ""


def _models_of(candidate: CandidateSection) -> list[str]:
    names = [claim.model for claim in candidate.claims] or candidate.parameters.values(MODEL.name) or [candidate.model]
    return list(dict.fromkeys(filter(None, names)))


def _named_sources(candidate: CandidateSection) -> Iterator[tuple[Origin, str]]:
    runs = candidate.parameters.values(MODEL.name)
    if candidate.stage is Stage.TRAINING and len(runs) == len(candidate.sources):
        yield from zip(candidate.sources, runs, strict=True)
    else:
        yield from ((source, name) for source in candidate.sources for name in _models_of(candidate) or [""])


def _are_together(origin: Origin, source: Origin) -> bool:
    if origin.file.lower().endswith(".ipynb"):
        return source.file == origin.file
    return PurePosixPath(source.file).parent == PurePosixPath(origin.file).parent
