"""Renaming, merging and dropping labels for a whole corpus. It is one decision, and is undone like any other."""

from collections.abc import Collection, Iterable
from dataclasses import dataclass
from fnmatch import fnmatchcase

import numpy as np

from dechaff.cleaning.renames import Changes, Rename
from dechaff.errors import InputError
from dechaff.formats.tables.labels import name_key
from dechaff.services.corpus.documents import labels_seen
from dechaff.services.instance import Instance
from dechaff.services.labelling.assign import check_names_current, checked_name, known_labels
from dechaff.services.review.decisions import sent_before
from dechaff.services.shapes import Receipt
from dechaff.services.view.session import viewing
from dechaff.services.view.view import View
from dechaff.store import decisions, double_review
from dechaff.store.database import Connection
from dechaff.store.decisions import NewDecision
from dechaff.util.plural import counted

_LISTED = 20


@dataclass(frozen=True)
class RenamePreview:
    """What a rename would do, were it decided now. Counts are of remaining documents."""

    renames: dict[str, str | None]
    """As they were understood, in the corpus's spelling."""
    documents: int
    """Those whose labels change."""
    unlabelled: int
    """Those of them that are left with none."""
    labels: dict[str, int]
    """Every label afterwards, with its documents."""
    renamed: int
    """To send back, so that it is refused if someone else renames labels meanwhile."""
    message: str


def expand(instance: Instance, corpus: str, pairs: Iterable[tuple[str, str | None]]) -> dict[str, str | None]:
    """Turn pairs of old and new into changes. An old name that is no label may be a pattern, such as `comp.*`.

    A label that is named outright, or matched by an earlier pattern, is left to that pair.
    """
    with viewing(instance, corpus) as (view, _):
        names = _Names(known_labels(view))
    named: dict[str, str | None] = {}
    matched: dict[str, str | None] = {}
    for old, new in pairs:
        if names.find(old) is None and (found := [name for name in names.all if fnmatchcase(name, old)]):
            matched = dict.fromkeys(found, new) | matched
        elif named.setdefault(names.find(old) or old, new) != new:
            raise _twice(old)
    return matched | named


def preview_rename(instance: Instance, corpus: str, changes: Changes, viewer: int | None = None) -> RenamePreview:
    with viewing(instance, corpus) as (view, db):
        return _preview(view, db, _understood(view, changes), viewer, would=True)


def rename_labels(
    instance: Instance,
    corpus: str,
    changes: Changes,
    *,
    renamed: int | None = None,
    user_id: int | None = None,
    key: str | None = None,
) -> Receipt:
    """Give labels new names, all at once. Labels with one name are merged, and None drops a label from its documents.

    `renamed` is that of a preview.
    """
    with viewing(instance, corpus, write=True) as (view, db):
        if receipt := sent_before(view, db, user_id, key):
            return receipt
        check_names_current(view, renamed)
        rename = _understood(view, changes)
        message = _preview(view, db, rename, user_id, would=False).message
        new = NewDecision.rename(rename.changes, rename.in_words(), key)
        (number,) = decisions.append(db, view.corpus.id, user_id, [new])
        double_review.reconcile_labels(db, view.corpus.id, user_id)
        view.catch_up(db)
        return Receipt(number, True, message=f"Saved. {message}")


class _Names:
    """Finds a label as it is typed, or else in another spelling."""

    def __init__(self, names: Iterable[str]) -> None:
        self.all = dict.fromkeys(names)
        self._by_key = {name_key(name): name for name in reversed(self.all)}

    def find(self, typed: str) -> str | None:
        return typed if typed in self.all else self._by_key.get(name_key(typed))


def _understood(view: View, changes: Changes) -> Rename:
    known = known_labels(view)
    # An undo can bring back a label that no document has now.
    labels = _Names([*known, *view.label_counts, *view.assigned.ever_used()])
    wanted: dict[str, str | None] = {}
    for typed, new in changes.items():
        if (old := labels.find(typed)) is None:
            raise InputError(f"{view.corpus.name} has no label {typed!r}. {_listing(known)}")
        if wanted.setdefault(old, new) != new:
            raise _twice(typed)
    wanted = {old: new for old, new in wanted.items() if new != old}
    staying = _Names(name for name in labels.all if name not in wanted)
    present, fresh = _Names(name for name in known if name not in wanted), dict[str, str]()
    for old, new in wanted.items():
        if new is not None:
            name = new if new in labels.all else checked_name(new)
            wanted[old] = present.find(name) or fresh.setdefault(name_key(name), name)
    if all(new == old for old, new in wanted.items()):
        raise InputError("That changes no label. Give one a new name, or drop it.")
    rename = Rename(0, wanted)
    taken = set(wanted.values())
    beside = (name for name in staying.all if name in taken or (name in present.all and rename.forward(name) != name))
    return Rename(0, dict(sorted((wanted | {name: name for name in beside}).items())))


def _twice(name: str) -> InputError:
    return InputError(f"The label {name!r} is changed in two ways. Name it once.")


def _listing(names: Collection[str]) -> str:
    rest = f" and {len(names) - _LISTED:,} more" * (len(names) > _LISTED)
    return f"It has {', '.join(map(repr, list(names)[:_LISTED]))}{rest}." if names else "It has no labels."


def _preview(view: View, db: Connection, rename: Rename, viewer: int | None, *, would: bool) -> RenamePreview:
    before, agreed = labels_seen(view, db, viewer), view.assigned.agreeing_after(rename)
    after, remains = before.renamed(rename.of).given(agreed), view.coverage.remains
    changed = before.differs_from(after) & remains
    documents, unlabelled = int(changed.sum()), int((changed & ~after.labelled()).sum())
    counts = after.count(np.flatnonzero(remains))
    changes, leaves, ends = ("would change", "leave", "would end") if would else ("changed", "left", "ended")
    sentences = [f"That {changes} the labels of {counted(documents, 'document')}, and {leaves} {_left(counts)}."]
    if unlabelled:
        sentences.append(f"{unlabelled:,} of them {'stay' if unlabelled > 1 else 'stays'} in the corpus, unlabelled.")
    if agreed:
        sentences.append(f"It {ends} {counted(len(agreed), 'conflict')} between people's labels.")
    renames = {old: new for old, new in rename.changes.items() if new != old}
    return RenamePreview(renames, documents, unlabelled, counts, view.renames.revision, " ".join(sentences))


def _left(counts: Collection[str]) -> str:
    return counted(len(counts), "label") if counts else "no label"
