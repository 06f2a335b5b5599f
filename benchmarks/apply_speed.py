"""Times `apply` with the 1,000 most frequent passages of a sample as `noise` rules, alone and on two Dask workers.

usage: apply_speed.py [CORPUS...]        (default: mixed; a name, or the path of a JSON Lines file)
"""

import json
import os
import resource
import sys
from pathlib import Path

import psutil

from common import Scratch, prepared
from dechaff.util.files import digest_of

SAMPLE = 50_000
WORKERS = 2


def processor_seconds() -> float:
    """Of this process, which may hold the scheduler, and of all its children, running or ended."""
    ended = resource.getrusage(resource.RUSAGE_CHILDREN)
    running = [psutil.Process(), *psutil.Process().children(recursive=True)]
    return ended.ru_utime + ended.ru_stime + sum(sum(process.cpu_times()[:2]) for process in running)


def time_apply(scratch: Scratch, how: str, rules: Path, path: Path, *options: str) -> str:
    """Print a row, and return the output's digest."""
    out, before = scratch.folder / "applied.jsonl", processor_seconds()
    run = scratch.run("apply", rules, path, out, *options)
    used, megabytes = processor_seconds() - before, path.stat().st_size / 1e6
    print(
        f"  {how}: {run.seconds:.1f} s, {used:.1f} processor s, {megabytes / used:.1f} MB a processor second, "
        f"largest process of the command {run.peak_gb:.2f} GB; 1 TB is {1e6 / megabytes * used / 3600:.1f} core-hours",
        flush=True,
    )
    digest = digest_of(out)
    out.unlink()
    return digest


def measure(name: str) -> None:
    from distributed import LocalCluster

    scratch, path = Scratch(), prepared(name)
    rules, exported = scratch.folder / "rules.json", scratch.folder / "exported.jsonl"
    added = scratch.json("import", "c", path, "--sample", SAMPLE)["added"]
    items = scratch.json("queue", "c", "--kind", "passage", "--order", "frequent", "--limit", 1000)
    entries = [{"action": "noise", "text": item["text"]} for item in items]
    rules.write_text(json.dumps({"format": "dechaff rules", "version": 1, "tokenizer": "standard", "rules": entries}))
    print(f"{name}: {path.stat().st_size / 1e6:,.0f} MB, {len(entries):,} rules from {added:,} documents")
    digests = {time_apply(scratch, "this machine", rules, path)}
    settings = {"host": "127.0.0.1", "scheduler_port": 0, "dashboard_address": "127.0.0.1:0"}
    os.environ.update(MALLOC_TRIM_THRESHOLD_="67108864", MALLOC_MMAP_THRESHOLD_="33554432")  # As docs/cluster.md says.
    with LocalCluster(
        n_workers=WORKERS, threads_per_worker=1, scheduler_kwargs={"dashboard": False}, **settings
    ) as cluster:
        digests.add(time_apply(scratch, f"{WORKERS} workers", rules, path, "--scheduler", cluster.scheduler_address))
    if added < SAMPLE:
        scratch.run("load-rules", "c", rules)
        scratch.run("export", "c", exported)
        digests.add(digest_of(exported))
    print(f"  same bytes{', and as export' * (added < SAMPLE)}: {len(digests) == 1}")


if __name__ == "__main__":
    for corpus in sys.argv[1:] or ["mixed"]:
        measure(corpus)
