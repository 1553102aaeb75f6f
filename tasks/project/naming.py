"""What a file's name and folders say of its model and its set of cases."""

from __future__ import annotations

import re
from collections.abc import Iterable
from pathlib import PurePosixPath

from metrics.vocabulary.models import model_named
from metrics.vocabulary.splits import split_named, splits_in

from ..chapter.models import key_of
from ..core.task import AnyTask
from ..registry import TASKS

# Words for what a file is, or where it lies, and not for whose it is.
_OF_ANY_FILE = re.compile(
    r"(?i)results?|resultados?|hasil|outputs?|out|confusion\w*|conf|mat|matri\w+|cf?m|cnf|normali[sz]ed|norm|raw|counts?"
    r"|pred\w*|actual|true|labels?|scores?|prob\w*|y|x|classification|class|reports?|metrics?|eval\w*|performance|history"
    r"|hist|logs?|logger|csvlogger|console|stdout|curves?|loss|acc|accuracy|plots?|fig\w*|images?|img|pictures?|screen\w*"
    r"|shot|heatmap|tables?|summary|data|dataset|set|files?|final|new|old|copy|best|last|my|our|the|of|and|for|on|in|at|vs"
    r"|untitled\d*|notebooks?|main|thesis|project|capstone|chapter\d*|runs?|exp\w*|version|v\d+|detect|classify|segment"
    r"|trainer|state|checkpoints?|epochs?|models?|csv|txt|json|xlsx|png|zip|downloads?|desktop|documents|content|drive"
    r"|keras\d*|torch|pytorch|sklearn|tensorflow|lightning|loop|pasted|standard|input|sheet\d*|book\d*|saved?|folds?|all"
    r"|analysis|code|colab|ml|per|by|with|splits?|step|part|forecasts?|values?|cases|errors?|large|small|visuali\w+|display\w*|show\w*|print\w*|comput\w+|without|using|make|making|stuff|misc"
)
_LETTERED = re.compile(r"(?i)(?<![a-z])(model|run|exp(?:eriment)?)[-_ ]?([a-z]|\d{1,2})(?![a-z\d])")
_RUN_FOLDER = re.compile(r"(?i)(?:^|/)(?:runs|detect|segment|classify)/(?:train|val)\d*/[^/]*$")
_NUMBERED_RUN = re.compile(r"(train|exp|val)(\d*)")
_SET_FOLDER = re.compile(r"(?i)(?:train|test|val|valid|validation)(?:[-_ ]?(?:set|results?))?")
_MOST_WORDS = 3
_SPELLINGS = {
    name.lower(): name
    for name in (
        "Net",
        "VGG",
        "YOLO",
        "NAS",
        "ConvNeXt",
        "GoogLe",
        "RoBERTa",
        "ALBERT",
        "BERT",
        "DeBERTa",
        "ARIMA",
        "SARIMA",
        "SARIMAX",
        "RNN",
        "DNN",
        "ViT",
        "SMOTE",
        "PCA",
    )
}
_PARTS = re.compile(f"{'|'.join(sorted(_SPELLINGS, key=len, reverse=True))}|(?:(?!net|bert)[a-z])+")


def named_tasks(path: str) -> list[AnyTask]:
    """Those whose data a file of this name is said to hold."""
    stem = PurePosixPath(path).stem
    return [task for task in TASKS.values() if task.file_names and re.search(task.file_names, stem, re.IGNORECASE)]


def as_written(model: str) -> str:
    """A name from a file or from code, such as mobilenet_v2, as its authors write it."""
    if not model.islower():
        return model
    if (known := model_named(model)) != model and is_one_name(known, model):
        return known
    spelled = _PARTS.sub(lambda part: _SPELLINGS.get(part[0], part[0].capitalize()), model)
    joined = re.sub("[-_]", "" if known else " ", spelled)
    return re.sub(r"(?<=YOLO)V?\d+[NSMLX]?", lambda version: version[0].lower(), joined)


def telling_words(name: str) -> str:
    """What is left of a file's or folder's name without the words that any might have."""
    if lettered := _LETTERED.search(name):
        return f"{lettered[1].capitalize()} {lettered[2].upper()}"
    words = [word for word in re.findall(r"[^\W_]+", name) if not _is_general(word)]
    said = " ".join(_SPELLINGS.get(word, word.capitalize()) if word.islower() else word for word in words)
    return said if len(words) <= _MOST_WORDS and len(said) > 1 else ""


def _is_general(word: str) -> bool:
    stem = word.rstrip("0123456789")
    return not stem or bool(_OF_ANY_FILE.fullmatch(word) or _OF_ANY_FILE.fullmatch(stem) or splits_in(word))


def run_name(folder: PurePosixPath, folders: Iterable[PurePosixPath]) -> str:
    """YOLO calls its runs train, train2 and so on. A run needs a name only beside another."""
    own = _NUMBERED_RUN.fullmatch(folder.name)
    others = (_NUMBERED_RUN.fullmatch(each.name) for each in folders if each != folder and each.parent == folder.parent)
    if not own or not any(other and other[1] == own[1] for other in others):
        return ""
    return f"{'Validation Run' if own[1] == 'val' else 'Run'} {own[2] or 1}"


def is_in_a_run(path: str) -> bool:
    return bool(_RUN_FOLDER.search(path))


def split_of(path: str) -> str:
    """YOLO keeps its results on the validation set in a folder called train."""
    route = PurePosixPath(path)
    if named := split_named(route.stem):
        return named
    if is_in_a_run(path):
        return "validation"
    folder = route.parent.name
    named = split_named(folder)
    # A folder such as train_cnn is called after the work, but cnn_test after the cases.
    return named if _SET_FOLDER.fullmatch(folder) or (model_named(folder) and named != "training") else ""


def is_one_name(one: str, other: str) -> bool:
    return key_of(one) == key_of(other)


def is_short_for(short: str, full: str) -> bool:
    """As MobileNet is for MobileNetV2, and CNN for Custom CNN. ResNet10 is not short for ResNet101."""
    own, whole, known = key_of(short), key_of(full), key_of(model_named(full))
    lacks_version = whole == known and whole.startswith(own) and not own[-1:].isdigit()
    lacks_adjective = own == known and whole.endswith(own) and " " in full
    return bool(own) and own != whole and (lacks_version or lacks_adjective)
