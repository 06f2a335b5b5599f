"""The corpora."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Corpus:
    id: int
    created_at: float
    name: str
    tokenizer: str
    min_length: int
    min_count: int
    size: int
    generation: int
