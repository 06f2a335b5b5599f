"""Which columns hold a record's texts, where no option and no column named `text` says so.

Names and values are both weighed. A text is prose, and is not about the row, about its label, or a copy of another.
"""

import re
from collections import Counter
from collections.abc import Sequence
from itertools import islice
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
from dechaff.formats.tables.paths import is_path
from dechaff.formats.tables.words import (
    are_sentences,
    are_words,
    count_words,
    have_words,
    is_excerpt,
    is_reworked,
    read_as_sentences,
    strings,
)

_VAGUE = frozenset({"source", "target", "src", "tgt", "original", "corrected", "user", "assistant", "system"})
"""These name a part only where they hold sentences."""
_PARTS = _VAGUE | frozenset(
    {"title", "headline", "subject", "summary", "question", "answer", "query", "context", "passage", "document"}
    | {"instruction", "input", "output", "prompt", "response", "completion", "chosen", "rejected"}
    | {"premise", "hypothesis", "sentence", "claim", "evidence", "choices", "options"}
)
"""What the parts of one record are called. Such a part may be short, never vary, or repeat another."""
_OF_A_TEXT = _PARTS - {"user"} | TEXT_WORDS | {"post", "article", "page", "doc", "news", "paper", "story", "short"}
_FACTS = frozenset(
    {"id", "url", "link", "path", "file", "filename", "date", "time", "name", "names", "author", "authors", "bio"}
    | {"address", "location", "affiliation", "venue", "publisher", "license", "copyright", "agent", "tags", "keywords"}
)
_ASIDES = frozenset(
    {"meta", "metadata", "user", "author", "profile", "annotations", "predictions", "drafts", "entities", "options"}
    | {"tool", "tools", "function", "functions", "label", "labels", "category", "categories", "tags"}
)
"""Objects whose values are about the record."""
_OF_THE_LABEL = frozenset({"label", "labeler", "labeller", "class", "category", "annotator", "annotation", "rater"})
_REASONS = frozenset({"note", "notes", "remark", "remarks", "reason", "rationale", "explanation", "justification"})
_DERIVED = re.compile(r"clean|(pre)?process|normali[sz]|token|lemma|stem(s|med)|lower|parse|html|combined|formatted")
_TALLY = re.compile(r"\d ?[a-z]")
_SAID = frozenset({"content", "text", "value"})
_SPEAKERS = ("role", "from", "speaker", "sender", "author")
_MAX_SPEAKERS = 20
_STATES = 50
"""Short values that recur are states, not texts, unless there are more than this."""
_RARE = 100
"""A column that fewer than one record in so many has is no text, unless it is named as a part."""
_COMPARED = 20


def speakers_of(texts: Sequence[str], sample: Sequence[Record]) -> list[str]:
    """Return the paths that say who speaks, in the lists of turns that these texts lie in."""
    above = dict.fromkeys(text.rsplit(".", up)[0] for text in texts for up in range(text.count(".") + 1))
    found = []
    for turns in above:
        # Outside a list, a `from` or an `author` is a fact about the record.
        is_list = any(type(record.get(turns.partition(".")[0])) is list for record in sample)
        paths = (f"{turns}.{key}" for key in _SPEAKERS if is_list or key == "role")
        found += [path for path in paths if 0 < len(set(strings(column_values(sample, path)))) <= _MAX_SPEAKERS][:1]
    return found


class Prose:
    """The columns of a sample that are made of words."""

    def __init__(self, columns: dict[str, list[Any]], sample: Sequence[Record], classes: Sequence[str]) -> None:
        """`columns` have no role yet, and `classes` are or may be the label."""
        self._columns, self._sample, self._classes = columns, sample, classes
        self._names = dict.fromkeys(column_names(sample))
        common = {
            name: strings(values)
            for name, values in columns.items()
            if _RARE * len(values) >= len(sample) or name.lower() in _PARTS
        }
        self._turns = {name for name in common if name.rpartition(".")[2] in _SAID and speakers_of([name], sample)}
        self._texts = {name: texts for name, texts in common.items() if texts and self._is_prose(name, texts)}
        self._words = Counter({name: count_words(texts) for name, texts in self._texts.items()})

    def choose(self, file: str) -> list[str]:
        """Return the texts, in the order of the columns. Raises TextColumnError."""
        chosen = self._evident() or self._wordiest(file)
        most = max((self._words[name] for name in chosen), default=0)
        # A column with far more words than those is a text too, whatever it looks like or is called.
        for name, words in self._words.most_common(1):
            is_doubtful = self._is_aside(name) or self._restates_label(name)
            if words > (3 if is_doubtful else 1.5) * most and not any(self._is_copy(name, each) for each in chosen):
                is_never = is_doubtful and (self._is_nested(name) or _OF_THE_LABEL.intersection(name_words(name)))
                chosen += [] if is_never else [name]
        if not chosen and len(self._names) == 2:
            # Beside a label, the only other column is the text, though it be a few single words.
            chosen = [name for name, values in self._columns.items() if len(self._columns) == 1 and are_words(values)]
        self._check(file, chosen)
        return self._in_order(chosen)

    def beside(self, texts: Sequence[str]) -> list[str]:
        """Return the columns that would be taken with these texts, had nothing named them."""
        return self._in_order(
            [name for name in self._evident() if not any(self._is_copy(name, text) for text in texts)]
        )

    def alike(self, texts: Sequence[str]) -> list[str]:
        """Return the columns that were left out for their likeness to these texts alone, as a corrected sentence is."""
        return [
            name
            for name, own in self._texts.items()
            if name not in texts and not self._is_nested(name) and not _is_derived(name) and read_as_sentences(own)
            if any(self._is_copy(name, text) for text in texts)
        ]

    def _evident(self) -> list[str]:
        wanted = [name for name in self._texts if self._is_part(name) or read_as_sentences(self._texts[name])]
        own = [name for name in wanted if not self._is_aside(name) and not self._restates_label(name)]
        if any(name_ends_in(name, TEXT_WORDS) for name in own if not self._is_nested(name)):
            own = [name for name in own if self._is_part(name) or not self._is_nested(name)]
        kept: list[str] = []
        for name in sorted(own, key=lambda name: (_is_derived(name), -sum(map(len, self._texts[name])))):
            if not any(self._is_copy(name, other) for other in kept):
                kept.append(name)
        return kept

    def _wordiest(self, file: str) -> list[str]:
        """Return the one column with clearly the most words, where none is evidently a text."""
        own = Counter({name: words for name, words in self._words.items() if not self._is_aside(name)})
        ranked = (own or self._words).most_common(2)
        if len(ranked) == 2 and ranked[0][1] < 1.5 * ranked[1][1]:
            problem = f"the text could be “{ranked[0][0]}” or “{ranked[1][0]}”. Choose one or both with --text-column."
            raise TextColumnError(file, problem, self._sample)
        return [name for name, _ in ranked[:1]]

    def _check(self, file: str, chosen: list[str]) -> None:
        named = self._turns.union(name for name in chosen if name_ends_in(name, TEXT_WORDS))
        if not any(name in named or are_sentences(self._texts.get(name, [])) for name in chosen):
            lists = (name for name, values in self._columns.items() if list in map(type, values) and name not in chosen)
            for name, words in Counter({name: count_words(strings(self._columns[name])) for name in lists}).most_common(
                1
            ):
                if words > 3 * sum(self._words[each] for each in chosen):
                    problem = f"most of the words are in the lists under “{name}”, one to an item. Join each list"
                    raise TextColumnError(
                        file, f"{problem}, or choose another column with --text-column.", self._sample
                    )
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
            others = (_own_words(other) for other in self._columns if other != name)
            return any(each[:1] == words[:1] and each[-1] in TEXT_WORDS - {"description"} for each in others)
        if _ends_in(words, _VAGUE):
            return read_as_sentences(strings(self._columns[name]))
        return name in self._turns or (len(words) <= 3 and _ends_in(words, _PARTS | TEXT_WORDS))

    def _is_aside(self, name: str) -> bool:
        words = _own_words(name)
        above = name_words(name.rpartition(".")[0]) if self._is_nested(name) else []
        if not _ASIDES.isdisjoint(above) or not _OF_THE_LABEL.isdisjoint(words):
            return True
        last = words[-1] if words else ""
        of_another = last in ("title", "description") and not self._is_part(name)
        # A catalogue's comments count pages and figures. People's comments are a text.
        texts = self._texts.get(name, []) if last == "comments" else []
        is_tally = 2 * sum(len(text) < 200 and bool(_TALLY.search(text)) for text in texts) > len(texts)
        return last in _FACTS or of_another or is_tally or (last in _REASONS and bool(self._classes))

    def _is_prose(self, name: str, texts: list[str]) -> bool:
        """Tell whether values are varied and made of words: not a few states, and not ids, addresses or dates."""
        distinct = list(dict.fromkeys(texts))
        some = distinct[:: len(distinct) // 50 + 1]
        if not have_words(some):
            return False
        if name in self._turns:
            return True
        if list in map(type, self._columns[name]) and count_words(some) < 2 * len(some):
            return False
        if name_ends_in(name, TEXT_WORDS) and len(distinct) > 1 and count_words(some) > len(some):
            return True
        if self._is_part(name) and are_sentences(some):
            return True
        few = len(texts) > 3 and len(distinct) <= min(len(texts) / 3, _STATES)
        tags = fits_as_label(texts) and count_words(some) <= len(some)
        return not tags and not (few and (len(distinct) == 1 or not are_sentences(some)))

    def _restates_label(self, name: str) -> bool:
        """Tell whether a column is itself a class, follows from the label, or names the label as others do not."""
        if name in self._classes and not are_sentences(self._texts[name]):
            return True
        if name in self._turns or _ends_in(_own_words(name), _PARTS):
            return False
        for label in (each for each in self._classes if each != name):
            pairs = {(str(row[label]), str(row[name])) for row in self._sample if label in row and name in row}
            if 1 < len(pairs) == len(dict(pairs)) == len({text for _, text in pairs}) <= len(self._texts[name]) / 3:
                return True
            if (not self._is_part(name) or "comment" in name.lower()) and self._naming(name, label) > 0.6:
                others = (other for other in self._texts if other not in self._classes)
                if any(self._naming(other, label) < 0.3 for other in others):
                    return True
        return False

    def _naming(self, name: str, label: str) -> float:
        """Return the share of a column's values that have their row's label in them."""
        pairs = [(str(text).lower(), str(word).lower()) for text, word in self._pairs(name, label)]
        return sum(len(word) > 2 and word in text for text, word in pairs) / (len(pairs) or 1)

    def _is_copy(self, name: str, original: str) -> bool:
        """Tell whether a column is made from another. The parts of a record, and its text1 and text2, may be alike."""
        if name == original:
            return True
        words = _own_words(name)
        may_be_alike = (
            name in self._turns
            or _ends_in(words, _PARTS)
            or (words == _own_words(original) and not self._is_nested(name))
        )
        if may_be_alike and not _is_derived(name):
            return False
        pairs, alike = self._pairs(name, original), is_reworked if _is_derived(name) else is_excerpt
        unlike = (pair for pair in pairs if not alike(*pair))
        return bool(pairs) and next(islice(unlike, len(pairs) // 5, None), None) is None

    def _pairs(self, one: str, other: str) -> list[tuple[Any, Any]]:
        pairs = [(row[one], row[other]) for row in self._sample if row.get(one) and row.get(other)]
        return pairs[:: len(pairs) // _COMPARED + 1]


def _is_derived(name: str) -> bool:
    return any(map(_DERIVED.match, name_words(name)))


def _ends_in(words: list[str], wanted: frozenset[str]) -> bool:
    return any(word in wanted or word.removesuffix("s") in wanted for word in words[-1:])


def _own_words(name: str) -> list[str]:
    """Return the words of a path's last name, less the 1 or b that tells it from its like."""
    words = name_words(name.rpartition(".")[2])
    return words[:-1] if len(words) > 1 and (len(words[-1]) == 1 or words[-1].isdecimal()) else words
