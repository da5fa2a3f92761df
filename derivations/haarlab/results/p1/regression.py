"""Linear regression, P1 Section 4.2: is γ/σ equal to δ or to δ₀ in y = γ x + Z β + σ ε?"""

import sympy as sp

from haarlab.groups.group import Density, Side, haar_ratio
from haarlab.groups.regression import Regression
from haarlab.laws import normal_matrix_density
from haarlab.papers import P1
from haarlab.proof import Derivation, Domain, Identity, above, derived
from haarlab.proof.functions import hyp1f1, log_chi_mgf
from haarlab.proof.matrices import Inner, norm2, vector
from haarlab.proof.rules import by, gaussian_vector, known_integral, simplify, substitute
from haarlab.results.p1 import chi

n, d = sp.symbols("n d", integer=True, positive=True)
delta, delta0, inner, a, c = sp.symbols("delta delta0 inner a c", real=True)
k, r, v, norm = sp.symbols("k r v norm", positive=True)
x, y, r_x, r_y = (vector(name, n) for name in ("x", "y", "r_x", "r_y"))
Z, A = sp.MatrixSymbol("Z", n, d), sp.MatrixSymbol("A", n, n - d)
u, w = vector("u", n - d), vector("w", n - d)
SOURCE = P1("Section 4.2")
SPANS = {d: (1, 4), n: (2, 12), delta: (0.05, 3), delta0: (0.05, 3)}


def normal_responses(effect: sp.Expr) -> Density:
    """Independent normal responses with the means effect · x and variance 1."""
    return lambda responses: normal_matrix_density(responses - effect * x)


def log_ratio(effect: sp.Expr) -> sp.Expr:
    """The closed form against a zero effect."""
    return -(effect**2) * norm / 2 + log_chi_mgf(k, effect * inner)


def ratio_formula(side: Side = "right") -> Identity:
    group = Regression(Z)
    return Identity(
        haar_ratio(group, normal_responses(delta), normal_responses(delta0), y, side),
        sp.exp(log_ratio(delta) - log_ratio(delta0)),
        Domain(d, n, delta, delta0, x, y, Z, where=[n > d, *group.acts_freely_if(y)], spans=SPANS),
        names={
            r_x: group.residual(x),
            r_y: group.residual(y),
            k: n - d if side == "right" else n,
            norm: norm2(r_x),
            inner: Inner(r_x, r_y) / sp.sqrt(norm2(r_y)),
        },
    )


def over_the_group(proof: Derivation) -> Derivation:
    sigma, _ = Regression(Z).element()
    return (
        proof.then(gaussian_vector(), "the integral over β leaves the residuals")
        .then(substitute(sigma, 1 / r, r), "integrate over the inverse scale")
        .then(known_integral(), "each integral is a moment generating function of a chi variable")
        .then(simplify(), "the constants cancel")
    )


@derived("regression.likelihood-ratio", SOURCE, ratio_formula)
def likelihood_ratio(proof: Derivation) -> Derivation:
    """The ratio of Haar integrals over the regression group depends on x and y through their
    residuals on Z alone, and has a closed form in L."""
    return over_the_group(proof)


def density_formula() -> Identity:
    direction, half = w / sp.sqrt(norm2(w)), sp.S.Half
    # The density of a direction is that of the vector, integrated along the ray.
    along_the_ray = r ** (n - d - 1) * normal_matrix_density(r * direction - delta * A.T * x)
    even = hyp1f1(k / 2, half, a**2 / 2)
    odd = sp.sqrt(2) * a * hyp1f1((k + 1) / 2, 3 * half, a**2 / 2)
    uniform = sp.gamma(k / 2) / (2 * sp.pi ** (k / 2))
    return Identity(
        sp.Integral(along_the_ray, (r, 0, sp.oo)),
        uniform * sp.exp(c) * (even + sp.gamma((k + 1) / 2) / sp.gamma(k / 2) * odd),
        Domain(d, n, delta, x, A, w, where=[n > d, above(norm2(w))], spans=SPANS),
        {k: n - d, u: direction, a: delta * Inner(A.T * x, u), c: -(delta**2) * norm2(A.T * x) / 2},
    )


@derived(
    "regression.density",
    SOURCE,
    density_formula,
    remark="A is n by (n - d); the preprint has the transposed shape. Where its columns are an "
    "orthonormal basis of the complement of Z's, A′y/σ has this normal law.",
)
def density(proof: Derivation) -> Derivation:
    """The direction u of a normal vector w, with the mean δ A′x and the identity for its
    covariance, has a density on the unit sphere that is a sum of two Kummer functions."""
    tilt = density_formula().write_out(a)
    return (
        proof.then(substitute(r, sp.sqrt(v), v), "integrate over the squared length")
        .then(simplify())
        .then(by(chi.mgf_1f1, {chi.k: n - d, chi.a: tilt}), "a mean over a chi variable")
    )
