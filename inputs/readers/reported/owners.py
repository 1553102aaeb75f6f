"""Which titles name models. One does if another stands in the same frame, above results of the same shape."""

from __future__ import annotations

from dataclasses import replace

from metrics.vocabulary.headings import is_metric

from .entries import Entry, Gathered
from .names import has_models, has_variants
from .table import Owner

# These are in the target's own unit, so a program prints them once for each target.
_IN_UNITS = {"mae", "mse", "rmse"}


def with_titles_settled(found: Gathered) -> Gathered:
    shapes: dict[tuple[str, str], set[str]] = {}
    for entry in found.entries:
        if entry.is_result and not entry.is_history:
            shapes.setdefault(_name_in_frame(entry.owner), set()).add(entry.metric_id)
    for table in found.tables:
        shapes.setdefault(_name_in_frame(table.owner), set()).update(table.headings)
    alike: dict[tuple[str, frozenset[str]], list[str]] = {}
    for (name, frame), shape in shapes.items():
        if name:
            alike.setdefault((frame, frozenset(shape)), []).append(name)
    names = {(name, frame) for (frame, _), own in alike.items() if len(own) > 1 for name in own}

    owners = {entry.owner for entry in found.entries}
    frames_of_models = {each.frame for each in owners if each.is_in_label and each.model and not each.title}
    has_targets = any(shape & _IN_UNITS for shape in shapes.values())

    def settled(owner: Owner) -> Owner:
        is_name = owner.title and _name_in_frame(owner) in names and not is_metric(owner.title)
        if not is_name:
            return owner
        # Under a model's own title, the names on the lines are its variants, unless one of them is a model's.
        is_variant = owner.model and owner.is_in_label and owner.frame not in frames_of_models
        rivals = [name for name, frame in names if frame == owner.frame]
        if is_variant and has_targets and not (owner.group or has_variants(rivals) or has_models(rivals)):
            return replace(owner, group=owner.title, title="")
        model = f"{owner.model} / {owner.title}" if is_variant else owner.title
        return replace(owner, model=model, title="", is_guessed=not is_variant)

    return Gathered(
        [replace(table, owner=settled(table.owner)) for table in found.tables],
        [_qualified(replace(entry, owner=settled(entry.owner))) for entry in found.entries],
        found.left_out,
    )


def _name_in_frame(owner: Owner) -> tuple[str, str]:
    return owner.title or (owner.model if owner.frame else ""), owner.frame


def _qualified(entry: Entry) -> Entry:
    """Words in a figure's own label that name no model say which figure it is, as in "Weight RMSE"."""
    if entry.owner.title and entry.owner.is_in_label:
        return replace(entry, metric=f"{entry.owner.title} {entry.metric}", owner=replace(entry.owner, title=""))
    return entry
