"""Inputs for `apply`, and what one plain pass makes of them."""

import json
import random

from dechaff.cleaning import rules_file
from dechaff.cleaning.batches import Cleaning, CompiledRules
from dechaff.formats.options import ReadOptions
from dechaff.formats.reading import read_documents
from dechaff.formats.summary import ReadSummary
from dechaff.formats.writing import write_documents

RULES = [("relevant", "fox"), ("noise", "sent from my phone"), ("remove", "cheap pills"), ("noise", "my phone")]


def write_rules(path, rules=RULES):
    entries = [{"action": action, "text": text} for action, text in rules]
    path.write_text(json.dumps({"format": "dechaff rules", "version": 2, "tokenizer": "standard", "rules": entries}))
    return path


def texts(count, seed=0):
    rng = random.Random(seed)
    phrases = ["a red fox", "café time", "雨天", "one\u2028two", "Sent from my phone", "the dog", "cheap", "pills"]
    return [" ".join(rng.choices(phrases, k=rng.randint(2, 9))) for _ in range(count)]


def write_lines(path, rows):
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text("".join(json.dumps(row) + "\n" for row in rows))
    return path


def write_shards(folder, count, rows=40):
    for shard in range(count):
        write_lines(folder / f"{shard}.jsonl", [{"text": text, "label": "a"} for text in texts(rows, shard)])
    return folder


def one_pass(rules, path, out):
    """Return the output's bytes, the tally and the notes."""
    cleaning, summary = Cleaning(CompiledRules(rules_file.loads(rules.read_bytes()))), ReadSummary()
    written = write_documents(cleaning.documents(read_documents([path], ReadOptions(), summary)), out)
    return out.read_bytes(), vars(cleaning.tally), [*summary.lines(), *written.notes]


def contents(folder):
    return {path.name: path.read_bytes() for path in folder.iterdir() if path.name != ".dechaff"}
