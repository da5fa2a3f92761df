"""Quadrature to many digits of a function with one peak, however narrow, distant or tiny."""

from collections.abc import Callable

import mpmath
from mpmath import mpf

from haarlab_numerics.errors import PrecisionError

_MOST_HALVINGS = 9


def log_integral(log_integrand: Callable[[mpf], mpf], digits: int) -> mpf:
    """The log integral over the line, to an absolute 10^-digits, at the caller's precision."""
    peak, width = _peak(log_integrand)
    top, negligible = log_integrand(peak), mpf(10) ** (-digits - 3)

    def tails(first: mpf, step: mpf) -> mpf:
        # The sinh map makes even a slow exponential tail end quickly.
        total = mpf(0)
        for sign in (1, -1):
            t, term = first, mpf(1)
            while term > negligible:
                exponent = log_integrand(peak + sign * 2 * width * mpmath.sinh(t)) - top
                term = mpmath.exp(exponent) * mpmath.cosh(t) if exponent > -1e6 else mpf(0)
                total, t = total + term, t + step
        return total

    step = mpf(1) / 4
    total = step * (1 + tails(step, step))
    for _ in range(_MOST_HALVINGS):
        previous, total = total, total / 2 + step / 2 * tails(step / 2, step)
        step /= 2
        # Halving the step doubles the digits; three quarters of them leaves a margin.
        if abs(total / previous - 1) < mpf(10) ** (-0.75 * digits):
            return top + mpmath.log(2 * width * total)
    raise PrecisionError("the quadrature did not converge")


def _peak(height: Callable[[mpf], mpf]) -> tuple[mpf, mpf]:
    """Climb in steps that shrink until the function is nearly level across one."""
    at, step, top = mpf(0), mpf(1), height(mpf(0))
    for _ in range(2000):
        sides = [(height(at + sign * step), at + sign * step) for sign in (-1, 1)]
        if max(sides)[0] > top:
            top, at = max(sides)
        elif top - min(sides)[0] < 0.5:
            return at, step
        else:
            step /= 2
    raise PrecisionError("the integrand has no peak")
