"""Noise and Remove on a group of copies are about its texts, wherever those stand."""

import pytest

from dechaff import Cleaner
from dechaff.cleaning import rules_file
from dechaff.errors import InputError
from dechaff.formats.document import Document
from dechaff.services.corpus.importing import import_documents
from dechaff.services.corpus.undo_import import preview_revert, revert_import
from dechaff.services.review.decisions import decide, spare
from dechaff.services.review.undo import undo
from dechaff.services.rules.rules import load_rules, save_rules
from dechaff.services.view.session import viewing
from dechaff.text.fields import join_fields
from helpers import cleaned
from records import sentence

GONE = "Error 404: that page was not found."
LATER = {"same": GONE, "spaced": GONE.replace(" ", "\n "), "number": GONE.replace("404", "500"), "longer": f"{GONE} Hi"}
SPARED = {name: LATER[name] for name in ("number", "longer")}


def add(instance, texts, corpus="c", **columns):
    rows = [Document(name, text, columns=columns.get(name, {})) for name, text in texts.items()]
    return import_documents(instance, corpus, lambda *_: rows)


def decide_on_copies(instance, action):
    with viewing(instance, "c") as (view, _):
        item = int(view.items.ids[view.items.of_kind("copies")][0])
    return decide(instance, "c", action, item=item)


def with_text(instance, corpus="c"):
    return {name: text for name, text in cleaned(instance, corpus).items() if text}


@pytest.mark.parametrize("action", ["noise", "remove"])
def test_they_reach_later_documents_other_corpora_and_bare_strings(instance, action):
    first = add(instance, {"a": GONE, "b": GONE})
    made = decide_on_copies(instance, action)
    add(instance, LATER)
    assert with_text(instance) == SPARED
    rules = save_rules(instance, "c")
    assert b"page" not in rules
    for cleaner in (Cleaner(rules_file.loads(rules)), Cleaner(rules_file.loads(rules).hashed())):
        assert cleaner.transform(LATER.values()) == ["", "", *SPARED.values()]
    add(instance, LATER, "other")
    assert (load_rules(instance, "other", rules).added, load_rules(instance, "c", rules).added) == (1, 0)
    assert with_text(instance, "other") == SPARED

    revert_import(instance, "c", first.id, preview_revert(instance, "c", first.id).losses.token)
    assert with_text(instance) == SPARED
    spare(instance, "c", made.id, "same")
    assert with_text(instance) == {"same": GONE, **SPARED}
    undo(instance, "c", made.id)
    assert with_text(instance) == LATER


def test_a_row_with_the_same_text_and_other_prose_is_not_taken_with_the_group(instance):
    answers = {name: {"answer": sentence(seed, 12)} for name, seed in {"a": 1, "b": 1, "c": 2}.items()}
    add(instance, dict.fromkeys(answers, GONE), **answers)
    assert decide_on_copies(instance, "remove").effect.documents == 2
    assert list(cleaned(instance, "c")) == ["c"]


def test_nor_is_a_later_one_where_none_had_the_text_before(instance):
    add(instance, dict.fromkeys("ab", GONE), **{name: {"answer": sentence(1, 12)} for name in "ab"})
    decide_on_copies(instance, "remove")
    add(instance, {"c": GONE}, c={"answer": sentence(2, 12)})
    assert list(cleaned(instance, "c")) == ["c"]


def test_a_record_comes_again_only_with_the_same_fields(instance):
    def add_chats(**chats):
        joined = {name: join_fields((who, (), text) for who, text in turns) for name, turns in chats.items()}
        import_documents(instance, "c", lambda *_: [Document(n, text, fields=own) for n, (text, own) in joined.items()])

    chat = [("user", "Are you there? Hello."), ("assistant", "I cannot help.")]
    add_chats(a=chat, b=chat)
    decide_on_copies(instance, "remove")
    cut = [("user", "Are you there?"), ("assistant", "Hello. I cannot help.")]
    add_chats(same=chat, speaker=[("system", chat[0][1]), chat[1]], cut=cut)
    assert list(cleaned(instance, "c")) == ["speaker", "cut"]


def test_a_rule_with_a_bad_hash_is_refused():
    text = '{"format": "dechaff rules", "version": 2, "tokenizer": "standard", "rules": [%s]}'
    with pytest.raises(InputError, match="Rule 1: Copies are given by the hashes"):
        rules_file.loads((text % '{"action": "remove", "copies": "xyz"}').encode())
