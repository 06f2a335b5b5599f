"""The head on made-up encodings, and the whole model with a small real encoder."""

import random
import sys

import numpy as np
import pytest
from scipy.sparse import csr_matrix
from sklearn.preprocessing import normalize

from dechaff.errors import InputError
from dechaff.learn.classifiers.encoder_ensemble import fit_head
from dechaff.learn.classifiers.nb_svm import NBSVMClassifier
from dechaff.learn.encoders import catalog, encoder
from dechaff.learn.encoders.catalog import find
from dechaff.learn.recipe import Recipe
from dechaff.learn.scores import choose
from dechaff.reports.page import as_html
from dechaff.services.corpus.admin import delete_corpus
from dechaff.services.labelling import suspects
from dechaff.services.review.decisions import decide
from dechaff.services.training.runs import train

SMALL = "sentence-transformers/all-MiniLM-L6-v2"
THINGS = {
    "animal": "dog cat horse cow sheep goat pig lion tiger bear wolf fox deer rabbit mouse zebra camel otter badger "
    "donkey monkey giraffe leopard squirrel beaver hamster gorilla panda kangaroo elephant",
    "city": "Paris London Berlin Madrid Rome Vienna Oslo Lisbon Prague Dublin Athens Warsaw Tokyo Cairo Lima Sydney "
    "Toronto Moscow Delhi Nairobi Seoul Helsinki Budapest Brussels Zurich Munich Milan Boston Chicago Beijing",
}


def made_up(classes, multilabel, signal):
    """Return test truth, the word model's scores and the head's, where the encodings hold `signal` of the truth."""
    rng = np.random.default_rng(0)
    truth = rng.random((900, classes)) < 0.2 if multilabel else np.eye(classes, dtype=bool)[rng.choice(classes, 900)]
    truth[~truth.any(axis=1), 0] = True
    counts = rng.random((900, 120)) < 0.1 + 0.12 * truth @ (rng.random((classes, 120)) < 0.3)
    words = normalize(csr_matrix(counts, dtype=np.float32))
    encodings = (rng.normal(size=(900, 30)) + signal * truth @ rng.normal(size=(classes, 30))).astype(np.float32)
    plain = NBSVMClassifier().fit_memberships(words[:500], truth[:500], multilabel=multilabel).class_scores(words[500:])
    head = fit_head(words[:500], encodings[:500], truth[:500], multilabel=multilabel)
    return truth[500:], plain, head.scores(plain, encodings[500:], multilabel)


@pytest.mark.parametrize(("classes", "multilabel"), [(2, False), (5, False), (4, True)])
def test_the_encoder_is_used_only_where_it_helps(classes, multilabel):
    _, plain, mixed = made_up(classes, multilabel, 0)
    assert np.allclose(plain, mixed)
    truth, plain, mixed = made_up(classes, multilabel, 0.5)
    assert choose(mixed, multilabel).any(axis=1).all()
    assert (choose(mixed, multilabel) != truth).sum() < 0.7 * (choose(plain, multilabel) != truth).sum()


@pytest.mark.parametrize("labels", [[], [0], [0] * 20, [0] * 19 + [1], [0, 1] * 10])
def test_a_thin_training_part_gives_no_label_that_it_lacks(labels):
    truth = np.eye(3, dtype=bool)[labels]
    words = csr_matrix(np.eye(20, dtype=np.float32))[: len(labels)]
    encodings = np.tile(truth + np.random.default_rng(0).normal(0, 0.1, truth.shape), 2).astype(np.float32)
    plain = NBSVMClassifier().fit_memberships(words, truth).class_scores(words)
    scores = fit_head(words, encodings, truth).scores(plain, encodings)
    assert np.isfinite(scores).all()
    assert 2 not in scores.argmax(axis=1)


def test_an_encoders_name_is_kept_as_typed_and_goes_with_its_model():
    recipe = Recipe.from_options("encoder", {"encoder": SMALL})
    assert (recipe.resolved().encoder, recipe.describe()) == (SMALL, f"encoder ({SMALL})")
    assert Recipe("encoder").resolved().encoder == catalog.DEFAULT
    with pytest.raises(InputError, match="uses no encoder"):
        Recipe("svm", encoder=SMALL)
    with pytest.raises(InputError, match="Leave those options out"):
        Recipe("encoder", cost=1)


def test_training_without_the_extra_says_how_to_install_it(instance, make_corpus, monkeypatch):
    make_corpus([f"text {n}" for n in range(40)], ["a", "b"] * 20)
    monkeypatch.setitem(sys.modules, "transformers", None)
    with pytest.raises(InputError, match="pip install"):
        train(instance, "c", model="encoder")


@pytest.mark.skipif(not catalog.installed(), reason="needs the encoder extra")
def test_retrain_knows_unseen_words_and_encodes_only_what_cleaning_changed(instance, make_corpus, monkeypatch):
    rows = [(word, label) for label, words in THINGS.items() for word in words.split()]
    random.Random(0).shuffle(rows)
    texts = [word + "\nsent from my phone" * (at < 3) for at, (word, _) in enumerate(rows)]
    make_corpus(texts, [label for _, label in rows])
    network, seen = encoder._network(find(SMALL)), []
    real = network.encode
    monkeypatch.setattr(network, "encode", lambda texts, *rest: seen.extend(texts) or real(texts, *rest))

    run = train(instance, "c", model="encoder", options={"encoder": SMALL})
    assert run.scores["imported"] > 0.9
    assert train(instance, "c").scores["imported"] < 0.65
    page = as_html(run.report).decode()
    assert f"{SMALL}, revision {find(SMALL).revision[:12]}" in page
    assert "Reddit comments" in page

    seen.clear()
    decide(instance, "c", "noise", text="sent from my phone")
    train(instance, "c", model="encoder", options={"encoder": SMALL})
    assert sorted(text.strip() for text in seen) == sorted(word for word, _ in rows[:3])

    assert list(instance.folder.rglob("encodings/*/*.npz"))
    delete_corpus(instance, "c")
    assert not list(instance.folder.rglob("encodings"))


@pytest.mark.skipif(not catalog.installed(), reason="needs the encoder extra")
def test_suspects_use_the_encoder_of_the_latest_model_while_it_can_be_had(instance, make_corpus, monkeypatch):
    rows = [(word, label) for label, words in THINGS.items() for word in words.split()]
    make_corpus([word for word, _ in rows], ["city", *(label for _, label in rows[1:])])

    def disputed():
        return [one.id for one in suspects.find(instance, "c") if one.disputed]

    train(instance, "c", model="encoder", options={"encoder": SMALL})
    assert disputed()[0] == "d0"
    with monkeypatch.context() as patch:
        patch.setitem(sys.modules, "transformers", None)
        assert not disputed()
    train(instance, "c")
    assert not disputed()
