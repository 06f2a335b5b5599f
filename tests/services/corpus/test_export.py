import json
import random

import pytest

from dechaff.errors import InputError, NotFoundError
from dechaff.formats.writing import FORMATS, TABLES
from dechaff.services.corpus import export
from dechaff.services.corpus.snapshot import take_snapshot
from dechaff.services.review.decisions import decide
from dechaff.services.review.undo import undo
from dechaff.text.spans import cut
from helpers import cleaned, passages

STORY = "the quick brown fox jumps over a lazy dog"


def with_cuts(instance):
    return list(export.cleaned_documents(take_snapshot(instance, "c"), cuts=True))


def removed(instance):
    rows = export.removed_documents(take_snapshot(instance, "c"))
    return [(row["id"], row["action"], row["decisions"], row["kept"]) for row in rows]


def test_cuts_count_code_points_and_name_their_decisions(instance, make_corpus):
    make_corpus(["😀😀 click here now A", "B click here now please", "untouched"])
    first = decide(instance, "c", "noise", text="click here now").id
    second = decide(instance, "c", "noise", text="here now please").id
    assert [document.columns["cuts"] for document in with_cuts(instance)] == [
        [{"start": 3, "end": 17, "decisions": [first]}],
        [{"start": 2, "end": 23, "decisions": [first, second]}],
        [],
    ]


def test_the_listed_cuts_give_the_cleaned_text(instance, make_corpus):
    rng = random.Random(0)
    texts = [" ".join(rng.choices("abcd", k=30)) for _ in range(20)]
    make_corpus(texts)
    made = {decide(instance, "c", "noise", text=text).id: text for text in ["a b c", "b c d", "d d a", "c a b"]}
    for document, text in zip(with_cuts(instance), texts, strict=True):
        cuts = document.columns["cuts"]
        assert cut(text, [(each["start"], each["end"]) for each in cuts]) == document.text
        for each in cuts:
            assert each["decisions"] == [id for id in made if made[id] in text[each["start"] : each["end"]]]


def test_removed_documents_name_their_decisions_and_a_copy_that_remains(instance, make_corpus):
    make_corpus([f"{STORY} indeed", STORY, "buy cheap pills", "buy cheap pills now"])
    assert removed(instance) == []
    copies = decide(instance, "c", "keep-one", text=STORY).id
    spam = decide(instance, "c", "remove", text="buy cheap pills").id
    assert removed(instance) == [
        ("d1", "keep-one", [copies], "d0"),
        *((d, "remove", [spam], None) for d in ["d2", "d3"]),
    ]
    undo(instance, "c", spam)
    keeper = decide(instance, "c", "remove", text="lazy dog indeed").id
    assert removed(instance) == [("d0", "remove", [copies, keeper], "d1")]


@pytest.mark.parametrize("format", FORMATS)
def test_the_command_and_the_download_give_the_same_bytes(instance, make_corpus, cli, tmp_path, format):
    make_corpus(["=a click\x0bhere now", "b click\x0bhere now", "c\x0bd"], ["x", "y", None])
    decide(instance, "c", "noise", item=passages(instance)[0].id)
    download = export.download_cleaned(instance, "c", format, cuts=True, exact=False)
    path = tmp_path / f"out.{format}"
    answer = json.loads(cli("export", "c", path, "--cuts", "--json").stdout)
    assert answer == {"path": str(path), "documents": 3, "notes": download.notes}
    assert path.read_bytes() == b"".join(download.chunks)
    assert list(instance.subfolder("exports").iterdir()) == []


@pytest.mark.parametrize("format", TABLES)
def test_the_removed_list_comes_in_any_table_format(instance, make_corpus, tmp_path, format):
    make_corpus([STORY, STORY])
    decide(instance, "c", "keep-one", text=STORY)
    path = tmp_path / f"removed.{format}"
    written, listed = export.export(instance, "c", tmp_path / "out", removed=path)
    assert (written.documents, listed.documents, list(cleaned(instance))) == (1, 1, ["d0"])
    assert path.read_bytes() == b"".join(export.download_removed(instance, "c", format, exact=False).chunks)


def test_the_command_says_how_many_cells_it_marked(instance, make_corpus, cli, tmp_path):
    make_corpus(["=1+1", "=1+1"], ["=1+1", "b"])
    decide(instance, "c", "keep-one", text="=1+1", confirm=True)
    out, gone = tmp_path / "out.csv", tmp_path / "gone.csv"
    assert "Marked 2 cells" in cli("export", "c", out, "--removed", gone).stderr
    assert gone.read_text().splitlines() == ["id,label,action,decisions,kept", "d1,b,keep-one,[1],d0"]
    assert cli("export", "c", out, "--exact").stderr == ""
    assert out.read_text().splitlines() == ["id,text,label", "d0,=1+1,=1+1"]


@pytest.mark.parametrize(("out", "listed"), [("a.pdf", "b.csv"), ("a.csv", "b.zip"), ("a.csv", "a.csv")])
def test_bad_names_are_refused_before_anything_is_written(instance, make_corpus, tmp_path, out, listed):
    make_corpus([STORY])
    with pytest.raises(InputError):
        export.export(instance, "c", tmp_path / "new" / out, removed=tmp_path / "new" / listed)
    assert not (tmp_path / "new").exists()


def test_a_download_is_refused_before_its_first_byte(instance):
    with pytest.raises(NotFoundError):
        export.download_cleaned(instance, "absent", "jsonl", cuts=False, exact=False)
