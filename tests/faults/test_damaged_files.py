"""Whatever is derived from the database can be lost or damaged, and is then made again."""

import json
import os
import random
import time
from contextlib import suppress

import numpy as np
import pytest

from dechaff.learn.encoders.encoder import Cache, key_of
from dechaff.services import explore
from dechaff.services.corpus.corpora import get_corpus
from dechaff.services.corpus.indexing import index_folder
from dechaff.services.corpus.status import status
from dechaff.services.labelling import active_learning, suspects
from dechaff.services.review.decisions import decide
from dechaff.util import checked_folder
from dechaff.util.checked_folder import CheckedFolder, DamagedFolderError
from dechaff.util.files import write_checked
from helpers import cleaned, passages
from serving import flip

TEXTS = ["x all rights reserved", "y all rights reserved", "p click here now", "q click here now"]


def build(instance):
    return index_folder(instance, get_corpus(instance, "c")).path


def seen(instance):
    instance.views.clear()
    return cleaned(instance), passages(instance), status(instance, "c")


def test_any_index_file_may_be_missing_empty_or_have_a_bit_flipped(instance, make_corpus):
    rng = random.Random(0)
    decide(instance, make_corpus(TEXTS, list("abab")), "noise", text="all rights reserved")
    before = seen(instance)
    harms = [os.unlink, lambda path: path.write_bytes(b""), lambda path: flip(path, max(path.stat().st_size - 2, 0))]
    (build(instance) / "ids").unlink()  # Only an import reads it.
    for name in sorted(path.name for path in build(instance).iterdir() if path.stat().st_size):
        damaged = build(instance)
        rng.choices(harms, [1, 1, 4])[0](damaged / name)
        assert seen(instance) == before, name
        assert not damaged.exists(), name


def test_a_command_rebuilds_a_damaged_index(instance, make_corpus, cli, tmp_path):
    decide(instance, make_corpus(TEXTS), "noise", text="all rights reserved")
    starts = build(instance) / "tokenspans-starts.i32"
    flip(starts, starts.stat().st_size - 4 * 15)
    assert cli("export", "c", tmp_path / "out.jsonl").returncode == 0
    assert json.loads((tmp_path / "out.jsonl").read_bytes().splitlines()[0])["text"] == "x "


def test_damage_is_not_carried_into_the_next_build(instance, make_corpus, monkeypatch):
    monkeypatch.setattr(checked_folder, "ALWAYS_READ_BYTES", 0)
    make_corpus(TEXTS)
    tokens = build(instance) / "tokenspans-tokens.i32"
    flip(tokens, tokens.stat().st_size - 4)
    time.sleep(0.02)
    (build(instance) / checked_folder.LIST).touch()
    make_corpus(["z"], first=4)
    assert [item.text for item in passages(instance)] == ["all rights reserved", "click here now"]


def test_a_large_file_is_read_again_only_when_it_changed_or_after_an_hour(tmp_path, monkeypatch):
    monkeypatch.setattr(checked_folder, "ALWAYS_READ_BYTES", 0)
    (path := tmp_path / "large").write_bytes(b"whole")
    time.sleep(0.02)
    # A wrong checksum stands for damage that left the file's dates alone.
    write_checked(tmp_path / checked_folder.LIST, {"large": (5, 0)})

    def is_whole(**options):
        with suppress(DamagedFolderError):
            CheckedFolder(tmp_path).check(**options)
            return True

    assert is_whole()
    assert not is_whole(thoroughly=True)
    with monkeypatch.context() as later:
        later.setattr(time, "time", lambda now=time.time(): now + 3700)  # noqa: B008
        assert not is_whole()
    assert is_whole()
    flip(path, 0)
    assert not is_whole()


def flips(path, count=150):
    """Flip one bit after another, each in the whole file."""
    whole = path.read_bytes()
    for at in random.Random(0).sample(range(len(whole)), min(count, len(whole))):
        path.write_bytes(whole)
        flip(path, at)
        yield


def test_a_damaged_labelling_list_or_list_of_suspects_counts_as_none(instance, make_corpus):
    corpus = get_corpus(instance, make_corpus(TEXTS, list("abab")))
    ranking = active_learning.Ranking(0, 4, 4, [3, 1], None)
    active_learning.save(instance, corpus, ranking)
    assert active_learning.load(instance, corpus) == ranking
    assert {active_learning.load(instance, corpus) for _ in flips(build(instance) / "ranking")} == {None}
    listed = [suspects.Suspect("d0", 0, ["a"], ["b"], 0.9, True, ["x"], False)]
    suspects.save(instance, corpus, 0, listed)
    assert suspects.suspect_list(instance, "c").suspects == listed
    assert all(suspects.suspect_list(instance, "c").suspects is None for _ in flips(build(instance) / "suspects", 30))


def test_a_damaged_concept_space_is_none_or_unharmed(instance, make_corpus):
    rng = random.Random(0)
    words = [a + b for a in "bcdfg" for b in ("at", "on", "ip", "ub")]
    corpus = get_corpus(instance, make_corpus([" ".join(rng.choices(words, k=6)) for _ in range(40)]))
    explore.build(instance, "c")
    whole = explore.load(instance, corpus)
    loaded = [explore.load(instance, corpus) for _ in flips(build(instance) / "space.npz")]
    assert None in loaded
    for stored in filter(None, loaded):
        np.testing.assert_equal(vars(stored.space), vars(whole.space))


@pytest.mark.parametrize("width", [2, 3000])
def test_damaged_encodings_are_dropped_or_unharmed(tmp_path, width):
    cache, vectors = Cache(tmp_path), {key_of(text): np.full(width, len(text), np.float16) for text in ("a", "bb")}
    cache.add(vectors)
    (path,) = tmp_path.iterdir()
    for _ in flips(path):
        found = dict(cache.read(vectors))
        np.testing.assert_equal(found, vectors if path.exists() else {})
