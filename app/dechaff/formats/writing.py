"""Writes documents as JSONL."""

from collections.abc import Iterable, Iterator

import orjson

from dechaff.formats.document import Document

_CHUNK_BYTES = 1 << 16


def jsonl_chunks(documents: Iterable[Document]) -> Iterator[bytes]:
    chunk = bytearray()
    for document in documents:
        row = {"id": document.id, "text": document.text, "label": document.label}
        for name, value in document.columns.items():
            # Where another column was chosen as the id, text or label, the one of that name is kept beside it.
            while name in row:
                name += "_imported"
            row[name] = value
        chunk += orjson.dumps(row, option=orjson.OPT_APPEND_NEWLINE)
        if len(chunk) >= _CHUNK_BYTES:
            yield bytes(chunk)
            chunk.clear()
    yield bytes(chunk)
