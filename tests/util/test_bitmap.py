import numpy as np
import pytest

from dechaff.util.bitmap import Bitmap
from dechaff.util.span_index import SpanIndex


def random_spans(rng, size):
    starts = rng.integers(size + 1, size=rng.integers(8))
    return starts, np.minimum(starts + rng.choice([0, 1, 5, 64, 200], len(starts)), size)


@pytest.mark.parametrize("size", [0, 1, 63, 64, 65, 128, 700])
def test_a_bitmap_answers_as_a_list_of_marks_does(size):
    rng, everywhere = np.random.default_rng(size), np.arange(size + 1)
    for _ in range(30):
        marks, bitmap = np.zeros(size + 1, bool), Bitmap.empty(size)
        for starts, stops in (random_spans(rng, size) for _ in range(2)):
            bitmap = bitmap.united(starts, stops)
            for start, stop in zip(starts, stops, strict=True):
                marks[start:stop] = True
        assert bitmap.holds(everywhere).tolist() == bitmap.mask(size + 1).tolist() == marks.tolist()
        assert bitmap.rank(everywhere).tolist() == (marks.cumsum() - marks).tolist()
        assert bitmap.next_gap(everywhere).tolist() == [at + marks[at:].argmin() for at in everywhere]


def test_a_span_index_finds_once_each_span_that_overlaps():
    rng = np.random.default_rng(0)
    for _ in range(200):
        starts, stops = random_spans(rng, 300)
        firsts, lasts = np.sort(rng.choice(301, 6, replace=False)).reshape(-1, 2).T
        found = SpanIndex(starts, stops.take).touching(firsts, lasts).tolist()
        overlapping = ((starts[:, None] < lasts) & (stops[:, None] > firsts)).any(axis=1) & (starts < stops)
        assert len(set(found)) == len(found) and set(found) >= set(np.flatnonzero(overlapping))
