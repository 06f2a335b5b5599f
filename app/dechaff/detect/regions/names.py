"""What the nodes of a page are called, in layouts and selectors."""

import re
from hashlib import sha256

HEADLINE, PROSE, LINKS, SHORT = LINE_KINDS = "(headline)", "(prose)", "(links)", "(short)"
FIRST_LINE, LAST_LINE = END_LINES = "(first):", "(last):"
"""With a few words after it, the name of a node that spans the page and says how its text begins or ends."""

Path = tuple[str, ...]
"""The names of a node's nearest ancestors, and last its own."""

_QUALIFIER = re.compile(r"[.#\[].*")


def is_named(name: str) -> bool:
    """Whether the page's author gave the element an id or a class."""
    return "." in name or "#" in name


def is_telling(name: str) -> bool:
    """Whether it says more than a tag."""
    return is_named(name) or "[" in name


def hashed(name: str) -> str:
    """Return a name that matches what this one does, and holds no words of the page's text."""
    return f"(hash):{sha256(name.encode()).hexdigest()[:16]}" if name.startswith(END_LINES) else name


def wildcard(name: str) -> str:
    """Return the name that stands for any element with this one's tag."""
    return _QUALIFIER.sub("", name) + "?"


def is_wildcard(name: str) -> bool:
    return name.endswith("?")
