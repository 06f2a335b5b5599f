import csv
import json
from dataclasses import replace

import numpy as np
import pytest

from dechaff.learn.evaluation.evaluate import evaluate
from dechaff.learn.evaluation.report import Report
from dechaff.reports import render
from dechaff.services.corpus.snapshot import take_snapshot
from dechaff.services.labelling.assign import give_label
from dechaff.services.training.datasets import dataset_of
from suspects_data import plain_corpus
from training_data import dataset, random_texts


def table(report, name):
    return [
        row for row in csv.DictReader(render(report, "csv").decode("utf-8-sig").splitlines()) if row["table"] == name
    ]


def test_relabelling_moves_no_condition_and_has_its_own_section():
    texts, labels, true = plain_corpus(wrong=range(9))
    data = dataset(texts, labels)
    before = evaluate(data).report()
    after = evaluate(replace(data, corrected={at: [true[at]] for at in range(9)} | {20: [], 21: []})).report()
    for key in ("finding", "conditions", "comparisons", "predictions"):
        assert getattr(after, key) == getattr(before, key)
    section = after.relabelling
    assert (before.relabelling, section.changed, section.left_out) == (None, 11, 2)
    assert section.against["imported"].after == pytest.approx(79 / 88, abs=0.02)
    assert (section.against["corrected"].after, section.against["corrected"].documents) == (1, 88)
    page = render(after, "html").decode()
    assert "The second row flatters" in page and "On the corrected ones, cleaned accuracy is 100.0%" in page
    assert {row["condition"] for row in table(after, "relabelling")} == {"", "against imported", "against corrected"}
    assert Report.from_dict(json.loads(render(after, "json"))).relabelling == section

    later = ("relabelling", "sampling", "calibration")
    older = Report.from_dict({key: value for key, value in after.to_dict().items() if key not in later})
    assert "relabelling did" not in render(older, "html").decode() and not table(older, "calibration")


@pytest.mark.parametrize(
    ("drawn", "tested", "said"), [(30, 30, "Trained on but not tested"), (29, 90, "figures include")]
)
def test_chosen_documents_are_tested_only_for_want_of_others(drawn, tested, said):
    texts, labels, _ = plain_corpus()
    made = evaluate(
        replace(dataset(texts, labels), asked={at: "random" if at < drawn else "chosen" for at in range(90)})
    )
    outcome = made.outcomes["cleaned"]
    assert np.flatnonzero(outcome.tested).tolist() == list(range(tested))
    assert {fold["training_documents"] for fold in outcome.details} == {90 - tested // 10}
    assert made.report().to_dict()["sampling"] == {"picked": 90 - drawn, "tested": tested == 90}
    assert said in render(made.report(), "html").decode()


def test_a_given_label_that_is_reviewed_later_counts_as_first_given(instance, make_corpus):
    make_corpus(["one", "two", "three", "four"], ["a", None, None, "b"])
    for document, label, asked in [
        ("d0", "b", "suspect"),
        ("d1", "a", "random"),
        ("d1", "b", "suspect"),
        ("d2", "typo", "chosen"),
        ("d2", "a", "free"),
        ("d3", "b", "suspect"),
    ]:
        give_label(instance, "c", document, [label], asked=asked)
    data = dataset_of(take_snapshot(instance, "c"))
    assert data.labels == [["a"], ["a"], ["typo"], ["b"]]
    assert (data.asked, data.corrected) == ({1: "random", 2: "chosen"}, {0: ["b"], 1: ["b"], 2: ["a"]})


@pytest.mark.parametrize("folds", [None, ["train"] * 300 + ["test"] * 300])
def test_a_model_that_can_only_guess_is_not_confident(folds):
    report = evaluate(dataset(random_texts(600, length=6), "ab" * 300, folds=folds)).report()
    calibration = report.calibration
    assert sum(group.answers for group in calibration.groups) == report.conditions["cleaned"].tested
    assert calibration.groups[5].confidence < 0.56 and calibration.mean_gap < 0.12
    assert len(table(report, "calibration")) == 32
    assert "confidence can be trusted" in render(report, "html").decode()
