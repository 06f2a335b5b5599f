import json
import random
from collections import Counter

import numpy as np
import pytest

from dechaff.detect.copies.detect import Copies
from dechaff.errors import InputError
from dechaff.learn.evaluation import conditions
from dechaff.learn.features.counts import word_counts
from dechaff.text.tokens import tokenize
from training_data import FOOTERS, build_report, dataset, random_texts


def accuracies(report):
    json.dumps(report, allow_nan=False)
    return [figures["accuracy"] for figures in report["conditions"].values()]


def test_counts_are_those_of_each_chosen_document():
    texts = [*random_texts(20, words=30), ""]
    features = word_counts(tokenize(texts), np.arange(0, 21, 2))
    for row, text in zip(features.matrix, texts[::2], strict=True):
        assert {features.names[word]: n for word, n in zip(row.indices, row.data, strict=True)} == Counter(text.split())


@pytest.mark.parametrize("seed", range(5))
def test_a_training_part_holds_exactly_the_documents_that_are_no_copy_of_a_tested_one(seed):
    rng = np.random.default_rng(seed)
    documents = np.sort(rng.choice(80, 60, replace=False))
    present, in_fold = rng.random(60) < 0.8, rng.random(60) < 0.2
    members, links = rng.permutation(80)[:30], rng.integers(80, size=(2, 10))
    copies = Copies(members, np.arange(0, 31, 3), np.arange(80), links)
    group = {document: members[at - at % 3] for at, document in enumerate(members)}
    linked = {frozenset(group.get(document, document) for document in pair) for pair in links.T}
    groups = [group.get(document, document) for document in documents]
    tested = {groups[row] for row in np.flatnonzero(present & in_fold)}
    expected = [
        present[row] and not any(groups[row] == test or {groups[row], test} in linked for test in tested)
        for row in range(60)
    ]
    assert conditions.Condition(None, present, [copies]).training_part(in_fold, documents).tolist() == expected


def test_conditions_with_the_same_data_are_fitted_once():
    messages = []
    report = build_report(dataset(random_texts(40), "ab" * 20), progress=lambda share, text: messages.append(text))
    assert {text for text in messages if text.startswith("Training")} == {"Training: imported"}
    assert len(set(accuracies(report))) == 1
    assert "falls" not in report["finding"]


def test_documents_that_cleaning_made_into_copies_are_left_out():
    labels = random.Random(0).choices("ab", k=150) * 2
    texts = [f"{text} {FOOTERS['ab'[number // 150]]}" for number, text in enumerate(random_texts(150) * 2)]
    report = build_report(dataset(texts, labels, noise=FOOTERS.values()))
    imported, deduplicated, cleaned, _ = accuracies(report)
    assert imported == deduplicated > 0.85
    assert cleaned < 0.62
    assert report["comparisons"][1]["units"] == 150
    assert report["tied_passages"] == []


def test_variants_of_one_passage_do_not_crowd_out_another():
    endings = ["alpha beta"] * 30 + ["gamma"] * 10 + [""] * 40
    texts = [f"{text} {ending}" for text, ending in zip(random_texts(80), endings, strict=True)]
    report = build_report(dataset(texts, "a" * 40 + "b" * 40, noise=["gamma", "alpha", "beta"]))
    assert [passage["text"] for passage in report["tied_passages"]] == ["alpha", "gamma", "beta"]


def test_documents_that_cleaning_left_empty_still_count():
    labels = "aab" * 10
    report = build_report(dataset([FOOTERS[label] for label in labels], labels, noise=FOOTERS.values()))
    assert report["conditions"]["cleaned"]["tested"] == report["removed"]["documents_emptied"] == 30
    assert "fewer than two classes" in " ".join(report["notes"])
    assert accuracies(report)[0] == 1


def test_with_no_words_at_all_the_larger_class_is_guessed():
    assert accuracies(build_report(dataset([""] * 30, "abb" * 10))) == pytest.approx([2 / 3] * 4)


def test_a_fold_that_lost_every_document_is_not_scored():
    folds = ["x"] * 10 + ["y"] * 10 + ["z"] * 10
    report = build_report(dataset(random_texts(30), "ab" * 15, folds=folds, removed=range(10, 20)))
    assert report["conditions"]["cleaned"]["fold_names"] == ["x", "z"]
    assert [pair["documents"] for pair in report["comparisons"]] == [30, 20, 20, 20, 20]


def test_many_labels_on_a_fixed_split():
    rng = random.Random(0)
    labels = [rng.sample(["oil", "gas", "corn", "ship"], rng.randint(1, 2)) for _ in range(300)]
    texts = [" ".join([text, *names]) for text, names in zip(random_texts(300, length=3), labels, strict=True)]
    report = build_report(dataset(texts, labels, folds=["train"] * 200 + ["test"] * 100))
    figures = report["conditions"]["imported"]
    assert (report["folds"], figures["documents"], figures["tested"]) == (1, 300, 100)
    assert figures["micro_f1"] > 0.98
    assert [words[0]["word"] for words in figures["top_words"].values()] == ["corn", "gas", "oil", "ship"]
    assert "micro-F1" in report["finding"]


@pytest.mark.parametrize(("removed", "message"), [(range(10, 20), "test part"), (range(10), "none to train on")])
def test_a_split_that_lost_one_side_is_refused(removed, message):
    with pytest.raises(InputError, match=message):
        build_report(dataset(random_texts(20), "ab" * 10, folds=["train"] * 10 + ["test"] * 10, removed=removed))
