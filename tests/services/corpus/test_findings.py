import json
import random

import numpy as np
import pytest

from dechaff.services.corpus.findings import findings
from dechaff.services.review.decisions import decide
from dechaff.services.review.undo import undo
from dechaff.services.training.datasets import boilerplate_of
from dechaff.services.view.session import viewing

NOTICE = "this message is private and meant for the person to whom it is addressed and nobody else"


def mails(seed=0, count=40):
    """Each has 12 tokens of headers, two quoted lines of 7, and 30 of its own. Every second has the notice."""
    rng = random.Random(seed)

    def words(count):
        return " ".join("".join(rng.choices("abcdefghijklmnop", k=6)) for _ in range(count))

    return [
        f"From: {words(2)}\nTo: {words(2)}\nSubject: {words(2)}\n\n> {words(6)}\n> {words(6)}\n\n{words(20)}\n\n"
        f"{NOTICE * (at % 2)}\n\n{words(10)}"
        for at in range(count)
    ]


def test_each_sort_has_its_true_share_and_leads_to_the_item_that_takes_it(instance, make_corpus):
    make_corpus([*mails(), mails()[0], mails()[0]], min_length=8)
    found = {finding.topic: finding for finding in findings(instance, "c")}
    assert {topic: (finding.tokens, finding.documents) for topic, finding in found.items()} == {
        "quotes": (42 * 14, 42),
        "headers": (42 * 12, 42),
        "passages": (20 * 17, 20),
        "copies": (None, 2),
    }
    assert found["quotes"].sentence == "Quotes are 21.8% of the text, in 42 documents."
    assert (found["copies"].sentence, found["passages"].example) == ("2 documents are copies of others.", f"“{NOTICE}”")

    made = decide(instance, "c", "noise", item=found["quotes"].item)
    assert made.effect.tokens == 42 * 14
    decide(instance, "c", "keep-one", item=found["copies"].item)
    assert [(left.topic, left.tokens) for left in findings(instance, "c")] == [("headers", 480), ("passages", 340)]
    undo(instance, "c", made.id)
    assert findings(instance, "c")[0].tokens == 40 * 14


@pytest.mark.parametrize("seed", range(4))
def test_overlapping_items_add_up_to_what_the_report_strips(instance, make_corpus, seed):
    rng, notice = random.Random(seed), f"{NOTICE} so please delete it at once and tell the sender about that".split()

    def line():
        start = rng.randrange(6)
        return rng.choice(["", "", "> ", "> > ", "<br>"]) + " ".join(notice[start : start + rng.choice([8, 16, 20])])

    make_corpus(["\n".join([text, line(), line(), "--", line()][: rng.randint(1, 5)]) for text in mails(seed, 80)])
    for action, text in (("ignore", "private and meant"), ("noise", "the person to"), ("remove", "delete it at once")):
        with viewing(instance, "c") as (view, _):
            stripped = np.count_nonzero(boilerplate_of(view).taken)
        assert sum(finding.tokens or 0 for finding in findings(instance, "c")) == stripped
        decide(instance, "c", action, text=text, confirm=True)


def test_an_import_ends_with_the_findings(cli, tmp_path, instance):
    (path := tmp_path / "in.jsonl").write_text("".join(json.dumps({"text": text}) + "\n" for text in mails()))
    printed = cli("import", "c", path).stdout.splitlines()
    assert printed == ["Added 40 documents to c.", *(finding.sentence for finding in findings(instance, "c"))]
    assert len(printed) == 4


def test_a_corpus_with_no_repeats_has_none(instance, make_corpus):
    make_corpus(["", "one text", "another"])
    assert findings(instance, "c") == []
