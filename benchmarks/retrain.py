"""Retrain as people repeat it, with many classes, and on a very large corpus."""

import re
import time
from collections import defaultdict
from collections.abc import Callable, Sequence
from functools import partial
from itertools import islice
from pathlib import Path
from typing import Any

import click

from benchmarks import peers
from benchmarks.harness import Client, Lines, Scratch, case, prepared, read_rows, timed, with_peer
from benchmarks.scale import Rows, grown, written

DOCUMENTS = 10_000
TEST_SHARE = 5


def _press_retrain(call: Client) -> dict[str, Any]:
    job = f"/api/jobs/{call('POST', '/runs', {})['job']}"
    while (now := call.request("GET", job))["state"] in ("waiting", "running"):
        time.sleep(0.1)
    return call("GET", f"/runs/{now['result']['run']}")


@case("scale")
@click.option("--decisions", default=25, help="Simulated `noise` decisions before the first run.")
@click.option("--more", default=3, help="And before each of the next.")
@click.option("--runs", default=3, help="After the first.")
def again(names: Sequence[str], decisions: int, more: int, runs: int) -> Lines:
    """Time a first Retrain and the next ones, by command and by page, and check the last against one from cold."""
    for name in names:
        for how in ("command", "page"):
            scratch = Scratch.holding(name)
            with scratch.serving() as port:
                call = Client(port, scratch.token(admin=True))
                train: Callable[[], Any] = partial(_press_retrain, call)
                if how == "command":
                    train = partial(scratch.json, "train", "c")
                done = []
                for count in [decisions] + [more] * runs:
                    call.answer_noise("gain", count)
                    done.append(timed(train))
                for kept in scratch.folder.glob("instance/index/*/*/cache/*"):
                    kept.unlink()
                same = train() | {"run": None} == done[-1].value | {"run": None}
            later = ", ".join(f"{run.seconds:.2f} s ({run.seconds / done[0].seconds:.0%})" for run in done[1:])
            yield f"{name}, by {how}: first {done[0].seconds:.2f} s, then {later}; the same as from cold: {same}"


def threads(classes: int) -> Rows:
    """Deal the longest threads of `20news` among the classes. The posts lose their subject lines."""
    by_subject = defaultdict(list)
    for row in read_rows(prepared("20news")):
        if subject := re.search(r"^Subject: (?:Re: )*(.*)\n", row["text"], re.MULTILINE):
            by_subject[subject[1]].append(row["text"].replace(subject[0], ""))
    longest = enumerate(sorted(by_subject.values(), key=len, reverse=True))
    posts = ((number % classes, at, text) for number, texts in longest for at, text in enumerate(texts))
    for label, at, text in islice(posts, DOCUMENTS):
        yield {"text": text, "label": f"topic {label}", "fold": "test" if at % TEST_SHARE == 2 else "train"}


@case(choices=["200", "1000"])
@with_peer
def classes(names: Sequence[str], peer: bool) -> Lines:
    """Time `train` with so many classes in a fixed split, beside one fit of the pipeline, and weigh what it stores."""
    for name in names:
        path = written(f"threads-{name}", partial(threads, int(name)))
        scratch = Scratch.holding(str(path))
        scratch.answer_noise("gain", 25)
        database = scratch.folder / "instance" / "dechaff.db"
        before, run = _megabytes(database), scratch.run("train", "c", "--report", page := scratch.folder / "r.html")
        scores = re.findall(r"^(\w+) +([\d.]+%)", run.value, re.MULTILINE)
        yield (
            f"{name} classes: {run.seconds:.1f} s (processor {run.processor:.1f} s) for {len(scores)} conditions, "
            f"any held-out groups and the model, {run.peak_gb:.2f} GB; "
            f"{_megabytes(database) - before:.1f} MB stored, a page of {_megabytes(page):.1f} MB; {' '.join(scores[0])}"
        )
        if peer:
            fit = peers.one_fit(path)
            ratio = fit.seconds * len(scores) / run.seconds
            yield f"  the pipeline: {fit.seconds:.1f} s, {float(fit.value):.1%}; a condition is {ratio:.1f}× as fast"


def _megabytes(path: Path) -> float:
    return path.stat().st_size / 1e6


@click.command()
@click.option("--times", default=10, help="How many times `mixed`.")
def memory(times: int) -> Lines:
    """Measure the peak memory of `train`. Ten times `mixed` takes about ten minutes, and 5 GB of disk."""
    path = written(f"mixed-{times}", partial(grown, times))
    scratch = Scratch.holding(str(path))
    scratch.answer_noise("gain", 25)
    run = scratch.run("train", "c")
    yield f"{times} times mixed, {_megabytes(path):.0f} MB: {run.seconds:.0f} s, {run.peak_gb:.2f} GB"
