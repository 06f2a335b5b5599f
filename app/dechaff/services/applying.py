"""Cleans files by a rules file. It needs no instance."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path

from dechaff.errors import InputError
from dechaff.formats.document import Document
from dechaff.formats.options import ReadOptions
from dechaff.formats.reading import read_documents
from dechaff.formats.summary import ReadSummary
from dechaff.formats.writing import write_documents
from dechaff.progress import Progress, silent
from dechaff.rules import file
from dechaff.rules.applying import Cleaning, CompiledRules, Tally


@dataclass
class Applied(Tally):
    notes: Sequence[str] = ()


def apply_rules(
    rules: Path,
    paths: Sequence[Path],
    out: Path,
    options: ReadOptions = ReadOptions(),
    *,
    exact: bool = False,
    progress: Progress = silent,
) -> Applied:
    if any(out.resolve().is_relative_to(path.resolve()) for path in (rules, *paths)):
        raise InputError(f"{out.name} is, or is inside, one of the inputs. Write the cleaned text somewhere else.")
    compiled, summary = CompiledRules(file.loads(rules.read_bytes())), ReadSummary()
    cleaning = Cleaning(compiled)
    options = options.for_tokenizer(compiled.tokenizer)
    documents = read_documents(paths, options, summary, progress=progress)

    def cleaned() -> Iterator[Document]:
        yield from cleaning.documents(documents)
        if not cleaning.tally.documents:
            raise InputError(" ".join(["No documents were found.", *summary.lines()]))

    written = write_documents(cleaned(), out, exact=exact)
    notes = [*summary.lines(), *written.notes]
    if compiled.dropped and not cleaning.tally.copies_removed:
        notes.append(
            "None of the copies that the rules name is in this input. They are known by id and text, "
            "and where rows have no ids of their own, the file's name is part of each id."
        )
    return Applied(**vars(cleaning.tally), notes=notes)
