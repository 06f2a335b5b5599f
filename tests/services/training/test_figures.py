"""A figure covers what it says, and is the same wherever it is shown."""

import random
from dataclasses import replace
from itertools import compress

import pytest

from dechaff import reports
from dechaff.cleaning.rule import RuleSet
from dechaff.errors import InputError
from dechaff.learn.evaluation.evaluate import evaluate
from dechaff.learn.recipe import Recipe
from dechaff.learn.registry import WORD_MODELS
from dechaff.model.build import make_model
from dechaff.reports import render
from dechaff.services.corpus.admin import rename_corpus
from dechaff.services.corpus.undo_import import preview_revert, revert_import
from dechaff.services.labelling import suspects
from dechaff.services.labelling.assign import give_label
from dechaff.services.review.decisions import decide
from dechaff.services.studies import study
from dechaff.services.training import models, runs
from dechaff.services.training.compare import compare_runs
from dechaff.services.training.runs import train
from training_data import dataset, random_texts


def plain(**sizes):
    """Texts that name their label."""
    labels = [name for name, size in sizes.items() for _ in range(size)]
    return [
        f"{text} {name} {name}x" for text, name in zip(random_texts(len(labels), length=3), labels, strict=True)
    ], labels


def sizes_in(run):
    return {row.label: row.documents for row in run.report.conditions["cleaned"].classes}


def relabel(instance, label, *positions):
    for at in positions:
        give_label(instance, "c", f"d{at}", [label], asked="free")


@pytest.mark.parametrize("sizes", [(10, 9, 8, 8, 5), (11, 10, 9, 5, 5)])
def test_forty_labels_in_five_classes_all_take_part(instance, make_corpus, sizes):
    wanted = dict(zip(["ant", "bee", "cat", "dog", "eel"], sizes, strict=True))
    texts, labels = plain(**wanted)
    make_corpus(texts)
    for at, label in enumerate(labels):
        give_label(instance, "c", f"d{at}", [label], asked="chosen" if at % 5 else "random")
    run = train(instance, "c")
    assert (sizes_in(run), run.report.folds, run.scores["cleaned"]) == (wanted, 5, 1)
    assert run.intervals["cleaned"] == [0.911, 1]


@pytest.mark.parametrize("model", sorted(set(WORD_MODELS) - {"encoder"}))
def test_every_model_trains_on_two_documents_a_class(instance, make_corpus, model):
    assert sizes_in(train(instance, make_corpus(*plain(ant=2, bee=2)), model=model)) == {"ant": 2, "bee": 2}


def test_a_class_that_is_left_out_is_named_beside_the_figure(instance, make_corpus):
    make_corpus(*plain(ant=10, bee=10, yeti=1))
    run = train(instance, "c")
    assert "100.0% without the class “yeti”" in run.finding and "“yeti”" in study(instance, "c", "cost").finding
    assert any("yeti (1)" in note for note in runs.list_runs(instance, "c")[0].report.notes)
    assert "yeti (1)" in models.get_model(instance, "c").about["notes"][0]


def test_a_class_with_no_test_document_is_named(instance, make_corpus):
    make_corpus(*plain(ant=10, bee=10, yeti=4))
    decide(instance, "c", "remove", text="yeti yetix", confirm=True)
    assert any(note.startswith("Not measured") and "yeti" in note for note in train(instance, "c").report.notes)


@pytest.mark.parametrize("several", [False, True])
def test_the_report_and_the_saved_model_give_one_figure(instance, make_corpus, several):
    rng = random.Random(0)
    labels = [rng.sample("abc", rng.randint(1, 2)) if several else rng.choice("abc") for _ in range(47)]
    run = train(instance, make_corpus(random_texts(47, words=100), labels))
    about = models.get_model(instance, "c").about
    assert (about["score"], about["interval"]) == (run.scores["cleaned"], run.intervals["cleaned"])
    assert run.report.comparisons[-1].after == run.scores["cleaned"]


def test_a_correction_that_takes_a_class_from_ten_to_nine_gives_a_report(instance, make_corpus):
    make_corpus(*plain(ant=10, bee=10))
    relabel(instance, "new", 0)
    assert sizes_in(train(instance, "c")) == {"ant": 9, "bee": 10}


@pytest.mark.parametrize("misspelt", [1, 3, 12])
def test_a_misspelt_class_is_counted_under_its_right_name_once_corrected(instance, make_corpus, misspelt):
    texts, labels = plain(sport=20, news=10)
    make_corpus(texts, ["<sprot>"] * misspelt + labels[misspelt:])
    relabel(instance, "sport", *range(misspelt))
    run = train(instance, "c")
    assert (sizes_in(run), run.report.set_aside) == ({"news": 10, "sport": 20}, {})
    assert f"<sprot> → sport ({misspelt}). The figures use the new labels." in run.report.notes[0]
    assert "&lt;sprot&gt;" in runs.render(run, "html").decode()


def test_only_the_corrections_of_a_class_move_the_figures(instance, make_corpus):
    make_corpus(*plain(ant=10, bee=10, cat=10))
    relabel(instance, "feline", *range(20, 30))
    relabel(instance, "bee", 0)
    run = train(instance, "c")
    assert sizes_in(run) == {"ant": 10, "bee": 10, "feline": 10}
    assert [change.counted for change in run.report.relabelling.changes] == [True, False]
    assert "On the corrected ones, cleaned accuracy is 96.7%" in run.report.notes[0]


@pytest.mark.parametrize("name", ["lsa", "cleaning"])
def test_a_study_uses_the_current_labels_and_says_so(instance, make_corpus, name):
    texts, labels = plain(ant=10, bee=10)
    make_corpus([f"{text} sent by phone" for text in texts], ["misspelt"] * 20)
    decide(instance, "c", "noise", text="sent by phone")
    for at, label in enumerate(labels):
        relabel(instance, label, at)
    report = study(instance, "c", name).report
    assert "misspelt" not in str(report) and "changed those of 20 documents" in report["notes"][-1]


@pytest.mark.parametrize(
    "work", [train, lambda *where, progress: study(*where, "cost", progress=progress), suspects.find]
)
def test_long_work_finishes_though_its_corpus_is_renamed(instance, make_corpus, work):
    names = [make_corpus(*plain(ant=10, bee=10))]

    def rename(share, _):
        if share > 0.3:
            names.append(f"renamed {len(names)}")
            rename_corpus(instance, *names[-2:])

    made = work(instance, "c", progress=rename)
    if work is suspects.find:
        assert len(made) == 20 and suspects.suspect_list(instance, names[-1]).suspects == []
    else:
        assert made.finding in runs.render(made, "json").decode() and len(names) > 1


def test_runs_are_compared_on_the_same_documents_after_an_import_is_taken_back(instance, make_corpus):
    make_corpus(*plain(cat=3, dog=3))
    make_corpus(*plain(ant=10, bee=10), first=6)
    before = train(instance, "c")
    revert_import(instance, "c", 1, preview_revert(instance, "c", 1).losses.token)
    for stale in (runs.list_runs(instance, "c")[0], models.get_model(instance, "c")):
        assert (stale.documents_since, stale.documents_removed_since) == (0, 6)
    compared = compare_runs(instance, "c", before.id, train(instance, "c").id)
    assert (compared["documents"], compared["not_shared"]) == (20, [6, 0])


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize("seed", range(2))
def test_any_small_corpus_gives_a_report_of_its_current_classes_or_a_refusal(seed):
    rng, made = random.Random(seed), 0
    for _ in range(10):
        size, most = rng.randint(4, 30), rng.choice([1, 1, 2])

        def labels(names, most=most):
            return sorted(
                set(rng.choices(names, range(len(names), 0, -1), k=rng.randint(0, 8) and rng.randint(1, most)))
            )

        folds = rng.choice([None, None, rng.choices(["train", "test"], k=size), rng.choices("123", k=size)])
        first = [labels("abcde") for _ in range(size)]
        data = dataset(random_texts(size, words=30), first, removed=rng.sample(range(size), 2), folds=folds)
        changed = {at: labels("abcxy") for at in rng.sample(range(size), rng.randint(0, size // 2)) if first[at]}
        data = replace(data, corrected={at: names for at, names in changed.items() if names != first[at]})
        try:
            evaluation = evaluate(data)
        except InputError:
            continue
        report, made = evaluation.report(), made + 1
        current = {name for names in compress(data.current_labels(), data.remaining) for name in names}
        assert current <= {*report.labels, *report.set_aside}
        assert make_model(data, Recipe(), evaluation, RuleSet("standard", ())).classes == report.labels
        assert all(render(report, format) for format in reports.FORMATS)
    assert made >= 5
