"""One turn of review: an item in its documents, with the help that may be offered on it."""

from dataclasses import dataclass

from dechaff.services.context import context
from dechaff.services.instance import Instance
from dechaff.services.shapes import Choice, Context
from dechaff.services.suggestions import Suggestion, suggest
from dechaff.services.view import viewing
from dechaff.text.trimming import without_stray_punctuation


@dataclass(frozen=True)
class Turn:
    context: Context
    trimmed: tuple[int, int] | None
    """The passage's tokens less its stray punctuation, if it has any."""
    suggestion: Suggestion | None


def turn(instance: Instance, corpus: str, choice: Choice) -> Turn:
    found = context(instance, corpus, choice)
    with viewing(instance, corpus) as (view, _):
        trimmed = without_stray_punctuation(view.text, *found.tokens) if found.item.kind == "passage" else found.tokens
    suggestion = None if choice.item is None else suggest(instance, corpus, choice.item)
    return Turn(found, None if trimmed == found.tokens else trimmed, suggestion)
