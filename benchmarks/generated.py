"""Large and awkward corpora for timing, made from `mixed` with fixed seeds. Each is written once, as JSONL."""

import argparse
import json
import re
from collections import Counter
from collections.abc import Callable, Iterator
from itertools import islice
from pathlib import Path

import numpy as np

from common import CORPORA, prepared
from dechaff.util.files import write_whole

Rows = Iterator[dict[str, str]]

BOILERPLATE = 20
"""A line that this many documents hold stays as it is in every round."""
KEPT_WORDS, BAND = 25, 40
NEW_RARE_WORDS = 0.5
"""The share of words used once that each round spells anew, so that the vocabulary grows about as Heaps' law says."""


def _mixed() -> list[dict[str, str]]:
    return [json.loads(line) for line in prepared("mixed").read_bytes().splitlines()]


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
    if not path.exists():
        CORPORA.mkdir(exist_ok=True)
        write_whole(path, (json.dumps(row).encode() + b"\n" for row in (rows or MAKERS[name])()))
    return path


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("names", nargs="*", default=list(MAKERS))
    for name in parser.parse_args().names:
        print(written(name))
