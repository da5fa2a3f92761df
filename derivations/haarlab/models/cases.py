"""The values of the parameters at which a model is cross-checked, and data drawn there."""

from dataclasses import dataclass
from functools import cached_property
from itertools import islice
from typing import Any

import numpy as np
import sympy as sp
from flint import fmpq

from haarlab.checking.claims import Equation
from haarlab.checking.points import Region, written
from haarlab.models.model import Model
from haarlab.numeric.compiler import Compiler
from haarlab.reading import read_conditions
from haarlab.reading.names import spelt_out
from haarlab_numerics.models.law import Law
from haarlab_numerics.models.quadrature import Quadrature

Data = list[np.ndarray]  # for each sample, one row a data set


@dataclass
class Case:
    """Values of the parameters, with the laws there."""

    quadrature: Quadrature
    parameters: dict[str, Any]

    @cached_property
    def values(self) -> list[fmpq]:
        return self.quadrature.design.read_parameters(self.parameters)

    @cached_property
    def laws(self) -> list[list[Law]]:
        return self.quadrature.laws(self.values)

    def sizes(self, spare: int) -> list[int]:
        """Sizes with so many observations beyond those that the group uses up."""
        design = self.quadrature.design
        total = (
            spare + ("scale" in design.group) + ("location" in design.group) * len(design.blocks)
        )
        if design.samples == 1:
            return [total]
        total += design.separate_locations
        return [total // 2, total - total // 2]

    def draw(self, hypothesis: int, spare: int, count: int, rng: np.random.Generator) -> Data:
        """Data sets from the null (0) or the alternative (1), away from the group's identity."""
        group = self.quadrature.design.group
        scale, shift = 2.5 if "scale" in group else 1, -1.25 * ("location" in group)
        pairs = zip(self.laws[hypothesis], self.sizes(spare), strict=True)
        return [scale * law.quantile(rng.random((count, n))) + shift for law, n in pairs]

    def label(self, spare: int) -> str:
        sizes = " + ".join(map(str, self.sizes(spare)))
        return ", ".join(
            [f"n = {sizes}", *(f"{k} = {written(v)}" for k, v in self.parameters.items())]
        )


def cases(model: Model, quadrature: Quadrature) -> list[Case]:
    """Moderate values of the parameters, of each sign that they may have."""
    where = tuple(read_conditions(model.where, {s.name: s for s in model.parameters}))
    everything = Equation(sp.Add(*model.parameters), sp.S.Zero, model.parameters, where)
    points = {tuple(p.items()): None for p in islice(Region(everything, Compiler()).essential(), 8)}
    return [Case(quadrature, {spelt_out(s.name): v for s, v in point}) for point in points]
