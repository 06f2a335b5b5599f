"""A group of copies. It has no selector: a decision names its documents by position, and a rule by fingerprint."""

from hashlib import sha256

import numpy as np

from dechaff.cleaning.kinds.base import ItemKind
from dechaff.detect.passages.maximal import item_ids
from dechaff.text.hashing import hash_pieces
from dechaff.util.arrays import Ints


class CopyGroup(ItemKind):
    name, plural = "copies", "groups of copies"
    listed, quotes_text = False, True


def copies_ids(members: Ints, sizes: Ints) -> Ints:
    """A group is named by its members, in order. So it is a new item when an added document joins it."""
    return item_ids(hash_pieces(members.astype(np.uint64) + np.uint64(1), sizes))


def fingerprint(document_id: str, text: str) -> str:
    """Name one document by its id and its text, without showing either."""
    return sha256(f"{document_id}\0{text}".encode()).hexdigest()[:32]


KIND = CopyGroup()
