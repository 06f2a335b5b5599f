import csv
import json
import random
import time
import tracemalloc
import zipfile

import duckdb
import pytest
from python_calamine import CalamineWorkbook

from dechaff.errors import InputError
from dechaff.formats.document import Document
from dechaff.formats.writers import workbook
from dechaff.formats.writers.rows import set_aside
from dechaff.formats.writing import FORMATS, TABLES, write_documents
from importing import read

MIXED = [
    Document("007", "one", ["a", "b"], None, {"n": 1, "x": 0.1 + 0.2, "any": 1, "deep": {"k": [1]}}),
    Document("7", "two", [], None, {"ok": True, "n": 2**60, "any": "1", "deep": {"k": []}}),
]


def written(folder, format, documents, **options):
    path = folder / f"out.{format}"
    return path, write_documents(iter(documents), path, **options)


def table(path):
    """Read a table back without our readers."""
    if path.suffix == ".jsonl":
        return [json.loads(line) for line in path.read_bytes().splitlines()]
    if path.suffix == ".parquet":
        found = duckdb.read_parquet(str(path))
        head, rows = found.columns, found.fetchall()
    elif path.suffix == ".xlsx":
        head, *rows = CalamineWorkbook.from_path(path).get_sheet_by_index(0, load_merged_cells=False).to_python()
    else:
        with path.open(encoding="utf-8-sig", newline="") as file:
            head, *rows = csv.reader(file)
    return [dict(zip(head, row, strict=True)) for row in rows]


def texts_in(path):
    if path.suffix != ".zip":
        return [row["text"] for row in table(path)]
    with zipfile.ZipFile(path) as archive:
        return [archive.read(name).decode() for name in archive.namelist() if not name.startswith(".")]


@pytest.mark.parametrize("format", FORMATS)
def test_an_export_imports_again_with_the_same_text(tmp_path, format):
    texts = ['a,  "b"\nc\t ', "日本語 é and more", "a tab\x0bthat stands upright, in a line of ordinary length " * 3]
    texts += ["old\rends\r\nof lines", " NA "]
    path, result = written(tmp_path, format, [Document(f"d{n}", text, "ab"[n % 2]) for n, text in enumerate(texts)])
    assert (result.documents, result.notes) == (5, [])
    assert {d.text: d.label for d in read(path)[0]} == {text: "ab"[n % 2] for n, text in enumerate(texts)}


@pytest.mark.parametrize("format", FORMATS)
def test_any_text_is_written_unchanged(tmp_path, format):
    pieces = [*"\"',;\r\n\t =&<\\_é😀\x01\x0b\x1f\x7f\x85\u2028\ufeff\uffff", "_x0041", "_x000D_", "<r>", "</r>", "1"]
    rng = random.Random(0)
    texts = ["".join(rng.choices(pieces, k=rng.randrange(7))) for _ in range(2000)] + ["<r><t>a</t></r>", "<r>&</r>"]
    path, _ = written(tmp_path, format, [Document(f"d{n}", text) for n, text in enumerate(texts)], exact=True)
    assert texts_in(path) == texts


@pytest.mark.parametrize("format", ["jsonl", "csv"])
def test_text_is_readable_utf8(tmp_path, format):
    path, _ = written(tmp_path, format, [Document("a", "日本語 é", ["日本"])])
    assert path.read_text("utf-8").count("日本") == 2


@pytest.mark.parametrize(("text", "exact", "start"), [("é", False, "\ufeffid"), ("e", False, "id"), ("é", True, "id")])
def test_a_csv_has_a_byte_order_mark_only_where_a_spreadsheet_needs_it(tmp_path, text, exact, start):
    assert written(tmp_path, "csv", [Document("a", text)], exact=exact)[0].read_text("utf-8").startswith(start)


FORMULA = Document("a", "=1+1", "=1+1", None, {"@difference": -0.02})


def test_a_csv_marks_and_counts_formulas_but_not_numbers(tmp_path):
    path, result = written(tmp_path, "csv", [FORMULA])
    assert table(path) == [{"id": "a", "text": "'=1+1", "label": "'=1+1", "'@difference": "-0.02"}]
    assert "Marked 3 cells" in result.notes[0]
    path, result = written(tmp_path, "csv", [FORMULA], exact=True)
    assert (table(path), result.notes) == ([{"id": "a", "text": "=1+1", "label": "=1+1", "@difference": "-0.02"}], [])


NUMBERS = ["-1,5", "+3,", "-,5", "-1.234,56", "-1 234,5", "-1\u202f234", "-1'234.5", "-1,23,456.7", "-1,5E-3", "-5%"]
NUMBERS += ["-5 €", "-$1,200.50", " -7 ", "-٣٫٥", "－１２"]
FORMULAS = [
    "-1,5+A1",
    "-1-1",
    "-1,5e",
    "-$A$1",
    "+44 20 7946 0958",
    "-1.2.3",
    "-1 2",
    "-%",
    "=1,5",
    "@1",
    "\t-1",
    "-5\n",
]


def test_a_csv_leaves_a_number_in_any_spelling_alone_and_marks_what_only_starts_like_one(tmp_path):
    path, _ = written(tmp_path, "csv", [Document(str(n), text) for n, text in enumerate(NUMBERS + FORMULAS)])
    assert [row["text"] for row in table(path)] == [*NUMBERS, *(f"'{text}" for text in FORMULAS)]


def test_a_workbook_holds_a_formula_as_text_and_a_number_as_a_number(tmp_path):
    path, _ = written(tmp_path, "xlsx", [FORMULA])
    assert table(path) == [{"id": "a", "text": "=1+1", "label": "=1+1", "@difference": -0.02}]
    assert b"<f>" not in zipfile.ZipFile(path).read("xl/worksheets/sheet1.xml")


@pytest.mark.parametrize(
    ("format", "first", "second"),
    [
        ("csv", ['["a","b"]', "1", "0.30000000000000004", "1", '{"k":[1]}', ""], ["[]", str(2**60), "", "1"]),
        ("xlsx", ['["a","b"]', 1, 0.1 + 0.2, 1, '{"k":[1]}', ""], ["[]", str(2**60), "", "1"]),
        ("parquet", [["a", "b"], 1, 0.1 + 0.2, "1", {"k": [1]}, None], [[], 2**60, None, '"1"']),
    ],
)
def test_columns_may_differ_from_row_to_row(tmp_path, format, first, second):
    rows = table(written(tmp_path, format, MIXED)[0])
    assert list(rows[0]) == ["id", "text", "label", "n", "x", "any", "deep", "ok"]
    assert list(rows[0].values()) == ["007", "one", *first]
    assert list(rows[1].values())[:6] == ["7", "two", *second]


@pytest.mark.parametrize("format", ["jsonl", "parquet"])
def test_typed_formats_import_again_with_the_same_columns(tmp_path, format):
    found = read(written(tmp_path, format, MIXED)[0])[0]
    filled = [{name: value for name, value in d.columns.items() if value is not None} for d in found]
    assert [(d.id, d.label) for d in found] == [(d.id, d.label) for d in MIXED]
    assert filled == [d.columns for d in MIXED]


@pytest.mark.parametrize("format", TABLES)
def test_no_column_is_lost_to_another_of_its_name(tmp_path, format):
    columns = {"text": "a", "text_imported": "b", "Text": "c", "": "d", 'x"; --': "e", "$source": "f"}
    (row,) = table(written(tmp_path, format, [Document("i", "t", "l", "train", columns)])[0])
    assert list(row.values()) == [*"itlabcdef", "train"]
    assert (row["text_imported"], row['x"; --'], row["fold"]) == ("b", "e", "train")


def test_a_fold_gets_a_column_only_if_none_holds_it(tmp_path):
    by_column = [Document("a", "t", None, fold, {"split": fold}) for fold in ("train", "test")]
    assert [row.get("fold") for row in table(written(tmp_path, "jsonl", by_column)[0])] == [None, None]
    by_folder = [Document("a", "t", None, "train", {"vehicle": vehicle}) for vehicle in ("bus", "train")]
    assert [row.get("fold") for row in table(written(tmp_path, "jsonl", by_folder)[0])] == ["train", "train"]


@pytest.mark.parametrize("format", TABLES)
def test_a_number_past_64_bits_keeps_its_digits(tmp_path, format):
    (row,) = table(written(tmp_path, format, [Document("a", "t", None, None, {"n": 10**25 + 1})])[0])
    assert str(row["n"]) == str(10**25 + 1)


@pytest.mark.parametrize("format", FORMATS)
def test_no_documents_make_a_valid_file(tmp_path, format):
    path, result = written(tmp_path, format, [])
    assert (texts_in(path), result.documents) == ([], 0)


def test_the_same_documents_give_the_same_bytes(tmp_path, monkeypatch):
    first = {format: written(tmp_path, format, MIXED)[0].read_bytes() for format in FORMATS}
    time.sleep(1)
    monkeypatch.setattr(time, "time", lambda: 2e9)
    for _ in range(10):
        assert {format: written(tmp_path / "[a]=b", format, MIXED)[0].read_bytes() for format in FORMATS} == first


@pytest.mark.parametrize("format", FORMATS)
def test_a_failure_leaves_the_old_file_and_nothing_else(tmp_path, format):
    def failing():
        yield from MIXED
        raise InputError("broken")

    (path := tmp_path / f"out.{format}").write_text("old")
    with pytest.raises(InputError, match="broken"):
        write_documents(failing(), path)
    assert (list(tmp_path.iterdir()), path.read_text()) == ([path], "old")


def test_the_name_gives_the_format(tmp_path):
    for name, start in [("a.CSV", "id,text"), ("a", '{"id"')]:
        write_documents(MIXED, tmp_path / name)
        assert (tmp_path / name).read_text().startswith(start)
    unread = iter(MIXED)
    with pytest.raises(InputError, match=r"a\.docx.*\.parquet"):
        write_documents(unread, tmp_path / "a.docx")
    assert list(unread) == MIXED


@pytest.mark.parametrize("text", ["a" * 32_768, "😀" * 16_384], ids=["letters", "pairs"])
def test_a_workbook_refuses_a_text_that_no_cell_holds(tmp_path, text):
    with pytest.raises(InputError, match=r"“long” has 32,768 characters in “text”.*JSONL"):
        written(tmp_path, "xlsx", [Document("long", text)])
    fitting = [text[:-1], "<r>" + "&" * 32_760 + "</r>"]
    assert texts_in(written(tmp_path, "xlsx", [Document("a", text) for text in fitting])[0]) == fitting


def test_a_workbook_refuses_more_rows_or_columns_than_a_sheet_holds(tmp_path, monkeypatch):
    with pytest.raises(InputError, match="16,385 columns"):
        written(tmp_path, "xlsx", [Document("a", "t", None, None, {str(n): n for n in range(16_382)})])
    monkeypatch.setattr(workbook, "MAX_ROWS", 1)
    with pytest.raises(InputError, match=r"“7” is past.*JSONL"):
        written(tmp_path, "xlsx", MIXED)


@pytest.mark.parametrize("format", FORMATS)
def test_texts_are_not_held_in_memory(tmp_path, format):
    written(tmp_path, format, MIXED)
    tracemalloc.start()
    try:
        written(tmp_path, format, (Document(f"d{n}", f"{n:5} words" * 1000) for n in range(1000)))
        assert tracemalloc.get_traced_memory()[1] < 4_000_000
    finally:
        tracemalloc.stop()


def test_a_column_that_is_set_aside_again_overwrites_no_other():
    columns = {"label_imported": "second", "label_imported_imported": "first"}
    assert set_aside({"label_imported": "first"}, ["label_imported"]) == {"label_imported_imported": "first"}
    assert sorted(set_aside(columns, ["label_imported"]).items()) == [
        ("label_imported_imported", "first"),
        ("label_imported_imported_imported", "second"),
    ]
