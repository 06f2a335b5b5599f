import random
import shutil
import sqlite3
from contextlib import closing

import pytest

from dechaff import Model
from dechaff.errors import InputError
from dechaff.learn.evaluation import cross_validation
from dechaff.services.review.decisions import decide
from dechaff.services.training.models import model_file
from dechaff.services.training.runs import get_run, render, train
from training_data import random_texts

LABELS = "ab" * 60
FOOTERS = [f"{text} and that is all for today" for text in random_texts(4, seed=9, length=10)]


@pytest.fixture
def corpus(make_corpus):
    rng, texts = random.Random(0), random_texts(120)
    footers = [rng.choice(FOOTERS[: 2 + 2 * (label == "b")]) for label in LABELS]
    make_corpus([f"{text} {rng.randrange(9)}\n{footer}" for text, footer in zip(texts, footers, strict=True)], LABELS)
    return texts


def figures(instance, **asked):
    run = train(instance, "c", **asked)
    return run.report.to_dict() | {"run": None}, model_file(instance, run.id)


@pytest.mark.parametrize("seed", range(2))
def test_it_gives_the_report_and_the_model_that_it_would_from_cold(instance, corpus, seed, tmp_path):
    rng = random.Random(seed)
    asked = {"model": ["default", "svm"][seed]}
    figures(instance, **asked)
    (cache,) = instance.folder.glob("index/*/*/cache")
    for action, text in [
        ("noise", FOOTERS[seed]),
        ("remove", corpus[20]),
        ("noise", corpus[30][:30].rsplit(" ", 1)[0]),
    ]:
        decide(instance, "c", action, text=text)
        damaged = rng.choice(sorted(cache.iterdir()))
        damaged.write_bytes(damaged.read_bytes()[:-1])
        warm, aside = figures(instance, **asked), cache.rename(tmp_path / "aside")
        assert figures(instance, **asked) == warm
        shutil.rmtree(cache)
        aside.rename(cache)


def test_the_finding_speaks_of_cut_text_only_once_some_was_cut(instance, corpus):
    decide(instance, "c", "remove", text=corpus[20])
    assert "was cut" not in train(instance, "c").finding
    for footer in FOOTERS:
        decide(instance, "c", "noise", text=footer)
    assert "was cut" in train(instance, "c").finding


def test_it_fits_only_what_has_changed(instance, corpus, monkeypatch):
    fitted, fit = [], cross_validation.fit_folds
    monkeypatch.setattr(cross_validation, "fit_folds", lambda *given: fitted.append(1) or fit(*given))

    def fits():
        fitted.clear()
        train(instance, "c")
        return len(fitted)

    assert [fits(), fits()] == [3, 0]  # As imported, stripped, and the stripped text alone.
    decide(instance, "c", "noise", text=FOOTERS[0])
    assert fits() == 2  # Stripped had lost that footer already.


def test_saving_memory_changes_no_figure(instance, corpus, monkeypatch):
    decide(instance, "c", "noise", text=FOOTERS[0])
    monkeypatch.setattr("dechaff.util.cache.MAX_BYTES", 0)
    usual = figures(instance)
    for limit in (
        "util.memory.PARKED_BYTES",
        "util.memory.WORTH_GIVING_BACK",
        "learn.features.counts.KEPT_BYTES",
        "services.training.runs.KEPT_VIEW_TOKENS",
    ):
        monkeypatch.setattr(f"dechaff.{limit}", 1)
    monkeypatch.setattr("dechaff.learn.features.counts.FLOOR_TOKENS", [0])
    monkeypatch.setattr("dechaff.cleaning.queue.boilerplate.BLOCK", 1)
    assert figures(instance) == usual


def test_a_corpus_that_does_not_fit_is_refused_at_once_with_what_would(instance, corpus, monkeypatch):
    monkeypatch.setattr("dechaff.services.training.room.BYTES_A_DOCUMENT", 10**8)
    monkeypatch.setenv("DECHAFF_MEMORY_GB", "8")
    messages = []
    with pytest.raises(
        InputError, match=r"120 documents needs about 12.2 GB .* has 8 GB.* --sample 3[89], or use a larger"
    ):
        train(instance, "c", progress=lambda _, message: messages.append(message))
    assert messages == ["Reading the corpus"]
    monkeypatch.setenv("DECHAFF_MEMORY_GB", "13")
    assert train(instance, "c").scores


def test_a_large_model_is_stored_rounded_and_answers_alike(instance, make_corpus, monkeypatch, tmp_path):
    labels, topics = [str(n % 30) for n in range(330)], random_texts(30, seed=5, length=3)
    texts = [f"{text} {topics[int(label)]}" for text, label in zip(random_texts(330), labels, strict=True)]
    make_corpus(texts[:300], labels[:300], folds=["train"] * 270 + ["test"] * 30)
    sizes, scores = [], []
    for most in (10**9, 0):
        monkeypatch.setattr("dechaff.model.build.EXACT_WEIGHTS", most)
        sizes.append((tmp_path / "m.zip").write_bytes(model_file(instance, train(instance, "c").id)))
        scores.append(Model.load(tmp_path / "m.zip").decision_function(texts[300:]))
    assert sizes[1] < sizes[0] / 4
    assert scores[1] == pytest.approx(scores[0], abs=0.02)


def test_a_report_of_many_classes_is_stored_small_and_shows_a_few(instance, make_corpus):
    labels, topics = [str(n % 300) for n in range(900)], random_texts(300, seed=5, length=3)
    make_corpus([topics[int(label)] for label in labels], labels, folds=["train"] * 600 + ["test"] * 300)
    run = get_run(instance, "c", train(instance, "c").id)
    with closing(sqlite3.connect(instance.folder / "dechaff.db")) as db:
        assert db.execute("SELECT length(report) FROM runs").fetchone()[0] < len(render(run, "json")) / 20
    assert len(run.report.conditions["cleaned"].confusion) == 300
    page = render(run, "html").decode()
    assert "Of the 300 classes" in page and page.count('<td class="strip">') == 40
