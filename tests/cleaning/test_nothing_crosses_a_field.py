"""A corpus of records is checked against one in which every field is a document of its own."""

import random
import shutil
from collections import Counter
from contextlib import suppress
from itertools import chain

import numpy as np
import pytest

from dechaff.cleaning import rules_file
from dechaff.cleaning.batches import Cleaning, CompiledRules
from dechaff.cleaning.cleaner import Cleaner
from dechaff.errors import ConflictError, InputError
from dechaff.learn.features.counts import word_counts
from dechaff.services.review.card import context
from dechaff.services.review.decisions import decide
from dechaff.services.review.queue import list_items
from dechaff.services.rules.rules import save_rules
from dechaff.services.shapes import Choice, Filter
from dechaff.services.view.session import viewing
from dechaff.text.details import with_details
from dechaff.text.extents import EXTENTS
from dechaff.text.tokens import Tokenizer
from several_texts import cleaned_fields, import_records, record

PIECES = ["ant", "ant", "bee", "bee", "cat", "not", "7", ".", ">", "<br>", "<b", "&amp", ";", "\x00", "\ufdd0", "é"]
GAPS = [" "] * 6 + ["", "\n", "\n\n", "\r\n", "\r", "\n  "]
TYPED = [
    ("words", "ant bee"),
    ("words", "bee . ant"),
    ("words", "cat"),
    ("words", "not 7"),
    ("line-start", "ant"),
    ("line-end", "bee"),
    ("exact", "ant\n\nbee"),
    ("regex", r"bee\s+ant"),
    ("regex", r"(?s)cat.*"),
    ("regex", r"\A\w+"),
    ("regex", r"\w+\z"),
]


def random_records(rng, count):
    def text():
        return "".join(rng.choice(GAPS) + rng.choice(PIECES) for _ in range(rng.choice([0, 1, 3, 6, 12])))

    made = [[(rng.choice("ab"), text()) for _ in range(rng.randint(1, 4))] for _ in range(count)]
    return [text() if rng.random() < 0.15 else rng.choice([own] * 5 + made[:1]) for own in made]


def places(instance, corpus):
    """Tokens have the same numbers in both corpora."""
    with viewing(instance, corpus) as (view, _):
        items = view.items
        kept = (at for at in range(len(items)) if items.kind(at) != "copies")
        return {int(items.ids[at]): np.array(items.spans(at)).tolist() for at in kept}


def decide_at_random(rng, instance, corpora, action):
    match, text = rng.choice(TYPED)
    extent, made = rng.choice(list(EXTENTS)), []
    for corpus in corpora:
        with suppress(InputError, ConflictError):
            made.append(decide(instance, corpus, action, text=text, match=match, extent=extent, confirm=True))
    return len(made)


@pytest.mark.parametrize("seed", range(8))
def test_items_searches_and_cuts_are_those_of_the_fields_apart(instance, seed):
    rng, tokenizer = random.Random(seed), "thesis" if seed == 7 else None
    records = ["bee ant bee", *random_records(rng, 60)]
    documents = []
    for first, last in ((0, 1), (1, 58), (58, 61)):
        documents += import_records(instance, records[first:last], first=first, tokenizer=tokenizer)
    import_records(instance, [text for each in documents for text in each.texts], name="apart", tokenizer=tokenizer)
    assert places(instance, "c") == places(instance, "apart") != {}
    for _ in range(3):
        assert decide_at_random(rng, instance, ["c", "apart"], "noise") in (0, 2)
        assert [*chain(*cleaned_fields(instance).values())] == [*chain(*cleaned_fields(instance, "apart").values())]
    assert [*chain(*cleaned_fields(instance).values())] != [text for each in documents for text in each.texts]


@pytest.mark.parametrize("seed", range(8))
def test_applying_rules_gives_what_export_gives(instance, seed):
    rng = random.Random(seed)
    records = random_records(rng, 40)
    documents = import_records(instance, records)
    decide_at_random(rng, instance, ["c"], "noise"), decide_at_random(rng, instance, ["c"], "noise")
    rules = rules_file.loads(save_rules(instance, "c"))
    cleaned = Cleaner(rules).transform(records)
    assert [record("", each).texts for each in cleaned] == list(cleaned_fields(instance).values())

    for kind, action in (("copies", rng.choice(["noise", "keep-one"])), ("passage", "remove"), ("passage", "noise")):
        for item in list_items(instance, "c", "longest", Filter(kind))[1][:1]:
            decide(instance, "c", action, item=item.id, confirm=True)
    applied = Cleaning(CompiledRules(rules_file.loads(save_rules(instance, "c")))).documents(documents)
    assert {each.id: each.texts for each in applied} == cleaned_fields(instance)


@pytest.mark.parametrize("seed", range(4))
def test_no_pair_or_negation_of_the_model_crosses(seed):
    documents = [record("", own) for own in random_records(random.Random(seed), 30)]
    apart = [record("", text) for each in documents for text in each.texts]

    def counted(some, **how):
        text = Tokenizer()([each.text for each in some], [each.fields for each in some])
        text = with_details(text, lambda wanted: [some[at].text for at in wanted])
        text = text.without(np.arange(len(text.tokens)) % 7 == 0)
        found = word_counts(text, np.arange(len(some))[::-1], pairs=True, **how)
        rows = found.matrix[::-1].toarray()
        return [
            Counter({found.names[at]: row[at] for at in np.flatnonzero(row) if "(" not in found.names[at]})
            for row in rows
        ]

    for how in ({"negation": True}, {"ends": True}):
        fields = iter(counted(apart, **how))
        assert counted(documents, **how) == [sum((next(fields) for _ in each.texts), Counter()) for each in documents]


def test_a_selection_cannot_cross_and_a_rebuilt_index_keeps_the_fields(instance):
    import_records(instance, [{"title": "one two", "body": "three four"}] * 2)
    shutil.rmtree(instance.subfolder("index"))
    assert context(instance, "c", Choice(tokens=(2, 4))).item.text == "three four"
    with pytest.raises(InputError, match="one field"):
        context(instance, "c", Choice(tokens=(1, 3)))


def test_a_cleaner_gives_records_back_in_their_shape(instance):
    import_records(instance, ["Sent by phone", "buy pills"])
    decide(instance, "c", "noise", text="sent by", extent="document"), decide(instance, "c", "remove", text="pills")
    given = [{"q": "Hi. Sent by me", "a": "Yes"}, [("user", "sent"), ("user", "by bus")], {"q": "pills", "a": "No"}]
    cleaner = Cleaner(rules_file.loads(save_rules(instance, "c")))
    assert cleaner.transform(given) == [{"q": "Hi. ", "a": "Yes"}, given[1], {"q": "", "a": ""}]
    with pytest.raises(TypeError, match="Text 0"):
        cleaner.transform([{"q": None}])
