"""A rule, a set of them, and the ruling that one makes on a corpus."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, field, replace

import numpy as np

from dechaff.cleaning.actions import Action
from dechaff.cleaning.kinds import kind_named
from dechaff.cleaning.kinds.base import ItemKind
from dechaff.formats.options import Choices, ReadOptions
from dechaff.formats.summary import Origin
from dechaff.util.arrays import Ints

FIXED, SUGGESTED, CHOSEN = MODES = "fixed", "suggested", "chosen"
"""A `chosen` keeper takes over from the earlier keepers among its members; a `suggested` one leaves them alone.

A `fixed` keeper, as in a rules file or a decision of version 0.2, is never replaced. All such are settled first.
"""


@dataclass(frozen=True)
class Rule:
    """A decision stated without reference to a corpus."""

    action: Action
    kind: str
    selector: str = ""
    """A rule that names documents has none, so that a rules file does not give their text away."""
    text: str = ""
    """The passage as it was first written, but for its placeholders; or the item's description."""
    extent: str = "passage"
    item: int | None = None
    """For `keep-one`: the id of the item that it settles."""
    keeper: str | None = None
    others: tuple[str, ...] = ()
    """The fingerprints of the copies that it is about; for `keep-one`, of those that go."""
    spared: tuple[str, ...] = ()


@dataclass(frozen=True)
class RuleSet:
    tokenizer: str
    rules: tuple[Rule, ...]
    text_columns: tuple[str | tuple[str, ...], ...] = ()
    """What the text was called in each kind of table that the corpus came from, or what its several texts were."""
    files: dict[str, Origin] = field(default_factory=dict)
    """By SHA-256, for the rules that name documents: the tables that were imported."""
    tables: tuple[Choices, ...] = ()
    """For those rules too: the kinds of table whose ids or folds were not in the columns of those names."""

    def reading(self, options: ReadOptions) -> ReadOptions:
        """Have other data read as the corpus was."""
        options = options.for_tokenizer(self.tokenizer)
        return replace(options, usual_text_columns=[*self.text_columns], remembered=[*self.tables], raw_labels=True)

    def hashed(self) -> "RuleSet":
        """Return rules that clean alike, and hold none of the text that they match."""
        rules = list(self.rules)
        for kind, places in by_kind(self.rules):
            for place, selector in zip(places, kind.hashed([rules[at].selector for at in places]), strict=True):
                rules[place] = replace(rules[place], selector=selector, text="")
        return replace(self, rules=tuple(rules))

    def __repr__(self) -> str:
        return f"<{len(self.rules):,} rules in {self.tokenizer} tokens>"


def by_kind(rules: Sequence[Rule]) -> list[tuple[ItemKind, list[int]]]:
    """Return each kind that some rules have a selector of, with the places of those rules."""
    places = defaultdict(list)
    for place, rule in enumerate(rules):
        if rule.selector:
            places[rule.kind].append(place)
    return [(kind_named(name), own) for name, own in places.items()]


def _none() -> Ints:
    return np.zeros(0, np.int32)


@dataclass(frozen=True)
class Ruling:
    """A rule as it falls on one corpus."""

    action: Action
    starts: Ints = field(default_factory=_none)
    stops: Ints = field(default_factory=_none)
    """The spans of tokens that a `noise` or `relevant` covers: in order, and not overlapping."""
    documents: Ints = field(default_factory=_none)
    """Those that hold the item; for a `keep-one`, those that held it then."""
    keeper: int | None = None
    spared: "Ruling | None" = None
    """What it counts as seen and leaves alone, as `relevant`."""
    id: int = 0
    """The decision's. It orders the `keep-one` rulings, so each of those needs its own, from 1."""
    keeper_mode: str = FIXED
