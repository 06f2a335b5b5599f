"""What the decisions have removed, one after another, and what more could."""

from dataclasses import dataclass
from itertools import accumulate
from weakref import WeakKeyDictionary

from dechaff.advice.forecast import Forecast
from dechaff.services import effects
from dechaff.services.instance import Instance
from dechaff.services.shapes import Status
from dechaff.services.status import status_of
from dechaff.services.view import View, viewing

HORIZON = 25
"""How many decisions to look back and ahead."""


@dataclass(frozen=True)
class Outlook:
    status: Status
    removed: list[int]
    """The tokens removed by the first 0, 1, 2 … active decisions."""
    ahead: list[int]
    """The further tokens removed if the next 0, 1, 2 … items in `gain` order are all cut."""
    tokens_open: int
    """The tokens of open items that no decision covers."""

    @property
    def recent(self) -> tuple[int, int]:
        """A number of latest decisions, and the tokens that they removed."""
        count = min(HORIZON, len(self.removed) - 1)
        return count, self.removed[-1] - self.removed[-1 - count]


_latest: WeakKeyDictionary[View, tuple[int, Outlook]] = WeakKeyDictionary()


def outlook(instance: Instance, corpus: str) -> Outlook:
    # Annotators wait for the view, so it is held only to copy from.
    with viewing(instance, corpus) as (view, _):
        revision = view.revision
        if (known := _latest.get(view)) and known[0] == revision:
            return known[1]
        status, active = status_of(view), view.active.copy()
        forecast = Forecast(view.items, view.coverage, view.open())
    removed = [0, *accumulate(effect.tokens for effect in effects.of_each(view, active).values())]
    tokens_open = forecast.tokens_open()
    found = Outlook(status, removed, [0, *accumulate(forecast.take_best(HORIZON))], tokens_open)
    _latest[view] = revision, found
    return found
