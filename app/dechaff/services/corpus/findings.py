"""What dechaff found in a corpus and nobody has decided yet, in a few sentences."""

from copy import copy
from dataclasses import dataclass
from weakref import WeakKeyDictionary

from dechaff.cleaning.queue.shares import Share, shares_of
from dechaff.services.instance import Instance
from dechaff.services.review.targets import of_item
from dechaff.services.view.session import viewing
from dechaff.services.view.view import View
from dechaff.util.plural import counted

LEAST_SHARE = 0.001
"""Of the text, for a sort of boilerplate to be worth a line."""
_EXAMPLE = 100
_SUBJECTS = {
    "headers": "Headers",
    "quotes": "Quotes",
    "regions": "Menus, sidebars and footers",
    "endings": "Signatures, forwards and other endings",
    "patterns": "Lines that follow a pattern",
    "passages": "Repeated passages",
}


@dataclass(frozen=True)
class Finding:
    topic: str
    sentence: str
    documents: int
    """Those that hold such text. Of copies, those that could go."""
    tokens: int | None = None
    """Only boilerplate has them, and no token counts for two findings."""
    item: int | None = None
    """The one to decide first."""
    example: str = ""
    """That item's description, or how its text begins."""


_latest: WeakKeyDictionary[View, tuple[int, list[Finding]]] = WeakKeyDictionary()


def findings(instance: Instance, corpus: str) -> list[Finding]:
    """Return the sorts of boilerplate, the largest first, and then the copies. Labels play no part."""
    # Annotators wait for the view, so it is held only to copy from.
    with viewing(instance, corpus) as (view, _):
        if (known := _latest.get(view)) and known[0] == view.changes:
            return known[1]
        changes, is_open, coverage = view.changes, view.open(), copy(view.coverage)
        groups = view.items.of_kind("copies")
        spare = (view.items.tallies.counts[groups] - 1) * is_open[groups]
    shares = shares_of(view.items, is_open, coverage, view.searchable.structure)
    found = [_boilerplate(view, share) for share in shares if share.tokens >= LEAST_SHARE * len(view.text.tokens)]
    if copies := int(spare.sum()):
        first = groups.start + int(spare.argmax())
        sentence = f"{counted(copies, 'document')} {'is a copy of another' if copies == 1 else 'are copies of others'}."
        found.append(Finding("copies", sentence, copies, None, int(view.items.ids[first]), _example(view, first)))
    _latest[view] = changes, found
    return found


def _boilerplate(view: View, share: Share) -> Finding:
    part, documents = share.tokens / len(view.text.tokens), counted(share.documents, "document")
    sentence = f"{_SUBJECTS[share.sort]} are {part:.1%} of the text, in {documents}."
    item = int(view.items.ids[share.leader])
    return Finding(share.sort, sentence, share.documents, share.tokens, item, _example(view, share.leader))


def _example(view: View, item_index: int) -> str:
    items, text = view.items, view.text
    if description := of_item(view, item_index).description(view):
        return description
    starts, stops = items.spans(item_index)
    (document,) = view.searchable.read(view.documents_at(starts[:1]).tolist())
    opening = " ".join(document[text.starts[starts[0]] : text.ends[stops[0] - 1]][: 4 * _EXAMPLE].split())
    return f"“{opening[:_EXAMPLE]}{'…' * (len(opening) > _EXAMPLE)}”"
