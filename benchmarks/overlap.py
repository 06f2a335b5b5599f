"""Test rows in training: how many planted ones are found, how many others, and at what cost."""

import json
import random
import re
import tempfile
from collections.abc import Sequence
from difflib import SequenceMatcher
from functools import partial
from pathlib import Path
from statistics import median

import click

from benchmarks.harness import Lines, case, in_turns, prepared, python, read_corpus, read_rows, table, write_rows

PROMPT = (
    "You are a careful assistant, and you will be shown one text. Read all of it before you answer, weigh what it says "
    "against what it leaves out, and do not rely on anything that you know from elsewhere. Where the text is unclear, "
    "say so in a sentence. Keep the answer under 50 words, and write it for a reader who has not seen the text.\nText: "
)
FOOTER = "\nNow give your answer, and nothing else, on the last line."
FEWEST_WORDS = {"whole": 1, "respelt": 1, "edited": 15, "inside": 6}
"""Of the rows that are planted in each way. A Chinese character counts as half a word."""
SETTINGS = {
    "no prompt": (False, False),
    "both sides": (True, True),
    "test only": (False, True),
    "train only": (True, False),
}

PEER = """
import json, string, sys
PLAIN = str.maketrans(string.punctuation, " " * len(string.punctuation))
def grams(line):
    words = json.loads(line)["text"].lower().translate(PLAIN).split()
    return zip(*(words[at:] for at in range(13)))
import gc; gc.disable()
tests = list(open(sys.argv[2], "rb"))
wanted, met = set(), set()
for line in tests:
    wanted.update(grams(line))
for line in open(sys.argv[1], "rb"):
    met |= wanted.intersection(grams(line))
print(sum(not met.isdisjoint(grams(line)) for line in tests), flush=True)
import os; os._exit(0)
"""
"""GPT-3's test, with every loop over words in C, the test side as the set, and no time spent on garbage."""


def _size(text: str) -> float:
    return len(re.findall(r"[^\W\u4e00-\u9fff]+", text)) + len(re.findall("[\u4e00-\u9fff]", text)) / 2


def _is_unlike(test: str, train: str) -> bool:
    mine, theirs = (re.findall(r"[^\W\u4e00-\u9fff]+|\w", text.lower()) for text in (test, train))
    matched = sum(block.size for block in SequenceMatcher(None, mine, theirs, autojunk=False).get_matching_blocks())
    return matched < 0.8 * len(mine)


def _planted(way: str, text: str, train: list[str], vocabulary: list[str], rng: random.Random) -> str:
    from benchmarks.copies import edited, split

    if way == "respelt":
        return "  ".join(re.sub(r"[^\w\s]", "", text.upper()).split())
    if way == "edited":
        return " ".join(edited(split(text), vocabulary, rng))
    return f"{rng.choice(train)} {text} {rng.choice(train)}" if way == "inside" else text


@case("polarity", "bbc-news", "reuters", "20news", "sms-spam", "waimai", "mail-enron")
@click.option("--seed", default=0)
def planted(names: Sequence[str], seed: int) -> Lines:
    """Split each corpus's distinct texts, plant test rows in training, and count what is found.

    The other test rows that are reported include the near copies that a corpus has of its own. They are
    *unlike* if, with no prompt, difflib matches under four fifths of their words in the training text that is named.
    """
    from benchmarks.copies import split
    from dechaff.detect.overlap.search import overlap

    rows = []
    for name in names:
        rng = random.Random(seed)
        texts = list({re.sub(r"\W", "", d.text.lower()): d.text for d in read_corpus(name) if _size(d.text)}.values())
        texts = rng.sample(texts, min(len(texts), 4000))
        test, train = texts[: len(texts) // 2], texts[len(texts) // 2 :]
        vocabulary = [word for text in train[:300] for word in split(text)]
        turns = [*FEWEST_WORDS] * (len(test) // 8)
        ways = {at: way for at, way in enumerate(turns) if _size(test[at]) >= FEWEST_WORDS[way]}
        train += [_planted(way, test[at], train, vocabulary, rng) for at, way in ways.items()]
        for setting, prompted in SETTINGS.items():
            sides = (
                [PROMPT + text + FOOTER for text in side] if wrap else side
                for side, wrap in zip((train, test), prompted, strict=True)
            )
            found = {row["test"]: row["train"] for row in overlap(*sides)}
            groups = [[at for at in ways if ways[at] == way] for way in FEWEST_WORDS]
            groups += [[*ways], [at for at in range(len(test)) if at not in ways]]
            shares = (f"{len(found.keys() & some) / max(len(some), 1):.1%} of {len(some):,}" for some in groups)
            unlike = sum(_is_unlike(test[at], train[found[at]]) for at in found.keys() - ways.keys())
            rows.append([name, setting, *shares, f"{unlike / len(groups[-1]):.1%}"])
    return table(["corpus", "prompt", *FEWEST_WORDS, "all planted", "others", "and unlike"], rows, figures=True)


@case("mixed")
@click.option("--rounds", default=3)
def speed(names: Sequence[str], rounds: int) -> Lines:
    """Hold 10,000 rows out of a corpus, leave 500 of them in, and time whole processes. Then ten times the rest."""
    for name in names:
        with tempfile.TemporaryDirectory() as folder:
            source = prepared(name)
            count = sum(1 for _ in read_rows(source))
            tested = random.Random(0).sample(range(count), min(10_000, count // 2))
            held, gone = set(tested), set(tested[500:])
            test = write_rows(Path(folder, "test.jsonl"), (r for at, r in enumerate(read_rows(source)) if at in held))
            train, large = Path(folder, "train.jsonl"), Path(folder, "large.jsonl")
            write_rows(train, (r for at, r in enumerate(read_rows(source)) if at not in gone))
            write_rows(large, (r | {"id": f"{n}/{r['id']}"} for n in range(10) for r in read_rows(train)))
            command = ("-m", "dechaff", "overlap", "--json")
            entrants = {
                "dechaff": partial(python, *command, train, test),
                "13-grams": partial(python, "-c", PEER, train, test),
            }
            runs = in_turns(entrants, rounds)
            runs["dechaff, ten times the training side"] = [python(*command, large, test)]
            yield f"{name}: {train.stat().st_size / 1e6:.0f} MB against {len(held):,} rows"
        seconds = {who: median(run.seconds for run in own) for who, own in runs.items()}
        for who, (run, *_) in runs.items():
            found = json.loads(run.value)
            yield (
                f"  {who}: {seconds[who]:.2f} s ({run.processor:.2f} s of processor), {run.peak_gb:.2f} GB, "
                f"{found if isinstance(found, int) else len(found):,} rows reported"
            )
        yield f"  {seconds['13-grams'] / seconds['dechaff']:.1f} times as fast"
