"""What a heading, a title or a key says of the model and the set of cases below it."""

from __future__ import annotations

import re
from functools import lru_cache

from metrics.study.context import Context, Strength
from metrics.vocabulary.models import model_named, models_in
from metrics.vocabulary.splits import Split, folded, split_named, splits_in

from ..text import clean

_HEADING = re.compile(r" {0,3}(?:(?P<marks>#{1,6})(?P<title>[^#].*)|\*\*(?P<bold>.{1,80})\*\*\s*+)")
# Tags, marks, and a number as in "4.2 Results".
_DECORATION = re.compile(r"<[^<>]*+>|[*`#]|^[\s*]*+\d++(?:\.\d++)*+[.)]?\s")
_BOLD_LEVEL = 7
_LONGEST_TITLE = 80
# Words that make another model of the one that they stand before.
_QUALIFIERS = "custom|simple|small|shallow|deep|tuned|fine-?tuned|optimi[sz]ed|hard|soft|stacked|bidirectional|hybrid"
# Names joined as in KF-LSTM, CNN+GRU and SMOTE-RF.
_COMPOUND = re.compile(r"[^\W_]++(?:(?:-| ?\+ ?)[^\W_]++)++")
_SAYS_SET = re.compile(r"set|data|conjunto|dados|datos")


def heading_in(line: str) -> tuple[int, str] | None:
    """The level and the words of a heading in Markdown."""
    found = _HEADING.fullmatch(line[:300])
    if not found:
        return None
    return len(found["marks"] or "") or _BOLD_LEVEL, title_text(found["title"] or found["bold"])


def title_text(line: str) -> str:
    return clean(_DECORATION.sub("", line[:300])).strip("=-_~:─━═> ")[:_LONGEST_TITLE]


def under_heading(headings: dict[int, str], level: int, heading: str) -> dict[int, str]:
    """The headings by level that hold after this one."""
    return {above: text for above, text in headings.items() if above < level} | {level: heading}


@lru_cache(maxsize=4096)
def full_model_name(title: str) -> str:
    """The one model that a title names, with what makes it that one: "Results of KF-LSTM" gives KF-LSTM."""
    compounds = [found[0] for found in _COMPOUND.finditer(title) if _is_compound_model(found[0])]
    if compounds:
        others = models_in(title.replace(compounds[0], " "))
        return "" if others else _qualified(compounds[0], title)
    return _qualified(model_named(title), title)


def split_in_title(title: str) -> Split:
    """A title of "Training" is about the work, not about the cases."""
    split = split_named(title)
    return Split.UNKNOWN if split is Split.TRAINING and not _SAYS_SET.search(folded(title)) else split


def context_of_title(title: str, strength: Strength) -> Context:
    return Context.of(strength, model=full_model_name(title), split=split_in_title(title), caption=title)


def context_of_headings(headings: dict[int, str]) -> Context:
    """The nearest heading that names models decides, and one that names several names none."""
    nearest_first = list(reversed(headings.values()))
    if not nearest_first:
        return Context()
    model = full_model_name(next(filter(models_in, nearest_first), ""))
    split = split_in_title(nearest_first[0])
    return Context.of(Strength.HEADING, model=model, split=split, caption=nearest_first[0])


def _is_compound_model(name: str) -> bool:
    """Its other parts are abbreviations or models, which "LSTM-based", "k-NN" and "SVM-test" are not."""
    parts = re.split(r"-| ?\+ ?", name)
    known = [part for part in parts if models_in(part)]
    others = [part for part in parts if part not in known]
    is_abbreviated = all((part.isupper() and len(part) > 1) or part == "Attention" for part in others)
    return bool(known) and is_abbreviated and not splits_in(name) and model_named(name).casefold() != name.casefold()


def _qualified(model: str, title: str) -> str:
    if not model:
        return ""
    words = re.finditer(rf"(?i)\b({_QUALIFIERS})[ _(]++(?=(.{{1,30}}))", title)
    qualifier = next((found[1] for found in words if _starts_with(found[2], model)), "")
    return f"{qualifier.capitalize()} {model}" if qualifier and qualifier.lower() not in model.lower() else model


def _starts_with(text: str, model: str) -> bool:
    opening = " ".join(text.split()[: len(model.split())])
    return opening.startswith(model) or model_named(opening) == model
