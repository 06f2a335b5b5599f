"""What a later row, file or import does to the documents that a corpus has."""

import shutil
from pathlib import Path

import pytest

from dechaff.formats.document import Document
from dechaff.formats.options import ReadOptions
from dechaff.services.corpus.importing import import_documents, import_files
from dechaff.services.corpus.snapshot import take_snapshot
from dechaff.services.corpus.status import assigned_label_counts, status
from dechaff.services.corpus.undo_import import preview_revert, revert_import
from dechaff.services.labelling.assign import give_label
from helpers import cleaned


def add(instance, *rows):
    return import_documents(instance, "c", lambda *_: [Document(name, f"text {name}", *rest) for name, *rest in rows])


def stored(instance, column="label"):
    return dict(list(take_snapshot(instance, "c").rows("name", column)))


def folder(path, files):
    for name, text in files.items():
        (path / name).parent.mkdir(parents=True, exist_ok=True)
        (path / name).write_text(text)
    return path


def zipped(path, name=None):
    return Path(shutil.make_archive(str(path.with_name(name or path.name)), "zip", path.parent, path.name))


ANNOTATIONS = [("1", None), ("2", "billing"), ("3", "login")], [("1", "login"), ("2", "login"), ("3", "LOGIN")]


@pytest.mark.parametrize("together", [True, False])
def test_a_later_row_fills_an_empty_label_and_a_disagreement_is_kept_and_named(instance, together):
    first, second = ANNOTATIONS
    notes = [add(instance, *rows).notes for rows in ([first + second] if together else ANNOTATIONS)][-1]
    assert stored(instance) == {"1": "login", "2": "billing", "3": "login"}
    assert stored(instance, "other_columns") == {"1": {}, "2": {"other_labels": ["login"]}, "3": {}}
    assert status(instance, "c").labels == {"billing": 1, "login": 2}
    assert any("2 has “billing” and “login”" in note for note in notes)
    skipped = "row with the same id and text as an earlier row" if together else "already imported with the same id"
    assert any(note.startswith(f"Skipped 1 {skipped}") for note in notes)
    assert add(instance, *second).id is None


def test_a_column_of_the_users_is_not_overwritten_by_the_other_labels(instance):
    add(instance, ("1", ["a", "b"], None, {"other_labels": "mine"}), ("1", ["b", "a"]), ("1", ["c"]), ("1", []))
    assert stored(instance, "other_columns") == {"1": {"other_labels_imported": "mine", "other_labels": [["c"]]}}


def test_a_label_is_spelt_in_its_commonest_way_and_the_summary_says_so(instance):
    notes = add(instance, ("1", "Billing"), ("2", "billing"), ("3", "billing"), ("4", None), ("2", "billing")).notes
    assert stored(instance) == {"1": "billing", "2": "billing", "3": "billing", "4": None}
    assert notes[:2] == [
        "Found 1 label: “billing” 3; 1 document with none.",
        "The labels “billing” (2) and “Billing” (1) are one, and are spelt “billing”.",
    ]
    assert not any("spelt" in note for note in add(instance, ("5", "login")).notes)


def test_a_later_import_can_change_the_spelling_of_labels_that_people_gave_too(instance):
    add(instance, ("1", "Büro"), ("2", None))
    give_label(instance, "c", "2", ["büro"], asked="free")
    later = add(instance, ("3", "büro"), ("4", "büro"))
    assert (status(instance, "c").labels, assigned_label_counts(instance, "c")) == ({"büro": 3}, {"büro": 1})
    revert_import(instance, "c", later.id, preview_revert(instance, "c", later.id).losses.token)
    assert (status(instance, "c").labels, assigned_label_counts(instance, "c")) == ({"Büro": 1}, {"Büro": 1})


def test_a_whole_number_joins_its_class_in_a_corpus_that_has_it_as_a_decimal(instance):
    add(instance, ("1", 1.0), ("2", 1.0))
    add(instance, ("3", 1))
    assert status(instance, "c").labels == {"1.0": 3}


def test_files_of_one_path_are_added_and_the_same_files_are_skipped_however_they_come(instance, tmp_path):
    one = folder(tmp_path / "one", {"business/001.txt": "first", "sport/001.txt": "twin", "sport/002.txt": "twin"})
    two = folder(tmp_path / "two", {"business/001.txt": "second", "sport/003.txt": "twin"})
    assert [import_files(instance, "c", [zipped(each)]).added for each in (one, two)] == [3, 2]
    before = cleaned(instance)
    assert (before["business/001.txt"], before["business/001.txt#2"]) == ("first", "second")
    again = [[one], [two], [zipped(two)], [one, two], [zipped(two, "download")], [two / "business" / "001.txt"]]
    assert [import_files(instance, "c", paths).added for paths in again] == [0] * len(again)
    assert cleaned(instance) == before


def test_a_renumbered_file_is_known_after_the_one_that_had_its_id_has_gone(instance, tmp_path):
    one, two = (folder(tmp_path / name, {"a/1.txt": name, "b/1.txt": name * 2}) for name in ("one", "two"))
    first, _ = (import_files(instance, "c", [each]).id for each in (one, two))
    revert_import(instance, "c", first, preview_revert(instance, "c", first).losses.token)
    assert [import_files(instance, "c", [each]).added for each in (two, one)] == [0, 2]


def test_a_corpus_remembers_its_columns_until_their_import_is_taken_back(instance, tmp_path):
    def month(name, verdicts):
        rows = [
            f"Die Lieferung kam im {name} zum {n}. Mal;{verdicts[n % len(verdicts)]};{'AB'[n % 2]}" for n in range(30)
        ]
        return [folder(tmp_path, {f"{name}.csv": "\n".join(["Kommentar;Urteil;Filiale", *rows])}) / f"{name}.csv"]

    add(instance, ("0", None))
    wrong = import_files(instance, "c", month("jan", ["gut", "mies"]), options=ReadOptions(label_column="Filiale"))
    right = ReadOptions(label_column="Urteil")
    assert "first take back" in import_files(instance, "c", month("jan", ["gut", "mies"]), options=right).notes[-1]
    revert_import(instance, "c", wrong.id, preview_revert(instance, "c", wrong.id).losses.token)
    import_files(instance, "c", month("jan", ["gut", "mies"]), options=right)
    import_files(instance, "c", month("feb", ["mies"]))
    assert status(instance, "c").labels == {"gut": 15, "mies": 45}


def test_a_code_keeps_its_point_beside_codes_with_decimals(instance):
    add(instance, ("1", "250"), ("2", "250.0"), ("3", "250.01"))
    assert list(stored(instance).values()) == ["250", "250.0", "250.01"]
