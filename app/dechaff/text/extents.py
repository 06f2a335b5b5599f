"""How far a decision reaches from each occurrence. Light to import: `structure` does the reaching."""

from typing import NamedTuple


class Extent(NamedTuple):
    back: str | None
    on: str | None
    """The units of a `Structure` to whose start, and to whose end, it reaches. None stays with the occurrence."""
    name: str
    """For a button."""
    phrase: str
    """To follow an item's name."""

    @property
    def is_far(self) -> bool:
        """Whether it can take most of a document."""
        return "documents" in (self.back, self.on)


EXTENTS = {
    "passage": Extent(None, None, "Just this", ""),
    "sentence": Extent("sentences", "sentences", "Sentence", "with its sentence"),
    "line": Extent(None, "lines", "To end of line", "to the end of its line"),
    "whole-line": Extent("lines", "whole_lines", "Whole line", "with its whole line"),
    "paragraph": Extent("paragraphs", "paragraphs", "Paragraph", "with its paragraph"),
    "document": Extent(None, "documents", "To end of text", "to the end of its text"),
    "from-paragraph": Extent("paragraphs", "documents", "Paragraph to end", "from its paragraph to the text's end"),
    "from-start": Extent("documents", None, "From start", "from the start of its text"),
}
