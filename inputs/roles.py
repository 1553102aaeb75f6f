"""What a heading says that its column, row or axis holds."""

from __future__ import annotations

import re
from functools import lru_cache

ACTUAL, PREDICTED = "actual", "predicted"

_WORDS = {
    "predicted": r"y?pred\w*|y?hat|forecast\w*|estimat\w*|classified|classification|fitted|mapped|guess\w*|prediksi|"
    r"previs\w*|prévi\w*|prédit\w*|pronostic\w*|vorhersage|tahmin|预测\w*|예측\w*|予測\w*",
    "actual": r"actuals?|y?true|truth|groundtruth|gt|observed|obs|ref|reference|gold|real|réel\w*|expected|ytest|yval|"
    r"aktual|sebenarnya|asli|verdadero|measured|实际\w*|真实\w*|실제\w*",
    "likely_actual": (
        r"labels?|targets?|class|classes|outcome|y|diagnosis|category|species"
        r"|kelas|clase|expert|manual|status"
    ),
    "likely_predicted": r"output|model|result|system|map|detected|response|hasil|machine|ai",
    "score": r"y?scores?|y?prob\w*|conf|confidence|logits?|decision|margin|risk|p\d?|sim|similarity",
    "fold": r"k?folds?|resamples?|cv",
    "count": r"n|counts?|freq|frequency|jumlah",
    "id": r"ids?|idx|index|unnamed|row|rowid|inst|filename|file|path|image|img|name|date|time|timestamp",
    "cluster": r"clusters?\d*|kmeans|dbscan|segments?|klaster|groups?|k\d+|gmm|assignment",
    "query": r"quer(y|ies)|qid|q|users?|userid|uid|topic|session",
    "item": r"items?|itemid|docs?|docid|docno|documents?|products?|movies?|movieid|url",
    "relevance": r"rel|relevance|relevant|grade|rating|judge?ments?|clicked|gain|qrel",
    "rank": r"rank|ranking|position|pos|order",
}
_PATTERNS = {role: re.compile(words) for role, words in _WORDS.items()}
_TOKENS = re.compile(r"[A-Z]+(?![a-z])\d*|[^\W_][^\W_A-Z]*")
_ACTUAL_WORD = "actual(?:ly)?|true|truth|reference|ref|observed|obs|target|real|aktual"
_PREDICTED_WORD = "predicted|prediction|prediksi|pred|classified|mapped|output"
# "Disease" and "test" name an axis only before a finding, since classes are called that too.
_FINDING = r"(?= ?(?:pos|neg|present|absent|[-+−]$))"
_BEFORE_LABEL = re.compile(
    rf"(?:({_ACTUAL_WORD}|(?:condition|disease){_FINDING})|({_PREDICTED_WORD}|test{_FINDING}))"
    r"(?: as(?= \S)| (?:class|label)(?= ?[:=]))?(?:[\s.:_=\-]+|(?=[\d(+]))\(?(.+?)",
    re.IGNORECASE,
)
_AFTER_LABEL = re.compile(rf"(.+?)[\s_]+\(?(?:({_ACTUAL_WORD})|({_PREDICTED_WORD}))\.?\)?", re.IGNORECASE)


@lru_cache(maxsize=8192)
def roles_of(heading: str) -> frozenset[str]:
    words = [word.lower() for word in _TOKENS.findall(heading[:80])]
    words += ["".join(words)]
    roles = {role for role, pattern in _PATTERNS.items() if any(map(pattern.fullmatch, words))}
    if PREDICTED in roles and not any(word.startswith("predictor") for word in words):
        roles -= {"likely_actual"}
    elif PREDICTED in roles:
        roles -= {PREDICTED}
    return frozenset(roles)


def axis_role(text: str) -> str | None:
    """Actual or predicted, if the text names just one of them."""
    roles = roles_of(text)
    for actual, predicted in ((ACTUAL, PREDICTED), ("likely_actual", "likely_predicted")):
        if (actual in roles) != (predicted in roles):
            return ACTUAL if actual in roles else PREDICTED
        if actual in roles:
            return None
    return None


def opposite(role: str | None) -> str | None:
    return {ACTUAL: PREDICTED, PREDICTED: ACTUAL}.get(role or "")


@lru_cache(maxsize=8192)
def split_role(label: str) -> tuple[str | None, str]:
    """ "Predicted: cat" and "cat (actual)" as a role and a class."""
    if len(label) <= 240:
        if found := _BEFORE_LABEL.fullmatch(label):
            name = found[3] if "(" in found[3] else found[3].removesuffix(")")
            return (ACTUAL if found[1] else PREDICTED), name
        if found := _AFTER_LABEL.fullmatch(label):
            return (ACTUAL if found[2] else PREDICTED), found[1]
    return None, label
