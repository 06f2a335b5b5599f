"""How rules name a corpus's documents: by the ids that `apply` will read in their files, which import may change."""

import re
from collections.abc import Iterator, Sequence
from typing import Any

from dechaff.cleaning.kinds.copies import fingerprint
from dechaff.formats.options import Choices
from dechaff.formats.sides import side_of, with_side
from dechaff.formats.summary import Origin
from dechaff.services.view.view import View
from dechaff.store import documents, imports
from dechaff.store.corpora import Corpus
from dechaff.store.database import Connection

_FETCH = 1000
_ROW_OR_EXTENSION = re.compile(r"[:.]\w+$")
"""Without either before it, `#2` may well be part of a file's name."""


def fingerprints(view: View, db: Connection, positions: Sequence[int]) -> dict[int, str]:
    changed, found = _ids_in_files(view, db) if positions else {}, dict[int, str]()
    for start in range(0, len(positions), _FETCH):
        fetched = documents.fetch(db, view.corpus.id, positions[start : start + _FETCH], "name", "text")
        found |= {at: fingerprint(changed.get(at, row.name), row.text) for at, row in fetched.items()}
    return found


def how_named(db: Connection, corpus: Corpus) -> tuple[dict[str, Origin], tuple[Choices, ...]]:
    """Return the `files` and `tables` of a rule set, with which `apply` reads the ids and sides as import did."""
    past, tables = imports.scan(db, corpus.id, "digests", "choices"), dict[str, Any]()
    for choices in (choices for each in past for choices in each.choices):
        roles = {
            f"{role}_column": own for role in ("id", "fold") if (own := choices.get(f"{role}_column", role)) != role
        }
        if roles:
            table = {"text_column": choices["text_column"], **roles}
            tables[repr(table)] = table
    files = (each.digests for each in reversed(past) if isinstance(each.digests, dict))
    return {digest: Origin(**own) for some in files for digest, own in some.items()}, tuple(tables.values())


def positions_of(db: Connection, corpus: Corpus, wanted: set[str]) -> dict[str, int]:
    """Find the documents that have these fingerprints, under any id that rules may know them by."""
    if not wanted:
        return {}
    numbered, found = _numbered(db, corpus), dict[str, int]()
    for at, (*names, text) in enumerate(_with_sides(db, corpus, "text")):
        for name in {*names, numbered.get(at, names[0])}:
            if (mark := fingerprint(name, text)) in wanted:
                found.setdefault(mark, at)
    return found


def _ids_in_files(view: View, db: Connection) -> dict[int, str]:
    """Return, by position, the ids that are not as stored.

    Two folds' rows under one id differ only by their side, so the first gets that too. An id loses the number that
    import gave it, unless it would then name an earlier copy.
    """
    corpus, same = view.corpus, view.items.copies.same
    marked = ((name, name.rpartition("#")[0], fold) for _, name, fold in documents.with_marked_ids(db, corpus.id))
    shared = {plain for name, plain, fold in marked if name == with_side(plain, side_of(fold))}
    numbered, changed, taken = _numbered(db, corpus), dict[int, str](), set[tuple[str, int]]()
    for at, (name, sided) in enumerate(_with_sides(db, corpus) if shared or numbered else ()):
        plain = numbered.get(at, name)
        if name in shared:
            changed[at] = sided
        elif at in numbered and (plain, same[at]) not in taken:
            changed[at] = plain
        taken.add((plain, same[at]))
    return changed


def _numbered(db: Connection, corpus: Corpus) -> dict[int, str]:
    """Return, by position, what the ids were before they took `#2`. Only those that dechaff made up do."""
    past = imports.scan(db, corpus.id, "first", "added", "choices")
    made_up = [each for each in past if not any(choices.get("id_column") for choices in each.choices)]
    numbered = {}
    for at, name, _ in documents.with_marked_ids(db, corpus.id) if made_up else ():
        plain, _, number = name.rpartition("#")
        if (
            number.isdecimal()
            and any(0 <= at - each.first < each.added for each in made_up)
            and (_ROW_OR_EXTENSION.search(plain) or documents.find(db, corpus.id, plain))
        ):
            numbered[at] = plain
    return numbered


def _with_sides(db: Connection, corpus: Corpus, *columns: str) -> Iterator[tuple[str, ...]]:
    """Yield each document's id, that `with_side`, and the named columns."""
    folds = documents.folds(db, corpus.id, corpus.size)
    for fold, (name, *rest) in zip(folds, documents.scan(db, corpus.id, corpus.size, "name", *columns), strict=True):
        yield name, with_side(name, side_of(fold)), *rest
