"""Large and awkward corpora, made from `mixed` with fixed seeds, and what importing them costs."""

import re
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from functools import cache, partial
from itertools import islice
from pathlib import Path

import numpy as np

from benchmarks.harness import CORPORA, ORDERS, Lines, Scratch, Timed, case, prepared, read_rows, write_rows

Rows = Iterator[dict[str, str]]

BOILERPLATE = 20
"""A line that this many documents hold stays as it is in every round."""
KEPT_WORDS, BAND = 25, 40
NEW_RARE_WORDS = 0.5
"""The share of words used once that each round spells anew, so that the vocabulary grows about as Heaps' law says."""


def _mixed() -> list[dict[str, str]]:
    return list(read_rows(prepared("mixed")))


def grown(rounds: int = 10) -> Rows:
    """`mixed`, and then the same documents again and again in other words.

    Each round swaps every word for one of like frequency. So quotations and copies keep their number in each round and
    do not match across rounds, while footers and templates recur in all, as they do when a real corpus grows.
    """
    rows = _mixed()
    holders = Counter(line for row in rows for line in set(row["text"].splitlines(keepends=True)))
    numbers: dict[str, int] = {}
    documents = []
    for row in rows:
        pieces = []
        for line in row["text"].splitlines(keepends=True):
            pieces += [line] if holders[line] >= BOILERPLATE else re.findall(r"[A-Za-z]+|[^A-Za-z]+", line)
        documents.append(np.array([numbers.setdefault(piece, len(numbers)) for piece in pieces], np.int32))
    spellings, uses = np.array(list(numbers), object), np.bincount(np.concatenate(documents))
    words = np.array([at for at in np.argsort(-uses, kind="stable") if spellings[at].isalpha()])[KEPT_WORDS:]
    rng = np.random.default_rng(0)
    for number in range(rounds):
        spelt = spellings.copy()
        if number:
            spelt[words] = spellings[words[np.lexsort((rng.random(len(words)), np.arange(len(words)) // BAND))]]
            spelt[words[(uses[words] == 1) & (rng.random(len(words)) < NEW_RARE_WORDS)]] += "q" + chr(97 + number % 26)
        for row, pieces in zip(rows, documents, strict=True):
            yield row | {"id": f"{number}/{row['id']}", "text": "".join(spelt[pieces].tolist())}


def short(count: int = 1_000_000) -> Rows:
    """Sentences of 20 to 280 characters, each a document."""
    sentences = (
        {"text": sentence, "label": row["label"]}
        for row in grown()
        for sentence in re.split(r"(?<=[.!?])\s+", row["text"])
        if 20 <= len(sentence) <= 280
    )
    return islice(sentences, count)


def one_word() -> Rows:
    return iter([{"text": "again " * 500_000}] * 2)


def copies() -> Rows:
    text = next(row["text"] for row in _mixed() if 380 < len(row["text"]) < 420)
    return iter([{"text": text}] * 50_000)


def thread(messages: int = 300) -> Rows:
    """Each message quotes all before it, one level deeper."""
    quoted = ""
    for row in islice((row for row in _mixed() if len(row["text"]) > 2000), messages):
        text = row["text"][-400:].strip() + "\n\n" + quoted
        quoted = "".join(f"> {line}" for line in text.splitlines(keepends=True))
        yield {"text": text}


def prose(size: int) -> Rows:
    """Ordinary documents, to this many characters or the end of `mixed`."""
    rows = _mixed()
    if (rounds := size // sum(len(row["text"]) for row in rows) + 1) > 1:
        rows = list(grown(rounds))
    for at in np.random.default_rng(0).permutation(len(rows)):
        if size <= 0:
            return
        size -= len(rows[at]["text"])
        yield rows[at]


MAKERS: dict[str, Callable[[], Rows]] = {
    "mixed-10": grown,
    "short-million": short,
    "one-word": one_word,
    "copies": copies,
    "thread": thread,
}


def written(name: str, rows: Callable[[], Rows] | None = None) -> Path:
    path = CORPORA / f"generated-{name}.jsonl"
    CORPORA.mkdir(exist_ok=True)
    return path if path.exists() else write_rows(path, (rows or MAKERS[name])())


@case(choices=MAKERS)
def generate(names: Sequence[str]) -> Lines:
    """Write generated corpora as JSON Lines, once, and print their paths."""
    return (str(written(name)) for name in names)


Cost = tuple[Timed[str], str]
"""An import, and the time of a first `queue` in each order."""
Pair = dict[str, Cost]
"""What is measured, and then its yardstick."""


def _import(scratch: Scratch, path: Path) -> Cost:
    run = scratch.run("import", "c", path)
    queues = {order: scratch.run("queue", "c", "--order", order, "--limit", 1).seconds for order in ORDERS}
    return run, ", ".join(f"{order} {took:.1f} s" for order, took in queues.items())


@cache
def _fresh(path: Path) -> Cost:
    return _import(Scratch(), path)


def _ten_times() -> Pair:
    return {"ten times mixed": _fresh(written("mixed-10")), "mixed": _fresh(prepared("mixed"))}


def _million_short() -> Pair:
    million = written("short-million")
    tenth = written("short-tenth", lambda: islice(read_rows(million), 100_000))
    return {"a million short documents": _fresh(million), "the first 100,000": _fresh(tenth)}


def _awkward(name: str) -> Pair:
    size = sum(len(row["text"]) for row in read_rows(written(name)))
    ordinary = written(f"prose-{size}", partial(prose, size))
    size = sum(len(row["text"]) for row in read_rows(ordinary))
    return {name: _fresh(written(name)), f"{size / 1e6:.0f} MB of prose": _fresh(ordinary)}


def _adding_ten() -> Pair:
    """Half of the ten quote documents that the corpus has, and half are new."""
    path, scratch = prepared("mixed"), Scratch()
    whole = _import(scratch, path)
    texts = [row["text"] for row in islice(read_rows(path), 0, 10_000, 1000)]
    texts = [text[: len(text) // 2] if at % 2 else " ".join(text.split()[::-1]) for at, text in enumerate(texts)]
    ten = write_rows(scratch.folder / "ten.jsonl", ({"text": text} for text in texts))
    return {"ten documents added to mixed": _import(scratch, ten), "its import": whole}


PAIRS: dict[str, Callable[[], Pair]] = {
    "ten-times": _ten_times,
    "million-short": _million_short,
    **{name: partial(_awkward, name) for name in ("one-word", "copies", "thread")},
    "adding-ten": _adding_ten,
}


@case(choices=PAIRS)
def scale(names: Sequence[str]) -> Lines:
    """Time `import` of large and awkward corpora, and adding to a large one, each beside its yardstick.

    `ten-times` takes a few minutes and 3 GB of disk.
    """
    for name in names:
        pair = PAIRS[name]()
        for what, (run, queues) in pair.items():
            yield f"{what}: {run.seconds:.2f} s, {run.peak_gb:.2f} GB (queue: {queues})"
        (ours, _), (theirs, _) = pair.values()
        yield f"  time ×{ours.seconds / theirs.seconds:.2f}, memory ×{ours.peak_gb / theirs.peak_gb:.2f}"
