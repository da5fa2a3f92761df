"""L(k, a) = log E exp(a R): Arb's closed forms where they are quick, a trapezoid sum elsewhere."""

import itertools
import math
import operator
from collections.abc import Iterator

from flint import arb, ctx

from haarlab_numerics.ball.precision import GUARD_BITS
from haarlab_numerics.ball.quadrature import magnitude, trapezoid
from haarlab_numerics.generated import closed_forms_arb as closed
from haarlab_numerics.generated import enclosures_arb as parts

_LOG2 = math.log(2)
_SMALL_SLOPE = 2.0**-18  # Below it, the guard bits do not cover the loss in log(1 + small).
_WIDEST_STRIP = 0.65  # The integrand stops decaying at pi/4.


def log_mgf(k: arb, a: arb) -> arb:
    """L(k, a) for k > 0, to about the current precision."""
    if not a.is_exact():
        # Cancellation would blow up the radius of a. The slope in a is at most the peak.
        if not a.is_finite():
            return arb.nan()
        return log_mgf(k, a.mid()) + arb(0, a.rad() * peak(k, a.upper()))
    if a.is_zero():
        return a
    bits = ctx.prec
    value = _by_closed_form(k, a, bits)
    # Arb itself gives up at some points with a huge k.
    if value is None or (value.rel_accuracy_bits() < bits // 2 and k > bits):
        return _by_trapezoid(k, a, bits)
    return value


def _by_closed_form(k: arb, a: arb, bits: int) -> arb | None:
    """None where the trapezoid sum is quicker."""
    # Floats only choose the method. Any choice gives a true enclosure.
    degrees, tilt = float(k), float(a)
    z = tilt * tilt / 2
    onset = _LOG2 * bits  # Where Arb leaves the power series.
    if z > onset:
        needed = (2.3 + degrees / bits) * degrees if tilt > 0 else 0.6 * bits + 3 * degrees
        converges_soon = z > needed and degrees * degrees < z * bits / 2
        terminates = tilt > 0 and degrees < min(z / 1.1, 2 * bits) and k.is_integer()
        if converges_soon or terminates:  # Arb's asymptotic series, that is.
            value = (closed.chi_mgf_1f1(k, a) if tilt > 0 else parts.chi_mgf_u(k, a)).log()
            # For small k, the power series below could be very long. More bits will mend this.
            if 8 * degrees < bits or value.rel_accuracy_bits() >= bits - GUARD_BITS:
                return value
    slope = abs(tilt) * math.sqrt(degrees)
    if tilt > 0:
        extra = 0.0 if z <= onset else 1.5 * z - bits  # Or Arb would try them all the same.
        quick = not extra and slope < 4 * bits
    else:
        extra = (2 * slope + z) / _LOG2  # The two terms cancel.
        quick = extra < 2 * bits
    if not (quick or 8 * degrees < bits):
        return None
    if slope < _SMALL_SLOPE:
        extra += math.log2(_SMALL_SLOPE / slope) if slope > 1e-300 else magnitude(1 / a)
    if extra < 8:
        return closed.chi_mgf_1f1(k, a).log()
    with ctx.workprec(bits + int(extra)):
        return closed.chi_mgf_1f1(k, a).log()


def mgf_series(k: arb, a: arb, radius: arb, n: int) -> list[arb]:
    """The first n Taylor coefficients of E exp((a + radius x) R), in x."""
    log_mean = parts.chi_log_constant(k + 1) - parts.chi_log_constant(k)
    terms = [log_mgf(k, a).exp(), (log_mgf(k + 1, a) + log_mean).exp()]
    for j in range(n - 2):
        terms.append(parts.chi_next_coefficient(k, a, arb(j), terms[-2], terms[-1]))
    powers = itertools.accumulate(itertools.repeat(radius), operator.mul, initial=arb(1))
    # Arb is slow to multiply series whose terms differ vastly, so tiny ones go into the radius.
    tiny = terms[0] * arb(2) ** -ctx.prec
    scaled = map(operator.mul, terms[:n], powers, strict=False)
    return [arb(0, term.abs_upper()) if abs(term) < tiny else term for term in scaled]


def peak(k: arb, a: arb) -> arb:
    """The positive root of x^2 = k + a x. It bounds the mean of the tilted law from above."""
    root = (a * a + 4 * k).nonnegative_part().sqrt()
    return (a + root) / 2 if a > 0 else 2 * k / (root - a)


def _by_trapezoid(k: arb, a: arb, bits: int) -> arb:
    """Sum the defining integral over u = log x."""
    top = peak(k, a)
    with ctx.workprec(bits + magnitude(k * (1 + abs(top.log())) + top * top) + 8):
        step, aliasing = _step(k, a, bits)
        centre = peak(k, a).log().mid()

        def terms(direction: int) -> Iterator[arb]:
            stride = direction * step
            u = centre if direction > 0 else centre + stride
            x, growth = u.exp(), stride.exp()
            while True:
                yield parts.chi_exponent(k, a, u, x).exp()
                u += stride
                x *= growth

        def decay(direction: int, j: int) -> arb:
            # The exponent's slope is a concave parabola in x, and is k at x = 0.
            slope = parts.chi_slope(k, a, (centre + j * step).exp())
            return (step * (slope if direction > 0 else -slope.min(k))).exp()

        total = step * trapezoid(terms, decay, aliasing, bits)
        return total.log() - parts.chi_log_constant(k)


def _step(k: arb, a: arb, bits: int) -> tuple[arb, arb]:
    """A step, and the relative error of the infinite trapezoid sum with that step."""
    goal = bits * _LOG2
    curvature = k + a * peak(k, a) / 2 if a > 0 else k
    strip = (goal / curvature).sqrt().mid().min(_WIDEST_STRIP).mid()
    squeeze = (2 * strip).cos()
    growth = -k / 2 * squeeze.log()  # Of the integral of the modulus, at the strip's edge.
    if a > 0:
        tilted = a * strip.cos() / squeeze.sqrt()
        growth += (tilted - a) * peak(k, tilted)
    turn = 2 * arb.pi() * strip
    step = (turn / (goal + growth)).mid()
    return step, 2 * growth.exp() / (turn / step).expm1()
