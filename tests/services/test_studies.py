import json
import random

import numpy as np
import pytest

from dechaff.errors import InputError
from dechaff.learn.evaluation.metrics import compare as plain_test
from dechaff.learn.recipe import Recipe
from dechaff.reports import render
from dechaff.services import studies
from dechaff.services.review import decisions
from dechaff.services.training import runs
from dechaff.studies.learning_curve import drawn_at_random
from dechaff.studies.runner import StudyInputs, StudyRunner, against, dimensions, run_study
from dechaff.util.progress import silent
from training_data import FOOTERS, dataset, random_texts

STUDIES = ["cost", "features", "vocabulary", "projection", "learning-curve", "added-components", "models", "cleaning"]
TELLING = {"a": "fine lovely splendid", "b": "dire awful tedious", "c": "plain usual middling"}


def material(texts, labels, **options):
    data = dataset(texts, labels, **options)
    return StudyInputs(data, [f"d{n}" for n in range(len(texts))], lambda wanted: [texts[n] for n in wanted])


def told(labels, **options):
    """Texts of random words, among which those that tell the labels."""
    texts = []
    for text, names in zip(random_texts(len(labels), length=8, words=150), labels, strict=True):
        words = [*text.split(), *(word for name in names or "" for word in TELLING[name].split())]
        texts.append(" ".join(random.Random(text).sample(words, len(words))))
    return texts


def two_folds(count):
    return [str(n // 6 % 2) for n in range(count)]


@pytest.mark.parametrize("name", STUDIES)
@pytest.mark.parametrize("labels", [["a", "b"] * 18 + [None] * 6, [["a"], ["b", "c"], ["a", "c"]] * 12])
def test_every_study_finds_a_plain_signal_and_can_be_written(name, labels):
    report = run_study(name, material(told(labels), labels, folds=two_folds(len(labels))))
    assert max(result["score"] for result in report["figures"]["results"].values()) > 0.9
    assert bool(report["transductive"]) == (name in ("learning-curve", "models"))
    assert json.loads(render(report, "json")) == report
    assert b"<svg" in render(report, "html") and report["finding"] in render(report, "csv").decode()


@pytest.mark.parametrize("name", STUDIES)
def test_a_corpus_with_nothing_to_learn_gets_a_report_or_a_reason(name):
    nothing = material(["one", "two", "", "four"], list("abab"), folds=["train", "train", "test", "test"])
    try:
        report = run_study(name, nothing)
    except InputError as refusal:
        assert "two documents" in str(refusal)
    else:
        assert "real" not in report["finding"] and b"<svg" in render(report, "html")


def test_a_corpus_without_labels_is_told_so():
    with pytest.raises(InputError, match="No document has a label"):
        run_study("features", material(["one two", "two three"], [None, None]))


def test_a_wrong_label_is_among_what_every_model_gets_wrong():
    labels = ["a", "b"] * 40
    texts = told(labels)
    labels[7] = "a"
    report = run_study("learning-curve", material(texts, labels, folds=two_folds(80)))
    assert [row[:3] for row in report["blocks"][-1]["rows"]] == [["d7", "a", "b"]]


def test_a_random_draw_has_its_share_and_no_regard_to_class():
    labels = ["a", "b"] * 50
    bench = StudyRunner(dataset(told(labels), labels))
    results = drawn_at_random(bench, {share: (Recipe("thesis"), share) for share in (0.02, 0.5)}, silent)
    assert [result.count("training_documents") for result in results.values()] == [2, 45]
    assert results[0.02].outcome.thin_folds and not results[0.5].outcome.thin_folds


def test_the_grid_fits_the_corpus():
    labels = ["a", "b"] * 10
    assert dimensions(StudyRunner(dataset(told(labels), labels)), (10, 50, 100, 250)) == [2, 4, 8, 17]
    assert dimensions(StudyRunner(dataset(told(labels * 6), labels * 6)), (10, 50, 100, 250)) == [10, 50, 100]


def test_many_comparisons_are_corrected_as_holm_does():
    labels = ["a", "b"] * 30
    bench = StudyRunner(dataset(told(labels), labels, folds=two_folds(60)))
    results = bench.run({n: Recipe("thesis", projection="random", dimensions=n) for n in (1, 3, 9, 200)}, silent)
    changes = against(results[200], results)
    raw = {n: plain_test(results[200].answers, results[n].answers, "accuracy").p_value for n in changes}
    order = sorted(raw, key=raw.get)
    expected = np.maximum.accumulate([raw[n] * (3 - rank) for rank, n in enumerate(order)]).clip(max=1)
    assert [changes[n].p_value for n in order] == pytest.approx(expected)
    assert changes[1].worse and "a real loss" in str(changes[1])


def test_cleaning_replays_the_decisions_and_is_kept_apart_from_training_runs(instance, make_corpus):
    labels = ["a", "b"] * 30
    texts = [f"{text} {FOOTERS[label]}" for text, label in zip(random_texts(60), labels, strict=True)]
    make_corpus(texts, labels, folds=two_folds(60))
    scores = []
    for footer in [*FOOTERS.values(), None]:
        run = studies.study(instance, "c", "cleaning")
        scores.append(runs.train(instance, "c", model="thesis").scores["cleaned"])
        assert [point["y"] for point in run.report["blocks"][0]["series"][0]["points"]] == scores
        if footer:
            decisions.decide(instance, "c", "noise", text=footer, confirm=True)
    assert scores[0] == 1 and "a real loss" in run.finding
    assert [len(listing(instance, "c")) for listing in (runs.list_runs, studies.list_studies)] == [3, 3]


def test_the_command_prints_and_writes_the_report_and_refuses_what_it_would_ignore(cli, make_corpus, tmp_path):
    labels = ["a", "b"] * 12
    make_corpus(told(labels), labels, folds=two_folds(24))
    done = cli("study", "c", "vocabulary", "--json", "--report", tmp_path / "out.JSON")
    assert json.loads(done.stdout) == json.loads((tmp_path / "out.JSON").read_text())
    refused = cli("study", "c", "cost", "--positive", "good")
    assert refused.returncode and "uses no seed words" in refused.stderr
