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

    @property
    def meaning(self) -> str:
        return _MEANINGS[self]


_MEANINGS = {
    Status.SYMBOLIC: "exact on the whole domain, from the rules alone",
    Status.INSTANCES: "exact for the listed sizes or finite spaces only",
    Status.NUMERIC: "agrees at the listed points to the listed digits",
    Status.CITED: "taken from the literature",
    Status.OPEN: "not decided",
    Status.REFUTED: "fails at a stated witness",
}


def weakest(statuses: Iterable[Status]) -> Status:
    """The weakest of some statuses. No evidence at all is `open`."""
    return max(statuses, key=lambda status: status.weakness, default=Status.OPEN)
