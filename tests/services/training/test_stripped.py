"""The `stripped` condition, from imported text to the stored report."""

import random

import numpy as np
import pytest

from dechaff.cleaning.queue.boilerplate import first_over
from dechaff.learn.evaluation import cross_validation
from dechaff.services.corpus.snapshot import snapshot_of
from dechaff.services.review.decisions import decide
from dechaff.services.review.queue import list_items
from dechaff.services.training import datasets
from dechaff.services.training.compare import compare_runs
from dechaff.services.training.runs import train
from dechaff.services.view.session import viewing
from helpers import cleaned
from training_data import FOOTERS, random_texts

LABELS = "aab" * 40
NOTICE = "this message is confidential and meant for its addressee alone so please call 555 and delete it at once"


def signed(labels=LABELS):
    """The footer gives the label away, and the longer notice tells nothing."""
    texts = random_texts(len(labels))
    return [f"{NOTICE}\n{text}\n{FOOTERS[label]}" for text, label in zip(texts, labels, strict=True)]


def dataset(instance, corpus="c"):
    with viewing(instance, corpus) as (view, db):
        return datasets.dataset_of(snapshot_of(instance, view, db), datasets.boilerplate_of(view))


def stripped_texts(instance, corpus="c"):
    data = dataset(instance, corpus)
    text = data.undecided.stripped() if data.undecided else data.cleaned
    return [" ".join(text.words[word] for word in own) for own in np.split(text.tokens, text.bounds[1:-1])]


def test_the_report_finds_a_leak_before_any_decision_and_names_its_items(instance, make_corpus):
    make_corpus(signed(), LABELS, min_length=8)
    before = cleaned(instance)
    run = train(instance, "c")
    away = run.report.stripping
    assert run.scores["cleaned"] == 1 and run.scores["stripped"] < 0.75
    assert (away.alone, away.majority, away.documents) == (1, pytest.approx(2 / 3), 120)
    assert FOOTERS["b"] in away.culprits[0].text and away.culprits[0].documents == 40
    assert not any("confidential" in culprit.text for culprit in away.culprits)
    assert {culprit.item for culprit in away.culprits} <= {item.id for item in list_items(instance, "c")[1]}
    assert (run.decisions, cleaned(instance)) == (0, before)


def test_a_header_whose_words_vary_is_stripped_as_a_pattern(instance, make_corpus):
    bodies, names = random_texts(120), random_texts(120, seed=1, length=1)
    rows = zip(names, LABELS, bodies, strict=True)
    make_corpus([f"From: {n}\nDesk: {label}{label}\nTopic: {n}\n\n{body}" for n, label, body in rows], LABELS)
    assert stripped_texts(instance) == bodies
    (culprit,) = train(instance, "c").report.stripping.culprits
    assert (culprit.kind, culprit.text) == ("pattern", "Headers (Name: value) that open a document")


def test_text_called_relevant_stays_even_inside_an_open_item(instance, make_corpus):
    make_corpus(signed(), LABELS, min_length=8)
    decide(instance, "c", "relevant", text="north desk")
    decide(instance, "c", "noise", text=FOOTERS["b"], confirm=True)
    rows = zip(random_texts(120), LABELS, strict=True)
    assert stripped_texts(instance) == [text + " north desk" * (label == "a") for text, label in rows]


def test_the_labels_play_no_part_in_what_is_stripped(instance, make_corpus):
    make_corpus(signed(), LABELS, min_length=8)
    make_corpus(signed(), None, name="bare", min_length=8)
    assert stripped_texts(instance) == stripped_texts(instance, "bare") == random_texts(120)


def test_ordinary_phrases_and_copies_are_not_stripped_or_fitted_twice(instance, make_corpus, monkeypatch):
    texts, ends = random_texts(400), random_texts(8, seed=1)
    texts[:8] = [f"{text} at the end of the day it is {end}" for text, end in zip(texts, ends, strict=False)]
    texts[10:20] = [f"{word} {texts[10]} {word}" for word in random_texts(10, seed=2, length=1)]
    make_corpus(texts, "ab" * 200, min_length=8)
    fitted, fit = [], cross_validation.fit_folds
    monkeypatch.setattr(cross_validation, "fit_folds", lambda *given: fitted.append(given[1].__self__) or fit(*given))
    run = train(instance, "c")
    assert run.report.stripping is None and run.scores["stripped"] == run.scores["cleaned"]
    assert len(set(fitted)) == 1 and len(fitted) <= 2


def test_a_named_passage_shows_no_number(instance, make_corpus):
    rows = zip(random_texts(120), LABELS, strict=True)
    make_corpus([f"{text}\n{NOTICE * (label == 'b')}" for text, label in rows], LABELS, min_length=8)
    assert train(instance, "c").report.stripping.culprits[0].text == NOTICE.replace("555", "<number>")


@pytest.mark.parametrize("model", ["default", "thesis", "knn"])
def test_a_corpus_that_is_all_structure_is_still_reported(instance, make_corpus, model):
    rows = zip(random_texts(120, length=1), LABELS, strict=True)
    make_corpus([f"From: {name}\nDesk: {label}{label}\nTopic: {name}" for name, label in rows], LABELS)
    run = train(instance, "c", model=model)
    assert (run.report.stripping.token_share, run.report.stripping.emptied) == (1, 120) and run.scores["stripped"] < 0.7


def test_boilerplate_that_only_the_test_part_has_tells_nothing(instance, make_corpus):
    texts = random_texts(120)[:90] + signed()[90:]
    make_corpus(texts, LABELS, min_length=8, folds=["train"] * 90 + ["test"] * 30)
    away = train(instance, "c").report.stripping
    assert away.alone == away.majority == pytest.approx(2 / 3) and not away.culprits


def test_several_labels_are_scored_and_attributed_by_micro_f1(instance, make_corpus):
    make_corpus(signed(), [["a"] if label == "a" else ["b", "c"] for label in LABELS], min_length=8)
    away = train(instance, "c").report.stripping
    assert (away.alone, away.majority) == (1, pytest.approx(160 / 280))
    assert FOOTERS["b"] in away.culprits[0].text


def test_two_runs_are_compared_on_the_stripped_text(instance, make_corpus):
    make_corpus(signed(), LABELS, min_length=8)
    first, second = (train(instance, "c", model=model) for model in ("default", "thesis"))
    figures = compare_runs(instance, "c", first.id, second.id, "stripped")["figures"]["accuracy"]
    assert [side["value"] for side in figures] == [first.scores["stripped"], second.scores["stripped"]]


def test_an_encoder_is_given_each_conditions_own_text(instance, make_corpus, monkeypatch):
    make_corpus(signed(), LABELS, min_length=8)
    decide(instance, "c", "noise", text=NOTICE, confirm=True)
    monkeypatch.setattr(datasets, "find", lambda name, progress: name)
    monkeypatch.setattr(datasets, "encode", lambda _, texts, *rest: [text.strip() for text in texts])
    given = {
        name: dataset(instance).encode(name, np.arange(120), "any", None)
        for name in ("imported", "cleaned", "stripped")
    }
    rest = [text.partition("\n")[2] for text in signed()]
    assert given == {"imported": signed(), "cleaned": rest, "stripped": random_texts(120)}


@pytest.mark.parametrize("seed", range(30))
def test_a_token_belongs_to_the_first_span_over_it(seed):
    rng = random.Random(seed)
    spans = [(*sorted(rng.sample(range(61), 2)), rng.randrange(9)) for _ in range(seed)]
    naive = [min((number for start, stop, number in spans if start <= at < stop), default=-1) for at in range(60)]
    found = [-1] * 60
    for start, stop, number in zip(*first_over(*np.array(spans, np.int32).reshape(-1, 3).T), strict=True):
        assert set(found[start:]) == {-1}
        found[start:stop] = [number] * (stop - start)
    assert found == naive


def test_a_short_give_away_is_blamed_before_a_long_text_that_leans_to_a_label(instance, make_corpus):
    rng, legend = random.Random(0), random_texts(1, seed=3, length=80)[0]
    labels = rng.choices("ab", k=400)
    texts = [
        f"{text}\n{FOOTERS['a']} {label * 3}\n" + legend * (rng.random() < (0.7 if label == "a" else 0.3))
        for text, label in zip(random_texts(400), labels, strict=True)
    ]
    make_corpus(
        [f"{text}\n{end}" for text, end in zip(texts, random_texts(400, seed=1), strict=True)], labels, min_length=8
    )
    culprits = train(instance, "c").report.stripping.culprits
    assert sum(culprit.share for culprit in culprits if "north desk" in culprit.text) > 0.7
