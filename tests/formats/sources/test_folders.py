import json
import os
import subprocess
import sys

import pytest

from dechaff.errors import InputError
from importing import read, read_file, write

PAGE = "<html><body><p>One <b>bold</b></p><script>x()</script><p>Two"


def named(documents):
    return [(document.id, document.label) for document in documents]


def test_ids_are_paths_inside_and_labels_are_folders(tmp_path):
    files = ["pos/2.txt", "pos/1", "neg/deep/1.txt", "loose.txt", "README.md", ".git/config", "pos/.DS_Store"]
    documents, summary = read(write(tmp_path, dict.fromkeys(files, "same\r\n")))
    assert named(documents) == [("loose.txt", None), ("neg/deep/1.txt", "deep"), ("pos/1", "pos"), ("pos/2.txt", "pos")]
    assert {document.text for document in documents} == {"same\r\n"}
    assert [skip.file for skip in summary.skipped] == [".git", "README.md", "pos/.DS_Store"]


def test_class_folders_may_be_given_side_by_side_or_one_at_a_time(tmp_path):
    write(tmp_path, {"pos/1.txt": "a", "neg/1.txt": "b", "README": "c"})
    assert named(read(*sorted(tmp_path.iterdir()))[0]) == [("neg/1.txt", "neg"), ("pos/1.txt", "pos")]
    assert named(read(tmp_path / "pos")[0]) == [("1.txt", "pos")]


def test_each_file_is_decoded_as_its_writer_meant(tmp_path):
    documents, summary = read(write(tmp_path, {"a.txt": "nice 🙂 día", "b.txt": b"caf\xe9"}))
    assert [document.text for document in documents] == ["nice 🙂 día", "café"]
    assert summary.lines() == [
        "Read 1 file as utf-8, for example “nice 🙂 día”.",
        "Read 1 file as cp1252, for example “café”.",
    ]


def test_what_cannot_be_read_is_skipped_and_named_without_its_path(tmp_path):
    write(tmp_path, {"a/good.txt": "fine", "a/binary": bytes(range(256)) * 8, "a/paper.pdf": "%PDF"})
    (tmp_path / "a/loop").symlink_to(tmp_path)
    (tmp_path / "a/self").symlink_to(tmp_path / "a/self")
    (tmp_path / "a/gone.txt").symlink_to(tmp_path / "nowhere")
    documents, summary = read(tmp_path)
    assert named(documents) == [("a/good.txt", "a")]
    assert {skip.file for skip in summary.skipped} == {"a/binary", "a/paper.pdf", "a/loop/", "a/self", "a/gone.txt"}
    assert tmp_path.name not in json.dumps(summary.as_json())


@pytest.mark.skipif(sys.platform != "linux", reason="other systems refuse such a name")
def test_a_file_name_that_is_not_text_is_made_storable(tmp_path):
    documents, summary = read(write(tmp_path, {os.fsdecode(b"caf\xe9/1.txt"): "a"}))
    assert named(documents) == [("caf\ufffd/1.txt", "caf\ufffd")]
    assert summary.replaced_characters == 1


def test_the_summary_stays_short_when_much_is_skipped(tmp_path):
    _, summary = read(write(tmp_path, {f"{n}.png": "" for n in range(1200)}))
    assert len(summary.lines()) == 11
    assert summary.lines()[-1] == "Skipped 1,190 more."


@pytest.mark.parametrize("name", ["p.HTM", "p", "p.php"])
def test_a_page_becomes_text_and_keeps_its_source(tmp_path, name):
    [document], _ = read_file(tmp_path, name, PAGE)
    assert (document.text, document.source) == ("One bold\n\nTwo", PAGE)
    [document], _ = read_file(tmp_path, name, PAGE, simple_html=True)
    assert document.text == "<p>One <b>bold</b></p>\n\n<p>Two</p>"


def test_a_missing_path_is_refused(tmp_path):
    with pytest.raises(InputError, match=r"^nothing\.csv: there is no such"):
        read(tmp_path / "nothing.csv")


def test_heavy_libraries_wait_for_a_file_that_needs_them():
    code = "import sys, dechaff.formats.reading, dechaff.formats.readers.jsonl; print(*sys.modules)"
    loaded = subprocess.check_output([sys.executable, "-c", code], text=True).split()
    assert {"duckdb", "bs4", "selectolax"}.isdisjoint(loaded)
