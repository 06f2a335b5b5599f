"""The cleaned corpus, in import order."""

from collections.abc import Iterator

from dechaff.formats.document import Document
from dechaff.formats.writing import jsonl_chunks
from dechaff.services.instance import Instance
from dechaff.services.snapshot import Snapshot, take_snapshot


def cleaned_documents(snapshot: Snapshot) -> Iterator[Document]:
    for position, (name, text, label, fold, columns) in enumerate(
        snapshot.rows("name", "text", "label", "fold", "other_columns")
    ):
        if snapshot.remains[position]:
            yield Document(name, snapshot.cuts.apply(position, text), label, fold, columns)


def export_jsonl(instance: Instance, corpus: str) -> Iterator[bytes]:
    return jsonl_chunks(cleaned_documents(take_snapshot(instance, corpus)))
