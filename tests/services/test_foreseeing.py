import random

import pytest

from dechaff.errors import ConflictError
from dechaff.services import bulk, deciding
from dechaff.services.queue import list_items
from dechaff.services.shapes import Choice, Effect
from dechaff.services.status import status
from dechaff.services.turns import turn


@pytest.mark.parametrize("seed", range(3))
def test_a_batch_takes_what_was_foreseen(instance, make_corpus, seed):
    rng = random.Random(seed)
    texts = [" ".join(rng.choices("abcde", k=rng.randint(2, 9))) for _ in range(80)]
    make_corpus(texts + rng.choices(texts, k=30))
    for action in ("keep-one", "noise", "remove", "exact", "keep-one", "noise"):
        before, items = status(instance, "c"), [item.id for item in list_items(instance, "c", limit=500)[1]]
        if action == "exact":
            toll, made = bulk.toll_of_exact_copies(instance, "c"), deciding.keep_one_of_exact_copies(instance, "c")
        else:
            items = rng.sample(items, 4)
            toll = bulk.toll_of_many(instance, "c", action, items)
            made = deciding.decide_many(instance, "c", action, items, confirm=True)
            with pytest.raises(ConflictError):
                bulk.toll_of_many(instance, "c", action, items)
        after = status(instance, "c")
        taken = Effect(after.tokens_removed - before.tokens_removed, after.documents_removed - before.documents_removed)
        assert (toll.decisions, toll.effect) == (made.count, taken)


def test_trimming_drops_the_neighbours_punctuation_first(instance, make_corpus):
    make_corpus(["end.) -- Sent by me. (x", "。版权所有"])
    for text, expected in ((".) -- Sent by me. (", ["-- Sent by me.", "Sent by me."]), ("。版权", ["版权"]), (".", [])):
        found, steps = turn(instance, "c", Choice(text=text)), []
        while found.trimmed:
            found = turn(instance, "c", Choice(tokens=found.trimmed))
            steps.append(found.context.item.text)
        assert steps == expected
