import gzip
import json
import re
from collections import Counter

import pytest

from dechaff.errors import InputError
from dechaff.formats.options import ReadOptions
from dechaff.services.corpus.corpora import list_corpora
from dechaff.services.corpus.importing import import_files, refuse_to_overwrite
from dechaff.services.corpus.sampling import draw
from helpers import cleaned


def write(path, rows):
    path.parent.mkdir(exist_ok=True)
    path.write_text("".join(json.dumps(row) + "\n" for row in rows))
    return path


def test_a_sample_is_uniform_ordered_and_inside_a_larger_one():
    counts = Counter()
    for seed in range(2000):
        small, total = draw(range(20), 5, seed, lambda _: None)
        assert (total, small) == (20, sorted(small))
        assert set(small) < set(draw(range(20), 9, seed, lambda _: None)[0])
        counts.update(small)
    assert len(counts) == 20 and all(430 < count < 570 for count in counts.values())


@pytest.mark.parametrize("with_ids", [False, True])
def test_samples_and_then_everything_give_each_row_once(instance, tmp_path, with_ids):
    for shard in "ab":
        rows = [{"text": f"{shard} {at // 2}"} | ({"id": f"{shard}{at}"} if with_ids else {}) for at in range(30)]
        write(tmp_path / "in" / f"{shard}.jsonl", rows)
    (tmp_path / "in" / "c.txt").write_text("a file of its own")

    def run(name="c", **options):
        return import_files(instance, name, [tmp_path / "in"], options=ReadOptions(**options))

    run("whole")
    whole = cleaned(instance, "whole")
    assert "Sampled 10 of 61 documents, with seed 0." in run(sample=10).notes
    first = cleaned(instance)
    assert list(first.items()) == [item for item in whole.items() if item[0] in first]
    with pytest.raises(InputError, match="left alone"):
        refuse_to_overwrite(instance, "c", tmp_path / "in" / "a.jsonl")
    assert (run(sample=10).added, run(sample=25).added) == (0, 15)
    assert 0 < run(sample=25, seed=1).added < 25
    (tmp_path / "in" / "b.jsonl").rename(tmp_path / "in" / "renamed.jsonl")
    run()
    assert Counter(cleaned(instance).values()) == Counter(whole.values())
    assert "Skipped a.jsonl: this file was imported before." in run().notes


@pytest.mark.parametrize("name", ["in.jsonl", "in.jsonl.gz", "in.csv"])
def test_too_much_text_is_refused_with_a_sample_that_fits(instance, tmp_path, monkeypatch, name):
    monkeypatch.setenv("DECHAFF_MEMORY_GB", "0.0004")
    texts = [f"row {at} " + "some words here " * 20 for at in range(2000)]
    lines = ["text,label", *(f"{t},a" for t in texts)] if "csv" in name else [json.dumps({"text": t}) for t in texts]
    data = "\n".join(lines).encode()
    (tmp_path / name).write_bytes(gzip.compress(data) if "gz" in name else data)
    with pytest.raises(InputError, match="GB of memory") as refusal:
        import_files(instance, "c", [tmp_path / name])
    for size in (600, 1999):
        with pytest.raises(InputError, match="GB of memory"):
            import_files(instance, "c", [tmp_path / name], options=ReadOptions(sample=size))
    assert list_corpora(instance) == []
    size = int(re.search(r"--sample (\d+)", str(refusal.value))[1])
    assert import_files(instance, "c", [tmp_path / name], options=ReadOptions(sample=size)).added == size > 50
    with pytest.raises(InputError, match="GB of memory"):
        import_files(instance, "c", [tmp_path / name])
    assert len(cleaned(instance)) == size


def test_a_large_file_with_little_text_is_not_refused(instance, tmp_path, monkeypatch):
    monkeypatch.setenv("DECHAFF_MEMORY_GB", "0.001")
    path = write(tmp_path / "in.jsonl", [{"text": f"row {at}", "blob": "x" * 5000} for at in range(200)])
    assert import_files(instance, "c", [path]).added == 200
