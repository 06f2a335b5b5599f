import random
from collections import Counter
from itertools import pairwise

import numpy as np
import pytest
from scipy.special import softmax

from dechaff.learn.classifiers import nb_solver
from dechaff.learn.classifiers.nb_svm import RECIPE, DefaultModel
from dechaff.learn.features import counting, weighting
from dechaff.learn.features.counts import counts_for
from dechaff.learn.recipe import Recipe
from dechaff.learn.scores import NEVER, Calibration, calibration_error
from dechaff.text.tokens import Tokenized, tokenize


def counted(texts):
    return counts_for(RECIPE, tokenize(texts), np.arange(len(texts)))


def leaning_texts(seed, size, classes):
    rng = random.Random(seed)
    labels = rng.choices(range(classes), [2**n for n in range(classes)], k=size)
    words = [a + b for a in "abcdef" for b in "ghijk"]
    texts = [" ".join(rng.choices(words + words[3 * c : 3 * c + 3] * 5, k=rng.randrange(25))) for c in labels]
    return texts, np.eye(classes, dtype=bool)[labels]


@pytest.mark.parametrize(("name", "value"), [("SHORT", 100), ("BLOCK_TOKENS", 50), ("_KEY_BITS", 8)])
def test_words_pairs_and_ends_are_counted_as_by_hand(name, value, monkeypatch):
    monkeypatch.setattr(counting, name, value)  # At once, in blocks, and where few words fit a key.
    rng = random.Random(0)
    documents = [rng.choices("abcde", k=length) for length in (0, 1, 2, 19, 21, 100, 103, 250, 0)]
    text = tokenize([" ".join(words) for words in documents])
    features = counts_for(RECIPE, Tokenized(text.words, text.tokens, text.bounds), np.arange(len(documents)))
    for words, row in zip(documents, features.matrix, strict=True):
        expected = Counter(words) + Counter(map(" ".join, pairwise(words)))
        expected += Counter(f"{word} (opening)" for word in words[:20])
        expected += Counter(f"{word} (closing)" for word in words[len(words) - max(len(words) - 100, 0) // 3 :])
        assert {features.names[at]: n for at, n in zip(row.indices, row.data, strict=True)} == expected


@pytest.mark.parametrize("seed", range(3))
def test_the_solver_finds_the_exact_minimum(seed, monkeypatch):
    monkeypatch.setattr(nb_solver, "TOLERANCE", 1e-9)
    monkeypatch.setattr(nb_solver, "OUTPUTS_AT_ONCE", 4)
    texts, truth = leaning_texts(seed, 90, 5)  # Two lots.
    counts = counted(texts).matrix
    model = DefaultModel(counts, truth)
    vectors = model.basis.words(counts).toarray().astype(float)
    present = vectors > 0
    for label, members in enumerate(truth.T):
        share = present[members].sum() / present.sum()
        inside, outside = present[members].sum(axis=0) / share, present[~members].sum(axis=0) / (1 - share)
        ratios = np.log((inside + nb_solver.SMOOTHING) / (outside + nb_solver.SMOOTHING)) ** 2 / model.basis.idf
        variance = nb_solver.PLAIN + (1 - nb_solver.PLAIN) * ratios / ((vectors**2).mean(axis=0) @ ratios)
        holders, size, total = present.sum(axis=0), members.sum(), len(members)
        tie = (present[members].sum(axis=0) - holders * size / total) ** 2
        tie /= (holders + 1) * (1 - holders / (total + 1)) * (size + 1) * (1 - size / total)
        penalty = np.diag([*(nb_solver.RIDGE / (variance + nb_solver.KEYWORD * tie**3)), 0])
        importance = np.where(members, ((total - size) / size) ** nb_solver.BALANCE, 1)
        rows, targets, exact = np.column_stack([vectors, np.ones(total)]), np.where(members, 1, -1), 0
        for _ in range(10):  # Newton's method ends once the documents inside the margin stay the same.
            weighted = rows.T * importance / importance.mean() * np.where(targets * exact < 1, 1, nb_solver.BEYOND)
            exact = rows @ np.linalg.solve(weighted @ rows + penalty, weighted @ targets)
        assert model.scores(counts)[:, label] == pytest.approx(exact, abs=2e-3)


def test_every_document_gets_one_of_several_labels():
    texts, truth = leaning_texts(0, 200, 4)
    truth[::5, 0] = True
    counts = counted([*texts, "", "unheard of"]).matrix
    assert (DefaultModel(counts[:200], truth, multilabel=True).scores(counts) > 0).any(axis=1).all()


def test_a_large_vocabulary_keeps_its_commonest_features(monkeypatch):
    counts = counted(leaning_texts(0, 200, 2)[0]).matrix
    holders = counts.getnnz(axis=0)
    assert len(weighting.Basis(RECIPE, counts).columns) == len(holders)
    monkeypatch.setattr(weighting, "FEW_FEATURES", 100)
    assert holders[weighting.Basis(RECIPE, counts).columns].min() == 2
    kept = weighting.Basis(RECIPE, counts, classes=10**6).columns
    assert len(kept) <= 100 < (holders >= holders[kept].min() - 1).sum()


def test_an_option_that_would_change_the_default_model_goes_to_the_plain_svm():
    assert Recipe("default", pairs=True, transductive=False).resolved() == RECIPE
    assert Recipe("default", weighting="log").resolved() == Recipe("thesis", weighting="log").resolved()


def test_calibration_recovers_the_true_chances():
    rng = np.random.default_rng(0)
    scores = rng.normal(size=(20_000, 4))
    scores[:, 3] = NEVER
    chances = softmax(2.5 * scores, axis=1)
    truth = rng.multinomial(1, chances) > 0
    found = Calibration.fit(scores, truth, multilabel=False).probabilities(scores)
    assert found == pytest.approx(chances, abs=0.02)
    right = truth[np.arange(len(truth)), found.argmax(axis=1)]
    assert calibration_error(found.max(axis=1), right) < 0.02 < calibration_error(np.ones(len(right)), right)


def test_a_few_right_answers_do_not_make_the_model_certain():
    truth = np.eye(2, dtype=bool)[[0, 1] * 4]
    scores = np.where(truth, 1.0, -1.0)
    assert 0.85 < Calibration.fit(scores, truth, multilabel=False).probabilities(scores).max() < 0.97


def test_many_short_documents_are_fitted_in_few_steps(monkeypatch):
    rng = np.random.default_rng(0)
    tokens = rng.zipf(1.3, 600_000) % 5000
    text = Tokenized(list(map(str, range(5000))), tokens, np.arange(0, 600_001, 10))
    members = rng.normal(size=5000)[tokens].reshape(-1, 10).sum(axis=1) > 0
    counts, truth = counts_for(RECIPE, text, np.arange(len(text))).matrix, np.column_stack([members, ~members])
    monkeypatch.setattr(nb_solver, "MAX_STEPS", 25)
    scores = DefaultModel(counts[5000:], truth[5000:]).scores(counts[:5000])
    assert ((scores[:, 0] > 0) == members[:5000]).mean() > 0.88
