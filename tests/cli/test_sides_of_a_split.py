"""However a split is saved and imported, each row lands on its side, and no overlap is hidden or made up."""

import json
import shutil
from dataclasses import replace
from pathlib import Path

import pytest

from dechaff.errors import InputError
from dechaff.formats.options import ReadOptions
from dechaff.learn.evaluation.folds import make_split
from dechaff.services.apply import apply_rules
from dechaff.services.corpus.corpora import get_corpus
from dechaff.services.corpus.export import export
from dechaff.services.corpus.importing import import_files
from dechaff.services.corpus.snapshot import take_snapshot
from dechaff.services.corpus.undo_import import preview_revert, revert_import
from dechaff.services.overlap import corpus as overlap
from dechaff.services.rules.rules import load_rules, save_rules
from dechaff.services.training.models import get_model
from dechaff.services.training.runs import train
from dechaff.store import documents
from importing import write
from records import sentence


def table(numbers, *columns):
    return "".join(",".join([f"r{n}", sentence(n), "ab"[n % 2], *columns]) + "\n" for n in numbers)


HEADER, TRAINING, TESTED = "id,text,label", range(8), range(6, 10)
SPLIT = {
    "train.csv": f"{HEADER}\n{table(TRAINING)}",
    "test.csv": f"{HEADER}\n{table(TESTED)}",
    "dev.csv": f"{HEADER}\n{table([0, 9])}",
    "both.csv": f"{HEADER},fold\n{table(TRAINING, 'Train')}{table(TESTED, 'TEST')}",
    "later.csv": f"{HEADER},fold\n{table(TESTED, 'Test')}",
    "earlier.csv": f"{HEADER},fold\n{table(TRAINING, 'train')}",
}


@pytest.mark.parametrize(
    "imports",
    [
        ["train.csv test.csv"],
        ["test.csv train.csv"],
        ["dev.csv test.csv train.csv"],
        ["train.csv test.csv dev.csv"],
        ["both.csv"],
        ["train.csv", "train.csv test.csv"],
        ["train.csv", "later.csv"],
        ["later.csv", "earlier.csv"],
        ["train.csv", "test.csv"],
        ["later.csv", "train.csv"],
    ],
    ids=" then ".join,
)
def test_a_row_on_both_sides_under_one_id_is_overlap_however_they_come(instance, tmp_path, imports):
    write(tmp_path, SPLIT)
    for names in imports:
        notes = import_files(instance, "c", [tmp_path / name for name in names.split()]).notes
    assert any("with the id of a document in another fold" in note for note in notes)
    assert overlap.summary(instance, "c") == overlap.Summary(4, 2, 2, 2 * ("dev.csv" in imports[0]))
    for side, numbers in (("train", TRAINING), ("test", TESTED)):
        export(instance, "c", tmp_path / "out.jsonl", side=side, as_imported=True)
        rows = map(json.loads, (tmp_path / "out.jsonl").read_text().splitlines())
        assert [row["id"] for row in rows] == [f"r{n}" for n in numbers]

    write(tmp_path, {"again.csv": f"{HEADER},fold\n{table(TESTED, 'test')}{table(TRAINING, 'train')}"})
    assert import_files(instance, "c", [tmp_path / "again.csv"]).added == 0


def test_rows_that_took_their_fold_are_known_after_the_other_side_is_taken_back(instance, tmp_path):
    write(tmp_path, SPLIT)
    first, _ = (import_files(instance, "c", [tmp_path / name]) for name in ("train.csv", "later.csv"))
    revert_import(instance, "c", first.id, preview_revert(instance, "c", first.id).losses.token)
    assert import_files(instance, "c", [tmp_path / "both.csv"]).added == len(TRAINING)
    assert overlap.summary(instance, "c") == overlap.Summary(4, 2, 2)


def test_a_sample_and_then_the_rest_give_each_side_all_its_rows(instance, tmp_path):
    write(tmp_path, SPLIT)
    for seed in range(6):
        for options in (ReadOptions(sample=7, seed=seed), ReadOptions()):
            import_files(instance, f"c{seed}", [tmp_path / "both.csv"], options=options)
        assert overlap.summary(instance, f"c{seed}") == overlap.Summary(4, 2, 2)


def test_a_file_that_was_copied_to_the_test_folder_is_not_taken_for_the_stored_one(instance, tmp_path):
    files = {f"train/{'ab'[n % 2]}/{n}.txt": sentence(n) for n in TRAINING}
    write(tmp_path / "all", files | {f"test/{'ab'[n % 2]}/{n}.txt": sentence(n) for n in TESTED})
    import_files(instance, "c", [tmp_path / "all" / "train"])
    write(tmp_path, {"test.csv": f"text\n{sentence(-100)}\n"})
    import_files(instance, "c", [tmp_path / "test.csv"])
    assert import_files(instance, "c", [tmp_path / "all"]).added == 4
    assert overlap.summary(instance, "c") == overlap.Summary(5, 2, 2)


def test_a_row_in_two_folds_is_in_both_but_folds_dealt_anew_add_nothing(instance, tmp_path):
    dealt = f"{HEADER},fold\n{table(range(4), '1')}{table(range(3, 6), '2')}"
    write(tmp_path, {"dealt.csv": dealt, "anew.csv": f"{HEADER},fold\n{table(range(6), '3')}"})
    import_files(instance, "c", [tmp_path / "dealt.csv"])
    assert import_files(instance, "c", [tmp_path / "anew.csv"]).added == 0
    assert [name for (name,) in take_snapshot(instance, "c").rows("name")][3:5] == ["r3", "r3#2"]


def sides(instance, name="c"):
    with instance.db.read() as db:
        corpus = get_corpus(instance, name)
        return "".join(side[:2] or "--" for side in documents.sides(db, corpus.id, corpus.size))


@pytest.mark.parametrize(
    ("imports", "expected"),
    [
        (["train.csv train_augmented.csv test.csv"], "tr tr te"),
        (["train.csv more.csv test.csv"], "tr tr te"),
        (["train.csv test_matched.csv dev_matched.csv"], "tr te --"),
        (["d/ d/test-00000-of-00001-a09b74b3.csv d/train-00000-of-00001-ef9c3b56.csv"], "te tr"),
        (["d/ d/test.csv d/train.csv d/train_part_b.csv d/unsupervised.csv"], "te tr tr --"),
        (["chats.csv test.csv", "more.csv", "test2.csv", "dev.csv"], "tr te tr te --"),
        (["chats.csv test.csv", "d/ d/a/1.csv d/train/1.csv"], "tr te tr tr"),
        (["chats.csv test.csv", "test/ test/a/1.csv", "d/ d/test/a/1.csv"], "tr te te te"),
        (["chats.csv", "test.csv"], "tr te"),
        (["chats.csv", "blood-test.csv"], "-- --"),
    ],
    ids=str,
)
def test_each_file_lands_on_the_side_that_its_name_says(instance, tmp_path, imports, expected):
    """An import that begins with a folder lists that folder's files after it."""
    for number, names in enumerate(map(str.split, imports)):
        given, files = (names[:1], names[1:]) if names[0].endswith("/") else (names, names)
        write(tmp_path, {name: f"{HEADER}\n{table([10 * number + at])}" for at, name in enumerate(files)})
        notes = import_files(instance, "c", [tmp_path / name for name in given]).notes
    assert sides(instance) == expected.replace(" ", "")
    assert any("1 document on neither side" in note for note in notes) == ("te" in expected and "--" in expected)


@pytest.mark.parametrize("column", ["fold", "split"])
@pytest.mark.parametrize("parts", ["train validation test", "Training dev TESTING"])
def test_a_column_of_sides_is_a_fixed_split_that_leaves_validation_out(instance, tmp_path, column, parts):
    rows = "".join(map(table, (TRAINING, [20], TESTED), parts.split()))
    write(tmp_path, {"all.csv": f"{HEADER},{column}\n{rows}"})
    import_files(instance, "c", [tmp_path / "all.csv"])
    assert overlap.summary(instance, "c") == overlap.Summary(4, 2, 2, 1)
    snapshot = take_snapshot(instance, "c")
    split = make_split(snapshot.current_labels(), snapshot.folds())
    assert (split.kind, split.fold.tolist(), split.left_out["without_fold"]) == ("fixed", [-1] * 8 + [0] * 4, 1)


def test_a_test_side_is_never_one_fold_among_others():
    folds, labels = ["0", "0", "1", "1", "test", "test"], [["a"], ["b"]] * 2
    split = make_split([*labels, ["a"], ["b"]], folds)
    assert (split.kind, split.fold.tolist(), split.test_side_unused) == ("fixed", [-1, -1, -1, -1, 0, 0], False)
    split = make_split([*labels, [], []], folds)
    assert (split.kind, split.fold_names, split.test_side_unused) == ("own", ["0", "1"], True)


def test_labels_for_rows_of_both_sides_add_no_document(instance, tmp_path):
    write(tmp_path, SPLIT | {"fixes.csv": f"{HEADER}\n{table([0, 9])}"})
    import_files(instance, "c", [tmp_path / "both.csv"])
    assert import_files(instance, "c", [tmp_path / "fixes.csv"]).added == 0


@pytest.mark.parametrize("folds", [("train", "test"), ("1", "2")])
def test_folds_for_the_documents_of_a_corpus_that_has_none_are_refused(instance, tmp_path, folds):
    write(tmp_path, SPLIT | {"dealt.csv": f"{HEADER},fold\n{table(range(6), folds[0])}{table(TESTED, folds[1])}"})
    import_files(instance, "c", [tmp_path / "train.csv"])
    with pytest.raises(InputError, match="import the files into a new corpus"):
        import_files(instance, "c", [tmp_path / "dealt.csv"])
    assert import_files(instance, "c", [tmp_path / "dealt.csv"], options=ReadOptions(fold_column="")).added == 2


@pytest.mark.parametrize("decision", ["remove-overlap", "keep-one-of-each"])
@pytest.mark.parametrize("order", [1, -1])
def test_rules_tell_the_two_rows_of_one_id_apart(cli, instance, tmp_path, decision, order):
    write(tmp_path, SPLIT)
    paths = [tmp_path / "train.csv", tmp_path / "test.csv"][::order]
    import_files(instance, "c", paths)
    assert cli(decision, "c").returncode == 0
    (tmp_path / "rules.json").write_bytes(save_rules(instance, "c"))
    for name, numbers in {"train": range(6), "test": TESTED, "both": [*range(6), *TESTED]}.items():
        cli("apply", tmp_path / "rules.json", tmp_path / f"{name}.csv", tmp_path / f"{name}.jsonl")
        rows = map(json.loads, (tmp_path / f"{name}.jsonl").read_text().splitlines())
        assert [row["id"] for row in rows] == [f"r{n}" for n in numbers]

    import_files(instance, "other", paths[::-1])
    load_rules(instance, "other", save_rules(instance, "c"))
    assert overlap.summary(instance, "other") == overlap.Summary(4, 0)
    assert load_rules(instance, "c", save_rules(instance, "other")).added == 0


def test_a_second_test_file_is_not_silently_trained_on(cli, tmp_path):
    write(tmp_path, SPLIT)
    paths = [tmp_path / name for name in ("train.csv", "test.csv", "dev.csv")]
    assert "takes one file" in cli("import", "c", *paths, "--test-file", "test.csv", "--test-file", "dev.csv").stderr


@pytest.mark.parametrize("ids", [None, ""])
@pytest.mark.parametrize(
    ("training", "tested", "imports"),
    [
        ("test/a.csv", "test/b.csv", ["test --test-file b.csv"]),
        ("train/en/part.csv", "test/en/part.csv", ["."]),
        ("ours/rows.csv", "theirs/rows.csv", ["ours/rows.csv", "theirs/rows.csv --test-file rows.csv"]),
    ],
)
def test_apply_knows_an_imported_table_under_any_path(instance, tmp_path, training, tested, imports, ids):
    write(data := tmp_path / "data", {training: SPLIT["train.csv"], tested: SPLIT["test.csv"]})
    options = ReadOptions(id_column=ids)
    for path, *rest in map(str.split, imports):
        import_files(instance, "c", [data / path], options=replace(options, test_file=rest[-1] if rest else None))
    overlap.remove_holders(instance, "c")
    (rules := tmp_path / "rules.json").write_bytes(save_rules(instance, "c"))
    for name, numbers in {training: range(6), tested: TESTED}.items():
        for path in (data / name, Path(shutil.copy(data / name, tmp_path / "test_or_train.csv"))):
            apply_rules(rules, [path], out := tmp_path / "out.jsonl")
            rows = list(map(json.loads, out.read_text().splitlines()))
            assert [row["text"] for row in rows] == list(map(sentence, numbers))
            assert ids == "" or [row["id"] for row in rows] == [f"r{n}" for n in numbers]


@pytest.mark.parametrize(("copied", "learnt"), [("abab", 24), ("abcc", 26)])
def test_a_saved_model_learns_copies_of_test_documents_only_to_keep_a_class(instance, make_corpus, copied, learnt):
    texts = [sentence(n) for n in range(30)]
    make_corpus([*texts, *texts[:4]], [*copied, *"ab" * 13, *copied], folds=["train"] * 28 + ["test"] * 6)
    train(instance, "c")
    assert get_model(instance, "c").about["documents"] == learnt


def test_a_saved_model_learns_from_the_training_side_alone(cli, tmp_path):
    others = {
        f"{side}.csv": f"{HEADER}\n" + f"{side}1,{side}word,a\n{side}2,{side}word again,a\n" for side in ("dev", "test")
    }
    write(tmp_path, {"train.csv": SPLIT["train.csv"], **others})
    for corpus, options in {"split": [], "whole": ["--fold-column", ""]}.items():
        cli("import", corpus, *(tmp_path / name for name in ("train.csv", *others)), *options)
        cli("train", corpus)
        for name in others:
            first, _ = json.loads(cli("predict", corpus, tmp_path / name, "--json").stdout)
            assert first["label"] == (None if corpus == "split" else "a")


def test_apply_reads_ids_and_sides_from_the_columns_that_import_did(cli, tmp_path):
    rows = table(TRAINING, "train", "train") + table(TESTED, "test", "train")
    write(tmp_path, {"all.csv": f"uid,text,label,part,fold\n{rows}"})
    cli("import", "c", tmp_path / "all.csv", "--id-column", "uid", "--fold-column", "part")
    cli("remove-overlap", "c")
    cli("rules", "c", tmp_path / "rules.json")
    cli("apply", tmp_path / "rules.json", tmp_path / "all.csv", out := tmp_path / "out.jsonl")
    assert [json.loads(line)["id"] for line in out.read_text().splitlines()] == [f"r{n}" for n in (*range(6), *TESTED)]
