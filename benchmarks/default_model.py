"""The default model as imported, beside scikit-learn's plain pipeline and NBSVM on the same folds."""

import argparse
from collections.abc import Callable
from typing import Any

import numpy as np
from sklearn.feature_extraction.text import CountVectorizer, TfidfVectorizer
from sklearn.multiclass import OneVsRestClassifier
from sklearn.pipeline import make_pipeline
from sklearn.svm import LinearSVC

from common import Scratch, prepared
from dechaff.formats.document import label_names
from dechaff.formats.options import ReadOptions
from dechaff.formats.reading import read_documents
from dechaff.formats.summary import ReadSummary
from dechaff.learn.evaluation.folds import NEVER_TESTED, make_split

CORPORA = ["polarity", "20news", "reuters", "waimai", "sms-spam"]
# A pipeline's own tokeniser takes a Chinese clause for one word, so the peers get each character as a token.
TOKENS = r"[\u3400-\u9fff]|[^\W\u3400-\u9fff]+|[^\w\s]"

Peer = Callable[[list[str], Any, list[str]], Any]
"""Takes training texts, their truth and test texts. Returns a score for each test text and class."""


def plain(texts: list[str], truth: Any, test: list[str], **options: Any) -> Any:
    pipeline = make_pipeline(TfidfVectorizer(**options), OneVsRestClassifier(LinearSVC()))
    return pipeline.fit(texts, truth).decision_function(test)


def with_pairs(texts: list[str], truth: Any, test: list[str]) -> Any:
    return plain(texts, truth, test, ngram_range=(1, 2), min_df=2, sublinear_tf=True, token_pattern=TOKENS)


def nbsvm(texts: list[str], truth: Any, test: list[str]) -> Any:
    """Wang and Manning (2012), with their settings, for two classes."""
    counter = CountVectorizer(ngram_range=(1, 2), binary=True, token_pattern=TOKENS)
    counts, members = counter.fit_transform(texts), truth[:, 0]
    inside, outside = (1 + np.asarray(counts[rows].sum(axis=0)).ravel() for rows in (members, ~members))
    ratios = np.log(inside / inside.sum()) - np.log(outside / outside.sum())
    svm = LinearSVC(C=1).fit(counts.multiply(ratios).tocsr(), members)
    weights = 0.75 * np.abs(svm.coef_).mean() + 0.25 * svm.coef_[0]
    scores = counter.transform(test) @ (ratios * weights) + 0.25 * svm.intercept_[0]
    return np.column_stack([scores, -scores])


def said(accuracy: float, micro: float, macro: float, multilabel: bool) -> str:
    return f"micro-F1 {micro:.3f}, macro-F1 {macro:.3f}" if multilabel else f"{accuracy:.2%}"


def peers(name: str) -> dict[str, str]:
    documents = list(read_documents([prepared(name)], ReadOptions(), ReadSummary()))
    labels = [label_names(document.label) for document in documents]
    split = make_split(labels, [document.fold for document in documents])
    texts, truth = np.array([documents[at].text for at in split.documents], object), split.truth.toarray() > 0
    tested, found = split.fold != NEVER_TESTED, {}
    entrants: dict[str, Peer] = {"scikit-learn": plain, "with pairs": with_pairs}
    for title, peer in (entrants | ({"NBSVM": nbsvm} if truth.shape[1] == 2 else {})).items():
        scores = np.zeros(truth.shape)
        for fold in np.unique(split.fold[tested]):
            held = split.fold == fold
            scores[held] = peer(list(texts[~held]), truth[~held], list(texts[held]))
        given = (scores > 0 if split.multilabel else scores == scores.max(axis=1, keepdims=True))[tested]
        hits, sizes = 2 * (given & truth[tested]).sum(axis=0), given.sum(axis=0) + truth[tested].sum(axis=0)
        accuracy = (given == truth[tested]).all(axis=1).mean()
        found[title] = said(accuracy, hits.sum() / sizes.sum(), (hits / sizes.clip(1)).mean(), split.multilabel)
    return found


def measure(name: str, *options: str, with_peers: bool = True) -> str:
    scratch = Scratch()
    scratch.run("import", "corpus", prepared(name))
    report = scratch.json("train", "corpus", *options)
    figures = report["conditions"]["imported"]
    ours = said(figures["accuracy"], figures["micro_f1"], figures["macro_f1"], report["multilabel"])
    others = peers(name) if with_peers else {}
    return "; ".join([f"{name}: {report['model']} {ours}", *(f"{title} {text}" for title, text in others.items())])


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("corpora", nargs="*", default=CORPORA, help="names of public corpora, or paths")
    parser.add_argument("--no-peers", action="store_true")
    arguments = parser.parse_args()
    for corpus in arguments.corpora:
        print(measure(corpus, with_peers=not arguments.no_peers), flush=True)
