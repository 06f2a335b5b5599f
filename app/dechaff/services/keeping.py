"""Which document a `keep-one` keeps, and whether dropping the others would lose text."""

from collections.abc import Iterator

import numpy as np
from sqlalchemy import Connection

from dechaff.counting import counted
from dechaff.errors import ConflictError, NeedsConfirmationError
from dechaff.repeats.keeper import Keeper
from dechaff.services.targets import Target
from dechaff.services.view import View
from dechaff.store import documents
from dechaff.text.tokenized import Ints

MOST_OUTSIDE = 0.1
_FETCH = 50


def _texts(view: View, db: Connection, positions: Ints) -> Iterator[tuple[str, str]]:
    """Fetch ids and texts a few at a time, since callers stop at the first that is not a copy."""
    for start in range(0, len(positions), _FETCH):
        rows = documents.fetch(db, view.corpus.id, positions[start : start + _FETCH].tolist(), "name", "text")
        yield from ((row.name, row.text) for row in rows.values())


def choose_keeper(view: View, db: Connection, target: Target) -> int:
    """Of the remaining holders: one that contains the others, else one already kept, else labelled, else the first."""
    holders = view.holders(target.starts)
    holders = holders[view.coverage.remains[holders]]
    if not len(holders):
        raise ConflictError("Every document that holds this passage is already removed, so there is none to keep.")
    if target.kind == "copies" and target.rank is not None:
        # The others are known to be near copies of the group's own keeper, and so of its twins.
        copies = view.items.copies
        twins = holders[copies.same[holders] == copies.same[copies.members[copies.bounds[target.rank]]]]
        holders = twins if len(twins) else holders
    unlabelled = [not view.labels.sets[code] for code in view.labels.codes[holders].tolist()]
    holders = holders[np.lexsort((unlabelled, view.coverage.keeps[holders] == 0))]
    longest = holders[[view.coverage.sizes[holders].argmax()]]
    if longest[0] != holders[0]:
        ((_, text),) = _texts(view, db, longest)
        keeper = Keeper(text)
        if all(keeper.contains(other) for _, other in _texts(view, db, holders)):
            return int(longest[0])
    return int(holders[0])


def leaving(view: View, holders: Ints, keeper: int) -> Ints:
    """Return the documents that would go. Another decision's keeper never does."""
    return holders[view.coverage.remains[holders] & (view.coverage.keeps[holders] == 0) & (holders != keeper)]


def require_copies(view: View, db: Connection, holders: Ints, keeper: int) -> None:
    going = leaving(view, holders, keeper)
    ((keeper_name, keeper_text),) = _texts(view, db, np.array([keeper]))
    kept = Keeper(keeper_text)
    for name, text in _texts(view, db, going):
        if (outside := kept.share_outside(text)) > MOST_OUTSIDE:
            raise NeedsConfirmationError(
                f"These are not all copies: {outside:.0%} of the words of {name} are not in {keeper_name}, which would "
                f"be kept. Confirm to remove {counted(len(going), 'document')} all the same."
            )
