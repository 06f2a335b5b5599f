"""A later file may have an earlier one's name, or its rows."""

import json

import pytest

from dechaff.services.corpus.importing import import_files
from dechaff.services.corpus.snapshot import take_snapshot
from dechaff.services.corpus.undo_import import preview_revert, revert_import
from dechaff.services.rules.rules import load_rules, save_rules
from importing import write
from records import sentence


def rows(*numbers):
    return {"data.csv": "text,label\n" + "".join(f"{sentence(n)},{'ab'[n % 2]}\n" for n in numbers)}


def named(pattern):
    return lambda *numbers: {pattern.format(at): sentence(n) for at, n in enumerate(numbers)}


def with_ids(pattern):
    def table(*numbers):
        lines = (f"{pattern.format(f'{at}.{n}')},{sentence(n)}\n" for at, n in enumerate(numbers))
        return {"data.csv": "id,text\n" + "".join(lines)}

    return table


def applied(cli, tmp_path, path):
    (tmp_path / "rules.json").unlink(missing_ok=True)
    cli("rules", "c", tmp_path / "rules.json")
    cli("apply", tmp_path / "rules.json", path, out := tmp_path / "out.jsonl")
    return [json.loads(line)["text"] for line in out.read_text().splitlines()]


@pytest.mark.parametrize("files", [rows, named("{}.txt"), named("{}"), named("note {} #2"), with_ids("{}#2")])
def test_rules_reach_documents_whose_id_took_a_number(cli, instance, tmp_path, files):
    for month, numbers in {"jan": [1, 2, 3], "feb": [4, 1, 5, 5]}.items():
        write(tmp_path / month, files(*numbers))
        import_files(instance, "c", [tmp_path / month])
    assert cli("keep-one-of-each", "c", "--yes").returncode == 0
    assert applied(cli, tmp_path, tmp_path / "jan") == list(map(sentence, [1, 2, 3]))
    assert applied(cli, tmp_path, tmp_path / "feb") == list(map(sentence, [4, 5]))
    assert load_rules(instance, "c", save_rules(instance, "c")).known == 2


def test_apply_keeps_a_row_that_came_again_in_the_same_place(cli, instance, tmp_path):
    for month, numbers in {"jan": [1, 2], "feb": [1, 3]}.items():
        write(tmp_path / month, rows(*numbers))
        import_files(instance, "c", [tmp_path / month])
    assert cli("keep-one-of-each", "c", "--yes").returncode == 0
    assert applied(cli, tmp_path, tmp_path / "jan") == list(map(sentence, [1, 2]))
    assert load_rules(instance, "c", save_rules(instance, "c")).known == 1


def test_a_file_with_corrected_columns_is_kept_and_can_take_over(cli, instance, tmp_path):
    def table(*authors):
        return "id,text,label,author\n" + "".join(f"{n},{sentence(n)},a,{who}\n" for n, who in enumerate(authors))

    def authors():
        return [row.other_columns["author"] for row in take_snapshot(instance, "c").rows("other_columns")]

    write(tmp_path, {"old.csv": table("x", "y"), "same.csv": table("x", "y") + "\n", "new.csv": table("x", "z")})
    first, same, new = (import_files(instance, "c", [tmp_path / f"{name}.csv"]) for name in ("old", "same", "new"))
    assert same.id is None
    assert any("other values in “author” (1 row)" in note for note in new.notes)
    assert "left alone" in cli("export", "c", tmp_path / "new.csv").stderr
    assert authors() == ["x", "y"]
    revert_import(instance, "c", first.id, preview_revert(instance, "c", first.id).losses.token)
    assert authors() == ["x", "z"]


@pytest.mark.parametrize(
    ("first", "later", "labels"),
    [
        ("{rows}", "b,{x}\na,{y}\n", ["b", "a"]),
        ("{rows}", "{x},B\n{y},B\n", ["b", "b"]),
        ("{rows}", "c,{x}\nd,{y}\n", [None, None]),
        ("label,text\n{rows}", "web,{x}\napp,{y}\n" * 6, [None] * 12),
        ("label,text\n{rows}", "source,text\nweb,{x}\nweb,{y}\napp,{x}!\napp,{y}!\n", [None] * 4),
        ("label,text\n{rows}", "verdict,text\na,{x}\na,{y}\nc,{x}!\nc,{y}!\n", ["a", "a", "c", "c"]),
    ],
)
def test_the_labels_of_a_corpus_tell_which_column_of_a_later_table_has_them(instance, tmp_path, first, later, labels):
    lines = "".join(f"{'ab'[n % 2]},{sentence(n)}\n" for n in range(12))
    write(tmp_path, {"1.csv": first.format(rows=lines), "2.csv": later.format(x=sentence(20), y=sentence(21))})
    for name in ("1.csv", "2.csv"):
        import_files(instance, "c", [tmp_path / name])
    assert [row.label for row in take_snapshot(instance, "c").rows("label")][12:] == labels
