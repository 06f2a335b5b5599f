import json
from io import BytesIO
from pathlib import Path
from zipfile import ZipFile

import pytest

from dechaff import reports
from dechaff.cleaning import rules_file
from dechaff.errors import InputError
from dechaff.model import io
from dechaff.model.model import Model
from dechaff.services.review.decisions import decide
from dechaff.services.rules.rules import appendix, load_rules, save_rules
from dechaff.services.training import models, runs
from dechaff.services.training.runs import train
from training_data import random_texts

STORED = Path(__file__).parents[1] / "stored" / "0.2.0"
REAL = ["7700900", "private", "8675309"]
# The report keeps 200 characters from each end of a passage, and so splits both addresses here.
LONG = f"{'blah ' * 38}ann.private@home.example {'more ' * 60}http://a.example/private {'end ' * 48}"


@pytest.fixture
def decided(instance, make_corpus):
    texts = random_texts(60)
    for n in range(0, 30, 2):
        texts[n] += f" Kindly telephone 7700900{n} or message private{n}@home.example whenever"
    texts[1] += " confidential diagnosis http://a.example/decided"
    texts[3] = texts[5] = texts[7] = f"{texts[3]} order 8675309"
    texts[9] += f" {LONG}"
    make_corpus([*texts, "unlabelled confidential diagnosis"], ["a", "b"] * 30 + [None])
    decide(instance, "c", "noise", text="kindly telephone 000 or message x@y.example whenever")
    decide(instance, "c", "noise", text="http://a.example/decided")
    decide(instance, "c", "remove", text="confidential diagnosis")
    decide(instance, "c", "keep-one", text=texts[3], confirm=True)
    decide(instance, "c", "noise", text=LONG)


def unpacked(data):
    with ZipFile(BytesIO(data)) as archive:
        return b"\n".join(map(archive.read, archive.namelist())).decode("latin-1").lower()


def test_rules_appendix_and_report_show_placeholders_and_only_the_literals_decided_on(instance, decided):
    run = train(instance, "c")
    files = [
        save_rules(instance, "c"),
        appendix(instance, "c"),
        *(runs.render(run, format) for format in reports.FORMATS),
    ]
    for data in files:
        text = data.decode().replace("&lt;", "<").replace("&gt;", ">")
        assert "Kindly telephone <number> or message <email> whenever" in text
        assert "http://a.example/decided" in text
        assert [secret for secret in REAL if secret in text] == []


@pytest.mark.parametrize(("model", "options"), [("default", {}), ("svm", {"min_df": 1, "transductive": True})])
def test_a_saved_model_holds_no_text_that_was_cut_or_removed(instance, decided, model, options):
    data = models.model_file(instance, train(instance, "c", model=model, options=options).id)
    cut = [*REAL, "kindly", "telephone", "whenever", "confidential", "diagnosis", "unlabelled", "a.example", "blah"]
    assert [word for word in cut if word in unpacked(data)] == []
    (made,) = Model(io.load(BytesIO(data))).explain(["Hi. Kindly telephone 1 or message a@b.example whenever"])
    assert made.cuts == [(4, 54)]


def test_a_model_of_the_first_version_loses_its_cut_text_and_answers_alike():
    old = (STORED / "model.zip").read_bytes()
    new = io.upgraded(old)
    for words in ("cheap pills", "sent from my phone", "daily_owl_limited"):
        assert (words in unpacked(old), words in unpacked(new)) == (True, False)
    texts = [row["text"] for row in json.loads((STORED / "predictions.json").read_text("utf-8"))]
    before, after = (Model(io.load(BytesIO(data))).explain(texts) for data in (old, new))
    assert before == after


def test_a_models_rules_cannot_become_decisions(instance, decided):
    hashed = rules_file.dumps(rules_file.loads(save_rules(instance, "c")).hashed())
    with pytest.raises(InputError, match="only their hashes"):
        load_rules(instance, "c", hashed)
