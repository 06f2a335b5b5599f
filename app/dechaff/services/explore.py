"""Builds a corpus's concept space, and answers questions from it. The view is held only to look up documents."""

from collections import Counter
from dataclasses import dataclass, fields
from pathlib import Path
from typing import Any

import numpy as np
import orjson

from dechaff.cleaning.actions import TAKING, Action
from dechaff.errors import ConflictError, InputError
from dechaff.learn.explore.concept_space import ConceptSpace, Dipped, Topic, Weighted, dip, strongest, topics
from dechaff.services.corpus import corpora, indexing
from dechaff.services.corpus.documents import labels_seen, position_of
from dechaff.services.corpus.snapshot import take_snapshot
from dechaff.services.instance import Instance
from dechaff.services.jobs import jobs
from dechaff.services.view.session import viewing
from dechaff.services.view.view import View
from dechaff.store import decisions, documents
from dechaff.store.corpora import Corpus
from dechaff.text.tokens import words_of
from dechaff.util.arrays import Bools, Floats
from dechaff.util.files import read_arrays, replacing
from dechaff.util.progress import Progress, silent

JOB = "explore"
_FILE = "space.npz"
AXES = 12
"""The topics that are listed, and that the map can be drawn along."""
COLOURS = 9
MAX_CHARACTERS = 200_000
_CHANGE_TEXT = (*TAKING, Action.SPARE)
_NEIGHBOURS = 8
_OPENING_TOKENS = 60


@dataclass(frozen=True)
class StoredSpace:
    space: ConceptSpace
    revision: int
    remaining: int
    """How many documents with text there were to sample from."""


def start(instance: Instance, corpus: str, user_id: int | None) -> jobs.Job:
    return jobs.enqueue(instance, JOB, corpora.get_corpus(instance, corpus).name, {}, user_id)


def run_job(instance: Instance, job: jobs.Job, progress: Progress) -> dict[str, Any]:
    build(instance, job.corpus, progress)
    return {}


def build(instance: Instance, corpus: str, progress: Progress = silent) -> None:
    progress(0, "Reading the corpus")
    from dechaff.learn.explore.fit import fit_space

    snapshot = take_snapshot(instance, corpus)
    text = snapshot.text.without(snapshot.noise)
    documents = np.flatnonzero(snapshot.remains & (np.diff(text.bounds) > 0))
    space = fit_space(text, documents, progress)
    arrays: dict[str, Any] = vars(space) | {"words": np.frombuffer(orjson.dumps(space.words), np.uint8)}

    def write(path: Path) -> None:
        with replacing(path) as scratch, scratch.open("wb") as file:
            np.savez(file, revision=snapshot.revision, remaining=len(documents), **arrays)

    progress(1, "Saving the map")
    if not indexing.save(instance, snapshot.corpus, _FILE, write):
        raise ConflictError(f"{corpus} was indexed again meanwhile. Build the map again.")


def load(instance: Instance, corpus: Corpus) -> StoredSpace | None:
    """Return None where there is no space, or a damaged one."""
    names = ["revision", "remaining", *(field.name for field in fields(ConceptSpace))]
    if (found := read_arrays(indexing.path_of(instance, corpus, _FILE), *names)) is None:
        return None
    arrays = dict(zip(names, found, strict=True))
    revision, remaining = int(arrays.pop("revision")), int(arrays.pop("remaining"))
    return StoredSpace(ConceptSpace(words=orjson.loads(arrays.pop("words").tobytes()), **arrays), revision, remaining)


@dataclass(frozen=True)
class Overview:
    documents: int
    remaining: int
    words: int
    dimensions: int
    decisions_since: int
    topics: list[Topic]


@dataclass(frozen=True)
class Map:
    """Parallel lists, one entry for each document of the space that still remains."""

    ids: list[str]
    labels: list[str]
    """A document's labels, joined. Empty if it has none."""
    points: list[list[float]]
    coloured: list[str]
    """The commonest of `labels`."""


@dataclass(frozen=True)
class MapDocument:
    id: str
    labels: list[str]
    opening: str
    """Of the cleaned text."""
    removed: bool


@dataclass(frozen=True)
class Found:
    """What lies near a document, a pasted text or a word."""

    neighbours: list[tuple[MapDocument, float]]
    words: Weighted
    point: list[float] | None = None
    dipped: list[Dipped] | None = None
    unknown: int = 0
    """Different tokens of the text that the space does not have."""
    document: MapDocument | None = None


def overview(instance: Instance, corpus: str) -> Overview | None:
    """Return None if the space has yet to be built."""
    found = corpora.get_corpus(instance, corpus)
    if (stored := load(instance, found)) is None:
        return None
    with instance.db.read() as db:
        since = decisions.count_changed_since(db, found.id, stored.revision, _CHANGE_TEXT)
    space = stored.space
    listed = topics(space.words, space.components[:AXES], space.shares[:AXES])
    return Overview(len(space.documents), stored.remaining, len(space.words), len(space.shares), since, listed)


def get_map(instance: Instance, corpus: str, viewer: int | None = None) -> Map:
    space = _space(instance, corpus)
    with viewing(instance, corpus) as (view, db):
        remains, current = view.coverage.remains[space.documents], labels_seen(view, db, viewer)
    positions = space.documents[remains].tolist()
    with instance.db.read() as db:
        rows = documents.fetch(db, view.corpus.id, positions, "name")
    labels = [", ".join(current.of(at)) for at in positions]
    commonest = [label for label, _ in Counter(filter(None, labels)).most_common(COLOURS)]
    return Map([rows[at].name for at in positions], labels, _rounded(space.points[remains]), sorted(commonest))


def near_document(instance: Instance, corpus: str, document_id: str, viewer: int | None = None) -> Found:
    """Fold in a document as it is now cleaned, whether or not it is in the sample."""
    space = _space(instance, corpus)
    with viewing(instance, corpus) as (view, db):
        at = position_of(view, db, document_id)
        tokens = view.text.tokens[_kept(view, at)]
    return _near_tokens(instance, corpus, space, [view.text.words[token] for token in tokens.tolist()], at, viewer)


def near_text(instance: Instance, corpus: str, text: str, viewer: int | None = None) -> Found:
    if len(text) > MAX_CHARACTERS:
        raise InputError(f"The text is too long. Paste up to {MAX_CHARACTERS:,} characters.")
    space = _space(instance, corpus)
    tokens = words_of(text, corpora.get_corpus(instance, corpus).tokenizer)
    return _near_tokens(instance, corpus, space, tokens, None, viewer)


def near_word(instance: Instance, corpus: str, word: str, viewer: int | None = None) -> Found:
    """A word that the tokeniser splits, as it does Chinese, is folded in as a text."""
    space = _space(instance, corpus)
    columns, _ = space.counts([word])
    if not len(columns):
        tokens = words_of(word[:200], corpora.get_corpus(instance, corpus).tokenizer)
        columns, _ = space.counts(tokens)
        if len(columns) != 1:
            return _near_tokens(instance, corpus, space, tokens, None, viewer)
    # Its direction, not its place: one word less the mean document would lie nearest to the emptiest documents.
    neighbours, _ = _neighbours(instance, corpus, space, space.components[:, columns[0]], None, viewer)
    return Found(neighbours, space.near_words(int(columns[0]), 20))


def _space(instance: Instance, corpus: str) -> ConceptSpace:
    if (stored := load(instance, corpora.get_corpus(instance, corpus))) is None:
        raise ConflictError(f"{corpus} has no map, or has been indexed since. Reload the page to build one.")
    return stored.space


def _near_tokens(
    instance: Instance, corpus: str, space: ConceptSpace, tokens: list[str], own: int | None, viewer: int | None
) -> Found:
    columns, counts = space.counts(tokens)
    point = space.fold_in(columns, counts)
    neighbours, document = _neighbours(instance, corpus, space, point, own, viewer)
    if not len(columns):
        return Found([], [], document=document)
    return Found(
        neighbours=neighbours,
        words=strongest(space.words, point @ space.components, 12),
        point=_rounded(point[None])[0],
        dipped=dip(space.words, space.binary_components, space.binary_mean, columns),
        unknown=len(set(tokens)) - len(columns),
        document=document,
    )


def _neighbours(
    instance: Instance, corpus: str, space: ConceptSpace, point: Floats, own: int | None, viewer: int | None
) -> tuple[list[tuple[MapDocument, float]], MapDocument | None]:
    """Return the remaining documents nearest to a point, and the one whose point it is."""
    with viewing(instance, corpus) as (view, _):
        among: Bools = view.coverage.remains[space.documents] & (space.documents != own)
    nearest = space.near_documents(point, among, _NEIGHBOURS)
    positions = [at for at, _ in nearest] + ([] if own is None else [own])
    with viewing(instance, corpus) as (view, db):
        rows = documents.fetch(db, view.corpus.id, positions, "name", "text")
        labels = labels_seen(view, db, viewer)
        shown = {
            at: MapDocument(row.name, labels.of(at), _opening(view, at, row.text), not view.coverage.remains[at])
            for at, row in rows.items()
        }
    return [(shown[at], cosine) for at, cosine in nearest], None if own is None else shown[own]


def _kept(view: View, document: int) -> np.ndarray:
    start, stop = view.text.bounds[document : document + 2].tolist()
    return start + np.flatnonzero(view.coverage.noise[start:stop] == 0)


def _opening(view: View, document: int, text: str) -> str:
    kept = _kept(view, document)
    runs = np.split(head := kept[:_OPENING_TOKENS], np.flatnonzero(np.diff(head) > 1) + 1)
    opening = " ".join(text[view.text.starts[run[0]] : view.text.ends[run[-1]]] for run in runs if len(run))
    return opening[:1000] + " …" * (len(kept) > _OPENING_TOKENS)


def _rounded(points: Floats) -> list[list[float]]:
    return points[:, :AXES].astype(float).round(4).tolist()
