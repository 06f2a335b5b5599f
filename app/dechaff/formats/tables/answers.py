"""Labels that several people gave one record, as annotation tools export them.

An answer is an object that says who gave it, in a list of such. One that was cancelled does not count, and neither does
a part that marks a span of the text.
"""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from functools import lru_cache
from typing import Any

from dechaff.formats.document import Label, Scalar

OTHER_LABELS = "other_labels"
"""The column that holds the other labels which a document was given, where they differ from its own."""

_PERSON = re.compile(r"_?(?:\w*_)?(?:by|user|annotator|worker|rater|coder|labell?er|session)(?:_?id|_?name)?", re.I)
_HOLDS_ANSWERS = re.compile(r"annotat|response|answer|completion|judge?ment|vote|label|\.value$", re.I)
_NO_ANSWERS = re.compile(r"draft|pred|suggest", re.I)
_VOID = re.compile(r"cancel|discard|skip|draft|reject|delete|pending", re.I)
_SPANS = {"start", "end"}, {"start_offset", "end_offset"}, {"startOffset", "endOffset"}


@lru_cache
def _may_hold_answers(name: str) -> bool:
    return "." in name and bool(_HOLDS_ANSWERS.search(name)) and not _NO_ANSWERS.search(name)


@lru_cache
def names_person(name: str) -> bool:
    """Tell whether a key or column says who labelled a record."""
    return bool(_PERSON.fullmatch(name))


def _answers_at(record: dict[str, Any], name: str) -> list[list[Scalar]] | None:
    """Return the labels that each person gave at a path or column, or None if it does not lead through answers."""
    if not _may_hold_answers(name):
        return None
    if type(people := record.get(f"{name}.users")) is list and type(values := record.get(name)) is list:
        # Answers that were flattened into lists side by side.
        states = record.get(f"{name}.status")
        rows = zip(people, values, states if type(states) is list else [None] * len(people), strict=False)
        return _by_person([{"user": user, "value": value, "status": state} for user, value, state in rows], ["value"])
    inner: Any = record
    path = name.split(".")
    while path and type(inner) is dict:
        inner = inner.get(path.pop(0))
    if not path or type(inner) is not list or any(type(answer) is not dict for answer in inner):
        return None
    return _by_person(inner, path)


def _by_person(answers: list[dict[str, Any]], path: list[str]) -> list[list[Scalar]] | None:
    if not answers or (who := next(filter(names_person, answers[0]), None)) is None:
        return None
    given: dict[str, list[Scalar]] = {}
    for answer in answers:
        if not _is_void(answer):
            given.setdefault(str(answer.get(who)), []).extend(_values(answer, path))
    return [list(dict.fromkeys(values)) for values in given.values() if values]


def _is_void(answer: dict[str, Any]) -> bool:
    said = (key if value is True else value for key, value in answer.items() if value is True or key == "status")
    return any(_VOID.search(str(word)) for word in said)


def question_of(part: dict[str, Any]) -> str | None:
    """Return the question that a part of an answer makes choices for. Label Studio puts all of them at one path."""
    name, value = part.get("from_name"), part.get("value")
    return name if type(name) is str and type(value) is dict and "choices" in value else None


def _values(value: Any, path: list[str]) -> Iterator[Scalar]:
    if type(value) is list:
        for item in value:
            yield from _values(item, path)
    elif type(value) is dict:
        if path and not any(keys <= value.keys() for keys in _SPANS):
            yield from _values(value.get("value" if path[0] == question_of(value) else path[0]), path[1:])
    elif value is not None and not path:
        yield value


def _ranked(answers: Sequence[list[Scalar]]) -> list[Label]:
    """Return the distinct answers, the commonest first, and of equally common ones the earliest."""
    counts = Counter(tuple(sorted(answer, key=str)) for answer in answers)
    return [list(labels) if labels[1:] else labels[0] for labels, _ in counts.most_common()]


def labels_at(sample: Sequence[dict[str, Any]], name: str) -> list[Label]:
    """Return the commonest answer of each record that has answers at this path or column."""
    return [_ranked(answers)[0] for record in sample if (answers := _answers_at(record, name))]


def settle(record: dict[str, Any], name: str) -> bool:
    """If the record has answers there, make the commonest a column of that name. Return whether any differs from it."""
    if (answers := _answers_at(record, name)) is None:
        return False
    record[name], *others = _ranked(answers) or [None]
    if others:
        record.setdefault(OTHER_LABELS, others)
    return bool(others)
