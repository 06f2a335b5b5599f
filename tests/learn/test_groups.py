import random
from dataclasses import replace

import numpy as np
import pytest

from dechaff.errors import InputError
from dechaff.learn.dataset import Source
from dechaff.learn.evaluation import cross_validation, groups
from dechaff.learn.evaluation.conditions import copy_units, make_conditions
from dechaff.learn.evaluation.folds import make_split
from dechaff.learn.recipe import Recipe
from dechaff.learn.registry import MODELS
from training_data import dataset, random_texts


def source(column, values):
    names = list(dict.fromkeys(value for value in values if value is not None))
    return Source(
        column, "value", list(map(str, names)), np.array([-1 if v is None else names.index(v) for v in values])
    )


def with_columns(data, **columns):
    return replace(data, sources=[source(column, values) for column, values in columns.items()])


def by_authors(count=240, authors=16):
    """Each author keeps to one label and to words of their own. Nothing else tells the label."""
    own = random_texts(authors, seed=1, length=4)
    writers = [at % authors for at in range(count)]
    texts = [f"{text} {own[writer]}" for text, writer in zip(random_texts(count, length=8), writers, strict=True)]
    return texts, ["ab"[writer % 2] for writer in writers], [f"writer {writer}" for writer in writers]


def choose(data, column=None):
    return groups.choose(data, make_split(data.labels, data.folds), column)


def hold_out(data, column=None, recipe=None):
    split, recipe = make_split(data.labels, data.folds), recipe or Recipe()
    condition = make_conditions(data, split, recipe, ["cleaned"])["cleaned"]
    return groups.hold_out(choose(data, column)[0], recipe, split, condition, copy_units(data)[split.documents])


@pytest.fixture
def fits(monkeypatch):
    """The training, test and unlabelled rows of each fit: those in random folds, then those with groups held out."""
    seen, plan = [], cross_validation._plan

    def recording(split, condition):
        seen.extend([set(rows.tolist()) for rows in part.rows()] for part in plan(split, condition))
        return plan(split, condition)

    monkeypatch.setattr(cross_validation, "_plan", recording)
    return seen


@pytest.mark.parametrize("model", MODELS)
def test_a_model_that_knows_only_the_authors_fails_on_new_ones(model):
    texts, labels, authors = by_authors()
    vectors = np.random.default_rng(0).normal(size=(240, 8)).astype(np.float32)
    data = replace(dataset(texts, labels), encode=lambda _, documents, *rest: vectors[documents])
    (held,) = hold_out(with_columns(data, author=authors), recipe=Recipe(model))
    assert (held.column, held.values, held.folds, held.untested) == ("author", 16, 4, 0)
    assert held.random_score > 0.9
    assert held.accuracy == pytest.approx(0.5, abs=0.15)
    assert held.comparison.significant
    assert held.new_groups_interval[0] < held.interval[0] < held.score < held.interval[1]
    assert {group.value: group.documents for group in held.by_group} == dict.fromkeys(authors, 15)
    assert np.mean([group.score for group in held.by_group]) == pytest.approx(held.score)


def test_a_mild_tie_is_found_and_random_values_are_not():
    rng = random.Random(0)
    critics = rng.choices(range(4), k=3000)
    labels = ["ab"[rng.random() < 0.4 + 0.07 * critic] for critic in critics]
    noise = {f"random {size} {n}": rng.choices(range(size), k=3000) for size in (2, 5, 50, 1500) for n in range(5)}
    data = with_columns(dataset(random_texts(3000, length=3), labels), **noise, serial=range(3000), critic=critics)
    found, restating = choose(data)
    assert ([grouping.source.column for grouping in found], restating) == (["critic"], [])


def test_random_values_chosen_by_hand_show_no_fall():
    texts, labels, authors = by_authors()
    data = with_columns(dataset(texts, labels), author=authors, Lot=random.Random(0).choices(range(9), k=240))
    (held,) = hold_out(data, "lot")
    assert (held.column, held.chosen, held.comparison.significant) == ("Lot", True, False)


def test_columns_that_restate_the_label_are_named_and_not_held_out():
    texts, labels, authors = by_authors()
    stars = [at % 4 // 2 + (4 if label == "a" else 1) for at, label in enumerate(labels)]
    nearly = ["other", "a", *labels[2:]]
    data = with_columns(dataset(texts, labels), kind=labels, nearly=nearly, stars=stars, author=authors, twin=authors)
    found, restating = choose(data)
    assert ([grouping.source.column for grouping in found], restating) == (["author"], ["kind", "nearly", "stars"])


def test_authors_numbered_label_by_label_are_no_rating():
    texts, labels, _ = by_authors()
    data = with_columns(dataset(texts, labels), author=[at % 16 + 100 * (at % 2) for at in range(240)])
    assert [grouping.source.column for grouping in choose(data)[0]] == ["author"]


@pytest.mark.parametrize(
    ("column", "refusal"),
    [
        ("autor", "no column 'autor' to group by. Choose from 'kind', 'same'"),
        ("kind", "only restates the label"),
        ("same", "needs two groups"),
        ("empty", "needs two groups"),
        ("serial", "makes no groups"),
        ("lopsided", "too few groups with each label"),
    ],
)
def test_a_column_that_cannot_work_is_refused(column, refusal):
    texts, labels, _ = by_authors()
    columns = {"kind": labels, "same": [1] * 240, "empty": [None] * 240, "serial": range(240)}
    with pytest.raises(InputError, match=refusal):
        choose(with_columns(dataset(texts, labels), **columns, lopsided=[at < 4 for at in range(240)]), column)


@pytest.mark.parametrize("fixed", [False, True])
def test_no_group_is_on_both_sides_and_random_folds_have_the_same_sizes(fits, fixed):
    texts, labels, authors = by_authors()
    authors[:7] = [None] * 7
    folds = ["train"] * 150 + ["test"] * 90 if fixed else None
    (held,) = hold_out(with_columns(dataset(texts, labels, folds=folds), author=authors))
    assert (held.comparison.documents, held.untested) == ((90, 0) if fixed else (233, 7))
    assert sorted(list(map(len, fit)) for fit in fits[:4]) == sorted(list(map(len, fit)) for fit in fits[4:])
    for training, test, _ in fits[4:]:
        assert not {authors[at] for at in training} & {authors[at] for at in test}
    if fixed:
        assert all(max(training) < 150 <= min(test) for training, test, _ in fits)


def test_groups_that_the_given_folds_keep_apart_are_not_held_out_again():
    texts, labels, authors = by_authors()
    folds = ["test" if author.endswith(("0", "1")) else "train" for author in authors]
    assert choose(with_columns(dataset(texts, labels, folds=folds), author=authors)) == ([], [])


def test_copies_and_unlabelled_documents_of_a_tested_group_are_not_learnt_from(fits):
    texts, labels, authors = by_authors()
    texts[100:200], labels[200:] = texts[2:102], [None] * 40
    hold_out(with_columns(dataset(texts, labels), author=authors), recipe=Recipe("svm", projection="lsa", dimensions=5))
    for training, test, _ in fits:
        assert not {texts[at] for at in training} & {texts[at] for at in test}
    for _, test, pool in fits[4:]:
        assert pool
        assert not {authors[at] for at in pool} & {authors[at] for at in test}


def test_a_label_that_one_group_holds_is_not_counted_as_a_failure():
    texts, labels, authors = by_authors()
    labels = ["c" if author == "writer 0" else label for label, author in zip(labels, authors, strict=True)]
    (held,) = hold_out(with_columns(dataset(texts, labels), author=authors))
    assert held.untested == 15
    assert "writer 0" not in [group.value for group in held.by_group]


def test_several_labels_are_scored_by_micro_f1():
    texts, labels, authors = by_authors()
    labels = [[label, "c"] if at % 3 == 0 else [label] for at, label in enumerate(labels)]
    (held,) = hold_out(with_columns(dataset(texts, labels), author=authors))
    assert held.accuracy < held.score == held.comparison.after < held.random_score - 0.2


@pytest.mark.parametrize("seed", range(20))
def test_a_few_documents_give_a_figure_or_a_refusal(seed):
    rng = random.Random(seed)
    count = rng.randint(5, 12)
    texts = rng.choices(random_texts(count, length=6, words=20), k=count)
    folds = rng.choice([None, ["train"] * 3 + ["test"] * (count - 3)])
    data = dataset(texts, [*"abab", *rng.choices("abc", k=count - 4)], folds=folds, removed=[count - 1] * (seed % 2))
    data = with_columns(data, author=rng.choices([None, *"xyz"], k=count))
    try:
        (held,) = hold_out(data, "author")
    except InputError as refusal:
        assert "'author'" in str(refusal)
    else:
        assert held.interval[0] <= held.score <= held.interval[1]
