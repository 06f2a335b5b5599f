import shutil
from dataclasses import dataclass

import numpy as np
import pytest

from dechaff.util import cache as module
from dechaff.util.arrays import Floats
from dechaff.util.cache import Cache, digest


@dataclass(frozen=True)
class Kept:
    scores: Floats
    words: dict[int, list[str]]


KEPT = Kept(np.eye(3, dtype=np.float32), {1: ["a"]})


def test_a_digest_follows_the_content_and_nothing_else():
    one, other = np.arange(4), np.arange(4, 8)
    values = [(one, other), (other, one), (one.reshape(2, 2), other), (one.view(float), other), (one, other, None)]
    values += [KEPT, Kept(KEPT.scores, {1: ["b"]}), Kept(KEPT.scores.T[::-1], KEPT.words), ["a", "b"], ["ab"]]
    assert len(set(map(digest, values))) == len(values)
    assert digest(np.arange(8)[::2]) == digest(np.arange(0, 8, 2))
    with pytest.raises(TypeError):
        digest(lambda: 0)


def test_a_value_comes_back_only_to_the_same_key_and_software(tmp_path, monkeypatch):
    Cache(tmp_path).put("key", KEPT)
    back = Cache(tmp_path).through("key", Kept, pytest.fail)
    assert (back.scores.tolist(), back.scores.dtype, back.words) == (KEPT.scores.tolist(), np.float32, KEPT.words)
    assert Cache(tmp_path).get("other", Kept) is None
    monkeypatch.setattr(module, "_software", lambda: "upgraded")
    assert Cache(tmp_path).get("key", Kept) is None


def test_a_damaged_or_misplaced_file_is_not_believed(tmp_path):
    cache = Cache(tmp_path)
    cache.put("key", KEPT)
    (path,) = tmp_path.iterdir()
    whole = path.read_bytes()
    for at in range(len(whole)):
        for damaged in (whole[:at], whole[:at] + bytes([whole[at] ^ 1]) + whole[at + 1 :]):
            path.write_bytes(damaged)
            assert cache.get("key", Kept) is None
    cache.put("other", KEPT)
    shutil.copy(next(other for other in tmp_path.iterdir() if other != path), path)
    assert cache.through("key", int, lambda: 1) == cache.get("key", int) == 1


def test_what_was_used_longest_ago_makes_room(tmp_path, monkeypatch):
    monkeypatch.setattr(module, "MAX_BYTES", 3500)
    cache = Cache(tmp_path)
    for key in "abc":
        cache.put(key, key * 1000)
    for path in tmp_path.iterdir():
        module.os.utime(path, (1, path.read_bytes()[-1]))
    cache.get("a", str)
    cache.put("d", "d" * 1000)
    cache.put("e", "e" * 2000)
    assert [key for key in "abcde" if cache.get(key, str)] == ["a", "c", "d"]


def test_a_folder_that_cannot_be_written_keeps_nothing(tmp_path):
    (tmp_path / "file").touch()
    for folder in (tmp_path / "deleted" / "cache", tmp_path / "file"):
        assert [Cache(folder).through("key", int, lambda n=n: n) for n in (1, 2)] == [1, 2]
    assert [path.name for path in tmp_path.iterdir()] == ["file"]
