"""The corpora of an instance and their settings."""

import re
import unicodedata
from dataclasses import dataclass, replace
from typing import Any

from dechaff.detect.passages.maximal import check_sizes
from dechaff.errors import ConflictError, InputError, NotFoundError, check_choice
from dechaff.services.instance import Instance
from dechaff.services.shapes import TOKENIZERS
from dechaff.store import corpora as corpus_table
from dechaff.store import reverts
from dechaff.store.corpora import Corpus
from dechaff.store.database import Connection
from dechaff.text.tokens import option_of

_JOINERS = "\u200c\u200d"
_UNSEEN = re.compile(f"[{_JOINERS}\u034f\ufe00-\ufe0f]")


@dataclass(frozen=True)
class Settings:
    """What a user asks of a corpus. None means as it is, or the default for a new one."""

    tokenizer: str | None = None
    min_length: int | None = None
    min_count: int | None = None

    def __post_init__(self) -> None:
        if self.tokenizer is not None:
            check_choice("tokeniser", self.tokenizer, TOKENIZERS)
        check_sizes(self.min_length, self.min_count)

    def _given(self) -> dict[str, Any]:
        return {name: value for name, value in vars(self).items() if value is not None}

    def full(self) -> dict[str, Any]:
        return {"tokenizer": "standard", "min_length": 8, "min_count": 2} | self._given()

    def over(self, corpus: Corpus) -> Corpus:
        if self.tokenizer not in (None, option_of(corpus.tokenizer)):
            raise InputError(
                f"{corpus.name} uses the {corpus.tokenizer} tokeniser, and its decisions are stored in those tokens. "
                "Import into a new corpus to use another."
            )
        return replace(corpus, **replace(self, tokenizer=None)._given())


def check_name(name: str) -> None:
    """A name stands in links and file names, so it is kept to words, in any script."""
    if not re.fullmatch(r"\w[\w .+-]{0,79}(?<![ .])", name[:1] + "".join(map(_as_letter, name[1:81]))):
        raise InputError(
            f"{name!r} cannot name a corpus. Use up to 80 letters, digits, spaces, dots and dashes, "
            "starting with a letter or digit."
        )


def _as_letter(character: str) -> str:
    """Many scripts write words with vowel signs, joiners and marks of their own, as in हिन्दी or བོད་ཡིག."""
    own = not unicodedata.normalize("NFKC", character).isascii() and unicodedata.category(character)[0] in "MP"
    return "a" if own or character in _JOINERS else character


def _appearance(name: str) -> str:
    return _UNSEEN.sub("", unicodedata.normalize("NFKC", name))


def check_free(db: Connection, name: str, but: int | None = None) -> None:
    """Refuse a name that a corpus has, other than the one with the id `but`, or that looks just like such a name."""
    names = (corpus.name for corpus in corpus_table.ready(db) if corpus.id != but)
    if taken := next((other for other in names if _appearance(other) == _appearance(name)), None):
        raise name_taken(taken)


def name_taken(name: str) -> ConflictError:
    return ConflictError(f"There is already a corpus named {name!r}. Choose another name.")


def missing(name: str) -> NotFoundError:
    return NotFoundError(f"There is no corpus named {name!r}.")


def find(db: Connection, name: str) -> Corpus:
    if corpus := corpus_table.find_ready(db, name):
        return corpus
    raise missing(name)


def require(db: Connection, corpus: Corpus) -> None:
    """Refuse to go on with long work on a corpus that has been deleted meanwhile, or whose documents have moved."""
    if not corpus_table.exists(db, corpus.id):
        raise NotFoundError(f"{corpus.name} has been deleted.")
    if reverts.any_since(db, corpus.id, corpus.generation):
        raise ConflictError(f"An import was taken back from {corpus.name} meanwhile. Start again.")


def get_corpus(instance: Instance, name: str) -> Corpus:
    with instance.db.read() as db:
        return find(db, name)


def list_corpora(instance: Instance) -> list[Corpus]:
    with instance.db.read() as db:
        return corpus_table.ready(db)
