"""Times `import` and a first `queue` against the plain way to a suffix array, in turns.

usage: import_speed.py [CORPUS...]        (names of public corpora, or JSONL files; default: mixed)
"""

import sys
from statistics import median

from common import TOOLS, Scratch, prepared, timed

ROUNDS = 3

for name in sys.argv[1:] or ["mixed"]:
    path = prepared(name)
    plain, imports, queues = [], [], []
    for _ in range(ROUNDS):
        plain.append(timed(sys.executable, TOOLS / "plain-repeats", path))
        scratch = Scratch()
        imports.append(scratch.run("import", "c", path))
        queues.append(scratch.run("queue", "c", "--kind", "passage", "--limit", 1))
    ours = median(a.seconds + b.seconds for a, b in zip(imports, queues, strict=True))
    theirs = median(run.seconds for run in plain)
    print(
        f"{name}: dechaff {ours:.2f} s (queue {median(run.seconds for run in queues):.2f} s), "
        f"{max(run.peak_gb for run in imports):.2f} GB; "
        f"plain-repeats {theirs:.2f} s, {max(run.peak_gb for run in plain):.2f} GB; {theirs / ours:.2f} times as fast"
    )
