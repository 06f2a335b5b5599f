"""What a change of the active decisions does to the cleaned corpus. `Coverage.effect` works it out."""

from dataclasses import dataclass

from dechaff.util.plural import counted, with_and


@dataclass(frozen=True)
class Effect:
    tokens: int = 0
    """Those that leave, with the ones of the documents that leave."""
    documents: int = 0
    emptied: int = 0
    """The documents that stay, with no text left."""
    tokens_restored: int = 0
    documents_restored: int = 0
    halved: int = 0
    """The documents that stay, and lose over half of the tokens they had left. The emptied are among them."""

    def in_words(self, *, would: bool = False) -> str:
        """`takes out 2 documents and 90 tokens`, or `would take out` those."""
        clauses = [
            ("take out", "takes out", _amount(self.documents, self.tokens)),
            ("cut", "cuts", self.halved > self.emptied and f"over half of {counted(self.halved, 'document')}"),
            ("leave", "leaves", self.emptied and f"{counted(self.emptied, 'document')} with no text"),
            ("bring back", "brings back", _amount(self.documents_restored, self.tokens_restored)),
        ]
        said = [clause for clause in clauses if clause[2]] or [("change", "changes", "no text")]
        return ", and ".join(f"{f'would {verb}' if would else present} {what}" for verb, present, what in said)


def _amount(documents: int, tokens: int) -> str:
    parts = [counted(number, noun) for number, noun in ((documents, "document"), (tokens, "token")) if number]
    return with_and(parts) if parts else ""
