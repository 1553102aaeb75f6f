"""Parameters that name items by their number follow them when a row of the table comes or goes."""

from __future__ import annotations

import hashlib
from collections.abc import Mapping, Sequence
from difflib import SequenceMatcher

from metrics.errors import InputError
from metrics.survey.data import Item, Responses

from ..core.choice import NONE
from ..core.form import Submission
from ..core.parameters import Changes
from ..core.reading import read_with
from .criteria import as_parameter, given_criteria
from .options import CRITERION, REVERSE
from .scoring import reversed_places

# The page's hidden field, with a digest of each item that its numbers refer to.
ITEMS_READ = "items_read"


def digests(items: Sequence[Item]) -> list[str]:
    return [hashlib.blake2b(item.wording.encode(errors="replace"), digest_size=4).hexdigest() for item in items]


def renumbered(submission: Submission) -> Changes:
    """The first edit of an example or an upload counts as new data, which still has the same statements."""
    from inputs.files.source import read_paste

    from .reading import read_survey

    given = submission.parameters.changed(
        {REVERSE.name: submission.posted.typed(REVERSE.name)} if submission.has_new_data else {}
    )
    before, text = submission.posted.value(ITEMS_READ).split(), given.value("text")
    if not (before and text and {*given.values(REVERSE.name), *given.values(CRITERION.name)} - {NONE}):
        return {}
    survey = read_with(lambda log: read_survey([read_paste(text)], given.without({CRITERION.name}), log)).data
    if survey is None or isinstance(survey.answers, Responses):
        return {}
    after = digests(survey.items)
    is_other_survey = 2 * len(set(before) & set(after)) < len(before)
    if is_other_survey if submission.has_new_data else after == before:
        return {}
    try:
        places, criteria = reversed_places(given, len(before)), given_criteria(given.get(CRITERION), len(before))
    except InputError:
        return {}
    moves = _moves(before, after)
    changes = {ITEMS_READ: [" ".join(after)]}
    if places:
        changes[REVERSE.name] = [", ".join(str(moves[place] + 1) for place in sorted(places) if place in moves)]
    if criteria:
        moved = {moves[number - 1]: name for number, name in criteria.items() if number - 1 in moves}
        changes[CRITERION.name] = [as_parameter([Item("", moved.get(place, "")) for place in range(len(after))])]
    return changes


def _moves(before: Sequence[str], after: Sequence[str]) -> Mapping[int, int]:
    """Each item's new place. One that is reworded where it stands is still the same item."""
    moves: dict[int, int] = {}
    for _, start, end, new_start, new_end in SequenceMatcher(None, before, after, autojunk=False).get_opcodes():
        if end - start == new_end - new_start:
            moves.update(zip(range(start, end), range(new_start, new_end), strict=True))
    unique = (place for place, digest in enumerate(before) if before.count(digest) == after.count(digest) == 1)
    return moves | {place: after.index(before[place]) for place in unique}
