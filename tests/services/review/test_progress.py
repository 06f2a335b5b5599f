import random

import numpy as np
import pytest

from dechaff.cleaning.actions import Action
from dechaff.cleaning.coverage import Coverage
from dechaff.cleaning.effect import Effect
from dechaff.cleaning.queue.progress import effects_in_turn
from dechaff.cleaning.rule import Ruling
from dechaff.services.corpus.status import status
from dechaff.services.review.card import occurrences
from dechaff.services.review.decisions import decide
from dechaff.services.review.progress import outlook
from dechaff.services.review.undo import undo
from helpers import passages


@pytest.mark.parametrize("seed", range(5))
def test_every_point_of_the_curve_is_what_the_rulings_so_far_remove(seed):
    rng = random.Random(seed)
    for _ in range(30):
        bounds = np.cumsum([0, *(rng.randrange(6) for _ in range(7)), 3])
        coverage, rulings, expected, last_keepers = Coverage(bounds), [], {}, rng.random() < 0.5
        for number in range(1, rng.randrange(13)):
            documents = np.array(sorted(rng.sample(range(8), rng.randint(1, 3))))
            spans = [sorted(rng.sample(range(a, b + 1), 2)) for a, b in bounds[documents[:, None] + [0, 1]] if a < b]
            starts, stops = np.array(spans, np.int32).reshape(-1, 2).T
            # A later remove would change who is kept, and so what an earlier keep-one counts for.
            action = rng.choice(["noise", "relevant", "keep-one" if last_keepers and number > 3 else "remove"])
            keeper, mode = rng.choice(documents.tolist()), rng.choice(["suggested", "chosen"])
            rulings.append(Ruling(Action(action), starts, stops, documents, keeper, id=number, keeper_mode=mode))
            effect = coverage.apply(rulings[-1:]).effect
            expected[number] = Effect(effect.tokens, effect.documents)
        assert effects_in_turn(bounds, rulings, coverage.keepers.dropped_by) == expected


@pytest.mark.parametrize("seed", range(3))
def test_the_forecast_is_what_cutting_in_gain_order_then_removes(instance, make_corpus, seed):
    rng = random.Random(seed)
    make_corpus([" ".join(rng.choices("abcdef", k=40)) for _ in range(12)])
    first = decide(instance, "c", "noise", item=passages(instance, order="frequent")[0].id)
    decide(instance, "c", "remove", item=passages(instance)[0].id)
    undo(instance, "c", first.id)

    places = [place for item in passages(instance) for place in occurrences(instance, "c", item.id)[1]]
    before = outlook(instance, "c")
    assert before.tokens_open == len({(p.document, at) for p in places for at in range(p.start, p.end, 2)})
    assert len(before.ahead) == 26
    for _ in range(25):
        decide(instance, "c", "noise", item=passages(instance, order="gain")[0].id)
    after = outlook(instance, "c")
    assert after.removed == [0, *(before.removed[-1] + more for more in before.ahead)]
    assert (after.removed[-1], after.recent) == (status(instance, "c").tokens_removed, (25, before.ahead[-1]))


def test_one_of_a_group_of_copies_is_expected_to_stay(instance, make_corpus):
    make_corpus(["call me", "call me", "call me", "other"])
    found = outlook(instance, "c")
    assert (found.removed, found.ahead, found.tokens_open) == ([0], [0, 4], 4)


def test_the_variants_of_a_very_common_footer_are_not_counted_again(instance, make_corpus):
    names = ["".join(random.Random(n).choices("abcdefgh", k=12)) for n in range(600)]
    make_corpus([f"{name} {'sent from my phone' if n % 2 else 'from my phone'}" for n, name in enumerate(names)])
    assert outlook(instance, "c").ahead == [0, 1800, 2100]
