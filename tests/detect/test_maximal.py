import random

import numpy as np
import pytest

import naive
from dechaff.detect.passages import extending, suffixes
from dechaff.detect.passages.matching import Matcher, Searcher, hash_for_matching
from dechaff.detect.passages.maximal import find_maximal, item_ids
from dechaff.text.hashing import hash_passages, hash_words
from dechaff.text.tokens import tokenize
from dechaff.util.arrays import extremes, next_below


def place(corpus, start):
    document = int(corpus.bounds.searchsorted(start, "right")) - 1
    return document, int(start - corpus.bounds[document])


@pytest.mark.parametrize("seed", range(4))
def test_repeats_are_those_of_the_brute_force_search(seed, monkeypatch):
    rng = random.Random(seed)
    monkeypatch.setattr(extending, "MOST_ADDED", 1)
    monkeypatch.setattr(extending, "MOST_HELD", 1)
    monkeypatch.setattr(suffixes, "_PART", 20)
    if seed == 3:
        # Nearly all windows now share a hash.
        monkeypatch.setattr(suffixes, "_MULTIPLIER", 1)
    for _ in range(150):
        documents, min_length, min_count = naive.random_documents(rng), rng.randint(1, 5), rng.randint(2, 3)
        corpus = tokenize([" ".join(words) for words in documents])
        begun = tokenize([" ".join(words) for words in documents[: rng.randint(0, len(documents))]])
        repeats = find_maximal(corpus, min_length, min_count)
        if rng.random() < 0.4:
            earlier = find_maximal(begun, min_length, min_count)
            repeats = extending.extend_maximal(earlier, len(begun.tokens), corpus, min_length, min_count)
        starts = [repeats.starts(rank) for rank in range(len(repeats))]
        passages = [tuple(corpus.words_at(s[0], s[0] + n)) for s, n in zip(starts, repeats.lengths, strict=True)]
        found = {p: [place(corpus, start) for start in s] for p, s in zip(passages, starts, strict=True)}
        assert found == naive.maximal_repeats(documents, min_length, min_count)
        assert len(found) == len(repeats)
        assert repeats.ids.tolist() == item_ids(hash_passages(passages)).tolist()


def test_the_matcher_finds_what_a_plain_search_finds():
    rng = random.Random(0)
    for _ in range(150):
        documents = naive.random_documents(rng)
        passages = [tuple(words[rng.randint(0, 2) :][: rng.randint(1, 12)]) or ("z",) for words in documents]
        corpus = tokenize([" ".join(words) for words in documents])
        which, starts = Matcher(hash_for_matching(passages)).find(corpus, hash_words(corpus.words), None)
        expected = [(n, where) for n, passage in enumerate(passages) for where in naive.places(documents, passage)]
        assert [(n, place(corpus, start)) for n, start in zip(which, starts, strict=True)] == expected
        one_by_one = [Searcher(corpus).find_one(passage).tolist() for passage in passages]
        assert one_by_one == [starts[which == n].tolist() for n in range(len(passages))]


def test_next_below_agrees_with_a_scan():
    rng = np.random.default_rng(0)
    for size in range(40):
        values, starts, limits = rng.integers(0, 9, size), rng.integers(0, size + 1, 30), rng.integers(0, 10, 30)
        scans = [next((i for i in range(s, size) if values[i] < n), size) for s, n in zip(starts, limits, strict=True)]
        assert next_below(values, starts, limits).tolist() == scans


def test_extremes_agree_with_a_scan():
    rng = np.random.default_rng(0)
    for size in (1, 5, 513, 1024, 200_000):
        values, starts = rng.integers(0, 1 << 30, size), np.append(0, rng.integers(0, size, 200))
        stops = np.append(size, rng.integers(starts[1:], size) + 1)
        for pick in (np.minimum, np.maximum):
            scans = [pick.reduce(values[start:stop]) for start, stop in zip(starts, stops, strict=True)]
            assert extremes(pick, values, starts, stops).tolist() == scans


def test_repeats_are_found_across_the_blocks_of_a_large_corpus():
    rng = random.Random(0)
    footer = "one two three four five six seven eight nine"
    texts = [
        f"{' '.join(f'w{rng.randrange(5000)}' for _ in range(rng.randrange(200)))} u{n} {footer}" for n in range(3000)
    ]
    repeats = find_maximal(tokenize(texts), 8, 2)
    assert (repeats.lengths.tolist(), repeats.counts.tolist()) == ([9], [3000])


def test_repeats_are_found_in_a_vocabulary_that_needs_every_width_of_code():
    texts = [" ".join(f"w{number}" for number in range(at, at + 100)) for at in range(0, 70_000, 100)]
    repeats = find_maximal(tokenize(texts * 2), 8, 2)
    assert (repeats.lengths.tolist(), repeats.counts.tolist()) == ([100] * 700, [2] * 700)
