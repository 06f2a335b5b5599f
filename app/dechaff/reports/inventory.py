"""The record of a run on a corpus with no labels: what repeats, what was cut and what is left."""

from msgspec import Struct

from dechaff.learn.evaluation.report import Leftover, Report


class Repeats(Struct):
    copies: int
    """Documents, as imported, that copy another."""
    copies_left: int
    """The same among the remaining documents."""
    items: int
    open_items: int
    boilerplate_tokens: int
    """Of the cleaned text."""
    boilerplate_documents: int
    largest: list[Leftover]
    """A token counts for the largest item over it."""


class Inventory(Report, kw_only=True, frozen=True):
    """It has a report's keys, with nothing in those about a model."""

    repeats: Repeats
