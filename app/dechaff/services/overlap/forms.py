"""The forms in which a test record is sought: whole, and as the question that it asks.

A model that was trained on a test question has seen it, whatever answer or title it had there. Only a field's name can
say that it is such a part: by their texts, a question and its answer look like a premise and its hypothesis.
"""

import re
from functools import lru_cache

from dechaff.detect.overlap.words import as_record, plain, size, split
from dechaff.formats.tables.columns import TEXT_WORDS, name_words
from dechaff.text.fields import Fields, texts_of

_ANSWERS = frozenset(
    {"answer", "response", "reply", "output", "completion", "solution", "explanation", "rationale", "reasoning", "test"}
    | {"assistant", "gpt", "model", "bot", "tool", "chosen", "rejected", "target", "tgt", "reference"}
    | {"title", "headline", "subject", "summary", "highlight"}
)
_CHOICES = frozenset({"choice", "option", "ending", "distractor"})
_QUESTIONS = frozenset({"question", "query", "problem"})
_GIVEN = TEXT_WORDS - _ANSWERS | {"context", "passage", "paragraph", "article", "story", "premise", "table", "input"}
"""What a question may be about. Anything else beside a question is taken to answer it."""
_HOLDERS = frozenset({"text", "content", "value"})
_POINTS_AT_CHOICES = re.compile(r"\b(?:following|these|below|statements?|options?)\b|下列|以下", re.IGNORECASE)
_SHORTEST_STEM = 12
"""In words, of one that points at its choices. “Which of the following is true?” is no question without them."""


def forms_of(text: str, fields: Fields) -> tuple[str, ...]:
    whole = as_record(texts := texts_of(text, fields))
    parts = [(_kind(field.name), own) for field, own in zip(fields, texts, strict=False)]
    if any(kind in _QUESTIONS for kind, _ in parts):
        asked = [(kind, own) for kind, own in parts if kind in _QUESTIONS or kind in _GIVEN or kind in _CHOICES]
    else:
        asked = [(kind, own) for kind, own in parts if kind not in _ANSWERS]
    stem = [own for kind, own in asked if kind not in _CHOICES]
    if len(stem) < len(asked) and _needs_choices(as_record(stem)):
        stem = [own for _, own in asked]
    return (whole, as_record(stem)) if 0 < len(stem) < len(texts) else (whole,)


def _needs_choices(stem: str) -> bool:
    return bool(_POINTS_AT_CHOICES.search(stem)) and size(split(plain(stem))) < _SHORTEST_STEM


@lru_cache
def _kind(name: str) -> str:
    """Return `answer` for `answers.text`, `gold_answer` and `answer_2`."""
    words = [word for word in name_words(name) if word[1:] and word.isalpha() and word not in _HOLDERS]
    return words[-1].removesuffix("s") if words else "text"
