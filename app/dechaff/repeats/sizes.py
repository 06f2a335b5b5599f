"""The bounds on what counts as a repeat."""

from dechaff.errors import InputError


def check_sizes(min_length: int | None, min_count: int | None) -> None:
    for name, value, least in (("min-length", min_length, 1), ("min-count", min_count, 2)):
        if value is not None and not least <= value <= 10_000:
            raise InputError(f"{name} must be between {least} and 10,000, not {value}.")
