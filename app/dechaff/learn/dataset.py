"""What a report is computed from."""

from collections.abc import Sequence
from dataclasses import dataclass

from dechaff.copies.finding import Copies
from dechaff.text.tokenized import Bools, Ints, Tokenized


@dataclass(frozen=True)
class Decision:
    """An active decision, with the numbers of the documents that it reaches and how many tokens it takes from them."""

    id: int
    action: str
    user: str
    text: str
    documents: Ints
    tokens: int
    kind: str = "passage"
    """`passage`, `copies` or `region`; for a `spare`, `document`."""


@dataclass(frozen=True)
class Dataset:
    """A corpus before and after cleaning. Removed documents keep their places."""

    imported: Tokenized
    cleaned: Tokenized
    remaining: Bools
    labels: Sequence[Sequence[str]]
    """None, one or several for each document."""
    imported_copies: Copies
    cleaned_copies: Copies
    folds: Sequence[str | None] | None = None
    multilabel: bool = False
    """Treat the labels as sets even if no document has several."""
    decisions: Sequence[Decision] = ()
    leak_used: bool = False
    """Whether an annotator was shown the passages that most give the label away."""
