"""Punctuation that a repeat picks up from its neighbours, such as the full stop of the sentence before a footer."""

from collections.abc import Callable
from unicodedata import category

from dechaff.text.tokenized import Tokenized

_ENDS_CLAUSE = ".,;:!?…。．，、；：！？؟،؛।"


def without_stray_punctuation(text: Tokenized, start: int, stop: int) -> tuple[int, int]:
    """Drop the marks that close the text before a span or open the text after it; failing those, any that lead it.

    So `. -- Sent by (` becomes `-- Sent by`, and then `Sent by`. One token always stays.
    """

    def without(leading: Callable[[str], bool]) -> tuple[int, int]:
        first, last = start, stop - 1
        while first < last and leading(text.words[text.tokens[first]]):
            first += 1
        while first < last and category(text.words[text.tokens[last]][0]) in ("Ps", "Pi"):
            last -= 1
        return first, last + 1

    trimmed = without(lambda word: word[0] in _ENDS_CLAUSE or category(word[0]) in ("Pe", "Pf"))
    return trimmed if trimmed != (start, stop) else without(lambda word: not any(map(str.isalnum, word)))
