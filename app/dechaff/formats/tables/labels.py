"""The one place where the values in a file become labels, and are checked for sense.

`find_scheme` looks at a sample of a column, and a `LabelReader` then reads each value by that scheme. What has one
sensible reading is read so, and the summary says it. What has two is refused with the option that settles it.
"""

import ast
import json
import re
from collections import Counter
from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager, suppress
from typing import Any

import orjson

from dechaff.errors import InputError
from dechaff.formats.decoding import NOT_TEXT, whole_number
from dechaff.formats.document import Label, Scalar
from dechaff.formats.summary import LabelScheme
from dechaff.text.standard import fold
from dechaff.util.plural import counted

LABEL_CHARACTERS = 200
MISSING = frozenset(
    {"na", "n/a", "#n/a", "<na>", "nan", "null", "none", "\\n", "-", "?", ".", "unlabeled", "unlabelled", "unsup"}
)
"""What programs and people write where there is no value. Each may also be a class: North America, no emotion."""
YES = frozenset({"1", "true", "yes", "y", "x", "accept", "accepted", "approve", "approved", "correct"})
NO = frozenset({"0", "false", "no", "n", "", "reject", "rejected", "ignore", "ignored", "incorrect"})
NONE_OF_THESE = "none of these"
"""The class of a row that says no to every class. Such a row was judged, unlike one whose cells are empty."""

_LISTED = 20
_ROUNDING = 0.02
_IN_LISTS = (";", ",", "、", "，", "；", "\n")
_IN_LEVELS = ("#", "|", "><")
"""Separators that also stand between the levels of a hierarchy."""
_IN_NAMES = ("/", "+", "&", " ")
"""Separators that are as often part of one name."""
_FIELDS = frozenset({"id", "name", "value", "score", "label", "confidence"})
_NAMED = {"space": " ", "line": "\n"}
_WHOLE = re.compile(r"(-?(?:0|[1-9]\d{0,14}))\.0+")
_DECIMAL_COMMA = re.compile(r"-?\d+,(?:[05]0*|[27]5)")
_TWO_NUMBERS = re.compile(r"-?\d+[,/]\d+")
_SPACED_ITEM = r"""'[^'\\]*'|"[^"\\]*"|[-\d.]+|True|False"""
_SPACED_LIST = re.compile(rf"\[\s*+(?:(?:{_SPACED_ITEM})\s++)++(?:{_SPACED_ITEM})?\s*\]")
_CALLED_LIST = re.compile(r"(?:c|list|set|frozenset)\((?=[\"'\d)])(.*)\)|character\(0\)", re.DOTALL)
_OTHER_COLUMN = "Choose another column, or none, with --label-column."


class LabelError(InputError):
    """A column's values are no labels, or the user has to say what they mean."""


def find_scheme(values: Sequence[Any], separator: str | None, no_label: Sequence[str]) -> LabelScheme:
    """Judge how to read a column from some of its values. Raises InputError if they are no labels."""
    if not separator:
        texts = {value.strip(): None for value in map(unpacked, _distinct(values)) if isinstance(value, str)}
        if not (separator := _evident_separator(texts)):
            check_not_joined(texts)
    scheme = LabelScheme(separator, [value.strip() for value in no_label])
    values = [unpacked(value, separator) for value in _distinct(values)]
    lists = [value for value in values if isinstance(value, list) and value]
    even = len(set(map(len, lists))) == 1 and len(lists[0]) > 2
    needed = 0.95 * len(lists) if even else len(lists)
    scheme.indicators = bool(lists) and sum(len(value) > 1 and are_bits(value) for value in lists) >= needed
    if not scheme.indicators and 4 * sum(len(set(map(str, value))) < len(value) for value in lists) > len(lists):
        raise InputError(
            "holds lists that repeat a value, as votes or the tags of single words do, not the labels of a document. "
            + _OTHER_COLUMN
        )
    rows = [list(value.values()) for value in values if isinstance(value, dict)] + lists * scheme.indicators
    scheme.single = bool(rows) and all(map(_names_one, rows))
    return scheme


def _names_one(row: list[Any]) -> bool:
    """Tell whether a row's ticks or scores allow one class at most. Scores do if they add up to 1."""
    scores = _scores(row)
    return abs(sum(scores) - 1) <= _ROUNDING if scores else sum(map(says_yes, row)) <= 1


def _scores(row: list[Any]) -> list[float] | None:
    """Return a row's values if all are numbers from 0 to 1, and not all are 0 or 1."""
    with suppress(ValueError, TypeError, OverflowError):
        if not are_bits(row) and all(0 <= score <= 1 for score in map(float, row)):
            return list(map(float, row))
    return None


def are_indicators(value: Any) -> bool:
    """Tell whether a value is an object that has a 0, a 1 or a score for each class."""
    row = list(value.values()) if isinstance(value, dict) and names_classes(value) else None
    return row is not None and (are_bits(row) or bool(_scores(row)))


def _distinct(values: Sequence[Any]) -> Sequence[Any]:
    """Drop repeats of plain texts, which tell nothing more."""
    texts = list(dict.fromkeys(values)) if set(map(type, values)) == {str} else []
    return texts if texts and not any(text.startswith(("[", "(", "{")) for text in texts) else values


def make_sense(values: Sequence[Any]) -> bool:
    """Tell whether a column's values can be read as labels at all."""
    try:
        reader = LabelReader(find_scheme(values, "none", []), (), [])
        for value in _distinct(values):
            reader.read(value)
    except InputError:
        return False
    return True


class LabelReader:
    """Reads one column's values. Without a scheme they are handed on as they are written."""

    def __init__(self, scheme: LabelScheme | None, class_names: Sequence[str], notes: list[str]) -> None:
        """`notes` gains a sentence for each way in which values are read otherwise than they are written."""
        self._scheme, self._class_names, self._notes = scheme, class_names, notes
        self._no_label = set(map(_word, scheme.no_label)) if scheme else set()
        self._width = 0
        self.known: dict[str | int, Label] = {}
        """The label of each text and whole number met so far."""
        self.names: dict[str, None] = {}
        """Of all the labels so far."""

    def read(self, value: Any) -> Label:
        if type(value) not in (str, int):
            return self._read(value)
        if value not in self.known:
            self.known[value] = self._read(value)
        return self.known[value]

    def _read(self, value: Any) -> Label:
        scheme = self._scheme
        if type(value) is list and all(
            type(item) is str and item[:1].isalpha() and item in self.names for item in value
        ):
            return value
        separator = scheme.separator if scheme else None
        written, value = value, unpacked(value, separator)
        if separator and type(value) is list and value[1:] and type(written) is str and unpacked(written) is written:
            self._note(f"Labels are split at “{separator}”. If a cell is one label, set --label-separator to none.")
        if not isinstance(value, list | dict):
            return self._one(value)
        items = list(value.values()) if isinstance(value, dict) else value
        is_record = isinstance(value, dict) and value and not (scheme and names_classes(value))
        if is_record or any(isinstance(item, dict | list) for item in items):
            raise InputError(
                "is not a label or a list of labels. With --label-column, choose another column, none, or a path "
                "into this one."
            )
        if not items:
            return [] if value == [] else None
        if scheme:
            if isinstance(value, dict):
                return self._ticked(list(value), items, scheme)
            if scheme.indicators or (len(items) > 2 and are_bits(items)):
                self._width = self._width or len(items)
                if len(items) != self._width:
                    raise InputError(
                        f"has {counted(len(items), 'value')} here, where earlier rows have a 0 or 1 for each of "
                        f"{self._width} classes. {_OTHER_COLUMN}"
                    )
                self._note("Each list has a 0 or 1 for each class, so a label is a position, counted from 0.")
                return self._ticked(range(len(items)), items, scheme)
            if len(items) > 1 and any(type(item) is float and 0 < item < 1 for item in items):
                raise InputError(f"holds scores, not labels. {_OTHER_COLUMN}")
        labels = [label for item in items if (label := self._one(item)) is not None]
        return labels if labels or not scheme else None

    def _ticked(self, classes: Iterable[Scalar], ticks: list[Any], scheme: LabelScheme) -> Label:
        if scores := _scores(ticks):
            if scheme.single and _names_one(ticks):
                self._note("Each row's scores add up to 1, so its label is the highest. A tie gives none.")
                if scores.count(max(scores)) > 1:
                    return None
                ticks = [score == max(scores) for score in scores]
            else:
                self._note("Each class has a score, and is a label of the rows where that is 0.5 or more.")
                ticks = [score >= 0.5 for score in scores]
        if odd := [tick for tick in ticks if not is_tick(tick) and _word(tick) not in self._no_label]:
            raise InputError(
                f"holds “{str(odd[0])[:40]}” where a class needs 0 to 1. Mend it, or add it to --no-label. "
                + _OTHER_COLUMN
            )
        if not any(map(_word, ticks)):
            return None
        chosen = (self._one(name) for name, tick in zip(classes, ticks, strict=True) if says_yes(tick))
        labels = [label for label in chosen if label is not None]
        if not labels and all(_word(tick) in NO for tick in ticks) and self._one(NONE_OF_THESE):
            self._note(f"A row that says no to every class has the label “{NONE_OF_THESE}”.")
            labels = [NONE_OF_THESE]
        return labels if not scheme.single or len(labels) > 1 else next(iter(labels), None)

    def _one(self, value: Scalar | None) -> Scalar | None:
        if isinstance(value, str):
            value = value.strip() or None
        if value is None or self._scheme is None:
            return value
        if type(value) is str and value in self.names:
            return value
        if _word(value) in self._no_label:
            return None
        if self._class_names and type(value) in (int, float) and value in range(-1, len(self._class_names)):
            self._note("The labels have the names that the file gives their numbers, and -1 is no label.")
            return None if value == -1 else self._one(self._class_names[int(value)])
        check_length(str(value))
        self.names[without_point(str(value))] = None
        return value

    def _note(self, note: str) -> None:
        if note not in self._notes:
            self._notes.append(note)


@contextmanager
def about(place: str, column: str | None) -> Iterator[None]:
    """Complete the refusals of this module, which go on from a column's name."""
    try:
        yield
    except InputError as error:
        raise LabelError(f"{place}: “{column}” {error}") from None


def class_names(metadata: Iterable[bytes]) -> dict[str, list[str]]:
    """Return the names that a file's metadata gives each column's class numbers, as Hugging Face writes them."""
    found = {}
    for entry in metadata:
        with suppress(ValueError, LookupError, TypeError, AttributeError, RecursionError):
            for column, feature in orjson.loads(entry)["info"]["features"].items():
                # A list of labels is described by its one element.
                one = feature[0] if isinstance(feature, list) else feature.get("feature", feature)
                if isinstance(names := one.get("names"), list) and all(isinstance(name, str) for name in names):
                    found[column] = names
    return found


def check_length(name: str) -> None:
    if len(name) > LABEL_CHARACTERS:
        raise InputError(
            f"has a label of {len(name):,} characters, “{name[:40]}…”, and one may have {LABEL_CHARACTERS}. "
            "Shorten it, or choose another --label-column or --label-separator."
        )


def unpacked(value: Any, separator: str | None = None) -> Any:
    """Return the list or object that a text spells out, or else the value."""
    if type(value) is dict:
        return _unwrapped(value)
    if type(value) is not str or not (text := value.strip()):
        return value
    if called := _CALLED_LIST.fullmatch(text):
        text = f"[{called[1] or ''}]"
    if text[0] + text[-1] in ("[]", "()", "{}") and len(text) < 1 << 16 and (written := _written(text)) is not None:
        return written
    return value if not separator or separator == "none" else _parts(text, _NAMED.get(separator, separator))


def _unwrapped(value: Any) -> Any:
    """An object that has only a list of texts, as `{"choices": ["a", "b"]}` does, stands for that list."""
    if type(value) is dict and len(value) == 1:
        (inner,) = value.values()
        if type(inner) is list and all(type(item) is str for item in inner):
            return inner
    return value


def _written(text: str) -> list[Any] | dict[str, Any] | None:
    """Read a list or an object as JSON, Python, NumPy or R writes it."""
    if _SPACED_LIST.fullmatch(text.replace("]", " ]")):
        text = f"[{','.join(re.findall(_SPACED_ITEM, text))}]"
    for parse in (json.loads, ast.literal_eval):
        with suppress(ValueError, SyntaxError, TypeError, RecursionError, MemoryError):
            found = _unwrapped(parse(text))
            if isinstance(found, dict):
                keys, items = list(found), list(found.values())
            elif isinstance(found, list | tuple | set):
                keys, items = [], sorted(found) if isinstance(found, set) else list(found)
            else:
                return None
            is_range = type(found) is tuple and len(items) == 2 and not are_bits(items) and str not in map(type, items)
            if is_range or not all(isinstance(item, Scalar) for item in items):
                return None
            if NOT_TEXT.search("".join(map(str, keys + items))):
                return None
            items = [whole_number(str(item)) if type(item) is int else item for item in items]
            return dict(zip(map(str, keys), items, strict=True)) if keys else items
    return None


def _parts(text: str, separator: str) -> list[str]:
    if text[:1] + text[-1:] in ("[]", "{}", "<>"):
        text = text[1:-1]
    return [part.strip() for part in text.split(separator) if part.strip()]


def without_point(name: str) -> str:
    """Return `1` for `1.0`, and any other name as it is."""
    return whole[1] if "." in name and (whole := _WHOLE.fullmatch(name)) else name


def name_key(name: str) -> str:
    """Return what all spellings of a label share. They differ in case or Unicode form, or as 1.0 does from 1."""
    return fold(without_point(name))


def _word(value: Any) -> str:
    return "" if value is None else without_point(str(value).strip().casefold())


def says_yes(value: Any) -> bool:
    return _word(value) in YES


def names_classes(value: dict[str, Any]) -> bool:
    """Tell whether an object's keys may be classes, and not the fields of one label."""
    return len(value) > 1 and _FIELDS.isdisjoint(value)


def is_tick(value: Any) -> bool:
    return not isinstance(value, dict | list) and (_word(value) in YES or _word(value) in NO)


def are_bits(values: Iterable[Any]) -> bool:
    return all(map(is_bit, values))


def is_bit(value: Any) -> bool:
    return value in (0, 1, "0", "1", "0.0", "1.0")


def is_placeholder(label: Label) -> bool:
    """Tell whether a label may stand for none, where a whole test part has it."""
    return _word(label) in MISSING or _word(label) == "-1"


def _evident_separator(names: Collection[str]) -> str | None:
    """Return what joins labels, if most cells with it have two parts that also stand alone, or both first and later.

    A separator that is as often part of a name needs two such cells, and none like `C++` or a lone `Food & Drink`.
    A sign between two numbers may make a decimal or a fraction, and is never evident.
    """
    everything = "\0".join(names)
    for separator in (each for each in _IN_LEVELS + _IN_LISTS + _IN_NAMES if each in everything):
        split = {name: parts for name in names if (parts := _parts(name.casefold(), separator))}
        joined = {name: parts for name, parts in split.items() if parts[1:]}
        later = {part for parts in joined.values() for part in parts[1:] if part != parts[0]}
        free = {parts[0] for parts in split.values() if len(parts) == 1 or parts[0] in later}
        evident = sum(len(free.intersection(parts)) > 1 for parts in joined.values())
        if separator in _IN_NAMES:
            alone = {name.casefold() for name in names}
            evident = sum(map(alone.issuperset, joined.values()))
            if evident < 2 or any(alone.isdisjoint(parts) for parts in split.values()):
                continue
            if any(name.strip(separator) != name for name in names):
                continue
        if 2 * evident > len(joined) and not all(map(_TWO_NUMBERS.fullmatch, joined)):
            return next((name for name in _NAMED if _NAMED[name] == separator), separator)
    return None


def check_split_alike(names: Iterable[str], separator: str) -> None:
    """Refuse the labels of earlier tables if they hold what this one's are split at."""
    sign = _NAMED.get(separator, separator)
    if separator != "none" and (whole := next((name for name in names if _parts(name, sign)[1:]), None)):
        raise _one_or_several(f"is split into several labels, and an earlier table holds “{whole[:80]}”", sign)


def _one_or_several(finding: str, separator: str) -> InputError:
    option = next((name for name in _NAMED if _NAMED[name] == separator), f"“{separator}”")
    return InputError(
        f"{finding}, which may be one label or several. "
        f"Set --label-separator to {option} if it is several, or to none if it is one."
    )


def check_not_joined(names: Collection[str]) -> None:
    """Refuse labels such as `billing#login` where the other labels show that they may be two.

    The sign is a part that comes first in one label and later in another, which no level of a hierarchy does.
    Lists may be sorted, so there it is enough that a later part recurs.
    """
    everything = "\0".join(names)
    for separator in (each for each in _IN_LEVELS + _IN_LISTS + _IN_NAMES if each in everything):
        split = {name: _parts(name.casefold(), separator) for name in names}
        joined = {name: parts for name, parts in split.items() if len(parts) > 1}
        if all(map(_DECIMAL_COMMA.fullmatch, joined)):
            continue
        if separator in _IN_NAMES:
            alone = {parts[0] for parts in split.values() if len(parts) == 1}
            shown = [name for name, parts in joined.items() if alone.issuperset(parts)]
        elif separator in _IN_LISTS:
            uses = Counter(part for parts in split.values() for part in set(parts))
            shown = [name for name, parts in joined.items() if any(uses[part] > 1 for part in parts[1:])]
        else:
            later = {part for parts in joined.values() for part in parts[1:] if part != parts[0]}
            both = later.intersection(parts[0] for parts in split.values() if parts)
            shown = [name for name, parts in joined.items() if not both.isdisjoint(parts)]
        if 2 * len(shown) + (separator in _IN_LISTS) > len(joined):
            raise _one_or_several(f"holds “{shown[0][:80]}”", separator)


def doubts(names: Collection[str], documents: int) -> list[str]:
    """Point out labels that were taken as written, and may not be classes."""
    numbered = {"-1", "0", "1", "2"}.issubset(names) and "-2" not in names
    found = [
        f"“{name}” is read as a label. If it means that there is none, add it to --no-label."
        for name in names
        if name.casefold() in MISSING or (name == "-1" and numbered)
    ]
    if documents >= 50 and len(names) > documents / 2:
        found.append("Most labels occur only once or twice, as scores and ids do. Check the --label-column.")
    return found


def label_counts_sentence(counts: Mapping[str, int], unlabelled: int = 0) -> str:
    """List labels with their documents, the commonest first."""
    if not counts:
        return "No labels were found."
    ranked = sorted(counts.items(), key=lambda item: (-item[1], item[0]))
    listed = ", ".join(f"“{name}” {count:,}" for name, count in ranked[:_LISTED])
    rest = f" and {len(ranked) - _LISTED:,} more" * (len(ranked) > _LISTED)
    without = f"; {counted(unlabelled, 'document')} with none" * bool(unlabelled)
    return f"Found {counted(len(ranked), 'label')}: {listed}{rest}{without}."
