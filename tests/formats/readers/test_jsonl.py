import json
import tracemalloc

import pytest

from dechaff.errors import InputError
from dechaff.formats.document import Document
from dechaff.formats.options import ReadOptions
from dechaff.formats.reading import read_documents
from dechaff.formats.summary import ReadSummary
from importing import pairs, read, read_file, write


def lines(*records):
    return "".join(json.dumps(record, ensure_ascii=False) + "\n" for record in records)


def test_roles_are_found_by_name_and_other_columns_kept(tmp_path):
    content = lines(
        {"ID": 7, "Text": " a\u2028b ", "Label": " x ", "fold": 1, "more": {"k": [1]}},
        {"text": "c", "LABEL": [" p", "", 2]},
        {"Text": "d", "Label": "", "ID": 10**25},
    )
    documents, summary = read_file(tmp_path, "r.jsonl", content, text_column="Text")
    assert documents[0] == Document("7", " a\u2028b ", "x", "1", {"fold": 1, "more": {"k": [1]}})
    assert documents[1] == Document("r.jsonl:2", "c", ["p", 2], id_given=False)
    assert documents[2] == Document(str(10**25), "d")
    assert (
        summary.lines()[0] == "r.jsonl: 3 rows; text from “Text”, label from “Label”, id from “ID”, fold from “fold”."
    )


def test_evident_columns_are_found_in_a_file_sorted_by_label(tmp_path):
    records = [{"url": f"http://a.example/{n}", "body": f"words of row {n}", "kind": n // 5000} for n in range(10000)]
    documents, _ = read_file(tmp_path, "r.jsonl", lines(*records))
    assert pairs(documents) == [(record["body"], record["kind"]) for record in records]


def test_a_label_on_one_late_row_is_found(tmp_path):
    documents, summary = read_file(tmp_path, "r.jsonl", '{"text":"a"}\n' * 50000 + '{"text":"b","label":"x","id":1}')
    assert documents[-1] == Document("1", "b", "x")
    assert summary.tables[0].label == "label"


def test_no_label_is_taken_when_several_columns_fit(tmp_path):
    content = lines(*({"text": f"row {n}", "stars": n % 2, "shop": "ab"[n % 2]} for n in range(10)))
    documents, summary = read_file(tmp_path, "r.jsonl", content)
    assert {document.label for document in documents} == {None}
    assert "“stars” or “shop”" in summary.lines()[1]


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
@pytest.mark.parametrize("name", ["r.JSONL", "r.json", "r"])
def test_a_file_saved_another_way_gives_the_same_documents(tmp_path, encoding, name):
    content = '{"text": "naïve café"}\r\n\r\n{"text": "b", "n": NaN}'.encode(encoding)
    assert pairs(read_file(tmp_path, name, content)[0]) == [("naïve café", None), ("b", None)]


def test_one_late_accent_decides_the_encoding(tmp_path):
    content = (lines({"text": "plain " * 1000, "label": "a"}) * 1000 + lines({"text": "día"})).encode()
    assert read_file(tmp_path, "r.jsonl", content)[0][-1].text == "día"


def test_what_cannot_be_stored_is_replaced_and_counted(tmp_path):
    content = '{"text": "a\\u0000", "label": "\\ud800", "k\\u0000": ["\\udc00"]}\n{"text": "\\\\u0000 \\ud83d\\ude00"}'
    documents, summary = read_file(tmp_path, "r.jsonl", content)
    assert pairs(documents) == [("a\ufffd", "\ufffd"), ("\\u0000 😀", None)]
    assert documents[0].columns == {"k\ufffd": ["\ufffd"]}
    assert summary.replaced_characters == 4


@pytest.mark.parametrize(
    ("line", "message"),
    [
        (b'{"text": "cut of', "cut off"),
        (b'{"text": "caf\xc3', "not utf-8"),
        (b'"text"', "one object"),
        (b'{"body": "b"}', "no “text”"),
        (b'{"text": ["b"]}', "holds a list"),
        (b'{"text": "b", "label": {"a": 1}}', "not a label"),
        (b"[" * 100000, "nest 200 deep"),
        (b'{"text": "b", "m": ' + b"[" * 300 + b"]" * 300 + b"}", "nest 200 deep"),
    ],
    ids=lambda value: "",
)
def test_a_bad_line_is_refused_by_number(tmp_path, line, message):
    with pytest.raises(InputError, match=f"^r.jsonl, line 3: .*{message}"):
        read_file(tmp_path, "r.jsonl", '{"text": "día 🙂", "label": "x"}\n\n'.encode() + line)


def test_a_file_is_read_once_but_equal_rows_are_separate(tmp_path):
    write(tmp_path, dict.fromkeys(["a.jsonl", "b.jsonl"], lines({"text": "same"}) * 2))
    documents, summary = read(tmp_path)
    assert [document.id for document in documents] == ["a.jsonl:1", "a.jsonl:2"]
    assert "Skipped b.jsonl: it is the same file as a.jsonl." in summary.lines()
    assert read(tmp_path, known=summary.digests)[0] == []


def test_memory_does_not_grow_with_the_file(tmp_path):
    write(tmp_path, {"r.jsonl": lines({"text": "word " * 1000, "label": "a"}) * 8000})
    read_file(tmp_path, "warm.jsonl", lines({"text": "a"}))
    shares = []
    tracemalloc.start()
    stream = read_documents(
        [tmp_path / "r.jsonl"], ReadOptions(), ReadSummary(), progress=lambda s, _: shares.append(s)
    )
    count = sum(1 for _ in stream)
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert count == 8000
    assert peak < 15_000_000  # The file is 40 MB.
    assert shares == sorted(shares) and len(shares) > 10 and shares[-1] == 1
