"""Shorthands for looking at a corpus through the services."""

from dechaff.services.corpus.export import cleaned_documents
from dechaff.services.corpus.snapshot import take_snapshot
from dechaff.services.review.queue import list_items
from dechaff.services.shapes import Filter


def cleaned(instance, corpus="c"):
    return {document.id: document.text for document in cleaned_documents(take_snapshot(instance, corpus))}


def passages(instance, corpus="c", order="longest"):
    return list_items(instance, corpus, order, Filter("passage"), limit=10_000)[1]
