"""Records with several texts, for tests."""

from dechaff.formats.document import Document
from dechaff.services.corpus.corpora import Settings
from dechaff.services.corpus.export import cleaned_documents
from dechaff.services.corpus.importing import import_documents
from dechaff.services.corpus.snapshot import take_snapshot
from dechaff.text.fields import join_fields


def record(name, texts, label=None):
    """`texts` is a string, a dict, or pairs of name and text."""
    if isinstance(texts, str):
        return Document(name, texts, label)
    pairs = texts.items() if isinstance(texts, dict) else texts
    text, fields = join_fields((field, ("turns", at), own) for at, (field, own) in enumerate(pairs))
    return Document(name, text, label, fields=fields)


def import_records(instance, records, labels=None, name="c", first=0, min_length=3, tokenizer=None):
    rows = enumerate(zip(records, labels or [None] * len(records), strict=True), first)
    documents = [record(f"d{number}", *row) for number, row in rows]
    import_documents(instance, name, lambda *_: documents, Settings(tokenizer, min_length, None))
    return documents


def cleaned_fields(instance, corpus="c"):
    return {document.id: document.texts for document in cleaned_documents(take_snapshot(instance, corpus))}
