"""P1 Appendix A: reducing by sufficiency first loses nothing.

In the finite instances the observations are independent and alike, so the sorted sample is
sufficient. In the t-test, z = √n x̄ and the sum of squares w about the mean are.
"""

from collections.abc import Iterator

import numpy as np
import sympy as sp
from scipy import stats

from haarlab.groups.scale import Scale
from haarlab.laws import chi_squared_density, normal_density
from haarlab.papers import P1
from haarlab.proof import (
    CrossCheck,
    Derivation,
    Domain,
    Evidence,
    Identity,
    Trial,
    agreement,
    cited,
    claim,
    derived,
    instances,
    log_agreement,
    numeric,
)
from haarlab.proof.explicit import value
from haarlab.results.checking.points import fraction
from haarlab.results.p1.finite_problems import Law, Problem, Sample, free_problems, image, kl, ratio
from haarlab.results.p1.t_tests import t_test
from haarlab.results.p1.t_tests.t_test import delta, delta0, df, n_eff, t
from haarlab_numerics.oracles import definitions
from haarlab_numerics.oracles.growth import gauss, t_test_growth

z = sp.Symbol("z", real=True)
w = sp.Symbol("w", positive=True)


def _reductions(trial: Trial) -> Iterator[tuple[Problem, dict[Sample, Sample], Law, Law]]:
    """Each problem, the invariant of its sorted samples, and that statistic's two laws."""
    signs, pairs, cycles, _ = free_problems(trial.rng)
    # With three observations no element of these groups fixes a sorted sample: the action is free.
    for problem in (base.of_size(3) for base in (signs, pairs, cycles)):
        elements, identity = problem.group.elements, problem.group.identity
        coarse = {
            x: min(tuple(sorted(problem.act(g, x))) for g in elements) for x in problem.samples
        }
        q, p = (
            image(f[identity], coarse.__getitem__) for f in (problem.alternatives, problem.nulls)
        )
        yield problem, coarse, q, p


@claim("sufficiency.stein", P1("Theorem 10"))
def theorem_10(trial: Trial) -> Iterator[Evidence]:
    """If the group has a Haar measure, a maximal invariant of a sufficient statistic is sufficient
    for δ, among the invariant statistics."""
    yield cited("Hall, Wijsman and Ghosh (1965), who credit Stein, as P1 restates it")


@claim("sufficiency.stein.finite", P1("Theorem 10"))
def stein(trial: Trial) -> Iterator[Evidence]:
    """On finite groups, the maximal invariant of the raw data, given that of the sorted sample, has
    one law under both hypotheses."""
    outcomes = []
    for problem, coarse, q, p in _reductions(trial):
        top, bottom = problem.reduced(problem.alternatives), problem.reduced(problem.nulls)
        same = all(top[m] / q[coarse[m]] == bottom[m] / p[coarse[m]] for m in top)
        outcomes.append((str(problem), same))
    yield instances("conditional laws, in fractions", outcomes)


@claim("sufficiency.kl", P1("Proposition 11"), uses=(theorem_10.id,))
def proposition_11(trial: Trial) -> Iterator[Evidence]:
    """If the group acts freely on a sufficient statistic, and as it does on the data, the maximal
    invariants of the two have the same KL divergence between the hypotheses."""
    yield cited("P1, Appendix A")


@claim("sufficiency.kl.finite", P1("Proposition 11"))
def finite_kl(trial: Trial) -> Iterator[Evidence]:
    """On finite groups, the raw data and the sorted sample give the same KL divergence."""
    outcomes = [(str(at), kl(q, p).same_as(at.invariant_kl)) for at, _, q, p in _reductions(trial)]
    yield instances("the divergences agree, term by term", outcomes)


@claim("sufficiency.kl.t-test", P1("Proposition 11"))
def t_test_kl(trial: Trial) -> Iterator[Evidence]:
    """In the t-test, the direction of the raw data and the t-statistic give the same KL
    divergence."""
    angle, weights = gauss(-np.pi / 2, np.pi / 2, 120)
    rows = []
    for n, effect, null in ((2, 1.0, 0.0), (3, -0.5, 0.3), (6, 0.4, 0.1), (15, 0.5, 0.0)):
        statistic = np.sqrt(n - 1) * np.tan(angle)
        top, bottom = (stats.nct.pdf(statistic, n - 1, np.sqrt(n) * e) for e in (effect, null))
        mass = top * weights * np.sqrt(n - 1) / np.cos(angle) ** 2
        seen = mass > 1e-20
        found = mass[seen] @ np.log(top[seen] / bottom[seen])
        rows.append((f"n = {n}, δ = {effect}", t_test_growth(n, effect, effect, null), found))
    yield numeric(agreement("quadrature", "against SciPy's noncentral t density", rows, 10))


@claim("sufficiency.ratio", P1("Corollary 12"), uses=(theorem_10.id,))
def corollary_12(trial: Trial) -> Iterator[Evidence]:
    """Under the assumptions of Proposition 11, the two maximal invariants have the same likelihood
    ratio. So where one is GROW, the other is."""
    yield cited("P1, Appendix A")


@claim("sufficiency.ratio.finite", P1("Corollary 12"))
def finite_ratio(trial: Trial) -> Iterator[Evidence]:
    """On finite groups, the raw data and the sorted sample give the same likelihood ratio."""
    outcomes = []
    for problem, coarse, q, p in _reductions(trial):
        reduced = ratio(q, p)
        outcomes.append(
            (str(problem), {x: reduced[m] for x, m in coarse.items()} == problem.statistic)
        )
    yield instances("equal at every sample", outcomes)


def from_the_sufficient_statistic() -> Identity:
    (sigma,) = g = Scale().element()

    def integral(effect: sp.Expr) -> sp.Expr:
        of_z = normal_density(z / sigma - sp.sqrt(n_eff) * effect) / sigma
        of_w = chi_squared_density(w / sigma**2, df) / sigma**2
        return sp.Integral(of_z * of_w * Scale().right_haar(g), (sigma, 0, sp.oo))

    return Identity(
        integral(delta) / integral(delta0),
        t_test.haar_integral.identity.right,
        Domain(z, w, df, n_eff, delta, delta0),
        names={t: z / sp.sqrt(w / df)},
    )


@derived("sufficiency.ratio.t-test", P1("Corollary 12"), from_the_sufficient_statistic)
def t_test_ratio(proof: Derivation) -> Derivation:
    """For a normal z and an independent chi-squared w, the ratio of Haar integrals has the closed
    form that the raw data give in eq. 6."""
    return t_test.over_the_scale(proof)


@t_test_ratio.check
def against_raw_data(trial: Trial) -> CrossCheck:
    rows = []
    for n in range(2, 2 + trial.count(4)):
        sample, effects = trial.rng.normal(0.5, 2, n), trial.rng.uniform(-1.5, 1.5, 2)
        exact = [fraction(x) for x in sample]
        top, bottom = (definitions.log_scale_integral(exact, fraction(e), 14) for e in effects)
        point = {z: np.sqrt(n) * sample.mean(), w: n * sample.var(), df: n - 1, n_eff: n}
        point |= {delta: effects[0], delta0: effects[1]}
        rows.append((f"n = {n}", np.log(value(trial.identity.written_out, point)), top - bottom))
    return log_agreement("quadrature", "the likelihoods of the raw data, over σ", rows, 12)
