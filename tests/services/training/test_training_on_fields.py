import csv
import io
import json
import random

import pytest

from dechaff.errors import InputError
from dechaff.model import io as model_io
from dechaff.model.model import Model
from dechaff.services.review.decisions import decide
from dechaff.services.training import models, runs
from several_texts import import_records
from training_data import random_texts

WORDS = {"yes": "surely", "no": "never"}


@pytest.fixture
def pairs(instance):
    """Each premise has two hypotheses, of which one word gives the label away."""
    premises, rng = random_texts(60), random.Random(0)
    labels = [rng.choice(list(WORDS)) for _ in range(120)]
    hypotheses = [f"{WORDS[label]} {text}" for label, text in zip(labels, random_texts(120, 1, 6), strict=True)]
    records = [{"premise": premises[at // 2], "hypothesis": text} for at, text in enumerate(hypotheses)]
    import_records(instance, records, labels, min_length=8)
    return records


def saved_model(instance, run):
    return Model(model_io.load(io.BytesIO(models.model_file(instance, run.id))))


def test_the_report_exposes_a_hypothesis_that_gives_the_label_away(instance, pairs):
    run = runs.train(instance, "c")
    premise, hypothesis = run.report.fields
    assert (premise.name, hypothesis.name, hypothesis.token_share) == ("premise", "hypothesis", 7 / 32)
    assert premise.score < 0.65 and hypothesis.score > 0.95
    assert run.report.conditions["deduplicated"].copies_left_out == 0
    (note,) = (note for note in run.report.notes if "alone" in note)
    assert note.startswith(f"With “hypothesis” alone, accuracy is {hypothesis.score:.1%}")
    assert note in (page := runs.render(run, "html").decode()) and "Each field alone" in page
    assert json.loads(runs.render(run, "json"))["fields"][1]["score"] == hypothesis.score
    rows = csv.DictReader(io.StringIO(runs.render(run, "csv").decode("utf-8-sig")))
    scores = {row["item"]: float(row["value"]) for row in rows if (row["table"], row["measure"]) == ("field", "score")}
    assert scores == {"premise": premise.score, "hypothesis": hypothesis.score}

    for word in WORDS.values():
        decide(instance, "c", "noise", text=word)
    after = runs.train(instance, "c").report
    assert after.fields[1].score < 0.65 and not any("alone" in note for note in after.notes)


def test_a_model_on_some_fields_reads_only_those_in_the_report_and_afterwards(instance, pairs):
    decide(instance, "c", "noise", text=pairs[0]["premise"])
    run = runs.train(instance, "c", options={"fields": ["premise"]})
    assert run.scores["imported"] < 0.65 and not run.report.fields
    assert "on “premise” alone" in run.finding and run.report.recipe == "default, on “premise” alone"
    assert run.report.conditions["deduplicated"].copies_left_out > 0
    assert not set(WORDS.values()) & set(saved_model(instance, run).bundle.vocabulary.words)

    model = saved_model(instance, runs.train(instance, "c", options={"fields": "hypothesis"}))
    misleading = {"premise": "never " * 50, "hypothesis": "surely"}
    assert model.predict([misleading, "never", {"premise": "never", "other": "never"}]) == ["yes", "no", None]
    assert model.predict([{"Premise": "never", "Hypothesis": "surely"}]) == ["yes"]
    assert (model.decision_function([misleading]) == model.decision_function(["surely"])).all()
    (made,) = model.explain([misleading])
    assert {span for word in made.words for span in word.spans} == {(302, 308)}


def test_an_unknown_field_is_refused(instance, pairs, make_corpus):
    with pytest.raises(InputError, match="premise"):
        runs.train(instance, "c", options={"fields": ["title"]})
    with pytest.raises(InputError, match="one text each"):
        runs.train(instance, make_corpus(["a", "b"], ["x", "y"], name="plain"), options={"fields": ["text"]})
    for wrong in (3, [3], {"premise": True}):
        with pytest.raises(InputError, match="list of names"):
            runs.train(instance, "c", options={"fields": wrong})
