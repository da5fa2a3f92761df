"""A claim: a statement with its source, the way to its evidence, and its cross-checks."""

import inspect
import zlib
from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any

import numpy as np
import sympy as sp

from haarlab.proof.binders import replace
from haarlab.proof.crosscheck import CrossCheck
from haarlab.proof.derivation import Derivation
from haarlab.proof.domain import Domain, Point
from haarlab.proof.evidence import Finding

Evidence = Derivation | Finding
_THOROUGH_FACTOR = 4


@dataclass(frozen=True)
class Source:
    """A work, by its short name, and the numbered statement or place in it."""

    work: str
    place: str

    def __str__(self) -> str:
        return f"{self.work} {self.place}".strip()


@dataclass(frozen=True)
class Identity:
    """left = right on the domain.

    `names` defines further symbols of the right side. A definition may use earlier ones.
    """

    left: sp.Expr
    right: sp.Expr
    domain: Domain
    names: Mapping[sp.Basic, Any] = field(default_factory=dict)

    def write_out(self, expression: sp.Basic) -> Any:
        for name, definition in reversed(list(self.names.items())):
            expression = replace(expression, {name: definition})
        return expression

    @property
    def written_out(self) -> sp.Expr:
        """The right side in the domain's own symbols."""
        return self.write_out(self.right)


@dataclass(frozen=True)
class Trial:
    """What a claim's evidence and cross-checks may draw on."""

    claim: Claim
    thorough: bool = False
    purpose: str = ""
    evidence: tuple[Evidence, ...] = ()

    @property
    def identity(self) -> Identity:
        return self.claim.identity

    @property
    def seed(self) -> int:
        """Fixed by the claim and the check, so that no result depends on who runs it, or when."""
        return zlib.crc32(f"{self.claim.id}/{self.purpose}".encode())

    @cached_property
    def rng(self) -> np.random.Generator:
        return np.random.default_rng(self.seed)

    def count(self, usual: int) -> int:
        """A number of points or draws; larger in a thorough run."""
        return usual * (_THOROUGH_FACTOR if self.thorough else 1)

    def digits(self, usual: int) -> int:
        return usual * (2 if self.thorough else 1)

    def points(self, usual: int, domain: Domain | None = None) -> list[Point]:
        return (domain or self.identity.domain).points(self.count(usual), self.seed)


Checker = Callable[[Trial], CrossCheck]


@dataclass(frozen=True)
class Claim:
    """Make one with `derived` or `claim`. It has no status until it is verified."""

    id: str
    statement: str
    source: Source
    gather: Callable[[Trial], Iterable[Evidence]]
    state: Callable[[], Identity] | None = None
    uses: tuple[str, ...] = ()
    corrected_by: str | None = None  # set for an erratum, which is stated to be refuted
    remark: str = ""
    checks: list[Checker] = field(default_factory=list, compare=False)

    @cached_property
    def identity(self) -> Identity:
        if self.state is None:
            raise TypeError(f"{self.id} is not an identity")
        return self.state()

    def check(self, checker: Checker) -> Checker:
        """Add a cross-check. Use it as a decorator."""
        self.checks.append(checker)
        return checker


def derived(
    id: str, source: Source, state: Callable[[], Identity], **details: Any
) -> Callable[[Callable[[Derivation], Derivation]], Claim]:
    """An identity, from a function that applies rules to its left side. The docstring states it."""

    def decorate(derive: Callable[[Derivation], Derivation]) -> Claim:
        def gather(trial: Trial) -> list[Evidence]:
            identity = trial.identity
            start = Derivation.start(identity.left, identity.domain)
            proof = derive(start)
            if proof.steps[0] != start.steps[0] or proof.facts != start.facts:
                raise ValueError(
                    "the derivation does not start from the stated left side and domain"
                )
            return [proof.conclude(identity.written_out)]

        return Claim(id, _statement(derive), source, gather, state, **details)

    return decorate


def claim(
    id: str, source: Source, **details: Any
) -> Callable[[Callable[[Trial], Iterable[Evidence]]], Claim]:
    """Any other statement, from a function that yields its evidence. The docstring states it."""
    return lambda gather: Claim(id, _statement(gather), source, gather, **details)


def _statement(function: Callable[..., Any]) -> str:
    return " ".join((inspect.getdoc(function) or "").split())
