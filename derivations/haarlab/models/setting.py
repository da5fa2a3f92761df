"""A model in the kernel's terms: its samples, its group, and the ratio of Haar integrals."""

from collections.abc import Sequence
from itertools import cycle

import sympy as sp
from flint import fmpq

from haarlab.groups.group import Group, density_at
from haarlab.groups.location import Location
from haarlab.groups.location_scale import LocationScale
from haarlab.groups.scale import Scale
from haarlab.models.model import Model
from haarlab.proof import Domain, above, equal, replace
from haarlab.proof.algebra import unmet_requirements
from haarlab.proof.matrices import Entry, NonzeroEntries, PositiveEntries
from haarlab.proof.normal import logarithm, normal
from haarlab.proof.rules.integrals import whole_range
from haarlab.reading.names import spelt_out

_GROUPS: dict[str, Group] = {
    "scale": Scale(),
    "location": Location(),
    "location-scale": LocationScale(),
}


class Setting:
    """Its symbols keep clear of the user's names, such as a parameter n or sigma."""

    def __init__(self, model: Model) -> None:
        self.model, self.group = model, _GROUPS[model.group]
        self._taken = {spelt_out(symbol.name) for symbol in model.parameters}
        numbers = [""] if model.samples == 1 else ["1", "2"]
        self.sizes = [self.symbol(f"n{k}", integer=True, positive=True) for k in numbers]
        self.index = self.symbol("i", integer=True)
        kind = self._kind_of_sample()
        self.samples = [
            kind(self.symbol(name).name, n, 1) for name, n in zip("xy", self.sizes, strict=False)
        ]
        shared = self.group.element()
        self.scale = self.symbol("sigma", positive=True) if "scale" in model.group else None
        names = ["mu1", "mu2"] if model.separate_locations else ["mu"] * ("location" in model.group)
        self.locations = [self.symbol(name, real=True) for name in names]
        self.elements = [
            tuple(self.scale if c.is_positive else self.locations[k % len(names)] for c in shared)
            for k in range(model.samples)
        ]

    def symbol(self, name: str, **assumptions: bool) -> sp.Symbol:
        """A new symbol, whose name is not in use."""
        while name in self._taken:
            name += "0"
        self._taken.add(name)
        return sp.Symbol(name, **assumptions)

    def domain(self, further: Sequence[sp.Basic] = ()) -> Domain:
        # Each location uses up one observation, and the scale needs one more.
        spare = sp.Add(*self.sizes) - len(self.locations)
        enough = [above(sum(self.sizes), len(self.locations))] if self.scale else []
        where = [*self.model.conditions(), *(enough if not spare.is_positive else []), *further]
        return Domain(*self.sizes, *self.model.parameters, *self.samples, where=where)

    def ratio(self) -> sp.Expr:
        """P1 eq. 5."""
        return self._haar_integral(self.model.alternative) / self._haar_integral(self.model.null)

    def written_out(self, data: Sequence[Sequence[fmpq]], values: Sequence[fmpq]) -> list[sp.Expr]:
        """The null's Haar integral and the alternative's, for these very numbers."""
        model, scale = self.model, self.scale or sp.S.One
        point = dict(zip(model.parameters, map(_rational, values), strict=True))
        integrals = []
        for texts in (model.null, model.alternative):
            likelihoods = dict.fromkeys(self.locations or [sp.S.Zero], sp.S.One)
            for text, sample, mu in zip(texts, data, cycle(likelihoods), strict=False):
                density = model.density(text).xreplace(point)
                moved = ((_rational(x) - mu) / scale for x in sample)
                likelihoods[mu] *= sp.Mul(*(density.xreplace({model.x: x}) / scale for x in moved))
            integral = sp.Mul(*(_over(mu, each) for mu, each in likelihoods.items()))
            integrals.append(_over(scale, integral / scale))
        return integrals

    def _haar_integral(self, texts: Sequence[str]) -> sp.Expr:
        # A second location leaves the density of the right Haar measure as it is.
        parts = zip(texts, self.elements, self.samples, strict=True)
        integral = sp.Mul(*(self._likelihood(*part) for part in parts))
        integral *= self.group.right_haar(self.elements[0])
        for variable in filter(None, [*self.locations, self.scale]):
            integral = _over(variable, integral)
        return integral

    def _likelihood(self, text: str, g: tuple[sp.Symbol, ...], sample: sp.MatrixSymbol) -> sp.Expr:
        def independent(moved: sp.MatrixExpr) -> sp.Expr:
            observation = sp.factor(normal(Entry(moved, self.index), self.model.domain().facts))
            one = replace(self._density(text), {self.model.x: observation})
            return sp.Product(one, (self.index, 1, moved.rows))

        return density_at(self.group, g, independent, sample)

    def _density(self, text: str) -> sp.Expr:
        """The kernel knows no cases, so two pieces that meet at 0 are written with sign(x)."""
        density, x = self.model.density(text), self.model.x
        if not density.has(sp.Piecewise):
            return density
        size, facts = sp.Dummy(positive=True), self.model.domain().facts
        pieces = {side: density.xreplace({x: side * size}) for side in (1, -1)}
        at_zero = density.xreplace({x: sp.S.Zero})
        for piece in pieces.values():
            if piece.has(sp.Piecewise) or not facts.positive(piece):
                return density
            if not equal(piece.xreplace({size: sp.S.Zero}), at_zero, facts):
                return density
        logs = ((1 + side * sp.sign(x)) / 2 * logarithm(f, facts) for side, f in pieces.items())
        return sp.exp(sp.expand_mul(sp.Add(*logs))).xreplace({size: abs(x)})

    def _kind_of_sample(self) -> type[sp.MatrixSymbol]:
        if self.model.support == "positive":
            return PositiveEntries
        facts = self.model.domain().facts
        densities = map(self._density, self.model.labelled)
        is_regular = all(not unmet_requirements(f, facts) and facts.positive(f) for f in densities)
        return sp.MatrixSymbol if is_regular or self.model.group != "scale" else NonzeroEntries


def _over(variable: sp.Expr, integrand: sp.Expr) -> sp.Expr:
    """The integral over a coordinate of the group; a number stands for one that it lacks."""
    if not variable.is_Symbol:
        return integrand
    return sp.Integral(integrand, (variable, *whole_range(variable)))


def _rational(number: fmpq) -> sp.Rational:
    return sp.Rational(int(number.p), int(number.q))
