"""The words that decided a document's label, and where they stand."""

import numpy as np
from scipy.sparse import csr_matrix

from dechaff.model.bundle import ModelBundle
from dechaff.model.prediction import Evidence
from dechaff.model.preprocess import Read
from dechaff.text.tokens import Tokenized
from dechaff.util.arrays import Floats, Ints

FOR, AGAINST = 10, 5
"""How many are given for a document."""
SLIGHT = 0.1
"""Of the strongest word's weight. Anything less decided nothing."""


class Explainer:
    """Explains the documents of one batch."""

    def __init__(self, saved: ModelBundle, read: Read, renumbered: Tokenized, vectors: csr_matrix) -> None:
        self._saved, self._text, self._vectors = saved, renumbered, vectors
        self._starts, self._ends = read.located.starts[~read.noise], read.located.ends[~read.noise]

    def evidence(self, at: int, text: str, scores: Floats) -> list[Evidence]:
        saved, cells = self._saved, slice(*self._vectors.indptr[at : at + 2])
        features = self._vectors.indices[cells]
        if not len(features):
            return []
        adds = saved.scorer.leanings(features) * self._vectors.data[cells, None]
        adds *= saved.encoding.head.mix if saved.encoding else 1
        ranked = np.argsort(-scores, kind="stable")
        labels = ranked[: max(1, (scores > 0).sum()) if saved.multilabel else 1]
        leads = adds[:, labels] - (0 if saved.multilabel else adds[:, ranked[1:2]])
        first, second = saved.vocabulary.words_of(features)
        _, examples, group = np.unique(first << 32 | second + 1, return_index=True, return_inverse=True)
        found = []
        for label, lead in zip(labels.tolist(), leads.T, strict=True):
            weights = np.bincount(group, lead)
            order, least = np.argsort(-weights, kind="stable"), SLIGHT * np.abs(weights).max()
            pro, contra = order[: max(3, FOR // len(labels))], order[-max(1, AGAINST // len(labels)) :]
            for each in [*pro[weights[pro] > least], *contra[weights[contra] < -least]]:
                word, spans = self._locate(at, text, first[examples[each]], second[examples[each]])
                found.append(Evidence(word, saved.classes[label], round(float(weights[each]), 6), spans))
        return sorted(found, key=lambda evidence: -evidence.weight)

    def _locate(self, at: int, text: str, first: int, second: int) -> tuple[str, list[tuple[int, int]]]:
        """A pair's span may hold a cut, which made its words neighbours."""
        origin, stop = self._text.bounds[at : at + 2]
        tokens, paired = self._text.tokens[origin:stop], int(second >= 0)
        places: Ints = origin + np.flatnonzero(
            (tokens[:-1] == first) & (tokens[1:] == second) if paired else tokens == first
        )
        starts, ends, one = self._starts, self._ends, places[0]
        word = text[starts[one] : ends[one]]
        if paired:
            word += " " * bool(ends[one] < starts[one + 1]) + text[starts[one + 1] : ends[one + 1]]
        return word, list(zip(starts[places].tolist(), ends[places + paired].tolist(), strict=True))
