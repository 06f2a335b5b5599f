import random

from dechaff.services.review.copy_diff import compare
from dechaff.services.review.decisions import decide
from dechaff.services.review.queue import list_items
from dechaff.services.shapes import Filter
from helpers import cleaned
from training_data import random_texts


def test_every_group_is_kept_as_suggested_without_a_second_yes(instance, make_corpus):
    rng, texts = random.Random(0), []
    for text in random_texts(15, length=50):
        words = text.split()
        for _ in range(8):
            at = rng.randrange(len(words))
            words[at : at + rng.randrange(2)] = rng.choices(["red", "Green,", "7"], k=rng.randrange(3))
            texts.append(" ".join(words))
    make_corpus(texts, ["a"] * len(texts))
    items = list_items(instance, "c", "longest", Filter("copies"), limit=100)[1]
    assert len(items) >= 15
    for item in items:
        keeper, *others = (member.id for member in compare(instance, "c", item.id).members)
        decide(instance, "c", "keep-one", item=item.id)
        assert {keeper, *others} & cleaned(instance).keys() == {keeper}
