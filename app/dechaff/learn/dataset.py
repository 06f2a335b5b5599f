"""What a report is computed from."""

from collections.abc import Callable, Container, Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import NamedTuple

from dechaff.detect.copies.detect import Copies
from dechaff.text.tokens import Tokenized
from dechaff.util.arrays import Bools, Floats, Ints
from dechaff.util.progress import Progress

Encode = Callable[[str, Ints, str, Progress], Floats]
"""Takes the name of a condition, the documents' numbers, and an encoder's name. Gives a row for each document."""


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
    """The kind of its item; for a `spare`, `document`."""
    extent: str = "passage"


@dataclass(frozen=True)
class Source:
    """Something that may tell where each document came from."""

    column: str
    kind: str
    """`value` (of an imported column), `site`, `month`, `folder`, `sender` or `list`."""
    values: Sequence[str]
    codes: Ints
    """For each document, an index into `values`, or -1 if it has none."""


class OpenItem(NamedTuple):
    id: int
    kind: str
    text: str
    extent: str


@dataclass(frozen=True)
class Undecided:
    """The open items that look like boilerplate, numbered from 0, and the text without them."""

    stripped: Callable[[], Tokenized]
    """Made when it is needed, since it is about as large as the corpus."""
    taken: Bools
    """By imported token: whether an item strips it from the cleaned text."""
    owners: Ints
    """For each of those tokens: that item."""
    describe: Callable[[int], OpenItem]


@dataclass(frozen=True)
class Dataset:
    """A corpus before and after cleaning. Removed documents keep their places."""

    imported: Tokenized
    cleaned: Tokenized
    remaining: Bools
    labels: Sequence[Sequence[str]]
    """None, one or several for each document: as imported, else as a person gave them before any correction."""
    imported_copies: Copies
    cleaned_copies: Copies
    folds: Sequence[str | None] | None = None
    multilabel: bool = False
    """Treat the labels as sets even if no document has several."""
    decisions: Sequence[Decision] = ()
    leak_used: bool = False
    """Whether an annotator was shown the passages that most give the label away."""
    encode: Encode | None = None
    """Called only for the encoder model."""
    asked: Mapping[int, str] = field(default_factory=dict)
    """For each document whose `labels` a person gave: `random`, `chosen` (by the model), `free` or `suspect`."""
    corrected: Mapping[int, Sequence[str]] = field(default_factory=dict)
    """For each document whose `labels` a person changed: those that it has now. None at all means "cannot tell"."""
    undecided: Undecided | None = None
    """None if there is nothing to strip, or no report needs it."""
    sources: Sequence[Source] = ()

    def current_labels(self) -> list[Sequence[str]]:
        return [self.corrected.get(at, names) for at, names in enumerate(self.labels)]

    def with_corrections(self, documents: Container[int]) -> "Dataset":
        """Return the dataset as if these documents had always had their corrected labels."""
        taken = {at: names for at, names in self.corrected.items() if at in documents}
        return replace(
            self,
            labels=[taken.get(at, names) for at, names in enumerate(self.labels)],
            corrected={at: names for at, names in self.corrected.items() if at not in taken},
        )
