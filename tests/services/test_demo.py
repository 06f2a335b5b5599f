from collections import Counter

from sklearn.feature_extraction.text import CountVectorizer
from sklearn.model_selection import cross_val_score
from sklearn.svm import LinearSVC

from dechaff.detect.passages.maximal import find_maximal
from dechaff.services import demo
from dechaff.text.tokens import tokenize

DOCUMENTS = demo.documents()
TEXTS = [document.text for document in DOCUMENTS]


def accuracy(texts):
    features = CountVectorizer(binary=True).fit_transform(texts)
    return cross_val_score(LinearSVC(C=0.02), features, [document.label for document in DOCUMENTS], cv=10).mean()


def test_the_example_is_seeded_marked_and_has_copies():
    assert demo.documents() == DOCUMENTS
    assert all(document.columns["synthetic"] for document in DOCUMENTS)
    assert sorted(count for count in Counter(TEXTS).values() if count > 1) == sorted(demo.COPIES)


def test_the_footer_gives_the_label_away():
    assert accuracy(TEXTS) > 0.98
    assert 0.75 <= accuracy([text.rsplit("\n\n", 1)[0] for text in TEXTS]) <= 0.85


def test_the_longest_repeats_are_the_copies_and_the_boilerplate():
    repeats = find_maximal(tokenize(TEXTS), 8, 2)
    counts = repeats.counts[(-repeats.lengths).argsort()].tolist()
    assert sorted(counts[:6]) == sorted(demo.COPIES)
    assert sum(count >= 15 for count in counts[6:25]) == 14  # Six footers, four signatures, four notices.
