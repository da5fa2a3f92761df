"""Exact Haar integrals against which the quadrature over a group is tested.

Each function returns a logarithm, at mpmath's current precision.
"""

from collections.abc import Callable, Sequence
from itertools import pairwise

import mpmath
from flint import acb, arb, ctx
from mpmath import mpf

Data = Sequence[float]
NORMAL, LAPLACE = "exp(-x^2/2)/sqrt(2*pi)", "exp(-abs(x))/2"
CAUCHY = "1/(pi*(1+x^2))"


def _distances(data: Data) -> tuple[list[mpf], list[mpf]]:
    """The sorted data, and the sum of absolute deviations from each."""
    x = sorted(map(mpf, data))
    totals = [mpmath.fsum(each - x[0] for each in x)]
    for k, (left, right) in enumerate(pairwise(x), start=1):
        totals.append(totals[-1] + (2 * k - len(x)) * (right - left))
    return x, totals


def _piecewise(data: Data, value: Callable[[mpf], mpf], tail: Callable[[mpf], mpf]) -> mpf:
    """∫ value(Σ|x - μ|) dμ, where tail(s) is the integral of value from s on."""
    (x, totals), n = _distances(data), len(data)
    total = (tail(totals[0]) + tail(totals[-1])) / n
    for k in range(1, n):
        if 2 * k == n:
            total += (x[k] - x[k - 1]) * value(totals[k])
        else:
            total += (tail(totals[k - 1]) - tail(totals[k])) / (2 * k - n)
    return mpmath.log(total) - n * mpmath.log(2)


def laplace_location(data: Data) -> mpf:
    return _piecewise(data, lambda s: mpmath.exp(-s), lambda s: mpmath.exp(-s))


def laplace_location_scale(data: Data) -> mpf:
    n = len(data)
    return mpmath.loggamma(n) + _piecewise(data, lambda s: s**-n, lambda s: s ** (1 - n) / (n - 1))


def cauchy_location(data: Data) -> mpf:
    """By residues, for distinct data."""
    assert len(set(data)) == len(data)
    with ctx.workprec(200 + 40 * len(data)):
        total = acb(0)
        for pole in data:
            denominator = acb(1)
            for other in data:
                gap = arb(pole) - arb(other)
                denominator *= gap * acb(gap, 2) if other != pole else 1
            total += 1 / denominator
        log = total.real.log() - (len(data) - 1) * arb.pi().log()
        assert log.rad() < 1e-30
        return mpf(log.str(45, radius=False))


def cauchy_location_scale(data: Data) -> mpf:
    """For three observations with distinct gaps: residues in μ, then partial fractions in σ²."""
    a, b, c = map(mpf, data)
    gaps = [(a - b) ** 2, (b - c) ** 2, (a - c) ** 2]
    terms = (
        (6 * gap - sum(gaps)) * mpmath.log(gap) / mpmath.fprod(g - gap for g in gaps if g != gap)
        for gap in gaps
    )
    return mpmath.log(mpmath.fsum(terms) / (8 * mpmath.pi**2))


def _squares(data: Data) -> mpf:
    mean = mpmath.fsum(data) / len(data)
    return mpmath.fsum((each - mean) ** 2 for each in data)


def normal_location(data: Data) -> mpf:
    n = len(data)
    return -_squares(data) / 2 - (n - 1) * mpmath.log(2 * mpmath.pi) / 2 - mpmath.log(n) / 2


def normal_location_scale(data: Data) -> mpf:
    n, half = len(data), mpf(len(data) - 1) / 2
    return (
        mpmath.loggamma(half)
        - half * mpmath.log(mpmath.pi * _squares(data))
        - mpmath.log(4 * n) / 2
    )


# A group, a null and an alternative, each with its exact integral.
PAIRS = {
    "Laplace or Cauchy, location": ("location", LAPLACE, laplace_location, CAUCHY, cauchy_location),
    "normal or Laplace, location": ("location", NORMAL, normal_location, LAPLACE, laplace_location),
    "normal or Laplace, location-scale": (
        "location-scale", NORMAL, normal_location_scale, LAPLACE, laplace_location_scale,
    ),
    "normal or Cauchy, location-scale": (
        "location-scale", NORMAL, normal_location_scale, CAUCHY, cauchy_location_scale,
    ),
}  # fmt: skip


def model_of(pair: str) -> dict[str, str]:
    group, null, _, alternative, _ = PAIRS[pair]
    return {"group": group, "support": "real", "null": null, "alternative": alternative}


def exact_log_e(pair: str, data: Data) -> str:
    _, _, null, _, alternative = PAIRS[pair]
    with mpmath.workdps(120):
        return mpmath.nstr(alternative(data) - null(data), 40)
