"""Labels, simulated from published ones: choosing what to label, finding wrong ones, and their shares of a batch."""

import json
from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import partial
from itertools import islice, product
from pathlib import Path
from typing import Any

import click
import numpy as np
from joblib import Parallel, delayed

from benchmarks import peers
from benchmarks.harness import Client, Lines, Scratch, case, in_turns, prepared, read_corpus, timed, write_rows
from dechaff.formats.document import Document, label_names
from dechaff.learn.active import Asker, affordable
from dechaff.learn.evaluation.folds import make_split
from dechaff.learn.evaluation.metrics import summarise
from dechaff.learn.random_sample import Draw, in_turn, refit_after
from dechaff.learn.scores import choose
from dechaff.model.model import Model
from dechaff.model.shares import estimate_shares
from dechaff.services.corpus.corpora import Settings
from dechaff.services.corpus.importing import import_documents, import_files
from dechaff.services.corpus.snapshot import take_snapshot
from dechaff.services.training import models
from dechaff.services.training.predict import load
from dechaff.services.training.runs import train
from dechaff.util.arrays import Bools, Ints

CHOSEN = (100, 150, 200, 250)
RANDOM = (250, 1000)
LARGEST = {"20news": 2000}
"""A seeded sample of this size stands for the corpus."""
NGRAMS = (1, 2)
COSTS = (1.0, 5.0)
SPLITS = {"polarity": 10, "waimai": 10, "sms-spam": 10, "20news": 2, "reuters": 1}
"""Each split measures the error rates anew. Where labels are few, one would only tell how lucky that split was."""
BATCHES = 200
COMMONEST = 10


def _ask(asker: Asker, draw: Draw, usable: Bools, total: int) -> tuple[Ints, Ints]:
    """Answer as one person would who is slower than a fit. Return the documents in order, and the random share."""
    answered, drawn = np.zeros((2, len(usable)), bool)
    order, ranked, due = [], None, 0
    while len(order) < total and len(waiting := draw.waiting(usable, answered)):
        if ranked is None or len(order) >= due:
            known, candidates = affordable(np.flatnonzero(answered), answered, waiting, len(order))
            ranked = asker.rank(known, candidates, draw.one_each(drawn))
            due = len(order) + refit_after(len(order))
        ((at, asked),) = islice(in_turn(waiting, ranked or [], len(order), int(drawn.sum())), 1)
        answered[at], drawn[at] = True, asked == "random"
        order.append(at)
    return np.array(order), draw.sample(answered, drawn, draw.waiting(usable, answered))


def _fold(
    asker: Asker, labels: Sequence[Sequence[str]], groups: Ints, training: Ints, test: Ints, seed: int
) -> list[float]:
    """Copies of a test document are asked in neither arm, and neither is asked two copies of one document."""
    usable, draw = np.zeros(len(groups), bool), Draw(groups, seed)
    usable[training[~np.isin(groups[training], groups[test])]] = True
    order, sample = _ask(asker, draw, usable, CHOSEN[-1])
    arms = [order[:count] for count in CHOSEN] + [draw.one_each(usable)[:count] for count in RANDOM]
    answers = (zip(test, asker.predict(np.sort(known), test), strict=True) for known in arms)
    accuracies = [np.mean([set(names) == set(labels[at]) for at, names in arm]) for arm in answers]
    shown = summarise(asker.cross_validate(np.sort(order), sample, groups))
    low, high = shown["interval"]
    return [*accuracies, shown["accuracy"], low <= accuracies[len(CHOSEN) - 1] <= high]


@case("sms-spam", "polarity")
@click.option("--seed", default=0, help="Changes the draw.")
def labelling(names: Sequence[str], seed: int) -> Lines:
    """How many labels chosen by the model match a thousand random ones, on the folds of the corpus's report.

    Accuracies are on the test documents, as means over the folds. The random share is among the chosen labels. "Shown"
    is the accuracy that the labelling page would show after the last label.
    """
    for name in names:
        with Scratch().opened() as instance:
            import_files(instance, "c", [prepared(name)])
            snapshot = take_snapshot(instance, "c")
            labels, groups = snapshot.current_labels(), snapshot.copies.keepers()
            split = make_split(labels, [row.fold for row in snapshot.rows("fold")], multilabel=snapshot.multi)
            asker = Asker(snapshot.text, split.documents, labels, multi=split.multilabel)
        folds = len(split.fold_names)
        parts = (
            (split.documents[split.fold != n], split.documents[split.fold == n], 100 * seed + n) for n in range(folds)
        )
        runs = Parallel(-1)(delayed(_fold)(asker, labels, groups, *part) for part in parts)
        *accuracies, shown, covered = np.mean(runs, axis=0)
        curve = [f"{count:,}: {accuracy:.2%}" for count, accuracy in zip(CHOSEN + RANDOM, accuracies, strict=True)]
        yield (
            f"{name}, {folds} folds. Chosen {', '.join(curve[: len(CHOSEN)])}. "
            f"Random {', '.join(curve[len(CHOSEN) :])}. Shown {shown:.1%}; "
            f"its interval holds the test accuracy in {round(covered * folds)} folds."
        )


def _misses(name: str, seeds: Sequence[int], encoder: str | None) -> str:
    rows = [row for row in Scratch.holding(name).rows() if row["label"] is not None]
    rows = [rows[at] for at in np.sort(np.random.default_rng(0).permutation(len(rows))[: LARGEST.get(Path(name).stem)])]
    texts, true = [row["text"] for row in rows], np.unique([row["label"] for row in rows], return_inverse=True)[1]
    tenth, classes, scratch = len(true) // 10, true.max() + 1, Scratch()
    vectors = {ngrams: peers.cleanlab_vectors(texts, ngrams) for ngrams in NGRAMS}
    ours, peer, runs = 0, dict.fromkeys(product(NGRAMS, COSTS, peers.CLEANLAB_METHODS), 0), []
    for seed in seeds:
        generator, labels = np.random.default_rng(seed), true.copy()
        flipped = generator.permutation(len(true))[:tenth]
        labels[flipped] = (true[flipped] + generator.integers(1, classes, tenth)) % classes
        rows = ({"id": str(at), "text": text, "label": str(labels[at])} for at, text in enumerate(texts))
        path = write_rows(scratch.folder / f"{seed}.jsonl", rows)
        importing = scratch.run("import", f"c{seed}", path)
        if encoder:
            scratch.run("train", f"c{seed}", "--model", "encoder", "--encoder", encoder)
        ranking = scratch.run("suspects", f"c{seed}", "--limit", tenth, "--json")
        runs.append((path, ranking.seconds, importing.seconds))
        ours += len(np.setdiff1d(flipped, [int(found["id"]) for found in json.loads(ranking.value)]))
        for ngrams, cost in product(NGRAMS, COSTS):
            for method, order in peers.cleanlab_ranking(vectors[ngrams], labels, cost).items():
                peer[ngrams, cost, method] += len(np.setdiff1d(flipped, order[:tenth]))
    best, (path, ranked, imported) = min(peer, key=peer.__getitem__), runs[0]
    plain = peer[1, 1.0, peers.CLEANLAB_METHODS[0]]
    return (
        f"{name}: of {tenth * len(seeds):,} flips we miss {ours:,}; plain cleanlab {plain:,}: "
        f"{ours / max(plain, 1):.2f}; at its best {peer[best]:,} {best}: {ours / max(peer[best], 1):.2f}. "
        f"{ranked:.1f} s after an import of {imported:.1f} s; cleanlab {peers.cleanlab(path, *best[:2]).seconds:.1f} s."
    )


@case("sms-spam", "polarity", "bbc-news", "waimai", "20news")
@click.option("--seed", "seeds", type=int, multiple=True, default=[12, 13])
@click.option("--encoder", help="First train the encoder model with this one, on the changed labels.")
def suspects(names: Sequence[str], seeds: Sequence[int], encoder: str | None) -> Lines:
    """Give one document in ten another label at random, and count those that `suspects` misses in its top tenth.

    A corpus has one label a document. Counts are summed over the seeds; times are of whole processes, for the first.
    Plain cleanlab has words, C = 1 and its default ranking. At its best, it has the longest n-gram, C and ranking with
    which it missed fewest of these very flips.
    """
    return (_misses(name, seeds, encoder) for name in names)


def _halves(name: str, splits: int) -> Iterator[tuple[Model, list[Document], list[Document]]]:
    """Yield a model from Retrain, the random half of the corpus that it learnt from, and the other half."""
    documents = [replace(document, fold=None) for document in read_corpus(name) if label_names(document.label)]
    for seed in range(splits):
        shuffled = [documents[at] for at in np.random.default_rng(seed).permutation(len(documents))]
        taught = shuffled[::2]
        with Scratch().opened() as instance:
            import_documents(instance, "c", lambda *_, taught=taught: taught, Settings())
            train(instance, "c")
            model = load(instance, models.get_model(instance, "c"))
        yield model, taught, shuffled[1::2]


def _batch(truth: Any, multilabel: bool, shifted: bool, rng: np.random.Generator) -> tuple[Any, Any, Any]:
    """Return a batch's rows, the labels to judge, and the shares that those were drawn with.

    Shifted shares are uniform over all that are possible. With several labels a document, one common label shifts.
    """
    judged = rng.choice(np.argsort(-truth.sum(axis=0))[:COMMONEST], 1) if multilabel else np.arange(truth.shape[1])
    groups = np.column_stack([truth[:, judged], ~truth[:, judged]]) if multilabel else truth
    shares = rng.dirichlet(np.ones(groups.shape[1])) if shifted else groups.sum(axis=0) / groups.sum()
    sizes = rng.multinomial(300 if len(shares) == 2 else 1000, shares)
    rows = [rng.choice(np.flatnonzero(g), n, replace=n > g.sum()) for g, n in zip(groups.T, sizes, strict=True)]
    return np.concatenate(rows), judged, shares[: len(judged)]


def _share_errors(name: str, splits: int | None = None) -> dict[str, dict[str, float]]:
    """Return, for `shifted` and `unshifted` batches, the mean of each figure.

    `counted` and `corrected` are absolute errors against the batch's true shares. `covers` is how often the interval
    holds those, and `covers_source` the shares that the batch was drawn with. `width` is the interval's.
    """
    splits, rng = splits or SPLITS.get(name, 2), np.random.default_rng(0)
    figures: dict[str, list[Any]] = {"shifted": [], "unshifted": []}
    for model, _, rest in _halves(name, splits):
        saved = model.bundle
        truth = np.array([[label in label_names(document.label) for label in saved.classes] for document in rest])
        given = choose(model.decision_function([document.text for document in rest]), saved.multilabel)
        for kind in [*figures] * (BATCHES // splits):
            rows, judged, source = _batch(truth, saved.multilabel, kind == "shifted", rng)
            found = estimate_shares(saved.classes, saved.answers, given[rows].sum(axis=0), len(rows))
            for label, real, drawn in zip(judged, truth[rows].mean(axis=0)[judged], source, strict=True):
                each = found[label]
                low, high = each.interval
                errors = abs(each.counted - real), abs(each.share - real)
                figures[kind].append([*errors, low <= real <= high, low <= drawn <= high, high - low])
    names = ("counted", "corrected", "covers", "covers_source", "width")
    return {kind: dict(zip(names, np.mean(rows, axis=0).tolist(), strict=True)) for kind, rows in figures.items()}


@case(*SPLITS)
@click.option("--splits", type=int, help="How many times to halve a corpus and retrain.")
def shares(names: Sequence[str], splits: int | None) -> Lines:
    """A saved model's estimated shares of simulated batches, beside its counted predictions."""
    for name in names:
        for kind, found in _share_errors(name, splits).items():
            yield (
                f"{name}, {kind}: off by {100 * found['corrected']:.2f} points corrected and "
                f"{100 * found['counted']:.2f} counted, interval {100 * found['width']:.1f} wide, "
                f"covers {found['covers']:.1%} (source {found['covers_source']:.1%})"
            )


@click.command()
@click.option("--documents", default=1_000_000)
def renaming(documents: int) -> Lines:
    """Merge five labels into two in a corpus of very short documents. Each time is the median of five."""
    changes, scratch = {"easy_ham": "ham", "easy_ham_2": "ham", "hard_ham": "ham", "spam_2": "spam"}, Scratch()
    rows = ({"text": f"w{n % 997} v{n // 997}", "label": [*changes, "spam"][n % 5]} for n in range(documents))
    scratch.run("import", "c", write_rows(scratch.folder / "c.jsonl", rows))
    with scratch.serving() as port:
        client, made = Client(port, scratch.token()), list[int]()
        client("GET", "")
        steps = {
            "preview": lambda: client("POST", "/labels/rename/preview", {"renames": changes}),
            "rename": lambda: made.append(client("POST", "/labels/rename", {"renames": changes})["id"]),
            "the page": lambda: client.request("GET", "/corpora/c/labels"),
            "undo": lambda: client("DELETE", f"/decisions/{made.pop()}"),
        }
        for step, runs in in_turns({step: partial(timed, work) for step, work in steps.items()}, 5).items():
            yield f"{step}: {1000 * np.median([run.seconds for run in runs]):.0f} ms"
    command = scratch.run("relabel", "c", "--rename", "*ham*", "ham", "--rename", "spam*", "spam")
    yield f"the command, once: {command.seconds:.2f} s, beside {scratch.run('status', 'c').seconds:.2f} s for `status`"


@case("sms-spam", "waimai", "polarity")
def predict(names: Sequence[str]) -> Lines:
    """Give the best of five processor times, all threads together, to label half a corpus that is in memory."""
    for name in names:
        ((model, taught, rest),) = _halves(name, 1)
        known, texts = [each.text for each in taught], [each.text for each in rest]
        labels, fitted = [label_names(each.label)[0] for each in taught], {"dechaff": model}
        for title, options in (("scikit-learn with pairs", peers.TUNED), ("scikit-learn's defaults", {})):
            fitted[title] = peers.pipeline(**options).fit(known, labels)
        runs = in_turns({who: partial(timed, each.predict, texts) for who, each in fitted.items()}, 5)
        yield f"{name}: " + ", ".join(f"{who} {min(run.processor for run in runs[who]):.3f} s" for who in runs)
