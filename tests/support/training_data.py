"""Small synthetic corpora for the tests of training and reports."""

import random

import numpy as np

from dechaff.detect.copies.detect import find_copies
from dechaff.learn.dataset import Dataset, Decision
from dechaff.learn.evaluation.evaluate import evaluate
from dechaff.text.tokens import tokenize

FOOTERS = {"a": "sent from the north desk of our paper", "b": "subscribe today and win a southern holiday"}


def random_texts(count, seed=0, length=25, words=2000):
    """Words made of letters only, since numbers are all one token."""
    rng = random.Random(seed)
    vocabulary = ["".join(rng.choices("bcdfghklmnprstvz", k=7)) for _ in range(words)]
    return [" ".join(rng.choices(vocabulary, k=length)) for _ in range(count)]


def copies_in(texts, labelled=None):
    labelled = np.ones(len(texts), bool) if labelled is None else np.array(labelled, bool)
    return find_copies(tokenize(texts), lambda wanted: [texts[at] for at in wanted], labelled)


def dataset(texts, labels, *, noise=(), removed=(), folds=None):
    """Cut each `noise` passage by plain replacement, and remove documents by number."""
    cleaned, decisions = list(texts), []
    for number, passage in enumerate(noise, 1):
        holders = np.flatnonzero([passage in text for text in texts])
        decisions.append(Decision(number, "noise", "ann", passage, holders, len(holders) * len(passage.split())))
        cleaned = [text.replace(passage, "") for text in cleaned]
    return Dataset(
        imported=tokenize(texts),
        cleaned=tokenize(cleaned),
        remaining=~np.isin(np.arange(len(texts)), list(removed)),
        labels=[[label] if isinstance(label, str) else label or [] for label in labels],
        imported_copies=copies_in(texts),
        cleaned_copies=copies_in(cleaned),
        folds=folds,
        decisions=decisions,
    )


def build_report(*arguments, **options):
    return evaluate(*arguments, **options).report().to_dict()
