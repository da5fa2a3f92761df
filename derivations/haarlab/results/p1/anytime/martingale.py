"""P1 Proposition 6: the likelihood ratio of the maximal invariant is a martingale under the null.

In the t-test, measure the data in units of the length of the first n observations. Their maximal
invariant is then a unit vector, T_n depends on its sum s alone, and the next observation is y.
"""

from collections.abc import Iterator

import numpy as np
import sympy as sp

import haarlab_numerics as hn
from haarlab.laws import chi_squared_density, normal_density
from haarlab.papers import P1
from haarlab.proof import (
    CrossCheck,
    Derivation,
    Domain,
    Evidence,
    Identity,
    Trial,
    cited,
    claim,
    derived,
    instances,
    numeric,
    simulation,
)
from haarlab.proof.explicit import value
from haarlab.proof.rules import by_reverse, exchange_integrals, known_integral, simplify
from haarlab.results.checking.points import label
from haarlab.results.checking.sides import left_side_by_quadrature
from haarlab.results.p1.edge_cases import any_sample
from haarlab.results.p1.finite_problems import Problem, free_problems, image
from haarlab.results.p1.t_tests import t_test

n = sp.Symbol("n", integer=True, positive=True)
delta, s, y = sp.symbols("delta s y", real=True)
r, w, squares = sp.symbols("r w S2", positive=True)
SPANS = {n: (1, 12), delta: (0.05, 1.5), s: (0.05, 1), y: (0.05, 5), squares: (1, 5)}


@claim(
    "anytime.martingale",
    P1("Proposition 6"),
    remark="It takes the common support of Assumption 1. Where the alternative has mass that the "
    "null lacks, the process is only a supermartingale, which is enough for Proposition 13.",
)
def proposition_6(trial: Trial) -> Iterator[Evidence]:
    """Under every null law, the likelihood ratios of the maximal invariants form a nonnegative
    martingale, in the filtration of those invariants."""
    yield cited("P1, Section 6.1")


def ratio(size: sp.Expr, total: sp.Expr, sum_of_squares: sp.Expr) -> sp.Expr:
    """The closed form of eq. 6. There, t/√(df + t²) is the cosine of the data with (1, ..., 1)."""
    cosine = t_test.t / sp.sqrt(t_test.df + t_test.t**2)
    in_sums = t_test.log_ratio(delta).subs(cosine, total / sp.sqrt(size * sum_of_squares))
    return sp.exp(in_sums.subs({t_test.df: size - 1, t_test.n_eff: size}))


def as_an_integral() -> Identity:
    likelihood = r ** (n - 1) * sp.exp(-squares * r**2 / 2 + delta * s * r - n * delta**2 / 2)
    at_zero = sp.gamma(n / 2) * (squares / 2) ** (-n / 2) / 2
    domain = Domain(n, delta, s, squares, spans=SPANS)
    return Identity(sp.Integral(likelihood, (r, 0, sp.oo)), at_zero * ratio(n, s, squares), domain)


@derived("anytime.martingale.t-test.integral", P1("eq. 6"), as_an_integral, uses=(any_sample.id,))
def integral(proof: Derivation) -> Derivation:
    """For data of sum s and sum of squares S₂, the likelihood integrated over the inverse scale is
    T_n times the same integral at δ = 0. This holds from n = 1 on."""
    return proof.then(known_integral(), "a moment generating function of a chi variable")


def predictive_formula() -> Identity:
    given_length = sp.sqrt(w) * normal_density(sp.sqrt(w) * y)
    left = sp.Integral(given_length * chi_squared_density(w, n), (w, 0, sp.oo))
    constant = sp.gamma((n + 1) / 2) / (sp.sqrt(sp.pi) * sp.gamma(n / 2))
    return Identity(left, constant * (1 + y**2) ** (-(n + 1) / 2), Domain(n, y, spans=SPANS))


@derived("anytime.martingale.t-test.predictive", P1("Proposition 6"), predictive_formula)
def predictive(proof: Derivation) -> Derivation:
    """A standard normal number, over the root of an independent chi-squared one with n degrees of
    freedom, has a Student density."""
    return proof.then(known_integral(), "a gamma integral over the squared length")


def conditional_mean() -> Identity:
    following = ratio(n + 1, s + y, 1 + y**2)
    left = sp.Integral(following * predictive.identity.right, (y, -sp.oo, sp.oo))
    return Identity(left, ratio(n, s, sp.S.One), Domain(n, delta, s, spans=SPANS))


@derived(
    "anytime.martingale.t-test",
    P1("Proposition 6"),
    conditional_mean,
    uses=(predictive.id,),
    remark="That y has this law under the null, given the direction of the earlier data, is taken "
    "from the theory of the normal law: their length is a chi variable, independent of their "
    "direction. The simulation draws it so.",
)
def t_test_martingale(proof: Derivation) -> Derivation:
    """In the t-test against a zero effect, scale the first n observations to length 1, and let s be
    their sum and y the next one. For every n, the mean of T_(n+1) over a Student y is T_n."""
    following = {n: n + 1, s: s + y, squares: 1 + y**2}
    return (
        proof.then(by_reverse(integral, following), "T_(n+1) is an integral over the inverse scale")
        .then(exchange_integrals(y))
        .then(known_integral(), "the next observation integrates out")
        .then(simplify())
        .then(known_integral(), "what is left is the integral for T_n")
        .then(simplify())
    )


for _claim in (integral, predictive, t_test_martingale):
    _claim.check(left_side_by_quadrature)


@t_test_martingale.check
def by_continuing_data(trial: Trial) -> CrossCheck:
    # Keep the direction of some data, draw their length and the next observation under the null.
    rows, count = [], trial.count(40_000)
    for earlier, effect in (([-1.0], 0.8), ([2.0, -0.5], 0.5), ([1.0, 3.0, 0.2, 1.5], -0.4)):
        size, direction = len(earlier), np.array(earlier) / np.linalg.norm(earlier)
        lengths = np.linalg.norm(trial.rng.standard_normal((count, size)), axis=1, keepdims=True)
        data = np.column_stack([lengths * direction, trial.rng.standard_normal(count)])
        point = {n: size, delta: effect, s: direction.sum()}
        following = np.exp(hn.process.t_test(data, delta=effect)[:, -1])
        rows.append((label(point), value(trial.identity.right, point), following))
    return simulation("the mean of the next value of the path", rows)


def _is_martingale_step(problem: Problem) -> Iterator[tuple[str, bool]]:
    """From n - 1 observations to n, given each value of the earlier maximal invariant."""
    before = problem.of_size(problem.n - 1)
    for g, law in problem.nulls.items():
        weighted = {x: chance * problem.statistic[x] for x, chance in law.items()}
        totals, chances = (image(f, lambda x: before.invariant[x[:-1]]) for f in (weighted, law))
        for m, chance in chances.items():
            yield f"{problem}, g = {g}, M = {m}", totals[m] / chance == before.statistic[m]


@claim("anytime.martingale.finite", P1("Proposition 6"))
def finite(trial: Trial) -> Iterator[Evidence]:
    """On finite groups, under every null law, the mean of T_n given M_(n-1) is T_(n-1)."""
    signs, *others = free_problems(trial.rng)
    cases = [signs.of_size(size) for size in (2, 3, 4)] + [other.of_size(2) for other in others]
    outcomes = (outcome for case in cases for outcome in _is_martingale_step(case))
    yield instances("conditional expectations, in fractions", outcomes)


@claim("anytime.martingale.simulated", P1("Proposition 6"))
def simulated(trial: Trial) -> Iterator[Evidence]:
    """Simulated null paths of the t-test, of regression and of the lower-triangular test have the
    mean 1, and go on to gain nothing after they have risen above 1."""
    count, length, now = trial.count(30_000), 8, 4
    noise = trial.rng.standard_normal((count, length, 2))
    covariate, one = np.linspace(-1, 1, length), np.ones((length, 1))
    responses = 5 + 2 * noise[..., 1]
    paths = {
        "t-test": hn.process.t_test(3 * noise[..., 0], delta=0.3),
        "t-test, δ₀ = 1": hn.process.t_test(3 * (1 + noise[..., 0]), delta=1.3, delta0=1),
        "normal prior": hn.process.t_test(noise[..., 0], prior="gaussian", scale=0.25),
        "regression": hn.process.regression(responses, covariate, one, delta=0.5),
        "lower triangular": hn.process.lower_triangular(noise @ [[2, 1], [0, 1]], [0.2, -0.2]),
    }
    rows = []
    for name, path in paths.items():
        middle, last = np.exp(path[:, now - 1]), np.exp(path[:, -1])
        rows += [(f"{name}, mean", 1.0, last)]
        rows += [(f"{name}, 1 + later gain", 1.0, 1 + (last - middle) * (middle > 1))]
    yield numeric(simulation(f"paths of {length} observations", rows))
