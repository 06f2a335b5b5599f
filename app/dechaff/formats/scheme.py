"""How the values in a table's chosen columns are to be read, judged from a sample of its rows."""

import re
from collections import Counter
from collections.abc import Sequence

from dechaff.errors import InputError
from dechaff.formats import labels, nested
from dechaff.formats.columns import Record, are_verdicts, asked_for, column_values, named, recall
from dechaff.formats.options import ReadOptions
from dechaff.formats.summary import Table

_CUT_SHORT = re.compile(r"(.{20,}?)\s*(?:…|\.\.\.)(?: \S+)?", re.DOTALL)


def choose_scheme(table: Table, sample: Sequence[Record], options: ReadOptions) -> None:
    """Settle how the values in a table's chosen columns are read. Raises InputError where the user has to say."""
    earlier = recall(options, table.columns)
    if not options.text_column and (whole := _whole_text(sample, table.text)):
        table.whole_text = whole
        table.notes.append(f"“{table.text}” is cut short in some rows, so the text is “{whole}” where a row has that.")
    if options.raw_labels:
        return
    values = column_values(sample, table.label) if table.label else []
    separator = options.label_separator or earlier.get("label_separator")
    with labels.about(table.file, table.label):
        table.scheme = labels.find_scheme(values, separator, options.no_label or earlier.get("no_label", []))
    if table.label:
        _choose_verdict(table, sample, options.verdict_column, earlier.get("verdict_column"))


def _choose_verdict(table: Table, sample: Sequence[Record], asked: str | None, earlier: str | None) -> None:
    """An `answer` of accept or reject is about the row's label. A column of another name may be about anything."""
    if asked:
        table.verdict = asked_for(table.file, "verdict", asked, table.columns)
        if table.verdict in (table.text, table.label, table.id):
            raise InputError(f"{table.file}: one column was chosen for two roles. Give each role a column of its own.")
    elif "" in (asked, earlier):
        table.declined = [*table.declined, "verdict"]
    else:
        others = [name for name in table.columns if name != table.label and not nested.is_path(name, table.columns)]
        found = [name for name in others if are_verdicts(column_values(sample, name))]
        table.verdict = named(earlier, others) if earlier else named("answer", found)
        if found and not table.verdict:
            table.notes.append(
                f"“{found[0]}” accepts and rejects rows. If that is about their labels, choose it as --verdict-column."
            )


def _whole_text(sample: Sequence[Record], text: str) -> str | None:
    """Return the column that goes on where the text breaks off with an ellipsis, in most rows that have both."""
    cut = [
        (record, found[1], value)
        for record in sample
        if type(value := record.get(text)) is str and len(value) < 1000 and ("…" in value or "..." in value)
        if (found := _CUT_SHORT.fullmatch(value))
    ]
    whole = Counter(
        name
        for record, start, value in cut
        for name, other in record.items()
        if type(other) is str and other.startswith(start) and len(other) > len(start) + 3 and value not in other
    )
    for name, count in whole.most_common(1):
        pairs = [(str(record.get(text)), record[name]) for record in sample if record.get(name)]
        if 2 * count >= len(cut) and all(str(other).startswith(value[:10]) for value, other in pairs):
            return name
    return None
