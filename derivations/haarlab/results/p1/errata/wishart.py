"""Two slips in the Wishart density that opens the proof of P1 Proposition 14."""

from collections.abc import Iterator

import sympy as sp
from scipy import stats

from haarlab.laws import multivariate_gamma, wishart_density, wishart_mean
from haarlab.numeric import evaluate
from haarlab.papers import P1
from haarlab.proof import (
    CrossCheck,
    Derivation,
    Domain,
    Evidence,
    Identity,
    Trial,
    agreement,
    claim,
    counterexample,
    derived,
)
from haarlab.proof.explicit import random_matrix, value
from haarlab.proof.rules import by, known_integral, simplify
from haarlab.results.p1.lower_triangular.bartlett import W, bartlett, nu, x, y
from haarlab.results.p1.lower_triangular.triangular_group import d

SOURCE = P1("Proposition 14, proof")
m, w = sp.symbols("m w", positive=True)
WITNESS = {"d": 1, "m": 4}


def total_mass() -> Identity:
    return Identity(wishart_mean(sp.S.One, W, m), sp.S.One, Domain(d, m, where=[m > d - 1]))


@derived("wishart.density", SOURCE, total_mass)
def density(proof: Derivation) -> Derivation:
    """With Γ_d(m/2) in its constant and a power of det W, the Wishart density has mass 1."""
    zero = sp.ZeroMatrix(d, 1)
    at_zero = by(bartlett, {nu: m, x: zero, y: zero})
    return proof.then(at_zero, "a moment generating function at 0").then(simplify())


@density.check
def by_quadrature(trial: Trial) -> CrossCheck:
    identity = trial.identity
    rows = [
        (f"d = {size}, m = {degrees}", identity.right, value(identity.left, {d: size, m: degrees}))
        for size, degrees in ((1, 4), (2, 3), (2, 6.5))
    ]
    return agreement("quadrature", "the density, integrated over W", rows, 10)


@density.check
def against_scipy(trial: Trial) -> CrossCheck:
    rows = []
    for size in range(1, 5):
        point = {d: size, m: size + 2.5}
        matrix = random_matrix(W, {d: size}, trial.rng)
        found = stats.wishart(size + 2.5, sp.eye(size).tolist()).pdf(matrix)
        rows.append((f"d = {size}", value(wishart_density(W, m), {**point, W: matrix}), found))
    return agreement("library", "SciPy's Wishart density", rows, 10)


def mass_at_witness(gamma_at: sp.Expr, determinant: sp.Expr) -> sp.Expr:
    """The integral of the density for d = 1, with these in the two places that are in question."""
    printed = determinant ** ((m - 2) / 2) * sp.exp(-w / 2) / 2 ** (m / 2)
    constant = multivariate_gamma(sp.S.One, gamma_at).doit()
    return sp.Integral(printed / constant, (w, 0, sp.oo)).subs(m, WITNESS["m"])


def _refutation(mass: sp.Expr) -> Iterator[Evidence]:
    proof = Derivation.start(mass, Domain()).then(known_integral()).conclude()
    yield proof
    yield counterexample("the mass is not 1", WITNESS, proof.line, "==", 1)


@claim(
    "erratum.wishart-constant",
    SOURCE,
    corrected_by=density.id,
    remark=(
        "A slip of one letter, which recurs in the constant K. The constant cancels from the "
        "likelihood ratio, and Proposition 14 stands. The witness has det W in place of det S, "
        "so that it shows this slip alone."
    ),
)
def constant(trial: Trial) -> Iterator[Evidence]:
    """The Wishart density with m degrees of freedom has Γ_d(n/2) in its constant, where
    n = m + 1."""
    return _refutation(mass_at_witness((m + 1) / 2, w))


@claim(
    "erratum.wishart-determinant",
    SOURCE,
    corrected_by=density.id,
    remark=(
        "The next display of the proof uses det W, and Proposition 14 stands. The witness has "
        "Γ_d(m/2) in the constant, so that it shows this slip alone."
    ),
)
def determinant(trial: Trial) -> Iterator[Evidence]:
    """The density of W = m S holds a power of det S."""
    return _refutation(mass_at_witness(m / 2, w / m))


@constant.check
@determinant.check
def mass_by_quadrature(trial: Trial) -> CrossCheck:
    proof = next(item for item in trial.evidence if isinstance(item, Derivation))
    claimed, found = (evaluate(line).value for line in (proof.line, proof.steps[0].line))
    return agreement("quadrature", "the printed density", [("d = 1, m = 4", claimed, found)], 25)
