"""Which column is the text, the label, the id and the fold. The same for every format that has records."""

import random
import re
from collections import Counter
from collections.abc import Collection, Iterable, Sequence
from typing import Any, TypeVar

from dechaff.errors import InputError
from dechaff.formats.options import Choices, ReadOptions
from dechaff.formats.summary import Table

Record = dict[str, Any]
T = TypeVar("T")

ROLES = ("text", "label", "id", "fold")
SAMPLE = 2000
LONGEST_LABEL = 60
MOST_LABELS = 200
LABEL_WORDS = frozenset(
    {"label", "labels", "sentiment", "class", "category", "categories", "target", "polarity", "topic", "intent"}
    | {"emotion", "genre", "stance", "verdict"}
)
TEXT_WORDS = frozenset(
    {"text", "review", "comment", "feedback", "message", "sentence", "tweet", "body", "content", "description"}
    | {"document", "abstract", "headline", "utterance", "response"}
)
"""With LABEL_WORDS, the words in which a column's name plainly says what it holds."""
_SPLIT = frozenset({"train", "test"})
_SIDES = _SPLIT | {"training", "testing", "dev", "development", "val", "valid", "validation", "eval", "holdout"}
_NAME_WORD = re.compile(r"[A-Z]?[a-z]+|[A-Z]+|[^\W_]+")
_NO_NAME = frozenset({"no", "a", "an", "my", "this", "good", "great", "bad", "nice", "poor", "first", "top"})


class TextColumnError(InputError):
    """No column is evidently the text. `columns` are those to choose from."""

    def __init__(self, file: str, problem: str, columns: list[str]) -> None:
        super().__init__(f"{file}: {problem}")
        self.file = file
        self.columns = columns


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


def text_named(options: ReadOptions, names: Collection[str]) -> str | None:
    """Return the column that is the text by its name alone."""
    if options.text_column:
        return named(options.text_column, names)
    wanted = [recall(options, names).get("text_column"), *options.usual_text_columns, "text"]
    return next(filter(None, (name and named(name, names) for name in wanted)), None)


def recall(options: ReadOptions, names: Collection[str]) -> Choices:
    """Return the choices for the earlier table that is most like this one, and of equals the latest.

    It must have had its text in one of these columns. A `text` that it lacked comes before that one.
    """
    alike = [
        choices
        for choices in reversed(options.remembered)
        if (text := choices.get("text_column")) and named(text, names)
        if options.text_column or not named("text", names) or named("text", choices.get("columns", [text]))
    ]
    return max(alike, key=lambda choices: len(set(names) & set(choices.get("columns", []))), default=Choices())


def name_ends_in(name: str, words: frozenset[str]) -> bool:
    """Tell whether a short name such as `airline_sentiment` ends in one of `words`. “No comment” is not a name."""
    parts = [part.lower() for part in _NAME_WORD.findall(name)] if len(name) <= 40 else []
    return 0 < len(parts) <= 3 and parts[-1] in words and parts[0] not in _NO_NAME


def column_names(sample: Sequence[Record]) -> list[str]:
    return list(dict.fromkeys(name for record in sample for name in record))


def role_names(options: ReadOptions) -> set[str]:
    """Return the column names that state a role, case-folded."""
    asked = _asked(options)
    texts = [*options.usual_text_columns, *(choices.get("text_column") for choices in options.remembered)]
    return {name.strip().casefold() for name in (*asked, *asked.values(), *texts) if name}


def choose_columns(file: str, sample: Sequence[Record], options: ReadOptions) -> Table:
    """Give each role its column: the one asked for, else the one so named, else the evident one."""
    names = column_names(sample)
    asked = _asked(options)
    chosen = {role: _asked_for(file, role, wanted, names) for role, wanted in asked.items() if wanted}
    if len(set(chosen.values())) < len(chosen):
        raise InputError(f"{file}: one column was chosen for two roles. Give each role a column of its own.")
    earlier = recall(options, names)
    for role in ROLES[1:]:
        if asked[role] is None and isinstance(column := earlier.get(f"{role}_column"), str):
            if not column:
                asked[role] = ""
            elif (name := named(column, names)) and name not in chosen.values():
                chosen[role] = name
    declined = [role for role in ROLES[1:] if asked[role] == ""]
    if "text" not in chosen and (
        name := _text_by_name(sample, [n for n in names if n not in chosen.values()], options)
    ):
        chosen["text"] = name
    for role in ROLES[1:]:
        if role not in (*chosen, *declined) and (name := named(role, names)) and name not in chosen.values():
            chosen[role] = name
    free = {
        name: [record[name] for record in sample if record.get(name) not in (None, "", [])]
        for name in names
        if name not in chosen.values()
    }
    sides = {name: found for name, values in free.items() if (found := _sides(values))}
    splits = [name for name, found in sides.items() if found == _SPLIT]
    if len(splits) == 1 and "fold" not in declined:
        chosen.setdefault("fold", splits[0])
    free = {name: values for name, values in free.items() if name not in sides}
    said = [name for name, values in free.items() if name_ends_in(name, LABEL_WORDS) and _may_be_labels(values)]
    others = {name: values for name, values in free.items() if name not in said}
    text = chosen["text"] if "text" in chosen else _evident_text(file, others, names)
    table = Table(file, text, chosen.get("label"), chosen.get("id"), chosen.get("fold"), [], names, declined)
    if table.label is None and "label" not in declined:
        fitting = [name for name, values in free.items() if name != text and (name in said or fits_as_label(values))]
        # What an earlier table had as an ordinary column does not become the label because this one lacks another.
        passed_over = [name for name in fitting if name not in said and named(name, earlier.get("columns", []))]
        if len(fitting) == 1 and not passed_over:
            table.label = fitting[0]
        else:
            table.label_candidates = fitting
    return table


def _asked(options: ReadOptions) -> dict[str, str | None]:
    return {role: getattr(options, f"{role}_column") for role in ROLES}


def _asked_for(file: str, role: str, wanted: str, names: list[str]) -> str:
    if (name := named(wanted, names)) is None:
        raise InputError(f"{file} has no column “{wanted}”. For --{role}-column, choose one of {quoted_names(names)}.")
    return name


def _text_by_name(sample: Sequence[Record], names: list[str], options: ReadOptions) -> str | None:
    """A `review` that held text in other tables may hold stars in this one."""
    name = text_named(options, names)
    values = [str(value) for record in sample if name and (value := record.get(name))]
    return named("text", names) if values and not any(any(map(str.isalpha, value)) for value in values) else name


def _evident_text(file: str, columns: dict[str, list[Any]], names: list[str]) -> str:
    """Return the column with clearly the most words."""
    weights = Counter({name: _words(values) for name, values in columns.items()})
    ranked = [(name, weight) for name, weight in weights.most_common(2) if weight]
    if not ranked or _is_tags(columns[ranked[0][0]]):
        raise TextColumnError(
            file, f"no column holds text. With --text-column, choose one of {quoted_names(names)}.", names
        )
    if len(ranked) == 2 and ranked[0][1] < 1.5 * ranked[1][1]:
        raise TextColumnError(
            file, f"the text could be “{ranked[0][0]}” or “{ranked[1][0]}”. Choose one with --text-column.", names
        )
    return ranked[0][0]


def _is_tags(values: list[Any]) -> bool:
    return fits_as_label(values) and all(str(value).isascii() and len(str(value).split()) == 1 for value in values)


def _words(values: list[Any]) -> float:
    """Estimate the words in a column's distinct values. An address or a hash is one; Chinese has no spaces."""
    texts = {value[:2000] for value in values if isinstance(value, str)}
    return sum(
        len(text.split()) + (len(text.encode()) - len(text)) / 4 for text in texts if any(map(str.isalpha, text))
    )


def fits_as_label(values: list[Any]) -> bool:
    """Tell whether the values are short, few and recurring."""
    flat = _short_items(values)
    return 2 <= len(set(flat)) <= min(MOST_LABELS, max(len(flat) // 2, min(len(flat) - 1, 3)))


def _may_be_labels(values: list[Any]) -> bool:
    """Judge a column whose name says label. Its values need not recur, but a `target` of sentences is text."""
    distinct = set(_short_items(values))
    return 0 < len(distinct) <= MOST_LABELS and all(len(item.split()) <= 3 for item in distinct)


def _short_items(values: list[Any]) -> list[str]:
    """Return the values, out of their lists and case-folded, or nothing if one is too long for a label."""
    flat = [item for value in values for item in (value if isinstance(value, list) else [value])]
    if any(isinstance(item, dict | list) or len(str(item)) > LONGEST_LABEL for item in flat):
        return []
    return [str(item).strip().casefold() for item in flat]


def _sides(values: list[Any]) -> set[str]:
    """Return the sides of a split that a column names, if it holds nothing else."""
    if all(isinstance(value, str) and value.strip().casefold() in _SIDES for value in values):
        return {value.strip().casefold() for value in values}
    return set()


def quoted_names(names: Iterable[str]) -> str:
    return ", ".join(f"“{name[:40]}”" for name in list(names)[:30])
