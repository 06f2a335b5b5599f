"""Making decisions. Each is on disk when its function returns."""

from collections.abc import Sequence
from dataclasses import replace
from functools import partial

from dechaff.cleaning.actions import ACTIONS, RULE_ACTIONS, Action, Does
from dechaff.cleaning.effect import Effect
from dechaff.cleaning.kinds.copies import copies_selectors
from dechaff.cleaning.rule import Ruling
from dechaff.errors import ConflictError, InputError, NotFoundError, check_choice
from dechaff.services.corpus.documents import position_of
from dechaff.services.instance import Instance
from dechaff.services.review import conflicts, double_review, effects, targets
from dechaff.services.review.keeper import keep_one_of_each, require_copies, rule_on
from dechaff.services.review.targets import Target
from dechaff.services.shapes import Choice, Preview, Receipt
from dechaff.services.view.session import viewing
from dechaff.services.view.view import View
from dechaff.store import decisions, leases
from dechaff.store.database import Connection
from dechaff.store.decisions import NewDecision
from dechaff.store.double_review import reconcile
from dechaff.store.policies import policy_of
from dechaff.util.arrays import locate
from dechaff.util.plural import counted

MAX_AT_ONCE = 1000
LONGEST_KEY = 200


def decide(
    instance: Instance,
    corpus: str,
    action: str,
    *,
    item: int | None = None,
    text: str | None = None,
    tokens: tuple[int, int] | None = None,
    extent: str | None = None,
    match: str | None = None,
    keeper: str | None = None,
    user_id: int | None = None,
    key: str | None = None,
    confirm: bool = False,
    at_most: int | None = None,
) -> Receipt:
    """Decide on an open item, or on any text that has a match in the corpus: see `Choice`.

    With both `item` and `tokens`, the tokens are the item shortened or extended. The item is settled with them if
    they touch every occurrence of it. `keeper` is the id of the document that a `keep-one` keeps. `at_most` is the
    number of documents that a preview showed: the decision is refused if it would now remove more.
    """
    check_choice("action", action, ACTIONS)
    choice = Choice(item, text, tokens, extent, match)
    targets.search_ahead(instance, corpus, choice)

    with viewing(instance, corpus, write=True) as (view, db):
        if receipt := sent_before(view, db, user_id, key):
            return receipt
        first = None
        if item is not None and 0 <= item < 1 << 53:
            leases.release(db, view.corpus.id, user_id, item)
            first = view.awaiting_on(db, item)
        second = first if first and user_id not in (None, first.user_id) else None
        with view.lifted(second.id if second else None):
            if item is not None and second is None and not view.is_open(view.index_of(item)):
                raise ConflictError("Another decision has already settled this item.")
            target = targets.resolve(view, choice)
            (new,) = _checked(view, db, [target], [rule_on(view, db, Action(action), target, keeper)], confirm, at_most)
        double = second is not None or (item is not None and policy_of(db, view.corpus.id).doubles(item))
        double = double and user_id is not None and action in RULE_ACTIONS
        if target.id == item:
            new = replace(new, double=double, about=second.first if second and double else None)
        elif double:
            raise ConflictError("Two people decide this item, so it cannot be shortened or extended.")
        else:
            new = double_review.as_opinion(view, db, new, user_id)
            settles = item is not None and not new.double and _touches_all(view, target, item)
            new = replace(new, settles=item if settles else None)
            if new.kind == "passage":
                new = replace(new, text=targets.wording(view, db, target))
        return record(view, db, user_id, key, [new], served=target.id == item, looked_up=item is None)


def wording_of(instance: Instance, corpus: str, choice: Choice) -> str:
    """Return the text that a decision on this would be recorded with."""
    with viewing(instance, corpus) as (view, db):
        return targets.wording(view, db, targets.resolve(view, choice))


def _touches_all(view: View, target: Target, item_id: int) -> bool:
    """Tell whether a passage overlaps every remaining occurrence of an item."""
    item = targets.of_item(view, view.index_of(item_id)).remaining(view)
    return bool((locate(target.starts, item.stops) > locate(target.stops, item.starts, "right")).all())


def _rule_on_many(view: View, db: Connection, action: str, items: Sequence[int]) -> tuple[list[Target], list[Ruling]]:
    check_choice("action", action, ACTIONS)
    if not 0 < len(items) <= MAX_AT_ONCE:
        raise InputError(f"Choose from 1 to {MAX_AT_ONCE:,} items.")
    chosen = targets.open_among(view, items)
    return chosen, [rule_on(view, db, Action(action), target) for target in chosen]


def preview_many(instance: Instance, corpus: str, action: str, items: Sequence[int]) -> Preview:
    with viewing(instance, corpus) as (view, db):
        return _preview(view, _rule_on_many(view, db, action, items)[1], "item")


def decide_many(
    instance: Instance,
    corpus: str,
    action: str,
    items: Sequence[int],
    *,
    user_id: int | None = None,
    key: str | None = None,
    confirm: bool = False,
    at_most: int | None = None,
) -> Receipt:
    """Decide alike on those of several items that are open, as one batch that is undone as one."""
    with viewing(instance, corpus, write=True) as (view, db):
        if receipt := sent_before(view, db, user_id, key):
            return receipt
        made = _checked(view, db, *_rule_on_many(view, db, action, items), confirm, at_most)
        return record(view, db, user_id, key, made, unit="item", served=True)


def preview_exact_copies(instance: Instance, corpus: str, keeper: str | None = None) -> Preview:
    with viewing(instance, corpus) as (view, db):
        return _preview(view, keep_one_of_each(view, db, keeper), "exact group")


def keep_one_of_exact_copies(
    instance: Instance,
    corpus: str,
    *,
    keeper: str | None = None,
    user_id: int | None = None,
    key: str | None = None,
    confirm: bool = False,
    at_most: int | None = None,
) -> Receipt:
    """Keep one of every set of remaining documents with the same text, as one batch. `keeper` stays in any case."""
    with viewing(instance, corpus, write=True) as (view, db):
        if receipt := sent_before(view, db, user_id, key):
            return receipt
        rulings = keep_one_of_each(view, db, keeper)
        made = _checked(view, db, [targets.of_copies(view, r.documents) for r in rulings], rulings, confirm, at_most)
        return record(view, db, user_id, key, made, unit="exact group")


def spare(instance: Instance, corpus: str, decision_id: int, document: str, user_id: int | None = None) -> Receipt:
    """Leave one document out of a decision. This is a decision too, and is undone like any other."""
    with viewing(instance, corpus, write=True) as (view, db):
        position = position_of(view, db, document)
        if decision_id not in view.active:
            raise NotFoundError(f"{corpus} has no active decision {decision_id}.")
        ruling = view.active[decision_id].ruling
        harms = ruling.action.takes and position != ruling.keeper
        if not harms or position not in ruling.documents:
            raise ConflictError(f"Decision {decision_id} takes nothing from {document}.")
        return record(view, db, user_id, None, [NewDecision.spare(decision_id, position, document)], looked_up=True)


def sent_before(view: View, db: Connection, user_id: int | None, key: str | None) -> Receipt | None:
    """Return the receipt for a key that this person has sent before."""
    if len(key or "") > LONGEST_KEY:
        raise InputError(f"A key can have up to {LONGEST_KEY} characters.")
    earlier = key and decisions.with_key(db, view.corpus.id, user_id, key)
    return Receipt(earlier, created=False) if earlier else None


def record(
    view: View,
    db: Connection,
    user_id: int | None,
    key: str | None,
    made: Sequence[NewDecision],
    *,
    unit: str | None = None,
    served: bool = False,
    looked_up: bool = False,
) -> Receipt:
    """Store decisions, and say what they did.

    A batch is counted in `unit`s. Where a passage or document was `looked_up`, others may have had it first.
    """
    # A second opinion agrees with what applies already, or else does not apply.
    if not (made[0].double and made[0].about):
        conflicts.check_new(view, db, made, served=served)
    ids = decisions.append(db, view.corpus.id, user_id, [replace(made[0], key=key), *made[1:]])
    if any(new.double for new in made):
        reconcile(db, view.corpus.id, user_id, ids)
    effect, note = view.catch_up(db), ""
    if ids[0] in view.disputed:
        note = "It conflicts with the other opinion, so neither applies until an admin settles that."
    elif looked_up and effect == Effect():
        applying = effects.nameable(view, db, effects.still_applying(view, view.active[ids[0]].ruling))
        note = effects.naming({n: action for n, action in applying.items() if n != ids[0]})
    message = f"Saved: {_subject(made[0].action, len(ids), unit)} {effect.in_words()}. {note}".strip()
    return Receipt(ids[0], True, len(ids), effect, message)


def _subject(action: str, count: int, unit: str | None) -> str:
    return f"{Action(action).caption} for {counted(count, unit)}" if unit else Action(action).caption


def _preview(view: View, rulings: Sequence[Ruling], unit: str) -> Preview:
    effect, subject = effects.preview(view, rulings), _subject(rulings[0].action, len(rulings), unit)
    return Preview(len(rulings), effect, f"{subject} {effect.in_words(would=True)}. One undo takes all of it back.")


def _checked(
    view: View, db: Connection, chosen: list[Target], rulings: list[Ruling], confirm: bool, at_most: int | None
) -> list[NewDecision]:
    """Turn a batch into decisions, unless it would take more than its maker has agreed to."""
    action = rulings[0].action
    if at_most is not None and (effect := effects.preview(view, rulings)).documents > at_most:
        raise ConflictError(f"The corpus has changed: {Action(action).caption} now {effect.in_words()}.")
    if Does.KEEP_ONE in action.does and not confirm:
        require_copies(view, db, rulings)
    made = list(map(partial(_new, view), chosen, rulings, targets.first_texts(view, db, chosen)))
    groups = {at: chosen[at].holders for at, new in enumerate(made) if new.members}
    # Where another column has prose, the same text does not make a row the same.
    if groups and action in (Action.NOISE, Action.REMOVE) and not view.rows.text_columns:
        for at, selector in zip(groups, copies_selectors(list(groups.values()), view.searchable), strict=True):
            made[at] = replace(made[at], words=selector)
    return made


def _new(view: View, target: Target, ruling: Ruling, first_text: str) -> NewDecision:
    selector, text = target.selector(view), target.description(view) or first_text
    members = target.holders.tolist() if ruling.keeper is not None or not selector else []
    facts = ruling.action, target.kind, target.id, target.length, text, selector, ruling.keeper, members
    return NewDecision(*facts, extent=target.extent, keeper_mode=ruling.keeper_mode)
