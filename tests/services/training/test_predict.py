import csv
import json
import os
from io import BytesIO

import pytest

from dechaff.errors import ConflictError, InputError, NotFoundError
from dechaff.formats.options import ReadOptions
from dechaff.learn.encoders import catalog
from dechaff.services import backup
from dechaff.services.corpus import admin
from dechaff.services.corpus.importing import import_files
from dechaff.services.instance import Instance
from dechaff.services.jobs import jobs
from dechaff.services.jobs.worker import run_job
from dechaff.services.labelling.assign import give_label
from dechaff.services.review.decisions import decide
from dechaff.services.training import batch_predict, models, predict
from dechaff.services.training.runs import train
from reviews import FOOTER, reviews

TABLE = f"id,text,label,shop\n=1+1,=superb and moving,bad,x\nb,awful {FOOTER},,y\nc,out of office,,z\n"


@pytest.fixture
def trained(instance, make_corpus):
    make_corpus(*reviews())
    decide(instance, "c", "noise", text=FOOTER)
    decide(instance, "c", "remove", text="out of office")
    return train(instance, "c")


def latest(instance):
    return predict.load(instance, models.get_model(instance, "c"))


def test_the_model_is_fitted_on_the_remaining_cleaned_documents(instance, trained):
    model = latest(instance)
    assert model.about["documents"] == 38 and not {"phone", "office"} & set(model.bundle.vocabulary.words)
    assert model.about["score"] == pytest.approx(trained.scores["cleaned"]) and model.bundle.answers.sum() == 38
    assert model.predict(["Superb!", f"tedious {FOOTER}", "superb, out of office"]) == ["good", "bad", None]


def test_given_labels_are_learnt_and_a_rare_one_is_named_as_left_out(instance, make_corpus):
    texts, labels = reviews()
    make_corpus([*texts, "zebra zebra", "okapi okapi", "gnu"], [*labels, "good", None, "rare"])
    give_label(instance, "c", "d40", ["bad"], asked="free")
    give_label(instance, "c", "d41", ["good"], asked="free")
    train(instance, "c")
    assert latest(instance).predict(["zebra zebra", "okapi okapi", "gnu"]) == ["bad", "good", None]
    assert "rare (1)" in latest(instance).about["notes"][0]


def test_several_labels_come_as_lists(instance, make_corpus):
    texts, labels = reviews()
    make_corpus(texts, [[label, *["phoned"] * (FOOTER in text)] for text, label in zip(texts, labels, strict=True)])
    train(instance, "c")
    (made,) = latest(instance).explain([f"superb moving {FOOTER}"])
    assert made.label == ["good", "phoned"] and {each.label for each in made.words} == {"good", "phoned"}
    assert [round(each.share) for each in latest(instance).shares(["awful clumsy"] * 9)] == [1, 0, 0]


def test_a_recipe_is_saved_as_itself_or_its_stand_in_is_named_and_few_are_kept(instance, make_corpus, trained):
    make_corpus(["superb but unlabelled", "awful and unlabelled"], first=40)
    for name, saved in [("knn", "default"), ("tsvm", "tsvm"), ("naive-bayes", "naive-bayes")]:
        run = train(instance, "c", model=name)
        assert (latest(instance).about["model"], latest(instance).about["asked_for"]) == (saved, name)
        assert any("fitted in its place" in note for note in run.report.notes) == (name != saved)
        assert latest(instance).predict(["superb moving", "awful clumsy"]) == ["good", "bad"]
    with pytest.raises(NotFoundError, match="are kept: 4, 3, 2"):
        models.get_model(instance, "c", trained.id)


def test_retraining_gives_the_same_bytes_and_a_backup_holds_them(instance, trained, tmp_path):
    data = models.model_file(instance, trained.id)
    assert models.model_file(instance, train(instance, "c").id) == data
    backup.back_up(instance, tmp_path / "b.zip")
    backup.restore(tmp_path / "other", tmp_path / "b.zip")
    other = Instance(tmp_path / "other")
    assert models.model_file(other, models.get_model(other, "c").run) == data
    other.db.close()


def test_without_a_model_the_cure_is_named(instance, make_corpus):
    with pytest.raises(ConflictError, match="Retrain first"):
        models.get_model(instance, make_corpus(*reviews()))


def test_an_upload_is_labelled_by_the_worker_and_its_predictions_do_not_linger(instance, trained):
    def label(content):
        job = batch_predict.start(instance, "c", [("new.csv", BytesIO(content))], words=True)
        run_job(instance, job)
        return jobs.get_job(instance, job.id)

    job = label(TABLE.encode())
    path = batch_predict.predictions_file(instance, "c", job.id)
    first, second, third = csv.DictReader(path.read_text("utf-8-sig").splitlines())
    assert (first["label"], first["label_imported"], first["shop"]) == ("good", "bad", "x")
    assert not first["id"].startswith("=") and not first["text"].startswith("=") and "superb" in first["words"]
    assert (second["label"], third["label"], third["abstained"]) == ("bad", "", "removed")
    assert job.result["abstained"] == {"removed": 1} and job.result["shares"][0]["counted"] == 0.5
    assert label(b"").state == "failed"

    newer = batch_predict.predictions_file(instance, "c", label(TABLE.encode()).id)
    os.utime(path.parent, (0, 0))
    admin.tidy(instance)
    assert not path.exists() and newer.exists()
    with pytest.raises(InputError, match="from 0 to 1"):
        batch_predict.start(instance, "c", [], min_confidence="80")
    with pytest.raises(InputError, match="has that name"):
        batch_predict.start(instance, "c", [("twice.csv", BytesIO())] * 2)
    with pytest.raises(InputError, match="at least one file to label"):
        batch_predict.start(instance, "c", [])
    admin.delete_corpus(instance, "c")
    assert not [*instance.folder.glob("predictions/*"), *instance.folder.glob("uploads/*")]


def test_the_commands_predict_from_a_corpus_and_from_its_file_with_no_instance(trained, cli, tmp_path):
    (table := tmp_path / "new.csv").write_text(TABLE)
    rows = json.loads(cli("predict", "c", table, "--json").stdout)
    assert [(row["id"], row["label"]) for row in rows] == [("=1+1", "good"), ("b", "bad"), ("c", None)]
    assert cli("model", "c", tmp_path / "m.zip").returncode == 0
    absent = ["--instance", tmp_path / "none"]
    cli(*absent, "predict", tmp_path / "m.zip", table, "--out", tmp_path / "p.jsonl", "--min-confidence", "1")
    written = [json.loads(line) for line in (tmp_path / "p.jsonl").read_text().splitlines()]
    assert [(row["label"], row["guess"], row["confidence"]) for row in written] == [
        (None, row["label"], row["confidence"]) for row in rows
    ]
    assert not (tmp_path / "none").exists()
    assert "counted 50.0%" in cli("shares", "c", table).stdout


def test_the_column_that_held_the_corpus_text_is_labelled_unless_another_is_asked_for(instance, tmp_path):
    with (table := tmp_path / "old.csv").open("w", newline="") as file:
        csv.writer(file).writerows([("review", "label"), *zip(*reviews(), strict=True)])
    import_files(instance, "c", [table])
    train(instance, "c")
    reply = "So sorry that it was awful and clumsy and tedious for you"

    def labels(name, content, **options):
        (path := tmp_path / name).write_text(content)
        return [made.label for _, made in predict.Batch(latest(instance)).of_files([path], ReadOptions(**options))]

    assert labels("a.csv", f"Review,reply\nsuperb,{reply}\n") == ["good"]
    assert labels("b.jsonl", json.dumps({"text": reply, "review": "superb"})) == ["good"]
    assert labels("c.csv", f"review,reply\nsuperb,{reply}\n", text_column="reply") == ["bad"]
    assert labels("d.csv", f"stars,comment\n1,{reply}\n") == ["bad"]
    assert labels("e.csv", f"review,comment\n1,{reply}\n") == ["bad"]
    job = batch_predict.start(instance, "c", [("new.csv", BytesIO((tmp_path / "a.csv").read_bytes()))])
    run_job(instance, job)
    (row,) = csv.DictReader(batch_predict.predictions_file(instance, "c", job.id).read_text("utf-8-sig").splitlines())
    assert (row["label"], row["text"], row["reply"]) == ("good", "superb", reply)


def test_train_names_the_stand_in_and_a_corpus_may_be_named_like_a_file(make_corpus, cli, tmp_path):
    make_corpus(*reviews(), name="c.zip")
    assert "the default model, fitted in its place" in cli("train", "c.zip", "--model", "knn").stdout
    (table := tmp_path / "new.csv").write_text(TABLE)
    assert "from run 1" in cli("predict", "c.zip", table).stderr


def test_predictions_never_replace_their_input(instance, trained, tmp_path):
    (table := tmp_path / "new.csv").write_text(TABLE)
    with pytest.raises(InputError, match="somewhere else"):
        predict.Batch(latest(instance)).write([table], table)
    assert table.read_text() == TABLE


@pytest.mark.skipif(not catalog.installed(), reason="needs the encoder extra")
def test_the_encoder_is_named_in_the_file_and_scores_unseen_words(instance, make_corpus):
    animals = "dog cat horse cow sheep goat pig lion tiger bear wolf fox deer rabbit mouse"
    cities = "Paris London Berlin Madrid Rome Vienna Oslo Lisbon Prague Dublin Athens Warsaw Tokyo Cairo Lima"
    make_corpus([*animals.split(), *cities.split()], ["animal"] * 15 + ["city"] * 15)
    train(instance, "c", model="encoder", options={"encoder": "sentence-transformers/all-MiniLM-L6-v2"})
    assert models.get_model(instance, "c").bytes < 50_000
    model = latest(instance)
    assert model.decision_function(["zebra", "Budapest"]).argmax(axis=1).tolist() == [0, 1]
    assert model.predict(["zebra or dog", "Budapest or Rome", "很好吃", ""]) == ["animal", "city", None, None]


@pytest.mark.parametrize("name", ["default", "svm"])
def test_a_model_with_no_word_left_loads_and_abstains(instance, make_corpus, name):
    make_corpus([FOOTER] * 20, ["a", "b"] * 10)
    decide(instance, "c", "noise", text=FOOTER)
    train(instance, "c", model=name)
    assert [made.abstained for made in latest(instance).explain(["anything", FOOTER])] == ["no known words"] * 2


def test_the_thesis_tokeniser_travels_with_the_model(instance, make_corpus):
    make_corpus(*reviews(), tokenizer="thesis")
    train(instance, "c", model="thesis", options={"negation": True})
    (made,) = latest(instance).explain(["Superb, and not awful"])
    assert (made.label, [each.word for each in made.words]) == ("good", ["Superb"])


def test_a_renamed_class_is_learnt(instance, make_corpus):
    texts, labels = reviews(40)
    make_corpus(texts, labels)
    for number, label in enumerate(labels):
        if label == labels[0]:
            give_label(instance, "c", f"d{number}", ["renamed"], asked="free")
    train(instance, "c")
    assert latest(instance).predict(texts[:1]) == ["renamed"]


def test_corrections_flatter_neither_the_report_nor_the_saved_model(instance, make_corpus):
    texts, labels = reviews(60)
    make_corpus(texts)
    for number, label in enumerate([*reversed(labels[:20]), *labels[20:]]):
        give_label(instance, "c", f"d{number}", [label], asked="random")
    before = train(instance, "c").scores
    for number, label in enumerate(labels[:20]):
        give_label(instance, "c", f"d{number}", [label], asked="free")
    assert train(instance, "c").scores == before
    assert latest(instance).about["score"] == pytest.approx(before["cleaned"], abs=0.01)
