"""A small corpus of reviews whose labels can be learnt, with a footer and some automatic replies."""

import random

from training_data import random_texts

FOOTER = "sent from my phone today"
PRAISE, BLAME = ["wonderful", "moving", "superb"], ["awful", "tedious", "clumsy"]


def reviews(count=40):
    rng, texts, labels = random.Random(0), [], []
    for at, filler in enumerate(random_texts(count, length=8, words=300)):
        labels.append(["good", "bad"][at % 2])
        words = filler.split()
        for word in rng.sample(BLAME if at % 2 else PRAISE, 2):
            words.insert(rng.randrange(len(words)), word)
        texts.append(" ".join(words) + f"\n{FOOTER}" * (at % 4 == 0) + " out of office" * (at in (5, 6)))
    return texts, labels
