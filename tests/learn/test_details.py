import random
from collections import Counter

import numpy as np
import pytest

from dechaff.learn.evaluation.evaluate import evaluate
from dechaff.learn.features.counts import counts_for
from dechaff.learn.recipe import Recipe
from dechaff.text.details import with_details
from dechaff.text.tokens import tokenize
from training_data import dataset


def detailed(texts, tokenizer="standard"):
    return with_details(tokenize(texts, tokenizer), lambda wanted: [texts[at] for at in wanted])


def counted(text, documents, model="default"):
    features = counts_for(Recipe(model), text, np.array(documents))
    return [
        Counter({features.names[c]: n for c, n in zip(row.indices, row.data, strict=True)}) for row in features.matrix
    ]


def test_the_default_model_counts_a_detail_alone_and_in_its_pairs():
    (found,) = counted(detailed(["so 7/10 ★★★ www.Example.org/me bo@mail.example 07700900123"]), [0])
    assert {"{7}", "so {7}", "{7} /", "{7} (opening)", "{★★★}", "{example.org}", "{mail.example}"} < set(found)
    assert found["<number>"] == 3 and found["{11-digit}"] == 1


def test_the_thesis_model_sees_no_detail():
    texts = ["so 7/10 ***"]
    assert counted(detailed(texts), [0], "thesis") == counted(tokenize(texts), [0], "thesis")


def test_numbers_of_the_thesis_tokeniser_have_details_too():
    assert "{7}" in counted(detailed(["so 7 then"], "thesis"), [0])[0]


@pytest.mark.parametrize("seed", range(20))
def test_cut_tokens_count_as_if_they_were_never_written(seed):
    rng = random.Random(seed)
    documents = [rng.choices(["a", "b", "7", "12", "*", "**", "***"], k=rng.choice([0, 1, 5, 150])) for _ in range(6)]
    cuts = [[rng.random() < 0.3 for _ in words] for words in documents]
    left = [" ".join(w for w, cut in zip(*pair, strict=True) if not cut) for pair in zip(documents, cuts, strict=True)]
    dropped = np.array([cut for own in cuts for cut in own], bool)
    text, some = detailed([" ".join(words) for words in documents]).without(dropped), rng.sample(range(6), 4)
    assert counted(text, some) == [counted(detailed([left[at]]), [0])[0] for at in some]


def test_a_class_has_no_top_word_that_only_its_rival_uses():
    rng = random.Random(0)
    lures, plain = ["urgent", "won", "prize", "claim", "cash"], [a + b for a in "bcdfgh" for b in "aeiou"]
    spam = [rng.choices(plain, k=3) + (lures if n % 2 else [rng.choice(lures)]) for n in range(100)]
    ham = [rng.choices(plain, k=6) for _ in range(300)]
    data = dataset([" ".join(words) for words in spam + ham], ["spam"] * 100 + ["ham"] * 300)
    top = evaluate(data).report().conditions["imported"].top_words
    assert top["ham"] and not [each.word for each in top["ham"] if set(each.word.split()) & set(lures)]
    assert top["spam"][0].word in lures
