"""How much is known about a claim."""

from collections.abc import Iterable
from enum import StrEnum


class Status(StrEnum):
    """From the strongest to the weakest."""

    SYMBOLIC = "symbolic"
    INSTANCES = "instances"
    NUMERIC = "numeric"
    CITED = "cited"
    OPEN = "open"
    REFUTED = "refuted"

    @property
    def weakness(self) -> int:
        return list(Status).index(self)


def weakest(statuses: Iterable[Status]) -> Status:
    """The weakest of some statuses. No evidence at all is `open`."""
    return max(statuses, key=lambda status: status.weakness, default=Status.OPEN)
