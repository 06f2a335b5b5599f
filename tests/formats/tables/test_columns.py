"""Which column or folder has which role, and what a corpus remembers of that."""

import json

import pytest

from dechaff.errors import InputError
from importing import pairs, read, read_file, write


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


TEXTS = [f"The parcel came {n} days late and nobody told me" for n in range(24)]
KINDS = ["billing", "delivery", "login"] * 8


def jsonl(make):
    return "\n".join(json.dumps(make(n, text, KINDS[n])) for n, text in enumerate(TEXTS))


NO_PROSE = {
    "state": lambda n: "completed",
    "states": lambda n: ("In progress", "Waiting for customer reply", "Closed")[n % 3],
    "prompt": lambda n: "Please read the following and choose the best class for it",
    "id": lambda n: f"{n * 7919:08x}-ab12-4c3d",
    "date": lambda n: f"Mon May {n + 1:02} 10:00:00 +0000 2019",
    "spelt date": lambda n: f"{n + 1} January 2024 at 3:15 PM",
    "address": lambda n: f"https://example.org/{'abc'[n % 3] * n}",
    "mail": lambda n: f"{'a' * (n + 1)}@example.org",
}


@pytest.mark.parametrize("other", NO_PROSE.values(), ids=NO_PROSE)
def test_states_ids_and_dates_are_never_guessed_to_be_the_text(tmp_path, other):
    with pytest.raises(InputError, match="no column holds text"):
        read_file(tmp_path, "t.jsonl", jsonl(lambda n, text, kind: {"n": n, "about": other(n)}))
    nested = jsonl(lambda n, text, kind: {"about": other(n), "item": {"fields": {"words": text}}})
    documents, _ = read_file(tmp_path, "t.jsonl", nested)
    assert [d.text for d in documents] == TEXTS
    assert "item" not in documents[0].columns


@pytest.mark.parametrize(
    "texts",
    [
        ["很快，好吃", "太慢了", "送餐2小时", "不错"],
        ["good", "awful", "fine", "May"],
        ["I would buy this one again", "It broke on the first day"] * 10,
        ["u r 2 l8", "c u @ 5", "gr8 thx"],
    ],
)
def test_short_and_repeated_texts_are_still_found(tmp_path, texts):
    content = "\n".join(json.dumps({"n": n, "said": text}) for n, text in enumerate(texts))
    assert [d.text for d in read_file(tmp_path, "t.jsonl", content)[0]] == texts


def test_words_in_lists_do_not_make_a_name_the_text(tmp_path):
    content = jsonl(
        lambda n, text, kind: {"by": "a" * (n + 1), "tokens": [*(f"{word}{'x' * n}" for word in text.split())]}
    )
    with pytest.raises(InputError, match="most of the words are in the lists under “tokens”"):
        read_file(tmp_path, "t.jsonl", content)


def test_a_column_called_text_or_the_like_comes_before_nested_prose(tmp_path):
    content = jsonl(lambda n, text, kind: {"body": text, "topic": kind, "user": {"bio": text * 3, "city": kind}})
    assert pairs(read_file(tmp_path, "t.jsonl", content)[0]) == list(zip(TEXTS, KINDS, strict=True))


@pytest.mark.parametrize(
    "labelled",
    [
        lambda kind: {"cats": {name: float(name == kind) for name in KINDS}},
        lambda kind: {"meta": {"category": kind}},
        lambda kind: {"annotations": [{"by": 1, "result": [{"value": {"choices": [kind]}}]}], "file": len(kind)},
        lambda kind: {name: int(name == kind) for name in KINDS},
        lambda kind: {"lang": kind[0], "channel": kind[-1]} | {name: int(name == kind) for name in KINDS},
        lambda kind: {"annotator_labels": [kind], "gold_label": kind},
        lambda kind: {"accept": [kind], "answer": "accept", "options": [{"id": name} for name in KINDS[:3]]},
    ],
)
def test_a_label_is_found_in_an_object_or_in_a_column_for_each_class(tmp_path, labelled):
    documents, _ = read_file(tmp_path, "t.jsonl", jsonl(lambda n, text, kind: {"text": text, **labelled(kind)}))
    assert [d.label for d in documents] in (KINDS, [[kind] for kind in KINDS])


@pytest.mark.parametrize(
    ("others", "candidate"),
    [
        (lambda n: {"is_reply": n % 2, "has_link": n % 3 % 2, "seen": n % 5 % 2}, "is_reply,has_link,seen"),
        (lambda n: {"retweeted": n % 2, "verified": n % 3 % 2, "reply": n % 5 % 2}, "retweeted,verified,reply"),
        (lambda n: {"spam": n % 2, "likes": n, "mobile": n % 3 % 2}, "spam,mobile"),
        (lambda n: {"Urteil": "ab"[n % 2], "neu": n % 2, "mobil": n % 3 % 2}, "neu,mobil"),
        (lambda n: {"annotations": [{"label": "ab"[n % 2]}, {"label": "c"}]}, "annotations.label"),
        (lambda n: {"prediction": {"label": "ab"[n % 2]}}, "prediction.label"),
        (lambda n: {"billing": "x" * (n % 2), "login": "x" * (n % 3 % 2)}, "billing,login"),
        (lambda n: {"lang": "ab"[n % 2], "likes": n, "shares": n, "at": n}, "lang"),
    ],
)
def test_what_may_not_be_the_label_is_only_offered(tmp_path, others, candidate):
    content = jsonl(lambda n, text, kind: {"text": text, **others(n)})
    documents, summary = read_file(tmp_path, "t.jsonl", content)
    assert {d.label for d in documents} == {None}
    assert summary.tables[0].label_candidates[0] == candidate
    assert all(d.label for d in read_file(tmp_path, "t.jsonl", content, label_column=candidate)[0][1::2])


def test_two_columns_of_0_and_1_are_classes(tmp_path):
    content = jsonl(lambda n, text, kind: {"likes": n, "text": text, "toxic": n % 2, "spam": n // 2 % 2})
    labels = [document.label for document in read_file(tmp_path, "t.jsonl", content)[0]]
    assert labels[:4] == [["none of these"], ["toxic"], ["spam"], ["toxic", "spam"]]


def test_a_text_that_is_cut_short_is_taken_whole(tmp_path):
    def make(n, text, kind):
        return {"text": f"{text[:30]}… https://example.org/{n}", "more": {"full": text}} if n % 2 else {"text": text}

    assert [d.text for d in read_file(tmp_path, "t.jsonl", jsonl(make))[0]] == TEXTS
    assert "…" in read_file(tmp_path, "t.jsonl", jsonl(make), text_column="text")[0][1].text


SURVEY = [(f"2024-05-{n + 1:02}", 100, kind, text) for n, (text, kind) in enumerate(zip(TEXTS, KINDS, strict=True))]


@pytest.mark.parametrize(
    "header",
    [
        "StartDate,Progress,Q1,Q2\nStart Date,Progress,What about?,Tell us more.\n{a:1},{b:1},{c:1},{d:1}",
        "when,done,topic,comment\ndate,percent,,",
        "when,done,topic,comment\ndate,int,string,string",
        "start_date,done,topic,comment\nStart date,Done,Topic,Comment",
    ],
)
def test_further_rows_of_a_header_are_not_documents(tmp_path, header):
    documents, summary = read_file(tmp_path, "t.csv", table(header, SURVEY))
    assert pairs(documents) == list(zip(TEXTS, KINDS, strict=True))
    assert [skip.line for skip in summary.skipped] == list(range(2, header.count("\n") + 2))


@pytest.mark.parametrize(
    "first", ["2024-04-01,100,rare,An odd one", "NA,NA,rare,An odd one", "unsure,100,login,An odd one", ",,,An odd one"]
)
def test_an_unusual_first_row_is_a_document(tmp_path, first):
    documents, _ = read_file(tmp_path, "t.csv", table(f"when,done,topic,comment\n{first}", SURVEY))
    assert [d.text for d in documents] == ["An odd one", *TEXTS]


def test_rows_of_units_and_of_totals_are_not_documents(tmp_path):
    documents, summary = read_file(tmp_path, "t.csv", "text,label\n,-\nTotal,1\nSo it goes,2\nTotal,3\n")
    assert pairs(documents) == [("Total", "1"), ("So it goes", "2")]
    assert [skip.line for skip in summary.skipped] == [2, 5]


def test_a_stray_value_in_a_column_for_one_class_is_refused_with_its_line(tmp_path):
    rows = [(text, *(int(name == kind) for name in KINDS[:3])) for text, kind in zip(TEXTS, KINDS, strict=True)]
    content = table("text,billing,delivery,login", [*rows, ("One more", 1, "n/a", 0)])
    with pytest.raises(InputError, match=r"line 26: .* holds “n/a”"):
        read_file(tmp_path, "t.csv", content)
    assert [d.label for d in read_file(tmp_path, "t.csv", content, no_label=["n/a"])[0]] == [*KINDS, "billing"]


def test_a_row_of_settings_ends_the_header(tmp_path):
    header = 'Q1\tQ2\nWhat about?\tTell us more\n{"ImportId":"QID1"}\t{"ImportId":"QID2"}\n'
    content = header + "".join(f"{kind}\t{text}\n" for text, kind in zip(TEXTS, KINDS, strict=True))
    assert pairs(read_file(tmp_path, "t.tsv", content)[0]) == list(zip(TEXTS, KINDS, strict=True))


DATA = table("text,label", zip(TEXTS, KINDS, strict=True))


@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("classes.txt", "World\nSci/Tech\nSociety & Culture\n"),
        ("Klassen.txt", "Welt\nSport\n"),
        ("labels.csv", "id,name\n0,card arrival\n1,lost card\n"),
        ("label_mapping.json", '{"0": "card arrival", "1": "lost card"}'),
        ("categories.json", '["card arrival", "lost card"]'),
    ],
)
def test_a_list_of_class_names_beside_the_tables_is_skipped_and_named(tmp_path, name, content):
    write(tmp_path, {"data.csv": DATA, name: content})
    for paths in ([tmp_path], sorted(tmp_path.iterdir())):
        documents, summary = read(*paths)
        assert [d.text for d in documents] == TEXTS
        assert [skip.file for skip in summary.skipped] == [name]


@pytest.mark.parametrize(
    ("name", "content"),
    [("labels.csv", DATA + "\nOne more,login"), ("topics.csv", "text,label\nToo slow,a\nFine,b"), ("1.txt", "Hi")],
)
def test_documents_beside_a_table_are_not_taken_for_a_list_of_classes(tmp_path, name, content):
    assert read(write(tmp_path, {"data.csv": DATA, name: content}))[1].skipped == []


def folder_labels(folder, paths, **options):
    return {d.label for d in read(write(folder, dict.fromkeys(paths, "Some text")), **options)[0]}


@pytest.mark.parametrize(
    "shape",
    ["{0}/202{1}", "202{1}/{0}", "{0}/2020-0{1}", "{0}/202{1}/0{1}", "all/{0}/batch_{1}", "{0}/{2}", "{0}/2020"],
)
def test_dates_and_running_numbers_are_not_classes(tmp_path, shape):
    paths = [
        shape.format(kind, n, ("Jan", "March")[n - 1]) + f"/{kind}.txt" for kind in ("cats", "dogs") for n in (1, 2)
    ]
    assert folder_labels(tmp_path, [*paths, "dogs/2019/x.txt"][: 4 + (shape == "{0}/2020")]) == {"cats", "dogs"}


@pytest.mark.parametrize(
    ("paths", "expected"),
    [
        (["1990/a.txt", "2000/a.txt"], {"1990", "2000"}),
        (["books/1/a.txt", "books/5/a.txt", "music/1/a.txt"], {"1", "5"}),
        (["train/pos/books/a.txt", "train/neg/music/a.txt", "test/pos/books/a.txt"], {"pos", "neg"}),
    ],
)
def test_the_evident_level_of_folders_is_the_label(tmp_path, paths, expected):
    assert folder_labels(tmp_path, paths) == expected


@pytest.mark.parametrize("later", [["cats/tame/a.txt"], ["tame/cats/a.txt", "wild/cats/a.txt"]])
def test_later_folders_are_labelled_by_the_classes_that_are_known(tmp_path, later):
    first = write(tmp_path / "first", dict.fromkeys(["cats/a.txt", "dogs/a.txt"], "Some text"))
    assert folder_labels(tmp_path / "later", later, remembered=read(first)[1].choices()) == {"cats"}


def test_the_level_can_be_chosen_and_is_remembered(tmp_path):
    paths = ["cats/2020/a.txt", "cats/2021/a.txt", "dogs/2020/a.txt"]
    assert folder_labels(tmp_path, paths, label_level=2) == {"2020", "2021"}
    assert folder_labels(tmp_path, paths, remembered=read(tmp_path, label_level=2)[1].choices()) == {"2020", "2021"}
    assert folder_labels(tmp_path, paths, no_label=["dogs"]) == {"cats", None}
    assert folder_labels(tmp_path, paths, label_column="") == {None}
    with pytest.raises(InputError, match="2 levels of folders"):
        read(tmp_path, label_level=3)
