"""A proposal as the public JSON."""

from __future__ import annotations

import base64
import secrets

from metrics.words import as_plain

from ..chapter.plan import Plan
from ..chapter.saved import content_of
from ..core.task import Json
from .candidate import CandidateSection
from .proposal import Proposal, entry_of


def proposal_json(proposal: Proposal) -> Json:
    """The files have fresh paths, so that none can stand in for another that the browser or the server holds."""
    plan = Plan(entries=tuple(map(entry_of, proposal.finds)))
    content, files = content_of(plan, lambda _: secrets.token_hex(16))
    return {
        "sections": [
            {"files": {}, **section, **_about(find)}
            for section, find in zip(content["sections"], proposal.finds, strict=True)
        ],
        "unused": [{"name": name, "reason": as_plain(reason)} for name, reason in proposal.unused],
        "passed_over": dict(proposal.passed_over),
        "files": {path: base64.b64encode(data).decode() for path, data in files.items()},
    }


def _about(find: CandidateSection) -> Json:
    report = find.report
    said = f"{report.reading.summary}." if report and report.reading.summary else ""
    return {
        "title": as_plain(find.title),
        "own_title": find.has_own_title,
        "source": find.path,
        "said": as_plain(said or f"This looks like {find.evidence.what}."),
        "notes": [as_plain(notice.message) for notice in find.notes],
        "keep": find.is_kept,
        "why_not": as_plain(find.why_not),
        "question": "" if find.why_not else as_plain(find.question),
    }
