"""The columns of a sample of records: their names, their values, and which an option or an earlier import names."""

import random
import re
from collections.abc import Collection, Iterable, Sequence
from itertools import chain
from typing import Any, TypeVar

from dechaff.errors import InputError
from dechaff.formats.options import Choices, ReadOptions, TextColumns, text_names
from dechaff.formats.tables import labels

Record = dict[str, Any]
T = TypeVar("T")

ROLES = ("text", "label", "id", "fold")
SAMPLE = 2000
LONGEST_LABEL = 60
UNNAMED = re.compile(r"column\d+")
"""What a column with no header is called."""
MAX_LABELS = 200
LABEL_WORDS = frozenset(
    {"label", "labels", "sentiment", "class", "category", "categories", "target", "polarity", "topic", "intent"}
    | {"emotion", "genre", "stance", "verdict", "annotation"}
)
TEXT_WORDS = frozenset(
    {"text", "review", "comment", "feedback", "message", "sentence", "tweet", "body", "content", "description"}
    | {"document", "abstract", "headline", "utterance", "response"}
)
"""With LABEL_WORDS, the words in which a column's name plainly says what it holds."""
_VERDICTS = frozenset({"accept", "accepted", "approved", "reject", "rejected", "ignore", "ignored"})
_NAME_WORD = re.compile(r"[A-Z]?[a-z]+|[A-Z]+|[^\W_]+")
_NO_NAME = frozenset({"no", "a", "an", "my", "this", "good", "great", "bad", "nice", "poor", "first", "top"})


class TextColumnError(InputError):
    """No column is evidently the text. `columns` are those to choose from, and `sample` shows what they hold."""

    def __init__(self, file: str, problem: str, sample: Sequence[Record]) -> None:
        super().__init__(f"{file}: {problem}")
        self.file = file
        self.columns = column_names(sample)
        self.sample = sample


def spread(items: Iterable[T]) -> list[T]:
    """Return a seeded sample from all of a stream, in order: a file sorted by label shows one label at its start."""
    rng = random.Random(0)
    kept: list[T] = []
    share = 1.0
    for item in items:
        if rng.random() < share:
            kept.append(item)
            if len(kept) >= 2 * SAMPLE:
                kept = [each for each in kept if rng.random() < 0.5]
                share /= 2
    return kept


def named(wanted: str, names: Iterable[str]) -> str | None:
    """Return the column called `wanted`: exactly if there is one, else in any letter case and spacing."""
    alike = [name for name in names if name.strip().casefold() == wanted.strip().casefold()]
    return wanted if wanted in alike else next(iter(alike), None)


def find_column(wanted: str, names: Collection[str]) -> str | None:
    """Do as `named`. Names joined by commas are one column, an object of those columns."""
    if name := named(wanted, names):
        return name
    parts = [named(part, names) or "" for part in wanted.split(",")]
    return ",".join(parts) if all(parts) else None


def texts_named(options: ReadOptions, names: Collection[str]) -> list[str]:
    """Return the columns that are the texts by their names alone."""
    if options.texts:
        found = [named(name, names) or "" for name in options.texts]
        return found if all(found) else []
    usual = [] if is_export(names) else [recall(options, names).get("text_column"), *options.usual_text_columns]
    return next(filter(None, (_among(texts, names) for texts in (*usual, "text"))), [])


def text_named(options: ReadOptions, names: Collection[str]) -> str | None:
    return next((name for name in texts_named(options, names) if name in names), None)


def is_export(names: Collection[str]) -> bool:
    """Tell whether these are the columns of an ordinary export of records with several texts."""
    return all(name in names for name in ("text", "fields.name", "fields.start", "fields.end"))


def _among(texts: TextColumns | None, names: Collection[str]) -> list[str]:
    """Return other tables' texts as this one spells them, if it has at least half of them."""
    found = {name: named(name, names) for name in text_names(texts)}
    return [own or name for name, own in found.items()] if 2 * sum(map(bool, found.values())) >= len(found) else []


def recall(options: ReadOptions, names: Collection[str]) -> Choices:
    """Return the choices for the earlier table that is most like this one, and of equals the latest.

    It must have had its texts in these columns. A `text` that it lacked comes before them.
    """
    alike = [
        choices
        for choices in reversed(options.remembered)
        if (texts := _among(choices.get("text_column"), names))
        if options.texts or not named("text", names) or named("text", choices.get("columns", texts))
    ]
    return max(alike, key=lambda choices: len(set(names) & set(choices.get("columns", []))), default=Choices())


def name_words(name: str) -> list[str]:
    return [part.lower() for part in _NAME_WORD.findall(name)]


def name_ends_in(name: str, words: frozenset[str]) -> bool:
    """Tell whether a short name such as `airline_sentiment` ends in one of `words`. “No comment” is not a name."""
    parts = name_words(name) if len(name) <= 40 else []
    return 0 < len(parts) <= 3 and parts[-1] in words and parts[0] not in _NO_NAME


def column_names(sample: Sequence[Record]) -> list[str]:
    return list(dict.fromkeys(name for record in sample for name in record))


def role_names(options: ReadOptions) -> set[str]:
    """Return the column names that state a role, case-folded."""
    texts = [options.texts, *options.usual_text_columns, *(each.get("text_column") for each in options.remembered)]
    asked = [options.label_column, options.id_column, options.fold_column]
    return {name.strip().casefold() for name in chain(ROLES, asked, *map(text_names, texts)) if name}


def are_verdicts(values: list[Any]) -> bool:
    return bool(values) and all(isinstance(value, str) and value.strip().casefold() in _VERDICTS for value in values)


def column_values(sample: Sequence[Record], name: str) -> list[Any]:
    """Return a column's values, less the empty ones."""
    if "," in name and not any(name in record for record in sample):
        return [{part: record.get(part) for part in name.split(",")} for record in sample]
    return [record[name] for record in sample if record.get(name) not in (None, "", [], {})]


def by_column(sample: Sequence[Record]) -> dict[str, list[Any]]:
    """Do as `column_values` for every column, in one pass: each row may have columns of its own."""
    columns: dict[str, list[Any]] = {name: [] for name in column_names(sample)}
    for record in sample:
        for name, value in record.items():
            if value not in (None, "", [], {}):
                columns[name].append(value)
    return columns


def asked_for(file: str, role: str, wanted: str, names: list[str]) -> str:
    if (name := (find_column if role == "label" else named)(wanted, names)) is None:
        raise InputError(f"{file} has no column “{wanted}”. For --{role}-column, choose one of {quoted_names(names)}.")
    return name


def _flat(values: list[Any]) -> list[Any]:
    return [item for value in values for item in (value if isinstance(value, list) else [value])]


def fits_as_label(values: list[Any]) -> bool:
    """Tell whether the values are short, few and recurring."""
    flat = short_items(values)
    return 2 <= len(set(flat)) <= min(MAX_LABELS, max(len(flat) // 2, min(len(flat) - 1, 3)))


def short_items(values: list[Any]) -> list[str]:
    """Return the values, out of their lists and case-folded, or nothing if one is too long for a label."""
    if any(type(value) is str and len(value) > LONGEST_LABEL and value[0] not in "[{" for value in values):
        return []
    flat = _flat(
        [
            _listed(value) if type(value) is dict or (type(value) is str and value[:1] in "[{") else value
            for value in values
        ]
    )
    if any(isinstance(item, dict | list) or len(str(item)) > LONGEST_LABEL for item in flat):
        return []
    return [str(item).strip().casefold() for item in flat]


def _listed(value: Any) -> Any:
    return items if type(items := labels.unpacked(value)) is list else value


def quoted_names(names: Iterable[str]) -> str:
    return ", ".join(f"“{name[:40]}”" for name in list(names)[:30])
