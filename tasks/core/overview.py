"""What the page and the command say first about an analysis."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass

from metrics.errors import InputError
from metrics.matrix.claims import Verdict
from metrics.notice import Notice
from metrics.result import Result
from metrics.scope import Scope

from .parameters import Changes


@dataclass(frozen=True)
class Breakdown:
    """The page's table: a row for each scope, and a column for each metric."""

    scopes: Sequence[Scope]
    ids: Sequence[str]


@dataclass(frozen=True)
class Overview:
    """`each` names what has results of its own: a class, a model, a query."""

    said: str
    headline: Sequence[Result]
    cautions: Sequence[Notice]
    each: str
    breakdown: Breakdown | None = None
    featured_figures: Sequence[str] = ()
    claims: Sequence[Verdict] = ()
    # Bad settings that only the results could show to be bad.
    problems: Sequence[InputError] = ()
    # Parameters that give the same results without the source, and so never expire.
    permanent: Changes | None = None
    # Whether those hold a row for each person, which a chapter may keep but an address may not.
    has_personal_rows: bool = False
