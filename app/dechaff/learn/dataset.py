"""What a report is computed from."""

from collections.abc import Callable, Container, Mapping, Sequence
from dataclasses import dataclass, field, replace

from dechaff.detect.copies.detect import Copies
from dechaff.text.tokens import Tokenized
from dechaff.util.arrays import Bools, Floats, Ints
from dechaff.util.progress import Progress

Encode = Callable[[bool, Ints, str, Progress], Floats]
"""Takes whether the text is the cleaned one, the documents' numbers, and an encoder's name. Gives a row for each."""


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
