"""LSA beside scikit-learn's TruncatedSVD, both in float32, on binary features of words in at least five documents."""

import argparse
import time

import numpy as np
from sklearn.decomposition import TruncatedSVD

from common import prepared
from dechaff.formats.options import ReadOptions
from dechaff.formats.reading import read_documents
from dechaff.formats.summary import ReadSummary
from dechaff.learn.features.counts import word_counts
from dechaff.learn.features.lsa import LSA
from dechaff.text.tokens import tokenize


def matrix_of(names: list[str]):
    texts = [each.text for name in names for each in read_documents([prepared(name)], ReadOptions(), ReadSummary())]
    counts = word_counts(tokenize(texts), np.arange(len(texts))).matrix
    return counts[:, counts.getnnz(axis=0) >= 5].sign()


def measure(model, matrix) -> tuple[float, float, float]:
    """Return the seconds and processor seconds to fit and project, and the sum of squares that is captured."""
    start, processor = time.perf_counter(), time.process_time()
    points = model.fit_transform(matrix)
    return time.perf_counter() - start, time.process_time() - processor, np.square(points).sum(dtype=float)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("corpora", nargs="*", default=["polarity", "scale", "20news"], help="read as one corpus")
    parser.add_argument("--components", type=int, nargs="+", default=[100, 1250])
    arguments = parser.parse_args()
    matrix = matrix_of(arguments.corpora)
    print(f"{matrix.shape[0]:,} documents by {matrix.shape[1]:,} words")
    for k in arguments.components:
        ours, theirs = measure(LSA(k), matrix), measure(TruncatedSVD(k, random_state=0), matrix)
        print(
            f"{k} components: {ours[0]:.1f} s ({ours[1]:.1f} s of processor) against {theirs[0]:.1f} s "
            f"({theirs[1]:.1f} s), {theirs[0] / ours[0]:.1f} times as fast, "
            f"with {ours[2] / theirs[2]:.2%} of its variance",
            flush=True,
        )
