"""Quadrature from a model's densities, against its closed form or against another quadrature."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from decimal import Decimal
from functools import partial

import numpy as np
from flint import fmpq

from haarlab.codegen import NUMPY, compiled
from haarlab.models.cases import Case
from haarlab.models.model import Model
from haarlab.models.modules import density_formula
from haarlab.models.setting import Setting
from haarlab.numeric import NoValue, Undecided, evaluate
from haarlab.numeric.evaluation import precision
from haarlab.proof import CrossCheck, log_agreement
from haarlab_numerics.errors import DomainError, PrecisionError
from haarlab_numerics.models.design import Samples
from haarlab_numerics.models.generated import supplied
from haarlab_numerics.models.in_balls import InBalls
from haarlab_numerics.models.quadrature import as_floats
from haarlab_numerics.models.special import IN_FLOATS
from haarlab_numerics.models.value import Value, rounded
from haarlab_numerics.oracles import affine

DIGITS = 10
_NESTED_DIGITS = 7


def _data_sets(every: Sequence[Case], spares: Sequence[int]) -> Iterator[tuple[Case, str, list]]:
    rng = np.random.default_rng(0)
    for turn, spare in enumerate(spares):
        case = every[turn % len(every)]
        with suppress(PrecisionError):
            data = [
                [f"{x:.6g}" for x in sample[0]] for sample in case.draw(turn % 2, spare, 1, rng)
            ]
            yield case, case.label(spare), data


def against_quadrature(closed_form: InBalls, every: Sequence[Case]) -> CrossCheck:
    rows = []
    for case, label, data in _data_sets(every, (3, 1, 6, 2, 40, 12, 4, 25)):
        try:
            found = case.quadrature(data, case.parameters)
        except PrecisionError, DomainError:
            continue
        if _has_digits(found, DIGITS):
            rows.append((label, float(closed_form(data, case.parameters, 17)), float(found)))
    what = "the closed form against both likelihoods, integrated over the group"
    return log_agreement("quadrature", what, rows, DIGITS)


def against_second_quadrature(
    setting: Setting, every: Sequence[Case], seconds: float
) -> CrossCheck:
    rows, is_nested = [], setting.model.group == "location-scale"
    digits = _NESTED_DIGITS if is_nested else DIGITS
    for case, label, data in _data_sets(every, (2, 1, 4, 3, 1, 2, 6, 7)):
        with suppress(PrecisionError, DomainError, NoValue):
            claimed = case.quadrature(data, case.parameters)
            samples = case.quadrature.design.read_samples(data)
            if is_nested:  # A double integral in balls would take many seconds.
                found = _on_a_grid(setting.model, case, samples)
            else:
                found = float(in_balls(setting, samples, case.values, DIGITS + 1, seconds))
            # A value that claims fewer digits counts only if it is wrong in those.
            if _has_digits(claimed, digits) or abs(float(claimed) - found) > claimed.error:
                rows.append((label, float(claimed), found))
        if len(rows) == 3:
            break
    what = f"the quadrature against another, {'on a fixed grid' if is_nested else 'in balls'}"
    return log_agreement("quadrature", what, rows, digits)


def _has_digits(value: Value, digits: int) -> bool:
    return value.error < 10.0**-digits * max(1, abs(float(value))) / 2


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
            landmarks = np.unique([*law.centres, *law.kinks])
            observed.append([affine.Observation(float(x), density, landmarks) for x in sample])
        blocks = [
            [x for k in block for x in observed[k]] for block in case.quadrature.design.blocks
        ]
        logs.append(affine.log_haar_integral(blocks, 10.0**-_NESTED_DIGITS / 3))
    return logs[1] - logs[0]
