"""The values of workbooks and Parquet files arrive as they were stored."""

import os
import subprocess
import sys
import zipfile

import duckdb
import psutil
import pytest
import xlsxwriter

from dechaff.errors import InputError
from dechaff.formats.memory_estimate import MemoryEstimate
from importing import pairs, read


def workbook(path, fill, replacing=(b"", b"")):
    with xlsxwriter.Workbook(path) as book:
        sheet = book.add_worksheet("data")
        sheet.write_row(1, 1, ["text", "label"])
        sheet.write_row(2, 1, ["A fine text", "a"])
        fill(book, sheet)
    with zipfile.ZipFile(path) as archive:
        parts = {name: archive.read(name).replace(*replacing) for name in archive.namelist()}
    with zipfile.ZipFile(path, "w") as archive:
        for name, content in parts.items():
            archive.writestr(name, content)
    return path


def parquet(path, columns):
    duckdb.execute(f"COPY (SELECT {columns}) TO '{path}'")
    return path


@pytest.mark.parametrize(
    ("result", "text", "told"),
    [("#N/A", "#N/A", "Cells that"), ("#NAME?", None, "Formulas"), ("", None, "Formulas"), (0, None, "Formulas")],
)
def test_errors_and_formulas_with_no_result_are_kept_and_counted(tmp_path, result, text, told):
    def fill(book, sheet):
        sheet.write_formula("B4", "=) you & me", None, result)
        sheet.write("C4", "b")
        sheet.write_formula("B5", "=B3", None, "A fine text")

    documents, summary = read(workbook(tmp_path / "w.xlsx", fill))
    assert pairs(documents)[1:] == [(text or "=) you & me", "b"), ("A fine text", None)]
    assert summary.lines()[-1].startswith(told) and summary.lines()[-1].endswith("1, the first in w.xlsx/data, row 4.")


def test_a_last_row_that_is_only_a_formula_is_kept(tmp_path):
    path = workbook(tmp_path / "w.xlsx", lambda book, sheet: sheet.write_formula("B5", "=) alone", None, ""))
    assert pairs(read(path)[0])[1:] == [("=) alone", None)]


def test_a_number_too_large_for_its_time_format_is_refused_by_row(tmp_path):
    path = workbook(
        tmp_path / "w.xlsx", lambda b, sheet: sheet.write("D3", 1.6e9, b.add_format({"num_format": "[h]:mm"}))
    )
    with pytest.raises(InputError, match=r"^w\.xlsx/data, row 3: a number is too large"):
        read(path)


@pytest.mark.parametrize("dimension", [b"B2:CV990001", b"A1"])
def test_a_far_stray_cell_is_refused_whatever_size_the_sheet_claims(tmp_path, dimension):
    path = workbook(tmp_path / "w.xlsx", lambda book, sheet: sheet.write("CV990001", "x"), (b"B2:CV990001", dimension))
    with pytest.raises(InputError, match="reaches row 990,001 and column 100"):
        read(path)


def test_a_far_stray_cell_in_an_open_document_sheet_is_refused(tmp_path):
    cell = '<table:table-cell office:value-type="string"><text:p>text</text:p></table:table-cell>'
    rows = (
        f"<table:table-row>{cell}</table:table-row>"
        '<table:table-row table:number-rows-repeated="989999"><table:table-cell/></table:table-row>'
        f'<table:table-row><table:table-cell table:number-columns-repeated="99"/>{cell}</table:table-row>'
    )
    with zipfile.ZipFile(tmp_path / "w.ods", "w") as book:
        book.writestr("mimetype", "application/vnd.oasis.opendocument.spreadsheet")
        book.writestr("META-INF/manifest.xml", "<manifest:manifest/>")
        book.writestr("content.xml", f'<office:body><table:table table:name="a">{rows}</table:table></office:body>')
    with pytest.raises(InputError, match="reaches row 990,001 and column 100"):
        read(tmp_path / "w.ods")


def test_a_far_cell_that_is_only_formatted_is_no_obstacle(tmp_path):
    path = workbook(tmp_path / "w.xlsx", lambda book, sheet: sheet.write_blank("XFD990001", None, book.add_format()))
    assert pairs(read(path)[0]) == [("A fine text", "a")]


def test_an_encoding_for_a_workbook_is_said_to_be_unused(tmp_path):
    _, summary = read(workbook(tmp_path / "w.xlsx", lambda book, sheet: None), encoding="cp1250")
    assert "--encoding was not used" in summary.lines()[-1]


def test_parquet_values_are_neither_escaped_nor_rounded(tmp_path):
    columns = """encode('café "x"') AS text, [encode('é')] AS label, 0.1::FLOAT AS "it's", 1.5::DECIMAL(4, 2) AS small,
        {'exact': [12345678901234567.891::DECIMAL(20, 3)], 'none': NULL::STRUCT(a BLOB)} AS nested"""
    [document], _ = read(parquet(tmp_path / "t.parquet", columns))
    assert pairs([document]) == [('café "x"', ["é"])]
    assert document.columns == {"it's": 0.1, "small": 1.5, "nested": {"exact": ["12345678901234567.891"], "none": None}}


def test_parquet_text_that_is_not_utf8_is_refused(tmp_path):
    with pytest.raises(InputError, match="“text” holds bytes that are not UTF-8"):
        read(parquet(tmp_path / "t.parquet", r"'caf\xE9'::BLOB AS text"))


def test_parquet_columns_may_differ_only_in_letter_case(tmp_path):
    path = parquet(tmp_path / "t.parquet", "{'a': [1]} AS nested, 'Title' AS Qext, 'The body' AS text")
    path.write_bytes(path.read_bytes().replace(b"Qext", b"Text"))
    [document], _ = read(path)
    assert (document.text, document.columns) == ("The body", {"nested": {"a": [1]}, "Text": "Title"})


def test_parquet_times_do_not_depend_on_the_machines_zone(tmp_path):
    parquet(tmp_path / "t.parquet", "'words' AS text, TIMESTAMPTZ '2020-01-02 03:04:05+00' AS time")
    code = "from importing import read; import pathlib; print(read(pathlib.Path('.'))[0][0].columns['time'])"
    env = os.environ | {"TZ": "Asia/Tokyo", "PYTHONPATH": os.pathsep.join(sys.path)}
    assert subprocess.check_output([sys.executable, "-c", code], cwd=tmp_path, env=env).strip().endswith(b"03:04:05+00")


def test_an_import_goes_on_where_swap_cannot_be_measured(monkeypatch):
    def fail():
        raise RuntimeError("performance counters are disabled")

    monkeypatch.setattr(psutil, "swap_memory", fail)
    assert MemoryEstimate().fits(1000)


def test_milliseconds_are_remembered_as_milliseconds(tmp_path):
    duckdb.sql("SELECT 'So it goes' AS text, '2020-01-02 03:04:05.678'::TIMESTAMP_MS AS at").to_parquet(
        str(tmp_path / "t.parquet")
    )
    assert read(tmp_path)[1].forms()[0]["types"]["at"] == "TIMESTAMP_MS"
