import numpy as np
import pytest
from scipy import sparse

from dechaff.learn.features.lsa import LSA


def counts(n, words, seed=0):
    """Documents drawn from eight topics with Zipf's law."""
    rng = np.random.default_rng(seed)
    rates = np.array([rng.permutation(30 / np.arange(1, words + 1)) for _ in range(8)])
    return rng.poisson(rng.dirichlet(np.full(8, 0.3), n) @ rates)


@pytest.mark.parametrize("centre", [False, True])
@pytest.mark.parametrize("form", [np.asarray, sparse.csr_matrix])
@pytest.mark.parametrize(("n", "words", "k"), [(40, 90, 10), (90, 40, 10), (820, 900, 12), (900, 820, 340)])
def test_it_agrees_with_a_dense_svd(n, words, k, form, centre):
    X = counts(n, words)
    lsa = LSA(k, centre=centre).fit(form(X))
    dense = X - X.mean(axis=0) * centre
    _, values, rows = np.linalg.svd(dense.astype(np.float32), full_matrices=False)
    assert lsa.singular_values_ == pytest.approx(values[:k], rel=0.01)
    assert lsa.total_ == pytest.approx((dense**2).sum())
    assert np.abs((lsa.components_[:5] * rows[:5]).sum(axis=1)) == pytest.approx(1, abs=1e-3)
    assert np.allclose(lsa.components_ @ lsa.components_.T, np.eye(k), atol=0.01)
    folded = lsa.transform(form(X))
    assert folded.dtype == np.float32
    assert np.allclose(folded, dense @ lsa.components_.T, atol=1e-3)


@pytest.mark.parametrize("centre", [False, True])
@pytest.mark.parametrize("copies", [1, 150])
def test_more_components_than_the_data_has_gives_what_there_is(copies, centre):
    X = np.tile(counts(6, 1000), (copies, 1))
    lsa = LSA(50, centre=centre).fit(sparse.csr_matrix(X))
    assert len(lsa.components_) == 6 - centre
    assert np.allclose(lsa.inverse_transform(lsa.transform(X)), X, atol=0.01)


@pytest.mark.parametrize("X", [np.zeros((3, 4)), np.ones((3, 4)), np.zeros((3, 0)), np.ones((1, 4))])
def test_documents_that_do_not_differ_have_no_centred_component(X):
    assert LSA(2, centre=True).fit_transform(sparse.csr_matrix(X)).shape == (len(X), 0)
