"""Which of a record's values are its texts."""

import json

import duckdb
import pytest

from dechaff.errors import InputError
from dechaff.formats.options import ReadOptions
from dechaff.formats.preview import preview
from dechaff.formats.writing import write_documents
from importing import read, read_file, write
from records import KINDS, SHAPES, as_csv, as_jsonl, records, sentence, turn


def names(document):
    return [field.name for field in document.fields]


@pytest.mark.parametrize("shape", SHAPES)
def test_each_shape_is_read_with_no_option(tmp_path, shape):
    rows = records(shape)
    documents, summary = read_file(tmp_path, "t.jsonl", as_jsonl(rows))
    assert names(documents[1]) == SHAPES[shape][1]
    for document, row in zip(documents, rows, strict=True):
        for field, text in zip(document.fields, document.texts, strict=True):
            value = row
            for key in field.path:
                value = value[key]
            assert value == text
    assert "texts from “" in summary.lines()[0]
    assert (documents[0].label is not None) == (shape in ("nli", "snli", "news", "label studio"))
    assert summary.tables[0].label or not summary.tables[0].label_candidates
    wrapped = read_file(tmp_path, "t.json", json.dumps({"version": 2, "data": rows}))[0]
    assert [(d.text, d.fields) for d in wrapped] == [(d.text, d.fields) for d in documents]


@pytest.mark.parametrize("how", ["json", "python", "numpy", "parquet"])
def test_a_chat_is_read_from_a_table(tmp_path, how):
    rows = records("messages")
    expected = [(d.text, d.fields) for d in read_file(tmp_path, "t.jsonl", as_jsonl(rows))[0]]
    if how == "parquet":
        duckdb.read_json(str(tmp_path / "t.jsonl")).to_parquet(str(path := tmp_path / "t.parquet"))
    else:
        spell = {"json": json.dumps, "python": repr, "numpy": lambda turns: repr(turns).replace("}, {", "}\n {")}[how]
        path = write(tmp_path, {"t.csv": as_csv(rows, spell)}) / "t.csv"
    assert [(d.text, d.fields) for d in read(path)[0]] == expected


NO_TEXTS = {
    "url": lambda n, text: f"https://example.org/{text[:20].replace(' ', '-')}",
    "reviewerName": lambda n, text: sentence(-n),
    "user": lambda n, text: sentence(-n, 2).replace(" ", "")[:-1],
    "source": lambda n, text: sentence(-n, 3).title(),
    "signed": lambda n, text: sentence(-n, 5).title(),
    "ships_to": lambda n, text: f"{n} High Street, Flat {n}, Springfield, IL 62704",
    "product_title": lambda n, text: sentence(-n),
    "user_description": lambda n, text: sentence(-n),
    "annotator_comment": lambda n, text: sentence(-n, 20),
    "explanation": lambda n, text: sentence(-n, 12),
    "why": lambda n, text: f"I chose {KINDS[n % 3]} since {sentence(-n, 20)}",
    "meaning": lambda n, text: sentence(n % 3, 14),
    "cleaned": lambda n, text: " ".join(word[:4] for word in text.lower().split()[::2]),
    "v2": lambda n, text: text.lower().strip("."),
    "selected_text": lambda n, text: " ".join(text.split()[2:8]),
    "body_html": lambda n, text: f"<p class=review>{text}</p>",
    "words": lambda n, text: text.split(),
    "comments": lambda n, text: f"{n + 4} pages, {n % 7} figures, to appear in a journal",
    "labels": lambda n, text: [{"id": n, "description": sentence(n % 2)}],
    "extra": lambda n, text: json.dumps({"a": sentence(-n)}),
    "meta": lambda n, text: {"title": sentence(-n)},
}


@pytest.mark.parametrize("name", NO_TEXTS)
def test_what_is_about_the_row_or_made_from_its_text_is_no_text(tmp_path, name):
    texts = [sentence(n, 12) for n in range(100, 130)]
    rows = [{name: NO_TEXTS[name](n, text), "review": text, "label": KINDS[n % 3]} for n, text in enumerate(texts)]
    documents, _ = read_file(tmp_path, "t.jsonl", as_jsonl(rows))
    assert [(d.text, d.fields, d.columns) for d in documents] == [(r["review"], (), {name: r[name]}) for r in rows]


@pytest.mark.parametrize("name", ["notes", "clean_text", "bio"])
def test_such_a_column_is_the_text_where_there_is_no_other(tmp_path, name):
    rows = [{name: sentence(n), "label": KINDS[n % 3]} for n in range(24)]
    assert read_file(tmp_path, "t.jsonl", as_jsonl(rows))[0][0].text == sentence(0)


def test_a_system_prompt_is_a_text_though_it_goes_with_the_label(tmp_path):
    rows = [{"system": sentence(n % 3), "query": sentence(n % 3) + sentence(n), "label": n % 3} for n in range(24)]
    assert names(read_file(tmp_path, "t.jsonl", as_jsonl(rows))[0][0]) == ["system", "query"]


def test_an_answer_of_few_classes_stays_the_label(tmp_path):
    rows = [{"query": sentence(n), "answer": f"kind {sentence(n % 60, 2)}"} for n in range(300)]
    document = read_file(tmp_path, "t.jsonl", as_jsonl(rows))[0][0]
    assert (document.text, document.label) == tuple(rows[0].values())


@pytest.mark.parametrize(
    ("others", "label"),
    [
        (lambda n, texts: {"choices": {"text": texts, "label": ["A", "B"]}, "answerKey": "AB"[n % 2]}, "A"),
        (lambda n, texts: {"dialog": texts, "emotion": [n % 3, n % 2]}, None),
    ],
)
def test_a_value_for_each_text_of_a_list_is_not_the_label(tmp_path, others, label):
    rows = [{"question": sentence(n)} | others(n, [sentence(n + 50), sentence(n + 99)]) for n in range(24)]
    document = read_file(tmp_path, "t.jsonl", as_jsonl(rows))[0][0]
    assert (len(document.fields), document.label) == (3, label)


def test_an_input_that_few_records_have_is_a_text(tmp_path):
    rows = [{"instruction": sentence(n), "input": sentence(999) * (n == 7)} for n in range(300)]
    assert names(read_file(tmp_path, "t.jsonl", as_jsonl(rows))[0][7]) == ["instruction", "input"]


def test_a_text_that_is_left_out_for_being_like_another_is_named(tmp_path):
    rows = [{"normal": f"{sentence(n, 12)} And so on.", "simple": sentence(n, 12)} for n in range(24)]
    assert "there is also prose in “simple”" in read_file(tmp_path, "t.csv", as_csv(rows))[1].lines()[1]


def test_an_object_that_is_chosen_as_the_text_is_refused_with_a_path_into_it(tmp_path):
    with pytest.raises(InputError, match=r"a path such as “pair\.en”"):
        read_file(tmp_path, "t.jsonl", as_jsonl([{"pair": {"en": "Yes", "de": "Ja"}}]), text_column="pair")


def test_a_column_named_text_is_the_only_text_unless_more_are_chosen(tmp_path):
    content = as_csv([{"title": sentence(-n, 4), "text": sentence(n), "label": n % 2} for n in range(1, 25)])
    documents, summary = read_file(tmp_path, "t.csv", content)
    assert (documents[0].text, documents[0].columns) == (sentence(1), {"title": sentence(-1, 4)})
    assert "there is also prose in “title”" in summary.lines()[1]
    documents, summary = read_file(tmp_path, "t.csv", content, text_column=["Title", "text"])
    assert documents[0].texts == [sentence(-1, 4), sentence(1)]
    with pytest.raises(InputError, match="no column “body”"):
        read_file(tmp_path, "t.csv", content, text_column=["title", "body"])


@pytest.mark.parametrize("path", ["messages", "messages.content"])
def test_a_path_reads_every_turn_whatever_kind_its_content_is(tmp_path, path):
    late = {"messages": [turn("user", [{"type": "text", "text": "One"}, {"text": "Two"}]), turn("tool", "Three")]}
    documents, _ = read_file(tmp_path, "t.jsonl", as_jsonl([*records("messages"), late]), text_column=path)
    assert list(zip(names(documents[-1]), documents[-1].texts, strict=True)) == [
        ("user", "One"),
        ("user", "Two"),
        ("tool", "Three"),
    ]


def test_a_record_with_none_of_the_texts_is_refused_with_its_line(tmp_path):
    with pytest.raises(InputError, match="line 25: there is no “premise”, “hypothesis”, only “label”"):
        read_file(tmp_path, "t.jsonl", as_jsonl([*records("nli"), {"label": 1}]))


@pytest.mark.parametrize("chosen", ["body", ["body", "title"]])
def test_later_files_keep_the_texts_of_the_first(tmp_path, chosen):
    content = as_csv(records("news"))
    first, summary = read_file(tmp_path, "t.csv", content, text_column=chosen)
    assert read_file(tmp_path, "t.csv", content, remembered=json.loads(json.dumps(summary.choices())))[0] == first
    assert read_file(tmp_path, "t.csv", content, usual_text_columns=["review", chosen])[0] == first


def test_shards_of_a_chat_are_read_alike_beside_a_plain_table(tmp_path):
    rows = records("sharegpt")
    write(tmp_path, {"a.jsonl": as_jsonl(rows[:23]), "b.jsonl": as_jsonl(rows[23:]), "c.csv": "text\nSo it goes\n"})
    assert [names(d) for d in read(tmp_path)[0]] == [["human", "gpt"]] * 24 + [[]]


@pytest.mark.parametrize("suffix", ["jsonl", "csv", "xlsx", "parquet", "zip"])
@pytest.mark.parametrize("shape", ["tools", "news"])
def test_an_ordinary_export_imports_again_with_its_fields(tmp_path, shape, suffix):
    documents, summary = read_file(tmp_path, "t.jsonl", as_jsonl(records(shape)))
    write_documents(documents, out := tmp_path / f"out.{suffix}")
    again, _ = read(out, usual_text_columns=[summary.tables[0].texts])
    assert [(d.id, d.text, d.fields, d.label) for d in again] == [(d.id, d.text, d.fields, d.label) for d in documents]


def test_a_list_of_fields_that_no_longer_fits_its_text_is_an_ordinary_column(tmp_path):
    write_documents(read_file(tmp_path, "t.jsonl", as_jsonl(records("nli")))[0], out := tmp_path / "out.jsonl")
    first, second, *_ = read_file(tmp_path, "t.jsonl", out.read_text().replace('"text":"', '"text":"Edited ', 1))[0]
    assert (names(first), list(first.columns), names(second)) == ([], ["fields"], ["premise", "hypothesis"])


def test_the_preview_has_a_column_for_each_speaker(tmp_path):
    shown = preview([write(tmp_path, {"t.jsonl": as_jsonl(records("sharegpt"))})], ReadOptions())
    assert [heading.column for heading in shown.headings if heading.role == "text"] == ["human", "gpt"]
    assert (shown.texts, shown.rows[0][1:3]) == (["conversations.value"], [sentence(0), sentence(1)])


def test_a_chats_column_stays_only_if_it_holds_more_than_texts_and_speakers(tmp_path):
    rows = records("messages")
    rows[1]["messages"][2]["weight"] = 0
    documents, _ = read_file(tmp_path, "chats.jsonl", as_jsonl(rows))
    assert documents[0].columns == {}
    assert documents[1].columns == {
        "messages": [{"role": "system"}, {"role": "user"}, {"role": "assistant", "weight": 0}]
    }
