"""What a study is given."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass

from dechaff.learn.dataset import Dataset


@dataclass(frozen=True)
class Material:
    """Documents are known by their numbers in `data`."""

    data: Dataset
    ids: Sequence[str]
    texts: Callable[[Sequence[int]], list[str]]
    """Gives the cleaned texts of documents."""
    tokenizer: str = "standard"
    """The name of the one that made the corpus's words."""
    after: Callable[[int], Dataset] | None = None
    """Gives the corpus as it is with only the first so many of `data.decisions`."""
    positive: Sequence[str] = ()
    negative: Sequence[str] = ()
    """Seed words, as typed. Empty where the user gave none."""
    lexicon: bytes | None = None
    lexicon_name: str = ""
    """The file's name, for its suffix and for messages."""
