import bz2
import gzip
import io
import lzma
import random
import struct
import tarfile
import tempfile
import zipfile
import zlib
from collections import Counter
from contextlib import ExitStack
from pathlib import Path

import pytest

from dechaff.errors import InputError
from dechaff.formats import limits
from dechaff.formats.options import ReadOptions
from dechaff.formats.reading import read_documents
from dechaff.formats.sources import archives
from dechaff.formats.sources.archives import File, Unpacker, zstd
from dechaff.formats.summary import ReadSummary
from importing import pairs, read, read_file, write

CORPORA = Path(__file__).resolve().parents[4] / "shared" / "corpora"
FILES = {"pos/1.txt": b"good", "pos/caf\u00e9": b"fine", "neg/1.txt": b"bad", "README": b"x", "neg/.DS_Store": b"x"}


def zipped(files):
    out = io.BytesIO()
    with zipfile.ZipFile(out, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, content in files.items():
            archive.writestr(name, content)
    return out.getvalue()


def tarred(files, compression="", links=()):
    if compression == "zst":
        return zstd.compress(tarred(files, links=links))
    out = io.BytesIO()
    with tarfile.open(fileobj=out, mode=f"w:{compression}") as archive:
        for name, content in files.items():
            entry = tarfile.TarInfo(name)
            entry.size = len(content)
            archive.addfile(entry, io.BytesIO(content))
        for name, kind, target in links:
            entry = tarfile.TarInfo(name)
            entry.type, entry.linkname = kind, target
            archive.addfile(entry)
    return out.getvalue()


def placed(folder, *names):
    return [(d.id, d.label, d.fold) for d in read(write(folder, dict.fromkeys(names, "words")))[0]]


@pytest.fixture
def scratch(tmp_path, monkeypatch):
    (tmp_path / "scratch").mkdir()
    monkeypatch.setattr(tempfile, "tempdir", str(tmp_path / "scratch"))
    return tmp_path / "scratch"


@pytest.mark.parametrize("wrapper", ["", "./", "c/"])
@pytest.mark.parametrize("suffix", ["ZIP", "tar", "tar.gz", "tar.bz2", "tar.xz", "tar.zst"])
def test_an_archive_gives_what_its_folder_gives(tmp_path, suffix, wrapper):
    files = {wrapper + name: content for name, content in FILES.items()} | {"__MACOSX/pos/._1.txt": b"x"}
    content = zipped(files) if suffix == "ZIP" else tarred(files, suffix[4:])
    documents, _ = read_file(tmp_path, f"c.{suffix}", content)
    assert len(documents) == 3
    assert documents == read(write(tmp_path / "c", FILES))[0]


def test_archives_inside_archives_are_their_folders(tmp_path):
    inner = {"pos.zip": zipped({"1.txt": "good"}), "neg.tgz": tarred({"neg/1.txt.gz": gzip.compress(b"bad")}, "gz")}
    documents, _ = read_file(tmp_path, "c.zip", zipped(inner))
    assert [(d.id, d.text, d.label) for d in documents] == [("neg/1.txt", "bad", "neg"), ("pos/1.txt", "good", "pos")]


@pytest.mark.parametrize(("suffix", "module"), [("gz", gzip), ("bz2", bz2), ("xz", lzma), ("zst", zstd)])
def test_a_compressed_table_is_that_table(tmp_path, suffix, module):
    [document], _ = read_file(tmp_path, f"t.jsonl.{suffix}", module.compress(b'{"text": "a"}'))
    assert (document.id, document.text, document.label) == ("t.jsonl:1", "a", None)


def test_names_from_other_systems_are_read_as_typed(tmp_path):
    content = zipped({"pos\\cafXX.txt": "a", "neg\\1.txt": "b"}).replace(b"XX", "é".encode())
    assert [d.id for d in read_file(tmp_path, "c.zip", content)[0]] == ["neg/1.txt", "pos/café.txt"]


def test_an_archive_neither_writes_nor_reads_outside_its_folder(tmp_path, scratch):
    write(tmp_path, {"private.txt": "private"})
    files = {"a/1.txt": b"one", "../out.txt": b"x", str(tmp_path / "absolute.txt"): b"x", "C:/out.txt": b"x"}
    links = [
        ("a/soft.txt", tarfile.SYMTYPE, str(tmp_path / "private.txt")),
        ("a/hard.txt", tarfile.LNKTYPE, str(tmp_path / "private.txt")),
        ("a/2.txt", tarfile.LNKTYPE, "a/1.txt"),
    ]
    documents, summary = read(write(tmp_path, {"c.tar": tarred(files, links=links)}) / "c.tar")
    assert [(d.id, d.text) for d in documents] == [("a/1.txt", "one"), ("a/2.txt", "one")]
    assert summary.skipped_count == 5
    assert read_file(tmp_path, "c.zip", zipped(files))[1].skipped_count == 3
    assert {path.name for path in tmp_path.rglob("*")} == {"private.txt", "c.tar", "c.zip", "scratch"}


def test_closing_early_deletes_what_was_unpacked(tmp_path, scratch):
    stream = read_documents([write(tmp_path, {"c.zip": zipped(FILES)}) / "c.zip"], ReadOptions(), ReadSummary())
    next(stream)
    assert list(scratch.iterdir())
    stream.close()
    assert not list(scratch.iterdir())


def nested(depth):
    return zipped({"a.zip": nested(depth - 1)} if depth > 1 else {"a.txt": "a"})


@pytest.mark.parametrize(
    ("name", "content", "message"),
    [
        ("c.zip", zipped({"a.txt": bytes(2_000_000)}), "unpacks to too much"),
        ("c.txt.gz", gzip.compress(bytes(2_000_000)), "unpacks to too much"),
        ("c.tgz", tarred({"a.txt": bytes(2_000_000)}, "gz"), "unpacks to too much"),
        ("c.zip", zipped({f"{n}.txt": "" for n in range(101)}), "100 files"),
        ("c.zip", nested(6), "nest 5 deep"),
        ("c.zip", zipped({"a/" * 2000 + "a.txt": "a"}), "nest 64 deep"),
        ("c.zip", zipped(FILES)[:-30], "cut off"),
        ("c.tar.gz", tarred(FILES, "gz")[:-30], "cut off"),
        ("c.tar", tarred(FILES)[:1024], "cut off"),
        ("c.gz", b"plain", "not what its name says"),
        ("c.txt.zst", zstd.compress(bytes(2_000_000)), "unpacks to too much"),
        ("c.txt.zst", zstd.compress(b"one") + zstd.compress(b"two")[:-1], "cut off"),
        ("c.tar.zst", tarred(FILES, "zst")[:-3], "cut off"),
        ("c.zst", b"plain", "not what its name says"),
        ("c.txt", "a" * 1001, "1,000 characters"),
        ("c.txt", "a" * 5000, "1,000 characters"),
        ("c.csv", "text\n" + "a" * 1001, "1,000 characters"),
        ("c.html", "<div>" * 200_000, None),
        ("c.eml", "Content-Type: text/html\n\n" + "<ul><li>" * 100_000, "nest 5,000 deep"),
        ("c.xml", "<a>" * 5000 + "</a>" * 5000, "nest 200 deep"),
    ],
    ids=lambda value: "",
)
def test_what_is_broken_or_past_a_limit_is_refused_by_name(tmp_path, scratch, monkeypatch, name, content, message):
    monkeypatch.setattr(limits, "FREELY_UNPACKED_BYTES", 1_000_000)
    monkeypatch.setattr(limits, "FILES", 100)
    if message:
        monkeypatch.setattr(limits, "DOCUMENT_CHARACTERS", 1000)
    with pytest.raises(InputError, match=f"^{name}.*{message or 'nest 5,000 deep'}"):
        read_file(tmp_path, name, content)
    assert not list(scratch.iterdir())


def test_a_long_page_with_unclosed_tags_is_not_too_deep(tmp_path):
    [document], _ = read_file(tmp_path, "p.html", "<table>" + "<tr><td><font size=2>x<br><td><p>y" * 6000)
    assert document.text.count("x") == 6000


@pytest.mark.parametrize(
    "expected",
    [
        [("Test/b/1", "b", "test"), ("Train/a/1", "a", "train"), ("dev/a/1", "a", None)],
        [("x-test/1", None, "test"), ("x-train/a/1", "a", "train")],
        [
            ("a/test/1", "a", "test"),
            ("a/train/1", "a", "train"),
            ("b/test/1", "b", "test"),
            ("b/train/1", "b", "train"),
        ],
        [("w/test/1", None, "test"), ("w/train/1", None, "train")],
        [("bus/1", "bus", None), ("train/1", "train", None)],
        [("alt.test/1", "alt.test", None), ("rec.train/1", "rec.train", None)],
        [("a/txt/1", "a", None), ("b/txt/1", "b", None)],
    ],
    ids=lambda expected: expected[0][0],
)
def test_folders_give_the_label_and_the_split(tmp_path, expected):
    assert placed(tmp_path, *(name for name, _, _ in expected)) == expected


def test_tables_named_for_train_and_test_are_the_split(tmp_path):
    write(tmp_path, {"train.jsonl": '{"text": "a"}', "test.jsonl": '{"text": "b"}'})
    assert [(d.text, d.fold) for d in read(tmp_path)[0]] == [("b", "test"), ("a", "train")]
    assert {d.fold for d in read(tmp_path, fold_column="")[0]} == {None}


def test_texts_beside_pages_are_skipped_only_if_taken_from_them(tmp_path):
    write(tmp_path, {"a/1.html": "<p>Some words here<p>Menu", "b/1.txt": "Some words here"})
    assert pairs(read(tmp_path)[0]) == [("Some words here\n\nMenu", "a")]
    assert len(read(write(tmp_path, {"b/1.txt": "Quite another text"}))[0]) == 2


@pytest.mark.parametrize(
    ("name", "count", "labels", "folds"),
    [
        ("20news-bydate", 18846, 20, {"train": 11314, "test": 7532}),
        ("bbc-news", 2225, 5, {}),
        ("polarity-v2", 2000, 2, {}),
        ("reuters21578", 21578, 120, {"train": 14668, "test": 6188}),
        ("sms-spam", 5574, 2, {}),
        ("waimai", 11987, 2, {}),
        ("scale-v1", 5006, 4, {}),
        ("big9-2005", 90, 1, {}),
        ("big9-2013", 90, 1, {}),
        ("cleanportaleval", 71, 1, {}),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_published_archive_gives_its_published_count(name, count, labels, folds):
    if not CORPORA.exists():
        pytest.skip("the public corpora are not beside this checkout")
    documents, _ = read(CORPORA / f"{name}.tar.gz")
    assert len({d.id for d in documents}) == len(documents) == count
    assert len({each for d in documents for each in (d.label if isinstance(d.label, list) else [d.label])}) == labels
    assert Counter(d.fold for d in documents if d.fold) == folds


THREE = {f"a/{number}.txt": b"words" for number in range(3)}


@pytest.mark.parametrize("compression", ["", "gz", "xz", "zst"])
def test_tars_that_were_joined_are_read_whole(tmp_path, compression):
    content = tarred(THREE, compression) + tarred({"b/9.txt": b"more"}, compression)
    assert [d.id for d in read_file(tmp_path, "all.tar", content)[0]] == [*THREE, "b/9.txt"]


@pytest.mark.parametrize(
    "harm",
    [
        lambda data: data[:1024] + b"x" * 512 + data[1536:],
        lambda data: data[:1024] + bytes(512) + data[1536:],
        lambda data: data[:1024],
        lambda data: data + data[:700],
    ],
    ids=["damaged header", "blank header", "cut between files", "second one cut"],
)
def test_a_tar_that_would_give_only_some_files_is_refused(tmp_path, harm):
    with pytest.raises(InputError, match="damaged"):
        read_file(tmp_path, "all.tar", harm(tarred(THREE)))


def test_zips_that_were_joined_are_refused(tmp_path):
    with pytest.raises(InputError, match="damaged"):
        read_file(tmp_path, "all.zip", zipped(THREE) + zipped({"b/9.txt": b"more"}))


def zipped_on_windows(names, code_page, *, unicode_path=False):
    """Python writes only ASCII names unmarked, so each is a placeholder of its length at first."""
    out, raw = io.BytesIO(), [name.encode(code_page, "replace") for name in names]
    with zipfile.ZipFile(out, "w") as archive:
        for number, name in enumerate(names):
            entry = zipfile.ZipInfo("QZJ"[number] * len(raw[number]))
            if unicode_path:
                entry.extra = struct.pack("<HHBI", 0x7075, len(name.encode()) + 5, 1, zlib.crc32(raw[number]))
                entry.extra += name.encode()
            archive.writestr(entry, "words")
    content = out.getvalue()
    for number, name in enumerate(raw):
        content = content.replace("QZJ"[number].encode() * len(name), name)
    return content


@pytest.mark.parametrize(
    ("code_page", "labels", "unicode_path"),
    [
        ("cp850", ["Educação", "Política", "Saúde"], False),
        ("cp437", ["Größe", "Qualität"], False),
        ("cp866", ["плохие", "хорошие"], False),
        ("cp852", ["złe książki", "świetne powieści"], False),
        ("gbk", ["体育新闻", "财经报道"], False),
        ("cp932", ["スポーツ", "経済ニュース"], False),
        ("utf-8", ["złe", "świetne"], False),
        ("cp852", ["złe", "świetne"], True),
        ("ascii", ["плохие", "хорошие"], True),
    ],
)
def test_names_in_a_zip_are_read_as_they_were_typed(tmp_path, code_page, labels, unicode_path):
    content = zipped_on_windows([f"{label}/1.txt" for label in labels], code_page, unicode_path=unicode_path)
    assert [document.label for document in read_file(tmp_path, "all.zip", content)[0]] == labels


def test_zstd_may_have_several_frames_and_a_long_window(tmp_path):
    """As Reddit's dumps, whose names also say nothing of what they hold."""
    frames = []
    for text in (b"one", b"two"):
        packer = zstd.ZstdCompressor(options={zstd.CompressionParameter.window_log: 28})
        frames.append(packer.compress(b'{"text": "%s"}\n' % text) + packer.flush())
    skippable = b"\x50\x2a\x4d\x18\4\0\0\0note"
    documents, _ = read_file(tmp_path, "RC_2019-01.zst", skippable + b"".join(frames))
    assert [document.text for document in documents] == ["one", "two"]


def test_a_tar_of_endless_padding_is_refused(tmp_path, monkeypatch):
    monkeypatch.setattr(archives, "_TAR_PADDING", 20_000)
    assert len(read_file(tmp_path, "a.tzst", tarred(THREE, "zst"))[0]) == 3
    with pytest.raises(InputError, match="damaged"):
        read_file(tmp_path, "a.tzst", zstd.compress(tarred(THREE) + bytes(20_000)))


@pytest.mark.parametrize(("suffix", "module"), [("gz", gzip), ("zst", zstd)])
def test_a_compressed_file_that_is_well_over_the_limit_is_refused_at_its_start(tmp_path, monkeypatch, suffix, module):
    content = module.compress(random.Random(0).randbytes(1 << 19).hex().encode()) * 20
    monkeypatch.setattr(limits, "FREELY_UNPACKED_BYTES", 2 << 20)
    monkeypatch.setattr(limits, "UNPACKED_BYTES", 10 << 20)
    (path := tmp_path / "packed").write_bytes(content)

    def unpack():
        return Unpacker(cleanup, limits.Budget(), tmp_path).members(File(str(path), len(content)), "a", suffix)

    with ExitStack() as cleanup:
        with pytest.raises(InputError, match="unpack it yourself"):
            unpack()
        assert sum(each.stat().st_size for each in tmp_path.glob("dechaff-*/*")) == 2 << 20
        monkeypatch.setattr(limits, "UNPACKED_BYTES", 20 << 20)
        assert unpack()[0][1].size == 20 << 20
