"""Which column or folder has which role, and what a corpus remembers of that."""

import json

from formats.importing import read_file


def table(header, rows):
    return "\n".join([header, *(",".join(map(str, row)) for row in rows)])


JANUARY = table("Kommentar,Urteil,Filiale", [(f"Es war so und so {n}", "ab"[n % 2], "xyz"[n % 3]) for n in range(12)])
FEBRUARY = table("Kommentar,Urteil,Filiale", [(f"Es war wieder so {n}", "a", "xyz"[n % 3]) for n in range(12)])


def remembered(folder, content, **options):
    return json.loads(json.dumps(read_file(folder, "first.csv", content, **options)[1].choices()))


def test_a_later_table_takes_the_label_column_of_the_first(tmp_path):
    earlier = remembered(tmp_path, JANUARY, label_column="Urteil")
    assert {d.label for d in read_file(tmp_path, "t.csv", FEBRUARY, remembered=earlier)[0]} == {"a"}


def test_an_option_comes_before_what_is_remembered(tmp_path):
    earlier = remembered(tmp_path, JANUARY, label_column="Urteil")
    documents, _ = read_file(tmp_path, "t.csv", FEBRUARY, remembered=earlier, label_column="Filiale")
    assert {d.label for d in documents} == set("xyz")


def test_an_ordinary_column_does_not_become_the_label_where_that_is_missing(tmp_path):
    earlier = remembered(tmp_path, JANUARY, label_column="Urteil")
    unlabelled = FEBRUARY.replace(",Urteil", "").replace(",a,", ",")
    assert {d.label for d in read_file(tmp_path, "t.csv", unlabelled, remembered=earlier)[0]} == {None}


def test_a_declined_role_stays_declined(tmp_path):
    content = "id,text\n1,So it goes\n"
    earlier = remembered(tmp_path, content, id_column="")
    assert read_file(tmp_path, "t.csv", content, remembered=earlier)[0][0].id == "t.csv:1"
