"""The remaining documents as the records that they came from, with only their texts changed."""

from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

from dechaff.errors import InputError
from dechaff.formats.document import Document
from dechaff.formats.template import UNWRITTEN, Form, filled, form_notes, no_template
from dechaff.formats.writing import Written, write_records
from dechaff.services.corpus.corpora import get_corpus
from dechaff.services.corpus.snapshot import Snapshot
from dechaff.services.instance import Instance
from dechaff.store import documents, imports
from dechaff.store.corpora import Corpus
from dechaff.util.plural import counted

_APPLY = "“dechaff apply --as-imported”"


@dataclass(frozen=True)
class Origin:
    """The tables that a corpus, or one side of its split, came from."""

    forms: list[Form]
    several_texts: bool
    repeats: int
    refusal: str | None
    """Why it cannot be given back in their shape."""
    is_old: bool
    """A version that kept no shapes imported some."""

    @property
    def tables(self) -> int:
        return sum(form.get("tables", 1) for form in self.forms)

    @property
    def format(self) -> str:
        formats = {form.get("format", "jsonl") for form in self.forms}
        return formats.pop() if len(formats) == 1 and UNWRITTEN not in formats else "jsonl"


def origin_of(instance: Instance, name: str, side: str | None = None) -> Origin:
    return _origin(instance, get_corpus(instance, name), side)


def _origin(instance: Instance, corpus: Corpus, side: str | None) -> Origin:
    with instance.db.read() as db:
        past = imports.scan(db, corpus.id, "first", "added", "forms", "choices", "notes")
        bare, repeats = (
            documents.first_without_template(db, corpus.id, corpus.size),
            imports.count_repeats(db, corpus.id),
        )
        if side == "test":
            earlier = documents.before_split(db, corpus.id, corpus.size)
            past = [each for each in past if each.first >= earlier]
    refusal = str(no_template(bare.name)) if bare else None
    own = [each for each in past if bare and 0 <= bare.position - each.first < each.added]
    if is_old := any(not each.forms and any("; text from “" in note for note in each.notes) for each in own):
        refusal = (
            f"{corpus.name} was imported by an earlier version, which did not keep its records' shape. "
            f"Save its rules, and run {_APPLY} on the files that it came from."
        )
    forms = [form for each in past for form in each.forms if side is None or form.get("side", side) == side]
    texts = (choices.get("text_column") for each in past for choices in each.choices)
    return Origin(forms, any(isinstance(columns, list) for columns in texts), repeats, refusal, is_old)


def write_as_imported(snapshot: Snapshot, path: Path, side: str | None, *, exact: bool = False) -> Written:
    origin = _origin(snapshot.instance, snapshot.corpus, side)
    if origin.refusal:
        raise InputError(origin.refusal)
    written = write_records(_records(snapshot), origin.forms, path, exact=exact)
    return Written(written.documents, [*written.notes, *_notes(snapshot, origin)])


def _records(snapshot: Snapshot) -> Iterator[str]:
    for position, (name, text, fields, template) in enumerate(snapshot.rows("name", "text", "fields", "template")):
        if snapshot.remains[position]:
            yield filled(snapshot.cleaned(position, Document(name, text, fields=fields, template=template)))


def _notes(snapshot: Snapshot, origin: Origin) -> Iterator[str]:
    current, labels = snapshot.current_labels(), snapshot.imported_labels
    if changed := sum(list(current[at]) != list(labels.of(at)) for at in snapshot.remains.nonzero()[0].tolist()):
        yield (
            f"Labels are as the files had them, so the new label of {counted(changed, 'document')} is not in this "
            "file. The ordinary export has it."
        )
    if origin.repeats:
        yield f"Left out {counted(origin.repeats, 'row')} with the same id and text as an earlier one, as import did."
    if origin.tables > 1:
        yield (
            f"The records of {origin.tables:,} tables are together here. "
            f"For a file each, save the rules and run {_APPLY} on their folder."
        )
    yield from form_notes(origin.forms, was_cut=bool(snapshot.documents_cut))
