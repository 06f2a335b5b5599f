"""What the values of a label column mean."""

import csv
import io
import json

import duckdb
import pytest

from dechaff.errors import InputError
from dechaff.formats.tables.labels import LABEL_CHARACTERS, label_counts_sentence
from importing import read, read_file, write


def jsonl(values, **others):
    rows = ({"text": f"Ticket {n} is still open", "label": value} for n, value in enumerate(values))
    return "\n".join(json.dumps(row | {k: v[n % len(v)] for k, v in others.items()}) for n, row in enumerate(rows))


def cells(values):
    csv.writer(out := io.StringIO()).writerows([("text", "label"), *((f"Ticket {n}", v) for n, v in enumerate(values))])
    return out.getvalue()


def labels_of(folder, name, content, **options):
    return [document.label for document in read_file(folder, name, content, **options)[0]]


@pytest.mark.parametrize("tick", [int, float, bool, str])
def test_a_one_hot_list_gives_the_position_of_its_one(tmp_path, tick):
    rows = [[tick(bit) for bit in row] for row in ([0, 0, 1], [1, 0, 0], [0, 0, 0])]
    assert labels_of(tmp_path, "t.jsonl", jsonl(rows)) == [2, 0, "none of these"]


def test_a_multi_hot_list_gives_each_position(tmp_path):
    assert labels_of(tmp_path, "t.jsonl", jsonl([[1, 1], [0, 1], [0, 0]])) == [[0, 1], [1], ["none of these"]]


@pytest.mark.parametrize("cell", ["[0, 1, 0]", "[0 1 0]", "[0. 1. 0.]", "(0, 1, 0)", "[False  True False]"])
def test_a_one_hot_list_is_read_however_a_cell_spells_it(tmp_path, cell):
    assert labels_of(tmp_path, "t.csv", cells([cell])) == [1]


def test_one_hot_lists_that_start_late_are_read_too(tmp_path):
    assert labels_of(tmp_path, "t.jsonl", jsonl([None] * 200 + [[0, 0, 1]]))[-1] == [2]


def test_lists_of_class_numbers_are_not_positions(tmp_path):
    rows = [[0, 1], [1], [0], [2, 1]]
    assert labels_of(tmp_path, "t.jsonl", jsonl(rows)) == rows


@pytest.mark.parametrize("cell", ["['a' 'b']", "['a', 'b']", "('a', 'b')", "{'b', 'a'}", "{'a': 1, 'b': 1, 'c': 0}"])
def test_several_labels_are_read_however_a_cell_spells_them(tmp_path, cell):
    assert labels_of(tmp_path, "t.csv", cells([cell])) == [["a", "b"]]


@pytest.mark.parametrize("cell", ["[deleted]", "(0, 5]", "(1, 5)", "(other)", "{x}", "01", "1e3"])
def test_a_label_that_only_looks_like_more_stays_as_typed(tmp_path, cell):
    assert labels_of(tmp_path, "t.csv", cells([cell, "1"])) == [cell, "1"]


@pytest.mark.parametrize(
    ("rows", "cause"),
    [
        ([[0.2, 0.8], [0.6, 0.4]], "holds scores"),
        ([{"a": 2.5, "b": 0.8}], "holds “2.5” where a class needs 0 to 1"),
        ([{"id": 0, "score": 1}], "not a label"),
        ([["a", "a", "b"], ["b", "b", "b"]], "repeat a value"),
        ([[0, 0, 3, 4], [0, 1, 0]], "repeat a value"),
        ([[0, 0, 1, 1], [0, 1, 0]], "line 2: “label” has 3 values here"),
    ],
)
def test_scores_votes_and_tags_of_words_are_refused(tmp_path, rows, cause):
    with pytest.raises(InputError, match=f"{cause}.*--label-column"):
        read_file(tmp_path, "t.jsonl", jsonl(rows))
    assert labels_of(tmp_path, "t.jsonl", jsonl(rows), label_column="") == [None] * len(rows)


def test_a_whole_number_is_read_as_typed_and_known_with_or_without_its_point(tmp_path):
    write(tmp_path, {"a.csv": cells(["1.0", "2.0", "-1.00"]), "b.jsonl": jsonl([1, 2])})
    documents, summary = read(tmp_path, no_label=["-1"])
    assert [document.label for document in documents] == ["1.0", "2.0", None, 1, 2]
    assert [table.notes for table in summary.tables] == [[], []]


def test_zeros_say_none_of_the_classes_and_empty_cells_say_nothing(tmp_path):
    content = "text,a,b,c\nOne row,1,1,0\nTwo rows,0,0,0\nThree rows,,,\n"
    assert labels_of(tmp_path, "t.csv", content, label_column="a,b,c") == [["a", "b"], ["none of these"], None]
    assert labels_of(tmp_path, "t.csv", content, label_column="a,b,c", no_label=["none of these"])[1] == []


def test_lists_are_read_as_r_and_python_print_them(tmp_path):
    rows = ['c("a", "b")', "set()", "character(0)", "c(ontrol)"]
    assert labels_of(tmp_path, "t.csv", cells(rows)) == [["a", "b"], [], [], "c(ontrol)"]


def test_a_name_that_says_label_comes_before_other_columns_that_fit(tmp_path):
    content = "keyword,text,target\n" + "".join(f"{'ab'[n // 4]},Row {n} is here,{n % 2}\n" for n in range(8))
    assert labels_of(tmp_path, "t.csv", content) == list("01" * 4)


def test_single_words_beside_a_label_are_the_text(tmp_path):
    content = "query,intent\n" + "hi,greet\nhello,greet\nbye,leave\nthanks,thank\n" * 9
    assert read_file(tmp_path, "t.csv", content)[1].tables[0].text == "query"


def test_tables_that_share_no_label_are_pointed_out(tmp_path):
    _, summary = read(write(tmp_path, {"a.jsonl": jsonl([True, False]), "b.csv": cells("01"), "c.csv": cells("10")}))
    assert [line[:24] for line in summary.lines() if "none of" in line] == ["b.csv: none of its label"]


def test_multi_hot_digits_may_be_text(tmp_path):
    assert labels_of(tmp_path, "t.jsonl", jsonl([list("110"), list("010")])) == [[0, 1], [1]]


def test_codes_with_decimals_stay_as_typed(tmp_path):
    codes = ["250", "250.0", "250.01"]
    assert labels_of(tmp_path, "t.csv", cells(codes)) == codes


def test_class_numbers_take_the_names_in_a_parquet_file_and_minus_one_is_none(tmp_path):
    metadata = json.dumps({"info": {"features": {"label": {"names": ["ham", "spam"], "_type": "ClassLabel"}}}})
    rows = "SELECT 'Some text' AS text, unnest([1, -1, 0]) AS label"
    duckdb.sql(f"COPY ({rows}) TO '{tmp_path / 't.parquet'}' (KV_METADATA {{huggingface: '{metadata}'}})")
    assert [document.label for document in read(tmp_path)[0]] == ["spam", None, "ham"]


@pytest.mark.parametrize("mark", [-1, "-1.0", "?", "NA"])
def test_a_test_part_with_only_a_placeholder_has_no_labels(tmp_path, mark):
    documents, summary = read(write(tmp_path, {"test.jsonl": jsonl([mark] * 3), "train.jsonl": jsonl([0, 1])}))
    assert [document.label for document in documents] == [None, None, None, 0, 1]
    assert "so it has none" in " ".join(summary.lines())


@pytest.mark.parametrize(("name", "rows"), [("test.jsonl", [-1] * 300 + [1]), ("test_neg.jsonl", [-1, -1])])
def test_minus_one_stays_a_class_where_it_is_one(tmp_path, name, rows):
    assert labels_of(tmp_path, name, jsonl(rows)) == rows


def test_a_test_side_with_only_a_placeholder_is_asked_about(tmp_path):
    content = jsonl([0, -1, 1, -1], split=["train", "test"])
    with pytest.raises(InputError, match=r"every test row has the label “-1”.*--no-label"):
        read_file(tmp_path, "t.jsonl", content)
    assert labels_of(tmp_path, "t.jsonl", content, no_label=["-1"]) == [0, None, 1, None]


@pytest.mark.parametrize("mark", ["NA", "null", "#N/A", "-1"])
def test_a_mark_for_nothing_is_pointed_out_and_can_mean_no_label(tmp_path, mark):
    content = cells([mark, "0", "1", "2"])
    documents, summary = read_file(tmp_path, "t.csv", content)
    assert documents[0].label == mark
    assert f"“{mark}” is read as a label" in " ".join(summary.lines())
    documents, summary = read_file(tmp_path, "t.csv", content, no_label=[mark.lower()])
    assert documents[0].label is None
    assert "is read as a label" not in " ".join(summary.lines())
    assert labels_of(tmp_path, "later.csv", cells([mark, "1"]), remembered=summary.choices()) == [None, "1"]


@pytest.mark.parametrize("joint", ["#", ", ", "|", " ; ", "\n", "、"])
def test_labels_that_also_stand_alone_are_split_unless_that_is_declined(tmp_path, joint):
    rows = ["billing", f"billing{joint}login", "login"]
    documents, summary = read_file(tmp_path, "t.csv", cells(rows))
    assert [d.label for d in documents] == [["billing"], ["billing", "login"], ["login"]]
    assert "set --label-separator to none" in " ".join(summary.lines())
    assert labels_of(tmp_path, "later.csv", cells([f"a{joint}b"]), remembered=summary.choices()) == [["a", "b"]]
    assert labels_of(tmp_path, "t.csv", cells(rows), label_separator="none") == rows


@pytest.mark.parametrize("rows", [["[a, b]", "[b]", "[a]"], ["<a><b>", "<b>", "<a>"], ["a|b", "b|a", "c|a|b"]])
def test_labels_are_split_in_brackets_and_where_none_stands_alone(tmp_path, rows):
    assert labels_of(tmp_path, "t.csv", cells(rows))[0] == ["a", "b"]


@pytest.mark.parametrize("joint", ["/", "+", " & ", " "])
def test_a_sign_that_names_have_too_joins_labels_if_two_cells_show_it(tmp_path, joint):
    rows = [["billing"], ["login"], ["refund"], ["billing", "login"], ["login", "refund"]]
    assert labels_of(tmp_path, "t.csv", cells(map(joint.join, rows))) == rows


@pytest.mark.parametrize(("joint", "option"), [("/", "/"), ("+", "+"), (" ", "space")])
def test_one_cell_with_such_a_sign_is_asked_about_and_both_answers_work(tmp_path, joint, option):
    rows = ["billing", f"billing{joint}login", "login"]
    with pytest.raises(InputError, match=r"one label or several. Set --label-separator to") as refusal:
        read_file(tmp_path, "t.csv", cells(rows))
    assert option in str(refusal.value).partition("--label-separator")[2]
    documents, summary = read_file(tmp_path, "t.csv", cells(rows), label_separator=option)
    assert [d.label for d in documents] == [["billing"], ["billing", "login"], ["login"]]
    assert labels_of(tmp_path, "later.csv", cells([f"a{joint}b"]), remembered=summary.choices()) == [["a", "b"]]
    assert labels_of(tmp_path, "t.csv", cells(rows), label_separator="none") == rows


@pytest.mark.parametrize(
    "files",
    [
        {"test.csv": cells(["a|c"]), "train.csv": cells(["a", "b", "a|b"])},
        {"t.csv": cells(["Smith, John", "Doe, John", "Doe, Jane"])},
        {"test.csv": cells(["a|b"]), "train.csv": cells(["a", "b"])},
        {"t.csv": cells(["a|b", "a|c", "b|c"])},
        {"t.csv": cells(["<a><b>", "<b>"])},
        {"t.csv": cells(["8,20", "8", "20"])},
        {"t.csv": cells(["1", "2", "3", "1/2", "1/3"])},
        {"t.csv": cells(["Go", "R", "C", "C++", "Go+R", "R+C"])},
        {"t.csv": cells(["Art", "Law", "Toys", "Art & Law", "Law & Toys", "Food & Drink"])},
        {"t.csv": cells(["8,20", "8", "4", "1,4"])},
        {"t.csv": cells(["Action, Drama", "Comedy, Drama", "Action, Romance"])},
    ],
)
def test_labels_that_may_be_joined_are_asked_about_wherever_the_sign_is(tmp_path, files):
    with pytest.raises(InputError, match="one label or several"):
        read(write(tmp_path, files))


@pytest.mark.parametrize(
    "rows",
    [
        ["sport", "sport/golf", "sport/other", "news/other", "news/world", "other"],
        ["sport|golf", "sport|other", "news|world", "news|local", "sport", "other"],
        ["FOOD#QUALITY", "FOOD#PRICES", "DRINKS#QUALITY", "DRINKS#PRICES"],
        ["C", "C#", "C++", "F#"],
        ["positive", "very positive", "negative", "not spam", "spam"],
        ["1", "1,5", "2", "2,5", "5"],
        ["1/5", "2/5", "5/5"],
        ["Food, drink and tobacco", "Food", "Arts & Culture"],
    ],
)
def test_names_that_hold_a_separator_raise_no_alarm(tmp_path, rows):
    documents, summary = read_file(tmp_path, "t.csv", cells(rows))
    assert [document.label for document in documents] == rows
    assert summary.tables[0].notes == []


def test_a_rejected_label_is_left_off(tmp_path):
    content = jsonl(["BILLING"] * 3, answer=["accept", "reject", "ignore"])
    assert labels_of(tmp_path, "t.jsonl", content) == ["BILLING", None, None]
    assert labels_of(tmp_path, "t.jsonl", content, verdict_column="") == ["BILLING"] * 3
    assert labels_of(tmp_path, "t.jsonl", content, label_column="answer") == ["accept", "reject", "ignore"]


def test_verdicts_under_another_name_are_pointed_out_and_can_be_chosen(tmp_path):
    content = jsonl(["vision", "speech"], decision=["Accepted", "Rejected"])
    documents, summary = read_file(tmp_path, "t.jsonl", content)
    assert [document.label for document in documents] == ["vision", "speech"]
    assert "choose it as --verdict-column" in " ".join(summary.lines())
    assert labels_of(tmp_path, "t.jsonl", content, verdict_column="decision") == ["vision", None]


@pytest.mark.parametrize("shape", [str, lambda name: ["a", name]])
def test_a_label_has_a_limit_on_its_length(tmp_path, shape):
    assert labels_of(tmp_path, "t.jsonl", jsonl([shape("x" * LABEL_CHARACTERS)])) == [shape("x" * LABEL_CHARACTERS)]
    with pytest.raises(InputError, match=r"line 2: “label” has a label of 3,000,000 characters, “x{40}…”"):
        read_file(tmp_path, "t.jsonl", jsonl(["a", shape("x" * 3_000_000)]))


def test_labels_that_are_only_passed_through_stay_as_written(tmp_path):
    rows = [[0, 0, 1], 1.0, "a#b", "a", "b", -1]
    assert labels_of(tmp_path, "test.jsonl", jsonl(rows, answer=["reject"]), raw_labels=True) == rows


def test_labels_are_listed_the_commonest_first():
    assert label_counts_sentence({"a": 1, "b": 1200}, 2) == "Found 2 labels: “b” 1,200, “a” 1; 2 documents with none."
