"""P1 Appendix B: two groups that describe the same hypotheses are said to give one statistic.

Rows in the plane are N(0, Σ) under the null. Under the alternative each row, independently, has
its covariance divided by 4 with probability 1/2. Every Σ is G G′ for one lower-triangular G and
for one upper-triangular G. Exchanging the two columns turns one group into the other.
"""

import itertools
from collections.abc import Iterator

import numpy as np
import sympy as sp

from haarlab.papers import P1
from haarlab.proof import (
    CrossCheck,
    Domain,
    Evidence,
    Trial,
    agreement,
    at_least,
    cited,
    claim,
    counterexample,
    equals,
    proved,
    simulation,
)
from haarlab.proof.matrices import Entry
from haarlab.results.p1.lower_triangular import likelihood_ratio as lemma_1
from haarlab_numerics.oracles import cubature

DATA = ((1, 2), (2, 0), (-1, 1))
STRETCHES = (1, 2)  # under the alternative, one of these makes a row N(0, Σ)

a, c, e, h, v = sp.symbols("a c e h v", positive=True)
b, f, x1, x2 = sp.symbols("b f x1 x2", real=True)


def row_density(stretches: tuple[int, ...], g: sp.Matrix) -> sp.Expr:
    """Of g X, where one of these stretches, chosen at random, makes X standard normal."""
    square = sum(entry**2 for entry in g.inv() * sp.Matrix([x1, x2]))
    parts = [s**2 * sp.exp(-(s**2) * square / 2) for s in stretches]
    return sum(parts) / (2 * sp.pi * len(stretches) * g.det())


def _mirrored(g: sp.Matrix) -> sp.Matrix:
    """With the two coordinates exchanged: upper triangular, if g is lower."""
    return g[::-1, ::-1]


def _same_hypotheses() -> Iterator[Evidence]:
    length = sp.sqrt(b**2 + c**2)
    lower = sp.Matrix([[a, 0], [b, c]])
    upper = sp.Matrix([[a * c / length, a * b / length], [0, length]])
    for side, g, twin in (("lower", lower, upper), ("upper", _mirrored(lower), _mirrored(upper))):
        for name, stretches in (("null", (1,)), ("alternative", STRETCHES)):
            same = equals(row_density(stretches, g), row_density(stretches, twin))
            what = f"each {name} of the {side}-triangular group is one of the other group's"
            yield proved(what, same, Domain(a, b, c, x1, x2))


def _assumptions_of_theorem_2() -> Iterator[Evidence]:
    domain = Domain(a, b, c, e, f, h)
    g, k = sp.Matrix([[a, 0], [b, c]]), sp.Matrix([[e, 0], [f, h]])
    # Matrices with a unit diagonal commute in the plane. The mirrored group is isomorphic.
    commutator = g * k * g.inv() * k.inv()
    off_unit = sum((commutator[i, i] - 1) ** 2 for i in range(2))
    yield proved(
        "the groups are solvable: a commutator has a unit diagonal", equals(off_unit), domain
    )
    yield cited("P1, Section 2.2: solvable groups are amenable")
    yield cited("P1, Section 4.1: on n > d rows of rank d, the group meets Assumption 1")

    # The ratio of the Haar integrals lies within the same bounds, raised to the power n.
    row_ratio = row_density(STRETCHES, sp.eye(2)) / row_density((1,), sp.eye(2))
    in_v = sum(s**2 * v ** (s**2 - 1) for s in STRETCHES) / sp.S(len(STRETCHES))
    written_out = equals(row_ratio, in_v.subs(v, sp.exp(-(x1**2 + x2**2) / 2)))
    what = "a row's likelihood ratio is a polynomial in v = exp(-‖x‖²/2)"
    yield proved(what, written_out, Domain(x1, x2))
    low, high, unit = in_v.subs(v, 0), in_v.subs(v, 1), Domain(v, where=[v <= 1])
    yield proved(f"it is at least {low}, so the supports agree", at_least(in_v, low), unit)
    yield proved(f"and at most {high}, so eq. 14 holds", at_least(sp.factor(high - in_v)), unit)


def lower_triangular_ratio(rows: sp.Matrix) -> sp.Expr:
    """Eq. 5 for these hypotheses. The alternative is a finite mixture of normal samples."""
    # At δ = 0, the normal Haar integral is a constant times these powers of chol(X′X).
    (powers,) = (
        part for part in lemma_1.integral.identity.right.atoms(sp.Product) if part.has(lemma_1.C)
    )
    entry = sp.Dummy(positive=True)

    def integral(sample: sp.Matrix) -> sp.Expr:
        gram, (index, *_) = sample.T * sample, powers.limits[0]
        diagonal = {1: sp.sqrt(gram[0, 0]), 2: sp.sqrt(gram.det() / gram[0, 0])}
        term = powers.function.replace(Entry, lambda matrix, i, j: entry)
        sizes = {lemma_1.n: sample.rows, lemma_1.d: 2}
        return sp.Mul(*(term.subs({**sizes, index: i, entry: at}) for i, at in diagonal.items()))

    choices = list(itertools.product(STRETCHES, repeat=rows.rows))
    mixed = sum(sp.prod(s) ** 2 * integral(sp.diag(*s) * rows) for s in choices)
    return mixed / len(choices) / integral(rows)


@claim(
    "erratum.choice-of-group",
    P1("Appendix B"),
    uses=(lemma_1.integral.id, "group.lower-triangular.haar"),
    corrected_by="choice-of-group",
    remark=(
        "The witness tests N(0, Σ) against an equal mixture of N(0, Σ) and N(0, Σ/4) for each row. "
        "Both ratios are continuous, so they differ on an open set. By Corollary 3 both are GROW, "
        "and by symmetry they grow alike, so no numbered statement of P1 is touched. Only "
        "uniqueness, which Section 5.2 asserts too, fails. P1 takes it from a theorem of Grünwald, "
        "de Heide and Koolen, which we did not consult."
    ),
)
def as_printed(trial: Trial) -> Iterator[Evidence]:
    """If two groups describe the same hypotheses, and each meets the assumptions of Theorem 2,
    then they give the same GROW e-statistic."""
    yield from _same_hypotheses()
    yield from _assumptions_of_theorem_2()
    yield counterexample(
        "the lower-triangular group (left) and the upper-triangular one give different ratios",
        {"d": 2, "n": len(DATA), "rows": DATA},
        lower_triangular_ratio(sp.Matrix(DATA)),
        "==",
        lower_triangular_ratio(sp.Matrix(DATA)[:, ::-1]),
    )


def _log_haar_integral(sample: np.ndarray, stretches: tuple[int, ...]) -> float:
    """Up to a constant, for rows that are standard normal after one of these stretches."""

    def log_likelihood(g: np.ndarray) -> np.ndarray:
        g11, g21, g22 = g[..., 0, 0], g[..., 1, 0], g[..., 1, 1]
        total = -(len(sample) + 2) * np.log(g11) - (len(sample) + 1) * np.log(g22)
        for first, second in sample:
            square = (first / g11) ** 2 + ((second - g21 * first / g11) / g22) ** 2
            parts = [2 * np.log(s) - s**2 * square / 2 for s in stretches]
            total += np.logaddexp.reduce(parts) - np.log(len(stretches))
        return total

    return cubature.over_triangular(log_likelihood, 2, shear=1)


@as_printed.check
def by_quadrature(trial: Trial) -> CrossCheck:
    rows = []
    for name, sample in (("lower", np.array(DATA)), ("upper", np.array(DATA)[:, ::-1])):
        found = np.exp(_log_haar_integral(sample, STRETCHES) - _log_haar_integral(sample, (1,)))
        rows.append((name, float(lower_triangular_ratio(sp.Matrix(sample))), found))
    return agreement("quadrature", "both likelihoods, integrated over each group", rows, 10)


@as_printed.check
def null_expectation(trial: Trial) -> CrossCheck:
    entries = sp.Matrix(len(DATA), 2, sp.symbols(f"x:{2 * len(DATA)}", real=True))
    ratio = sp.lambdify(list(entries), lower_triangular_ratio(entries))
    samples = trial.rng.standard_normal((trial.count(50_000), len(DATA), 2)) @ [[1, 2], [0, 1]]
    rows = [
        (name, 1.0, ratio(*columns.reshape(len(samples), -1).T))
        for name, columns in (("lower", samples), ("upper", samples[..., ::-1]))
    ]
    return simulation("each ratio has the null expectation 1", rows)
