"""A saved model at work: its rules clean a document, and then its weights label it."""

from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from functools import cached_property
from os import PathLike
from pathlib import Path
from threading import Lock
from typing import TYPE_CHECKING, Any, Self

import numpy as np
from numpy.typing import NDArray
from scipy.sparse import csr_matrix

from dechaff.cleaning.batches import CompiledRules, Vocabulary
from dechaff.errors import InputError
from dechaff.formats.document import Document, in_batches
from dechaff.learn.scores import choose
from dechaff.model import io
from dechaff.model.bundle import ModelBundle, is_lettered
from dechaff.model.explain import Explainer
from dechaff.model.prediction import REMOVED, UNKNOWN, UNSURE, Answer, Prediction, checked_confidence
from dechaff.model.preprocess import Read, read_batch
from dechaff.model.shares import Share, estimate_shares
from dechaff.text.tokens import Tokenized, checked_texts
from dechaff.util.arrays import Bools, Floats
from dechaff.util.prefetch import one_ahead

if TYPE_CHECKING:
    from dechaff.learn.encoders.catalog import Source


_ENCODING = Lock()
"""A process has one network, and its tokeniser serves one thread at a time."""


@dataclass(frozen=True)
class _Scored:
    read: Read
    renumbered: Tokenized
    vectors: csr_matrix
    scores: Floats


class Model:
    """Labels strings. It never changes, so threads may share it."""

    def __init__(self, saved: ModelBundle) -> None:
        self.saved, self.about, self.multilabel = saved, saved.about, saved.multilabel
        self.classes_: NDArray[Any] = np.array(saved.classes, object)
        self._rules = CompiledRules(saved.rules)

    @classmethod
    def load(cls, path: str | PathLike[str]) -> Self:
        """Read a file made by `dechaff model`."""
        with Path(path).open("rb") as opened:
            return cls(io.load(opened))

    def __repr__(self) -> str:
        return f"<dechaff model: {self.about['model']}, {len(self.classes_):,} labels>"

    def predict(self, texts: Iterable[str], min_confidence: float = 0.0) -> list[Answer]:
        """Return each text's label, or list of labels. None is an abstention, and `explain` says why."""
        return [made.label for _, made in Labelling(self, min_confidence).of(_documents(texts))]

    def explain(self, texts: Iterable[str], min_confidence: float = 0.0) -> list[Prediction]:
        """Return each text's label and confidence, with the words that decided it and what the rules cut."""
        return [made for _, made in Labelling(self, min_confidence, explain=True).of(_documents(texts))]

    def decision_function(self, texts: Iterable[str]) -> Floats:
        """Return scores, shape (n_texts, n_classes), also for texts on which `predict` abstains."""
        return np.vstack([np.zeros((0, len(self.classes_))), *(part.scores for part in self.score(_documents(texts)))])

    def predict_proba(self, texts: Iterable[str]) -> Floats:
        """Return shape (n_texts, n_classes), in the order of `classes_`."""
        return self.saved.calibration.probabilities(self.decision_function(texts))

    def shares(self, texts: Iterable[str]) -> list[Share]:
        """Estimate each label's share, with a 95% interval. Texts with no guess are left out."""
        labelling = Labelling(self)
        for _ in labelling.of(_documents(texts)):
            pass
        return labelling.shares()

    def score(self, documents: Iterable[Document]) -> Iterator[_Scored]:
        """Yield batches. One is counted and scored while the next is read and cleaned."""
        vocabulary = Vocabulary()
        return one_ahead(self._score, (read_batch(batch, self._rules, vocabulary) for batch in in_batches(documents)))

    def _score(self, read: Read) -> _Scored:
        saved = self.saved
        renumbered = saved.vocabulary.renumber(read.cleaned)
        vectors = saved.vocabulary.vectors(renumbered)
        scores = saved.scorer.scores(vectors, self.multilabel)
        if saved.encoding:
            from dechaff.learn.encoders.encoder import encode

            texts = [read.cuts.apply(at, each.text) for at, each in enumerate(read.documents)]
            with _ENCODING:
                encodings = encode(self._encoder, texts)
            if encodings.shape[1] != saved.encoding.head.weights.shape[1]:
                raise InputError(f"{saved.encoding.name} does not give the vectors that this model was trained on.")
            scores = saved.encoding.head.scores(scores, encodings, self.multilabel)
        return _Scored(read, renumbered, vectors, scores)

    @cached_property
    def _encoder(self) -> "Source":
        from dechaff.learn.encoders.catalog import find

        assert self.saved.encoding
        return find(self.saved.encoding.name, self.saved.encoding.revision)


class Labelling:
    """One pass of a model over some documents, in constant memory. It counts what it has answered."""

    def __init__(self, model: Model, min_confidence: float = 0.0, *, explain: bool = False) -> None:
        self.model, self.min_confidence, self.explain = model, checked_confidence(min_confidence), explain
        self.documents = 0
        self.abstained: Counter[str] = Counter()
        self._given = np.zeros(len(model.classes_), np.int64)

    def of(self, documents: Iterable[Document]) -> Iterator[tuple[Document, Prediction]]:
        for scored in self.model.score(documents):
            yield from zip(scored.read.documents, self._predictions(scored), strict=True)

    def shares(self) -> list[Share]:
        """Unsure documents count: leaving out the hard ones would bias the shares."""
        guessed = self.documents - self.abstained[REMOVED] - self.abstained[UNKNOWN]
        return estimate_shares(self.model.saved.classes, self.model.saved.answers, self._given, guessed)

    def _predictions(self, scored: _Scored) -> Iterator[Prediction]:
        saved, removed = self.model.saved, scored.read.removed
        chances, given = saved.calibration.probabilities(scored.scores), choose(scored.scores, saved.multilabel)
        if saved.multilabel:
            confidence = np.where(given, chances, 1 - chances).prod(axis=1)
            guesses = [self.model.classes_[row].tolist() for row in given]
        else:
            confidence, guesses = chances[given], self.model.classes_[given.argmax(axis=1)].tolist()
        guessed = ~removed & _understood(saved, scored)
        confidence = np.where(guessed, confidence, 0).round(6)
        reasons = np.select([removed, ~guessed, confidence < self.min_confidence], [REMOVED, UNKNOWN, UNSURE], "")
        self.documents += len(given)
        self.abstained.update(filter(None, reasons.tolist()))
        self._given += given[guessed].sum(axis=0)
        witness = Explainer(saved, scored.read, scored.renumbered, scored.vectors) if self.explain else None
        rows = zip(scored.read.documents, guesses, confidence.tolist(), reasons.tolist(), guessed.tolist(), strict=True)
        for at, (document, guess, chance, reason, known) in enumerate(rows):
            made = Prediction(document.id, None if reason else guess, chance, reason or None, guess if known else None)
            if witness:
                made.words = witness.evidence(at, document.text, scored.scores[at]) if known else []
                made.cuts = list(scored.read.cuts.spans(at))
                made.probabilities = (
                    dict(zip(saved.classes, chances[at].round(6).tolist(), strict=True)) if known else {}
                )
            yield made


def _understood(saved: ModelBundle, scored: _Scored) -> Bools:
    """Mark the documents that the model has something to go on. Knowing only a text's punctuation is not enough.

    Nor is an encoder: it gives a vector for any text, in any language, and the head would be sure of its answer.
    """
    text, numbers = scored.read.cleaned, scored.renumbered.tokens
    understood = np.diff(text.bounds) > 0
    filled = np.flatnonzero(understood)
    for at in filled[~np.logical_or.reduceat(saved.vocabulary.lettered[numbers], text.bounds[filled])].tolist():
        part = slice(*text.bounds[at : at + 2])
        wordless = not any(is_lettered(text.words[word]) for word in text.tokens[part].tolist())
        understood[at] = wordless and (numbers[part] < len(saved.vocabulary.words)).any()
    return understood


def _documents(texts: Iterable[str]) -> Iterator[Document]:
    return (Document(str(number), text) for number, text in enumerate(checked_texts(texts)))
