from dataclasses import replace

import numpy as np
import pytest

from dechaff.errors import InputError
from dechaff.learn.suspects import find_suspects
from dechaff.text.spans import find_words
from suspects_data import CUES, plain_corpus
from training_data import dataset, random_texts


def test_wrong_labels_come_first_with_their_reasons_even_on_a_fixed_split():
    texts, labels, true = plain_corpus(wrong=(0, 1, 89))
    found = list(find_suspects(dataset(texts, labels, folds=["train"] * 60 + ["test"] * 30)))
    assert sorted(one.position for one in found) == list(range(90))
    assert {one.position for one in found if one.disputed} == {0, 1, 89}
    assert [one.score for one in found] == sorted((one.score for one in found), reverse=True)
    assert all(one.suggested != one.labels for one in found)
    for one in found[:3]:
        assert one.suggested == [true[one.position]]
        assert one.words[0] in CUES[true[one.position]]


def test_copies_do_not_vouch_for_each_other():
    texts, labels, _ = plain_corpus(wrong=())
    copy = f"{random_texts(1, seed=5, length=12)[0]} apple pear plum"
    found = list(find_suspects(dataset(texts + [copy] * 8, labels + ["tool"] * 8)))
    assert {one.position for one in found[:8]} == set(range(90, 98))
    assert found[7].disputed


def test_it_reads_the_cleaned_text_and_the_current_labels():
    texts, labels, _ = plain_corpus()
    mark = "filed under the heading of workshop things"
    texts = [f"{text} {mark}" if label == "tool" else text for text, label in zip(texts, labels, strict=True)]
    data = dataset([*texts, mark, "owl"], [*labels, "bird", None], noise=[mark], removed=[1])
    found = list(find_suspects(replace(data, corrected={2: ["bird"], 3: []})))
    assert [one.position for one in found if one.disputed] == [0]
    assert {1, 3, 91}.isdisjoint(one.position for one in found)
    assert (found[-1].position, found[-1].score) == (90, 0)


def test_several_labels_can_lack_one_or_have_one_too_many():
    texts, labels, _ = plain_corpus(150, wrong=())
    sets = [[label] for label in labels]
    for at in range(0, 150, 2):
        texts[at], sets[at] = f"{texts[at]} hurry now", [*sets[at], "urgent"]
    sets[0], sets[1] = ["fruit"], ["tool", "urgent", "bird"]
    sets[3].append("too rare to learn")
    first = {one.position: one for one in find_suspects(dataset(texts, sets)) if one.disputed}
    assert set(list(first)[:2]) == {0, 1} and 3 not in first
    assert (first[0].suggested, first[1].suggested) == (["fruit", "urgent"], ["tool"])
    assert first[0].words[0] in ("hurry", "now", "hurry now")


def encoded(data, signal=0):
    """Give the documents encodings of noise, plus any signal."""
    encodings = (np.random.default_rng(0).normal(size=(len(data.labels), 6)) + signal).astype(np.float32)
    return replace(data, encode=lambda _condition, documents, *_: encodings[documents])


@pytest.mark.parametrize("several", [False, True])
def test_an_encoder_counts_as_far_as_it_tells_the_labels(several):
    texts, labels, true = plain_corpus()
    labels = [[label, *["urgent"] * (several and label == "tool")] for label in labels]
    signal = 8 * np.equal.outer(true, [*CUES] * 2)
    for data in (encoded(dataset(texts, labels)), encoded(dataset(random_texts(90), labels), signal)):
        assert {one.position for one in find_suspects(data, encoder="any") if one.disputed} == {0, 1, 2}


@pytest.mark.parametrize("encoder", [None, "any"])
def test_a_misspelt_label_is_suspected(encoder):
    texts, labels, _ = plain_corpus(wrong=())
    first = next(find_suspects(encoded(dataset(texts, ["friut", *labels[1:]])), encoder=encoder))
    assert (first.position, first.suggested) == (0, ["fruit"])


@pytest.mark.parametrize("encoder", [None, "any"])
@pytest.mark.parametrize("texts", [["a", "b"], ["", ""], ["same text"] * 2, ["same text"] * 20])
def test_the_least_corpora_are_ranked(texts, encoder):
    found = find_suspects(encoded(dataset(texts, "xy" * (len(texts) // 2))), encoder=encoder)
    assert [one.suggested != one.labels for one in found] == [True] * len(texts)


@pytest.mark.parametrize(("labels", "message"), [([None, None], "No document has a label"), ("xx", "the label 'x'")])
def test_it_needs_two_labels(labels, message):
    with pytest.raises(InputError, match=message):
        find_suspects(dataset(["a", "b"], labels))


def test_words_and_pairs_are_marked_by_code_point():
    marks = find_words("😀 Not  good, nothing 好吃 good", ["good", "not good", "好 吃", "absent"], "standard")
    assert (marks.spans, marks.written) == ([(2, 11), (21, 23), (24, 28)], ["good", "Not  good", "好吃"])
