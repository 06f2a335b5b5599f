"""A rule, and a set of them."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from hashlib import sha256

from dechaff.detect.passages.matching import HashedPassage, hash_for_matching
from dechaff.detect.regions.selectors import hash_selector
from dechaff.formats.options import ReadOptions

RULE_ACTIONS = ("noise", "relevant", "remove", "keep-one", "ignore")
EXTENTS = ("passage", "line", "document")
"""How far a decision on a passage reaches: to its own end, or on to that of its line or document."""


@dataclass(frozen=True)
class Rule:
    action: str
    words: tuple[str, ...] = ()
    """The passage's tokens. A rule that names documents has none, so that a rules file does not give them away."""
    text: str = ""
    """The passage as it was first written, but for its placeholders; or what a region is."""
    extent: str = "passage"
    region: str | None = None
    item: int | None = None
    """For `keep-one`: the id of the item that it settles."""
    keeper: str | None = None
    others: tuple[str, ...] = ()
    """The fingerprints of the copies that it is about; for `keep-one`, of those that go."""
    spared: tuple[str, ...] = ()
    hash: HashedPassage | None = None
    """In a saved model, stands for `words` and `text`."""


@dataclass(frozen=True)
class RuleSet:
    tokenizer: str
    rules: tuple[Rule, ...]
    text_columns: tuple[str, ...] = ()
    """What the text was called in the tables that the corpus came from."""

    def reading(self, options: ReadOptions) -> ReadOptions:
        """Have other data read as the corpus was."""
        return replace(options.for_tokenizer(self.tokenizer), usual_text_columns=[*self.text_columns], raw_labels=True)

    def hashed(self) -> "RuleSet":
        """Return rules that clean alike, and hold none of the text that they match."""
        hashes = iter(passage_hashes([rule for rule in self.rules if rule.words]))
        rules = (
            replace(rule, text="", words=(), hash=next(hashes))
            if rule.words
            else replace(rule, text="", region=rule.region and hash_selector(rule.region))
            for rule in self.rules
        )
        return replace(self, rules=tuple(rules))

    def __repr__(self) -> str:
        return f"<{len(self.rules):,} rules in {self.tokenizer} tokens>"


def passage_hashes(rules: Sequence[Rule]) -> list[HashedPassage]:
    """Each of the rules is about a passage."""
    hashed = iter(hash_for_matching([rule.words for rule in rules if not rule.hash]))
    return [rule.hash or next(hashed) for rule in rules]


def fingerprint(document_id: str, text: str) -> str:
    """Name one document by its id and its text, without showing either."""
    return sha256(f"{document_id}\0{text}".encode()).hexdigest()[:32]
