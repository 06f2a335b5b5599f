"""What reading found and chose, for the user to check."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import asdict, dataclass, field
from typing import Any

from dechaff.formats.options import Choices
from dechaff.formats.template import Form
from dechaff.util.plural import counted, with_and

KEPT = 1000
"""Skips kept by name; the rest are counted."""
SHOWN = 10
"""Sentences of one kind in `lines`."""


@dataclass(slots=True)
class LabelScheme:
    """How the values of one column become labels."""

    separator: str | None = None
    no_label: list[str] = field(default_factory=list)
    indicators: bool = False
    """A list has a 0 or 1 for each class. Only a list of two needs this said: `[0, 1]` may be two classes' numbers."""
    single: bool = False
    """No row's indicators have more than one 1."""


@dataclass(slots=True)
class Table:
    """A file of many records, and the column that each role went to."""

    file: str
    text: str
    """Of several texts, the first."""
    label: str | None = None
    id: str | None = None
    fold: str | None = None
    label_candidates: list[str] = field(default_factory=list)
    """Columns that may be the label, where none was taken."""
    columns: list[str] = field(default_factory=list)
    """Every column's name, in the file's order, and the paths inside them."""
    declined: list[str] = field(default_factory=list)
    """Roles that the user wants no column for."""
    class_names: dict[str, list[str]] = field(default_factory=dict)
    """For each column of class numbers that the file itself gives names for, those names."""
    whole_text: str | None = None
    """The column that has the whole text in the rows where `text` is cut short."""
    verdict: str | None = None
    """The column that says whether a row's label was accepted."""
    scheme: LabelScheme | None = None
    """None where labels are only passed through."""
    notes: list[str] = field(default_factory=list)
    """What was read otherwise than it is written, and what is in doubt."""
    unit: str = "line"
    """What a place in the file is called."""
    header: bool = True
    rows: int = 0
    empty_texts: int = 0
    fields: list[str] = field(default_factory=list)
    """The columns of all the texts, where a record may have several."""
    speakers: list[str] = field(default_factory=list)
    """For each list of turns among those, the path that says who speaks."""
    spelt: list[str] = field(default_factory=list)
    """The columns whose cells spell out a list that a role lies in."""
    text_candidates: list[str] = field(default_factory=list)
    """Columns of prose that are not read, since one is named as the text."""
    form: Form = field(default_factory=Form)

    @property
    def texts(self) -> list[str]:
        return self.fields or [self.text]

    def choices(self) -> Choices:
        choices = Choices(columns=self.columns, text_column=self.fields or self.text)
        if self.label or "label" in self.declined:
            choices["label_column"] = self.label or ""
        if self.id or "id" in self.declined:
            choices["id_column"] = self.id or ""
        if self.fold or "fold" in self.declined:
            choices["fold_column"] = self.fold or ""
        if self.verdict or "verdict" in self.declined:
            choices["verdict_column"] = self.verdict or ""
        if self.scheme and self.scheme.separator:
            choices["label_separator"] = self.scheme.separator
        if self.scheme and self.scheme.no_label:
            choices["no_label"] = self.scheme.no_label
        return choices

    def remarks(self) -> list[str]:
        """Return the notes, after any question about the columns."""
        remarks = []
        if self.text_candidates:
            remarks.append(
                f"There is also prose in {_quoted(self.text_candidates)}, which is not read. "
                "To read it too, choose each text with --text-column."
            )
        if names := " or ".join(f"“{name}”" for name in self.label_candidates[:SHOWN]):
            remarks.append(f"The label could be {names}. None was taken: choose one with --label-column.")
        return remarks + self.notes

    def sentences(self) -> Iterator[str]:
        roles = {"label": self.label, "id": self.id, "fold": self.fold}
        texts = [name for name in self.fields if name in self.columns] or self.texts
        speakers = f", speakers from {_quoted(self.speakers)}" if self.speakers else ""
        chosen = f"text{'s' * bool(self.fields)} from {_quoted(texts)}{speakers}"
        chosen += "".join(f", {role} from “{column}”" for role, column in roles.items() if column is not None)
        header = "" if self.header else " and no header"
        yield f"{self.file}: {counted(self.rows, 'row')}{header}; {chosen}{'; no label' * (self.label is None)}."
        yield from (f"{self.file}: {remark[0].lower()}{remark[1:]}" for remark in self.remarks())
        if self.empty_texts:
            yield f"{self.file}: {counted(self.empty_texts, 'row')} with no text, kept as empty."


def _quoted(names: list[str]) -> str:
    return with_and(
        [*(f"“{name}”" for name in names[:SHOWN]), *[f"{len(names) - SHOWN:,} more"] * (len(names) > SHOWN)]
    )


@dataclass(slots=True)
class Encoding:
    files: int = 0
    sample: str = ""
    """Some non-ASCII text as it was decoded, in which a wrong guess shows."""


@dataclass(slots=True)
class Folders:
    """The folders round the files, as far as they may be classes."""

    levels: list[list[str]] = field(default_factory=list)
    """The first names on each level, the outermost level first."""
    level: int | None = None
    """The level that gave the labels, from 1. None where that is each file's own folder, at whatever depth."""
    choices: Choices = field(default_factory=Choices)
    notes: list[str] = field(default_factory=list)


@dataclass(frozen=True, slots=True)
class Skip:
    file: str
    reason: str
    line: int | None = None


@dataclass(frozen=True, slots=True)
class Origin:
    """What a file of many records gave its rows. The same bytes get another name and side from another path."""

    name: str
    """The ids that are made up begin with it."""
    size: int
    side: str | None = None
    """The fold of all its rows, if it gave them one."""


@dataclass(slots=True)
class ReadSummary:
    tables: list[Table] = field(default_factory=list)
    encodings: dict[str, Encoding] = field(default_factory=dict)
    skipped: list[Skip] = field(default_factory=list)
    skipped_count: int = 0
    replaced_characters: int = 0
    """NULs and lone surrogates, which are not text and became U+FFFD."""
    files: list[str] = field(default_factory=list)
    """Their names, if they are few: one may be the `test_file`."""
    test_files: list[str] = field(default_factory=list)
    """Those of them that are on the test side."""
    digests: dict[str, Origin] = field(default_factory=dict)
    """By SHA-256: each file of many records that was read."""
    labels: dict[str, None] = field(default_factory=dict)
    """The names of the labels that the tables so far have had."""
    has_mail: bool = False
    folders: Folders = field(default_factory=Folders)
    tallies: dict[str, tuple[int, str]] = field(default_factory=dict)
    """For each thing that is too frequent for a sentence each: how many there were, and where the first is."""

    def tally(self, what: str, place: str, count: int = 1) -> None:
        before, first = self.tallies.get(what, (0, place))
        self.tallies[what] = (before + count, first)

    def skip(self, file: str, reason: str, line: int | None = None) -> None:
        self.skipped_count += 1
        if len(self.skipped) < KEPT:
            self.skipped.append(Skip(file, reason, line))

    def choices(self) -> list[Choices]:
        """Return what a later import takes as `ReadOptions.remembered`. Columns without names are not remembered."""
        chosen = [*(table.choices() for table in self.tables if table.header), self.folders.choices]
        return list({repr(each): each for each in chosen if each}.values())

    def forms(self) -> list[Form]:
        """Return each distinct form once, with the number of tables that have it."""
        counts = Counter(repr(table.form) for table in self.tables)
        forms = {repr(table.form): table.form for table in self.tables}
        return [form | {"tables": counts[key]} for key, form in forms.items()]

    def as_json(self) -> dict[str, Any]:
        return asdict(self)

    def lines(self, skips: int = SHOWN) -> list[str]:
        """Return the summary as a bounded number of plain sentences."""
        lines = [sentence for table in self.tables[:SHOWN] for sentence in table.sentences()]
        if rest := self.tables[SHOWN:]:
            lines.append(f"{counted(len(rest), 'more table')} held {counted(sum(t.rows for t in rest), 'row')}.")
            lines += list(dict.fromkeys(remark for table in rest for remark in table.remarks()))[:SHOWN]
        lines += self.folders.notes
        for name, encoding in self.encodings.items():
            sample = f", for example “{encoding.sample}”" if encoding.sample else ""
            lines.append(f"Read {counted(encoding.files, 'file')} as {name}{sample}.")
        for skip in self.skipped[:skips]:
            place = skip.file if skip.line is None else f"{skip.file}, line {skip.line}"
            lines.append(f"Skipped {place}: {skip.reason}.")
        if self.skipped_count > skips:
            lines.append(f"Skipped {self.skipped_count - skips:,} more.")
        if self.replaced_characters:
            characters = counted(self.replaced_characters, "character")
            lines.append(f"Replaced {characters} that cannot be stored (NUL or a lone surrogate) with U+FFFD.")
        lines += [f"{what}: {count:,}, the first in {place}." for what, (count, place) in self.tallies.items()]
        return lines
