"""What is worked out where a file does not say: headers, labels, splits, and what tables tell about each other."""

import io
import json
import zipfile

import orjson
import pytest
import xlsxwriter

from dechaff.errors import InputError
from importing import pairs, read, read_file, write

ROWS = [(f"Film number {n} was shown", ("positive", "negative")[n % 2]) for n in range(6)]
BODY = "".join(f"{text},{label}\n" for text, label in ROWS)


@pytest.mark.parametrize("header", ["review,sentiment", "Kritik,Urteil"])
@pytest.mark.parametrize("short", [[("Fine", "positive")], [("So so", "positive"), ("Dull", "negative")]])
def test_tables_with_one_header_share_one_choice(tmp_path, header, short):
    test = "".join(f"{text},{label}\n" for text, label in short)
    write(tmp_path, {"train.csv": f"{header}\n{BODY}", "test.csv": f"{header.upper()}\n{test}"})
    assert pairs(read(tmp_path)[0]) == short + ROWS


def test_sheets_with_one_header_share_one_choice(tmp_path):
    with xlsxwriter.Workbook(tmp_path / "b.xlsx") as book:
        for rows in ([("Fine", "positive")], ROWS):
            sheet = book.add_worksheet()
            for number, row in enumerate([("Kritik", "Urteil"), *rows]):
                sheet.write_row(number, 0, row)
    assert pairs(read(tmp_path)[0]) == [("Fine", "positive"), *ROWS]


def test_files_of_one_class_each_show_the_label_and_their_row_numbers_are_none(tmp_path):
    for kind in "ab":
        rows = [{"n": n, "words": f"text {n} of {kind}", "kind": kind} for n in range(5)]
        write(tmp_path, {f"{kind}.jsonl": "\n".join(map(json.dumps, rows))})
    assert [d.label for d in read(tmp_path)[0]] == list("aaaaabbbbb")


def test_tables_with_no_header_keep_their_own_order(tmp_path):
    write(tmp_path, {"a.csv": BODY, "b.csv": "".join(f"{label},{text}\n" for text, label in ROWS)})
    assert pairs(read(tmp_path)[0]) == ROWS * 2


@pytest.mark.parametrize("name", ["sentiment", "Class", "news_category", "target"])
def test_a_label_by_name_need_not_recur(tmp_path, name):
    assert pairs(read_file(tmp_path, "t.csv", f"review,{name}\nFine,a\n")[0]) == [("Fine", "a")]


@pytest.mark.parametrize("options", [{}, {"text_column": "review", "label_column": "target"}])
@pytest.mark.parametrize("form", ["id,target\n7,0\n8,0\n", "qid,prediction\n0a1f,0\n9c2e,0\n"])
def test_a_contest_folder_is_read_without_its_form(tmp_path, form, options):
    files = {"train.csv": "review,target\n" + BODY, "test.csv": "review\nNot seen yet\n", "sample_submission.csv": form}
    documents, summary = read(write(tmp_path, files), **options)
    assert pairs(documents) == [("Not seen yet", None), *ROWS]
    assert [skip.file for skip in summary.skipped] == ["sample_submission.csv"]
    assert sorted(origin.name for origin in summary.digests.values()) == ["test.csv", "train.csv"]


def test_tables_that_all_lack_text_are_refused(tmp_path):
    with pytest.raises(InputError, match="no column holds text"):
        read(write(tmp_path, {"a.csv": "id,target\n1,0\n", "b.csv": "id,target\n2,0\n"}))


@pytest.mark.parametrize("header", ["review", "Customer feedback"])
@pytest.mark.parametrize("texts", [["Good, really good", "Bad, very bad", "Fine, I guess"], ["Too slow", "Fine by me"]])
def test_one_named_column_keeps_its_texts_whole(tmp_path, header, texts):
    assert [d.text for d in read_file(tmp_path, "t.csv", "\n".join([header, *texts]))[0]] == texts


@pytest.mark.parametrize("top", ["", "Kritik\n"])
def test_sentences_with_one_comma_each_are_not_split_on_a_guess(tmp_path, top):
    with pytest.raises(InputError, match=r"unclear whether “,” separates cells.*--delimiter none"):
        read_file(tmp_path, "t.csv", top + "Good, really good\nBad, very bad\nFine, I guess\n")


@pytest.mark.parametrize(
    ("header", "row"),
    [
        (",0,1", "{0},{1},{2}"),
        ("0,1", "{1},{2}"),
        ('"text" "label"', '"{0}" "{1}" "{2}"'),
        ('"V1" "V2"', '"{1}" "{2}"'),
        ('"V1","V2"', '"{0}","{1}","{2}"'),
        ("text\tlabel", "{0}\t{1}\t{2}"),
    ],
)
def test_what_pandas_and_r_write_by_default_is_read(tmp_path, header, row):
    content = "\n".join([header, *(row.format(n, *cells) for n, cells in enumerate(ROWS, 1))])
    assert pairs(read_file(tmp_path, "t.csv", content)[0]) == ROWS


def test_r_escapes_quotes_with_a_backslash(tmp_path):
    content = '"text" "label"\n"1" "Say \\"no\\" to it" "a"\n"2" "Fine, I guess" "b"\n'
    assert pairs(read_file(tmp_path, "t.csv", content)[0]) == [('Say "no" to it', "a"), ("Fine, I guess", "b")]


@pytest.mark.parametrize("first", ["Excellent,good", "excellent,good", "i did not like it much,meh"])
def test_a_first_row_with_a_label_of_its_own_is_a_document(tmp_path, first):
    assert pairs(read_file(tmp_path, "t.csv", f"{first}\n{BODY}")[0]) == [tuple(first.split(",")), *ROWS]


def test_a_first_row_that_could_be_either_is_refused_and_both_cures_work(tmp_path):
    content = "Blurb,shelf\n" + BODY
    with pytest.raises(InputError, match=r"^t\.csv: .*a header or a document"):
        read_file(tmp_path, "t.csv", content)
    assert pairs(read_file(tmp_path, "t.csv", content, text_column="Blurb")[0]) == ROWS
    assert len(read_file(tmp_path, "t.csv", "text,label\n" + content)[0]) == len(ROWS) + 1


@pytest.mark.parametrize("sides", [("train", "test"), ("train", "dev", "test"), ("train", "validation")])
@pytest.mark.parametrize("labelled", [True, False])
def test_a_column_of_sides_is_no_label(tmp_path, sides, labelled):
    column = sides * (6 // len(sides))
    rows = [f"{text},{side},{label * labelled}" for (text, label), side in zip(ROWS, column, strict=True)]
    documents, _ = read_file(tmp_path, "t.csv", "\n".join(["text,set,kind", *rows]))
    assert [d.label for d in documents] == [label if labelled else None for _, label in ROWS]
    assert tuple(d.fold for d in documents) == (column if "test" in sides else (None,) * 6)


@pytest.mark.parametrize("name", ["r.jsonl", "r.json"])
@pytest.mark.parametrize("number", [2**64, -(2**63) - 1, 10**400, 2**64 - 1, -(2**63)], ids=lambda n: str(n)[:22])
def test_a_number_past_64_bits_keeps_its_digits(tmp_path, name, number):
    kept = number if -(2**63) <= number < 2**64 else str(number)
    for shape in (lambda n: n, lambda n: {"k": [n]}):
        [document], _ = read_file(tmp_path, name, json.dumps({"text": "a", "hash": shape(number)}))
        assert orjson.loads(orjson.dumps(document.columns)) == {"hash": shape(kept)}


@pytest.mark.parametrize(
    ("name", "inner"), [("cl (1)", "pos/"), ("old_cl-2024", "pos/"), ("cl (1)", ""), ("cl copy", "")]
)
def test_a_renamed_archive_gives_what_its_folder_gives(tmp_path, name, inner):
    with zipfile.ZipFile(packed := io.BytesIO(), "w") as archive:
        archive.writestr(f"cl/{inner}1.txt", "good")
    write(tmp_path, {f"cl/{inner}1.txt": "good"})
    assert read_file(tmp_path, f"{name}.zip", packed.getvalue())[0] == read(tmp_path / "cl")[0]


def test_a_mailbox_counts_as_one_file(tmp_path):
    message = (
        "From a@b.example Mon Jan  1 10:00:00 2024\nSubject: {0}\nContent-Type: text/plain; charset=utf-8\n\n{0}\n\n"
    )
    _, summary = read_file(tmp_path, "m.mbox", message.format("naïve café") + message.format("plain"))
    assert {name: each.files for name, each in summary.encodings.items()} == {"utf-8": 1}
