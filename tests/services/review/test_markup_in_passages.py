import json
import random
import textwrap
from dataclasses import replace

import pytest

from dechaff import Cleaner
from dechaff.cleaning import rules_file
from dechaff.services.corpus.corpora import Settings, get_corpus
from dechaff.services.corpus.status import status
from dechaff.services.review.card import context
from dechaff.services.review.decisions import decide
from dechaff.services.review.queue import list_items
from dechaff.services.review.undo import undo
from dechaff.services.rules.rules import load_rules, save_rules
from dechaff.services.shapes import Choice, Filter
from dechaff.text.tokens import FIRST_STANDARD
from helpers import cleaned

NOTICE = 'This message from "Hale & Co" is private, and meant only for the person named above. Delete it at once.'
VARIANTS = [
    NOTICE,
    textwrap.indent(textwrap.fill(NOTICE, 30), "> "),
    textwrap.indent(textwrap.fill(NOTICE, 45), "> > "),
    NOTICE.replace("&", "&amp;").replace('"', "&quot;").replace(" is ", "&nbsp;is<br /><br />"),
]
MAILS = [f"own{letter}\n{text}" for letter, text in zip("abcd", VARIANTS, strict=True)]
OWN = [f"own{letter}\n" for letter in "abcd"]


def passages(instance, corpus="c"):
    return list_items(instance, corpus, "longest", Filter("passage"), limit=1000)[1]


def test_a_notice_is_one_item_however_it_is_quoted_or_escaped_and_one_decision_cuts_it(instance, make_corpus):
    make_corpus(MAILS[1:], min_length=8)
    (item,) = passages(instance)
    assert item.occurrences == 3
    decide(instance, "c", "noise", item=item.id)
    make_corpus(MAILS[:1], first=3, min_length=8)
    assert sorted(cleaned(instance).values()) == OWN
    rules = rules_file.loads(save_rules(instance, "c"))
    assert Cleaner(rules).transform(MAILS) == Cleaner(rules.hashed()).transform(MAILS) == OWN


@pytest.mark.parametrize("typed", VARIANTS)
def test_any_variant_may_be_typed(instance, make_corpus, typed):
    make_corpus(MAILS, min_length=50)
    decide(instance, "c", "noise", text=typed)
    assert list(cleaned(instance).values()) == OWN


def test_markup_can_be_cut_by_itself(instance, make_corpus):
    texts = ["one<br /><br />two", "three<br>four\n> five"]
    make_corpus(texts)
    (breaks,) = list_items(instance, "c", only=Filter("pattern"))[1]
    decide(instance, "c", "noise", item=breaks.id)
    decide(instance, "c", "noise", text=">", extent="line")
    rules = rules_file.loads(save_rules(instance, "c"))
    assert list(cleaned(instance).values()) == Cleaner(rules.hashed()).transform(texts) == ["one two", "three four\n"]


def test_rules_of_version_1_skip_no_markup_until_they_are_loaded_into_a_new_corpus(instance, make_corpus):
    entries = [{"action": "noise", "text": VARIANTS[1]}]
    data = json.dumps({"format": "dechaff rules", "version": 1, "tokenizer": "standard", "rules": entries}).encode()
    for rules in (rules_file.loads(data), rules_file.loads(rules_file.dumps(rules_file.loads(data)))):
        assert Cleaner(rules).transform(MAILS) == [MAILS[0], OWN[1], *MAILS[2:]]
    load_rules(instance, make_corpus(MAILS, min_length=8), data)
    assert list(cleaned(instance).values()) == OWN


@pytest.mark.parametrize("seed", range(8))
def test_the_queue_is_that_of_the_text_without_its_markup_and_apply_equals_export(instance, make_corpus, seed):
    rng = random.Random(seed)
    documents = [[f"own{letter}", *rng.choices(["aa", "bb", "cc", "7"], k=14)] for letter in "abcdefghijkl"]
    gaps = [" ", " ", "\n", "\n> ", "\n>\n> > ", "<br />", "&nbsp;"]
    texts = ["".join(word + rng.choice(gaps) for word in words) for words in documents]
    for name, own in (("c", texts), ("plain", [" ".join(words) for words in documents])):
        make_corpus(own[:11], name=name, min_length=3)
        make_corpus(own[11:], name=name, first=11, min_length=3)
    made = []
    for _ in range(12):
        queues = ([(i.id, i.length, i.occurrences, i.gain) for i in passages(instance, n)] for n in ("c", "plain"))
        assert next(queues) == next(queues)
        words, at = rng.choice(documents), rng.randrange(1, 12)
        choice = rng.choice([{"item": rng.choice(passages(instance)).id}, {"text": " ".join(words[at : at + 4])}])
        shown, before = context(instance, "c", Choice(**choice)), status(instance, "c").tokens_removed
        made.append({name: decide(instance, name, "noise", **choice).id for name in ("c", "plain")})
        assert status(instance, "c").tokens_removed - before == shown.effects["noise"].tokens
        for name, decision in made.pop(rng.randrange(len(made))).items() if rng.random() < 0.4 else ():
            undo(instance, name, decision)
    assert Cleaner(rules_file.loads(save_rules(instance, "c"))).transform(texts) == list(cleaned(instance).values())


def test_a_corpus_of_version_0_2_keeps_its_tokens_when_an_import_names_standard(instance, make_corpus):
    old = replace(get_corpus(instance, make_corpus(MAILS)), tokenizer=FIRST_STANDARD)
    assert Settings("standard", min_length=5).over(old) == replace(old, min_length=5)
