"""What a model accepts: its samples and its parameters, read exactly and checked."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from fractions import Fraction
from typing import Any

from haarlab_numerics.errors import DomainError

MAX_OBSERVATIONS = 1_000_000
Rational = Any  # a Fraction, or a quicker type that behaves like one
Samples = list[list[Rational]]

_SIGNS = {"positive": {1}, "negative": {-1}, "nonnegative": {0, 1}, "nonpositive": {-1, 0}}


def as_fraction(given: Any, name: str) -> Fraction:
    try:
        return Fraction(given.item() if hasattr(given, "dtype") else given)
    except ArithmeticError, TypeError, ValueError:
        raise DomainError(f"{name} must be a finite number.") from None


@dataclass(frozen=True)
class Design:
    group: str
    support: str
    samples: int = 1
    separate_locations: bool = False
    parameters: Mapping[str, str] = field(default_factory=dict)  # each name's kind
    where: Sequence[tuple[str, Callable[..., bool]]] = ()  # each condition's text and its test
    exact: Callable[[Any, str], Rational] = as_fraction  # reads a number, or refuses it by name

    @property
    def blocks(self) -> list[list[int]]:
        """The samples that share a location."""
        every = list(range(self.samples))
        return [[k] for k in every] if self.separate_locations else [every]

    def read_parameters(self, given: Mapping[str, Any]) -> list[Rational]:
        """The values, in the order of `parameters`."""
        if given.keys() != self.parameters.keys():
            names = ", ".join(self.parameters) or "no parameter"
            raise DomainError(f"The model needs values for exactly: {names}.")
        values = [self.exact(given[name], name) for name in self.parameters]
        for (name, kind), value in zip(self.parameters.items(), values, strict=True):
            has_sign = (value > 0) - (value < 0) in _SIGNS.get(kind.split()[0], {-1, 0, 1})
            if not has_sign or ("integer" in kind and value.denominator != 1):
                raise DomainError(f"{name} is declared {kind}, but is {given[name]}.")
        for text, test in self.where:
            if not test(*values):
                raise DomainError(f"The parameters must satisfy {text}.")
        return values

    def read_samples(self, given: Sequence[Sequence[Any]]) -> Samples:
        """The data, moved by an element of the group to lie about 0. That leaves e unchanged."""
        if len(given) != self.samples:
            raise DomainError(f"The model has {self.samples} sample(s), but got {len(given)}.")
        if not all(0 < len(sample) <= MAX_OBSERVATIONS for sample in given):
            raise DomainError(f"A sample must have 1 to {MAX_OBSERVATIONS:,} observations.")
        samples = [
            [self.exact(x, f"observation {k}") for k, x in enumerate(sample, 1)] for sample in given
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
