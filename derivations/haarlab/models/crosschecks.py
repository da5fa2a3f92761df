"""Quadrature and simulation from a model's densities. Neither uses the closed form it checks."""

import math
from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass
from decimal import Decimal
from functools import cached_property, partial
from itertools import islice
from typing import Any

import numpy as np
import sympy as sp
from flint import fmpq

from haarlab.checking.claims import Equation
from haarlab.checking.points import Region, written
from haarlab.codegen import NUMPY, compiled
from haarlab.models.model import Model
from haarlab.models.modules import closed_form_formulas, density_formula, sample_of
from haarlab.models.reduction import Reduction
from haarlab.models.setting import Setting
from haarlab.numeric import NoValue, Undecided, evaluate
from haarlab.numeric.compiler import Compiler
from haarlab.numeric.evaluation import precision
from haarlab.proof import CrossCheck, log_agreement
from haarlab.proof.crosscheck import VISIBLE_ERROR, Z_LIMIT, Comparison
from haarlab.reading import read_conditions
from haarlab.reading.names import spelt_out
from haarlab_numerics.errors import DomainError, PrecisionError
from haarlab_numerics.models import ClosedForm, Quadrature, Value
from haarlab_numerics.models.design import Samples
from haarlab_numerics.models.evaluators import as_floats, rounded
from haarlab_numerics.models.law import Law
from haarlab_numerics.models.special import IN_FLOATS, supplied
from haarlab_numerics.oracles import affine

DIGITS = 10
_NESTED_DIGITS = 7
_PILOT = 200
_TABLE_ERROR = 1e-3  # of drawing from a tabulated law, and of a quick quadrature

Data = list[np.ndarray]  # for each sample, one row a data set
LogE = Callable[["Case", Data], np.ndarray]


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


def _data_sets(every: Sequence[Case], spares: Sequence[int]) -> Iterator[tuple[Case, str, list]]:
    rng = np.random.default_rng(0)
    for turn, spare in enumerate(spares):
        case = every[turn % len(every)]
        with suppress(PrecisionError):
            data = [
                [f"{x:.6g}" for x in sample[0]] for sample in case.draw(turn % 2, spare, 1, rng)
            ]
            yield case, case.label(spare), data


def against_quadrature(closed_form: ClosedForm, every: Sequence[Case]) -> CrossCheck:
    rows = []
    for case, label, data in _data_sets(every, (3, 1, 6, 2, 40, 12, 4, 25)):
        try:
            found = case.quadrature(data, case.parameters)
        except (PrecisionError, DomainError):
            continue
        if found.error < 10.0**-DIGITS * max(1, abs(float(found))) / 2:
            rows.append((label, float(closed_form(data, case.parameters, 17)), float(found)))
    what = "the closed form against both likelihoods, integrated over the group"
    return log_agreement("quadrature", what, rows, DIGITS)


def against_second_quadrature(
    setting: Setting, every: Sequence[Case], seconds: float
) -> CrossCheck:
    rows, is_nested = [], setting.model.group == "location-scale"
    for case, label, data in _data_sets(every, (2, 1, 4, 3, 1, 2)):
        with suppress(PrecisionError, DomainError, NoValue):
            claimed = float(case.quadrature(data, case.parameters))
            samples = case.quadrature.design.read_samples(data)
            if is_nested:  # A double integral in balls would take many seconds.
                found = _on_a_grid(setting.model, case, samples)
            else:
                found = float(in_balls(setting, samples, case.values, DIGITS + 1, seconds))
            rows.append((label, claimed, found))
        if len(rows) == 3:
            break
    what = f"the quadrature against another, {'on a fixed grid' if is_nested else 'in balls'}"
    return log_agreement("quadrature", what, rows, _NESTED_DIGITS if is_nested else DIGITS)


def in_balls(
    setting: Setting, samples: Samples, values: Sequence[fmpq], digits: int, seconds: float
) -> Value:
    """log e by `haarlab.numeric`, to any number of digits. It suits small samples."""
    integrals = setting.written_out(samples, values)
    null, alternative = (evaluate(each, digits=digits + 5, seconds=seconds) for each in integrals)
    if min(null.digits, alternative.digits) < digits:
        raise Undecided("the integrals did not settle")
    with precision(4 * digits + 100):
        middle, radius, exponent = (alternative.ball / null.ball).real.log().mid_rad_10exp()
    return rounded(Decimal(f"{middle}e{exponent}"), Decimal(f"{radius}e{exponent}"), digits)


def _on_a_grid(model: Model, case: Case, samples: Samples) -> float:
    numbers = as_floats(case.values)
    logs = []
    for texts, laws in zip((model.null, model.alternative), case.laws, strict=True):
        observed = []
        for text, law, sample in zip(texts, laws, samples, strict=True):
            function = supplied(compiled(density_formula(model, text), NUMPY), IN_FLOATS)
            density = partial(lambda f, x: f(x, *numbers), function)
            landmarks = np.unique([law.centre, *law.kinks])
            observed.append([affine.Observation(float(x), density, landmarks) for x in sample])
        blocks = [
            [x for k in block for x in observed[k]] for block in case.quadrature.design.blocks
        ]
        logs.append(affine.log_haar_integral(blocks, 10.0**-_NESTED_DIGITS / 3))
    return logs[1] - logs[0]


def closed_form_in_floats(setting: Setting, reduction: Reduction) -> LogE:
    formulas = closed_form_formulas(setting, reduction)
    *terms, log_ratio = (supplied(compiled(formula, NUMPY), IN_FLOATS) for formula in formulas)
    owners = [sample_of(setting, total) for total in reduction.identity.names.values()]

    def log_e(case: Case, data: Data) -> np.ndarray:
        numbers = as_floats(case.values)
        sums = [f(data[k], *numbers).sum(axis=1) for f, k in zip(terms, owners, strict=True)]
        sizes = [np.float64(sample.shape[1]) for sample in data]
        return log_ratio(*sizes, *sums, *numbers) + np.zeros(len(data[0]))

    return log_e


def quadrature_in_floats(case: Case, data: Data) -> np.ndarray:
    parts = [(np.sort(sample, axis=1), np.zeros_like(sample)) for sample in data]
    null, alternative = (case.quadrature.integrals(laws, parts, 1e-2) for laws in case.laws)
    return alternative.log - null.log


@np.errstate(all="ignore")
def by_simulation(
    log_e: LogE, every: Sequence[Case], spares: Sequence[int], most: int
) -> CrossCheck:
    """A likelihood ratio e has E₀[e / (1 + e)] + E₁[e / (1 + e)] = 1.

    This is E₀[e] = 1 in a bounded form, whose variance is finite for every model.
    """
    rng, rows = np.random.default_rng(1), []
    wanted = VISIBLE_ERROR / Z_LIMIT
    for spare in spares:
        pilots = []
        for case in every:
            with suppress(PrecisionError):
                spread = float(np.std(_balance(log_e, case, spare, _PILOT, rng)))
                pilots += [(spread, case)] if math.isfinite(spread) else []
            if pilots and 1.5 * (pilots[-1][0] / wanted) ** 2 < most:
                break
        if pilots:
            spread, case = min(pilots, key=lambda pilot: pilot[0])
            count = int(np.clip(1.5 * (spread / wanted) ** 2, most / 50, most))
            draws = _balance(log_e, case, spare, count, rng)
            error = math.hypot(draws.std(ddof=1) / math.sqrt(count), _TABLE_ERROR)
            rows.append(Comparison(case.label(spare), 1.0, float(draws.mean()), error=error))
    what = "E[e / (1 + e)] under the null and under the alternative add up to 1"
    if not rows or not all(math.isfinite(row.found) for row in rows):
        return CrossCheck("simulation", what, False, "no usable draws")
    z = max((row.z or 0.0 for row in rows), key=abs)
    visible = Z_LIMIT * min(row.error or math.inf for row in rows)
    detail = f"at {'; '.join(row.label for row in rows)}: worst z = {z:.2f}, "
    detail += f"{'would see' if visible <= VISIBLE_ERROR else 'too weak: would only see'} "
    detail += f"an error of {visible:.1%} in e"
    passed = abs(z) <= Z_LIMIT and visible <= VISIBLE_ERROR
    return CrossCheck("simulation", what, passed, detail, tuple(rows), z=z)


def _balance(
    log_e: LogE, case: Case, spare: int, count: int, rng: np.random.Generator
) -> np.ndarray:
    """Draws with the mean 1, scaled so that a wrong factor c in e adds log c to it."""
    shares = [1 / (1 + np.exp(-log_e(case, case.draw(h, spare, count, rng)))) for h in (0, 1)]
    slope = sum(np.mean(share * (1 - share)) for share in shares)
    # Laws that never overlap in these draws say nothing about a factor.
    return 1 + (shares[0] + shares[1] - 1) / (slope if slope > 0.01 else np.nan)
