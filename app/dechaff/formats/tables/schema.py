"""How a table's values are to be read. The tables of one import share that: a short `test.csv` follows `train.csv`."""

import re
from collections import Counter
from collections.abc import Callable, Iterable, Sequence
from contextlib import suppress
from dataclasses import replace

from dechaff.errors import InputError
from dechaff.formats.options import ReadOptions
from dechaff.formats.summary import Table
from dechaff.formats.tables import answers, labels
from dechaff.formats.tables.columns import (
    LABEL_WORDS,
    ROLES,
    SAMPLE,
    UNNAMED,
    Record,
    are_verdicts,
    asked_for,
    by_column,
    column_names,
    column_values,
    find_column,
    name_ends_in,
    named,
    recall,
    text_named,
)
from dechaff.formats.tables.paths import is_path, leaves, spelt_columns, with_paths
from dechaff.formats.tables.roles import choose_columns
from dechaff.formats.template import Form

_CUT_SHORT = re.compile(r"(.{20,}?)\s*(?:…|\.\.\.)(?: \S+)?", re.DOTALL)
_POOL = 10 * SAMPLE
"""The most records kept for one header."""
_SERIAL = re.compile(r"\S{0,40}\d\S{0,40}")
_OFFSET = re.compile(r"\.(?:\w+_)?(?:start|offset)s?$(?<!^fields\.start)")
_Key = frozenset[str]


def choose_scheme(table: Table, sample: Sequence[Record], options: ReadOptions) -> None:
    """Settle how the values in a table's chosen columns are read. Raises InputError where the user has to say."""
    earlier = recall(options, table.columns)
    if not (options.texts or table.fields) and (whole := _whole_text(sample, table.text)):
        table.whole_text = whole
        table.text_candidates = [name for name in table.text_candidates if name != whole]
        table.notes.append(f"“{table.text}” is cut short in some rows, so the text is “{whole}” where a row has that.")
    if options.raw_labels:
        return
    values = answers.labels_at(sample, table.label) or column_values(sample, table.label) if table.label else []
    separator = options.label_separator or earlier.get("label_separator")
    with labels.about(table.file, table.label):
        table.scheme = labels.find_scheme(values, separator, options.no_label or earlier.get("no_label", []))
    if table.label:
        _choose_verdict(table, sample, options.verdict_column, earlier.get("verdict_column"))


def _choose_verdict(table: Table, sample: Sequence[Record], asked: str | None, earlier: str | None) -> None:
    """An `answer` of accept or reject is about the row's label. A column of another name may be about anything."""
    if asked:
        table.verdict = asked_for(table.file, "verdict", asked, table.columns)
        if table.verdict in (*table.texts, table.label, table.id):
            raise InputError(f"{table.file}: one column was chosen for two roles. Give each role a column of its own.")
    elif "" in (asked, earlier):
        table.declined = [*table.declined, "verdict"]
    else:
        others = [name for name in table.columns if name != table.label and not is_path(name, table.columns)]
        values = by_column(sample)
        found = [name for name in others if are_verdicts(values.get(name, []))]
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


class NoTextError(InputError):
    """A table with no text, such as a form for predictions, beside one that has text."""


class Peers:
    def __init__(self) -> None:
        self.survey: Callable[[], None] | None = None
        """Starts to read every table, so that each shows itself here. Run once, when one is not plain about itself."""
        self._surveying = False
        self._headers: set[tuple[str, ...]] = set()
        self._seen: set[tuple[str, _Key]] = set()
        self._pools: dict[_Key, list[Record]] = {}
        self._with_text: set[_Key] = set()
        self._chosen: dict[_Key, Table | None] = {}

    def add_header(self, cells: Iterable[str]) -> None:
        self._headers.add(_folded(cells))

    def has_header(self, cells: Iterable[str]) -> bool:
        self._look_round()
        return _folded(cells) in self._headers

    def add_sample(self, file: str, sample: Sequence[Record], options: ReadOptions) -> None:
        self._add(file, with_paths(sample), options)

    def _add(self, file: str, sample: Sequence[Record], options: ReadOptions) -> None:
        names = column_names(sample)
        key = frozenset(_folded(names))
        if (file, key) in self._seen:
            return
        self._seen.add((file, key))
        if text_named(options, names) or _has_prose(sample):
            self._with_text.add(key)
        if len(pool := self._pools.setdefault(key, [])) < _POOL:
            pool += _pooled(sample)

    def choose(self, file: str, sample: Sequence[Record], options: ReadOptions) -> Table:
        """Do as `choose_columns`, from the rows of every table with these columns. Raises NoTextError."""
        spelt, sample = spelt_columns(sample), with_paths(sample)
        table = self._choose(file, sample, options)
        used = {name.partition(".")[0] for name in (*table.texts, table.label, table.id, table.fold) if name}
        table.spelt = [name for name in spelt if name in used and any(type(row.get(name)) is list for row in sample)]
        table.form = Form(offsets=name) if (name := next(filter(_OFFSET.search, table.columns), None)) else Form()
        choose_scheme(table, sample, options)
        return table

    def _choose(self, file: str, sample: Sequence[Record], options: ReadOptions) -> Table:
        names = column_names(sample)
        if self._surveying:
            self._add(file, sample, options)
            return choose_columns(file, sample, options)
        if text_named(options, names) and named(options.label_column or "label", names):
            return choose_columns(file, sample, options)
        self._look_round()
        if not self._pools:
            return choose_columns(file, sample, options)
        self._add(file, sample, options)
        key = frozenset(_folded(names))
        if self._with_text and key not in self._with_text and self._labelled(key, options) is None:
            raise NoTextError("it has no column of text, as the tables beside it have")
        shared = self._labelled(key, options) or self._shared(key, options)
        if shared is None:
            return choose_columns(file, sample, options)
        if all(map(UNNAMED.fullmatch, names)):
            # Tables with no header may have their columns in different orders.
            with suppress(InputError):
                own = choose_columns(file, sample, options)
                if own.label or own.texts != shared.texts:
                    return own
        text, label, id_, fold = (
            name and find_column(name, names) for name in (getattr(shared, role) for role in ROLES)
        )
        candidates = [find_column(name, names) or name for name in shared.label_candidates]
        fields, speakers, left_out = (
            [named(name, names) or name for name in some]
            for some in (shared.fields, shared.speakers, shared.text_candidates)
        )
        return replace(
            shared,
            fields=fields,
            speakers=speakers,
            text_candidates=left_out,
            file=file,
            text=text or "",
            label=label,
            id=id_,
            fold=fold,
            label_candidates=candidates,
            columns=names,
            notes=[],
        )

    def _look_round(self) -> None:
        survey, self.survey = self.survey, None
        if survey is not None:
            self._surveying = True
            survey()
            self._surveying = False

    def _shared(self, key: _Key, options: ReadOptions) -> Table | None:
        if key not in self._chosen:
            self._chosen[key] = None
            with suppress(InputError):
                self._chosen[key] = choose_columns("", self._pools[key], options)
        return self._chosen[key]

    def _labelled(self, key: _Key, options: ReadOptions) -> Table | None:
        """Return the choice of a table that has these columns and a label, as a contest's `train.csv` has."""
        if all(map(UNNAMED.fullmatch, key)):
            return None
        for wider in self._pools:
            if len(wider) == len(key) + 1 and wider > key and wider in self._with_text:
                table = self._shared(wider, options)
                if table and table.label and table.label.strip().casefold() not in key:
                    return table
        return None


def _folded(names: Iterable[str]) -> tuple[str, ...]:
    return tuple(name.strip().casefold() for name in names)


def _has_prose(sample: Sequence[Record]) -> bool:
    """Tell whether any cell is more than a number, a code or a label."""
    values = (
        value
        for name, some in by_column(sample).items()
        if not name_ends_in(name, LABEL_WORDS)
        for value in leaves(some)
    )
    return any(
        isinstance(value, str)
        and any(map(str.isalpha, value))
        and (len(value.split(None, 1)) > 1 or not value.isascii())
        for value in values
    )


def _pooled(sample: Sequence[Record]) -> list[Record]:
    """Copy a sample, with long texts cut. Row numbers are left empty: they recur from file to file, as labels do."""
    serial = {
        name
        for name, values in by_column(sample).items()
        if all(_SERIAL.fullmatch(str(value)) for value in values) and len(set(map(str, values))) == len(sample) > 1
        if not name_ends_in(name, LABEL_WORDS)
    }
    records: list[Record] = [{} for _ in sample]
    for record, original in zip(records, sample, strict=True):
        for (name, value), folded in zip(original.items(), _folded(original), strict=True):
            if record.get(folded) is None:
                record[folded] = None if name in serial else value[:2000] if isinstance(value, str) else value
    return records
