import json
import re

import pytest

from dechaff.cli import cli as group

FOOTER = "Sent from my phone, so please excuse the typos"


@pytest.fixture
def imported(cli, tmp_path):
    rows = [{"id": n, "text": f"Note{n} é. {FOOTER}", "label": "ab"[n % 2], "stars": n} for n in range(4)]
    (tmp_path / "in.jsonl").write_text("".join(json.dumps(row) + "\n" for row in rows))
    assert json.loads(cli("import", "c", tmp_path / "in.jsonl", "--json").stdout)["added"] == 4


def test_the_job_by_command(imported, cli, tmp_path):
    (item,) = json.loads(cli("queue", "c", "--kind", "passage", "--json").stdout)
    assert (item["text"], item["length"], item["occurrences"], item["documents"]) == (f"é. {FOOTER}", 12, 4, 4)
    decision = json.loads(cli("decide", "c", "noise", "--text", FOOTER, "--json").stdout)
    cli("export", "c", tmp_path / "out.jsonl")
    first = (tmp_path / "out.jsonl").read_text("utf-8").splitlines()[0]
    assert first == '{"id":"0","text":"Note0 é. ","label":"a","stars":0}'
    cli("undo", "c", decision["id"])
    now = json.loads(cli("status", "c", "--json").stdout)
    assert (now["tokens"], now["tokens_removed"], now["decisions"], now["labels"]) == (52, 0, 0, {"a": 2, "b": 2})


def test_only_an_option_that_had_no_effect_is_explained(imported, cli, tmp_path):
    (again := tmp_path / "again.jsonl").write_text((tmp_path / "in.jsonl").read_text() + "\n")
    said = cli("import", "c", again).stderr
    assert "Skipped 4 already imported" in said and "take back" not in said
    assert "another way, first take back" in cli("import", "c", again, "--text-column", "text").stderr
    assert "take back the import that added" in cli("import", "c", again, "--label-column", "").stderr


def test_a_label_is_said_to_be_new_once_and_status_counts_it(cli, make_corpus):
    make_corpus(["Rain is due.", "We won the cup!"])
    assert "New to c: 'spam'" in cli("label", "c", "d0", "spam").stderr
    assert cli("label", "c", "d1", "Spam").stderr == ""
    assert "labels      spam 2 given here; none imported\n" in cli("status", "c").stdout


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["status", "other"], "no corpus named 'other'"),
        (["decide", "c", "keep-one", "--text", "so please excuse"], "--yes"),
        (["export", "c", "out.doc"], "jsonl"),
        (["predict", "nosuch.zip", __file__], "no model file 'nosuch.zip'"),
        (["rules", "c", "data.csv"], "ends in .json"),
    ],
)
def test_a_refusal_is_one_plain_message(cli, make_corpus, arguments, cause):
    make_corpus([f"Rain is due. {FOOTER}", f"We won the cup! {FOOTER}"])
    done = cli(*arguments, "--json")
    assert (done.returncode, done.stdout, len(done.stderr.splitlines())) == (1, "", 1)
    assert cause in done.stderr


def test_labels_that_are_numbers_come_back_as_they_were_and_the_original_is_never_replaced(cli, tmp_path):
    original = "".join(
        f'{{"id":"{n}","text":"a","label":{label}}}\n' for n, label in enumerate(["1", "2.0", '"3"', "null"])
    )
    (tmp_path / "in.jsonl").write_text(original)
    cli("import", "c", tmp_path / "in.jsonl")
    cli("export", "c", tmp_path / "out.jsonl")
    assert (tmp_path / "out.jsonl").read_text() == original
    assert "left alone" in cli("export", "c", tmp_path / "in.jsonl").stderr


def test_search_and_decide_take_a_match_and_an_extent(cli, make_corpus):
    make_corpus(["Hi. Ticket AB-12 is open. Bye", "ab-12"])
    assert "1 occurrence\n" in cli("search", "c", "AB-12", "--match", "exact").stdout
    said = cli("decide", "c", "noise", "--text", "^Hi", "--match", "regex", "--extent", "sentence").stdout
    assert "takes out 2 tokens" in said


def test_help_groups_every_command_by_job_with_the_main_five_first(cli):
    listed = cli("--help").stdout.partition("Start here:")[2]
    names = re.findall(r"^  (\S+)", listed, re.M)
    assert names[:5] == ["demo", "import", "serve", "train", "export"]
    assert sorted(names) == sorted(group.commands) and "Other:" not in listed
