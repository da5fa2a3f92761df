"""What a model accepts: its samples and its parameters, read exactly and checked."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any

from flint import arb, ctx, fmpq

from haarlab_numerics.ball.exact import exact, is_infinite
from haarlab_numerics.ball.precision import turn
from haarlab_numerics.errors import DomainError
from haarlab_numerics.models.special import IN_BALLS, supplied

MAX_OBSERVATIONS = 1_000_000
Samples = list[list[fmpq]]

_SIGNS = {"positive": {1}, "negative": {-1}, "nonnegative": {0, 1}, "nonpositive": {-1, 0}}


@dataclass(frozen=True)
class Design:
    group: str
    support: str
    samples: int = 1
    separate_locations: bool = False
    parameters: Mapping[str, str] = field(default_factory=dict)  # each name's kind
    # Each condition's text, its relation to zero (">", ">=" or "!="), and the function related.
    where: Sequence[tuple[str, str, Callable[..., arb]]] = ()

    @property
    def blocks(self) -> list[list[int]]:
        """The samples that share a location."""
        every = list(range(self.samples))
        return [[k] for k in every] if self.separate_locations else [every]

    def read_parameters(self, given: Mapping[str, Any]) -> list[fmpq]:
        """The values, in the order of `parameters`."""
        if given.keys() != self.parameters.keys():
            names = ", ".join(self.parameters) or "no parameter"
            raise DomainError(f"The model needs values for exactly: {names}.")
        values = [_finite(given[name], name) for name in self.parameters]
        for (name, kind), value in zip(self.parameters.items(), values, strict=True):
            signs = _SIGNS.get(kind.split()[0], {-1, 0, 1})
            if (value > 0) - (value < 0) not in signs or ("integer" in kind and value.q != 1):
                raise DomainError(f"{name} is declared {kind}, but is {given[name]}.")
        with turn, ctx.workprec(2000):
            for text, relation, function in self.where:
                side = supplied(function, IN_BALLS)(*map(arb, values))
                is_edge = side.is_finite() and side.contains(0)
                if not (side > 0 or {">": False, ">=": is_edge, "!=": side < 0}[relation]):
                    raise DomainError(f"The parameters must satisfy {text}.")
        return values

    def read_samples(self, given: Sequence[Sequence[Any]]) -> Samples:
        """The data, moved by an element of the group to lie about 0. That leaves e unchanged."""
        if len(given) != self.samples:
            raise DomainError(f"The model has {self.samples} sample(s), but got {len(given)}.")
        if not all(0 < len(sample) <= MAX_OBSERVATIONS for sample in given):
            raise DomainError(f"A sample must have 1 to {MAX_OBSERVATIONS:,} observations.")
        samples = [
            [_finite(x, f"observation {k}") for k, x in enumerate(sample, 1)] for sample in given
        ]
        for sample, written in zip(samples, given, strict=True):
            if self.support == "positive" and min(sample) <= 0:
                place = sample.index(min(sample))
                fault = f"Observation {place + 1} is {written[place]}"
                raise DomainError(f"{fault}, outside the support: the data must be positive.")
        samples = [sorted(sample) for sample in samples]
        for block in self.blocks if "location" in self.group else ():
            centre = samples[block[0]][len(samples[block[0]]) // 2]
            for k in block:
                samples[k] = [x - centre for x in samples[k]]
        if "scale" in self.group and not any(x != 0 for sample in samples for x in sample):
            cause = "all zero" if self.group == "scale" else "constant, or a single observation"
            raise DomainError(
                f"The Haar integral diverges: the data are {cause}, so they fix no scale."
            )
        return samples


def _finite(given: Any, name: str) -> fmpq:
    value = exact(given, name)
    if is_infinite(value):
        raise DomainError(f"{name} must be finite.")
    return value
