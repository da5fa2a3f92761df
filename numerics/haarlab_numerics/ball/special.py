"""Kummer's function and the incomplete beta function, for parameters too large for Arb's own."""

import itertools
import math
import operator
from collections.abc import Iterator
from functools import partial

from flint import acb, arb, ctx

from haarlab_numerics.ball.quadrature import gauss_legendre, magnitude, trapezoid
from haarlab_numerics.generated import enclosures_arb as parts

_LARGEST_FOR_ARB = 2**60  # Its incomplete beta function gives NaN for far larger parameters.


def hyp1f1(a: arb, b: arb, z: arb) -> arb:
    """1F1(a; b; z) for a >= b >= 1/2 and z >= 0."""
    bits = ctx.prec
    if z.is_zero():
        return arb(1)
    if not z > 0:
        return arb.nan()
    top = _least_mean(a, b, z)
    short_series = z < 0.69 * bits and top < 4 * bits
    asymptotic = z > bits + 12 * a and 8 * a * a < z * bits
    if (short_series or asymptotic) and (value := z.hypgeom_1f1(a, b)) > 0:
        return value
    with ctx.workprec(bits + magnitude((a + top) * (abs(z.log()) + (a + top + 2).log())) + 8):
        return _every_few_terms(a, b, z, bits)


def _least_mean(a: arb, b: arb, z: arb) -> arb:
    """A lower bound on the mean index of the series' terms: the root of m (b + m) = z (a + m)."""
    gap = z - b
    root = (gap * gap + 4 * a * z).sqrt()
    return (gap + root) / 2 if gap > 0 else 2 * a * z / (root - gap)


def _every_few_terms(a: arb, b: arb, z: arb, bits: int) -> arb:
    """The terms of the series form one smooth peak, so the trapezoid rule applies to their sum."""
    top = _least_mean(a, b, z)
    if not top.is_finite():
        return arb.nan()
    centre = _whole(top)
    goal = (bits + magnitude(top)) * math.log(2)
    step, aliasing = 1, arb(0)
    trial = _whole(arb.pi() * (top / goal).sqrt())
    while trial > 1:
        squeeze = (arb.pi() / trial).cos() ** 2
        bound = (trial - 1) * squeeze ** _least_mean(a, b, z * squeeze)
        if bound < arb(2) ** -bits:
            step, aliasing = trial, bound
            break
        trial = trial * 7 // 8
    log_z = z.log()

    def terms(direction: int) -> Iterator[arb]:
        indices = (
            itertools.count(centre, step) if direction > 0 else range(centre - step, -1, -step)
        )
        return (parts.kummer_log_term(a, b, log_z, arb(j)).exp() for j in indices)

    def decay(direction: int, sample: int) -> arb:
        # The ratio of neighbouring terms falls as the index grows.
        return parts.kummer_ratio(a, b, z, arb(centre + sample * step)) ** (direction * step)

    first = parts.kummer_log_term(a, b, log_z, arb(0)).exp()
    return step * trapezoid(terms, decay, aliasing, bits) / first


def _whole(x: arb) -> int:
    mantissa, exponent = map(int, x.mid().man_exp())
    return mantissa << exponent if exponent > 0 else mantissa >> -exponent


def incomplete_beta(a: arb, b: arb, x: arb) -> arb:
    """The regularised I_x(a, b) for a >= 1/2, 0 < b <= 1 and 0 < x <= 1."""
    bits = ctx.prec
    if x == 1:
        return arb(1)
    if not 0 < x < 1:
        return arb.nan()
    rest = 1 - x
    if rest < 0.5 and a * rest < 16 and a < _LARGEST_FOR_ARB:
        return 1 - rest.beta_lower(b, a, regularized=True)
    if a < 100 and not rest < 0.5:
        return x.beta_lower(a, b, regularized=True)
    if not rest < 0.5:
        return _beta_series(a, b, x)
    if a * rest < bits:
        with ctx.workprec(bits + 2 * _whole(a * rest) + 8):  # The difference cancels this much.
            return 1 - _beta_series(b, a, rest)

    def integrand(w: arb) -> arb:
        return parts.beta_integrand(a, b, x, w)

    def size(box: acb) -> arb:
        # The integrand is completely monotone to the right of log x.
        left = box.real.lower()
        return integrand(left) if x < left.exp() else arb.nan()

    with ctx.workprec(bits + magnitude(a * (a + 2).log() / rest) + 8):
        integral = gauss_legendre(integrand, size, lambda w: integrand(w) / a, 16 / a, bits)
        return parts.beta_factor(a, b, x) * integral


def _beta_series(a: arb, b: arb, x: arb) -> arb:
    """I_x(a, b) for x up to about 1/2. The ratio of neighbouring terms moves steadily towards x."""
    ratio = partial(parts.beta_term_ratio, a, b, x)

    def terms(direction: int) -> Iterator[arb]:
        if direction > 0:
            ratios = map(ratio, map(arb, itertools.count()))
            yield from itertools.accumulate(ratios, operator.mul, initial=arb(1))

    total = trapezoid(terms, lambda _, j: ratio(arb(j)).max(x), arb(0), ctx.prec)
    with ctx.workprec(ctx.prec + magnitude((a + b) * (a + b + 2).log())):
        return total * parts.beta_first_term(a, b, x)
