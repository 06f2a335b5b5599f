"""Times `apply` with the 1,000 most frequent passages as `noise` rules, beside the import of the same corpus.

usage: apply_speed.py [CORPUS...]        (default: mixed)
"""

import json
import sys

from common import Scratch, prepared

for name in sys.argv[1:] or ["mixed"]:
    scratch, path = Scratch(), prepared(name)
    rules, applied, exported = (scratch.folder / file for file in ("rules.json", "applied.jsonl", "exported.jsonl"))
    importing = scratch.run("import", "c", path)
    items = scratch.json("queue", "c", "--kind", "passage", "--order", "frequent", "--limit", 1000)
    entries = [{"action": "noise", "text": item["text"]} for item in items]
    rules.write_text(json.dumps({"format": "dechaff rules", "version": 1, "tokenizer": "standard", "rules": entries}))
    applying = scratch.run("apply", rules, path, applied)
    scratch.run("load-rules", "c", rules)
    scratch.run("export", "c", exported)
    print(
        f"{name}, {len(entries):,} rules: apply {applying.seconds:.2f} s, {applying.peak_gb:.2f} GB; "
        f"import {importing.seconds:.2f} s; same bytes as export: {applied.read_bytes() == exported.read_bytes()}"
    )
