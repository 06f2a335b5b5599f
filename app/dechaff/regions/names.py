"""What the nodes of a page are called, in layouts and selectors."""

HEADLINE, PROSE, LINKS, SHORT = LINE_KINDS = "(headline)", "(prose)", "(links)", "(short)"

Path = tuple[str, ...]
"""The names of a node's nearest ancestors, and last its own."""


def is_named(name: str) -> bool:
    """Whether the page's author gave the element an id or a class."""
    return "." in name or "#" in name
