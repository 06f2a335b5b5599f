"""Records to documents, once their columns are chosen. The same for every format that has records."""

from collections.abc import Iterable, Iterator
from typing import Any

from dechaff.errors import InputError
from dechaff.formats.columns import Record, listed, named
from dechaff.formats.document import Document, Label
from dechaff.formats.summary import Table


def to_documents(table: Table, records: Iterable[tuple[int, Record]]) -> Iterator[Document]:
    """Yield a document for each (line, record), and count it in `table`. The records are used up.

    This loop runs for every row of every import, so the usual row takes no call but `Document`.
    """
    file, text_column, label_column, id_column, fold_column = table.file, table.text, table.label, table.id, table.fold
    for row, (line, record) in enumerate(records, 1):
        if text_column not in record:
            _respell(table, line, record)
        text = record.pop(text_column)
        if type(text) is not str or not text:
            text = _as_text(text, table, line, text_column)
            table.empty_texts += not text
        label = record.pop(label_column, None)  # type: ignore[arg-type]
        if type(label) is str:
            label = label.strip() or None
        elif label is not None and type(label) is not int:
            label = _as_label(label, table, line)
        given = record.pop(id_column, "")  # type: ignore[arg-type]
        if type(given) is not str:
            given = _as_text(given, table, line, id_column)
        fold = None
        if fold_column is not None:
            fold = _as_text(record.get(fold_column), table, line, fold_column).strip() or None
        table.rows = row
        if given and not given.isspace():
            yield Document(given, text, label, fold, record)
        else:
            yield Document(f"{file}:{row}", text, label, fold, record, None, False)


def _respell(table: Table, line: int, record: Record) -> None:
    """Give a record's columns the letter case that the rest of the table has, or refuse it."""
    for column in (table.text, table.label, table.id, table.fold):
        if column is not None and (name := named(column, record)) is not None:
            record[column] = record.pop(name)
    if table.text not in record:
        raise InputError(
            f"{table.file}, line {line}: there is no “{table.text}”, only {listed(record)}. "
            "Mend or delete the line, or choose another --text-column."
        )


def _as_text(value: Any, table: Table, line: int, column: str | None) -> str:
    if isinstance(value, dict | list):
        raise InputError(
            f"{table.file}, line {line}: “{column}” holds a list or an object where one value is needed. "
            "Mend the line, or choose another column."
        )
    return "" if value is None else str(value).lower() if isinstance(value, bool) else str(value)


def _as_label(value: Any, table: Table, line: int) -> Label:
    items = value if isinstance(value, list) else [value]
    if any(isinstance(item, dict | list) for item in items):
        raise InputError(
            f"{table.file}, line {line}: “{table.label}” is not a label or a list of labels. "
            "Choose another column with --label-column."
        )
    if not isinstance(value, list):
        return value
    stripped = (item.strip() if isinstance(item, str) else item for item in items)
    return [item for item in stripped if item not in (None, "")]
