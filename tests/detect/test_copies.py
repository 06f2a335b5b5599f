import random
from itertools import pairwise

import numpy as np
import pytest

from dechaff.detect.copies.diff import Spelling, differences
from dechaff.detect.copies.words import outside, real_words, share_of
from training_data import copies_in, random_texts

VOCABULARY = " ".join(random_texts(100)).split()


def groups(texts, labelled=None):
    copies = copies_in(texts, labelled)
    return [copies.members[start:stop].tolist() for start, stop in pairwise(copies.bounds)]


def prose(count, rng):
    return " ".join(rng.choices(VOCABULARY, k=count))


def edited(text, edits, rng):
    words = text.split()
    for at in sorted(rng.sample(range(len(words)), edits), reverse=True):
        words[at : at + 1] = rng.choice([[rng.choice(VOCABULARY)], [rng.choice(VOCABULARY), words[at]], []])
    return " ".join(words)


def naive_share_outside(text, keeper):
    words, kept = text.split(), keeper.split()
    run = min(3, len(words))
    runs = [kept[at : at + run] for at in range(len(kept))]
    inside = {at + step for at in range(len(words) - run + 1) if words[at : at + run] in runs for step in range(run)}
    return (len(words) - len(inside)) / max(len(words), 1)


@pytest.mark.parametrize("seed", range(5))
def test_the_measure_agrees_with_a_naive_one(seed):
    rng = random.Random(seed)
    texts, keepers = ([" ".join(rng.choices("ab12", k=rng.randrange(12))) for _ in range(60)] for _ in range(2))
    words = real_words(texts)
    for some in (keepers, keepers[:1]):
        expected = [naive_share_outside(text, some[at % len(some)]) for at, text in enumerate(texts)]
        assert share_of(words, outside(words, real_words(some))).tolist() == expected


@pytest.mark.parametrize(
    ("texts", "expected"),
    [
        ([], []),
        (["", " ", "alone"], []),
        (["a 1", "b", " a\n1 ", "a 2"], [[0, 2]]),
        (["Sorry, I'll call later", "sorry I'll call later."], [[0, 1]]),
        (["good 🙂", "good 😡", "good :(", "good :)", "-5", "5"], []),
        (["🙂", "!!!", "🙂", "???"], [[0, 2]]),
        (["net 1 vs 2 cts", "net 30 vs 45 cts"], []),
        (["see http://a.example/x", "see http://b.example/y"], []),
        (
            ["送餐很快，味道也不错，下次还会再来这家店", "很难吃", "送餐很快，味道还不错，下次还会再来这家店！"],
            [[0, 2]],
        ),
        (["a " * 50_000, "a " * 50_000], [[0, 1]]),
    ],
)
def test_small_cases(texts, expected):
    assert groups(texts) == expected


def test_only_the_same_text_is_an_exact_copy():
    assert copies_in(["a 1", " a\n1 ", "a 2", "A 1", "", " "]).same.tolist() == [0, 0, 2, 3, 4, 5]


@pytest.mark.parametrize(("length", "footer"), [(34, 0), (100, 0), (1000, 0), (30, 170)])
def test_planted_copies_are_grouped(length, footer):
    rng = random.Random(length)
    footer = prose(footer, rng)
    texts = [f"{prose(length, rng)} {footer}" for _ in range(200)]
    found = groups(texts + [edited(text, round(0.03 * len(text.split())), rng) for text in texts])
    assert all(abs(first - second) == 200 for first, second in found)
    assert len(found) >= 196


@pytest.mark.parametrize(("count", "body"), [(2, 4), (2, 9), (5, 1), (300, 2), (300, 8)])
def test_a_long_footer_makes_no_copies(count, body):
    rng = random.Random(count)
    footer = prose(120, rng)
    bodies = {prose(body, rng) for _ in range(count)}
    assert groups([f"{text}\n{footer}" for text in sorted(bodies)]) == []
    assert groups([f"{footer}\n{text}\n{footer[:200]}" for text in sorted(bodies)]) == []


def test_two_words_above_a_footer_are_a_body_but_two_in_a_headline_are_an_edit():
    rng = random.Random(0)
    footer, article = prose(100, rng), prose(400, rng)
    assert groups([f"great stuff\n{footer}", f"never again\n{footer}"]) == []
    assert groups([f"great stuff\n{article}", f"never again\n{article}"]) == [[0, 1]]


def test_a_footer_is_known_from_longer_documents():
    rng = random.Random(0)
    footer = prose(60, rng)
    assert groups([f"{body}\n{footer}" for body in ["yes", "no thanks", *(prose(80, rng) for _ in range(6))]]) == []


def test_a_template_with_other_numbers_is_no_copy_but_a_repost_of_one_filling_is():
    rng = random.Random(0)
    template = " {} ".join(prose(20, rng) for _ in range(4))
    texts = [template.format(*rng.sample(range(10_000), 3)) for _ in range(100)]
    assert groups(texts[:2]) == []
    assert groups([template.format(5, 6, "two"), template.format(5, 6, 1.5)]) == []
    assert groups([*texts, texts[7].replace(" ", " indeed ", 1)]) == [[7, 100]]


def test_the_keeper_contains_the_others_or_else_is_the_first_labelled():
    text = prose(60, random.Random(0))
    changed = text.replace(" ", " very ", 1)
    assert groups([text, f"{text} the end", text]) == [[1, 0, 2]]
    assert groups([changed, text, text]) == [[0, 1, 2]]
    assert groups([changed, text, text], [False, False, True]) == [[2, 0, 1]]


def test_a_family_of_edited_copies_is_one_group():
    rng = random.Random(0)
    text = prose(200, rng)
    assert [len(group) for group in groups([*(edited(text, 6, rng) for _ in range(300)), text])] == [301]


@pytest.mark.parametrize("seed", range(5))
def test_in_a_chain_of_edits_every_member_is_near_its_keeper(seed):
    rng = random.Random(seed)
    texts = [prose(100, rng)]
    for _ in range(80):
        texts.append(edited(texts[-1], 2, rng) if rng.random() < 0.8 else f"{prose(6, rng)} {texts[-1]}")
    found, copies = groups(texts), copies_in(texts)
    assert len(found) > 3
    assert len(set(copies.members.tolist())) == len(copies.members) > 60
    assert all(naive_share_outside(texts[member], texts[group[0]]) <= 0.1 for group in found for member in group)
    # Neighbours in the chain are near copies, whichever groups they fell in.
    assert np.mean([copies.near(np.arange(81) == at)[at + 1] for at in range(80)]) > 0.9


def test_differences_are_given_as_written():
    one, other = "The cat sat on the mat, and then it slept", "the cat sat on the red mat, and then it slept well."
    found = list(differences(Spelling(one), Spelling(other)))
    assert [(left.own, right.own) for left, right in found] == [("The", "the"), ("", "red"), ("", "well.")]
    assert (found[1][1].before, found[1][1].after) == ("the cat sat on the ", " mat, and then it slept …")
