import gzip
import json
import os
import random

import pytest

from dechaff.apply import plan
from dechaff.errors import InputError
from dechaff.formats.options import ReadOptions
from dechaff.formats.sources.archives import zstd
from dechaff.services.apply import apply_rules
from importing import write
from pdfs import pdf
from sharded import RULES, contents, one_pass, texts, write_lines, write_rules, write_shards


@pytest.fixture
def rules(tmp_path, monkeypatch):
    monkeypatch.setattr(plan, "PIECE_BYTES", 1500)
    monkeypatch.setattr("dechaff.util.parallel.WORTH_A_PROCESS", 1e9)
    return write_rules(tmp_path / "rules.json")


def assert_as_one_pass(rules, path, out):
    done = apply_rules(rules, [path], out)
    data, tally, notes = one_pass(rules, path, out.with_stem("expected"))
    assert (out.read_bytes(), {name: getattr(done, name) for name in tally}, done.notes) == (data, tally, notes)
    assert [each.name for each in out.parent.glob(".*")] == []
    return done


@pytest.mark.parametrize("seed", range(8))
def test_pieces_of_an_awkward_file_give_what_one_pass_gives(rules, tmp_path, seed):
    rng, lines = random.Random(seed), []
    text, label = [("text", "label"), ("body", "kind")][seed % 2]
    for at, words in enumerate(texts(220, seed)):
        row = {text: words * (60 if at == 50 else 1), label: "ab"[at > 150]}
        if at > 130 and rng.random() < 0.3:
            row[rng.choice(["ID", "id"])] = f"late{at}"
        if at > 180:
            row["Fold"] = at % 3
        lines += [json.dumps(row, ensure_ascii=False), *rng.choices(["", "{}", json.dumps({text: ""})], k=at % 9 == 0)]
    content = "".join(line + rng.choice(["\n", "\n", "\r\n", "\r"]) for line in lines).replace("dog", "d\0g", 1)
    encoding = ["utf-8", "utf-8-sig", "utf-8", "utf-16"][seed // 2]
    (tmp_path / "in.jsonl").write_bytes(content.rstrip().encode(encoding))
    done = assert_as_one_pass(rules, tmp_path / "in.jsonl", tmp_path / ("out.csv" if seed == 4 else "out.jsonl"))
    assert done.parts > 10 or encoding == "utf-16"


@pytest.mark.parametrize("out", ["out.jsonl", "out.zip"])
def test_a_mixed_folder_gives_what_one_pass_gives(rules, tmp_path, out):
    folder = tmp_path / "in"
    write_lines(folder / "train.jsonl", [{"body": t, "kind": "ab"[at % 2]} for at, t in enumerate(texts(60))])
    write_lines(folder / "test.jsonl", [{"body": "one row, my phone", "kind": "a"}])
    write_lines(folder / "pos" / "x.jsonl", [{"text": t, "set": ["train", "test"][len(t) % 2]} for t in texts(30)])
    write_lines(folder / "empty.jsonl", [])
    (folder / "twin.jsonl").write_bytes((folder / "train.jsonl").read_bytes())
    (folder / "short.csv").write_text("body,kind\nmy phone rang twice,b\n")
    (folder / "z.jsonl.gz").write_bytes(gzip.compress(b'{"text": "packed, sent from my phone"}\n'))
    (folder / "pos" / "1.txt").write_text("A note. Sent from my phone")
    (folder / "pos" / "2.html").write_text("<p>A page. Sent from my phone</p>")
    assert_as_one_pass(rules, folder, tmp_path / out)
    apply_rules(rules, [folder], tmp_path / "clean")
    made = [str(path.relative_to(tmp_path / "clean")) for path in (tmp_path / "clean").rglob("*.[jc]s*")]
    assert sorted(made) == ["documents.jsonl", "pos/x.jsonl", "short.csv", "test.jsonl", "train.jsonl", "z.jsonl"]
    assert not any(b"time" in path.read_bytes() for path in (tmp_path / "clean" / ".dechaff").iterdir())
    again = apply_rules(rules, [folder], tmp_path / "clean")
    assert again.parts_reused == again.parts


def test_zstd_crawls_and_pdfs_give_what_one_pass_gives(rules, tmp_path):
    page = "<p>A page. Sent from my phone"
    files = {
        "a/rows.jsonl.zst": zstd.compress(b'{"text": "packed, sent from my phone"}\n'),
        "b/1.pdf": pdf(["A letter.", "Sent from my phone"]),
        "c/x.warc": f"WARC/1.0\r\nWARC-Type: resource\r\nContent-Type: text/html\r\nContent-Length: 29\r\n\r\n{page}",
    }
    assert_as_one_pass(rules, write(tmp_path / "in", files), tmp_path / "out.jsonl")
    cleaned = (tmp_path / "out.jsonl").read_text()
    assert cleaned.count("\n") == 3 and "phone" not in cleaned


def test_each_rule_is_told_what_it_took(rules, tmp_path):
    rows = texts(200)
    done = apply_rules(rules, [write_lines(tmp_path / "in.jsonl", [{"text": t} for t in rows])], tmp_path / "o.jsonl")
    gone, kept = [t for t in rows if "cheap pills" in t], [t.lower() for t in rows if "cheap pills" not in t]
    cut = [(sum(text in t for t in kept), sum(t.count(text) for t in kept) * len(text)) for _, text in RULES]
    expected = [(0, 0), cut[1], (len(gone), sum(map(len, gone))), cut[3]]
    assert [(effect.documents, effect.characters) for effect in done.rules] == expected


@pytest.mark.parametrize("broken", [b'{"text": "cut', b'{"text": "\xff"}', b'{"other": 1}'])
def test_a_broken_line_is_named_and_the_old_output_stays(rules, tmp_path, broken):
    path = write_shards(tmp_path / "in", 1, rows=150) / "0.jsonl"
    path.write_bytes(path.read_bytes() + broken + b"\n" + path.read_bytes())
    (tmp_path / "out.jsonl").write_text("old")
    with pytest.raises(InputError, match=r"0\.jsonl, line 151"):
        apply_rules(rules, [path], tmp_path / "out.jsonl", ReadOptions(encoding="utf-8"))
    assert ((tmp_path / "out.jsonl").read_text(), list(tmp_path.glob(".*"))) == ("old", [])


def stop_half_way(share, message):
    if share > 0.55:
        raise KeyboardInterrupt


@pytest.mark.parametrize("change", ["nothing", "rules", "options", "input"])
def test_a_second_run_reuses_only_what_is_still_right(rules, tmp_path, change):
    path, out = write_shards(tmp_path / "in", 1, rows=200) / "0.jsonl", tmp_path / "out.jsonl"
    with pytest.raises(KeyboardInterrupt):
        apply_rules(rules, [path], out, progress=stop_half_way)
    assert not out.exists()
    options = ReadOptions(label_column="" if change == "options" else None)
    if change == "rules":
        write_rules(rules, [("noise", "red fox")])
    if change == "input":
        before = path.stat()
        path.write_bytes(path.read_bytes().replace(b"fox", b"cat"))
        os.utime(path, ns=(before.st_atime_ns, before.st_mtime_ns))
    done, fresh = (apply_rules(rules, [path], to, options) for to in (out, tmp_path / "fresh.jsonl"))
    assert (out.read_bytes(), done.rules) == ((tmp_path / "fresh.jsonl").read_bytes(), fresh.rules)
    assert done.parts / 3 < done.parts_reused < done.parts if change == "nothing" else not done.parts_reused


def test_only_the_missing_altered_or_outdated_outputs_are_made_again(rules, tmp_path):
    folder, out = write_shards(tmp_path / "in", 4), tmp_path / "out"
    apply_rules(rules, [folder], out)
    untouched = (out / "3.jsonl").stat().st_mtime_ns
    (out / "0.jsonl").unlink()
    (out / "1.jsonl").write_text("edited")
    write_lines(folder / "2.jsonl", [{"text": "cheap pills", "label": "b"}])
    assert apply_rules(rules, [folder], out).rules == apply_rules(rules, [folder], tmp_path / "fresh").rules
    assert (contents(out), (out / "3.jsonl").stat().st_mtime_ns) == (contents(tmp_path / "fresh"), untouched)
    (folder / "3.jsonl").unlink()
    assert "such as 3.jsonl" in apply_rules(rules, [folder], out).notes[-1]
    with pytest.raises(InputError, match="holds the input"):
        apply_rules(rules, [folder / "0.jsonl"], folder)
