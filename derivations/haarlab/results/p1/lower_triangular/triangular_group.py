"""Changes of variable on the lower-triangular group, as the proof of P1 Proposition 14 has them."""

import sympy as sp

from haarlab.groups.lower_triangular import LowerTriangular
from haarlab.papers import P1
from haarlab.proof import INDICES, Derivation, Domain, Identity, derived
from haarlab.proof.brute_force import brute_force
from haarlab.proof.matrices import Entry, Jacobian, Triangular
from haarlab.proof.rules import simplify, triangular_jacobian

i = INDICES[0]
d = sp.Symbol("d", integer=True, positive=True)
T, A = Triangular("T", d, d), Triangular("A", d, d)
SOURCE = P1("Proposition 14, proof")


def _by_the_jacobian(proof: Derivation) -> Derivation:
    return proof.then(triangular_jacobian(), "each entry depends on earlier ones only").then(
        simplify()
    )


def _change_of_left_haar(image: sp.MatrixExpr) -> sp.Expr:
    """The factor that the left Haar measure gains under T ↦ image."""
    density = LowerTriangular(d).left_haar
    return density((image,)) * Jacobian(image, T) / density((T,))


def jacobian_formula() -> Identity:
    right = 2**d * sp.Product(Entry(T, i, i) ** (d - i + 1), (i, 1, d))
    return Identity(Jacobian(T * T.T, T), right, Domain(d, T))


@derived(
    "lower-triangular.marginal.cholesky-jacobian",
    SOURCE,
    jacobian_formula,
    remark="W has d(d + 1)/2 free entries; the preprint gives d(d - 1)/2.",
)
def cholesky_jacobian(proof: Derivation) -> Derivation:
    """The Jacobian of W = T T′ is a product of powers of T's diagonal."""
    return _by_the_jacobian(proof)


def left_invariance() -> Identity:
    return Identity(_change_of_left_haar(A * T), sp.S.One, Domain(d, T, A))


@derived("lower-triangular.marginal.left-haar", SOURCE, left_invariance)
def left_haar(proof: Derivation) -> Derivation:
    """The measure with density Π T_ii^(-i) is unchanged by T ↦ A T: it is a left Haar measure."""
    return _by_the_jacobian(proof)


def modular_formula() -> Identity:
    right = sp.Product(Entry(A, i, i) ** (d - 2 * i + 1), (i, 1, d))
    return Identity(_change_of_left_haar(T * A), right, Domain(d, T, A))


@derived("lower-triangular.marginal.modular-factor", SOURCE, modular_formula)
def modular_factor(proof: Derivation) -> Derivation:
    """Under T ↦ T A the left Haar measure gains a factor that depends on A alone."""
    return _by_the_jacobian(proof)


for _claim in (cholesky_jacobian, left_haar, modular_factor):
    _claim.check(brute_force(d))
