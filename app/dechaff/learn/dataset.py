"""What a report is computed from."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from hashlib import blake2b

import numpy as np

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


@dataclass(frozen=True)
class Dataset:
    """A corpus before and after cleaning. All but `decisions` have one entry a document, removed ones included."""

    imported: Tokenized
    cleaned: Tokenized
    remaining: Bools
    labels: Sequence[Sequence[str]]
    """None, one or several for each document."""
    imported_groups: Ints
    """Copies share a number, which is below the number of documents."""
    cleaned_groups: Ints
    folds: Sequence[str | None] | None = None
    multilabel: bool = False
    """Treat the labels as sets even if no document has several."""
    decisions: Sequence[Decision] = ()


def same_text_groups(texts: Iterable[str]) -> Ints:
    """Give each text the number of the first that is the same but for spacing. An empty text is nobody's copy.

    Spacing is ignored because a cut leaves the spaces around it behind.
    """
    first: dict[bytes, int] = {}
    groups = []
    for number, text in enumerate(texts):
        plain = " ".join(text.split())
        groups.append(first.setdefault(blake2b(plain.encode(), digest_size=16).digest(), number) if plain else number)
    return np.array(groups, dtype=np.int64)
