import json
import random
from dataclasses import replace
from functools import cache
from io import BytesIO
from zipfile import ZipFile

import numpy as np
import pytest

import dechaff
from dechaff.cleaning.actions import Action
from dechaff.cleaning.rule import Rule, RuleSet
from dechaff.errors import InputError
from dechaff.learn.evaluation.fold_fit import Trial, fit_fold
from dechaff.learn.evaluation.folds import make_split
from dechaff.learn.features.counts import counts_for
from dechaff.learn.pipeline import FittedPipeline
from dechaff.learn.recipe import Recipe
from dechaff.learn.scores import Calibration, Head
from dechaff.model import io
from dechaff.model.build import is_linear, scorer_of, vocabulary_of
from dechaff.model.bundle import Encoding, ModelBundle
from dechaff.model.model import Model
from dechaff.model.prediction import stretches
from dechaff.model.shares import tally_answers
from dechaff.text.tokens import tokenize
from training_data import random_texts

TRAINED = 60
WORDS = [*random_texts(1, length=90)[0].split(), "not", ".", "雨", "7"]
LINEAR = [
    Recipe(),
    *map(Recipe, ["thesis", "svm", "llsf", "naive-bayes", "rocchio"]),
    Recipe("svm", pairs=True, negation=True, weighting="log"),
    Recipe("rocchio", unit_length=False),
    Recipe("llsf", scaling="z-score"),
    Recipe("thesis", projection="lsa", dimensions=8, keep_words=True),
    Recipe("thesis", projection="random", dimensions=8),
    Recipe("llsf", scaling="whiten", dimensions=8, unit_length=False),
]


def corpus(seed, classes, multilabel):
    rng = random.Random(seed)
    labels = [sorted({n % classes, rng.randrange(classes) if multilabel else n % classes}) for n in range(TRAINED + 25)]
    texts = [
        " ".join(rng.choices(WORDS + [w for c in some for w in WORDS[c * 5 : c * 5 + 5] * 6], k=rng.randrange(1, 45)))
        for some in labels
    ]
    texts[-4:] = ["", "unseen", f"never {texts[-2]} cannot unseen ; {texts[-3]}", f"unseen {texts[-1]} novel"]
    return texts, make_split([[f"c{c}" for c in some] for some in labels], multilabel=multilabel)


def saved_from(recipe, texts, split, rules=()):
    features = counts_for(recipe, tokenize(texts), np.arange(len(texts)))
    truth = split.truth[:TRAINED].toarray() > 0
    fitted = FittedPipeline.on_counts(recipe.resolved(), features.matrix[:TRAINED], truth, split.multilabel)
    about, calibration = {"model": recipe.model, "notes": []}, Calibration(3.0, split.multilabel)
    parts = (
        vocabulary_of(fitted, features),
        scorer_of(fitted),
        calibration,
        tally_answers(truth, truth, split.multilabel),
    )
    return ModelBundle(about, split.classes, RuleSet("standard", tuple(rules)), *parts), features


@pytest.mark.parametrize(("classes", "multilabel"), [(2, False), (4, False), (3, True)])
@pytest.mark.parametrize("recipe", LINEAR, ids=Recipe.describe)
def test_a_loaded_model_scores_as_the_estimator_of_a_fold_does(recipe, classes, multilabel):
    assert is_linear(recipe.resolved())
    texts, split = corpus(LINEAR.index(recipe) + classes, classes, multilabel)
    saved, features = saved_from(recipe, texts, split)
    parts = np.arange(TRAINED), np.arange(TRAINED, len(texts)), np.arange(0)
    (expected,) = fit_fold(split, features, 0, parts, [Trial(recipe.resolved())])
    scores = Model(io.load(BytesIO(io.dumps(saved)))).decision_function(texts[TRAINED:])
    if recipe.is_nb_svm:
        assert np.array_equal(scores.astype(np.float32), expected.scores)
    np.testing.assert_allclose(scores, expected.scores, rtol=1e-5, atol=2e-5)


@pytest.mark.parametrize("recipe", [Recipe("knn"), Recipe("svm-rbf"), Recipe("svm", projection="lsa")])
def test_some_recipes_are_not_weights_on_words(recipe):
    assert not is_linear(recipe.resolved())


@cache
def small():
    rules = [
        Rule(Action.NOISE, "passage", "sent\nby\nphone", "sent by phone"),
        Rule(Action.REMOVE, "passage", "auto\nreply", "auto reply"),
    ]
    return saved_from(Recipe(), *corpus(0, 3, False), rules)[0]


def test_rules_come_first_and_the_model_abstains_visibly(tmp_path):
    (tmp_path / "m.zip").write_bytes(io.dumps(small()))
    model, text = dechaff.Model.load(tmp_path / "m.zip"), " ".join(WORDS[5:10])
    texts = [text, text.replace(" ", " Sent by PHONE ", 1), f"auto reply {text}", "Ничего .", "sent by phone", "", "."]
    assert model.predict(texts)[:6] == ["c1", "c1", None, None, None, None]
    made = model.explain(texts)
    assert [each.abstained for each in made] == [None, None, "removed", *["no known words"] * 3, None]
    assert made[0].confidence == made[1].confidence == pytest.approx(model.predict_proba([text]).max(), abs=1e-6)
    assert made[1].cuts == [(8, 21)] and made[2].confidence == 0
    (unsure,) = model.explain([" ".join(WORDS[5:7])], min_confidence=1)
    assert (unsure.label, unsure.guess, unsure.abstained) == (None, "c1", "unsure")
    assert [(s.label, s.counted) for s in model.shares(texts[:6])] == [("c0", 0), ("c1", 1), ("c2", 0)]
    assert model.predict([]) == model.shares([]) == [] and model.predict_proba([]).shape == (0, 3)
    with pytest.raises(TypeError):
        model.predict(text)


def test_an_encoder_does_not_make_the_model_sure_of_a_text_whose_words_are_all_unknown(monkeypatch):
    monkeypatch.setattr("dechaff.learn.encoders.catalog.find", lambda *_: None)
    monkeypatch.setattr("dechaff.learn.encoders.encoder.encode", lambda _, texts: np.ones((len(texts), 2), np.float32))
    head = Head(np.array([[0.0, 0], [0, 0], [5, 5]]), np.zeros(3), 0.5)
    model = Model(replace(small(), encoding=Encoding("any", "1", head)))
    foreign, partly_known = model.explain(["很好吃", f"很好吃 {WORDS[5]}"])
    assert (foreign.label, foreign.confidence, foreign.abstained) == (None, 0, "no known words")
    assert partly_known.label == "c2"


def test_an_answer_does_not_depend_on_the_batch(monkeypatch):
    model, texts = Model(small()), corpus(5, 3, False)[0]
    together = model.explain(texts)
    monkeypatch.setattr("dechaff.formats.document._BATCH_DOCUMENTS", 7)
    assert model.explain(texts) == together


def test_the_deciding_words_stand_where_they_are_marked_and_add_up_to_the_lead(monkeypatch):
    model, text = Model(small()), f"😀 {WORDS[5].upper()} sent by phone {WORDS[6]}\r\n{WORDS[0]} {WORDS[7]} {WORDS[5]}"
    monkeypatch.setattr("dechaff.model.model.SLIGHT", 0)
    (made,) = model.explain([text])
    single = next(each for each in made.words if each.word == WORDS[5].upper())
    assert [text[a:b].lower() for a, b in single.spans] == [WORDS[5]] * 2 and single.weight > 0
    bare = model.decision_function([text])[0] - small().scorer.intercepts
    first, second = np.argsort(-model.decision_function([text])[0])[:2]
    assert sum(each.weight for each in made.words) == pytest.approx(bare[first] - bare[second], abs=1e-4)
    pieces = list(stretches(text, made))
    assert "".join(p.text for p in pieces) == text and [p.text for p in pieces if p.cut] == ["sent by phone"]


def changed(name, change):
    out = BytesIO()
    with ZipFile(BytesIO(io.dumps(small()))) as old, ZipFile(out, "w") as new:
        for member in old.namelist():
            if (data := change(old.read(member)) if member == name else old.read(member)) is not None:
                new.writestr(member, data)
    return out


def header(**fields):
    return lambda data: json.dumps(json.loads(data) | fields)


def array(change):
    def rewrite(data):
        np.save(out := BytesIO(), change(np.load(BytesIO(data))))
        return out.getvalue()

    return rewrite


@pytest.mark.parametrize(
    ("name", "change", "message"),
    [
        ("model.json", lambda _: None, "not a dechaff model"),
        ("model.json", header(version=3), "Upgrade dechaff"),
        ("model.json", header(classes=["a", "a", "b"]), "classes"),
        ("model.json", header(slope="steep"), "slope"),
        ("model.json", header(counting=None), "damaged"),
        ("words.json", lambda data: data[:-9], "damaged"),
        ("idf.npy", lambda _: None, "idf.npy"),
        ("idf.npy", array(lambda a: a * 0), "idf.npy"),
        ("weights.npy", lambda data: data[:-8], "damaged"),
        ("weights.npy", array(lambda a: a[1:]), "weights.npy"),
        ("weights.npy", array(lambda a: a * np.nan), "weights.npy"),
        ("weights.npy", array(lambda a: a.astype(object)), "weights.npy"),
        ("pairs.npy", array(lambda a: a[::-1]), "pairs.npy"),
        ("learnt.npy", array(lambda a: a + 1), "learnt.npy"),
    ],
)
def test_a_damaged_file_is_refused_with_its_fault(name, change, message):
    with pytest.raises(InputError, match=message):
        io.load(changed(name, change))


def test_the_same_model_has_the_same_bytes():
    data = io.dumps(small())
    assert data == io.dumps(io.load(BytesIO(data))) == io.dumps(small.__wrapped__())
    with pytest.raises(InputError, match="not all of one"):
        io.load(BytesIO(data[: len(data) // 2]))
