"""How long work tells its caller where it stands."""

from collections.abc import Callable

Progress = Callable[[float, str], None]
"""Takes the share done, from 0 to 1, and what is being done. May raise to stop the work."""


def silent(share: float, message: str) -> None:
    """Report to nobody."""


def stage(progress: Progress, start: float, stop: float) -> Progress:
    """Return a callback for one stage, whose own 0 to 1 fills `start` to `stop` of the whole."""
    return lambda share, message: progress(start + (stop - start) * share, message)


def about(progress: Progress, what: str) -> Progress:
    """Return a callback whose messages say what they are about."""
    return lambda share, message: progress(share, f"{message}: {what}")
