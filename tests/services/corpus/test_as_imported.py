"""Records come back in their own shape, from `export` and from `apply`."""

import datetime
import json
import random

import duckdb
import pytest
import xlsxwriter
from python_calamine import CalamineWorkbook

from dechaff.errors import InputError
from dechaff.formats.options import ReadOptions
from dechaff.formats.writing import AS_IMPORTED
from dechaff.services.apply import apply_rules
from dechaff.services.corpus.corpora import Settings
from dechaff.services.corpus.export import export
from dechaff.services.corpus.importing import import_files
from dechaff.services.corpus.undo_import import preview_revert, revert_import
from dechaff.services.labelling.assign import give_label
from dechaff.services.review.decisions import decide
from dechaff.services.rules.rules import save_rules
from importing import read, write
from records import SHAPES, as_csv, as_jsonl, records, sentence, turn

FOOTER = " Sent from my own little telephone"


@pytest.fixture
def back(instance, tmp_path):
    """Import a file, decide on some passages, and give what `export` wrote. `apply` must write the same."""

    def round_trip(name, content=None, decisions=(), **options):
        path = (write(tmp_path, {name: content}) if content else tmp_path) / name
        corpus = name.replace(".", "-")
        import_files(instance, corpus, [path], Settings(min_length=3), ReadOptions(**options))
        for action, text in decisions:
            decide(instance, corpus, action, text=text, confirm=True)
        round_trip.notes = export(instance, corpus, out := tmp_path / f"out-{name}", as_imported=True)[0].notes
        (rules := tmp_path / "rules.json").write_bytes(save_rules(instance, corpus))
        apply_rules(rules, [path], tmp_path / "applied", as_imported=True, to_folder=True)
        assert (tmp_path / "applied" / name).read_bytes() == out.read_bytes()
        return out

    return round_trip


def spelt(text):
    """Tell 1 from 1.0 and from true, and keep the order of keys."""
    return [json.dumps(json.loads(line)) for line in text.split("\n") if line]


@pytest.mark.parametrize("shape", SHAPES)
def test_only_the_cuts_and_the_removed_records_differ(back, shape):
    rows = records(shape, footer=FOOTER)
    out = back("t.jsonl", as_jsonl(rows), [("noise", FOOTER.strip()), ("remove", sentence(7))])
    expected = as_jsonl(rows[:3] + rows[4:]).replace(FOOTER, " ")
    assert spelt(out.read_text().replace("  No.", " No.")) == spelt(expected.replace("  No.", " No."))
    assert ("answer_start" in " ".join(back.notes)) == (shape == "squad")


def _value(rng, depth=0):
    plain = [None, True, 0, -7, 1.0, 2.5e-9, 2**70, float("nan"), "", " 007 ", 'é"\\u0000\n\u2028😀', "[{", [], {}]
    if depth < 3 and rng.random() < 0.3:
        inner = [_value(rng, depth + 1) for _ in range(rng.randrange(4))]
        return inner if rng.random() < 0.5 else dict(zip(["b", "a.b", ""], inner, strict=False))
    return rng.choice(plain)


def _record(rng, number, texts):
    def text():
        return rng.choice([None, "", " \n", *(f' {sentence(rng.random())}\r\n"\\u0000" é' for _ in range(9))])

    turns = [turn("user", text()), turn("assistant", rng.choice([text(), [{"text": text()}, {"image": 1}]]))]
    own = {"text": text(), "title": text(), "data": {"body": text(), "n": _value(rng)}, "messages": turns}
    values = [(name, own[name]) for name in (each.partition(".")[0] for each in texts)]
    values += [("id", rng.choice([number, f"n{number}", number + 2**70]))]
    optional = [
        ("label", rng.choice([1, 1.0, "1", " Spam", "spam", None])),
        ("fields", _value(rng)),
        ("x", _value(rng)),
    ]
    values += [pair for pair in optional if rng.random() < 0.8]
    return dict(rng.sample(values, len(values)))


@pytest.mark.parametrize("seed", range(8))
def test_with_no_decision_any_records_come_back_equal(back, seed):
    rng = random.Random(seed)
    texts = [["text"], ["data.body"], ["messages.content"], ["title", "data.body", "messages"]][seed % 4]
    rows = [_record(rng, number, texts) for number in range(150)]
    if seed < 4:
        assert spelt(back("t.jsonl", as_jsonl(rows), text_column=texts).read_text()) == spelt(as_jsonl(rows))
    else:
        content = json.dumps({"about": _value(rng) or 1, "rows": rows, "end": [1]}, indent=1)
        assert json.dumps(json.loads(back("t.json", content, text_column=texts).read_text()), indent=1) == content


@pytest.mark.parametrize(
    "value",
    [
        [sentence(1), sentence(2)],
        {"text": sentence(1), "n": 1},
        {"b": {"text": sentence(1)}, "a": {"text": sentence(2)}},
        {"result": {"total": 1, "items": [{"text": sentence(1)}]}},
    ],
)
def test_a_json_file_keeps_its_layout(back, value):
    assert json.dumps(json.loads(back("t.json", json.dumps(value)).read_text())) == json.dumps(value)


@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("t.csv", b',Text,LABEL,n\n0,"a, ""b""\rc",1.0,007\n1,=So it goes, spam ,\n'),
        ("t.csv", "\ufefftext;label\r\nÉté, déjà;a\r\nNon;b\r\n".encode()),
        ("t.csv", "text,label\nUn été très chaud à Genève,a\nLe café était déjà froid,b\n".encode("cp1252")),
        ("t.tsv", "".join(f'{"ab"[n % 2]}\t"So" {sentence(n)}\n' for n in range(9)).encode()),
        ("t.csv", as_csv(records("messages")).encode()),
        ("t.csv", as_csv(records("sharegpt"), repr).encode()),
    ],
    ids=["unnamed", "marked", "cp1252", "headless", "json cells", "python cells"],
)
def test_a_delimited_table_comes_back_byte_for_byte(back, name, content):
    assert back(name, content).read_bytes() == content


def test_a_chat_in_a_cell_is_cut_inside_its_turns(back):
    out = back("t.csv", as_csv(records("sharegpt", footer=FOOTER), repr), [("noise", FOOTER.strip())])
    assert out.read_bytes() == as_csv(records("sharegpt", footer=" "), repr).encode()


def test_parquet_keeps_its_types_and_metadata(back, tmp_path):
    path = tmp_path / "t.parquet"
    duckdb.execute(
        r"""COPY (SELECT n::TINYINT AS id, encode('So é \ it goes ' || n) AS text, (n % 2)::UINTEGER AS label,
        ['0.1', 'nan']::FLOAT[] AS vector, 12.30::DECIMAL(6, 2) AS price,
        1.5::DECIMAL(30, 20) AS exact, NULL::INT AS no,
        DATE '2020-01-02' AS day, TIMESTAMPTZ '2020-01-02 03:04:05.678+01' AS at, MAP {1: 'a'} AS map,
        '2020-01-02 03:04:05.123456789'::TIMESTAMP_NS AS fine,
        [{'bytes': '\xFF\x00'::BLOB, 'more': '\x00'::BLOB}] AS image
        FROM range(5) AS t(n)) TO $path (KV_METADATA {huggingface: $names})""",
        {"path": str(path), "names": '{"info": {"features": {"label": {"names": ["it\'s", "b"]}}}}'},
    )
    out = back("t.parquet")
    for query in (
        "DESCRIBE FROM '{}'",
        "SELECT t::VARCHAR FROM '{}' t",
        "SELECT key, value FROM parquet_kv_metadata('{}')",
    ):
        assert duckdb.sql(query.format(out)).fetchall() == duckdb.sql(query.format(path)).fetchall()


def test_a_workbook_keeps_its_numbers_dates_and_sheet(back, tmp_path):
    rows = [["ID", "text", "label", "seen", "when"]]
    rows += [[n, sentence(n), ["007", 7.5][n % 2], n > 1, datetime.date(2020, 1, n + 1)] for n in range(4)]
    with xlsxwriter.Workbook(tmp_path / "t.xlsx", {"default_date_format": "dd/mm/yy"}) as book:
        sheet = book.add_worksheet("Tickets")
        for line, row in enumerate(rows):
            sheet.write_row(line, 0, row)
    assert (
        CalamineWorkbook.from_path(back("t.xlsx")).get_sheet_by_name("Tickets", load_merged_cells=False).to_python()
        == rows
    )


def test_labels_are_those_of_the_rows_that_remain_after_an_import_is_taken_back(instance, tmp_path):
    rows = [[{"id": 1, "text": sentence(1), "label": label}] for label in "ab"]
    write(tmp_path, {"0.jsonl": as_jsonl(rows[0]), "1.jsonl": as_jsonl(rows[1])})
    first, _ = (import_files(instance, "c", [tmp_path / f"{n}.jsonl"]).id for n in range(2))
    notes = export(instance, "c", out := tmp_path / "out.jsonl", as_imported=True)[0].notes
    assert (spelt(out.read_text()), notes[0][:14]) == (spelt(as_jsonl(rows[0])), "Left out 1 row")
    revert_import(instance, "c", first, preview_revert(instance, "c", first).losses.token)
    export(instance, "c", out, as_imported=True)
    assert spelt(out.read_text()) == spelt(as_jsonl(rows[1]))


def test_a_label_given_here_is_not_written_and_that_is_said(instance, tmp_path):
    import_files(instance, "c", [write(tmp_path, {"t.jsonl": as_jsonl(records("nli"))}) / "t.jsonl"])
    give_label(instance, "c", "t.jsonl:1", ["2"], asked="random")
    [note] = export(instance, "c", out := tmp_path / "out.jsonl", as_imported=True)[0].notes
    assert "the new label of 1 document is not in this file" in note
    assert spelt(out.read_text()) == spelt(as_jsonl(records("nli")))


def test_an_ordinary_export_keeps_its_list_of_fields_true(back, instance, tmp_path):
    rows = [{"premise": sentence(n) + FOOTER, "hypothesis": sentence(-n)} for n in range(1, 9)]
    import_files(instance, "c", [write(tmp_path, {"first.jsonl": as_jsonl(rows)}) / "first.jsonl"])
    export(instance, "c", tmp_path / "t.csv")
    assert read(back("t.csv", None, [("noise", FOOTER.strip())]))[0][0].texts == [sentence(1) + " ", sentence(-1)]


@pytest.mark.parametrize("suffix", AS_IMPORTED)
def test_any_format_takes_the_records_or_none(instance, tmp_path, suffix):
    content = "".join(f"__label__a ={sentence(n)}{FOOTER}\n" for n in range(3))
    import_files(instance, "c", [write(tmp_path, {"t.txt": content}) / "t.txt"])
    written = export(instance, "c", out := tmp_path / f"out.{suffix}", as_imported=True)[0]
    assert "does not write XML, mail, crawls or lines" in written.notes[-1]
    assert read(out)[0][0].text == "'" * (suffix in ("csv", "tsv")) + f"={sentence(0)}{FOOTER}"
    decide(instance, "c", "remove", text=FOOTER.strip(), confirm=True)
    assert (export(instance, "c", out, as_imported=True)[0].documents, read(out)[0]) == (0, [])


def test_what_has_no_record_is_refused_and_nothing_is_written(instance, tmp_path):
    folder, out = write(tmp_path / "in", {"ham/1.txt": "So it goes", "spam/2.txt": "Buy"}), tmp_path / "out.jsonl"
    import_files(instance, "c", [folder])
    (rules := tmp_path / "rules.json").write_bytes(save_rules(instance, "c"))
    with pytest.raises(InputError, match=r"“ham/1\.txt” is a whole file or a message"):
        export(instance, "c", out, as_imported=True)
    with pytest.raises(InputError, match=r"“ham/1\.txt” is a whole file or a message"):
        apply_rules(rules, [folder], out, as_imported=True)
    with pytest.raises(InputError, match="cannot have --cuts"):
        export(instance, "c", out, as_imported=True, cuts=True)
    with pytest.raises(InputError, match="or add --as-imported"):
        export(instance, "c", tmp_path / "out.json")
    assert not out.exists()


def test_one_side_has_only_the_columns_and_separator_of_its_own_file(instance, tmp_path):
    sides = {"train": f"text;topic\n{sentence(1)};a\n{sentence(2)};b\n", "test": f"id,text\n7,{sentence(3)}\n"}
    write(tmp_path, {f"{side}.csv": content for side, content in sides.items()})
    import_files(instance, "c", [tmp_path / f"{side}.csv" for side in sides])
    for side, content in sides.items():
        written, _ = export(instance, "c", tmp_path / "out.csv", as_imported=True, side=side)
        assert ((tmp_path / "out.csv").read_text(), written.notes) == (content, [])
    assert "2 tables are together" in export(instance, "c", tmp_path / "out.csv", as_imported=True)[0].notes[-1]
