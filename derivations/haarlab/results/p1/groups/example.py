"""From a group and a normal model that it acts on, to the claims about them."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass

import numpy as np
import sympy as sp

from haarlab.groups.group import Density, Group
from haarlab.groups.properties import Properties
from haarlab.proof import Claim, CrossCheck, Derivation, Domain, Evidence, Source, Trial, agreement
from haarlab.proof.brute_force import explicit_points
from haarlab.proof.explicit import value
from haarlab.results.checking.points import label
from haarlab.results.p1.regression import d, n

STATEMENTS = {
    "action": "The {} group is a group, and acts on samples.",
    "model": "The {} group maps the normal model of one effect size onto itself, and stretches "
    "Lebesgue measure by a factor that is free of the sample.",
    "haar": "Of the two Haar densities of the {} group, the left one is unchanged by g ↦ h g, and "
    "the right one by g ↦ g h.",
    "modular": "Under g ↦ g h, the left Haar measure of the {} group gains a factor Δ(h). This "
    "modular function is a homomorphism, and is the ratio of the two Haar densities.",
    "maximal-invariant": "Under the {} group, a sample as seen from its own frame is invariant, "
    "and determines the orbit.",
}


@dataclass(frozen=True)
class Example:
    """A model has a density at the group's identity, and a textbook's for all its parameters."""

    group: Group
    sample: sp.MatrixSymbol
    domain: Domain
    at_identity: Density
    stated: sp.Expr

    @property
    def properties(self) -> Properties:
        return Properties(self.group, self.sample, self.domain)

    def evidence(self, topic: str) -> Iterator[Evidence]:
        if topic == "model":
            return self.properties.model(self.at_identity, self.stated)
        return getattr(self.properties, topic.replace("-", "_"))()


def claims_about(name: str, example: Callable[[], Example], source: Source) -> list[Claim]:
    """One claim for each of the STATEMENTS, in their order."""

    def claim_on(topic: str) -> Claim:
        def with_explicit_matrices(trial: Trial) -> CrossCheck:
            rows = _explicit_rows(trial, example().properties)
            return agreement("brute force", "each equation, with explicit matrices", rows, 9)

        id, statement = f"group.{name}.{topic}", STATEMENTS[topic].format(name)
        return Claim(
            id,
            statement,
            source,
            lambda _: example().evidence(topic),
            checks=[with_explicit_matrices],
        )

    return [claim_on(topic) for topic in STATEMENTS]


def _explicit_rows(trial: Trial, properties: Properties) -> Iterator[tuple[str, float, float]]:
    coordinates = (*properties.g, *properties.h, *properties.k)
    domain = properties.domain.narrowed(spans=dict.fromkeys(coordinates, (0.7, 1.6)))
    # At d = 1 too many powers coincide.
    for point in explicit_points(domain, trial.count(2), trial.seed, {n: 5, d: 3}):
        for sides in _equations(trial):
            left, right = (np.ravel(value(side, point)) for side in sides)
            # A matrix may have entries that are zero, so its error is set against its largest.
            size = max(abs(left).max(), abs(right).max()) or 1.0
            yield label(point), size, size + abs(left - right).max()


def _equations(trial: Trial) -> Iterator[tuple[sp.Expr, sp.Expr]]:
    for item in trial.evidence:
        if isinstance(item, Derivation):
            yield item.steps[0].line, item.line
        else:
            yield from (c.formula.args for c in item.conditions if isinstance(c.formula, sp.Eq))
