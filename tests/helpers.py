"""Shorthands for looking at a corpus through the services."""

from dechaff.services.exporting import cleaned_documents
from dechaff.services.queue import list_items
from dechaff.services.shapes import Filter
from dechaff.services.snapshot import take_snapshot


def cleaned(instance, corpus="c"):
    return {document.id: document.text for document in cleaned_documents(take_snapshot(instance, corpus))}


def passages(instance, corpus="c", order="longest"):
    return list_items(instance, corpus, order, Filter("passage"), limit=10_000)[1]
