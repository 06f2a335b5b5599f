"""The kinds of item. Each is a module of its name here, and a card of its name in `templates/review`."""

from functools import cache
from importlib import import_module
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from dechaff.cleaning.kinds.base import ItemKind


KINDS = ("passage", "copies", "region", "pattern")
RULE_KINDS = (*KINDS, "expression")
"""With the one that people write, which has no items and no card."""


@cache
def kind_named(name: str) -> "ItemKind":
    """A kind is loaded at first need, so that a command can list their names and still start at once."""
    return import_module(f"{__name__}.{name}").KIND


def listed_kinds() -> list["ItemKind"]:
    """Return those whose items are found by `detect`, and stored with all their occurrences."""
    return [kind for kind in map(kind_named, KINDS) if kind.listed]
