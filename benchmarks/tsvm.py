"""The transductive SVM against the `thesis` model on a two-class corpus: accuracy, and processor time a fold."""

import argparse
import json
import time

import numpy as np

from common import prepared
from dechaff.learn.classifiers.tsvm import TransductiveSVM
from dechaff.learn.evaluation.folds import NEVER_TESTED, make_split
from dechaff.learn.features.counts import word_counts
from dechaff.learn.registry import make_classifier
from dechaff.text.tokens import tokenize

SVMLIGHT_SECONDS = {0.05: 1.9, 1.0: 29}
"""A `polarity` fold on two cores, measured apart: its licence keeps SVMlight out of this benchmark."""


def measure(name: str, seeds: int) -> None:
    records = [json.loads(line) for line in prepared(name).read_bytes().splitlines()]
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
                start = time.process_time()
                transductive = TransductiveSVM().fit(present[known], first_class[known], present[test])
                seconds = time.process_time() - start
                scores = inductive.class_scores(present[test])[:, 0], transductive.decision_function(present[test])
                folds.append([*(((side > 0) == first_class[test]).mean() for side in scores), seconds])
            results.append(np.mean(folds, axis=0))
        thesis, tsvm, seconds = np.array(results).T
        gains = 100 * (tsvm - thesis)
        print(
            f"{share:.0%} of the labels{' of each class' * by_class}, {draws} seed(s): "
            f"thesis {thesis.mean():.1%}, tsvm {tsvm.mean():.1%}, "
            f"gain {gains.mean():+.1f} points ({gains.min():+.1f} to {gains.max():+.1f}); "
            f"{seconds.mean():.3f} s a fold (SVMlight on polarity: {SVMLIGHT_SECONDS[share]} s)"
        )


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("corpus", nargs="?", default="polarity", help="a public corpus's name, or a JSON Lines file")
    parser.add_argument("--seeds", type=int, default=10, help="draws of the 5%% of labels, seeded 0, 1, 2 and so on")
    arguments = parser.parse_args()
    measure(arguments.corpus, arguments.seeds)
