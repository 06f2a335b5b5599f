import random
import shutil

import pytest

from dechaff.learn.evaluation import cross_validation
from dechaff.services.review.decisions import decide
from dechaff.services.training.models import model_file
from dechaff.services.training.runs import train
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
    figures(instance)
    (cache,) = instance.folder.glob("index/*/*/cache")
    for action, text in [
        ("noise", FOOTERS[seed]),
        ("remove", corpus[20]),
        ("noise", corpus[30][:30].rsplit(" ", 1)[0]),
    ]:
        decide(instance, "c", action, text=text)
        asked = rng.choice([{}, {}, {"model": "naive-bayes"}])
        damaged = rng.choice(sorted(cache.iterdir()))
        damaged.write_bytes(damaged.read_bytes()[:-1])
        warm, aside = figures(instance, **asked), cache.rename(tmp_path / "aside")
        assert figures(instance, **asked) == warm
        shutil.rmtree(cache)
        aside.rename(cache)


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
