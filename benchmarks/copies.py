"""Near copies: how many planted ones are grouped, how many false ones, and at what cost."""

import random
import re
import sys
from collections.abc import Iterator, Sequence

import click
import numpy as np

from benchmarks.harness import Lines, Scratch, case, prepared, read_rows, timed
from dechaff.detect.copies.detect import Copies, find_copies
from dechaff.text.tokens import tokenize

PLANTED = 500
CHANGED = 0.03
FOOTER_WORDS = 150
WORD = re.compile(r"[\u4e00-\u9fff][^\w\s]*|[^\s\u4e00-\u9fff]+")


def texts_of(name: str) -> list[str]:
    rows = read_rows(prepared(name)) if prepared(name).suffix == ".jsonl" else Scratch.holding(name).rows()
    return [row["text"] for row in rows]


def found_in(texts: Sequence[str]) -> Copies:
    return find_copies(tokenize(texts), lambda wanted: [texts[at] for at in wanted], np.ones(len(texts), bool))


def split(text: str) -> list[str]:
    """Words with their punctuation, a Chinese character being a word."""
    return WORD.findall(text)


def edited(words: list[str], vocabulary: list[str], rng: random.Random) -> list[str]:
    """Substitute, insert or delete three words in a hundred, and at least one."""
    words = list(words)
    for at in sorted(rng.sample(range(len(words)), max(1, round(CHANGED * len(words)))), reverse=True):
        new = rng.choice(vocabulary)
        words[at : at + 1] = rng.choice([[new], [new, words[at]], []])
    return words


def grouped_share(texts: list[str], vocabulary: list[str], least: int, most: int, rng: random.Random) -> str:
    sources = [at for at, text in enumerate(texts) if least <= len(split(text)) < most]
    sources = rng.sample(sources, min(PLANTED, len(sources)))
    if not sources:
        return "none"
    keepers = found_in(texts + [" ".join(edited(split(texts[at]), vocabulary, rng)) for at in sources]).keepers()
    return f"{np.mean(keepers[sources] == keepers[len(texts) :]):.1%} of {len(sources)}"


def grouped_for_a_footer(texts: list[str], vocabulary: list[str], rng: random.Random) -> int:
    """Give distinct openings of 1 to 15 words one long footer, and count those that join a group."""
    footer = " ".join(rng.choices(vocabulary, k=FOOTER_WORDS))
    openings = [" ".join(split(text)[: rng.randint(1, 15)]) + "\n" + footer for text in rng.sample(texts, PLANTED)]
    openings = list({"".join(filter(str.isalnum, text.lower())): text for text in openings}.values())
    return int((found_in(texts + openings).members >= len(texts)).sum())


def cost(texts: list[str]) -> str:
    corpus = tokenize(texts)
    run = timed(find_copies, corpus, lambda wanted: [texts[at] for at in wanted], np.ones(len(texts), bool))
    groups = f"{len(run.value.bounds) - 1:,} groups of {len(run.value.members):,}"
    return f"{len(corpus.tokens):,} tokens, {groups}, {run.processor:.2f} s"


@case("polarity", "bbc-news", "reuters", "20news", "sms-spam", "waimai")
def copies(names: Sequence[str]) -> Lines:
    """Count the planted near copies that are grouped, and the documents with only a footer in common that are."""
    for name in names:
        texts, rng = texts_of(name), random.Random(0)
        vocabulary = [word for text in rng.sample(texts, 300) for word in split(text)]
        yield f"{name}: {cost(texts)}"
        yield f"  grouped, 33 words or more: {grouped_share(texts, vocabulary, 33, sys.maxsize, rng)}"
        yield f"  grouped, one edit in 15 to 32 words: {grouped_share(texts, vocabulary, 15, 33, rng)}"
        yield f"  grouped for a footer: {grouped_for_a_footer(texts, vocabulary, rng)}"


def _crowds() -> Iterator[tuple[str, list[str]]]:
    rng = random.Random(0)
    vocabulary = ["".join(rng.choices("bcdfghklmnprstvz", k=6)) for _ in range(20_000)]
    one = rng.choices(vocabulary, k=100)
    yield "50,000 exact copies", [" ".join(one)] * 50_000
    yield "50,000 near copies", [" ".join(edited(one, vocabulary, rng)) for _ in range(50_000)]
    yield "50,000 with one footer", [" ".join(rng.choices(vocabulary, k=5) + one) for _ in range(50_000)]
    yield "a million short texts", [" ".join(rng.choices(vocabulary, k=rng.randint(3, 20))) for _ in range(1_000_000)]
    thread = rng.choices(vocabulary, k=20_000)
    yield "a thread of 1,000 that quote all before", [" ".join(thread[-20 * n :]) for n in range(1, 1001)]


@click.command()
def crowds() -> Lines:
    """Time the search for copies where comparing all documents that share something would take quadratic time."""
    return (f"{name}: {cost(texts)}" for name, texts in _crowds())
