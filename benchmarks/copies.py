"""How many planted near copies are grouped, how many documents with only a footer in common are, and at what cost.

python benchmarks/copies.py [CORPUS ... | --crowds]
"""

import json
import random
import re
import sys
import time
from collections.abc import Iterator, Sequence

import numpy as np

from common import Scratch, prepared
from dechaff.detect.copies.detect import Copies, find_copies
from dechaff.text.tokens import tokenize

CORPORA = ["polarity", "bbc-news", "reuters", "20news", "sms-spam", "waimai"]
PLANTED = 500
CHANGED = 0.03
FOOTER_WORDS = 150
WORD = re.compile(r"[\u4e00-\u9fff][^\w\s]*|[^\s\u4e00-\u9fff]+")


def texts_of(name: str) -> list[str]:
    path, scratch = prepared(name), Scratch()
    if path.suffix != ".jsonl":
        scratch.run("import", "c", path)
        scratch.run("export", "c", path := scratch.folder / "c.jsonl")
    with path.open(encoding="utf-8") as lines:
        return [json.loads(line)["text"] for line in lines]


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
    corpus, labelled = tokenize(texts), np.ones(len(texts), bool)
    start = time.process_time()
    copies = find_copies(corpus, lambda wanted: [texts[at] for at in wanted], labelled)
    seconds = time.process_time() - start
    return (
        f"{len(corpus.tokens):,} tokens, {len(copies.bounds) - 1:,} groups of {len(copies.members):,}, {seconds:.2f} s"
    )


def crowds() -> Iterator[tuple[str, list[str]]]:
    """Corpora on which comparing all that share something would take quadratic time."""
    rng = random.Random(0)
    vocabulary = ["".join(rng.choices("bcdfghklmnprstvz", k=6)) for _ in range(20_000)]
    one = rng.choices(vocabulary, k=100)
    yield "50,000 exact copies", [" ".join(one)] * 50_000
    yield "50,000 near copies", [" ".join(edited(one, vocabulary, rng)) for _ in range(50_000)]
    yield "50,000 with one footer", [" ".join(rng.choices(vocabulary, k=5) + one) for _ in range(50_000)]
    yield "a million short texts", [" ".join(rng.choices(vocabulary, k=rng.randint(3, 20))) for _ in range(1_000_000)]
    thread = rng.choices(vocabulary, k=20_000)
    yield "a thread of 1,000 that quote all before", [" ".join(thread[-20 * n :]) for n in range(1, 1001)]


def main() -> None:
    if sys.argv[1:] == ["--crowds"]:
        for name, texts in crowds():
            print(f"{name}: {cost(texts)}", flush=True)
        return
    for name in sys.argv[1:] or CORPORA:
        texts, rng = texts_of(name), random.Random(0)
        vocabulary = [word for text in rng.sample(texts, 300) for word in split(text)]
        print(f"{name}: {cost(texts)}")
        print("  grouped, 33 words or more:", grouped_share(texts, vocabulary, 33, sys.maxsize, rng))
        print("  grouped, one edit in 15 to 32 words:", grouped_share(texts, vocabulary, 15, 33, rng))
        print("  grouped for a footer:", grouped_for_a_footer(texts, vocabulary, rng), flush=True)


if __name__ == "__main__":
    main()
