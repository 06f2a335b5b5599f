"""Rules as a scikit-learn transformer."""

from collections.abc import Iterable
from dataclasses import replace
from os import PathLike
from pathlib import Path
from typing import Any, Self

from sklearn.base import BaseEstimator, TransformerMixin

from dechaff.cleaning import rules_file
from dechaff.cleaning.batches import Cleaning, CompiledRules
from dechaff.cleaning.rule import RuleSet
from dechaff.formats.document import in_batches
from dechaff.formats.in_memory import Texts, as_given, documents_from


class Cleaner(TransformerMixin, BaseEstimator):  # type: ignore[misc]
    """Turns strings into cleaned strings. A removed document becomes an empty one, so rows keep their labels.

    A record's texts may be given by name, as a dict or as pairs, and come back so.
    It learns nothing, so it works unfitted. `keep-one` rules name documents by id, and do not touch bare strings.
    """

    def __init__(self, rules: RuleSet) -> None:
        self.rules = rules

    @classmethod
    def load(cls, path: str | PathLike[str]) -> Self:
        """Read a file made by `dechaff rules`."""
        return cls(rules_file.loads(Path(path).read_bytes()))

    def fit(self, X: Iterable[Texts], y: object = None) -> Self:
        return self

    def transform(self, X: Iterable[Texts]) -> list[Any]:
        if getattr(self, "_compiled_from", None) is not self.rules:
            self._compiled, self._compiled_from = CompiledRules(self.rules), self.rules
        cleaning = Cleaning(self._compiled)
        return [
            as_given(document, left.texts if left else [""] * len(document.texts))
            for batch in in_batches(replace(document, id="") for document in documents_from(X))
            for document, left in zip(batch, cleaning.clean(batch), strict=True)
        ]

    def __sklearn_tags__(self) -> Any:
        tags = super().__sklearn_tags__()
        tags.requires_fit, tags.input_tags.string, tags.input_tags.two_d_array = False, True, False
        return tags
