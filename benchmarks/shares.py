"""The saved model at work: its shares beside counted predictions in simulated batches, and how fast it predicts."""

import argparse
import time
from collections.abc import Callable, Iterator
from dataclasses import replace
from typing import Any

import numpy as np
from sklearn.feature_extraction.text import TfidfVectorizer
from sklearn.pipeline import make_pipeline
from sklearn.svm import LinearSVC

from common import Scratch, prepared
from dechaff.formats.document import Document, label_names
from dechaff.formats.options import ReadOptions
from dechaff.formats.reading import read_documents
from dechaff.formats.summary import ReadSummary
from dechaff.learn.scores import choose
from dechaff.model.model import Model
from dechaff.model.shares import estimate_shares
from dechaff.services.corpus.corpora import Settings
from dechaff.services.corpus.importing import import_documents
from dechaff.services.instance import Instance
from dechaff.services.training import models
from dechaff.services.training.predict import load
from dechaff.services.training.runs import train
from default_model import TOKENS

SPLITS = {"polarity": 10, "waimai": 10, "sms-spam": 10, "20news": 2, "reuters": 1}
"""Each split measures the error rates anew. Where labels are few, one would only tell how lucky that split was."""
BATCHES = 200
COMMONEST = 10


def halves(name: str, splits: int) -> Iterator[tuple[Model, list[Document], list[Document]]]:
    """Yield a model from Retrain, the random half of the corpus that it learnt from, and the other half."""
    found = read_documents([prepared(name)], ReadOptions(), ReadSummary())
    documents = [replace(document, fold=None) for document in found if label_names(document.label)]
    for seed in range(splits):
        shuffled = [documents[at] for at in np.random.default_rng(seed).permutation(len(documents))]
        taught, scratch = shuffled[::2], Scratch()
        instance = Instance(scratch.folder)
        import_documents(instance, "c", lambda *_, taught=taught: taught, Settings())
        train(instance, "c")
        model = load(instance, models.get_model(instance, "c"))
        instance.db.close()
        yield model, taught, shuffled[1::2]


def draw(truth: Any, multilabel: bool, shifted: bool, rng: np.random.Generator) -> tuple[Any, Any, Any]:
    """Return a batch's rows, the labels to judge, and the shares that those were drawn with.

    Shifted shares are uniform over all that are possible. With several labels a document, one common label shifts.
    """
    judged = rng.choice(np.argsort(-truth.sum(axis=0))[:COMMONEST], 1) if multilabel else np.arange(truth.shape[1])
    groups = np.column_stack([truth[:, judged], ~truth[:, judged]]) if multilabel else truth
    shares = rng.dirichlet(np.ones(groups.shape[1])) if shifted else groups.sum(axis=0) / groups.sum()
    sizes = rng.multinomial(300 if len(shares) == 2 else 1000, shares)
    rows = [rng.choice(np.flatnonzero(g), n, replace=n > g.sum()) for g, n in zip(groups.T, sizes, strict=True)]
    return np.concatenate(rows), judged, shares[: len(judged)]


def simulate(name: str, splits: int | None = None) -> dict[str, dict[str, float]]:
    """Return, for `shifted` and `unshifted` batches, the mean of each figure.

    `counted` and `corrected` are absolute errors against the batch's true shares. `covers` is how often the interval
    holds those, and `covers_source` the shares that the batch was drawn with. `width` is the interval's.
    """
    splits, rng = splits or SPLITS.get(name, 2), np.random.default_rng(0)
    figures: dict[str, list[Any]] = {"shifted": [], "unshifted": []}
    for model, _, rest in halves(name, splits):
        saved = model.saved
        truth = np.array([[label in label_names(document.label) for label in saved.classes] for document in rest])
        given = choose(model.decision_function([document.text for document in rest]), saved.multilabel)
        for kind in [*figures] * (BATCHES // splits):
            rows, judged, source = draw(truth, saved.multilabel, kind == "shifted", rng)
            found = estimate_shares(saved.classes, saved.answers, given[rows].sum(axis=0), len(rows))
            for label, real, drawn in zip(judged, truth[rows].mean(axis=0)[judged], source, strict=True):
                each = found[label]
                low, high = each.interval
                errors = abs(each.counted - real), abs(each.share - real)
                figures[kind].append([*errors, low <= real <= high, low <= drawn <= high, high - low])
    names = ("counted", "corrected", "covers", "covers_source", "width")
    return {kind: dict(zip(names, np.mean(rows, axis=0).tolist(), strict=True)) for kind, rows in figures.items()}


def speed(name: str) -> dict[str, float]:
    """Return the best of five processor times, all threads together, to label half a corpus that is in memory."""
    ((model, taught, rest),) = halves(name, 1)
    labels, texts = [label_names(document.label)[0] for document in taught], [document.text for document in rest]
    entrants: dict[str, Callable[[list[str]], object]] = {"dechaff": model.predict}
    paired = TfidfVectorizer(ngram_range=(1, 2), min_df=2, sublinear_tf=True, token_pattern=TOKENS)
    for title, vectorizer in (("scikit-learn with pairs", paired), ("scikit-learn's defaults", TfidfVectorizer())):
        pipeline = make_pipeline(vectorizer, LinearSVC())
        entrants[title] = pipeline.fit([document.text for document in taught], labels).predict
    best = dict.fromkeys(entrants, np.inf)
    for title, predict in [*entrants.items()] * 5:
        start = time.process_time()
        predict(texts)
        best[title] = min(best[title], time.process_time() - start)
    return best


def measure(name: str, splits: int | None = None) -> str:
    return f"{name}: " + "; ".join(
        f"{kind}: off by {100 * found['corrected']:.2f} points corrected and {100 * found['counted']:.2f} counted, "
        f"interval {100 * found['width']:.1f} wide, covers {found['covers']:.1%} (source {found['covers_source']:.1%})"
        for kind, found in simulate(name, splits).items()
    )


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("corpora", nargs="*", default=list(SPLITS), help="names of public corpora, or paths")
    parser.add_argument("--splits", type=int, help="how many times to halve a corpus and retrain")
    parser.add_argument("--speed", action="store_true", help="time `predict` instead")
    arguments = parser.parse_args()
    for corpus in arguments.corpora:
        if arguments.speed:
            print(f"{corpus}:", ", ".join(f"{who} {took:.3f} s" for who, took in speed(corpus).items()), flush=True)
        else:
            print(measure(corpus, arguments.splits), flush=True)
