"""Tells the labels that documents first had from the corrections made to them."""

from collections.abc import Sequence

from sqlalchemy import select

from dechaff.services.snapshot import Snapshot
from dechaff.store.decisions import ACTIVE, LABEL, STATE
from dechaff.store.tables import decisions


def label_history(snapshot: Snapshot) -> tuple[list[Sequence[str]], dict[int, str], dict[int, Sequence[str]]]:
    """Return the `labels`, `asked` and `corrected` of a `Dataset`.

    A document that was imported without a label has the first one given to it that is not undone.
    """
    labels: list[Sequence[str]] = [snapshot.labels.sets[code] for code in snapshot.labels.codes.tolist()]
    first = {at: given.labels for at, given in snapshot.given.items() if not labels[at]}
    asked: dict[int, str] = {}
    if first:
        c = decisions.c
        query = select(c.id, c.document, c.labels, c.asked).where(c.corpus_id == snapshot.corpus.id, c.action == LABEL)
        with snapshot.instance.db.read() as db:
            for decision, at, given, how in db.execute(query.where(STATE == ACTIVE).order_by(c.id)):
                wanted = at in first and at not in asked and decision <= snapshot.given[at].decision
                if wanted and given:
                    first[at], asked[at] = given, how
    for at, names in first.items():
        labels[at] = names
    return (
        labels,
        {at: asked.get(at, snapshot.given[at].asked) for at, names in first.items() if names},
        {at: given.labels for at, given in snapshot.given.items() if list(labels[at]) != given.labels},
    )
