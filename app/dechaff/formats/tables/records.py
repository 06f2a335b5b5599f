"""Records to documents, once their columns are chosen. The same for every format that has records."""

from collections.abc import Iterable, Iterator
from typing import Any

from orjson import dumps

from dechaff.errors import InputError
from dechaff.formats.document import Document, Label
from dechaff.formats.sides import side_of
from dechaff.formats.sources.layout import is_test_part
from dechaff.formats.summary import ReadSummary, Table
from dechaff.formats.tables import answers, labels
from dechaff.formats.tables.columns import ROLES, Record, named
from dechaff.formats.tables.header import Layout, Row
from dechaff.formats.tables.paths import lift
from dechaff.formats.tables.texts import TextTaker, as_text
from dechaff.formats.template import FIELDS, WHOLE, Converted
from dechaff.text.fields import Fields
from dechaff.util.plural import counted

Typed = dict[int, dict[int, Any]]
"""By line and by column from 0: the values of the cells that are not text."""

_UNREAD: Any = object()


def to_documents(table: Table, records: Iterable[tuple[int, Record]], summary: ReadSummary) -> Iterator[Document]:
    """Yield a document for each (line, record), and list `table` in the summary. The records are used up."""
    summary.tables.append(table)
    reader = labels.LabelReader(table.scheme, table.class_names.get(table.label or "", ()), table.notes)
    documents = _documents(table, records, reader, summary)
    if table.scheme is None:
        yield from documents
        return
    if table.verdict:
        documents = _accepted(table, table.verdict, documents)
    if table.fold:
        documents = _with_labelled_test_side(table, documents)
    elif is_test_part(table.file):
        documents = _without_placeholder(table, documents)
    yield from documents
    # What a sample could not show: a rare value, or labels that make sense only beside another table's.
    if min(len(reader.names), len(summary.labels)) > 1 and summary.labels.keys().isdisjoint(reader.names):
        table.notes.append(
            "None of its labels is among those of the tables before it. Check that they are spelt alike."
        )
    if table.scheme.separator:
        with labels.about(table.file, table.label):
            labels.check_split_alike(summary.labels.keys() - reader.names.keys(), table.scheme.separator)
    if not reader.names.keys() <= summary.labels.keys():
        summary.labels |= reader.names
        if not table.scheme.separator and any(type(label) is str for label in reader.known.values()):
            with labels.about(table.file, table.label):
                labels.check_not_joined(summary.labels)
    if len(reader.names) > 1 or not is_test_part(table.file):
        table.notes += labels.doubts(reader.names, table.rows)


def _documents(
    table: Table, records: Iterable[tuple[int, Record]], reader: labels.LabelReader, summary: ReadSummary
) -> Iterator[Document]:
    """This loop runs for every row of every import, so the usual row calls no function of ours but `Document`."""
    unexpected, known, taker = _other_spellings(table), reader.known, TextTaker(table)
    plain = None if table.fields or table.whole_text or table.spelt else table.text
    lifted = [name for role in ROLES[1:] if (name := getattr(table, role)) and ("." in name or "," in name)]
    answered, disputed = table.label if table.label in lifted else None, 0
    for row, (line, record) in enumerate(records, 1):
        if plain and type(text := record.get(plain)) is str and FIELDS not in record:
            written = record.written if type(record) is Converted else record
            written[plain] = WHOLE
            fields: Fields = ()
            template = dumps(written).decode()
            del record[plain]
        else:
            try:
                text, fields, template = taker.take(record)
            except InputError as error:
                raise _at(table, line, error) from None
        if type(record) is not dict:
            record = dict(record)
        if answered:
            disputed += answers.settle(record, answered)
        for name in lifted:
            lift(record, name)
        if not unexpected.isdisjoint(record):
            _respell(table, record)
            unexpected = _other_spellings(table)
        value = None if table.label is None else record.pop(table.label, None)
        label = known.get(value, _UNREAD) if type(value) is str or type(value) is int else _UNREAD
        if label is _UNREAD:
            label = None if value is None else _label(reader, value, table, line)
        given = "" if table.id is None else record.pop(table.id, "")
        if type(given) is not str:
            given = _as_text(given, table, line, table.id)
        if not text:
            if not given and value in (None, "") and (table.label or table.id):
                summary.skip(table.file, "the row has no text, label or id", line)  # Totals, units and the like.
                continue
            table.empty_texts += 1
        fold = None if table.fold is None else _as_text(record.get(table.fold), table, line, table.fold).strip() or None
        table.rows += 1
        if given and not given.isspace():
            yield Document(given, text, label, fold, record, None, True, False, fields, template)
        else:
            yield Document(f"{table.file}:{row}", text, label, fold, record, None, False, False, fields, template)
    if disputed:
        table.notes.append(
            f"People disagree on {counted(disputed, 'row')}. The commonest answer is the label, or of equally common "
            f"ones the first, and the others are kept in the column “{answers.OTHER_LABELS}”."
        )


def cells_to_documents(
    table: Table, layout: Layout, rows: Iterable[Row], summary: ReadSummary, typed: Typed | None = None
) -> Iterator[Document]:
    """Do as `to_documents` for the rows of a delimited file or a sheet."""

    def skip(row: Row, reason: str) -> None:
        summary.skip(table.file, f"“{' '.join(' '.join(row[1]).split())[:60]}” {reason}", row[0])

    for row in layout.titles:
        skip(row, "stands above the table")
    for row in layout.subheaders:
        skip(row, "is more of the header")
    table.header = layout.header is not None
    table.form["header"] = dict(zip(layout.names, layout.header, strict=True)) if layout.header else None
    records = layout.records(layout.body(rows, lambda row: skip(row, "is a row of totals")))
    return to_documents(table, _with_types(records, typed, layout.names) if typed else records, summary)


def _with_types(records: Iterable[tuple[int, Record]], typed: Typed, names: list[str]) -> Iterator[tuple[int, Record]]:
    for line, record in records:
        written = record.copy()
        for at, value in typed.pop(line, {}).items():
            if at < len(names):
                written[names[at]] = value
        yield line, Converted(record, written)


def _label(reader: labels.LabelReader, value: Any, table: Table, line: int) -> Label:
    try:
        return reader.read(value)
    except InputError:
        with labels.about(f"{table.file}, {table.unit} {line}", table.label):
            raise


def _accepted(table: Table, verdict: str, documents: Iterable[Document]) -> Iterator[Document]:
    """Take the label off each row whose verdict is not a yes."""
    refused = 0
    for document in documents:
        if document.label is not None and not labels.says_yes(document.columns.get(verdict)):
            document.label, refused = None, refused + 1
        yield document
    table.notes.append(f"The label is left off {counted(refused, 'row')} where “{verdict}” does not accept it.")


def _without_placeholder(table: Table, documents: Iterator[Document]) -> Iterator[Document]:
    """Take the label off a test part that has only `-1` or the like. Its rows wait until one shows another."""
    held: list[Document] = []
    placeholder: Label = None
    for document in documents:
        held.append(document)
        placeholder = document.label if placeholder is None else placeholder
        if document.label != placeholder or not labels.is_placeholder(placeholder):
            yield from held
            yield from documents
            return
    if held:
        table.notes.append(f"Every label of this test part is “{placeholder}”, so it has none.")
    for document in held:
        document.label = None
        yield document


def _with_labelled_test_side(table: Table, documents: Iterator[Document]) -> Iterator[Document]:
    """Refuse a test side that has only `-1` or the like."""
    placeholder: Label = None
    for document in documents:
        label, side = document.label, side_of(document.fold)
        yield document
        if label is not None and side == "test":
            if placeholder not in (None, label) or not labels.is_placeholder(label):
                yield from documents
                return
            placeholder = label
    if placeholder is not None:
        raise labels.LabelError(
            f"{table.file}: every test row has the label “{placeholder}”. If that means no label, add it to "
            "--no-label. If it is a class, these rows are no test set: choose no --fold-column."
        )


def _other_spellings(table: Table) -> set[str]:
    """Return the names under which a record may hold a role unbeknown to `table`, which was made from a sample."""
    columns = [getattr(table, role) for role in ROLES[1:]]
    names = [column or role for column, role in zip(columns, ROLES[1:], strict=True) if role not in table.declined]
    return {spelling for name in names for spelling in (name.lower(), name.title(), name.upper())} - set(columns)


def _respell(table: Table, record: Record) -> None:
    """Give a record's columns the table's letter case, and the table any role that first shows in this record."""
    for role in ROLES[1:]:
        column = getattr(table, role)
        name = named(column or role, record)
        if name is None or role in table.declined or any(name == getattr(table, other) for other in ROLES):
            continue
        if column is None:
            setattr(table, role, name)
        else:
            record[column] = record.pop(name)


def _as_text(value: Any, table: Table, line: int, column: str | None) -> str:
    try:
        return as_text(value, column)
    except InputError as error:
        raise _at(table, line, error) from None


def _at(table: Table, line: int, error: InputError) -> InputError:
    return InputError(f"{table.file}, {table.unit} {line}: {error}")
