"""How many labels chosen by the model match a thousand random ones, simulated from a corpus's published labels."""

import argparse
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import islice
from pathlib import Path
from tempfile import TemporaryDirectory

import numpy as np
from joblib import Parallel, delayed

from common import prepared
from dechaff.formats.options import ReadOptions
from dechaff.learn.active import Asker, affordable
from dechaff.learn.evaluation.folds import make_split
from dechaff.learn.evaluation.metrics import summarise
from dechaff.learn.random_sample import Draw, in_turn, refit_after
from dechaff.services.corpus.corpora import Settings
from dechaff.services.corpus.importing import import_files
from dechaff.services.corpus.snapshot import take_snapshot
from dechaff.services.instance import Instance
from dechaff.util.arrays import Bools, Ints

CHOSEN = (100, 150, 200, 250)
RANDOM = (250, 1000)


@dataclass(frozen=True)
class Savings:
    """Accuracies are on the test documents, by number of labels, as means over the folds."""

    corpus: str
    folds: int
    chosen: dict[int, float]
    """The random share is among these labels."""
    random: dict[int, float]
    shown: float
    """The accuracy that the labelling page would show after the last label."""
    covered: int
    """In how many folds its interval holds the accuracy on the test documents."""

    def __str__(self) -> str:
        def listed(curve: dict[int, float]) -> str:
            return ", ".join(f"{count:,}: {accuracy:.2%}" for count, accuracy in curve.items())

        return (
            f"{self.corpus}, {self.folds} folds. Chosen {listed(self.chosen)}. Random {listed(self.random)}. "
            f"Shown {self.shown:.1%}; its interval holds the test accuracy in {self.covered} folds."
        )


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


def measure(name: str, folds: Sequence[int] | None = None, seed: int = 0, jobs: int = -1) -> Savings:
    """Use the folds of the corpus's report, or some of them by number. `seed` changes the draw."""
    with TemporaryDirectory() as folder:
        instance = Instance(Path(folder))
        import_files(instance, "corpus", [prepared(name)], Settings(), ReadOptions())
        snapshot = take_snapshot(instance, "corpus")
        labels, groups = snapshot.current_labels(), snapshot.copies.keepers()
        split = make_split(labels, [row.fold for row in snapshot.rows("fold")], multilabel=snapshot.multi)
        asker = Asker(snapshot.text, split.documents, labels, multi=split.multilabel)
        instance.db.close()
    parts = [(split.fold == fold, fold) for fold in folds or range(len(split.fold_names))]
    runs = (
        delayed(_fold)(asker, labels, groups, split.documents[~t], split.documents[t], 100 * seed + n) for t, n in parts
    )
    *accuracies, shown, covered = np.mean(Parallel(jobs)(runs), axis=0).tolist()
    chosen, random = (
        dict(zip(CHOSEN, accuracies, strict=False)),
        dict(zip(RANDOM, accuracies[len(CHOSEN) :], strict=True)),
    )
    return Savings(name, len(parts), chosen, random, shown, round(covered * len(parts)))


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("corpora", nargs="*", default=["sms-spam", "polarity"], help="public corpora, or paths")
    parser.add_argument("--seed", type=int, default=0)
    arguments = parser.parse_args()
    for corpus in arguments.corpora:
        print(measure(corpus, seed=arguments.seed), flush=True)
