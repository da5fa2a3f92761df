"""P1 Theorem 2, and how its infimum is approached on the scale group.

The instance is the t-test with one observation. With log σ uniform on [-K, K], the two mixtures
differ from the Haar integrals only near the two ends of the prior. The ends have a fixed width and
the prior has the width 2K, so the gap in KL divergence falls like 1/K.
"""

import itertools
import math
from collections.abc import Iterator

import sympy as sp
from scipy import integrate

from haarlab.numeric import evaluate
from haarlab.papers import P1
from haarlab.proof import Evidence, Trial, agreement, cited, claim, numeric
from haarlab.results.checking.comparing import ordering
from haarlab_numerics.oracles.growth import t_test_growth
from haarlab_numerics.oracles.kl_gap import kl_gap, kl_gap_uniform_scale

z = sp.Symbol("z", positive=True)
_REACH = 14  # beyond it, the integrand of the limit is below 1e-25 for |δ| ≤ 2


def _upper_tail(x: sp.Expr) -> sp.Expr:
    return sp.erfc(x / sp.sqrt(2)) / 2


def gap_constant(delta: float = 1.0) -> float:
    """The limit of K times the gap, for |δ| ≤ 2: half the integral over log z of the KL divergence
    of the event |X| > z, given the sign."""
    integrand = sp.S.Zero
    for effect in (sp.Rational(delta), -sp.Rational(delta)):
        sign, beyond, null = _upper_tail(-effect), _upper_tail(z - effect), 2 * _upper_tail(z)
        for mass, null_share in ((beyond, null), (sign - beyond, 1 - null)):
            integrand += mass * sp.log(mass / sign / null_share)
    # Below the lower limit the integrand is bounded, and adds less than 1e-15.
    limits = (z, sp.Rational(1, 10**16), _REACH)
    return float(evaluate(sp.Integral(integrand / (2 * z), limits), digits=14).value)


@claim(
    "optimality.kl",
    P1("Theorem 2"),
    remark="Section 2.2 calls any group that contains a free group on two generators nonamenable. "
    "The subgroup must be closed: the rotations of space contain one, and are compact.",
)
def theorem_2(trial: Trial) -> Iterator[Evidence]:
    """For an amenable group, under Assumption 1 and the moment condition of eq. 14, the infimum of
    the KL divergence between mixtures of the two hypotheses is the KL divergence between the two
    laws of a maximal invariant."""
    yield cited("P1, Section 6.2")


@claim("optimality.kl.gap", P1("Theorem 2"))
def gap(trial: Trial) -> Iterator[Evidence]:
    """In the t-test with one observation, let log σ be uniform on [-K, K]. The KL divergence of the
    mixtures exceeds that of the sign by a gap that falls as K grows, and K times the gap tends to a
    positive constant."""
    widths = (0.25, 0.5, 1, 2, 4, 8, 16)
    gaps = [(f"K = {width}", kl_gap(width)) for width in widths]
    falling = [(name, later, now) for (name, now), (_, later) in itertools.pairwise(gaps)]
    what = f"at δ = 1 the gap above {t_test_growth(1, 1, 1):.12f} is positive, and falls"
    yield numeric(ordering("quadrature", what, [*falling, (gaps[-1][0], 0, gaps[-1][1])]))
    limits = {delta: gap_constant(delta) for delta in (1, -0.5, 2)[: trial.count(2)]}
    rows = [
        (f"δ = {delta}, K = {width}", limit, width * kl_gap(width, delta))
        for delta, limit in limits.items()
        for width in (20, 40)
    ]
    what = f"K times the gap, against its limit, which is {limits[1]:.12f} at δ = 1"
    yield numeric(agreement("quadrature", what, rows, 10))


def _uniform_scale_kl(delta: float) -> float:
    """For σ uniform on (0, 1), by adaptive quadrature in x and z = |x|/σ."""

    def density(log_x: float, mean: float) -> float:
        def normal(log_z: float) -> float:
            return math.exp(-((math.exp(log_z) - mean) ** 2) / 2) / math.sqrt(2 * math.pi)

        return integrate.quad(normal, log_x, 3, epsabs=0, epsrel=1e-12)[0]

    def integrand(log_x: float) -> float:
        null, signed = density(log_x, 0), (density(log_x, mean) for mean in (delta, -delta))
        return math.exp(log_x) * sum(q * math.log(q / null) for q in signed)

    return integrate.quad(integrand, -40, 2.5, epsabs=0, epsrel=1e-12)[0]


@claim(
    "optimality.kl.uniform-scale",
    P1("Example 1"),
    remark="The uniform priors on [-n, n] of Example 1 are to be read as priors on log σ.",
)
def uniform_scale(trial: Trial) -> Iterator[Evidence]:
    """Priors that are uniform on σ itself do not approach the infimum. With one observation and
    δ = 1, the gap is the same however wide they are."""
    constant = _uniform_scale_kl(1) - t_test_growth(1, 1, 1)
    rows = [(f"σ below {top:g}", constant, kl_gap_uniform_scale(top)) for top in (1, 100, 1e6)]
    yield numeric(agreement("quadrature", f"the gap is {constant:.10f}", rows, 10))
