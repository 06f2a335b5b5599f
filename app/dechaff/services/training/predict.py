"""Labels texts and files with a saved model. With a model from a file, it needs no instance."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import lru_cache
from io import BytesIO
from pathlib import Path
from typing import TYPE_CHECKING, Any

from dechaff.errors import InputError
from dechaff.formats.document import Document
from dechaff.formats.in_memory import Texts, documents_from
from dechaff.formats.options import ReadOptions
from dechaff.formats.reading import read_documents
from dechaff.formats.summary import ReadSummary
from dechaff.formats.writers.rows import Row, set_aside
from dechaff.formats.writing import TABLES, format_of, write_rows
from dechaff.model import io
from dechaff.model.model import Labelling, Model
from dechaff.model.prediction import REASONS, Prediction
from dechaff.model.shares import Share
from dechaff.util.plural import counted
from dechaff.util.progress import Progress, silent

if TYPE_CHECKING:
    from dechaff.services.instance import Instance
    from dechaff.services.training.models import SavedModelInfo


COLUMNS = ("id", "label", "confidence", "abstained")


@dataclass(frozen=True)
class Summary:
    documents: int
    abstained: dict[str, int]
    """By reason."""
    shares: list[Share]
    notes: list[str]


@lru_cache(maxsize=1)
def _loaded(instance: "Instance", run: int, _created_at: float) -> Model:
    from dechaff.services.training.models import model_file

    return Model(io.load(BytesIO(model_file(instance, run))))


def load(instance: "Instance", kept: "SavedModelInfo") -> Model:
    """The last one used stays in memory. Its encoder, if any, is the one that its own run used."""
    return _loaded(instance, kept.run, kept.created_at)


class Batch:
    """One pass over some documents. Read `summary` after it."""

    def __init__(self, model: Model, min_confidence: float = 0.0, *, words: bool = False) -> None:
        self._labelling = Labelling(model, min_confidence, explain=words)
        self._read, self._notes = ReadSummary(), list[str]()

    def of_texts(self, texts: Iterable[Texts]) -> list[Prediction]:
        return [made for _, made in self._labelling.of(documents_from(texts))]

    def of_files(
        self, paths: Sequence[Path], options: ReadOptions = ReadOptions(), progress: Progress = silent
    ) -> Iterator[tuple[Document, Prediction]]:
        options = self._labelling.model.bundle.rules.reading(options)
        yield from self._labelling.of(read_documents(paths, options, self._read, progress=progress))
        self._notes += self._read.lines()
        if not self._labelling.documents:
            raise InputError(" ".join(["No documents were found.", *self._notes]))

    def write(
        self,
        paths: Sequence[Path],
        out: Path,
        options: ReadOptions = ReadOptions(),
        progress: Progress = silent,
        *,
        exact: bool = False,
    ) -> None:
        """Write a table of the predictions, each followed by its document's text and other columns."""
        format_of(out, TABLES)
        if any(out.resolve().is_relative_to(path.resolve()) for path in paths):
            raise InputError(f"{out.name} is, or is inside, the input. Write the predictions somewhere else.")
        rows = (self._with_document(*each) for each in self.of_files(paths, options, progress))
        notes = write_rows(rows, COLUMNS, out, exact=exact).notes
        self._notes += notes

    def row(self, made: Prediction) -> Row:
        row: Row = {"id": made.id, "label": made.label, "confidence": made.confidence, "abstained": made.abstained}
        if self._labelling.min_confidence:
            row["guess"] = made.guess
        if made.words is not None:
            row["words"] = list(dict.fromkeys(each.word for each in made.words if each.weight > 0))
        return row

    def _with_document(self, document: Document, made: Prediction) -> Row:
        row = self.row(made) | {"text": document.text}
        given: dict[str, Any] = {} if document.label is None else {"label": document.label}
        return row | set_aside(given | set_aside(document.columns, given), row)

    def notes(self) -> list[str]:
        reasons = self._labelling.abstained.items()
        return [*self._notes, *(f"No label for {counted(n, 'document')} {REASONS[why]}." for why, n in reasons)]

    def summary(self) -> Summary:
        labelling = self._labelling
        return Summary(labelling.documents, dict(labelling.abstained), labelling.shares(), self.notes())
