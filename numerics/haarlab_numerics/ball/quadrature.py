"""Sums and integrals of positive functions, with proven error bounds."""

from collections.abc import Callable, Iterable

from flint import acb, arb

from haarlab_numerics.ball.precision import check_time
from haarlab_numerics.errors import PrecisionError

# Above this, Arb's search for Gauss-Legendre nodes, which cannot be interrupted, takes too long.
_MOST_BITS = 9000
_PANEL_GROWTH = 4


def trapezoid(
    terms: Callable[[int], Iterable[arb]],
    decay: Callable[[int, int], arb],
    aliasing: arb,
    bits: int,
) -> arb:
    """A single peak's total, in units of the step, from equally spaced samples.

    `terms(1)` yields samples 0, 1, 2, ... and `terms(-1)` yields -1, -2, ..., where sample 0 is
    near the top. `decay(direction, j)` bounds the ratio of each sample beyond j to the one before
    it. `aliasing` bounds the relative error of the sum of all samples.
    """
    total = arb(0)
    negligible = None
    for direction, first in ((1, 0), (-1, -1)):
        for count, term in enumerate(terms(direction)):
            total += term
            if negligible is None:
                if not term > 0:
                    return arb.nan()
                negligible = term * arb(2) ** -bits
            elif not term > negligible:
                ratio = decay(direction, first + direction * count)
                if not ratio < 1:
                    return arb.nan()
                total += arb(0, term * ratio / (1 - ratio))
                break
            if count % 256 == 255:
                check_time()
    return total / arb(1, aliasing)


def half_line(
    integrand: Callable[[arb], arb],
    size: Callable[[acb], arb],
    tail: Callable[[arb], arb],
    scale: arb,
    bits: int,
) -> arb:
    """The integral over (0, inf) of a decreasing function that changes little up to `scale`.

    `size(box)` bounds the function's modulus on a complex box, and is NaN unless the function
    is analytic there. `tail(w)` bounds the integral beyond w. Arb's Gauss-Legendre rule takes
    its error bounds from `size`, on panels that grow until the tail is negligible.
    """
    if bits > _MOST_BITS:
        raise PrecisionError(f"This point needs a quadrature at more than {_MOST_BITS} bits.")

    def at(point: acb, analytic: bool) -> acb:
        check_time()
        if analytic or point.rel_accuracy_bits() < 16:
            bound = arb(0, size(point))
            return acb(bound, bound)
        return acb(integrand(point.real))

    if not (scale > 0 and scale.is_finite()):
        return arb.nan()
    mantissa, exponent = scale.mid().man_exp()
    start, end = arb(0), arb(2) ** (exponent + mantissa.bit_length() - 1)
    goal = arb(2) ** -bits
    total, least = arb(0), end * integrand(end)
    if not least > 0:
        return arb.nan()
    while True:
        tolerance = (goal * least).lower()
        total += acb.integral(at, start, end, rel_tol=goal, abs_tol=tolerance).real
        if not total > 0:
            return arb.nan()
        least = total
        if (beyond := tail(end)) < tolerance:
            return total + arb(0, beyond)
        start, end = end, end * _PANEL_GROWTH


def magnitude(x: arb) -> int:
    """About log2 |x|, and at least 0: the bits that are lost when x is an exponent."""
    if not x.is_finite():
        return 0
    mantissa, exponent = x.mid().man_exp()
    return max(0, int(exponent + mantissa.bit_length()))
