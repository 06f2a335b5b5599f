"""Turns a snapshot of a corpus into what the models are evaluated on."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import TypeVar

import numpy as np

from dechaff.cleaning.coverage import documents_of
from dechaff.cleaning.kinds import kind_named
from dechaff.cleaning.queue.boilerplate import Boilerplate, find_boilerplate
from dechaff.detect.copies.detect import Copies, find_copies
from dechaff.learn.dataset import Dataset, Decision, OpenItem, Source, Undecided
from dechaff.learn.encoders.catalog import find
from dechaff.learn.encoders.encoder import encode
from dechaff.learn.evaluation.removals import shortened
from dechaff.learn.evaluation.report import Overlap
from dechaff.services.corpus.indexing import index_folder
from dechaff.services.corpus.snapshot import Snapshot
from dechaff.services.instance import Instance
from dechaff.services.overlap.corpus import find_cases
from dechaff.services.training.sources import sources_of
from dechaff.services.view.view import View
from dechaff.store.corpora import Corpus
from dechaff.store.decisions import active_labels
from dechaff.text.details import Detailed, with_details
from dechaff.text.field_table import chosen_text
from dechaff.text.fields import texts_of
from dechaff.text.placeholders import redact
from dechaff.text.spans import Cuts, field_reader
from dechaff.text.tokens import Tokenized, TokenSpans
from dechaff.util.arrays import Bools, Floats, Ints, merge_spans
from dechaff.util.cache import Cache
from dechaff.util.memory import give_back, parked
from dechaff.util.progress import Progress

Value = TypeVar("Value")


def label_history(snapshot: Snapshot) -> tuple[list[Sequence[str]], dict[int, str], dict[int, Sequence[str]]]:
    """Return the `labels`, `asked` and `corrected` of a `Dataset`.

    A document that was imported without a label has the first one given to it that is not undone.
    """
    labels: list[Sequence[str]] = [snapshot.labels.sets[code] for code in snapshot.labels.codes.tolist()]
    first = {at: given.labels for at, given in snapshot.assigned.items() if not labels[at]}
    asked: dict[int, str] = {}
    if first:
        with snapshot.instance.db.read() as db:
            for decision, at, said, how, made_at in active_labels(db, snapshot.corpus.id):
                wanted = at in first and at not in asked and decision <= snapshot.assigned[at].decision
                if wanted and (given := snapshot.renames.of(said, made_at)):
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


def cache_of(snapshot: Snapshot) -> Cache:
    """It lies in the index's build, so it goes when documents come or go."""
    return Cache(index_folder(snapshot.instance, snapshot.corpus).path / "cache")


def _kept(snapshot: Snapshot, name: str, kind: type[Value], make: Callable[[], Value]) -> Value:
    """Keep what depends on nothing but the documents as imported, which are the same throughout a build."""
    return cache_of(snapshot).through((name, snapshot.corpus), kind, make)


def _detailed(snapshot: Snapshot) -> Detailed:
    text = snapshot.text

    def read() -> tuple[list[str], Ints, Ints]:
        found = with_details(text, snapshot.imported_texts)
        give_back(text.starts, text.ends)
        return found.words[len(text.words) :], found.places.astype(np.int32), found.details

    words, places, details = _kept(snapshot, "details", tuple[list[str], Ints, Ints], read)
    return Detailed([*text.words, *words], text.tokens, text.bounds, places, details, fields=text.fields)


def encode_documents(
    snapshot: Snapshot,
    boilerplate: Boilerplate | None,
    condition: str,
    documents: Ints,
    encoder: str,
    progress: Progress,
    fields: Sequence[str] = (),
) -> Floats:
    """Return a row for each of `documents`. A removed one is taken as imported, so that it is not encoded again."""
    source = find(encoder, progress=progress)
    texts, cuts = dict.fromkeys(documents.tolist(), ""), snapshot.cuts
    if condition == "stripped" and boilerplate:
        cuts = _cuts(snapshot.text, snapshot.noise | boilerplate.taken)
    for at, row in enumerate(snapshot.rows("text", "fields")):
        if at in texts:
            own = cuts.texts(at, *row) if condition != "imported" and snapshot.remains[at] else texts_of(*row)
            texts[at] = chosen_text(own, row.fields, fields)
    cache = cache_folder(snapshot.instance, snapshot.corpus)
    return encode(source, [texts[at] for at in documents.tolist()], cache, progress)


def _cuts(text: TokenSpans, dropped: Bools) -> Cuts:
    at = np.flatnonzero(dropped)
    return Cuts(text, *merge_spans(at, at + 1, reach=~np.isin(at[1:], text.bounds)))


def boilerplate_of(view: View) -> Boilerplate:
    return find_boilerplate(view.items, view.open(), view.coverage, view.searchable.structure)


def describe_item(snapshot: Snapshot, found: Boilerplate, at: int) -> OpenItem:
    """A passage is quoted with no number or address, as the decisions in a report are."""
    kind, text = kind_named(found.kinds[at]), snapshot.text
    if not (said := found.selectors[at] and kind.describe(found.selectors[at])):
        start, stop = found.examples[at].tolist()
        home = int(documents_of(text.bounds, found.examples[at])[0])
        written = snapshot.imported_texts([home])[0][text.starts[start] : text.ends[stop - 1]]
        (said,) = redact([written], [()], snapshot.corpus.tokenizer)
    return OpenItem(int(found.ids[at]), kind.name, shortened(said), found.extents[at])


def overlap_of(snapshot: Snapshot) -> Overlap | None:
    if not (found := find_cases(snapshot.instance, snapshot.corpus)).tests:
        return None
    whole, left = found.summary(), found.among(snapshot.remains).summary()
    return Overlap(whole.tests, whole.test_documents or 0, whole.train_documents, left.test_documents or 0)


def dataset_of(snapshot: Snapshot, boilerplate: Boilerplate | None = None, fields: Sequence[str] = ()) -> Dataset:
    """Only a report needs the `boilerplate` of the snapshot's view. Without it, no sources are sought either.

    Given `fields`, the documents have no text in any other, and are copies by those alone.
    """

    def copies_in(text: Tokenized, cuts: Cuts | None = None) -> Copies:
        return find_copies(text, field_reader(text, snapshot.imported_texts, cuts), snapshot.labels.labelled())

    text, copies, undecided = _detailed(snapshot), snapshot.copies, None
    read: Bools | slice = slice(None)
    if fields and text.fields:
        read = ~(unread := text.fields.outside(fields))
        copies = copies_in(text := text.without(unread))
    # A training document that holds a test document is kept from it as a copy is.
    holding = find_cases(snapshot.instance, snapshot.corpus).links()
    copies, noise = replace(copies, links=np.hstack([copies.links, holding])), snapshot.noise[read]
    cleaned, cleaned_copies = text, copies
    if noise.any():
        cleaned = text.without(noise)
        give_back(text.tokens)
        cleaned_copies = copies_in(cleaned, snapshot.cuts)
        cleaned = replace(cleaned, tokens=parked(cleaned.tokens, index_folder(snapshot.instance, snapshot.corpus).path))

    def stripped() -> Tokenized:
        rest = cleaned.without(taken[~noise])
        give_back(cleaned.tokens)
        return rest

    if boilerplate and (taken := boilerplate.taken[read]).any():
        owners = boilerplate.owners[read if isinstance(read, slice) else read[boilerplate.taken]]
        describe = partial(describe_item, snapshot, boilerplate)
        undecided = Undecided(stripped, taken, owners, describe)
    sources = _kept(snapshot, "sources", list[Source], partial(sources_of, snapshot)) if boilerplate else []
    give_back(*vars(snapshot.text).values())
    labels, asked, corrected = label_history(snapshot)
    return Dataset(
        imported=text,
        cleaned=cleaned,
        remaining=snapshot.remains,
        labels=labels,
        imported_copies=copies,
        cleaned_copies=cleaned_copies,
        folds=snapshot.folds(),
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
        encode=partial(encode_documents, snapshot, boilerplate, fields=fields),
        asked=asked,
        corrected=corrected,
        undecided=undecided,
        sources=sources,
    )
