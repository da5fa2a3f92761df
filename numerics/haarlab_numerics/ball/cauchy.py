"""The t-test's Bayes factor under a Cauchy prior.

Throughout, k = df + 1, u = t / sqrt(df + t^2), rest = 1 - u^2 and s = scale sqrt(n_eff).
"""

import operator
from collections.abc import Callable
from functools import partial
from typing import Any

from flint import acb, arb, arb_poly, arb_series, ctx

from haarlab_numerics.ball.chi import log_mgf, mgf_series
from haarlab_numerics.ball.quadrature import check_bits, gauss_legendre, magnitude, taylor
from haarlab_numerics.generated import enclosures_arb as parts

# Rounding takes a few bits of the working precision, so the quadrature need not reach them.
_SLACK_BITS = 8
_NARROW = 8


def two_sided(k: arb, u: arb, rest: arb, s: arb) -> arb:
    """The normal prior's factor, mixed over w = 1 / (n_eff variance). If rest = 0, k is below 2.

    The variable is v = log(1 + w / rest), which removes the singularity at w = -rest.
    """
    if rest.is_zero():
        return parts.cauchy_factor(s) * parts.cauchy_integral_at_infinity(k, s)
    rate = s * s / 2

    def in_w(v: arb) -> tuple[arb, arb]:
        """The integrand over w, and dw/dv."""
        w = rest * v.expm1()
        return parts.cauchy_integrand(k, u, s, w, rest + w, 1 + w), rest + w

    def integrand(v: arb) -> arb:
        value, slope = in_w(v)
        return value * slope

    def size(box: acb) -> arb:
        # The integrand falls as Re w, |rest + w| and |1 + w| grow, so take the least of each.
        low, high, height = box.real.lower(), box.real.upper(), box.imag.abs_upper()
        drop = 2 * (height / 2).sin() ** 2 if height < 3 else arb(2)  # At least 1 - cos Im v.
        w = rest * ((low.expm1() * (1 - drop)).min(high.expm1() * (1 - drop)) - drop)
        shifted = rest * low.exp()
        gap = (1 + w).max(shifted - 1)
        if not gap > 0:
            return arb.nan()
        return parts.cauchy_integrand(k, u, s, w, shifted, gap) * rest * high.exp()

    scale = 8 / (rate * rest + k * u * u / 2 + 8)
    # The result is about exp(height), so its logarithm can spare that many bits.
    height = in_w(arb(0))[0].log()
    bits = max(ctx.prec - _SLACK_BITS - magnitude(height), 8)
    integral = gauss_legendre(integrand, size, lambda v: in_w(v)[0] / rate, scale, bits)
    return parts.cauchy_factor(s) * integral


def against(k: arb, u: arb, s: arb) -> arb:
    """The factor of the half prior that t points away from, as its defining integral; u <= 0."""

    def rough(mu: arb) -> arb:
        with ctx.workprec(64 + magnitude(k)):
            return parts.half_cauchy_weight(s, mu) * log_mgf(k, u * mu).exp()

    series = partial(_series, partial(parts.half_cauchy_weight, s), k, u)

    def size(box: acb) -> arb:
        # The mgf's modulus is largest at the left edge. The weight rises by at most this much.
        left, nearest, height = box.real.lower(), box.real.abs_lower(), box.imag.abs_upper()
        poles = (box - acb(0, s)).abs_lower() * (box + acb(0, s)).abs_lower()
        rise = (s * s + left * left) / poles * ((height**2 + left**2 - nearest**2) / 2).exp()
        return rough(left) * rise

    reach = (1 / (1 + abs(u) * k.sqrt())).mid()  # The mgf changes little over this distance.
    bits = ctx.prec - _SLACK_BITS
    with ctx.workprec(ctx.prec + magnitude(k) + _SLACK_BITS):
        integral = partial(taylor, series, size, lambda mu: rough(mu) / mu)
        if s < reach / _NARROW:
            return integral(reach, bits, (_head(k, u, s, reach, bits), reach))
        return integral(1 / (1 / s + 1 / (8 * reach)), bits)


def _head(k: arb, u: arb, s: arb, end: arb, bits: int) -> arb:
    """That integral up to `end`. A narrow prior would take many panels, but has plain moments."""
    check_bits(bits)
    # By Cauchy's estimate on a disc four times as wide, term j is at most bound / 4^j.
    with ctx.workprec(64 + magnitude(k)):
        bound = log_mgf(k, abs(u) * 4 * end).exp() / parts.damping(4 * end)
    n = (bits + magnitude(bound)) // 2 + 2
    moments = list(parts.half_cauchy_moments(s / end))
    for j in range(n - 2):
        moments.append(parts.half_cauchy_next_moment(s / end, arb(j), moments[-2]))
    terms = _series(parts.damping, k, u, arb(0), end, n).coeffs()
    return sum(map(operator.mul, terms, moments, strict=False), arb(0, 2 * bound / 4**n))


def _series(
    weight: Callable[[Any], Any], k: arb, u: arb, centre: arb, radius: arb, n: int
) -> arb_poly:
    """n terms of weight(mu) E exp(u mu R), in powers of (mu - centre) / radius."""
    callers, ctx.cap = ctx.cap, n
    try:
        # Printed arithmetic takes series too.
        product = weight(arb_series([centre, radius]))
        product *= arb_series(mgf_series(k, u * centre, u * radius, n))
    finally:
        ctx.cap = callers
    # Another thread's use of Arb could have cut the series short.
    return arb_poly(product.coeffs() if product.prec >= n else [arb.nan()])
