"""Which column is the text, the label, the id and the fold. The same for every format that has records.

A path goes through a list of objects as through each of them. It gives a list where it finds several values.
"""

import random
import re
from collections import Counter
from collections.abc import Callable, Collection, Iterable, Sequence
from typing import Any, TypeVar

from dechaff.errors import InputError
from dechaff.formats.options import Choices, ReadOptions
from dechaff.formats.summary import Table
from dechaff.formats.tables import labels

Record = dict[str, Any]
T = TypeVar("T")

ROLES = ("text", "label", "id", "fold")
SAMPLE = 2000
LONGEST_LABEL = 60
MAX_LABELS = 200
_STATES = 50
"""Short values that recur are states, not texts, unless there are more than this."""
LABEL_WORDS = frozenset(
    {"label", "labels", "sentiment", "class", "category", "categories", "target", "polarity", "topic", "intent"}
    | {"emotion", "genre", "stance", "verdict"}
)
TEXT_WORDS = frozenset(
    {"text", "review", "comment", "feedback", "message", "sentence", "tweet", "body", "content", "description"}
    | {"document", "abstract", "headline", "utterance", "response"}
)
"""With LABEL_WORDS, the words in which a column's name plainly says what it holds."""
_HOLDS_LABELS = LABEL_WORDS | {"cats", "choices", "classes", "topics", "intents", "emotions", "genres", "tags"}
"""Names that say label for an object, or for a value inside one."""
_ABOUT_THE_ROW = frozenset({"lang", "locale", "source", "status", "annotator", "user", "version", "year"})
"""Names of columns that are seldom the label of a table that has many."""
_VERDICTS = frozenset({"accept", "accepted", "approved", "reject", "rejected", "ignore", "ignored"})
_PREDICTED = re.compile(r"pred|suggest|model", re.IGNORECASE)
_FLAG = re.compile(r"(?:is|has|was)(?:[_ ]|[A-Z])")
_NOT_WORDS = re.compile(
    r"[!-~]*(?:[\d@_/]|\w\.\w)[!-~]*|\b(?:mon|tue|wed|thu|fri|sat|sun|jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)"
    r"(?:[a-z]{0,3}day|uary|ruary|ch|il|e|y|ust|t?ember|ober)?\b|\b(?:[ap]m|utc|gmt|[a-z]{1,2}[sd]t|at)\b(?![a-z])",
    re.IGNORECASE,
)
"""The parts of ids, addresses and dates."""
_SPLIT = frozenset({"train", "test"})
_SIDES = _SPLIT | {"training", "testing", "dev", "development", "val", "valid", "validation", "eval", "holdout"}
_NAME_WORD = re.compile(r"[A-Z]?[a-z]+|[A-Z]+|[^\W_]+")
_NO_NAME = frozenset({"no", "a", "an", "my", "this", "good", "great", "bad", "nice", "poor", "first", "top"})
_DEPTH = 6
_PATHS = 200
"""An object with more keys than this maps data to data, and its keys are not names."""


def with_paths(sample: Sequence[dict[str, Any]]) -> Sequence[dict[str, Any]]:
    """Return the records with a column more for each path. The records themselves are not changed."""
    if {type(value) for record in sample for value in record.values()}.isdisjoint((dict, list)):
        return sample
    known: set[str] = set()

    def gather(value: Any, path: str, depth: int, found: dict[str, list[Any]]) -> None:
        if _holds_objects(value) and depth < _DEPTH:
            for inner in value if type(value) is list else [value]:
                for key, item in inner.items() if type(inner) is dict else ():
                    name = f"{path}.{key}"
                    if "." not in key and (name in known or len(known) < _PATHS):
                        known.add(name)
                        found.setdefault(name, []).append(item)
                        gather(item, name, depth + 1, found)

    def widened(record: dict[str, Any]) -> dict[str, Any]:
        found: dict[str, list[Any]] = {}
        for name, value in record.items():
            if type(value) is not str and "." not in name:
                gather(value, name, 0, found)
        return (
            record | {path: _one(values) for path, values in found.items() if path not in record} if found else record
        )

    return [widened(record) for record in sample]


def is_path(name: str, columns: Collection[str]) -> bool:
    return "." in name and name.partition(".")[0] in columns


def take(record: dict[str, Any], path: str) -> Any:
    """Remove the value at a path and return it, or None."""
    values: list[Any] = [record]
    *above, last = path.split(".")
    for key in above:
        values = [value[key] for value in _leaves(values) if type(value) is dict and key in value]
    found = [value.pop(last) for value in _leaves(values) if type(value) is dict and last in value]
    return _one(found) if found else None


def _holds_objects(value: Any) -> bool:
    return type(value) is dict or (type(value) is list and bool(value) and type(value[0]) is dict)


def _leaves(values: list[Any]) -> list[Any]:
    return [item for value in values for item in (value if type(value) is list else [value])]


def _one(values: list[Any]) -> Any:
    flat = _leaves(values)
    return flat[0] if len(flat) == 1 else flat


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


def lift(record: Record, name: str) -> None:
    """Move the value at a path, or those of several columns, into a column of that name."""
    if name in record:
        return
    if "," in name:
        record[name] = {part: record.pop(part, None) for part in name.split(",")}
    elif is_path(name, record):
        record[name] = take(record, name)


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
    chosen = {role: asked_for(file, role, wanted, names) for role, wanted in asked.items() if wanted}
    if len(set(chosen.values())) < len(chosen):
        raise InputError(f"{file}: one column was chosen for two roles. Give each role a column of its own.")
    earlier = recall(options, names)
    for role in ROLES[1:]:
        if asked[role] is None and isinstance(column := earlier.get(f"{role}_column"), str):
            if not column:
                asked[role] = ""
            elif (name := find_column(column, names)) and name not in chosen.values():
                chosen[role] = name
    declined = [role for role in ROLES[1:] if asked[role] == ""]
    if "text" not in chosen and (
        name := _text_by_name(sample, [n for n in names if n not in chosen.values()], options)
    ):
        chosen["text"] = name
    for role in ROLES[1:]:
        if role not in (*chosen, *declined) and (name := named(role, names)) and name not in chosen.values():
            chosen[role] = name
    taken = {part for name in chosen.values() for part in ([name] if name in names else name.split(","))}
    free = {name: column_values(sample, name) for name in names if name not in taken}
    sides = {name: found for name, values in free.items() if (found := _sides(values))}
    splits = [name for name, found in sides.items() if found == _SPLIT and not is_path(name, names)]
    if len(splits) == 1 and "fold" not in declined:
        chosen.setdefault("fold", splits[0])
    free = {name: values for name, values in free.items() if name not in sides}
    said = [name for name, values in free.items() if name_ends_in(name, LABEL_WORDS) and _may_be_labels(values)]
    others = {name: values for name, values in free.items() if name not in said}
    text = chosen["text"] if "text" in chosen else _evident_text(file, others, sample)
    table = Table(file, text, chosen.get("label"), chosen.get("id"), chosen.get("fold"), [], names, declined)
    if table.label is None and "label" not in declined:
        free.pop(text, None)
        evident, possible = _label_columns(free, said, names, options)
        # What an earlier table had as an ordinary column does not become the label because this one lacks another.
        if evident and (evident in said or not find_column(evident, earlier.get("columns", []))):
            table.label = evident
        else:
            table.label_candidates = possible
    return table


def are_verdicts(values: list[Any]) -> bool:
    return bool(values) and all(isinstance(value, str) and value.strip().casefold() in _VERDICTS for value in values)


def column_values(sample: Sequence[Record], name: str) -> list[Any]:
    """Return a column's values, less the empty ones."""
    if "," in name and not any(name in record for record in sample):
        return [{part: record.get(part) for part in name.split(",")} for record in sample]
    return [record[name] for record in sample if record.get(name) not in (None, "", [], {})]


def _label_columns(
    free: dict[str, list[Any]], said: list[str], names: list[str], options: ReadOptions
) -> tuple[str | None, list[str]]:
    """Return the column that is evidently the label, if one is, and all that may be."""
    outer = {name: values for name, values in free.items() if not is_path(name, names)}
    fitting = [name for name, values in outer.items() if name in said or fits_as_label(values)]
    if options.raw_labels:
        return fitting[0] if len(fitting) == 1 else None, fitting
    fitting = [name for name in fitting if labels.make_sense(free[name])] or [n for n in fitting if n in said]
    if len(fitting) > 1:
        fitting = [name for name in fitting if name.casefold() != "answer" or not are_verdicts(free[name])]
    # A column for each class. Flags beside other columns are as likely to be facts about the row.
    ticks = [name for name, values in outer.items() if values and "," not in name and _mostly(labels.is_tick, values)]
    if sum(name in fitting or outer[name][0] in ("x", "X") for name in ticks) > 1 and not said:
        only = len(ticks) > 2 and set(ticks) >= set(fitting) and len(outer) <= len(ticks) + 1
        flags = any(_FLAG.match(name) or bool in map(type, outer[name]) for name in ticks)
        evident = only and not flags and all(_mostly(labels.is_bit, outer[name]) for name in ticks)
        return ",".join(ticks) if evident else None, [",".join(ticks), *fitting]
    objects = [name for name, values in free.items() if _are_indicator_objects(values)]
    inner = objects + [
        name
        for name, values in free.items()
        if name not in outer and name.rpartition(".")[0] not in objects
        if (name in said or fits_as_label(values)) and labels.make_sense(values)
    ]
    # Several values at one path may be several people's opinions.
    plain = [name for name in inner if name_ends_in(name.rpartition(".")[2], _HOLDS_LABELS)]
    sure = [name for name in plain if list not in map(type, free[name]) and not _PREDICTED.search(name)]
    aside = len(outer) > 3 and any(name.casefold() in _ABOUT_THE_ROW for name in fitting)
    if len(fitting) == 1 and (fitting[0] in said or not (plain or aside)):
        return fitting[0], fitting
    if len(called := [name for name in fitting if name in said]) == 1 and not _PREDICTED.search(called[0]):
        return called[0], fitting
    if len(plain) == len(sure) == 1 and set(said).isdisjoint(fitting):
        return sure[0], sure
    return None, list(dict.fromkeys(plain + fitting + inner))


def _mostly(fits: Callable[[Any], bool], values: list[Any]) -> bool:
    """A stray value does not change what a column is. Reading refuses it, with its line."""
    return fits(values[0]) + fits(values[-1]) > 0 and sum(map(fits, values)) >= 0.95 * len(values)


def _are_indicator_objects(values: list[Any]) -> bool:
    return bool(values) and all(
        isinstance(each, dict) and labels.names_classes(each) and labels.are_bits(each.values())
        for each in map(labels.unpacked, values)
    )


def _asked(options: ReadOptions) -> dict[str, str | None]:
    return {role: getattr(options, f"{role}_column") for role in ROLES}


def asked_for(file: str, role: str, wanted: str, names: list[str]) -> str:
    if (name := (find_column if role == "label" else named)(wanted, names)) is None:
        raise InputError(f"{file} has no column “{wanted}”. For --{role}-column, choose one of {quoted_names(names)}.")
    return name


def _text_by_name(sample: Sequence[Record], names: list[str], options: ReadOptions) -> str | None:
    """A `review` that held text in other tables may hold stars in this one."""
    name = text_named(options, names)
    if name and all(isinstance(record.get(name), dict) for record in sample):
        return None
    values = [str(value) for record in sample if name and (value := record.get(name))]
    return named("text", names) if values and not any(any(map(str.isalpha, value)) for value in values) else name


def _evident_text(file: str, columns: dict[str, list[Any]], sample: Sequence[Record]) -> str:
    """Return the column of prose with clearly the most words. One that is called so comes before what is nested."""
    names = column_names(sample)
    prose = {name: values for name, values in columns.items() if _is_prose(name, values)}
    if not prose and len(names) == 2 and len(columns) == 1:
        # Beside a label, the only other column is the text, though it be a few single words.
        prose = {name: values for name, values in columns.items() if _are_words(values)}
    outer = [name for name in prose if not is_path(name, names)]
    if any(name_ends_in(name, TEXT_WORDS) for name in outer):
        prose = {name: prose[name] for name in outer}
    ranked = Counter({name: _words(values) for name, values in prose.items()}).most_common(2)
    if not ranked or not (name_ends_in(ranked[0][0], TEXT_WORDS) or _are_sentences(prose[ranked[0][0]])):
        lists = {name: _words(_flat(values)) for name, values in columns.items() if list in map(type, values)}
        if lists and lists[most := max(lists, key=lists.__getitem__)] > 3 * (ranked[0][1] if ranked else 0):
            problem = f"most of the words are in the lists under “{most}”, and a text must be one value. Join each list"
            raise TextColumnError(file, f"{problem}, or choose another column with --text-column.", sample)
    if not ranked:
        raise TextColumnError(
            file, f"no column holds text. With --text-column, choose one of {quoted_names(names)}.", sample
        )
    if len(ranked) == 2 and ranked[0][1] < 1.5 * ranked[1][1]:
        raise TextColumnError(
            file, f"the text could be “{ranked[0][0]}” or “{ranked[1][0]}”. Choose one with --text-column.", sample
        )
    return ranked[0][0]


def _is_prose(name: str, values: list[Any]) -> bool:
    """Tell whether values are varied and made of words: not a few states, and not ids, addresses or dates."""
    texts = [value for value in values if isinstance(value, str)]
    if not texts or any(isinstance(value, dict | list) for value in values):
        return False
    distinct = list(dict.fromkeys(texts))
    some = distinct[:: len(distinct) // 50 + 1]
    worded = sum(len(text) > 300 or any(map(str.isalpha, _NOT_WORDS.sub("", text))) for text in some)
    if 4 * worded <= len(some):
        return False
    if name_ends_in(name, TEXT_WORDS) and len(distinct) > 1 and _words(some) > len(some):
        return True
    few = len(texts) > 3 and len(distinct) <= min(len(texts) / 3, _STATES)
    tags = fits_as_label(texts) and _words(some) <= len(some)
    return not tags and not (few and (len(distinct) == 1 or not _are_sentences(some)))


def _are_words(values: list[Any]) -> bool:
    return all(type(value) is str and not _NOT_WORDS.search(value) for value in values) and len(set(values)) > 3


def _are_sentences(values: list[Any]) -> bool:
    return _words(values) > 4 * len(set(map(str, values)))


def _flat(values: list[Any]) -> list[Any]:
    return [item for value in values for item in (value if isinstance(value, list) else [value])]


def _words(values: list[Any]) -> float:
    """Estimate the words in a column's distinct values. An address or a hash is one; Chinese has no spaces."""
    texts = {value[:2000] for value in values if isinstance(value, str)}
    return sum(
        len(text.split()) + (len(text.encode()) - len(text)) / 4 for text in texts if any(map(str.isalpha, text))
    )


def fits_as_label(values: list[Any]) -> bool:
    """Tell whether the values are short, few and recurring."""
    flat = _short_items(values)
    return 2 <= len(set(flat)) <= min(MAX_LABELS, max(len(flat) // 2, min(len(flat) - 1, 3)))


def _may_be_labels(values: list[Any]) -> bool:
    """Judge a column whose name says label. Its values need not recur, but a `target` of sentences is text."""
    distinct = set(_short_items(values))
    return 0 < len(distinct) <= MAX_LABELS and all(len(item.split()) <= 3 for item in distinct)


def _short_items(values: list[Any]) -> list[str]:
    """Return the values, out of their lists and case-folded, or nothing if one is too long for a label."""
    if any(type(value) is str and len(value) > LONGEST_LABEL and value[0] != "[" for value in values):
        return []
    flat = _flat([labels.unpacked(value) if type(value) is str and value[:1] == "[" else value for value in values])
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
