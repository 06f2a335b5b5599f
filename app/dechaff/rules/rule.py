"""A rule, and a set of them."""

from dataclasses import dataclass
from hashlib import sha256

RULE_ACTIONS = ("noise", "relevant", "remove", "keep-one", "ignore")


@dataclass(frozen=True)
class Rule:
    action: str
    words: tuple[str, ...] = ()
    """The passage's tokens. A `keep-one` has none, so that a rules file does not give its documents away."""
    text: str = ""
    """The passage as it was first written."""
    item: int | None = None
    """For `keep-one`: the id of the item that it settles."""
    keeper: str | None = None
    others: tuple[str, ...] = ()
    """For `keep-one`: the fingerprints of the document that stays and of those that go."""


@dataclass(frozen=True)
class RuleSet:
    tokenizer: str
    rules: tuple[Rule, ...]

    def __repr__(self) -> str:
        return f"<{len(self.rules):,} rules in {self.tokenizer} tokens>"


def fingerprint(document_id: str, text: str) -> str:
    """Name one document by its id and its text, without showing either."""
    return sha256(f"{document_id}\0{text}".encode()).hexdigest()[:32]
