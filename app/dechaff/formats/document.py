"""A document as every reader gives it and every writer takes it."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field, replace
from typing import Any

from dechaff.text.fields import Fields, join_fields, texts_of

_BATCH_CHARACTERS = 2_000_000
_BATCH_DOCUMENTS = 10_000

Scalar = str | int | float | bool
Label = Scalar | list[Scalar] | None


@dataclass(slots=True)
class Document:
    id: str
    text: str
    label: Label = None
    """As the file had it. A list makes the corpus multi-label."""
    fold: str | None = None
    columns: dict[str, Any] = field(default_factory=dict)
    """Every other column as JSON values, in the file's order. A fold column is among them."""
    source: str | None = None
    """The HTML that the text was made from."""
    id_given: bool = True
    """False for a `FILE:ROW` id, which import may change to make it unique."""
    id_is_path: bool = False
    """True for a file of one document. Import may change such an id too, and knows the file again under a longer or
    shorter path."""
    fields: Fields = ()
    """Where the record's texts stand in `text`. Both come from `join_fields`. A lone text need not be listed."""
    template: str | None = field(default=None, compare=False)
    """The record as its file had it, with holes for the texts. A file or a message has none."""
    fold_given: bool = field(default=True, compare=False)
    """False if it is for training only because nothing put it on another side of the split."""

    @property
    def texts(self) -> list[str]:
        return texts_of(self.text, self.fields)

    def with_texts(self, texts: Sequence[str]) -> "Document":
        """Return the same record with another text in each field."""
        if not self.fields:
            return replace(self, text=texts[0])
        text, fields = join_fields((old.name, old.path, new) for old, new in zip(self.fields, texts, strict=True))
        return replace(self, text=text, fields=fields)


def label_names(label: Label) -> list[str]:
    """Return a label's names as text: none, one or several."""
    values = label if isinstance(label, list) else [] if label is None else [label]
    return [str(value).lower() if isinstance(value, bool) else str(value) for value in values]


def in_batches(incoming: Iterable[Document]) -> Iterator[list[Document]]:
    """Group documents into lists that are large enough to work on at once, and small enough to hold."""
    batch: list[Document] = []
    characters = 0
    for document in incoming:
        batch.append(document)
        characters += len(document.text) + len(document.source or "")
        if characters >= _BATCH_CHARACTERS or len(batch) >= _BATCH_DOCUMENTS:
            yield batch
            batch, characters = [], 0
    if batch:
        yield batch
