"""A corpus's decisions as rules and as an appendix that a paper can cite, and rules loaded into it as decisions."""

import re
import time
from dataclasses import dataclass, replace
from hashlib import sha256
from importlib.metadata import version
from typing import Any

import numpy as np

from dechaff.cleaning import rules_file
from dechaff.cleaning.actions import Action
from dechaff.cleaning.kinds import KINDS, kind_named
from dechaff.cleaning.kinds.copies import copies_ids
from dechaff.cleaning.kinds.passage import parse_hash, words_of
from dechaff.cleaning.rule import Rule, RuleSet, by_kind
from dechaff.errors import InputError
from dechaff.reports.page import render_page
from dechaff.services.corpus import corpora
from dechaff.services.corpus.importing import text_columns
from dechaff.services.corpus.snapshot import snapshot_of
from dechaff.services.instance import Instance
from dechaff.services.review import conflicts, targets
from dechaff.services.rules.fingerprints import fingerprints, how_named, positions_of
from dechaff.services.view.session import viewing
from dechaff.services.view.view import View
from dechaff.store import decisions, documents
from dechaff.store.corpora import Corpus
from dechaff.store.database import Connection
from dechaff.store.decisions import NewDecision
from dechaff.text.placeholders import redact
from dechaff.util.plural import counted

# Where a report shortened a quotation, it may have split a number or an address.
_SPLIT_WORDS = re.compile(r"[!-~]* \[…\] [!-~]*")


@dataclass(frozen=True)
class Loaded:
    added: int
    known: int
    """Rules that an active decision already states."""
    elsewhere: int
    """Rules about copies that are not in this corpus."""
    decision: int | None
    """The first of the new decisions. Undoing it undoes them all."""
    spared: int
    """How often a document was left out of a rule, new or known."""
    unmatched: int
    """Spares whose id and text no document of this corpus has."""

    def sentence(self) -> str:
        parts = [f"Added {counted(self.added, 'rule')}"]
        parts += [f"spared {counted(self.spared, 'document')}"] if self.spared else []
        parts += [f"{counted(self.unmatched, 'spare')} matched no document"] if self.unmatched else []
        parts += [f"{self.known:,} were already there"] if self.known else []
        parts += [f"{self.elsewhere:,} are about other documents"] if self.elsewhere else []
        return "; ".join(parts) + "."


def _active_rules(view: View, db: Connection) -> dict[int, Rule]:
    """Return the active decisions, oldest first and by id. A skip is one person's and a label cleans nothing."""
    corpus = view.corpus
    rows = decisions.active_cleaning(db, corpus.id)
    # The keeper is the present one: the first may have been removed, or have given way to another.
    keepers = {row.id: view.coverage.keepers.of(row.id) for row in rows if row.action == Action.KEEP_ONE}
    prints = fingerprints(view, db, sorted({member for row in rows for member in row.members}))
    spared: dict[int, list[str]] = {}
    for row in rows:
        if row.action == Action.SPARE:
            spared.setdefault(row.about, []).append(prints[row.members[0]])
    rules = {row.id: _rule(row, keepers.get(row.id), prints) for row in rows if row.action != Action.SPARE}
    passages = {number: rule for number, rule in rules.items() if rule.kind == "passage"}
    texts = redact(
        [r.text for r in passages.values()], [words_of(r.selector) for r in passages.values()], corpus.tokenizer
    )
    rules |= {number: replace(rule, text=text) for (number, rule), text in zip(passages.items(), texts, strict=True)}
    return {number: replace(rule, spared=tuple(spared.get(number, ()))) for number, rule in rules.items()}


def _rule(row: Any, keeper: int | None, prints: dict[int, str]) -> Rule:
    if not row.members:
        return Rule(Action(row.action), row.kind, row.words, row.text, row.extent)
    if row.words and keeper is None:  # A group of copies, by its texts. The rule does not give those away.
        return Rule(Action(row.action), row.kind, row.words)
    others = tuple(prints[member] for member in row.members if member != keeper)
    kept = None if keeper is None else prints[keeper]
    return Rule(Action(row.action), "copies", item=row.item_id if row.words else None, keeper=kept, others=others)


def rules_of(view: View, db: Connection) -> RuleSet:
    rules = tuple(_active_rules(view, db).values())
    corpus = view.corpus
    naming = how_named(db, corpus) if any(rule.others or rule.spared for rule in rules) else ({}, ())
    return RuleSet(corpus.tokenizer, rules, tuple(text_columns(db, corpus.id)), *naming)


def save_rules(instance: Instance, corpus: str) -> bytes:
    with viewing(instance, corpus) as (view, db):
        rules = rules_of(view, db)
    return rules_file.dumps(rules)


def quotations(db: Connection, corpus: Corpus, decided: list[tuple[int, str, str]]) -> list[str]:
    """Given the id, kind and text of decisions, return texts for a file: with no number or address but a literal."""
    words = decisions.words_with_placeholders(db, corpus.id)
    texts = redact([text for _, _, text in decided], [words.get(n, ()) for n, _, _ in decided], corpus.tokenizer)
    return [
        new if kind in KINDS and kind_named(kind).quotes_text else old
        for (_, kind, old), new in zip(decided, texts, strict=True)
    ]


def redact_report(db: Connection, corpus: Corpus, report: dict[str, Any]) -> None:
    """Give a report its `quotations`, in place. It is done on reading, so it reaches the runs of every version."""
    entries = [*report.get("decisions", ()), *report.get("tied_passages", ())]
    decided = [(e["id"], e.get("kind", "passage"), _SPLIT_WORDS.sub(" […] ", e["text"])) for e in entries]
    for entry, text in zip(entries, quotations(db, corpus, decided), strict=True):
        entry["text"] = text


def load_rules(instance: Instance, corpus: str, data: bytes, user_id: int | None = None) -> Loaded:
    """Add rules and their spares as one batch of decisions. A passage that is not there yet awaits later documents."""
    incoming = rules_file.loads(data, corpora.get_corpus(instance, corpus).tokenizer)
    if any(parse_hash(rule.selector) for rule in incoming.rules):
        raise InputError("These rules come from a saved model, which holds only their hashes. Use the corpus's rules.")
    with instance.db.read() as db:
        found = corpora.find(db, corpus)
        if incoming.tokenizer != found.tokenizer:
            raise InputError(
                f"These rules are in {incoming.tokenizer} tokens, and {corpus} uses the {found.tokenizer} tokeniser. "
                f"Import the documents into a new corpus with the {incoming.tokenizer} tokeniser."
            )
        marks = {mark for rule in incoming.rules for mark in (rule.keeper, *rule.others, *rule.spared) if mark}
        positions = positions_of(db, found, marks)
    rules, elsewhere = _rules_here(incoming, positions)
    for rule in rules.values():
        if rule.kind == "expression":
            targets.try_out(instance, corpus, rule.selector)
    with viewing(instance, corpus, write=True) as (view, db):
        corpora.require(db, found)
        active = _active_rules(view, db)
        known = {_identity(rule) for rule in active.values()}
        new = [rule for key, rule in rules.items() if key not in known]
        ids = {
            at: item_id
            for kind, own in by_kind(new)
            for at, item_id in zip(own, kind.item_ids([new[at].selector for at in own]).tolist(), strict=True)
        }
        rows = [_row(rule, ids.get(at, rule.item), positions) for at, rule in enumerate(new)]
        conflicts.check_new(view, db, rows)
        made = decisions.append(db, found.id, user_id, rows) if rows else []
        active |= {number: replace(rule, spared=()) for number, rule in zip(made, new, strict=True)}
        spares = [
            (number, positions[mark])
            for number, rule in active.items()
            for mark in rules.get(_identity(rule), rule).spared
            if mark not in rule.spared
        ]
        if spares:
            names = documents.fetch(db, found.id, [at for _, at in spares], "name")
            rows = [NewDecision.spare(n, at, names[at].name) for n, at in spares]
            conflicts.check_new(view, db, [row for row in rows if row.about in view.active])
            made += decisions.append(db, found.id, user_id, rows)
        if spares and new:
            decisions.join_batch(db, made)
    known_count = len(incoming.rules) - len(new) - elsewhere
    unmatched = sum(mark not in positions for rule in incoming.rules for mark in rule.spared)
    return Loaded(len(new), known_count, elsewhere, made[0] if made else None, len(spares), unmatched)


def _rules_here(incoming: RuleSet, positions: dict[str, int]) -> tuple[dict[object, Rule], int]:
    """Return each rule once, less the documents that the corpus lacks; and count those that are left with none."""
    rules: dict[object, Rule] = {}
    elsewhere = 0
    for stated in incoming.rules:
        others, spared = (
            tuple(dict.fromkeys(filter(positions.__contains__, m))) for m in (stated.others, stated.spared)
        )
        rule = replace(stated, others=others, spared=spared)
        # Without its keeper, a keep-one would remove every copy that this corpus has.
        if not (others and rule.keeper in positions if rule.action == Action.KEEP_ONE else rule.selector or others):
            elsewhere += 1
            continue
        # As in `apply`, a rule that is stated twice spares a document only if it does so both times.
        both = set(rules.get(_identity(rule), rule).spared)
        rules[_identity(rule)] = replace(rule, spared=tuple(mark for mark in spared if mark in both))
    return rules, elsewhere


def _identity(rule: Rule) -> object:
    return rule.action, rule.kind, rule.selector, rule.extent, rule.keeper, frozenset(rule.others)


def _row(rule: Rule, item_id: int | None, positions: dict[str, int]) -> NewDecision:
    if rule.selector and item_id is not None:
        kind = kind_named(rule.kind)
        length, text = kind.length(rule.selector), kind.describe(rule.selector) or rule.text
        return NewDecision(rule.action, rule.kind, item_id, length, text, rule.selector, extent=rule.extent)
    members = sorted({positions[mark] for mark in (rule.keeper, *rule.others) if mark in positions})
    keeper = positions.get(rule.keeper or "")
    item_id = item_id or int(copies_ids(np.array(members), np.array([len(members)]))[0])
    return NewDecision(rule.action, "copies", item_id, 0, "Copies named in a rules file", "", keeper, members)


def appendix(instance: Instance, corpus: str) -> bytes:
    with viewing(instance, corpus) as (view, db):
        snapshot, rules = snapshot_of(instance, view, db), rules_of(view, db)
        active = {made.id for made, _ in snapshot.decisions}
        listed = [
            (made, ruling)
            for made, ruling in snapshot.decisions
            if made.action != Action.SKIP and (made.action != Action.SPARE or made.about in active)
        ]
        # A keep-one is shown by the ids of its documents.
        decided = [(made.id, made.kind, "" if made.action == Action.KEEP_ONE else made.text) for made, _ in listed]
        texts = quotations(db, view.corpus, decided)
    rows = [
        {
            "decision": replace(made, text=text),
            "documents": len(ruling.documents),
            "places": len(ruling.starts),
            "tokens": snapshot.tokens_taken(ruling),
        }
        for (made, ruling), text in zip(listed, texts, strict=True)
    ]
    return render_page(
        "appendix.html",
        corpus=snapshot.corpus,
        status=snapshot.status,
        documents_cut=snapshot.documents_cut,
        rows=rows,
        checksum=sha256(rules_file.dumps(rules)).hexdigest(),
        software=f"dechaff {version('dechaff')}",
        date=time.strftime("%Y-%m-%d", time.gmtime()),
    )
