"""The models' accuracy and speed, each beside its peer."""

import json
from collections.abc import Iterator, Sequence
from functools import partial
from typing import Any

import click
import numpy as np
from sklearn.decomposition import TruncatedSVD

from benchmarks import peers
from benchmarks.harness import Lines, Scratch, case, prepared, read_corpus, read_rows, timed, with_peer
from dechaff.formats.document import label_names
from dechaff.learn.classifiers.tsvm import TransductiveSVM
from dechaff.learn.evaluation.folds import NEVER_TESTED, make_split
from dechaff.learn.features.counts import word_counts
from dechaff.learn.features.lsa import LSA
from dechaff.learn.registry import make_classifier
from dechaff.text.tokens import tokenize

SVMLIGHT_SECONDS = {0.05: 1.9, 1.0: 29}
"""A `polarity` fold on two cores, measured apart: its licence keeps SVMlight out of this benchmark."""


def said(accuracy: float, micro: float, macro: float, multilabel: bool) -> str:
    return f"micro-F1 {micro:.3f}, macro-F1 {macro:.3f}" if multilabel else f"{accuracy:.2%}"


def _peers(name: str) -> Lines:
    documents = read_corpus(name)
    labels = [label_names(document.label) for document in documents]
    split = make_split(labels, [document.fold for document in documents])
    texts, truth = np.array([documents[at].text for at in split.documents], object), split.truth.toarray() > 0
    tested = split.fold != NEVER_TESTED
    entrants = {"scikit-learn": peers.plain, "with pairs": partial(peers.plain, **peers.TUNED)}
    for title, peer in (entrants | ({"NBSVM": peers.nbsvm} if truth.shape[1] == 2 else {})).items():
        scores = np.zeros(truth.shape)
        for fold in np.unique(split.fold[tested]):
            held = split.fold == fold
            scores[held] = peer(list(texts[~held]), truth[~held], list(texts[held]))
        given = (scores > 0 if split.multilabel else scores == scores.max(axis=1, keepdims=True))[tested]
        hits, sizes = 2 * (given & truth[tested]).sum(axis=0), given.sum(axis=0) + truth[tested].sum(axis=0)
        exact = (given == truth[tested]).all(axis=1).mean()
        yield f"  {title} {said(exact, hits.sum() / sizes.sum(), (hits / sizes.clip(1)).mean(), split.multilabel)}"


@case("polarity", "20news", "reuters", "waimai", "sms-spam")
@with_peer
@click.option("--model", default="default")
@click.option("--decisions", default=0, help="Simulated `noise` decisions to make first, in `longest` order.")
def accuracy(names: Sequence[str], peer: bool, model: str, decisions: int) -> Lines:
    """A model's accuracy as imported and its report's time, beside scikit-learn and NBSVM on the same folds."""
    for name in names:
        scratch = Scratch.holding(name)
        scratch.answer_noise("longest", decisions)
        training = scratch.run("train", "c", "--model", model, "--json")
        report = json.loads(training.value)
        figures, multilabel = report["conditions"]["imported"], report["multilabel"]
        low, high = figures["micro_f1_interval" if multilabel else "interval"]
        yield (
            f"{name}: {model} {said(figures['accuracy'], figures['micro_f1'], figures['macro_f1'], multilabel)} "
            f"({report['metric']} {low:.1%} to {high:.1%}), {report['split']} split, {report['folds']} fold(s); "
            f"the report took {training.seconds:.1f} s"
        )
        if peer:
            yield from _peers(name)


def transduction(name: str, seeds: int) -> Iterator[tuple[float, bool, Any]]:
    """Yield a share of the labels, whether it is drawn by class, and rows of both accuracies and seconds, by seed."""
    records = list(read_rows(prepared(name)))
    split = make_split([[record["label"]] for record in records], [record.get("fold") for record in records])
    present = word_counts(tokenize([record["text"] for record in records]), split.documents).matrix.sign()
    truth = split.truth.toarray() > 0
    first_class = truth[:, 0]
    for share, by_class, draws in ((0.05, False, seeds), (0.05, True, seeds), (1.0, False, 1)):
        results = []
        for seed in range(draws):
            rng, folds = np.random.default_rng(seed), []
            for fold in np.unique(split.fold[split.fold != NEVER_TESTED]):
                test, others = split.fold == fold, np.flatnonzero(split.fold != fold)
                strata = [others[members] for members in truth[others].T] if by_class else [others]
                known = np.concatenate([rng.choice(rows, round(share * len(rows)), replace=False) for rows in strata])
                inductive = make_classifier("thesis").fit_memberships(present[known], truth[known])
                fit = timed(TransductiveSVM().fit, present[known], first_class[known], present[test])
                scores = inductive.class_scores(present[test])[:, 0], fit.value.decision_function(present[test])
                folds.append([*(((side > 0) == first_class[test]).mean() for side in scores), fit.processor])
            results.append(np.mean(folds, axis=0))
        yield share, by_class, np.array(results).T


@case("polarity")
@click.option("--seeds", default=10, help="Draws of the 5% of labels, seeded 0, 1, 2 and so on.")
def tsvm(names: Sequence[str], seeds: int) -> Lines:
    """The transductive SVM against `thesis` on JSON Lines of two classes: accuracy, and processor time a fold."""
    for name in names:
        for share, by_class, (thesis, transductive, took) in transduction(name, seeds):
            gains = 100 * (transductive - thesis)
            yield (
                f"{name}, {share:.0%} of the labels{' of each class' * by_class}, {len(gains)} seed(s): "
                f"thesis {thesis.mean():.1%}, tsvm {transductive.mean():.1%}, "
                f"gain {gains.mean():+.1f} points ({gains.min():+.1f} to {gains.max():+.1f}); "
                f"{took.mean():.3f} s a fold (SVMlight on polarity: {SVMLIGHT_SECONDS[share]} s)"
            )


@case("polarity", "scale", "20news")
@click.option("--components", type=int, multiple=True, default=[100, 1250])
def lsa(names: Sequence[str], components: Sequence[int]) -> Lines:
    """Fit and project beside `TruncatedSVD`, both in float32, on binary features of words in five documents or more.

    The corpora are read as one.
    """
    texts = [document.text for name in names for document in read_corpus(name)]
    counts = word_counts(tokenize(texts), np.arange(len(texts))).matrix
    matrix = counts[:, counts.getnnz(axis=0) >= 5].sign()
    yield f"{matrix.shape[0]:,} documents by {matrix.shape[1]:,} words"
    for k in components:
        ours, theirs = (timed(model.fit_transform, matrix) for model in (LSA(k), TruncatedSVD(k, random_state=0)))
        captured = np.square(ours.value).sum(dtype=float) / np.square(theirs.value).sum(dtype=float)
        yield (
            f"{k} components: {ours.seconds:.1f} s ({ours.processor:.1f} s of processor) against "
            f"{theirs.seconds:.1f} s ({theirs.processor:.1f} s), {theirs.seconds / ours.seconds:.1f} times as fast, "
            f"with {captured:.2%} of its variance"
        )
