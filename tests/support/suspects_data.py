"""A corpus whose labels are plain from its words, with a few of them wrong."""

import random

from training_data import random_texts

CUES = {"fruit": ["apple", "pear", "plum"], "tool": ["saw", "drill", "hammer"], "bird": ["owl", "wren", "crow"]}


def plain_corpus(count=90, wrong=(0, 1, 2)):
    """Return texts, their labels with the next class in place of the `wrong` ones, and their true labels."""
    rng, names = random.Random(0), list(CUES)
    true = [names[at % 3] for at in range(count)]
    filler = random_texts(count, length=8, words=300)
    texts = [f"{text} {' '.join(rng.sample(CUES[name], 2))}" for text, name in zip(filler, true, strict=True)]
    return texts, [names[(at + (at in wrong)) % 3] for at in range(count)], true
