"""Which document a `keep-one` keeps, and whether dropping the others would lose anything."""

from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from functools import cache, partial
from itertools import islice
from weakref import WeakKeyDictionary

import numpy as np

from dechaff.cleaning.actions import Action, Does
from dechaff.cleaning.rule import CHOSEN, SUGGESTED, Ruling
from dechaff.detect.copies.rows import is_bookkeeping, lost_columns
from dechaff.detect.copies.words import MAX_OUTSIDE, Words, outside, real_words, share_of
from dechaff.errors import ConflictError, NeedsConfirmationError
from dechaff.services.corpus.documents import position_of
from dechaff.services.review import effects
from dechaff.services.review.targets import Target
from dechaff.services.view.view import View
from dechaff.store import documents
from dechaff.store.database import Connection
from dechaff.text.field_table import UNNAMED
from dechaff.text.fields import SEPARATOR, Field
from dechaff.text.spans import Span, cut_fields
from dechaff.util.arrays import Bools, Ints, batches, join, merge_spans, offsets, run_starts
from dechaff.util.plural import counted

_TOKENS_FETCHED = 1 << 16
_ROWS_FETCHED = 1000


def rule_on(view: View, db: Connection, action: Action, target: Target, keeper: str | None = None) -> Ruling:
    """Return what a decision would rule, with a keeper if it needs one."""
    if Does.KEEP_ONE in action.does:
        return _keep_one(view, db, target, keeper)
    return effects.ruling_on(view, target, action)


def _keep_one(view: View, db: Connection, target: Target, keeper: str | None = None) -> Ruling:
    """`keeper` is the id of the document that a person chose."""
    kept = choose_keeper(view, db, target) if keeper is None else position_of(view, db, keeper)
    if kept not in target.holders or not view.coverage.remains[kept]:
        raise ConflictError(f"{keeper} is not one of the remaining documents that hold this item.")
    # Among copies any member stands for the rest, so the keeper can stand for the earlier keepers too.
    mode = CHOSEN if keeper is not None or target.kind == "copies" else SUGGESTED
    return Ruling(Action.KEEP_ONE, documents=target.holders, keeper=kept, keeper_mode=mode)


def _decided_groups(view: View) -> dict[int, Ints]:
    """Return, by decision, the documents that are to stay though they are copies, or that are in dispute."""
    kept = ((n, placed) for n, placed in view.active.items() if placed.kind == "copies" and n not in view.skips)
    groups = {n: placed.ruling.documents for n, placed in kept if not placed.ruling.action.drops_documents}
    return groups | {n: placed.ruling.documents for n, placed in view.disputed.items() if placed.kind == "copies"}


def exact_copies(view: View) -> tuple[Bools, int]:
    """Mark the remaining documents whose text another has too, and count their texts. Decided groups are left out."""
    same, free = view.items.copies.same, view.coverage.remains.copy()
    free[join(list(_decided_groups(view).values()))] = False
    repeated = np.bincount(same[free], minlength=len(same)) > 1
    return free & repeated[same], int(np.count_nonzero(repeated))


def keep_one_of_each(view: View, db: Connection, keeper: str | None = None) -> list[Ruling]:
    """Rule on every set of remaining documents with the same text. The one that holds `keeper` keeps that."""
    same, (remaining, _) = view.items.copies.same, exact_copies(view)
    # Those that are gone for now are members too, so that undoing what took them brings no copy back.
    members = np.flatnonzero(remaining | ~view.coverage.remains & np.isin(same, same[remaining]))
    if not len(members):
        raise ConflictError(_why_none(view))
    members = members[np.argsort(same[members], kind="stable")]
    heads = np.flatnonzero(run_starts(same[members]))
    unchosen = members != (-1 if keeper is None else position_of(view, db, keeper))
    order = np.lexsort((_rank(view, members), unchosen, ~remaining[members], same[members]))
    pairs = zip(np.split(members, heads[1:]), members[order[heads]].tolist(), strict=True)
    return [Ruling(Action.KEEP_ONE, documents=group, keeper=kept, keeper_mode=CHOSEN) for group, kept in pairs]


def _why_none(view: View) -> str:
    same, remains = view.items.copies.same, view.coverage.remains
    twins = remains & (np.bincount(same[remains], minlength=len(same)) > 1)[same]
    for number in (n for n, group in _decided_groups(view).items() if twins[group].any()):
        state = "is in a conflict over" if number in view.disputed else "keeps"
        return f"The exact copies that remain are in groups already decided: decision {number} {state} one of them."
    return "No remaining documents are exact copies of each other."


def _rank(view: View, remaining: Ints) -> Ints:
    return view.coverage.keepers.rank(remaining, view.coverage.keepers.held)


def choose_keeper(view: View, db: Connection, target: Target) -> int:
    """Of the remaining holders: one on the test side, else one that contains the others, else the best in rank."""
    holders = target.holders[view.coverage.remains[target.holders]]
    if not len(holders):
        raise ConflictError("Every document that holds this passage is already removed, so there is none to keep.")
    if len(tested := holders[view.rows.tested[holders]]):
        holders = tested
    if target.kind == "copies" and target.item_index is not None:
        # The others are known to be near copies of the group's own keeper, and so of its twins.
        copies = view.items.copies
        twins = holders[copies.same[holders] == copies.same[copies.members[copies.bounds[target.item_index]]]]
        holders = twins if len(twins) else holders
    holders = np.sort(_rank(view, holders)).astype(np.int32)
    longest = holders[[view.coverage.sizes[holders].argmax()]]
    if longest[0] != holders[0] and _has_words_of(view, longest[0], holders[0]):
        (keeper,) = _words(view, db, longest)
        parts = _words(view, db, _unlike(view, holders, longest[0]))
        if all(keeper.contains(0, words[at]) for words in parts for at in range(len(words))):
            return int(longest[0])
    return int(holders[0])


def _has_words_of(view: View, document: int, other: int) -> bool:
    """Few documents pass this test, which spares every card the reading of texts."""
    own, others = (view.text.tokens[slice(*view.text.bounds[at : at + 2])] for at in (document, other))
    lacks = np.ones(len(view.text.words), bool)
    lacks[own] = False
    return not any(view.text.words[token].isalpha() for token in others[lacks[others]].tolist())


def _few_at_a_time(view: View, positions: Ints) -> Iterator[list[int]]:
    """Callers stop at the first document that is not a copy."""
    parts = batches(offsets(view.coverage.sizes[positions]), _TOKENS_FETCHED)
    return (positions[first:last].tolist() for first, last in parts)


def _words(view: View, db: Connection, positions: Ints) -> Iterator[Words]:
    return (real_words(documents.texts(db, view.corpus.id, some)) for some in _few_at_a_time(view, positions))


def _fields(view: View, db: Connection, positions: list[int], cleaned: bool) -> dict[str, list[tuple[int, str]]]:
    """By name: each such field's document and text. A record's only field has no name."""
    found = defaultdict(list)
    for at, row in sorted(documents.fetch(db, view.corpus.id, positions, "text", "fields").items()):
        fields = row.fields if row.fields[1:] else (Field(UNNAMED, (), 0, len(row.text)),)
        for field, text in zip(fields, cut_fields(row.text, fields, _noise(view, at) if cleaned else ()), strict=True):
            found[field.name].append((at, text))
    return found


def _noise(view: View, document: int) -> Iterator[Span]:
    """Go by the tokens' marks, which costs the same however many decisions there are."""
    first, stop = view.text.bounds[document : document + 2]
    noise = first + np.flatnonzero(view.coverage.noise[first:stop])
    starts, stops = merge_spans(noise, noise + 1, reach=1)
    if view.text.fields:
        _, starts, stops = view.text.fields.split(starts, stops)
    return zip(view.text.starts[starts].tolist(), view.text.ends[stops - 1].tolist(), strict=True)


def _unlike(view: View, positions: Ints, keeper: int) -> Ints:
    """Return one document for each text that is not the keeper's."""
    same = view.items.copies.same
    others = positions[same[positions] != same[keeper]]
    return others[np.unique(same[others], return_index=True)[1]]


Doubts = Iterator[tuple[int, Callable[[], str]]]
"""A keeper that would not stand for all that goes, and a function that says why."""
Losses = Iterator[tuple[int, int, str, float]]
"""A keeper, a document, a field, and the share of its words that the keeper's fields of that name lack."""
_harmless: WeakKeyDictionary[View, dict[tuple[int, bool], object]] = WeakKeyDictionary()


def _doubts(view: View, db: Connection, rulings: Sequence[Ruling]) -> tuple[Ints, list[Doubts]]:
    """Return the documents that a batch would drop, and the doubts of each sort."""
    going, keepers = view.coverage.replacements(effects.as_next(view, rulings))
    checks = (_lost_words, _lost_columns, _lost_labels, _lost_test_side)
    return going, [check(view, db, going, keepers) for check in checks]


def require_copies(view: View, db: Connection, rulings: Sequence[Ruling]) -> None:
    """Ask for a second yes if the batch would lose anything. That one yes covers it all, so every doubt is named."""
    going, sorts = _doubts(view, db, rulings)
    if named := [why() for doubts in sorts for _, why in islice(doubts, 1)]:
        total = counted(len(going), "document")
        raise NeedsConfirmationError(f"{' '.join(named)} Confirm to remove {total} all the same.")


def are_safe(view: View, db: Connection, rulings: Sequence[Ruling]) -> list[bool]:
    """Tell which of these `keep-one` rulings, on separate groups of copies, need no second yes."""
    doubted = {keeper for doubts in _doubts(view, db, rulings)[1] for keeper, _ in doubts}
    return [ruling.keeper not in doubted for ruling in rulings]


def _name(view: View, db: Connection, position: int) -> str:
    return str(documents.fetch(db, view.corpus.id, [int(position)], "name")[position].name)


def _lost_words(view: View, db: Connection, going: Ints, keepers: Ints) -> Doubts:
    """Texts are compared as imported, and as cleaned: without its quotation, a reply is no copy of the message."""

    def why(keeper: int, cleaned: bool, at: int, field: str, share: float) -> str:
        where = f"the field “{field}” of " * (field != UNNAMED)
        return (
            f"These are not all copies: {share:.0%} of the words {'left in' if cleaned else 'of'} {where}"
            f"{_name(view, db, at)} are not in {where}{_name(view, db, keeper)}, which would be kept. "
            "If they only share a footer or a template, Noise cuts that and keeps the rest."
        )

    # One pair for each keeper and each text that is not its own.
    same = view.items.copies.same
    _, firsts = np.unique(keepers.astype(np.int64) << 32 | same[going], return_index=True)
    firsts = firsts[same[going[firsts]] != same[keepers[firsts]]]
    going, keepers = going[firsts], keepers[firsts]
    is_cut = np.isin(keepers, keepers[view.coverage.cut[going] + view.coverage.cut[keepers] > 0])
    for cleaned, some in ((False, slice(None)), (True, is_cut)):
        for keeper, at, field, share in _new_losses(view, db, going[some], keepers[some], cleaned):
            yield keeper, partial(why, keeper, cleaned, at, field, share)


def _new_losses(view: View, db: Connection, going: Ints, keepers: Ints, cleaned: bool) -> Losses:
    """Pass over the pairs that lost nothing before. Each card for the safe groups asks about hundreds."""

    def state(at: int) -> tuple[int, int]:
        return at, hash(view.coverage.noise[slice(*view.text.bounds[at : at + 2])].tobytes()) if cleaned else 0

    known, states = _harmless.setdefault(view, {}), map(state, going.tolist())
    pairs = {at: (own, state(keeper)) for (at, own), keeper in zip(states, keepers.tolist(), strict=True)}
    unknown = [known.get((at, cleaned)) != pair for at, pair in pairs.items()]
    for loss in _losses(view, db, going[unknown], keepers[unknown], cleaned):
        pairs.pop(loss[1], None)
        yield loss
    known.update({(at, cleaned): pair for at, pair in pairs.items()})


def _losses(view: View, db: Connection, going: Ints, keepers: Ints, cleaned: bool) -> Losses:
    """Compare each document with its keeper.

    Only shares that are too great come, of each batch the greatest first. Each field is judged by itself, or a long
    shared prompt would make any two chats copies.
    """
    for first, last in batches(offsets(view.coverage.sizes[going]), _TOKENS_FETCHED):
        keeper_of = dict(zip(going[first:last].tolist(), keepers[first:last].tolist(), strict=True))
        places = {keeper: place for place, keeper in enumerate(set(keeper_of.values()))}
        kept = _fields(view, db, list(places), cleaned)
        for name, own in _fields(view, db, list(keeper_of), cleaned).items():
            texts: list[list[str]] = [[] for _ in places]
            for keeper, text in kept.get(name, ()):
                texts[places[keeper]].append(text)
            words, partners = real_words([text for _, text in own]), np.array([places[keeper_of[at]] for at, _ in own])
            shares = share_of(words, outside(words, real_words([*map(SEPARATOR.join, texts)]), partners))
            for at in np.argsort(-shares, kind="stable")[: np.count_nonzero(shares > MAX_OUTSIDE)].tolist():
                yield keeper_of[own[at][0]], own[at][0], name, shares[at]


def _lost_columns(view: View, db: Connection, going: Ints, keepers: Ints) -> Doubts:
    @cache
    def matters(column: str) -> bool:
        spread = range(0, view.corpus.size, view.corpus.size // _ROWS_FETCHED + 1)
        sample = documents.fetch(db, view.corpus.id, [*spread, *rows], "other_columns").values()
        return not is_bookkeeping(column, [row.other_columns.get(column) for row in sample])

    why = "{} and {} are different rows: they differ in the column {}.".format
    for start in range(0, len(going), _ROWS_FETCHED):
        pairs = np.column_stack([side[start : start + _ROWS_FETCHED] for side in (going, keepers)])
        rows = documents.fetch(db, view.corpus.id, pairs.ravel().tolist(), "name", "other_columns")
        for at, keeper in pairs.tolist():
            for column in lost_columns(rows[at].other_columns, rows[keeper].other_columns):
                if column in view.rows.text_columns or matters(column):
                    yield keeper, partial(why, rows[at].name, rows[keeper].name, column)


def _lost_labels(view: View, db: Connection, going: Ints, keepers: Ints) -> Doubts:
    current = view.current_labels

    def labels(at: int) -> list[str]:
        return sorted(current.of(at))

    def why(at: int, keeper: int) -> str:
        one, two = (f"{_name(view, db, n)} is {' + '.join(labels(n)) or 'unlabelled'}" for n in (keeper, at))
        loss = "Labels conflict" if labels(keeper) else "A label would be lost"
        return f"{loss}: {one}, and {two}. Only the keeper's label would stay."

    unlike = current.codes[going] != current.codes[keepers]
    for at, keeper in zip(going[unlike].tolist(), keepers[unlike].tolist(), strict=True):
        if labels(at) and labels(at) != labels(keeper):
            yield keeper, partial(why, at, keeper)


def _lost_test_side(view: View, db: Connection, going: Ints, keepers: Ints) -> Doubts:
    def why(at: int, keeper: int) -> str:
        return f"{_name(view, db, at)} is on the test side, and {_name(view, db, keeper)}, which would be kept, is not."

    lost = view.rows.tested[going] & ~view.rows.tested[keepers]
    for at, keeper in zip(going[lost].tolist(), keepers[lost].tolist(), strict=True):
        yield keeper, partial(why, at, keeper)
