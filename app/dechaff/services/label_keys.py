"""The key that gives each label. Hands learn keys, so a label keeps its key from one visit to the next."""

import re
from collections.abc import Iterable

from dechaff.services.labelling import imported_labels, known_labels
from dechaff.services.view import View
from dechaff.text.standard import fold

LETTERS = "abcdefhijklnopqrtvwxyz"
"""G, M, S and U belong to the page."""
KEYS = "1234567890" + LETTERS

Keyed = list[tuple[str, str | None]]
"""Labels in the order of their buttons, each with its key if it has one."""


def deal_keys(names: Iterable[str]) -> dict[str, str]:
    """Give each name the first free key. A name that is one digit takes that digit, and no other number gets one."""
    holders: dict[str, str] = {}
    for name in dict.fromkeys(names):
        waiting: str | None = name
        if re.fullmatch("[0-9]", name):
            waiting, holders[name] = holders.get(name), name
        if waiting is not None and len(holders) < len(KEYS):
            usable = LETTERS if re.fullmatch(r"[-+\N{MINUS SIGN}]?[\d.,]+", waiting) else KEYS
            if free := next((key for key in usable if key not in holders), None):
                holders[free] = waiting
    return {name: key for key, name in holders.items()}


def keyed_labels(view: View) -> Keyed:
    """A label that no document has any more is not offered, but its key is kept for it."""
    keys = deal_keys(map(fold, [*imported_labels(view), *view.given.ever_used()]))

    def place(label: tuple[str, str | None]) -> int:
        name, key = label
        return -1 if name == "0" else len(KEYS) if key is None else KEYS.index(key)

    return sorted(((name, keys.get(fold(name))) for name in known_labels(view)), key=place)
