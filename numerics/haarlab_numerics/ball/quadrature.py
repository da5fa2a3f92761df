"""Sums and integrals of positive functions, with proven error bounds."""

from collections.abc import Callable, Iterable

from flint import acb, arb, arb_poly

from haarlab_numerics.ball.precision import check_time
from haarlab_numerics.errors import PrecisionError

# Above this, single calls into Arb, which cannot be interrupted, take too long.
_MOST_BITS = 9000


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


def gauss_legendre(
    integrand: Callable[[arb], arb],
    size: Callable[[acb], arb],
    tail: Callable[[arb], arb],
    scale: arb,
    bits: int,
) -> arb:
    """The integral over (0, inf) of a function that changes little up to `scale`, by Arb's rule.

    `size(box)` bounds the function's modulus on a complex box, and is NaN unless the function
    is analytic there. `tail(w)` bounds the integral beyond w.
    """
    raised: list[BaseException] = []

    def at(point: acb, analytic: bool) -> acb:
        # An exception cannot pass through Arb. Zeros make it finish at once.
        try:
            if raised:
                return acb(0)
            check_time()
            if analytic or point.rel_accuracy_bits() < 16:
                bound = arb(0, size(point))
                return acb(bound, bound)
            return acb(integrand(point.real))
        except BaseException as error:
            raised.append(error)
            return acb(0)

    def panel(start: arb, tolerance: arb) -> tuple[arb, arb]:
        end = (4 * start).max(scale).mid()
        area = acb.integral(at, start, end, rel_tol=arb(2) ** -bits, abs_tol=tolerance)
        if raised:
            raise raised[0]
        return area.real, end

    return _half_line(panel, tail, scale * integrand(scale), bits)


def taylor(
    series: Callable[[arb, arb, int], arb_poly],
    size: Callable[[acb], arb],
    tail: Callable[[arb], arb],
    scale: arb,
    bits: int,
    head: tuple[arb, arb] | None = None,
) -> arb:
    """As `gauss_legendre`, for a function whose Taylor series cost less than its values.

    `series(centre, radius, n)` is the first n terms, in powers of (w - centre) / radius. Every
    singularity must be in the closed left half-plane, and `scale` away from where the panels start.
    That is 0, unless `head` gives the integral up to some point, and that point.
    """

    def panel(start: arb, tolerance: arb) -> tuple[arb, arb]:
        radius = (start / 5).max(scale / 16).mid()
        centre = start + radius
        # By Cauchy's estimate on a disc four times as wide, term j is at most bound / 4^j.
        bound = size(acb(centre + arb(0, 4 * radius), arb(0, 4 * radius)))
        n = magnitude(3 * radius * bound / tolerance) // 2 + 2
        if n > 4 * bits + 100:  # The bound is useless, and the series could outlast the time limit.
            return arb.nan(), centre
        area = series(centre, radius, n).integral()
        return radius * (area(1) - area(-1) + arb(0, 3 * bound / 4**n)), centre + radius

    if head:
        return _half_line(panel, tail, head[0], bits, head)
    return _half_line(panel, tail, scale * series(scale, scale, 1)(0), bits)


def _half_line(
    panel: Callable[[arb, arb], tuple[arb, arb]],
    tail: Callable[[arb], arb],
    guess: arb,
    bits: int,
    head: tuple[arb, arb] | None = None,
) -> arb:
    """Add panels until the tail is negligible. `guess` only sets the first one's tolerance."""
    check_bits(bits)
    total, start = head or (arb(0), arb(0))
    while guess > 0:
        check_time()
        tolerance = (guess * arb(2) ** -bits).lower()
        area, start = panel(start, tolerance)
        guess = total = total + area
        if (beyond := tail(start)) < tolerance:
            return total + arb(0, beyond)
    return arb.nan()


def check_bits(bits: int) -> None:
    """Refuse a precision at which one step could outlast the time limit."""
    if bits > _MOST_BITS:
        raise PrecisionError(f"This point needs a quadrature at more than {_MOST_BITS} bits.")


def magnitude(x: arb) -> int:
    """About log2 |x|, and at least 0: the bits that are lost when x is an exponent."""
    if not x.is_finite():
        return 0
    mantissa, exponent = x.mid().man_exp()
    return max(0, int(exponent + mantissa.bit_length()))
