"""Which columns are the texts, the label, the id and the fold. The same for every format that has records."""

import re
from collections.abc import Callable, Sequence
from typing import Any

from dechaff.errors import InputError
from dechaff.formats.options import ReadOptions
from dechaff.formats.sides import SIDES, VALIDATION_FOLDS, is_split, side_of
from dechaff.formats.summary import Table
from dechaff.formats.tables import answers, labels
from dechaff.formats.tables.columns import (
    LABEL_WORDS,
    MAX_LABELS,
    ROLES,
    UNNAMED,
    Record,
    are_verdicts,
    asked_for,
    by_column,
    find_column,
    fits_as_label,
    is_export,
    name_ends_in,
    named,
    recall,
    short_items,
    texts_named,
)
from dechaff.formats.tables.paths import is_path
from dechaff.formats.tables.prose import Prose, speakers_of

_HOLDS_LABELS = LABEL_WORDS | {"cats", "choices", "classes", "topics", "intents", "emotions", "genres", "tags"}
"""Names that say label for an object, or for a value inside one."""
_HOLDS_AN_ANSWER = _HOLDS_LABELS | {"value", "responses"}
_ABOUT_THE_ROW = frozenset({"lang", "locale", "source", "status", "annotator", "user", "version", "year"})
"""Names of columns that are seldom the label of a table that has many."""
_PREDICTED = re.compile(r"pred|suggest|model", re.IGNORECASE)
_ANNOTATOR = re.compile(r"annotator|labell?er|rater|coder|worker|session", re.IGNORECASE)
_GOLD = re.compile(r"gold|true", re.IGNORECASE)
_FLAG = re.compile(r"(?:is|has|was|num|total)(?:[_ ]|[A-Z])|.*[cC]ount$")
_PARTS = VALIDATION_FOLDS.union(SIDES)


def choose_columns(file: str, sample: Sequence[Record], options: ReadOptions) -> Table:
    """Give each role its column: the one asked for, else the one so named, else the evident one."""
    columns = by_column(sample)
    names = list(columns)
    texts = [asked_for(file, "text", wanted, names) for wanted in options.texts]
    asked = {role: getattr(options, f"{role}_column") for role in ROLES[1:]}
    chosen = {role: asked_for(file, role, wanted, names) for role, wanted in asked.items() if wanted}
    if len(set(chosen.values()) - set(texts)) < len(chosen):
        raise InputError(f"{file}: one column was chosen for two roles. Give each role a column of its own.")
    earlier = recall(options, names)
    for role in ROLES[1:]:
        if asked[role] is None and isinstance(column := earlier.get(f"{role}_column"), str):
            if not column:
                asked[role] = ""
            elif (name := find_column(column, names)) and name not in (*texts, *chosen.values()):
                chosen[role] = name
    declined = [role for role in ROLES[1:] if asked[role] == ""]
    texts = texts or _texts_by_name(columns, [name for name in names if name not in chosen.values()], options)
    answered = _answer_columns(sample, names)
    busy = {*texts, *(name.rpartition(".")[0] for name in answered)}
    for role in ROLES[1:]:
        if role not in (*chosen, *declined) and (name := named(role, names)) and name not in (*busy, *chosen.values()):
            chosen[role] = name
    taken = {part for name in chosen.values() for part in ([name] if name in names else name.split(","))}
    taken |= {*texts, *(name for name in names if name.partition(".")[0] == "fields" and is_export(columns))}
    free = {name: values for name, values in columns.items() if name not in taken}
    sides = {name: found for name, values in free.items() if (found := _sides(values))}
    splits = [name for name, found in sides.items() if is_split(found) and not is_path(name, names)]
    if len(splits) == 1 and "fold" not in declined:
        chosen.setdefault("fold", splits[0])
    free = {name: values for name, values in free.items() if name not in sides}
    said = [name for name, values in free.items() if name_ends_in(name, LABEL_WORDS) and _may_be_labels(values)]
    others = {name: values for name, values in free.items() if name not in said}
    classes = [name for name, values in others.items() if not is_path(name, columns) and fits_as_label(values)]
    prose = Prose(others, sample, [*filter(None, [chosen.get("label")]), *said, *classes])
    left_out = prose.beside(texts) if texts and not options.texts and not earlier else []
    if not (texts := list(dict.fromkeys(texts))):
        left_out = prose.alike(texts := prose.choose(file))
    table = Table(file, texts[0], chosen.get("label"), chosen.get("id"), chosen.get("fold"), [], names, declined)
    table.text_candidates, table.speakers = left_out, speakers_of(texts, sample)
    is_listed = list in map(type, columns.get(texts[0], [])) and (
        texts[0] != "text" or all(type(value) is list for value in columns["text"])
    )
    if len(texts) > 1 or table.speakers or is_listed:
        table.fields = texts
    if table.label is None and "label" not in declined:
        # Nothing in a list of texts, such as a chat's turns, is the label of the whole.
        tops = {name.partition(".")[0] for name in texts}
        inside = tuple(f"{name}." for name in tops if list in map(type, columns.get(name, [])))
        inside += tuple(table.speakers)
        free = {name: values for name, values in free.items() if name not in texts and not name.startswith(inside)}
        free = {name: values for name, values in free.items() if not _runs_beside(name, texts, sample)}
        said = [name for name in said if name in free]
        evident, possible = _label_columns(free, said, names, options)
        if (answered := [name for name in answered if name in free]) and all(is_path(name, names) for name in said):
            evident, possible = None if answered[1:] else answered[0], list(dict.fromkeys(answered + possible))
        shares = _known_shares(free, options.stored_labels)
        # A few rows with no header do not show which column is the label, but the corpus knows its labels.
        familiar = [name for name, share in shares.items() if share == 1 and UNNAMED.fullmatch(name)]
        evident = evident or (familiar[0] if len(familiar) == 1 else None)
        # A column does not become the label just because this table lacks the one that an earlier table had.
        is_foreign = shares.get(evident or "") == 0
        if evident and (evident in said or not (is_foreign or find_column(evident, earlier.get("columns", [])))):
            table.label = evident
        else:
            table.label_candidates = possible
    return table


def _known_shares(columns: dict[str, list[Any]], stored_labels: list[str]) -> dict[str, float]:
    """Return, for the columns of short values, the share of those that the corpus has as labels, if it has any."""
    known = set(map(labels.name_key, stored_labels))
    found = {name: set(map(labels.name_key, short_items(values))) for name, values in columns.items() if known}
    return {name: len(own & known) / len(own) for name, own in found.items() if own}


def _runs_beside(name: str, texts: list[str], sample: Sequence[Record]) -> bool:
    """Tell whether a column has a list with an item for each of a list of texts, as the letters of some choices are."""
    lists = [record for record in sample if type(record.get(name)) is list and record[name][1:]]
    return bool(lists) and any(
        all(type(record.get(text)) is list and len(record[text]) == len(record[name]) for record in lists)
        for text in texts
    )


def _answer_columns(sample: Sequence[Record], names: list[str]) -> list[str]:
    """Return the paths at which people have given labels. They come before what a model or the input said."""
    inner = (name for name in names if "." in name and name_ends_in(name.rpartition(".")[2], _HOLDS_AN_ANSWER))
    return [name for name in inner if _may_be_labels(given := answers.labels_at(sample, name)) or fits_as_label(given)]


def _label_columns(
    free: dict[str, list[Any]], said: list[str], names: list[str], options: ReadOptions
) -> tuple[str | None, list[str]]:
    """Return the column that is evidently the label, if one is, and all that may be."""
    outer = {name: values for name, values in free.items() if not is_path(name, names)}
    fitting = [name for name, values in outer.items() if name in said or fits_as_label(values)]
    if options.raw_labels:
        fitting = _without_annotators(fitting)
        return fitting[0] if len(fitting) == 1 else None, fitting
    fitting = [name for name in fitting if labels.make_sense(free[name])] or [n for n in fitting if n in said]
    if len(fitting) > 1:
        fitting = [name for name in fitting if name.casefold() != "answer" or not are_verdicts(free[name])]
        fitting = _without_annotators(fitting)
    ticks = [name for name, values in outer.items() if values and "," not in name and _mostly(labels.is_tick, values)]
    if sum(name in fitting or outer[name][0] in ("x", "X") for name in ticks) > 1 and not said:
        return _class_columns(outer, ticks, fitting), [",".join(ticks), *fitting]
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
    called = [name for name in fitting if name in said]
    called = [name for name in called if len(set(short_items(free[name]))) > 1] or called
    called = [name for name in called if _GOLD.match(name)] or called
    if len(called) == 1 and not _PREDICTED.search(called[0]):
        return called[0], fitting
    if len(plain) == len(sure) == 1 and set(said).isdisjoint(fitting):
        return sure[0], sure
    return None, list(dict.fromkeys(plain + fitting + inner))


def _without_annotators(names: list[str]) -> list[str]:
    if any(answers.names_person(name) and _ANNOTATOR.search(name) for name in names):
        return [name for name in names if not answers.names_person(name)] or names
    return names


def _class_columns(outer: dict[str, list[Any]], ticks: list[str], fitting: list[str]) -> str | None:
    """Return the columns of 0 and 1 that are evidently one for each class, and not facts about the row.

    They stand side by side, are not named as flags are, and well outnumber the other columns that could be the label.
    """
    is_bare = len(outer) <= len(ticks) + 1
    bits = [name for name in ticks if bool not in map(type, outer[name]) and _mostly(labels.is_bit, outer[name])]
    rivals = [name for name in fitting if name not in bits and name.casefold() not in _ABOUT_THE_ROW]
    if sum(name in fitting for name in bits) < max(2, 2 * len(rivals) + 1):
        return None
    are_flags = any(map(_FLAG.match, bits)) or 2 * sum(name.endswith("ed") for name in bits) >= len(bits)
    are_counts = not is_bare and not all(labels.are_bits(outer[name]) for name in bits)
    are_apart = list(outer)[list(outer).index(bits[0]) :][: len(bits)] != bits
    return None if are_flags or are_counts or are_apart else ",".join(bits)


def _mostly(fits: Callable[[Any], bool], values: list[Any]) -> bool:
    """A stray value does not change what a column is. Reading refuses it, with its line."""
    return fits(values[0]) + fits(values[-1]) > 0 and sum(map(fits, values)) >= 0.95 * len(values)


def _are_indicator_objects(values: list[Any]) -> bool:
    return bool(values) and all(map(labels.are_indicators, map(labels.unpacked, values)))


def _texts_by_name(columns: dict[str, list[Any]], names: list[str], options: ReadOptions) -> list[str]:
    """A `review` that held text in other tables may hold stars in this one."""
    texts = texts_named(options, names)
    values = [value for name in texts for value in columns.get(name, [])]
    if values and all(isinstance(value, dict) for value in values):
        return []
    if values and not any(any(map(str.isalpha, str(value))) for value in values):
        return list(filter(None, [named("text", names)]))
    return texts


def _may_be_labels(values: list[Any]) -> bool:
    """Judge a column whose name says label. Its values need not recur, but a `target` of sentences is text."""
    distinct = set(short_items(values))
    return 0 < len(distinct) <= MAX_LABELS and all(len(item.split()) <= 3 for item in distinct)


def _sides(values: list[Any]) -> set[str]:
    """Return the sides of a split that a column names, if it holds nothing else."""
    if all(isinstance(value, str) and side_of(value) in _PARTS for value in values):
        return set(map(side_of, values))
    return set()
