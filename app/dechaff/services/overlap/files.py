"""Checks test files against training files, on this machine or a cluster. It needs no instance."""

import csv
import io
from collections.abc import Iterator
from dataclasses import dataclass, replace
from pathlib import Path

import orjson

from dechaff import cluster
from dechaff.detect.overlap.holds import Holds
from dechaff.detect.overlap.search import Search
from dechaff.detect.overlap.words import as_record
from dechaff.errors import InputError, check_choice
from dechaff.formats.document import Document
from dechaff.formats.options import ReadOptions
from dechaff.formats.reading import read_documents
from dechaff.formats.summary import ReadSummary
from dechaff.services.overlap.forms import forms_of
from dechaff.util.files import write_whole
from dechaff.util.plural import counted
from dechaff.util.progress import Progress, silent, stage

FORMATS = ("jsonl", "json", "csv")


@dataclass(frozen=True)
class Found:
    test: str
    train: str
    """Of the training documents that hold it, the one that has most of it."""
    share: float
    """Of its own words: those of a prompt or footer do not count."""


@dataclass(frozen=True)
class Checked:
    found: list[Found]
    tests: int
    trained: int
    notes: list[str]
    """How the files were read."""

    def sentence(self) -> str:
        count = len(self.found)
        return (
            f"{count:,} of {counted(self.tests, 'test document')} ({count / self.tests:.1%}) "
            f"{'occurs' if count == 1 else 'occur'} in the {counted(self.trained, 'training document')}."
        )


class _Side:
    def __init__(self, path: Path, options: ReadOptions) -> None:
        self.path, self.options = path.absolute(), replace(options, raw_labels=True)
        self.summary, self.size = ReadSummary(), 0

    def documents(self, progress: Progress) -> Iterator[Document]:
        for document in read_documents([self.path], self.options, self.summary, progress=progress):
            self.size += 1
            yield document

    def check_filled(self) -> None:
        """No overlap must never mean that nothing was read."""
        if not self.size:
            raise InputError(" ".join([f"No documents were found in {self.path.name}.", *self.summary.lines()]))


def check_files(
    train: Path,
    test: Path,
    out: Path | None = None,
    train_options: ReadOptions = ReadOptions(),
    test_options: ReadOptions = ReadOptions(),
    progress: Progress = silent,
) -> Checked:
    """On a cluster, the workers' scratch folder lies beside `out`, or else in the current folder."""
    if train.is_dir() and test.resolve().is_relative_to(train.resolve()):
        raise InputError(f"{test.name} is inside {train.resolve().name}, so it would be found in itself. Move it out.")
    if out:
        check_choice("output format", out.suffix[1:].lower(), FORMATS)
        if any(out.resolve().is_relative_to(path.resolve()) for path in (train, test)):
            raise InputError(f"{out.name} is, or is inside, one of the inputs. Write the list somewhere else.")
    tests, training, ids = _Side(test, test_options), _Side(train, train_options), []

    def test_forms() -> Iterator[tuple[str, ...]]:
        for document in tests.documents(stage(progress, 0, 0.1)):
            ids.append(document.id)
            yield forms_of(document.text, document.fields)
        tests.check_filled()

    search, searching = Search(test_forms()), stage(progress, 0.1, 1)
    if cluster.current():
        from dechaff.apply.searching import search_in_parts

        beside = out.absolute().parent if out else Path.cwd()
        holds, training.size = search_in_parts(
            search, training.path, training.options, training.summary, beside, searching
        )
    else:
        holds = Holds(search.holds((each.id, as_record(each.texts)) for each in training.documents(searching)))
    training.check_filled()
    found = [Found(ids[at], best.train, best.match.share) for at, (best, *_) in search.by_test(holds)]
    if out:
        write_whole(out, [_written(found, out.suffix[1:].lower())])
    return Checked(found, tests.size, training.size, [*training.summary.lines(), *tests.summary.lines()])


def _written(found: list[Found], format: str) -> bytes:
    from dechaff.formats.writers.delimited import inert

    if format == "csv":
        rows = [("test", "train", "share"), *((inert(each.test), inert(each.train), each.share) for each in found)]
        csv.writer(text := io.StringIO()).writerows(rows)
        return text.getvalue().encode("utf-8" if text.getvalue().isascii() else "utf-8-sig")
    values = [found] if format == "json" else found
    return b"".join(orjson.dumps(value, option=orjson.OPT_APPEND_NEWLINE) for value in values)
