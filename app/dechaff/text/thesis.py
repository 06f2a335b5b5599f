"""The `thesis` tokeniser, made for English film reviews: it drops explicit ratings and keeps signs of feeling.

Rows of stars, grades such as `B+`, and words outside ASCII give no token. `*really*` is `<em> really </em>`. A word
keeps one hyphen, as in `anti-hero`, but `well-to-do` is three words. A run of `?` and `!` counts as its first two.
"""

import re

TAGS = ("b", "i", "p", "pre", "a", "br", "hr")
"""The tags of simplified HTML. Each is a token."""

# One character for one, so that offsets stay those of the text as written. The controls are what the same
# characters become when Windows-1252 is read as Latin-1.
_TRANSLATIONS = {"\xa0": " ", "\x85": "\n", **dict.fromkeys("‘’\x91\x92", "'"), **dict.fromkeys("“”\x93\x94", '"')}

_TAG = rf"</?(?i:{'|'.join(TAGS)})(?: ?/)?>"
_PART = r"[A-Za-z0-9]++(?:(?:'|\*++)[A-Za-z0-9]++)*+"  # don't, f**k
_END = r"(?![A-Za-z0-9])"

# Linear time: no repetition gives back what it took, and a rule that can fail late either has a bounded length or
# starts only where a run starts. The rules are tried in order, and each is one group, so `lastgroup` names it.
_RULES = {
    # Most tokens: nothing follows the letters that could make them part of something longer.
    "plain": r"(?![B-E]\b)[A-Za-z]++(?=[.,;:!?)\"]?\s)|[,.;:()\"]",
    "tag": _TAG,
    "url": r"(?i:(?:https?|ftp)://|www\.)(?:[.,;:!?')\]]*+[^\s<>\".,;:!?')\]]++)++",
    "email": r"(?<![\w.+%-])[\w.+%-]{1,64}+@[A-Za-z0-9-]{1,63}+(?:\.[A-Za-z0-9-]{1,63}+)++",
    "rating": rf"[A-E][+-]{_END}|[B-E](?![A-Za-z0-9]|['*-][A-Za-z0-9])",
    "number": r"[0-9]++(?:\.[0-9]++)?+(?![A-Za-z]|['-][A-Za-z])",
    "emphasis": r"\*[A-Za-z]++(?:['-][A-Za-z]++)?+\*(?![*A-Za-z0-9])",
    "words": rf"{_PART}(?:-{_PART})*+",
    "stars": r"\*++",
    "feeling": r"[?!]++",
    "copyright": "©",
    "mark": r"[!-~]",
}
_TOKEN = re.compile(
    r"\s*+(?:" + "|".join(f"(?P<{name}>{rule})" for name, rule in _RULES.items()) + r"|\S|\Z)", re.ASCII
)
_PLACEHOLDERS = {"url": "<url/>", "email": "<email/>", "number": "<number/>", "copyright": "<copyright/>"}
_NOT_ASCII_WORD = re.compile(r"(?<![^\s<>])[^\s<>\x80-\U0010ffff]*+(?:©[^\s<>\x80-\U0010ffff]*+)*+[^\0-\x7f][^\s<>]*+")


def scan(text: str) -> tuple[list[str], list[int], list[int]]:
    """Return the tokens' normalised words, their starts and their ends, in code points of `text`.

    >>> scan("B+ I *really* don't know?!")[0]
    ['i', '<em>', 'really', '</em>', "don't", 'know', '?!']
    """
    words: list[str] = []
    starts: list[int] = []
    ends: list[int] = []
    for match in _TOKEN.finditer(text if text.isascii() else _as_ascii(text)):
        rule = match.lastgroup
        if rule == "plain":
            words.append(match[1].lower())
            starts.append(match.start(1))
            ends.append(match.end())
        elif rule is not None:
            start = match.start(rule)
            for word, length in _pieces(rule, match[rule].lower()):
                if word:
                    words.append(word)
                    starts.append(start)
                    ends.append(start + length)
                start += length
    return words, starts, ends


def _as_ascii(text: str) -> str:
    """Translate the usual wide characters, and blank every word that still has one (© aside). Keeps the length."""
    for wide, narrow in _TRANSLATIONS.items():
        text = text.replace(wide, narrow)
    return _NOT_ASCII_WORD.sub(lambda word: " " * len(word[0]), text)


def _pieces(rule: str, matched: str) -> list[tuple[str, int]]:
    """Split a match into (word, length in the text). A piece with no word is dropped."""
    length = len(matched)
    if rule in _PLACEHOLDERS:
        return [(_PLACEHOLDERS[rule], length)]
    if rule in ("rating", "stars"):
        return []
    if rule == "emphasis":
        return [("<em>", 1), (matched[1:-1], length - 2), ("</em>", 1)]
    if rule == "feeling":
        return [(matched[:2], length)]
    if rule == "tag":
        return [(matched.rstrip(" />") + ">", length)]
    if rule == "words" and (matched.count("-") > 1 or matched.isdigit()):
        parts = [(_PLACEHOLDERS["number"] if part.isdigit() else part, len(part)) for part in matched.split("-")]
        return [piece for part in parts for piece in (part, ("", 1))]
    return [(matched, length)]
