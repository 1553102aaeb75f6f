"""Whose result each candidate is. A name needs evidence: the source's own word, a known family, or its siblings."""

from __future__ import annotations

import re
from collections import defaultdict
from collections.abc import Callable, Hashable, Iterable, Sequence
from dataclasses import replace
from itertools import combinations, pairwise, takewhile
from pathlib import PurePosixPath

from metrics.study.agreement import agreement
from metrics.study.names import is_one_model, is_short_for, model_key
from metrics.study.study import Claim
from metrics.vocabulary.file_words import is_general, words_of
from metrics.vocabulary.headings import is_metric
from metrics.vocabulary.models import as_written, fullest_mention, is_variant_word, model_named, models_in, spelled_word
from metrics.vocabulary.splits import without_splits

from ..core.evidence import Stage
from ..core.settings import MODEL
from .candidate import CandidateSection
from .identify import fullest_name, is_one_result, may_be_one_set
from .paths import is_in_a_run, is_picture_name

Words = tuple[str, ...]
MOST_WORDS = 3
# As in model_b, exp2 and YOLO's train2.
_LETTERED = re.compile(r"(?i)(?<![a-z])(model|run|exp(?:eriment)?|trial|seed)(?!s)[-_ ]?([a-z]|\d{1,4})(?![a-z\d])")
# Two words that say nothing apart, as in "Z Score" and "Without Scaling".
_TERM = re.compile(r"(?<![^\W_])(?:[B-HJ-Z][- ]|(?i:without|tanpa)[-_ ])[^\W\d_]{3,}")
_NUMBER = re.compile(r"\d+(?:\.\d+)?")
_LONGEST_SETTING = 5
_NUMBERED_RUN = re.compile(r"(?:train|exp|val)(\d*)")
# These tell cases apart, and not models.
_OF_CASES = re.compile(r"(?i)(?<![a-z])(fold|h|horizon)[-_ ]?(\d{1,3})(?![a-z\d])")
_NO_KIND = frozenset({"", "v", "final", "new", "model", "run", "exp"})


def with_names(candidates: Sequence[CandidateSection]) -> list[CandidateSection]:
    levels = zip(*(PurePosixPath(each.path).parts[:-1] for each in candidates), strict=False)
    shared = [folders[0] for folders in takewhile(lambda folders: len(set(folders)) == 1, levels)]
    by_file = _grouped(candidates, lambda each: each.path)
    named = [_with_known_name(each, by_file[each.path], len(shared)) for each in candidates]
    named = _told_apart(named, _caption_frame, _caption_words)
    contents = _contents_of_notebooks(named)
    named = _told_apart(named, lambda each: (_file_frame(each), contents.get(each.path)), _file_words)
    named = _told_apart(named, _folder_frame, lambda each: _folder_words(each, len(shared)))
    named = _told_apart(named, _settings_frame, _setting_words)
    named = _with_the_only_run(_with_names_of_folders(_with_variants_shared(named)))
    if not any(each.model or not each.needs_a_name for each in named if each.claims):
        # The folder that holds everything is called after the study, which is all that there is to go by.
        family = next(filter(None, map(model_named, reversed(shared))), "")
        named = [replace(each, model=each.model or family) if each.needs_a_name else each for each in named]
    return named


def _grouped(
    candidates: Iterable[CandidateSection], key: Callable[[CandidateSection], Hashable]
) -> dict[Hashable, list[CandidateSection]]:
    groups = defaultdict(list)
    for each in candidates:
        groups[key(each)].append(each)
    return groups


def _with_known_name(candidate: CandidateSection, of_file: Sequence[CandidateSection], shared: int) -> CandidateSection:
    """`shared` counts the folders that every file lies in."""
    if not candidate.needs_a_name:
        names = (claim.evaluation.model for claim in candidate.claims if claim.evaluation.model)
        return replace(candidate, models={name: as_written(name) for name in names if as_written(name) != name})
    route = PurePosixPath(candidate.path)
    of_path = next(filter(None, map(model_named, [route.stem, *reversed(route.parts[shared:-1])])), "")
    in_file = {model_key(name): name for each in of_file for name in _own_names(each)}
    if own := next(iter(_own_names(candidate)), ""):
        is_fuller = len(in_file) == 1 and (is_short_for(own, of_path) or own in models_in(of_path))
        return replace(candidate, model=fullest_name([own, of_path]) if is_fuller else own)
    # A file that names several models is called after only one of them, if any.
    has_others = any(model_key(model_named(name) or name) != model_key(of_path) for name in in_file.values())
    return candidate if has_others else replace(candidate, model=of_path)


def _own_names(candidate: CandidateSection) -> list[str]:
    """As its source gives them, the surest first."""
    captions = sorted(candidate.context.captions, key=lambda hint: hint.strength, reverse=True)
    names = [*(claim.evaluation.model for claim in candidate.claims), candidate.context.model]
    names += [model_named(text) for text in (*(hint.value for hint in captions), candidate.sources[0].sheet)]
    found = [as_written(name) for name in names if name]
    return found[:1] if candidate.needs_a_name else found


def part_named(path: str) -> str:
    """As "fold 3" for cnn_fold_3.csv."""
    words = (word for part in PurePosixPath(path).with_suffix("").parts for word in telling_words(part))
    return next(filter(_OF_CASES.fullmatch, words), "")


def telling_words(name: str) -> Words:
    """What is left of a name without its model and the words that any might have."""
    if mention := fullest_mention(name):
        name = f"{name[: mention.start]} {name[mention.end :]}"
    if numbered := _OF_CASES.search(name):
        part = f"{'fold' if numbered[1].lower() == 'fold' else 'horizon'} {int(numbered[2])}"
        return (*telling_words(name.replace(numbered[0], " ")), part)
    if lettered := _LETTERED.search(name):
        return (f"{lettered[1].capitalize()} {lettered[2].upper()}",)
    if (term := _TERM.search(name)) and not is_metric(term[0]) and not term[0].lower().endswith("fold"):
        spelled = " ".join(map(spelled_word, re.split(r"[-_ ]", term[0])))
        return (*telling_words(name[: term.start()]), spelled, *telling_words(name[term.end() :]))
    return tuple(word for typed in re.findall(r"[^\W_]+", name) for word in _telling_parts(typed) if word[1:])


def _telling_parts(typed: str) -> list[str]:
    """LeafNet is one word, but NewLeafResults has only Leaf."""
    parts = words_of(typed)
    telling = [part for part in parts if not is_general(part)]
    return (
        [spelled_word(typed)]
        if telling == parts and not is_general(typed.lower())
        else list(map(spelled_word, telling))
    )


def _frame(name: str) -> frozenset[str]:
    """The words that siblings have in common. A set, a number or a version makes no other kind of file."""
    return (
        frozenset(word.rstrip("0123456789s") for word in words_of(without_splits(name)) if is_general(word)) - _NO_KIND
    )


def _caption_frame(candidate: CandidateSection) -> Hashable:
    return candidate.task_id, candidate.path


def _caption_words(candidate: CandidateSection) -> Words:
    """Those of the nearest title that has any."""
    captions = sorted(candidate.context.captions, key=lambda hint: hint.strength, reverse=True)
    titles = [hint.value for hint in captions] or [candidate.sources[0].sheet]
    return next(filter(None, map(telling_words, titles)), ())


def _file_frame(candidate: CandidateSection) -> Hashable:
    route = PurePosixPath(candidate.path)
    return candidate.task_id, route.suffix.lower(), _frame(route.stem)


def _file_words(candidate: CandidateSection) -> Words:
    """A picture's title is its own, as its name is."""
    title = _caption_words(candidate) if is_picture_name(candidate.path) else ()
    return telling_words(PurePosixPath(candidate.path).stem) or title


def _contents_of_notebooks(candidates: Sequence[CandidateSection]) -> dict[str, Hashable]:
    """A notebook of several models is a sibling only of one that tries the same models in another way.

    Two that share a result are two runs of the same work, and their names say nothing of the models.
    """
    by_path = _grouped((each for each in candidates if each.sources[0].cell), lambda each: each.path)
    claims = {own[0].path: [claim for each in own for claim in each.claims if claim.model] for own in by_path.values()}
    families = {path: frozenset(name for each in own for name in models_in(each.model)) for path, own in claims.items()}
    contents: dict[str, Hashable] = {path: own for path, own in families.items() if len(own) > 1}
    for one, other in combinations(list(contents), 2):
        if any(is_one_result(own, others) for own in claims[one] for others in claims[other]):
            contents |= {one: one, other: other}
    return contents


def _settings_frame(candidate: CandidateSection) -> Hashable:
    """Only files that nothing else has named, and that differ in no more than their numbers."""
    if candidate.model or not candidate.needs_a_name or candidate.sources[0].cell:
        return candidate
    return candidate.task_id, _NUMBER.sub("#", candidate.path)


def _setting_words(candidate: CandidateSection) -> Words:
    """As in 128-nodes-2-layers and nodes_128_layers_2."""
    parts = re.findall(rf"{_NUMBER.pattern}|[^\W\d_]+", PurePosixPath(candidate.path).stem)
    number_leads = bool(parts and _NUMBER.fullmatch(parts[0]))
    settings = []
    for pair in pairwise(parts):
        number, word = pair if number_leads else reversed(pair)
        if _NUMBER.fullmatch(number) and len(number) <= _LONGEST_SETTING and word.isalpha():
            settings += [] if is_general(word.lower()) else [" ".join(map(spelled_word, pair))]
    return tuple(settings)


def _folder_frame(candidate: CandidateSection) -> Hashable:
    return candidate.task_id, PurePosixPath(candidate.path).name


def _folder_words(candidate: CandidateSection, shared: int = 0) -> Words:
    """The first `shared` folders hold every file, so they name no model."""
    folder = PurePosixPath(candidate.path).parent
    if is_in_a_run(candidate.path) and (run := _NUMBERED_RUN.fullmatch(folder.name)):
        return () if folder.name.startswith("val") else (f"Run {run[1] or 1}",)
    return tuple(word for part in folder.parts[shared:] for word in telling_words(part))


def _told_apart(
    candidates: Sequence[CandidateSection],
    frame: Callable[[CandidateSection], Hashable],
    words: Callable[[CandidateSection], Words],
) -> list[CandidateSection]:
    """Results of one shape whose headings, files or folders differ in a few words are named by those words."""
    renamed: dict[CandidateSection, CandidateSection] = {}
    of_models = (each for each in candidates if not each.why_not and (each.claims or each.needs_a_name))
    for siblings in _grouped(of_models, frame).values():
        own = {each: words(each) for each in siblings}
        common = set.intersection(*map(set, own.values()))
        distinct = {each: tuple(word for word in said if word not in common) for each, said in own.items()}
        # Leaf and Leaf Plus have a word in common, but one of them has no other.
        if all(each.model or not each.needs_a_name or distinct[each] for each in siblings):
            own = distinct
        if len({(model_key(each.model), own[each]) for each in siblings}) < 2:
            continue
        for namesakes in _grouped(siblings, lambda each: model_key(each.model)).values():
            if _need_telling_apart(namesakes, own):
                renamed |= _with_words(namesakes, own)
    return [renamed.get(each, each) for each in candidates]


def _need_telling_apart(namesakes: Sequence[CandidateSection], words: dict[CandidateSection, Words]) -> bool:
    """A name that the source itself gave gets more words only where it would stand for two results."""
    first = namesakes[0]
    if not any(map(_own_names, namesakes)):
        return not first.model or len({words[each] for each in namesakes}) > 1
    pairs = ((one, other) for one, other in combinations(namesakes, 2) if words[one] != words[other])
    return any(_disagree(one, other) and _are_of_one_shape(one, other) for one, other in pairs)


def _are_of_one_shape(one: CandidateSection, other: CandidateSection) -> bool:
    """Two tables of models with other columns measure other things, and are not two variants of each model."""
    own, others = ({key for claim in each.claims for key in claim.evaluation.overall} for each in (one, other))
    return one.needs_a_name or other.needs_a_name or 2 * len(own & others) > len(own | others)


def _disagree(one: CandidateSection, other: CandidateSection) -> bool:
    return any(
        is_one_model(own.model, others.model)
        and (own.split, own.data) == (others.split, others.data)
        and agreement(own.evaluation, others.evaluation).clash
        for own in one.claims
        for others in other.claims
    )


def _meet_same_cases(one: CandidateSection, other: CandidateSection) -> bool:
    return any(may_be_one_set(own, others) for own in one.claims for others in other.claims)


def _with_words(
    namesakes: Sequence[CandidateSection], words: dict[CandidateSection, Words]
) -> dict[CandidateSection, CandidateSection]:
    """Where one model met different numbers of cases, the words name the cases."""
    sizes: dict[Hashable, set[int]] = defaultdict(set)
    for claim in (claim for each in namesakes for claim in each.claims if claim.evaluation.n):
        sizes[model_key(claim.model), claim.split, claim.data].add(claim.evaluation.n or 0)
    are_of_cases = any(len(each) > 1 for each in sizes.values()) or all(map(_has_targets, namesakes))
    are_of_cases = are_of_cases or _are_of_other_data(namesakes, words)
    # A word that goes with the model on all its cases is part of its name.
    constant = set.intersection(*(set(words[each]) for each in namesakes)) if namesakes[1:] else set()
    renamed = {}
    for each in namesakes:
        of_cases = [
            word
            for word in words[each]
            if _OF_CASES.fullmatch(word) or (are_of_cases and not _LETTERED.fullmatch(word) and word not in constant)
        ]
        of_model = [word for word in words[each] if word not in of_cases]
        if len(of_cases) > MOST_WORDS or len(of_model) > MOST_WORDS:
            continue
        if _has_targets(each) and not of_model:
            targets = {claim.evaluation.data or "": " ".join([claim.data, *of_cases]) for claim in each.claims}
            renamed[each] = replace(each, models={**each.models, **targets})
        else:
            is_named = bool(each.model) or not each.needs_a_name or not are_of_cases
            data = each.data or (" ".join(of_cases) if is_named else "")
            renamed[each] = replace(_with_variant(each, of_model), data=data)
    return renamed


def _are_of_other_data(namesakes: Sequence[CandidateSection], words: dict[CandidateSection, Words]) -> bool:
    """Folders that each rank the same models by their errors are of places or products, unless they name variants."""
    tables = [each for each in namesakes if len({claim.model for claim in each.claims if _has_errors(claim)}) > 1]
    is_one_file_name = len({PurePosixPath(each.path).name for each in tables}) == 1
    said = [word for each in tables for word in words[each]]
    return len({each.path for each in tables}) > 1 and is_one_file_name and not any(map(is_variant_word, said))


def _has_errors(claim: Claim) -> bool:
    """In the unit of the target, so that those of two targets cannot be compared."""
    return bool({"mae", "mse", "rmse"} & claim.evaluation.overall.keys())


def _has_targets(candidate: CandidateSection) -> bool:
    """Whether it gives one model's errors for several targets, as a file for each place or product does."""
    is_of_errors = all(map(_has_errors, candidate.claims))
    models, targets = ({getattr(claim, part) for claim in candidate.claims} for part in ("model", "data"))
    return is_of_errors and len(models) == 1 and len(targets) > 1


def _with_variant(candidate: CandidateSection, words: Sequence[str]) -> CandidateSection:
    if not words:
        return candidate
    if candidate.needs_a_name:
        return replace(candidate, model=" ".join([candidate.model, *words]).strip(), is_guess=True)
    names = {claim.evaluation.model: claim.model for claim in candidate.claims if claim.evaluation.model}
    return replace(candidate, models={own: " ".join([name, *words]) for own, name in names.items()}, is_guess=True)


def _with_variants_shared(candidates: Sequence[CandidateSection]) -> list[CandidateSection]:
    """Once svm_smote_cm.csv is of a model of its own, so is svm_smote_history.csv, which has no sibling."""
    guessed = {model_key(each.model): each for each in candidates if each.is_guess and each.model}

    def shared(candidate: CandidateSection) -> CandidateSection:
        spelled = " ".join([candidate.model, *_file_words(candidate)])
        # Words that name its cases do not name its model too.
        is_open = candidate.needs_a_name and not candidate.is_guess and candidate.data == candidate.context.data
        namesake = guessed.get(model_key(spelled)) if is_open else None
        return replace(candidate, model=namesake.model, is_guess=True) if namesake else candidate

    return list(map(shared, candidates))


def _with_names_of_folders(candidates: Sequence[CandidateSection]) -> list[CandidateSection]:
    """A folder that one model is named after holds that model's files."""
    of_folder: dict[PurePosixPath, CandidateSection] = {}
    for each in candidates:
        words = _folder_words(each)
        if each.is_guess and words and each.model.endswith(words[-1]):
            of_folder[PurePosixPath(each.path).parent] = each

    def named(candidate: CandidateSection) -> CandidateSection:
        owner = of_folder.get(PurePosixPath(candidate.path).parent)
        if owner and candidate.needs_a_name and not candidate.is_guess and owner.model.startswith(candidate.model):
            return replace(candidate, model=owner.model, is_guess=True)
        return candidate

    return list(map(named, candidates))


def _with_the_only_run(candidates: Sequence[CandidateSection]) -> list[CandidateSection]:
    """Where Ultralytics trained just once, its other folders of runs are evaluations of that model."""
    logs = [each for each in candidates if each.stage is Stage.TRAINING and is_in_a_run(each.path)]
    if len(logs) != 1:
        return list(candidates)
    model = model_named(logs[0].model)
    return [
        replace(each, model=model_named(each.model) or model, is_guess=False) if is_in_a_run(each.path) else each
        for each in candidates
    ]


def with_new_names_given(candidates: Sequence[CandidateSection]) -> list[CandidateSection]:
    """Where what was read names its one model in a parameter, the new name takes that one's place."""
    return [
        replace(each, parameters=each.parameters.changed({MODEL.name: [each.models[old]]}))
        if (old := each.parameters.value(MODEL.name)) in each.models
        else each
        for each in candidates
    ]


def with_full_names(candidates: Sequence[CandidateSection]) -> list[CandidateSection]:
    """history_mobilenet.csv is of MobileNetV2, if that is the only MobileNet and the two are never rivals."""
    kept = [each for each in candidates if each.is_kept]
    names = {name: each for each in kept for name in (each.model, *(claim.model for claim in each.claims)) if name}

    def in_full(candidate: CandidateSection) -> CandidateSection:
        fuller = {model_key(name): name for name in names if is_short_for(candidate.model, name)}
        if len(fuller) != 1 or not candidate.needs_a_name:
            return candidate
        (name,) = fuller.values()
        renamed = replace(candidate, model=name)
        others = [each for each in kept if each.stage is candidate.stage and each.model == name]
        is_rival = any(
            not each.claims or (_disagree(renamed, each) and _meet_same_cases(renamed, each)) for each in others
        )
        return candidate if is_rival else renamed

    return [in_full(each) if each.model else each for each in candidates]
