"""What mail and the web write into plain text: entities, `<br>` and quote marks. A passage matches in spite of them."""

import re
from dataclasses import dataclass
from functools import cached_property, lru_cache
from html import unescape
from html.entities import html5

import numpy as np

from dechaff.util.arrays import Ints, join, locate
from dechaff.util.bitmap import Bitmap

BREAK, FIXED_SPACE, QUOTES = "<br>", "&nbsp;", (">", ">>")
WORDS = (BREAK, FIXED_SPACE, *QUOTES)
"""The words that a token of markup can count as."""
STAND_INS = {"\ufdd0": BREAK, "\ufdd1": FIXED_SPACE}
"""Unicode keeps these characters for a program's own use. They are scanned as punctuation is."""

_BR = r"[bB][rR] ?/?"
_TAG = re.compile(rf"<{_BR}>(?:<{_BR}>)*")
_ENTITY = re.compile(rf"&(?:amp;){{0,3}}(?:lt;{_BR}&gt|#[0-9]{{1,7}}|#[xX][0-9a-fA-F]{{1,6}}|[a-zA-Z0-9]{{2,31}});")


@lru_cache(4096)
def _character(written: str) -> str:
    """Text that was escaped twice, as `&amp;quot;` was, is read as if once. An unknown name stays as it is."""
    if written.endswith((">", "&gt;")) and written != "&gt;":
        return "\ufdd0"
    name = written[:-1].rpartition(";")[2].removeprefix("&") + ";"
    character = unescape(f"&{name}") if name[0] == "#" else html5.get(name, "")
    if len(character) != 1:
        return written
    return "\ufdd1" if character == "\xa0" else character


def decode(text: str) -> tuple[str, Ints, Ints]:
    """Put one character for each entity and run of `<br>`. Return the text, their places, and the lengths lost."""
    pieces, places, losses, done, lost = [], [], [], 0, 0
    for start, end in sorted(match.span() for each in (_TAG, _ENTITY) for match in each.finditer(text)):
        if len(character := _character(text[start:end])) > 1 and text.startswith("&amp;", start):
            character, end = "&", start + len("&amp;")  # As in `R&amp;D;`.
        if len(character) == 1:
            pieces += [text[done:start], character]
            places.append(start - lost)
            losses.append(end - start - 1)
            done, lost = end, lost + losses[-1]
    return "".join([*pieces, text[done:]]), np.array(places, np.int64), np.array(losses, np.int64)


def find_markup(tokens: Ints, lines: Ints, numbers: dict[str, int]) -> Ints:
    """Return the tokens of markup, given the numbers of words. A `>` is such only where it opens a line."""
    found = [np.flatnonzero(tokens == numbers[word]) for word in WORDS if word in numbers]
    if not len(at := np.sort(join(found))):
        return at
    is_break, is_space = (tokens[at] == numbers.get(word, -1) for word in (BREAK, FIXED_SPACE))
    opens = is_break | (lines[locate(lines, at, "right") - 1] == at)
    latest = np.maximum.accumulate(np.where(opens | (np.diff(at, prepend=-1) > 1), np.arange(len(at)), 0))
    return at[opens[latest] | is_space]


@dataclass(frozen=True)
class Markup:
    """The tokens that passages skip. The others are *bare*, and a passage's length counts only those."""

    positions: Ints
    lines: Ints
    """The first token of each line, and then the number of tokens."""

    @cached_property
    def bitmap(self) -> Bitmap:
        return Bitmap.empty(self.lines[-1]).united(self.positions, self.positions + 1)

    @cached_property
    def _bare_before(self) -> Ints:
        return (self.positions - np.arange(len(self.positions))).astype(np.int32)

    def bare(self, positions: Ints) -> Ints:
        """Count the bare tokens before each position."""
        if not len(self.positions):
            return positions
        return positions - self.bitmap.rank(positions).astype(positions.dtype)

    def position(self, bare: Ints) -> Ints:
        """Return where the bare tokens with these numbers stand."""
        if not len(self.positions):
            return bare
        return bare + locate(self._bare_before, bare, "right").astype(bare.dtype)

    def stops(self, starts: Ints, lengths: Ints | int) -> Ints:
        """Return where passages stop, given their first token. A token of markup is a passage only by itself."""
        stops = (starts + lengths).astype(np.int32)
        if len(self.positions):
            some = np.flatnonzero(self.bitmap.count(starts, stops) * np.greater(lengths, 1))
            stops[some] = self.position(self.bare(starts[some]) + (stops[some] - starts[some]) - 1) + 1
        return stops

    def follow(self, starts: Ints) -> Ints:
        """Return the indices of the starts that come straight after markup."""
        return np.flatnonzero(self.bitmap.holds(np.maximum(starts - 1, 0))) if len(self.positions) else join([])

    def spans(self, starts: Ints, lengths: Ints | int) -> tuple[Ints, Ints]:
        """Return what passages take. One of whole lines takes the quote marks of its first line too."""
        stops = self.stops(starts, lengths)
        if len(some := self.follow(starts)):
            firsts, ends = self.lines[locate(self.lines, starts[some], "right") - 1], stops[some]
            whole = (self.bare(firsts) == self.bare(starts[some])) & (self.lines[locate(self.lines, ends)] == ends)
            starts = starts.copy()
            starts[some[whole]] = firsts[whole]
        return starts, stops

    def added_to(self, tokens: Bitmap) -> Bitmap:
        return tokens | self.bitmap if len(self.positions) else tokens


NO_MARKUP = Markup(np.zeros(0, np.int32), np.zeros(1, np.int32))
