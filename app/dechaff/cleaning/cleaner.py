"""Rules as a scikit-learn transformer."""

from collections.abc import Iterable, Iterator
from os import PathLike
from pathlib import Path
from typing import Any, Self

from sklearn.base import BaseEstimator, TransformerMixin

from dechaff.cleaning import rules_file
from dechaff.cleaning.batches import Cleaning, CompiledRules
from dechaff.cleaning.rule import RuleSet
from dechaff.formats.document import Document, in_batches
from dechaff.text.tokens import checked_texts


class Cleaner(TransformerMixin, BaseEstimator):  # type: ignore[misc]
    """Turns strings into cleaned strings. A removed document becomes an empty one, so rows keep their labels.

    It learns nothing, so it works unfitted. `keep-one` rules name documents by id, and do not touch bare strings.
    """

    def __init__(self, rules: RuleSet) -> None:
        self.rules = rules

    @classmethod
    def load(cls, path: str | PathLike[str]) -> Self:
        """Read a file made by `dechaff rules`."""
        return cls(rules_file.loads(Path(path).read_bytes()))

    def fit(self, X: Iterable[str], y: object = None) -> Self:
        return self

    def transform(self, X: Iterable[str]) -> list[str]:
        if getattr(self, "_compiled_from", None) is not self.rules:
            self._compiled, self._compiled_from = CompiledRules(self.rules), self.rules
        cleaning = Cleaning(self._compiled)
        documents: Iterator[Document] = (Document("", text) for text in checked_texts(X))
        return [text or "" for batch in in_batches(documents) for text in cleaning.texts(batch)]

    def __sklearn_tags__(self) -> Any:
        tags = super().__sklearn_tags__()
        tags.requires_fit, tags.input_tags.string, tags.input_tags.two_d_array = False, True, False
        return tags
