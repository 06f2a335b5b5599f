"""Which columns hold a record's texts, where no option and no column named `text` says so.

Names and values are both weighed. A text is prose, and is not about the row, about its label, or a copy of another.
"""

import re
from collections import Counter
from collections.abc import Sequence
from typing import Any

from dechaff.formats.tables.columns import (
    TEXT_WORDS,
    Record,
    TextColumnError,
    column_names,
    column_values,
    fits_as_label,
    name_ends_in,
    name_words,
    quoted_names,
)
from dechaff.formats.tables.paths import is_path, leaves

_PARTS = frozenset(
    {"title", "headline", "subject", "summary", "question", "answer", "query", "context", "passage", "document"}
    | {"system", "instruction", "input", "output", "prompt", "response", "completion", "chosen", "rejected"}
    | {"premise", "hypothesis", "sentence", "claim", "evidence", "source", "target", "user", "assistant"}
)
"""What the parts of one record are called. Such a part may be short, never vary, or repeat another."""
_OF_A_TEXT = _PARTS - {"user"} | TEXT_WORDS | {"post", "article", "page", "doc", "news", "paper", "story", "short"}
_FACTS = frozenset(
    {"id", "url", "link", "path", "file", "filename", "date", "time", "name", "names", "author", "authors", "bio"}
    | {"address", "location", "affiliation", "venue", "publisher", "license", "copyright", "agent", "tags", "keywords"}
)
_ASIDES = frozenset(
    {"meta", "metadata", "user", "author", "profile", "annotations", "predictions", "drafts", "entities", "options"}
    | {"tool", "tools", "function", "functions"}
)
"""Objects whose values are about the record."""
_OF_THE_LABEL = frozenset({"label", "labeler", "labeller", "class", "category", "annotator", "annotation", "rater"})
_REASONS = frozenset({"note", "notes", "remark", "remarks", "reason", "rationale", "explanation", "justification"})
_DERIVED = re.compile(r"clean|process|normali[sz]|token|lemma|stem|lower|parse|html|combined|formatted", re.IGNORECASE)
_SPEAKERS = ("role", "from", "speaker", "sender", "author")
_MAX_SPEAKERS = 20
_STATES = 50
"""Short values that recur are states, not texts, unless there are more than this."""
_COMPARED = 20
_WORD_START = re.compile(r"([^\W\d_]{1,3})[^\W\d_]*")
_NOT_WORDS = re.compile(
    r"[!-~]*(?:[\d@_/]|\w\.\w)[!-~]*|\b(?:mon|tue|wed|thu|fri|sat|sun|jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)"
    r"(?:[a-z]{0,3}day|uary|ruary|ch|il|e|y|ust|t?ember|ober)?\b|\b(?:[ap]m|utc|gmt|[a-z]{1,2}[sd]t|at)\b(?![a-z])",
    re.IGNORECASE,
)
"""The parts of ids, addresses and dates."""


def speakers_of(texts: Sequence[str], sample: Sequence[Record]) -> list[str]:
    """Return the paths that say who speaks, in the lists of turns that these texts lie in."""
    above = dict.fromkeys(text.rsplit(".", up)[0] for text in texts for up in range(text.count(".") + 1))
    found = []
    for turns in above:
        listed = [record for record in sample if type(record.get(turns.partition(".")[0])) is list]
        paths = (f"{turns}.{key}" for key in _SPEAKERS)
        found += [path for path in paths if 0 < len(set(_strings(column_values(listed, path)))) <= _MAX_SPEAKERS][:1]
    return found


class Prose:
    """The columns of a sample that are made of words."""

    def __init__(self, columns: dict[str, list[Any]], sample: Sequence[Record], classes: Sequence[str]) -> None:
        """`columns` have no role yet, and `classes` are or may be the label."""
        self._columns, self._sample, self._classes = columns, sample, classes
        self._names = dict.fromkeys(column_names(sample))
        filled = {
            name: texts
            for name, values in columns.items()
            if 100 * len(values) >= len(sample)
            if (texts := _strings(values))
        }
        self._turns = {
            name for name in filled if "." in name and name_words(name)[-1:] in (["content"], ["text"], ["value"])
            if speakers_of([name], sample)
        }  # fmt: skip
        self._texts = {name: texts for name, texts in filled.items() if self._is_prose(name, texts)}
        self._words = Counter({name: _words(texts) for name, texts in self._texts.items()})

    def choose(self, file: str) -> list[str]:
        """Return the texts, in the order of the columns. Raises TextColumnError."""
        chosen = self._evident()
        varied = Counter({name: words for name, words in self._words.items() if len(set(self._texts[name])) > 1})
        own = Counter({name: words for name, words in varied.items() if not self._is_aside(name)})
        # The column with clearly the most words is a text, whatever it looks like.
        ranked = (own if chosen or own else varied or self._words).most_common(2)
        most = max((self._words[name] for name in chosen), default=0)
        if ranked and ranked[0][1] >= 1.5 * most and not any(self._is_copy(ranked[0][0], name) for name in chosen):
            if not chosen and len(ranked) == 2 and ranked[0][1] < 1.5 * ranked[1][1]:
                problem = (
                    f"the text could be “{ranked[0][0]}” or “{ranked[1][0]}”. Choose one or both with --text-column."
                )
                raise TextColumnError(file, problem, self._sample)
            chosen.append(ranked[0][0])
        if not chosen and len(self._names) == 2:
            # Beside a label, the only other column is the text, though it be a few single words.
            chosen = [name for name, values in self._columns.items() if len(self._columns) == 1 and _are_words(values)]
        self._check(file, chosen)
        return self._in_order(chosen)

    def beside(self, texts: Sequence[str]) -> list[str]:
        """Return the columns that would be taken with these texts, had nothing named them."""
        return self._in_order(
            [name for name in self._evident() if not any(self._is_copy(name, text) for text in texts)]
        )

    def _evident(self) -> list[str]:
        wanted = [name for name in self._texts if self._is_part(name) or _read_as_sentences(self._texts[name])]
        own = [name for name in wanted if not self._is_aside(name) and not self._restates_label(name)]
        if any(name_ends_in(name, TEXT_WORDS) for name in own if not self._is_nested(name)):
            own = [name for name in own if self._is_part(name) or not self._is_nested(name)]
        # Notes that far outweigh all else are what the record is.
        most = max((self._words[name] for name in own), default=0)
        own += [
            name for name in wanted if name not in own and self._words[name] > 3 * most
            if not self._is_nested(name) and _OF_THE_LABEL.isdisjoint(name_words(name))
            if not most or not self._restates_label(name)
        ]  # fmt: skip
        kept: list[str] = []
        for name in sorted(own, key=lambda name: (bool(_DERIVED.search(name)), -sum(map(len, self._texts[name])))):
            if not any(self._is_copy(name, other) for other in kept):
                kept.append(name)
        return kept

    def _check(self, file: str, chosen: list[str]) -> None:
        if not any(
            name_ends_in(name, TEXT_WORDS) or name in self._turns or _are_sentences(self._texts.get(name, []))
            for name in chosen
        ):
            lists = {
                name: _words(_strings(values)) for name, values in self._columns.items() if list in map(type, values)
            }
            most = max(lists.keys() - chosen, key=lists.__getitem__, default=None)
            if most and lists[most] > 3 * sum(self._words[name] for name in chosen):
                problem = f"most of the words are in the lists under “{most}”, one to an item. Join each list"
                raise TextColumnError(file, f"{problem}, or choose another column with --text-column.", self._sample)
        if not chosen:
            problem = f"no column holds text. With --text-column, choose one of {quoted_names(self._names)}."
            raise TextColumnError(file, problem, self._sample)

    def _in_order(self, chosen: list[str]) -> list[str]:
        """The parts of a turn's content are read with it, so that a content of either kind is found in later rows."""
        whole = {name.removesuffix(".text") if name.endswith(".content.text") else name for name in chosen}
        places = {name: at for at, name in enumerate(self._names)}
        return sorted(whole, key=lambda name: (places.get(name.partition(".")[0], places[name]), places[name]))

    def _is_nested(self, name: str) -> bool:
        return is_path(name, self._names)

    def _is_part(self, name: str) -> bool:
        """Tell whether a column is called what a record's texts are. A `product_title` is not the review's."""
        words = _own_words(name)
        if words[-1:] in (["title"], ["description"]) and not _OF_A_TEXT.issuperset(words):
            return any(
                other != name
                and _own_words(other)[:1] == words[:1]
                and _own_words(other)[-1] in TEXT_WORDS - {"description"}
                for other in self._columns
            )
        return name in self._turns or (
            0 < len(words) <= 3 and words[-1].removesuffix("s") in _PARTS | TEXT_WORDS | {"hypothesi"}
        )

    def _is_aside(self, name: str) -> bool:
        words = _own_words(name)
        above = name_words(name.rpartition(".")[0]) if self._is_nested(name) else []
        if not _ASIDES.isdisjoint(above) or not _OF_THE_LABEL.isdisjoint(words):
            return True
        last = words[-1] if words else ""
        of_another = last in ("title", "description") and not self._is_part(name)
        return last in _FACTS or of_another or (last in _REASONS and bool(self._classes))

    def _is_prose(self, name: str, texts: list[str]) -> bool:
        """Tell whether values are varied and made of words: not a few states, and not ids, addresses or dates."""
        distinct = list(dict.fromkeys(texts))
        some = distinct[:: len(distinct) // 50 + 1]
        worded = sum(len(text) > 300 or any(map(str.isalpha, _NOT_WORDS.sub("", text))) for text in some)
        if 4 * worded <= len(some):
            return False
        if name in self._turns:
            return True
        if list in map(type, self._columns[name]) and _words(some) < 2 * len(some):
            return False
        if name_ends_in(name, TEXT_WORDS) and len(distinct) > 1 and _words(some) > len(some):
            return True
        if self._is_part(name) and _are_sentences(some):
            return True
        few = len(texts) > 3 and len(distinct) <= min(len(texts) / 3, _STATES)
        tags = fits_as_label(texts) and _words(some) <= len(some)
        return not tags and not (few and (len(distinct) == 1 or not _are_sentences(some)))

    def _restates_label(self, name: str) -> bool:
        """Tell whether a column is itself a class, follows from the label, or names the label as others do not."""
        if name in self._classes and not _are_sentences(self._texts[name]):
            return True
        for label in (each for each in self._classes if each != name and name not in self._turns):
            pairs = {
                (str(row[label]), row[name]) for row in self._sample if label in row and type(row.get(name)) is str
            }
            if 1 < len(pairs) == len(dict(pairs)) == len({text for _, text in pairs}) <= len(self._texts[name]) / 3:
                return True
            if not self._is_part(name) or "comment" in name.lower():
                rates = {other: self._naming(other, label) for other in self._texts if other not in self._classes}
                if rates.get(name, 0) > 0.6 and min(rates.values()) < 0.3:
                    return True
        return False

    def _naming(self, name: str, label: str) -> float:
        rows = [row for row in self._sample[:: len(self._sample) // 50 + 1] if row.get(name) and row.get(label)]
        return sum(len(word := str(row[label]).lower()) > 2 and word in str(row[name]).lower() for row in rows) / (
            len(rows) or 1
        )

    def _is_copy(self, name: str, original: str) -> bool:
        """Tell whether a column is made from another: an excerpt, or the same words cleaned, stemmed or marked up."""
        words, is_derived = name_words(name.rpartition(".")[2]), bool(_DERIVED.search(name))
        numbered = _own_words(name) == _own_words(original) != words
        if (
            name == original
            or name in self._turns
            or (not is_derived and (numbered or not _PARTS.isdisjoint(words[-1:])))
        ):
            return name == original
        rows = [row for row in self._sample if row.get(name) and row.get(original)]
        rows, misses = rows[:: len(rows) // _COMPARED + 1], 0
        for row in rows:
            one, other = (
                _WORD_START.findall(" ".join(_strings([row[each]]))[:3000].lower()) for each in (name, original)
            )
            fewer, more = sorted((one, other), key=len)
            alike = (
                4 * len(fewer) >= len(more) and _follows(fewer, more, 0.7) if is_derived else _follows(one, other, 0.9)
            )
            misses += not alike
            if 5 * misses > len(rows):
                return False
        return bool(rows)


def _follows(words: list[str], within: list[str], share: float) -> bool:
    """Tell whether that share of some words stands among others, in the same order."""
    at = found = 0
    for word in words:
        if word in within[at:]:
            at, found = within.index(word, at) + 1, found + 1
    return bool(words) and found >= share * len(words)


def _own_words(name: str) -> list[str]:
    """Return the words of a path's last name, less the 1 or b that tells it from its like."""
    words = name_words(name.rpartition(".")[2])
    return words[:-1] if len(words) > 1 and (len(words[-1]) == 1 or words[-1].isdecimal()) else words


def _strings(values: list[Any]) -> list[str]:
    return [value for value in leaves(values) if type(value) is str and value]


def _are_words(values: list[Any]) -> bool:
    return all(type(value) is str and not _NOT_WORDS.search(value) for value in values) and len(set(values)) > 3


def _are_sentences(texts: list[str]) -> bool:
    return _words(texts) > 4 * len(set(texts))


def _read_as_sentences(texts: list[str]) -> bool:
    """Names, addresses and titles are mostly capitals and digits, lists are full of commas, and data is in brackets."""
    some = texts[:: len(texts) // 50 + 1]
    words = [word for text in some if text[0] + text[-1] not in ("{}", "[]") for word in text[:500].split()]
    plain = sum(word[0].isalpha() and not word[0].isupper() and word[-1] not in ",;" for word in words)
    return _are_sentences(some) and 5 * plain > 2 * len(words)


def _words(texts: list[str]) -> float:
    """Estimate the words in a column's distinct values. An address or a hash is one; Chinese has no spaces."""
    starts = {text[:2000] for text in texts}
    return sum(
        len(text.split()) + (len(text.encode()) - len(text)) / 4 for text in starts if any(map(str.isalpha, text))
    )
