import random

import numpy as np
import pytest

from dechaff.errors import InputError
from dechaff.learn.explore.orientation import WINDOW, Finder
from dechaff.learn.features.counts import word_counts
from dechaff.studies.runner import StudyInputs, run_study
from dechaff.text.tokens import tokenize
from training_data import dataset, random_texts

ENGLISH = {"up": ["good", "nice", "splendid", "lovely"], "down": ["bad", "poor", "dismal", "dreary"]}
CHINESE = {"up": ["好吃", "美味", "很快"], "down": ["难闻", "冷硬", "太慢"]}


def material(words=ENGLISH, count=60, signal=True, **options):
    rng = random.Random(0)
    labels = [*words] * (count // 2)
    texts = [
        f"{filler} {' '.join(rng.sample(words[label if signal else rng.choice(labels)], 3))}"
        for label, filler in zip(labels, random_texts(count, length=6, words=80), strict=True)
    ]
    folds = [str(at // 2 % 3) for at in range(count)]
    return StudyInputs(dataset(texts, labels, folds=folds), [f"d{at}" for at in range(count)], list, **options)


def block(report, title):
    return next(each for each in report["blocks"] if each.get("title") == title)


def scores(report):
    return {name: result["score"] for name, result in report["figures"]["results"].items()}


def test_the_first_centred_component_finds_the_planted_topic():
    report = run_study("lsa", material())
    assert report["figures"]["best_component"] == 1
    assert report["figures"]["axes_correlation"]["centred"] == pytest.approx(0, abs=1e-4)
    assert report["figures"]["variance"] == pytest.approx(1, abs=1e-4)
    first = {each["word"] for each in block(report, "Topics, centred")["groups"][0]["words"]}
    assert first >= {*ENGLISH["up"], *ENGLISH["down"]}
    assert [len(series["points"]) for series in block(report, "Documents, not centred")["series"]] == [30, 30]


def test_no_component_is_said_to_part_random_labels():
    assert run_study("lsa", material(signal=False))["figures"]["best_component"] is None


def test_identical_documents_have_no_concept_space():
    with pytest.raises(InputError, match="differ in their words"):
        run_study("lsa", StudyInputs(dataset(["one two"] * 4, "abab"), "wxyz", list))


def test_orientation_spreads_from_the_seeds_to_their_company():
    lexicon = b"word,category\nsplendid,positive\nlovely,positive\ndismal,negative\nabsent,other\n"
    report = run_study("orientation", material(lexicon=lexicon, lexicon_name="mine.csv"))
    for name in (
        "PMI orientation",
        "LSA orientation",
        "similarity to categories",
        "similarity to all training documents",
    ):
        assert scores(report)[name] > 0.9
    leaning = {
        g["name"]: {w["word"] for w in g["words"][:2]} for g in block(report, "The words that lean most")["groups"]
    }
    assert leaning["PMI, positive"] == leaning["LSA, positive"] == {"splendid", "lovely"}
    assert leaning["PMI, negative"] == leaning["LSA, negative"] == {"dismal", "dreary"}
    figures = report["figures"]
    assert (figures["positive_class"], figures["categories"], figures["lexicon_words"]["PMI"]["accuracy"]) == (
        "up",
        2,
        1,
    )
    assert report["transductive"]


def test_nothing_is_learnt_where_the_labels_are_random():
    assert max(scores(run_study("orientation", material(count=240, signal=False))).values()) < 0.62


def test_without_its_seed_words_a_corpus_is_told_why_and_may_give_its_own():
    report = run_study("orientation", material(CHINESE))
    assert "They are English" in report["finding"]
    assert "PMI orientation" not in scores(report)
    assert (
        scores(run_study("orientation", material(CHINESE, positive=["好吃"], negative=["太慢"])))["PMI orientation"]
        > 0.9
    )
    with pytest.raises(InputError, match="negative seed words"):
        run_study("orientation", material(CHINESE, positive=["好吃"], negative=["慢太"]))


def test_nearness_agrees_with_a_plain_count():
    rng = random.Random(1)
    texts = [rng.choices("abcdefghijklmnop", k=rng.randrange(60)) for _ in range(40)]
    text, chosen, phrases = tokenize([" ".join(words) for words in texts]), np.arange(39, 0, -2), [["a"], ["b", "c"]]
    names = word_counts(text, chosen).names
    for row, at in zip(Finder(text, chosen, names).near(phrases).toarray(), chosen, strict=True):
        words = texts[at]
        spans = [(i, i + len(p)) for p in phrases for i in range(len(words)) if words[i : i + len(p)] == p]
        near = [word for i, word in enumerate(words) if any(a - WINDOW <= i < b + WINDOW for a, b in spans)]
        assert row.tolist() == [near.count(name) for name in names]
