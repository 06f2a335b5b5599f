"""What a person wrote to match characters, and not tokens. It is never an item of the queue.

Its selector is `exact: TEXT` or `regex: EXPRESSION`. In a saved model the first becomes `hashed: LENGTH HASH`.
"""

import math
import re
import time
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property, lru_cache, partial
from itertools import chain, pairwise
from typing import Any

import numpy as np

from dechaff.cleaning.kinds.base import ItemKind, Searchable, Spans
from dechaff.errors import InputError
from dechaff.text.extents import EXTENTS
from dechaff.text.hashing import SpanHasher, code_points, hash_words
from dechaff.text.spans import field_reader
from dechaff.util.arrays import Ints, batches, join, locate, merge_spans, offsets

LONGEST = 1000
"""In characters."""
MAX_INSTRUCTIONS = 20_000
"""The size of RE2's program, which bounds its work on each character."""
SECONDS, SECONDS_PER_TOKEN = 10, 1e-6
"""The processor time that a new expression may take on a corpus."""

_BATCH_TOKENS = 1 << 16
_HASHED = re.compile(r"([1-9][0-9]{0,3}) ([0-9a-f]{16})")


class _Batch:
    """Fields laid end to end, with `\\n` for every line break, and where their tokens then stand."""

    def __init__(self, corpus: Searchable, first: int, last: int) -> None:
        written, located = field_reader(corpus.text, corpus.read)(list(range(first, last))), corpus.text.by_field
        self.texts = [text.replace("\r\n", "\n").replace("\r", "\n") for text in written]
        self.origins, self.first_token = _origins(self.texts), int(located.bounds[first])
        tokens = slice(self.first_token, located.bounds[last])
        shifts = _origins(written)[:-1] - (corpus.text.fields.starts[first:last] if corpus.text.fields else 0)
        origin = np.repeat(shifts, np.diff(located.bounds[first : last + 1]))
        self.starts, self.ends = located.starts[tokens] + origin, located.ends[tokens] + origin
        if any("\r\n" in text for text in written):
            dropped = np.array([found.start() for found in re.finditer("\r\n", " ".join(written))])
            self.starts, self.ends = (edges - locate(dropped, edges) for edges in (self.starts, self.ends))

    @cached_property
    def hasher(self) -> SpanHasher:
        return SpanHasher(code_points(" ".join(self.texts)))


def _origins(texts: Sequence[str]) -> Ints:
    return offsets(np.array([len(text) + 1 for text in texts], np.int64))


@dataclass(frozen=True)
class _Exact:
    """It is compared by its hash, so that a saved model need not hold it."""

    length: int
    hash: int
    description: str

    def find(self, batch: _Batch, deadline: float) -> tuple[Ints, Ints]:
        """It begins and ends with whole tokens, in one field."""
        ends = batch.starts + self.length
        starts = np.flatnonzero(ends < batch.origins[locate(batch.origins, batch.starts, "right")])
        starts = starts[batch.hasher.spans(batch.starts[starts], ends[starts]) == np.uint64(self.hash)]
        lasts = locate(batch.ends, ends[starts])
        whole = batch.ends.take(lasts, mode="clip") == ends[starts]
        return starts[whole], lasts[whole] + 1


@dataclass(frozen=True)
class _Regex:
    compiled: Any
    description: str

    def find(self, batch: _Batch, deadline: float) -> tuple[Ints, Ints]:
        """A match takes every token that it touches."""
        starts, ends = np.fromiter(chain.from_iterable(self._spans(batch, deadline)), np.int64).reshape(-1, 2).T
        firsts, stops = locate(batch.ends, starts, "right"), locate(batch.starts, ends)
        touches = (starts < ends) & (firsts < stops)
        return firsts[touches], stops[touches]

    def _spans(self, batch: _Batch, deadline: float) -> Iterator[tuple[int, int]]:
        for origin, text in zip(batch.origins.tolist(), batch.texts, strict=False):
            # Half a surrogate pair, which a program may give a `Cleaner`, has no UTF-8.
            for found in self.compiled.finditer(text.encode(errors="replace").decode()):
                # One search is linear, but `a.*b|a` reads on to the end of the line for each of its matches.
                _check(deadline)
                yield origin + found.start(), origin + found.end()
            _check(deadline)


def _check(deadline: float) -> None:
    if deadline < math.inf and time.thread_time() > deadline:
        raise InputError("That expression takes too long on this corpus. Make it match less often, or repeat less.")


def _compile(expression: str) -> Any:
    import re2

    options = re2.Options()
    options.log_errors, options.never_capture = False, True
    try:
        # As typed first, so that an error quotes only what was typed.
        re2.compile(expression, options)
        compiled = re2.compile(f"(?m){expression}", options)
    except re2.error as error:
        cause = error.args[0].decode(errors="replace")
        raise InputError(f"That is not a regular expression in RE2's syntax: {cause}") from None
    except UnicodeError:
        raise InputError("The expression is not valid Unicode.") from None
    if compiled.programsize > MAX_INSTRUCTIONS:
        raise InputError("That expression is too large. Use smaller counts in braces, or + in their place.")
    if compiled.search(""):
        raise InputError("That expression matches even an empty text. Make it need a character, as with + for *.")
    return compiled


@lru_cache(128)
def _parse(selector: str) -> _Exact | _Regex:
    form, _, text = selector.partition(": ")
    if form == "hashed" and (hashed := _HASHED.fullmatch(text)):
        return _Exact(int(hashed[1]), int(hashed[2], 16), "Text that is known by its hash")
    if form not in ("exact", "regex"):
        raise InputError("An expression starts with 'exact: ' or 'regex: '.")
    if not text.strip() or len(text) > LONGEST:
        raise InputError(f"An exact text or a regular expression has from 1 to {LONGEST:,} characters.")
    if form == "regex":
        return _Regex(_compile(text), f"Text that matches “{text}”")
    text = text.strip().replace("\r\n", "\n").replace("\r", "\n")
    return _Exact(len(text), int(hash_words([text])[0]), f"Text that is exactly “{text}”")


class Expression(ItemKind):
    name, plural = "expression", "expressions"
    listed, extents, repeats_exactly, unites = False, tuple(EXTENTS), False, True

    def matcher(self, selectors: Sequence[str]) -> Callable[[Searchable], Spans]:
        return partial(_match, [_parse(selector) for selector in selectors])

    def match(self, selectors: Sequence[str], corpus: Searchable) -> Spans:
        return _match_once(selectors, corpus)

    def try_out(self, selector: str, corpus: Searchable) -> Spans:
        allowed = SECONDS + SECONDS_PER_TOKEN * len(corpus.text.tokens)
        return _match_once([selector], corpus, time.thread_time() + allowed)

    def describe(self, selector: str) -> str:
        return _parse(selector).description

    def hashed(self, selectors: Sequence[str]) -> list[str]:
        """No hash can stand for a regular expression, so that stays as it was written."""
        parsed = zip(selectors, map(_parse, selectors), strict=True)
        return [f"hashed: {one.length} {one.hash:016x}" if isinstance(one, _Exact) else own for own, one in parsed]


def _match_once(selectors: Sequence[str], corpus: Searchable, deadline: float = math.inf) -> Spans:
    """Or every process would read the whole corpus again before it could show anyone an item."""
    found = {selector: corpus.cache.get(ascii(selector), tuple[np.ndarray, np.ndarray]) for selector in selectors}
    if new := [selector for selector, spans in found.items() if spans is None]:
        which, starts, stops = _match([_parse(selector) for selector in new], corpus, deadline)
        for selector, edges in zip(new, pairwise(locate(which, np.arange(len(new) + 1))), strict=True):
            found[selector] = starts[slice(*edges)], stops[slice(*edges)]
            corpus.cache.put(ascii(selector), found[selector])
    return _in_one([[spans] for selector in selectors if (spans := found[selector])])


def _match(expressions: Sequence[_Exact | _Regex], corpus: Searchable, deadline: float = math.inf) -> Spans:
    found: list[list[tuple[Ints, Ints]]] = [[] for _ in expressions]
    for first, last in batches(corpus.text.by_field.bounds, _BATCH_TOKENS):
        batch = _Batch(corpus, first, last)
        for own, expression in zip(found, expressions, strict=True):
            starts, stops = merge_spans(*expression.find(batch, deadline))
            own.append(((starts + batch.first_token).astype(np.int32), (stops + batch.first_token).astype(np.int32)))
    return _in_one(found)


def _in_one(found: list[list[tuple[Ints, Ints]]]) -> Spans:
    which = np.repeat(np.arange(len(found)), [sum(len(starts) for starts, _ in own) for own in found])
    return which, join([starts for starts, _ in chain(*found)]), join([stops for _, stops in chain(*found)])


KIND = Expression()
