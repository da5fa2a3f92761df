"""The numbers of P1 Appendix C.1, in balls.

f(x) is the mean of the e-statistic of (x, Y), for a standard normal Y. As a function of Y that
e-statistic is rational, with two complex poles, so its mean is a sum of two values of erfc. The
poles close in on Y = x as κ grows, which is why plain quadrature goes wrong.
"""

from dataclasses import dataclass

from flint import acb, arb, ctx
from scipy import optimize

from haarlab.numeric.evaluation import precision
from haarlab_numerics.errors import DomainError, PrecisionError

_GUARD_BITS = 64
_KAPPAS = (0.1, 1e6)


@dataclass(frozen=True)
class SecondLook:
    """The rule takes a second observation if a ≤ |X₁| ≤ b, which is where f ≥ 1."""

    a: arb
    b: arb
    stopped_mean: arb


def f(x: float, kappa: float = 200) -> float:
    """The null mean of the second e-value, given that the first observation is x and σ is 1."""
    return float(f_ball(x, kappa, 17))


def f_ball(x: float, kappa: float = 200, digits: int = 25) -> arb:
    _require(kappa)
    if not abs(x) <= 1000:
        raise DomainError("x must lie between -1000 and 1000.")
    with precision(_bits(digits)):
        return _f(acb(abs(x)), arb(kappa)).real


def second_look(kappa: float = 200, digits: int = 25) -> SecondLook:
    """The two positive roots of f = 1, and the null mean of the e-statistic stopped by them."""
    _require(kappa)
    with precision(_bits(digits)):
        k = arb(kappa)
        a, b = _root(k, 1e-3, 1, digits + 2), _root(k, 1, 10, digits + 2)

        def gain(x: acb, analytic: bool) -> acb:  # entire in x, so the flag asks nothing
            return (_f(x, k) - 1) * (-x * x / 2).exp() / (2 * arb.pi()).sqrt()

        return SecondLook(a, b, 1 + 2 * acb.integral(gain, a, b).real)


def _f(x: acb, kappa: arb) -> acb:
    """By partial fractions in Y, for x ≥ 0 and continued from there."""
    root, leading = (2 * kappa**2 + 1).sqrt(), kappa**2 + 1
    total = acb(1)
    for side in (acb(0, 1), acb(0, -1)):
        slope = (kappa**2 + side * root) / leading
        residue = x * (1 + slope**2) * leading / (2 * side * root)
        z = -side * slope * x / arb(2).sqrt()
        total += residue * side * (arb.pi() / 2).sqrt() * (z * z).exp() * z.erfc()
    return root / leading * total


def _root(kappa: arb, low: float, high: float, digits: int) -> arb:
    """A ball whose two ends give f - 1 opposite signs."""

    def excess(x: arb) -> arb:
        return _f(acb(x), kappa).real - 1

    if not excess(arb(low)) * excess(arb(high)) < 0:
        raise PrecisionError(f"f does not cross 1 between {low} and {high}.")
    x = arb(optimize.brentq(lambda x: float(excess(arb(x))), low, high))
    radius = arb(10) ** -digits
    step = arb(2) ** (-ctx.prec // 2)
    for _ in range(ctx.prec.bit_length()):
        x = (x - step * excess(x) / (excess(x + step) - excess(x))).mid()
    if not excess(x - radius) * excess(x + radius) < 0:
        raise PrecisionError("A root of f = 1 was not enclosed.")
    return arb(x, radius.upper())


def _bits(digits: int) -> int:
    return 4 * digits + _GUARD_BITS


def _require(kappa: float) -> None:
    if not _KAPPAS[0] <= kappa <= _KAPPAS[1]:
        raise DomainError(f"kappa must lie between {_KAPPAS[0]:g} and {_KAPPAS[1]:g}.")
