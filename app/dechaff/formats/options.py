"""What the user may say about the files. Everything left as None is worked out from the file.

An empty string for the label, id or fold column means "none": a column of that name stays an ordinary one.
"""

from collections.abc import Sequence
from dataclasses import astuple, dataclass, field, replace
from typing import TypedDict

from dechaff.errors import InputError

TextColumns = str | Sequence[str]
"""The column or path of a record's text, or those of its several texts."""


def text_names(texts: TextColumns | None) -> tuple[str, ...]:
    return tuple(filter(None, [texts] if isinstance(texts, str) else texts or ()))


class Choices(TypedDict, total=False):
    """How one kind of table, or a folder, was read. A corpus stores these as JSON, and reads later files alike.

    The keys mean what the fields of `ReadOptions` do. One is missing where reading found nothing to choose.
    """

    columns: list[str]
    """The names of all the table's columns."""
    text_column: TextColumns
    label_column: str
    id_column: str
    fold_column: str
    verdict_column: str
    label_separator: str
    no_label: list[str]
    label_level: int
    folder_labels: list[str]
    """Some of the folders that were labels."""


@dataclass(frozen=True, slots=True)
class ReadOptions:
    text_column: TextColumns | None = None
    label_column: str | None = None
    id_column: str | None = None
    fold_column: str | None = None
    verdict_column: str | None = None
    """The column that says whether a row's label was accepted."""
    label_separator: str | None = None
    """What joins several labels in one cell: some characters, `space` or `none`."""
    no_label: Sequence[str] = ()
    """Values that mean that a document has no label."""
    label_level: int | None = None
    """Which of the folders round a file is its label. The outermost is 1."""
    test_file: str | None = None
    """The name of the file that is the test side. The others are then the training side."""
    raw_labels: bool = False
    """Hand labels on as they are written and question none, for a job that only passes them through."""
    encoding: str | None = None
    delimiter: str | None = None
    simple_html: bool = False
    """Reduce web pages to the simplified HTML that the thesis tokeniser reads, not to plain text."""
    sample: int | None = None
    """For an import: take only this many documents, drawn uniformly by `seed`."""
    seed: int = 0
    usual_text_columns: list[TextColumns] = field(default_factory=list)
    """Without `text_column`, the first of these that a table has is its text, even before a column named `text`."""
    remembered: list[Choices] = field(default_factory=list)
    """What a corpus's earlier imports chose, oldest first. An option that is given comes before them."""
    stored_sides: list[str] = field(default_factory=list)
    """The `side_of` each fold in the corpus that is being extended."""
    stored_labels: list[str] = field(default_factory=list)
    """The names of its labels."""

    def __post_init__(self) -> None:
        if self.sample is not None and self.sample < 1:
            raise InputError("A sample needs at least 1 document.")
        if self.label_level is not None and self.label_level < 1:
            raise InputError("The outermost folders are level 1, so --label-level cannot be less.")

    @property
    def texts(self) -> tuple[str, ...]:
        return text_names(self.text_column)

    @property
    def extends_split(self) -> bool:
        return "test" in self.stored_sides

    @property
    def awaits_test_side(self) -> bool:
        return bool(self.stored_sides) and set(self.stored_sides) <= {"", "train"}

    @property
    def says_how(self) -> bool:
        """Whether anything is said about how to read, as against which rows to take."""
        return any(value or value == "" for value in astuple(replace(self, sample=None, seed=0)))

    def for_tokenizer(self, name: str | None) -> "ReadOptions":
        return replace(self, simple_html=name == "thesis")
