"""What the view does to stay quick on large corpora, against the plain way."""

import random

import numpy as np
import pytest

from dechaff.cleaning.actions import Action
from dechaff.cleaning.coverage import Coverage
from dechaff.cleaning.queue import ordering
from dechaff.cleaning.rule import Ruling
from dechaff.detect.passages.matching import Searcher
from dechaff.services.corpus.status import status
from dechaff.services.review.decisions import decide
from dechaff.services.shapes import ORDERS
from dechaff.services.view.session import viewing, warm_up
from dechaff.text.tokens import tokenize


def sorted_plainly(view, order):
    items, free = view.items, (view.coverage.noise == 0) & np.repeat(view.coverage.remains, view.coverage.sizes)

    def key(rank):
        gain = int(free[list({at for span in zip(*items.spans(rank), strict=True) for at in range(*span)})].sum())
        length, count = items.lengths[rank], items.tallies.counts[rank]
        leak = view.leaks.evidence[rank] * (gain / (items.totals[rank] * length)) ** 2
        return {"longest": (length, count), "frequent": (count, length), "gain": (gain, length), "leak": leak}[order]

    return sorted(np.flatnonzero(view.open()).tolist(), key=key, reverse=True)


@pytest.mark.parametrize("order", ORDERS)
def test_looking_only_above_a_bar_finds_the_first_items(instance, make_corpus, monkeypatch, order):
    monkeypatch.setattr(ordering, "_SAMPLE_STEP", 3)
    rng = random.Random(order)
    for first, label in ((0, "a"), (15, "b")):
        make_corpus([" ".join(rng.choices(f"cdefg{label}", k=40)) for _ in range(15)], [label] * 15, first=first)
    for turn in range(12):
        with viewing(instance, "c") as (view, _):
            expected = sorted_plainly(view, order)
            for limit in (1, 7, 1000) if turn % 4 == 3 else (1,):
                assert ordering.best(view, order, view.open(), limit) == expected[:limit]
            item = int(view.items.ids[expected[-1 if turn == 5 else 0]])
        decide(instance, "c", "remove" if turn == 5 else "noise", item=item)


def test_no_gain_is_above_its_bound_where_long_documents_weigh_less(instance, make_corpus):
    rng = random.Random(0)
    make_corpus([" ".join(rng.choices("abcde", k=size)) for size in [30] * 12 + [500, 900]])
    for action in ("noise", "ignore", "remove", "relevant", "noise"):
        with viewing(instance, "c") as (view, _):
            view.items.prepare()
            items, bounds = view.items, view.items.tallies.gains.copy()
            items.tallies.exact[items.first_passage :] = False
            items.work_out_gains(np.arange(len(items)))
            assert view.coverage.weights.min() < view.coverage.weights.max() and (items.tallies.gains <= bounds).all()
            item = int(items.ids[np.flatnonzero(view.open())[0]])
        decide(instance, "c", action, item=item)


def test_any_number_of_rulings_can_lie_over_a_token():
    coverage, cut = (
        Coverage(np.array([0, 5])),
        Ruling(Action("noise"), np.array([1], np.int32), np.array([3], np.int32)),
    )
    for count, sign, depth in ((127, 1, 127), (1, 1, 128), (65_408, 1, 65_536), (65_535, -1, 1), (1, -1, 0)):
        coverage.apply(*([cut] * count, [])[::sign])
        assert (coverage.noise.tolist(), coverage.tokens_removed) == ([0, depth, depth, 0, 0], 2 if depth else 0)


def test_a_search_finds_what_a_plain_scan_does():
    rng = random.Random(0)
    documents = [rng.choices("aaaaaaab", k=rng.randrange(30)) for _ in range(20)]
    searcher, origins = (
        Searcher(tokenize([" ".join(words) for words in documents])),
        np.cumsum([0, *map(len, documents)]),
    )
    for size in [*range(1, 20), 1000] * 5:
        sought = rng.choices("aaaaaaaaaaaaabbz", k=size)
        places = (
            (origin + at, words[at:]) for origin, words in zip(origins, documents, strict=False) for at in range(30)
        )
        assert searcher.find_one(sought).tolist() == [at for at, rest in places if rest[:size] == sought]


def test_a_start_readies_the_corpus_that_was_last_decided_on(instance, make_corpus):
    warm_up(instance)
    make_corpus(["one two three four", "one two three five"])
    decide(instance, "c", "noise", text="one two three")
    instance.views.clear()
    warm_up(instance)
    assert instance.views["c"].coverage.tokens_removed == status(instance, "c").tokens_removed == 6
