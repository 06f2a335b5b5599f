import random

import numpy as np
import pytest

from dechaff.learn.classifiers import nb_solver
from dechaff.learn.evaluation.fold_fit import Trial, fit_fold, fit_folds
from dechaff.learn.evaluation.folds import make_split
from dechaff.learn.features import counting, weighting
from dechaff.learn.features.counts import Counts
from dechaff.learn.features.design import Columns
from dechaff.learn.recipe import Recipe
from dechaff.text.details import with_details
from dechaff.text.tokens import tokenize


@pytest.mark.parametrize("seed", range(8))
def test_folds_fitted_at_once_answer_as_each_does_alone(seed, monkeypatch):
    rng = random.Random(seed)
    monkeypatch.setattr(nb_solver, "TOLERANCE", 1e-7)
    monkeypatch.setattr(nb_solver, "OUTPUTS_AT_ONCE", rng.choice([4, 8, 32]))
    monkeypatch.setattr(counting, "BLOCK_TOKENS", rng.choice([300, 10**6]))
    monkeypatch.setattr(weighting, "FEW_FEATURES", rng.choice([60, 10**5]))
    monkeypatch.setattr(weighting, "MAX_FEATURES", 300)
    monkeypatch.setattr("dechaff.learn.features.counts.FLOOR_TOKENS", range(seed))
    for module in ("joint", "features.design"):
        monkeypatch.setattr(f"dechaff.learn.{module}.WORTH_A_COPY", 32 * (seed % 2))
    words = [a + b for a in "abcdef" for b in "ghijk"]
    numbers = [rng.sample(range(2 + seed % 3), rng.choice([1, 2]) if seed > 5 else 1) for _ in range(150)]
    pools = [[*words, "3", "99", *[word for n in own for word in (words[n], f"1{n}")] * 3] for own in numbers]
    texts = [" ".join(rng.choices(pool, k=rng.choice([0, 4, 30, 130]))) for pool in pools]
    split, recipe = make_split([list(map(str, own)) for own in numbers]), Recipe().resolved()
    counts = Counts(recipe, with_details(tokenize(texts), lambda some: [texts[at] for at in some]), split.documents)
    without_a_class = np.flatnonzero(split.truth[:, 0].toarray()[:, 0] == 0)
    trainings = [np.arange(100), np.arange(30, 140), np.arange(5), without_a_class[:40]]
    folds = [(0, [rows, np.setdiff1d(np.arange(150), rows), rows[:0]]) for rows in trainings]

    first, whole = (fit_folds(split, own, folds[:2]) for own in (counts.design, Columns(counts.text()).design))
    assert all((one.scores == other.scores).all() for one, other in zip(first, whole, strict=True))
    for (_, parts), joint in zip(folds, fit_folds(split, counts.design, folds), strict=True):
        (alone,) = fit_fold(split, counts.features, 0, parts, [Trial(recipe)])
        assert joint.scores == pytest.approx(alone.scores, abs=5e-3)
        assert joint.details | {"seconds": 0} == alone.details | {"seconds": 0}
        assert joint.highest.keys() == alone.highest.keys()
        for label, weights in joint.highest.items():
            best = max(alone.highest[label].values(), default=0)
            assert max(weights.values(), default=0) == pytest.approx(best, rel=0.02)
