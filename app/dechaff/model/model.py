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
from dechaff.cleaning.coverage import documents_of
from dechaff.errors import InputError
from dechaff.formats.document import Document, in_batches
from dechaff.formats.in_memory import Texts, documents_from
from dechaff.learn.scores import choose
from dechaff.model import io
from dechaff.model.bundle import ModelBundle, is_lettered
from dechaff.model.prediction import REMOVED, UNKNOWN, UNSURE, Answer, Evidence, Prediction, checked_confidence
from dechaff.model.shares import Share, estimate_shares
from dechaff.text.details import Detailed, with_details
from dechaff.text.field_table import chosen_text
from dechaff.text.spans import Cuts
from dechaff.text.tokens import Tokenized, TokenSpans
from dechaff.util.arrays import Bools, Floats, Ints, merge_spans, ranges
from dechaff.util.prefetch import one_ahead

if TYPE_CHECKING:
    from dechaff.learn.encoders.catalog import Source


_ENCODING = Lock()
"""A process has one network, and its tokeniser serves one thread at a time."""

FOR, AGAINST = 10, 5
"""How many words explain a document."""
SLIGHT = 0.1
"""Of the strongest word's weight. Anything less decided nothing."""


@dataclass(frozen=True)
class _Batch:
    documents: list[Document]
    token_spans: TokenSpans
    noise: Bools
    """By token of `token_spans`: whether it is cut, or in a field that the model does not read."""
    cleaned: Tokenized
    cuts: Cuts
    removed: Bools
    """By document: whether a `remove` rule hits it."""


def _preprocess(batch: list[Document], rules: CompiledRules, vocabulary: Vocabulary, bundle: ModelBundle) -> _Batch:
    """The tokens that the rules were matched on are the ones counted, as in training."""
    token_spans, which, starts, stops = rules.matches(batch, vocabulary)
    removes, removed = rules.removes[which], np.zeros(len(batch), bool)
    removed[documents_of(token_spans.bounds, starts[removes])] = True
    order = np.flatnonzero(~removes)[np.argsort(starts[~removes])]
    starts, stops = merge_spans(starts[order], stops[order])
    noise = np.zeros(len(token_spans.tokens), bool)
    noise[ranges(starts, stops - starts)] = True
    if token_spans.fields:
        noise |= token_spans.fields.outside(bundle.fields)
    details = bundle.vocabulary.has_details
    text = with_details(token_spans, lambda some: [batch[at].text for at in some]) if details else token_spans
    return _Batch(batch, token_spans, noise, text.without(noise), Cuts(token_spans, starts, stops), removed)


@dataclass(frozen=True)
class _Scored:
    read: _Batch
    renumbered: Tokenized
    vectors: csr_matrix
    scores: Floats


class Model:
    """Labels strings, or records whose texts are given by name. It never changes, so threads may share it."""

    def __init__(self, bundle: ModelBundle) -> None:
        self.bundle, self.about, self.multilabel = bundle, bundle.about, bundle.multilabel
        self.classes_: NDArray[Any] = np.array(bundle.classes, object)
        self._rules = CompiledRules(bundle.rules)

    @classmethod
    def load(cls, path: str | PathLike[str]) -> Self:
        """Read a file made by `dechaff model`."""
        with Path(path).open("rb") as opened:
            return cls(io.load(opened))

    def __repr__(self) -> str:
        return f"<dechaff model: {self.about['model']}, {len(self.classes_):,} labels>"

    def predict(self, texts: Iterable[Texts], min_confidence: float = 0.0) -> list[Answer]:
        """Return each text's label, or list of labels. None is an abstention, and `explain` says why."""
        return [made.label for _, made in Labelling(self, min_confidence).of(documents_from(texts))]

    def explain(self, texts: Iterable[Texts], min_confidence: float = 0.0) -> list[Prediction]:
        """Return each text's label and confidence, with the words that decided it and what the rules cut."""
        return [made for _, made in Labelling(self, min_confidence, explain=True).of(documents_from(texts))]

    def decision_function(self, texts: Iterable[Texts]) -> Floats:
        """Return scores, shape (n_texts, n_classes), also for texts on which `predict` abstains."""
        return np.vstack(
            [np.zeros((0, len(self.classes_))), *(part.scores for part in self.score(documents_from(texts)))]
        )

    def predict_proba(self, texts: Iterable[Texts]) -> Floats:
        """Return shape (n_texts, n_classes), in the order of `classes_`."""
        return self.bundle.calibration.probabilities(self.decision_function(texts))

    def shares(self, texts: Iterable[Texts]) -> list[Share]:
        """Estimate each label's share, with a 95% interval. Texts with no guess are left out."""
        labelling = Labelling(self)
        for _ in labelling.of(documents_from(texts)):
            pass
        return labelling.shares()

    def score(self, documents: Iterable[Document]) -> Iterator[_Scored]:
        """Yield batches. One is counted and scored while the next is read and cleaned."""
        vocabulary = Vocabulary()
        read = (_preprocess(batch, self._rules, vocabulary, self.bundle) for batch in in_batches(documents))
        return one_ahead(self._score, read)

    def _score(self, read: _Batch) -> _Scored:
        bundle = self.bundle
        renumbered = bundle.vocabulary.renumber(read.cleaned)
        vectors = bundle.vocabulary.vectors(renumbered)
        scores = bundle.scorer.scores(vectors, self.multilabel)
        if bundle.encoding:
            from dechaff.learn.encoders.encoder import encode

            texts = [
                chosen_text(read.cuts.texts(at, each.text, each.fields), each.fields, bundle.fields)
                for at, each in enumerate(read.documents)
            ]
            with _ENCODING:
                encodings = encode(self._encoder, texts)
            if encodings.shape[1] != bundle.encoding.head.weights.shape[1]:
                raise InputError(f"{bundle.encoding.name} does not give the vectors that this model was trained on.")
            scores = bundle.encoding.head.scores(scores, encodings, self.multilabel)
        return _Scored(read, renumbered, vectors, scores)

    @cached_property
    def _encoder(self) -> "Source":
        from dechaff.learn.encoders.catalog import find

        assert self.bundle.encoding
        return find(self.bundle.encoding.name, self.bundle.encoding.revision)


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
        return estimate_shares(self.model.bundle.classes, self.model.bundle.answers, self._given, guessed)

    def _predictions(self, scored: _Scored) -> Iterator[Prediction]:
        bundle, removed = self.model.bundle, scored.read.removed
        chances, given = bundle.calibration.probabilities(scored.scores), choose(scored.scores, bundle.multilabel)
        if bundle.multilabel:
            confidence = np.where(given, chances, 1 - chances).prod(axis=1)
            guesses = [self.model.classes_[row].tolist() for row in given]
        else:
            confidence, guesses = chances[given], self.model.classes_[given.argmax(axis=1)].tolist()
        guessed = ~removed & _understood(bundle, scored)
        confidence = np.where(guessed, confidence, 0).round(6)
        reasons = np.select([removed, ~guessed, confidence < self.min_confidence], [REMOVED, UNKNOWN, UNSURE], "")
        self.documents += len(given)
        self.abstained.update(filter(None, reasons.tolist()))
        self._given += given[guessed].sum(axis=0)
        explainer = Explainer(bundle, scored.read, scored.renumbered, scored.vectors) if self.explain else None
        rows = zip(scored.read.documents, guesses, confidence.tolist(), reasons.tolist(), guessed.tolist(), strict=True)
        for at, (document, guess, chance, reason, known) in enumerate(rows):
            made = Prediction(document.id, None if reason else guess, chance, reason or None, guess if known else None)
            if explainer:
                made.words = explainer.evidence(at, document.text, scored.scores[at]) if known else []
                made.cuts = list(scored.read.cuts.spans(at))
                made.probabilities = (
                    dict(zip(bundle.classes, chances[at].round(6).tolist(), strict=True)) if known else {}
                )
            yield made


def _understood(bundle: ModelBundle, scored: _Scored) -> Bools:
    """Mark the documents that the model has something to go on. Knowing only a text's punctuation is not enough.

    Nor is an encoder: it gives a vector for any text, in any language, and the head would be sure of its answer.
    """
    text, numbers = scored.read.cleaned, scored.renumbered.tokens
    understood = np.diff(text.bounds) > 0
    filled = np.flatnonzero(understood)
    for at in filled[~np.logical_or.reduceat(bundle.vocabulary.lettered[numbers], text.bounds[filled])].tolist():
        part = slice(*text.bounds[at : at + 2])
        wordless = not any(is_lettered(text.words[word]) for word in text.tokens[part].tolist())
        understood[at] = wordless and (numbers[part] < len(bundle.vocabulary.words)).any()
    return understood


class Explainer:
    """Explains the documents of one batch."""

    def __init__(self, bundle: ModelBundle, read: _Batch, renumbered: Tokenized, vectors: csr_matrix) -> None:
        self._bundle, self._text, self._vectors = bundle, renumbered, vectors
        self._starts, self._ends = read.token_spans.starts[~read.noise], read.token_spans.ends[~read.noise]
        self._readings = np.stack([renumbered.tokens] * 2)
        """Each token as its word, and as its detail if it has one."""
        if isinstance(renumbered, Detailed):
            self._readings[1, renumbered.places] = renumbered.details

    def evidence(self, at: int, text: str, scores: Floats) -> list[Evidence]:
        bundle, cells = self._bundle, slice(*self._vectors.indptr[at : at + 2])
        features = self._vectors.indices[cells]
        if not len(features):
            return []
        adds = bundle.scorer.leanings(features) * self._vectors.data[cells, None]
        adds *= bundle.encoding.head.mix if bundle.encoding else 1
        ranked = np.argsort(-scores, kind="stable")
        labels = ranked[: max(1, (scores > 0).sum()) if bundle.multilabel else 1]
        leads = adds[:, labels] - (0 if bundle.multilabel else adds[:, ranked[1:2]])
        first, second = bundle.vocabulary.words_of(features)
        _, examples, group = np.unique(first << 32 | second + 1, return_index=True, return_inverse=True)
        found = []
        for label, lead in zip(labels.tolist(), leads.T, strict=True):
            weights = np.bincount(group, lead)
            order, least = np.argsort(-weights, kind="stable"), SLIGHT * np.abs(weights).max()
            pro, contra = order[: max(3, FOR // len(labels))], order[-max(1, AGAINST // len(labels)) :]
            for each in [*pro[weights[pro] > least], *contra[weights[contra] < -least]]:
                word, spans = self._locate(at, text, first[examples[each]], second[examples[each]])
                found.append(Evidence(word, bundle.classes[label], round(float(weights[each]), 6), spans))
        return sorted(found, key=lambda evidence: -evidence.weight)

    def _locate(self, at: int, text: str, first: int, second: int) -> tuple[str, list[tuple[int, int]]]:
        """A pair's span may hold a cut, which made its words neighbours."""
        origin, stop = self._text.bounds[at : at + 2]
        firsts, seconds = ((self._readings[:, origin:stop] == word).any(axis=0) for word in (first, second))
        paired = int(second >= 0)
        places: Ints = origin + np.flatnonzero(firsts[:-1] & seconds[1:] if paired else firsts)
        if paired and self._text.fields:
            places = places[self._text.fields.at(places) == self._text.fields.at(places + 1)]
        starts, ends, one = self._starts, self._ends, places[0]
        word = text[starts[one] : ends[one]]
        if paired:
            word += " " * bool(ends[one] < starts[one + 1]) + text[starts[one + 1] : ends[one + 1]]
        return word, list(zip(starts[places].tolist(), ends[places + paired].tolist(), strict=True))
