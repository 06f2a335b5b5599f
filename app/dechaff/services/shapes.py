"""What the review services answer with. `dataclasses.asdict` of each is its JSON."""

from collections.abc import Sequence
from dataclasses import dataclass

from dechaff.cleaning.effect import Effect

ORDERS = ("longest", "frequent", "gain", "leak")
MATCHES = ("words", "line-start", "line-end", "line", "exact", "regex")
ASKED = ("random", "chosen", "suspect", "free")
"""How a document came to be labelled: drawn, chosen by the model, doubted by it, or looked up by a person."""
TOKENIZERS = ("standard", "thesis")
COMMAND_LINE = "command line"
"""Stands for the user where a command made a decision or a run."""


def in_words(action: str, labels: Sequence[str] | None) -> str:
    """Say what a decision or an opinion was."""
    return action if labels is None else f"label {' + '.join(labels)}" if labels else "no label"


@dataclass(frozen=True)
class Status:
    documents: int
    documents_removed: int
    tokens: int
    tokens_removed: int
    labels: dict[str, int]
    items: int
    open_items: int
    decisions: int


@dataclass(frozen=True)
class Item:
    """Counts are over the remaining documents."""

    id: int
    kind: str
    text: str
    length: int
    occurrences: int
    documents: int
    gain: int | None
    """Its tokens that no decision has been over, less in very long documents. None for a passage that is no item."""
    labels: dict[str, int]
    """How many of its documents have each label."""
    extents: list[str]
    """Those that make sense for it, the likeliest first."""
    description: str | None
    """For a pattern or a region: what it is, in words."""
    fields: dict[str, int]
    """Where records have several texts: how often it stands under each field's name or speaker, commonest first."""


@dataclass(frozen=True)
class Choice:
    """Names an item, or any passage: by its text, or by the tokens of one occurrence, which then comes first."""

    item: int | None = None
    text: str | None = None
    tokens: tuple[int, int] | None = None
    """Tokens are numbered through the whole corpus, and keep their numbers when documents are added."""
    extent: str | None = None
    """None is the one that the item's occurrences have: for a passage, just itself."""
    match: str | None = None
    """How `text` is read: one of `MATCHES`. None is `words`."""


@dataclass(frozen=True)
class Filter:
    kind: str | None = None
    contains: str | None = None
    label: str | None = None
    """The label that the item most points to."""
    min_length: int | None = None
    min_count: int | None = None


@dataclass(frozen=True)
class Offer:
    """The answer to "what next?". With no item, `retry_after` is the seconds until another's lease lapses, if any."""

    item: Item | None
    retry_after: int | None = None
    skipped: int = 0
    """With no item: how many open ones this annotator's skips hide."""


@dataclass(frozen=True)
class Occurrence:
    document: str
    start: int
    end: int
    text: str
    field: str | None
    """Where records have several texts. The offsets then count through them all, with two line breaks between."""


@dataclass(frozen=True)
class Piece:
    """A stretch of text as written."""

    text: str
    cut: bool = False
    decision: int | None = None
    """On a document's page, the decision that cut it."""
    omitted: int = 0
    """If not 0, this piece has no text and stands for that many tokens left out of a very long passage."""
    field: str | None = None
    """If given, this piece has no text and says that a field of this name begins."""


@dataclass(frozen=True)
class Excerpt:
    """One occurrence in its document."""

    document: str
    labels: list[str]
    before: list[Piece]
    passage: list[Piece]
    after: list[Piece]
    starts_document: bool
    """Whether `before` reaches back to the document's start."""
    ends_document: bool
    field: str | None


@dataclass(frozen=True)
class Loss:
    """A document under a cut, shown by its longest occurrence."""

    excerpt: Excerpt
    share: float
    """What it would lose of the tokens that it has left."""


@dataclass(frozen=True)
class Share:
    """Of the `total` remaining documents with this label, `documents` hold the item."""

    label: str
    documents: int
    total: int


@dataclass(frozen=True)
class Context:
    """All that the review page shows of an item."""

    item: Item
    passage: list[Piece]
    excerpts: list[Excerpt]
    """Unlike each other. The second is the least usual of those unlike the first, and so the most doubtful."""
    hardest_hit: list[Loss]
    """Before a far-reaching cut: the documents that `noise` would take the greatest share of."""
    spread: list[Share]
    effects: dict[str, Effect]
    """By action: `noise`, `remove` and `keep-one`."""
    tokens: tuple[int, int]
    """The span of the occurrence in the first excerpt, for a `Choice` that shortens or extends it."""
    within: tuple[int, int]
    """The span of that occurrence's field, which is its document if that has only one."""
    whole_fields: int
    """Where records have several texts: how many of them `noise` would take whole."""
    extent: str
    description: str | None
    """The item's."""
    applying: dict[int, str]
    """For a passage that was looked up: the active decisions that already cut it or remove all its documents."""


@dataclass(frozen=True)
class Receipt:
    id: int
    created: bool
    """False if this key had been sent before."""
    count: int = 1
    """How many decisions were made; `id` is the first."""
    effect: Effect | None = None
    """What they did to the cleaned corpus, if they were made just now."""
    message: str = "This was saved before."


@dataclass(frozen=True)
class Preview:
    """What a batch would do, were it decided now."""

    count: int
    effect: Effect
    message: str


@dataclass(frozen=True)
class Decision:
    id: int
    action: str
    text: str
    user: str
    active: bool
    user_id: int | None
    created_at: float
    kind: str
    item: int
    length: int
    keeper: str | None
    """For `keep-one`: the id of the document kept."""
    others: list[str]
    """For `keep-one`: the ids of the first of the other documents."""
    others_total: int
    batch: int | None
    """If it was made in one go with others, the id of the first of them."""
    state: str
    """`active`, `undone`, `disputed` or `overruled`."""
    extent: str
    about: int | None
    """For `spare`, the decision that a document is spared from; for a second opinion, the first."""
    document: str | None
    labels: list[str] | None
    asked: str | None
    """For `label`: the document's id, the labels given, and one of `ASKED`. Its `text` is the document's opening."""
    changed_by: str | None = None
    changed_at: float | None = None
    """Who last undid, redid or overruled it, and when."""
    settled: bool = False
    """Whether an admin has settled a conflict over it, so that only an admin can change it."""
    renames: dict[str, str | None] | None = None
    """For `rename`: each label's new name, or None if it is dropped."""


@dataclass(frozen=True)
class Cut:
    """What one decision cuts from one document."""

    decision: int
    tokens: int
    opening: str
    first_token: int
    part: int
    """The part of the document in which it begins."""


@dataclass(frozen=True)
class DocumentView:
    """A document with what cleaning does to it. `pieces` and `spans` are those of one part of a long one."""

    id: str
    labels: list[str]
    """Those given, else those imported; as they are called now."""
    imported_labels: list[str]
    labelled_by: int | None
    """The decision that gave it its labels."""
    columns: dict[str, object]
    pieces: list[Piece]
    tokens: int
    tokens_cut: int
    removed_by: list[int]
    """The decisions that remove it; empty if it remains."""
    cuts: list[Cut]
    spared: dict[int, int]
    """For each `spare` of this document, the decision that it is spared from."""
    first_token: int
    spans: list[tuple[int, int]]
    """Where each token from `first_token` on stands in the text of the pieces."""
    source: str | None
    previous: str | None
    next: str | None


@dataclass(frozen=True)
class DocumentRow:
    id: str
    labels: list[str]
    opening: str
    tokens: int
    tokens_cut: int
    removed: bool
