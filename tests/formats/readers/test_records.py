"""Workbooks, JSON values, Parquet, XML and SGML."""

import datetime
import json
import zipfile

import duckdb
import pytest
import xlsxwriter

from dechaff.errors import InputError
from dechaff.formats.document import Document
from dechaff.formats.tables.columns import TextColumnError
from importing import pairs, read, read_file

ROWS = [("A fine café", "good"), ("Dull & long", "bad")]
RECORDS = [{"text": text, "label": label} for text, label in ROWS]


def workbook(path, **sheets):
    with xlsxwriter.Workbook(path, {"default_date_format": "yyyy-mm-dd"}) as book:
        for name, rows in sheets.items():
            sheet = book.add_worksheet(name)
            for number, row in enumerate(rows, 2):
                sheet.write_row(number, 1, row)
    return path


def test_a_sheet_gives_its_cells_as_they_are_shown(tmp_path):
    text = 'a,  "b"\r\nc\t\x0b '
    rows = [
        ["Export"],
        [],
        ["ID", "text", "label", "day", "x"],
        [7, text, '["a", "b"]', datetime.date(2020, 1, 2), 0.5],
    ]
    documents, summary = read(workbook(tmp_path / "w.xlsx", data=rows))
    assert documents == [Document("7", text, ["a", "b"], None, {"day": "2020-01-02", "x": "0.5"})]
    assert [skip.line for skip in summary.skipped] == [3]


def test_every_sheet_of_data_is_read_and_the_others_are_named(tmp_path):
    table = [("text", "label"), *ROWS]
    notes = [["About this workbook"], ["It was made by hand over a number of years, and this note is long."]]
    documents, summary = read(workbook(tmp_path / "w.xlsx", notes=notes, one=table, empty=[], two=table))
    assert pairs(documents) == ROWS * 2
    assert documents[-1].id == "w.xlsx/two:2"
    assert [skip.file for skip in summary.skipped] == ["w.xlsx/notes"]


def test_an_open_document_sheet_is_read(tmp_path):
    cell = '<table:table-cell office:value-type="string"><text:p>{}</text:p></table:table-cell>'
    rows = [("text", "label"), ROWS[0]]
    body = "".join(f"<table:table-row>{''.join(map(cell.format, row))}</table:table-row>" for row in rows)
    with zipfile.ZipFile(tmp_path / "w.ods", "w") as book:
        book.writestr("mimetype", "application/vnd.oasis.opendocument.spreadsheet")
        book.writestr("META-INF/manifest.xml", "<manifest:manifest/>")
        book.writestr("content.xml", f'<office:body><table:table table:name="a">{body}</table:table></office:body>')
    assert pairs(read(tmp_path / "w.ods")[0]) == ROWS[:1]


def test_a_sheet_with_a_far_stray_cell_is_refused(tmp_path):
    with xlsxwriter.Workbook(tmp_path / "w.xlsx") as book:
        sheet = book.add_worksheet()
        sheet.write("A1", "text")
        sheet.write("XFD10000", "stray")
    with pytest.raises(InputError, match="reaches row 10,000 and column 16,384"):
        read(tmp_path / "w.xlsx")


def test_a_list_in_a_label_cell_is_several_labels(tmp_path):
    content = 'text,label\na,"[""x"", ""y""]"\nb,"[\'x\', \'z\']"\nc,[]\nd,[other]\n'
    assert [d.label for d in read_file(tmp_path, "t.csv", content)[0]] == [["x", "y"], ["x", "z"], [], "[other]"]


@pytest.mark.parametrize("indent", [None, 2])
@pytest.mark.parametrize(
    "value",
    [
        RECORDS,
        [("text", "label"), *ROWS],
        {"version": 1, "names": ["good", "bad"], "data": RECORDS},
        {"result": {"rows": RECORDS}},
        {"columns": ["text", "label"], "index": [0, 1], "data": ROWS},
        {name: [record[name] for record in RECORDS] for name in ("text", "label")},
        {name: {n: record[name] for n, record in enumerate(RECORDS)} for name in ("text", "label")},
        dict(zip("ab", RECORDS, strict=True)),
    ],
)
def test_every_shape_of_json_gives_the_same_documents(tmp_path, value, indent):
    assert pairs(read_file(tmp_path, "t.json", json.dumps(value, indent=indent))[0]) == ROWS


def test_parquet_keeps_its_types(tmp_path):
    columns = "7 id, 'é' AS text, ['a', 'b'] AS label, 0.5::DOUBLE x, DATE '2020-01-02' d, {'k': true} s, NULL n"
    duckdb.sql(f"SELECT {columns}").write_parquet(str(tmp_path / "t[1].parquet"))
    others = {"x": 0.5, "d": "2020-01-02", "s": {"k": True}, "n": None}
    assert read(tmp_path / "t[1].parquet")[0] == [Document("7", "é", ["a", "b"], None, others)]


@pytest.mark.parametrize("name", ["t.xml", "t.sgml"])
@pytest.mark.parametrize(
    ("around", "record"),
    [
        ('<?xml version="1.0"?>\n<all>{}</all>', "<doc><text>{0}</text><label>{1}</label></doc>"),
        ("{}", '<doc label="{1}">{0}</doc>'),
        ("<all>{}</all>", '<row text="{0}" label="{1}"/>'),
        ('<!DOCTYPE a SYSTEM "a.dtd"><a><t>T</t><b>{}</b></a>'.replace("b>", "list>"), '<r label="{1}"><p>{0}</p></r>'),
        ('<a xmlns="urn:x">{}</a>', "<r><label>{1}</label><body>{0}</body></r>"),
    ],
)
def test_every_shape_of_markup_gives_the_same_documents(tmp_path, name, around, record):
    content = around.format("\n".join(record.format(text.replace("&", "&amp;"), label) for text, label in ROWS))
    assert pairs(read_file(tmp_path, name, content)[0]) == ROWS


def test_records_take_the_attributes_of_their_group(tmp_path):
    group = '<set label="{}"><doc id="{}">one two</doc><doc id="{}">three four</doc></set>'
    documents, _ = read_file(tmp_path, "t.xml", f"<all>{group.format('x', 1, 2)}{group.format('y', 3, 4)}</all>")
    assert [(d.id, d.label) for d in documents] == [("1", "x"), ("2", "x"), ("3", "y"), ("4", "y")]


def test_elements_beside_the_records_are_named(tmp_path):
    content = "<all><doc>one two three</doc><note>four</note><doc>five six seven</doc><note>eight</note></all>"
    documents, summary = read_file(tmp_path, "t.xml", content)
    assert len(documents) == 2
    assert "Skipped t.xml: 2 <note> outside the <doc> records." in summary.lines()


def test_paragraphs_are_not_records(tmp_path):
    content = "<story><title>T</title><text><p>One <b>bo</b>ld</p><p>Two</p></text></story>"
    [document], _ = read_file(tmp_path, "t.xml", content)
    assert (document.text, document.columns) == ("One bold\nTwo", {"title": "T"})


def test_reuters_stories_have_topics_an_id_and_a_split(tmp_path):
    story = (
        '<REUTERS TOPICS="YES" LEWISSPLIT="{}" NEWID="{}"><TOPICS>{}</TOPICS><PLACES><D>usa</D></PLACES>\n'
        "<TEXT>&#2;\n<TITLE>A &lt;B></TITLE><BODY>It rained.\n&#3;</BODY></TEXT></REUTERS>\n"
    )
    content = story.format("TRAIN", 1, "<D>corn</D><D>oat</D>") + story.format("NOT-USED", 2, "")
    documents, _ = read_file(tmp_path, "r.sgm", content)
    assert [(d.id, d.label, d.fold) for d in documents] == [("1", ["corn", "oat"], "train"), ("2", [], None)]
    assert (documents[0].text, documents[0].columns["places"]) == ("A <B>\nIt rained.", ["usa"])


@pytest.mark.parametrize(
    ("name", "content", "message"),
    [
        ("t.json", '[{"text": "a"},\n{"text": "cut', "line 2: .*cut-off"),
        ("t.json", '[{"text": "a"}, {"body": "b"}]', "record 2: there is no “text”"),
        ("t.json", json.dumps({"a": RECORDS, "b": RECORDS}), "several arrays"),
        ("t.json", "[" * 100000, "nest 200 deep"),
        ("t.json", '[{"text": "a", "m": ' + "[" * 300 + "]" * 300 + "}]", "nest 200 deep"),
        ("t.json", '[["text", "label"], ["a b", "x"], ["c,", "d", "y"]]', "record 2: this row has 3 cells"),
        ("t.json", '{"columns": ["text", "label"], "data": [["c,", "d", "y"]]}', "record 1: this row has 3 cells"),
        ("t.xml", "<a>\n<r>one & two</r></a>", "line 2: .*well-formed"),
        ("t.xml", '<!DOCTYPE a [<!ENTITY e SYSTEM "other.txt">]><a><text>&e;</text></a>', "undefined entity"),
        ("t.sgml", "<doc>one</doc><doc>cut", "<doc> is never closed"),
        ("t.parquet", "PAR1", "as Parquet"),
        ("t.xlsx", "text,label", "as a workbook"),
    ],
    ids=lambda value: "",
)
def test_a_broken_file_is_refused_by_name(tmp_path, name, content, message):
    with pytest.raises(InputError, match=f"^{name}.*{message}"):
        read_file(tmp_path, name, content)


def test_a_declined_role_leaves_an_ordinary_column(tmp_path):
    content = '{"id": 1, "text": "a", "label": "x", "fold": 2}\n{"Text": "b", "label": "y"}'
    documents, summary = read_file(tmp_path, "t.jsonl", content, label_column="", id_column="", fold_column="")
    assert documents[0] == Document("t.jsonl:1", "a", None, None, {"id": 1, "label": "x", "fold": 2}, None, False)
    assert documents[1].columns == {"label": "y"}
    assert summary.tables[0].columns[:4] == ["id", "text", "label", "fold"]


def test_an_unclear_text_column_is_refused_with_the_columns(tmp_path):
    with pytest.raises(TextColumnError) as refusal:
        read_file(tmp_path, "t.json", '[{"a": "some words", "b": "other words"}]')
    assert refusal.value.columns == ["a", "b"]
