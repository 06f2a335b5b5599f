"""Lays out the overview's plot. Positions are percentages from the top left."""

from dataclasses import dataclass
from itertools import count

from dechaff.services.outlook import Outlook

_MOST_POINTS = 600
_MOST_STEPS = 4


@dataclass(frozen=True)
class Plot:
    done: str
    ahead: str
    """Both are the points of a polyline."""
    now: tuple[float, float]
    across: list[tuple[float, int]]
    up: list[tuple[float, int]]
    """Both are ticks: a position and its value."""


def _ticks(most: int) -> list[int]:
    """Return round values from 0 to `most` or just beyond."""
    steps = (digit * 10**power for power in count() for digit in (1, 2, 5))
    step = next(step for step in steps if step * (_MOST_STEPS + 1) >= most)
    return list(range(0, max(most, 1) + step, step))


def plot(outlook: Outlook) -> Plot:
    made, removed = len(outlook.removed) - 1, outlook.removed
    done = [(n, removed[n]) for n in (*range(0, made, made // _MOST_POINTS + 1), made)]
    ahead = [(made + n, removed[-1] + tokens) for n, tokens in enumerate(outlook.ahead)]
    across, up = _ticks(ahead[-1][0]), _ticks(max(*removed, ahead[-1][1]))

    def place(decisions: int, tokens: int) -> tuple[float, float]:
        return round(100 * decisions / across[-1], 2), round(100 - 100 * tokens / up[-1], 2)

    def line(points: list[tuple[int, int]]) -> str:
        return " ".join("{},{}".format(*place(*point)) for point in points)

    return Plot(
        done=line(done),
        ahead=line(ahead),
        now=place(*done[-1]),
        across=[(place(n, 0)[0], n) for n in across],
        up=[(place(0, n)[1], n) for n in up],
    )
