"""The sides of a split, as folds spell them."""

from collections.abc import Iterable

SIDES = ("train", "test")
TEST_FOLDS = ("test", "testing")
VALIDATION_FOLDS = frozenset({"dev", "development", "val", "valid", "validation", "eval", "holdout"})
_USUAL = dict.fromkeys(TEST_FOLDS, "test") | {"training": "train"}


def side_of(fold: str | None) -> str:
    """Spell a fold so that the sides of a split are `train` and `test`, and no fold is empty."""
    name = (fold or "").strip().lower()
    return _USUAL.get(name, name)


def sides_of(folds: Iterable[str | None]) -> list[str]:
    """Return the `side_of` each. Beside a test side every fold is for training, but a validation part is on neither."""
    sides = list(map(side_of, folds))
    if "test" not in sides:
        return sides
    return [side if side in ("", "test") else "" if side in VALIDATION_FOLDS else "train" for side in sides]


def is_split(sides: Iterable[str]) -> bool:
    return set(sides).issuperset(SIDES)


def with_side(document_id: str, side: str) -> str:
    """Return the id by which a row is told from one that another fold has under the same."""
    return f"{document_id}#{side or 'other'}"
