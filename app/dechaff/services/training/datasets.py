"""Turns a snapshot of a corpus into what the models are evaluated on."""

from collections.abc import Sequence
from functools import partial
from pathlib import Path

from dechaff.detect.copies.detect import find_copies
from dechaff.learn.dataset import Dataset, Decision
from dechaff.learn.encoders.catalog import find
from dechaff.learn.encoders.encoder import encode
from dechaff.services.corpus.indexing import index_folder
from dechaff.services.corpus.snapshot import Snapshot
from dechaff.services.instance import Instance
from dechaff.store.corpora import Corpus
from dechaff.store.decisions import active_labels
from dechaff.text.tokens import Tokenized
from dechaff.util.arrays import Floats, Ints
from dechaff.util.progress import Progress, silent


def label_history(snapshot: Snapshot) -> tuple[list[Sequence[str]], dict[int, str], dict[int, Sequence[str]]]:
    """Return the `labels`, `asked` and `corrected` of a `Dataset`.

    A document that was imported without a label has the first one given to it that is not undone.
    """
    labels: list[Sequence[str]] = [snapshot.labels.sets[code] for code in snapshot.labels.codes.tolist()]
    first = {at: given.labels for at, given in snapshot.assigned.items() if not labels[at]}
    asked: dict[int, str] = {}
    if first:
        with snapshot.instance.db.read() as db:
            for decision, at, given, how in active_labels(db, snapshot.corpus.id):
                wanted = at in first and at not in asked and decision <= snapshot.assigned[at].decision
                if wanted and given:
                    first[at], asked[at] = given, how
    for at, names in first.items():
        labels[at] = names
    return (
        labels,
        {at: asked.get(at, snapshot.assigned[at].asked) for at, names in first.items() if names},
        {at: given.labels for at, given in snapshot.assigned.items() if list(labels[at]) != given.labels},
    )


def cache_folder(instance: Instance, corpus: Corpus) -> Path:
    return index_folder(instance, corpus).path.parent / "encodings"


def encode_documents(
    snapshot: Snapshot, cleaned: bool, documents: Ints, encoder: str, progress: Progress = silent
) -> Floats:
    """Return a row for each of `documents`. A removed one is taken as imported, so that it is not encoded again."""
    source = find(encoder, progress=progress)
    texts = dict.fromkeys(documents.tolist(), "")
    for at, row in enumerate(snapshot.rows("text")):
        if at in texts:
            texts[at] = snapshot.cuts.apply(at, row.text) if cleaned and snapshot.remains[at] else row.text
    cache = cache_folder(snapshot.instance, snapshot.corpus)
    return encode(source, [texts[at] for at in documents.tolist()], cache, progress)


def dataset_of(snapshot: Snapshot) -> Dataset:
    cleaned: Tokenized = snapshot.text
    cleaned_copies = snapshot.copies
    if snapshot.noise.any():
        cleaned = snapshot.text.without(snapshot.noise)
        cleaned_copies = find_copies(cleaned, snapshot.cleaned_texts, snapshot.labels.labelled())
    labels, asked, corrected = label_history(snapshot)
    return Dataset(
        imported=snapshot.text,
        cleaned=cleaned,
        remaining=snapshot.remains,
        labels=labels,
        imported_copies=snapshot.copies,
        cleaned_copies=cleaned_copies,
        folds=[row.fold for row in snapshot.rows("fold")],
        multilabel=snapshot.multi,
        decisions=[
            Decision(
                made.id,
                made.action,
                made.user,
                made.text,
                ruling.documents,
                snapshot.tokens_taken(ruling),
                made.kind,
                made.extent,
            )
            for made, ruling in snapshot.decisions
        ],
        leak_used=snapshot.leak_used,
        encode=partial(encode_documents, snapshot),
        asked=asked,
        corrected=corrected,
    )
