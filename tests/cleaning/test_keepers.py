"""Keepers under any order of adding and lifting, against the naive replay."""

import random

import numpy as np
import pytest

import naive
from dechaff.cleaning.actions import Action
from dechaff.cleaning.coverage import Coverage
from dechaff.cleaning.rule import MODES, Ruling

SIZE = 14


@pytest.mark.parametrize("seed", range(20))
def test_who_stays_depends_only_on_the_active_rulings(seed):
    rng = random.Random(seed)
    tested, labelled = (set(rng.sample(range(SIZE), 4)) for _ in range(2))
    coverage = Coverage(np.arange(SIZE + 1), *(np.isin(range(SIZE), list(some)) for some in (tested, labelled)))
    modes, rulings, active = MODES[seed % 2 :], {}, set()
    for number in range(1, 13):
        action = rng.choice(["remove", "keep-one", "keep-one", "keep-one"])
        members = sorted(rng.sample(range(SIZE), rng.randint(1, 2 if action == "remove" else 4)))
        chosen = {"keeper": rng.choice(members), "keeper_mode": rng.choice(modes)}
        rulings[number] = Ruling(Action(action), documents=np.array(members), id=number, **chosen)
    for step in range(40):
        switched = {2 * step + 1, 2 * step + 2} if step < 6 else set(rng.sample(list(rulings), rng.randint(1, 3)))
        change = [rulings[n] for n in switched - active], [rulings[n] for n in switched & active]
        assert coverage.effect(*change) == coverage.apply(*change).effect
        active ^= switched

        sets = {n: set(rulings[n].documents.tolist()) for n in sorted(active)}
        removed = {d for n in active if rulings[n].action == "remove" for d in sets[n]}
        keep_ones = {
            n: {"members": members, "keeper": rulings[n].keeper, "mode": rulings[n].keeper_mode}
            for n, members in sets.items()
            if rulings[n].action == "keep-one"
        }
        staying = set(range(SIZE)) - removed - set(naive.elect(list(keep_ones.values()), removed, tested, labelled))
        assert set(np.flatnonzero(coverage.remains).tolist()) == staying
        assert coverage.tokens_removed == SIZE - len(staying)
        for number, decision in keep_ones.items():
            if decision["mode"] == "chosen":
                assert len(decision["members"] & staying) <= 1
            if "fixed" not in modes and not decision["members"] & removed:
                assert coverage.keepers.of(number) in staying
