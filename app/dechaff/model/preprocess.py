"""New documents as a model reads them: their tokens, less what its rules cut."""

from dataclasses import dataclass, replace

import numpy as np

from dechaff.cleaning.batches import CompiledRules, Vocabulary
from dechaff.cleaning.coverage import documents_of
from dechaff.cleaning.rule import RuleSet
from dechaff.formats.document import Document
from dechaff.text.spans import Cuts
from dechaff.text.tokens import Tokenized, TokenSpans
from dechaff.util.arrays import Bools, merge_spans, ranges


@dataclass(frozen=True)
class Read:
    documents: list[Document]
    located: TokenSpans
    noise: Bools
    """By token of `located`."""
    cleaned: Tokenized
    cuts: Cuts
    removed: Bools
    """By document: whether a `remove` rule hits it."""


def rules_on_text(rules: RuleSet) -> RuleSet:
    """Leave out what names documents of the corpus, and what cleans nothing: an answer depends on the text alone."""
    taking = (rule for rule in rules.rules if rule.action.takes and rule.selector)
    return replace(rules, rules=tuple(replace(rule, others=(), spared=()) for rule in taking))


def read_batch(batch: list[Document], rules: CompiledRules, vocabulary: Vocabulary) -> Read:
    """The tokens that the rules were matched on are the ones counted, as in training."""
    located, which, starts, stops = rules.matches(batch, vocabulary)
    removes, removed = rules.removes[which], np.zeros(len(batch), bool)
    removed[documents_of(located.bounds, starts[removes])] = True
    order = np.flatnonzero(~removes)[np.argsort(starts[~removes])]
    starts, stops = merge_spans(starts[order], stops[order])
    noise = np.zeros(len(located.tokens), bool)
    noise[ranges(starts, stops - starts)] = True
    return Read(batch, located, noise, located.without(noise), Cuts(located, starts, stops), removed)
