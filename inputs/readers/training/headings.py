"""What a log's name for a value means, whichever tool wrote it."""

from __future__ import annotations

import re
from functools import lru_cache

from metrics.training.series import DETECTION, Series, Side
from metrics.vocabulary.headings import heading_named

SIDES: dict[str, Side] = {
    **dict.fromkeys(("train", "training", "tr", "trn"), "training"),
    **dict.fromkeys(
        ("val", "valid", "validation", "validate", "validating", "eval", "evaluation", "dev"), "validation"
    ),
    **dict.fromkeys(("test", "testing"), "test"),
}
_JOINED_SIDE = re.compile(r"\b(train|val|valid|test)(?=loss|acc)")
_FILLER = frozenset({"metrics", "avg", "average", "running", "epoch", "step", "history", "hist", "list", "set"})
_SPELLINGS = {
    "loss": r"(?:total_|mean_|batch_)?loss(?:es)?|cost",
    "accuracy": r"(?:mean_|sparse_categorical_|categorical_|binary_|multiclass_|top_?1_)?"
    r"(?:accs?|accuracy|accuracies)(?:_top_?1|_\d+)?",
    "precision": r"precision(?:_b|_\d+)?",
    "recall": r"recall(?:_b|_\d+)?",
    "roc_auc": r"(?:auc|auroc)(?:_\d+)?",
    "map50_95": r"map_?(?:50|0_50?|5)_(?:0_)?95(?:_b)?",
    "map50": r"map_?(?:50|0_50?|5)(?:_b)?",
}
_NO_SCORE = re.compile(
    r"(?:^|_)(?:lr\d?|learning_rate|time|timestamp|duration|elapsed|eta|runtime|seconds?|secs?|grad_norm|flos|mem|"
    r"memory|size|tokens|instances|epochs|steps|batch|batches|iter|iteration|patience|momentum|decay|seed|best)(?:_|$)"
)
_EPOCH = re.compile(r"(?:\w+ )?epoch(?: (?:no|num|number))?|epochs|ep")
_STEP = re.compile(r"(?:trainer )?(?:global )?(?:step|iteration|iter|batch)")


def words_of(heading: str) -> list[str]:
    spaced = re.sub(r"(?<=[a-z]{2})(?=[A-Z][a-z])|_", " ", heading[:200]).lower()
    spaced = re.sub(r"\bm a ?p(?![a-z])", "map", spaced.replace("²", "2"))
    return re.findall(r"[^\W_]+", _JOINED_SIDE.sub(r"\1 ", spaced))


def is_epoch(heading: str) -> bool:
    words = words_of(heading)
    return bool(_EPOCH.fullmatch(" ".join(words))) and (len(words) == 1 or words[0] in ("epoch", "train", "current"))


def is_step(heading: str) -> bool:
    return bool(_STEP.fullmatch(" ".join(words_of(heading))))


def is_by_step(heading: str) -> bool:
    """As Lightning's train_loss_step is, beside train_loss_epoch."""
    words = words_of(heading)
    return words[-1:] == ["step"] or "batch" in words


def side_in(heading: str) -> Side | None:
    return next((SIDES[word] for word in words_of(heading) if word in SIDES), None)


@lru_cache(maxsize=1024)
def series_of(heading: str, unnamed_side: Side = "training") -> Series | None:
    """None for what is no score, such as a learning rate or a time."""
    words = words_of(heading)
    rest = "_".join(word for word in words if word not in SIDES and word not in _FILLER)
    measure = next((name for name, pattern in _SPELLINGS.items() if re.fullmatch(pattern, rest)), "")
    if not measure and (
        not rest or rest.isdecimal() or _NO_SCORE.search(rest) or is_epoch(heading) or is_step(heading)
    ):
        return None
    if "average precision" in " ".join(words):
        measure = "average_precision"
    if mask := re.fullmatch(r"(precision|recall|map50|map50_95)_([mp])", rest):
        measure = f"{'mask' if mask[2] == 'm' else 'pose'}_{mask[1]}"
    measure = measure or heading_named(rest.replace("_", " ")).id
    # Ultralytics measures everything under metrics/ on the validation set.
    is_ultralytics = heading.strip().lower().startswith("metrics/")
    side = side_in(heading) or ("validation" if is_ultralytics or measure in DETECTION else unnamed_side)
    return Series(measure, side, is_bare=(is_ultralytics and "accuracy" not in measure) or measure in DETECTION)
