"""Random decisions, undos, added documents and rebuilds, against the naive model of the queue's rules."""

import random
import shutil

import pytest

import naive
from dechaff.cleaning.actions import ACTIONS
from dechaff.errors import ConflictError
from dechaff.services.corpus.corpora import Settings
from dechaff.services.corpus.importing import resize
from dechaff.services.corpus.status import status
from dechaff.services.review.decisions import decide
from dechaff.services.review.history import get_decision
from dechaff.services.review.undo import redo, undo
from helpers import cleaned, passages


def check(instance, model):
    for order in ("longest", "frequent", "gain"):
        ours = [(tuple(item.text.split()), item.occurrences, item.gain) for item in passages(instance, order=order)]
        assert ours == [(passage, len(model.live(passage)), model.gain(passage)) for passage in model.queue(order)]
    expected = model.cleaned()
    assert {int(name[1:]): text.split() for name, text in cleaned(instance).items()} == expected
    now = status(instance, "c")
    assert now.tokens - now.tokens_removed == sum(map(len, expected.values()))
    assert (now.documents_removed, now.decisions) == (len(model.removed), len(model.decisions))


@pytest.mark.parametrize("seed", range(30))
def test_the_view_is_a_function_of_the_documents_and_the_active_decisions(instance, make_corpus, seed):
    rng = random.Random(seed)
    waiting = naive.random_documents(rng, 16)
    settings = {"min_length": rng.randint(2, 4), "min_count": rng.choice([2, 2, 3])}
    documents, made, active = [], {}, set()

    def add(count):
        make_corpus([" ".join(words) for words in waiting[:count]], first=len(documents), **settings)
        documents.extend(waiting[:count])
        del waiting[:count]

    def make(model):
        action, words = rng.choice(ACTIONS), rng.choice(documents)
        queue = model.queue("longest")
        passage = rng.choice(queue) if queue and rng.random() < 0.7 else tuple(words[rng.randint(0, 3) :][:3])
        if not passage:
            return
        try:
            number = decide(instance, "c", action, text=" ".join(passage), confirm=True).id
        except ConflictError:
            assert model.holders(passage) <= model.removed
            return
        made[number] = {"action": action, "passage": passage, "members": model.holders(passage), "mode": "suggested"}
        active.add(number)
        if action == "keep-one":
            made[number]["keeper"] = int(get_decision(instance, "c", number).keeper[1:])
            assert made[number]["keeper"] in model.holders(passage) - model.removed

    add(len(waiting) // 2 + 1)
    for _ in range(25):
        model = naive.Model(documents, [made[number] for number in sorted(active)], **settings)
        check(instance, model)
        step = rng.random()
        if step < 0.5 or not made:
            make(model)
        elif step < 0.78:
            number = rng.choice(list(made))
            (undo if number in active else redo)(instance, "c", number)
            active ^= {number}
        elif step < 0.88 and waiting:
            add(2)
        elif step < 0.94:
            settings.update(min_length=rng.randint(2, 4), min_count=rng.choice([2, 3]))
            resize(instance, "c", Settings(**settings))
        else:
            instance.views.clear()
            shutil.rmtree(instance.folder / "index")
