"""Predicts the action for an item from the decisions made so far."""

from dataclasses import dataclass

from dechaff.services.instance import Instance


@dataclass(frozen=True)
class Suggestion:
    action: str
    reason: str


def suggest(instance: Instance, corpus: str, item_id: int) -> Suggestion | None:
    return None
