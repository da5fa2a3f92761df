"""P1 Appendix C.1: stopped by a rule that sees the raw data, the t-test is no e-statistic."""

from collections.abc import Iterator
from fractions import Fraction

import mpmath
import numpy as np
import sympy as sp
from flint import arb

import haarlab_numerics as hn
from haarlab.laws import normal_density
from haarlab.numeric import Evaluator, evaluate
from haarlab.papers import P1
from haarlab.proof import (
    CrossCheck,
    Evidence,
    Trial,
    agreement,
    claim,
    instances,
    numeric,
    simulation,
)
from haarlab.results.checking.comparing import is_below
from haarlab.results.p1.anytime.second_look import f_ball, second_look
from haarlab.results.p1.anytime.two_observations import kappa, two_observations, x1, x2

KAPPA, SHOWN_DIGITS = 200, 20
a, b = sp.symbols("a b", positive=True)


def _exact(ball: arb) -> Fraction:
    mantissa, exponent = ball.mid().man_exp()
    return int(mantissa) * Fraction(2) ** int(exponent)


def _over_the_second(integrand: sp.Expr, peak: sp.Expr) -> sp.Expr:
    """The integral over x₂, split at the narrow peak."""
    return sp.Integral(integrand, (x2, -sp.oo, peak)) + sp.Integral(integrand, (x2, peak, sp.oo))


@claim(
    "anytime.filtration",
    P1("Appendix C.1"),
    uses=(two_observations.id,),
    remark="The preprint gives the mean as about 1.19, which is these digits cut short.",
)
def stopped_too_well(trial: Trial) -> Iterator[Evidence]:
    """Take the normal prior with standard deviation κ = 200. Let f(x) be the null mean of the
    second e-value given X₁ = x, at σ = 1, and let a < b be its crossings of 1. Taking a second
    observation only if a ≤ |X₁| ≤ b gives a null mean above 1."""
    digits = trial.digits(SHOWN_DIGITS + 2)
    look, statistic = second_look(KAPPA, digits + 2), two_observations.identity.right
    f = Evaluator(_over_the_second(statistic * normal_density(x2), x1))
    ends = {a: _exact(look.a), b: _exact(look.b)}

    # T₂ depends on the slope X₂/X₁ alone. Given the slope, X₁² is exponential.
    tails = [sp.exp(-(end**2) * (1 + x2**2) / 2) for end in (a, b)]
    gain = (statistic.subs(x1, 1) - 1) * (tails[0] - tails[1]) / (sp.pi * (1 + x2**2))
    mean = evaluate(1 + _over_the_second(gain, sp.S.One), {kappa: KAPPA, **ends}, digits).value

    def integrated(x: Fraction | int) -> mpmath.mpf:
        return f({kappa: KAPPA, x1: x}, digits).value

    at_one = f_ball(1, KAPPA, digits)
    for name, ball, claimed, found in (
        ("a", look.a, 1, integrated(ends[a])),
        ("b", look.b, 1, integrated(ends[b])),
        ("f(1)", at_one, _exact(at_one), integrated(1)),
        ("the stopped mean", look.stopped_mean, _exact(look.stopped_mean), mean),
    ):
        what = f"{name} is {hn.ball.to_decimal(ball, SHOWN_DIGITS)}"
        yield numeric(agreement("quadrature", what, [(name, claimed, found)], digits - 1))
    yield instances("that mean is above 1", [("κ = 200", is_below(arb(1), look.stopped_mean))])


@stopped_too_well.check
def by_simulation(trial: Trial) -> CrossCheck:
    look, count = second_look(KAPPA, 10), trial.count(1_500_000)
    first = np.abs(trial.rng.standard_normal(count))  # T₂ is even in the data
    goes_on = (float(look.a) <= first) & (first <= float(look.b))
    first, second = first[goes_on], trial.rng.standard_normal(goes_on.sum())
    stopped = np.ones(count)
    t = (first + second) / np.abs(first - second)
    stopped[goes_on] = np.exp(hn.log_e_t_gaussian(t, 1, 2, KAPPA))
    return simulation("the stopped e-value", [("κ = 200", float(look.stopped_mean), stopped)])
