"""The value of a formula at explicit numbers and matrices, by brute force in float64.

It shares nothing with the kernel's algebra: sums are added up, factors are computed, Jacobians are
determinants of all derivatives. Values may carry leading axes, which broadcast.
"""

import math
import operator
from collections.abc import Callable, Mapping
from dataclasses import dataclass, replace
from functools import reduce
from typing import Any

import numpy as np
import sympy as sp
from scipy import special

import haarlab_numerics as hn
from haarlab.proof.binders import Binder, binder
from haarlab.proof.functions import hyp1f1, hyp2f1, hyperu, incomplete_beta, log_chi_mgf
from haarlab.proof.matrices import (
    Cholesky,
    Det,
    Entry,
    Inner,
    Jacobian,
    PositiveDefinite,
    Triangular,
)
from haarlab_numerics.oracles import cubature

_FUNCTIONS: dict[type, Callable[..., Any]] = {
    sp.Add: lambda *terms: sum(terms),
    sp.Mul: lambda *factors: math.prod(factors),
    sp.Pow: operator.pow,
    sp.exp: np.exp,
    sp.log: np.log,
    sp.Abs: np.abs,
    sp.erf: special.erf,
    sp.erfc: special.erfc,
    sp.gamma: special.gamma,
    sp.loggamma: special.gammaln,
    sp.beta: special.beta,
    hyp1f1: special.hyp1f1,
    hyp2f1: special.hyp2f1,
    hyperu: special.hyperu,
    incomplete_beta: special.betainc,
    log_chi_mgf: lambda k, a: hn.log_chi_mgf(k, a),
    sp.MatAdd: lambda *terms: sum(terms),
    sp.Transpose: np.matrix_transpose,
    sp.Inverse: lambda matrix, _: np.linalg.inv(matrix),
    sp.MatPow: lambda matrix, power: np.linalg.matrix_power(matrix, int(power)),
    sp.Identity: lambda size: np.eye(int(size)),
    sp.ZeroMatrix: lambda rows, columns: np.zeros((int(rows), int(columns))),
    sp.OneMatrix: lambda rows, columns: np.ones((int(rows), int(columns))),
    Cholesky: np.linalg.cholesky,
    Det: np.linalg.det,
    Inner: lambda left, right: (left * right).sum(axis=(-2, -1)),
    Entry: lambda matrix, row, column: matrix[..., int(row) - 1, int(column) - 1],
}
_COMPLEX_STEP = 1e-30


def value(formula: sp.Basic, point: Mapping[sp.Basic, Any], probe: int | None = None) -> Any:
    """With a `probe` seed, a matrix integral stands for its integrand at one random matrix."""
    values = {symbol: np.asarray(number, dtype=float) for symbol, number in point.items()}
    with np.errstate(all="ignore"):
        return _Place(values, probe).of(formula)


def random_matrix(symbol: sp.MatrixSymbol, point: Mapping[sp.Basic, Any], seed: Any) -> np.ndarray:
    """A matrix of the symbol's class and shape."""
    shape = [int(size.subs(point)) for size in symbol.shape]
    matrix = np.random.default_rng(seed).normal(scale=0.6, size=shape)
    if not isinstance(symbol, Triangular | PositiveDefinite):
        return matrix
    factor = np.tril(matrix, -1) + np.diag(np.exp(np.diag(matrix)))
    return factor if isinstance(symbol, Triangular) else factor @ factor.T


@dataclass(frozen=True)
class _Place:
    values: dict[sp.Basic, Any]
    probe: int | None

    def where(self, variable: sp.Basic, number: Any) -> _Place:
        return replace(self, values={**self.values, variable: number})

    def of(self, node: sp.Basic) -> Any:
        if isinstance(node, sp.Symbol | sp.MatrixSymbol):
            return self.values[node]
        if node.is_Atom:
            return np.float64(node)
        if bound := binder(node):
            return self._bound(bound)
        if isinstance(node, Jacobian):
            return self._jacobian(*node.args)
        if isinstance(node, sp.MatMul):
            scalar = np.asarray(
                math.prod(self.of(part) for part in node.args if not part.is_Matrix)
            )
            matrices = [self.of(part) for part in node.args if part.is_Matrix]
            return scalar[..., None, None] * reduce(np.matmul, matrices)
        return _FUNCTIONS[type(node)](*map(self.of, node.args))

    def _bound(self, bound: Binder) -> Any:
        def body(number: Any) -> Any:
            return self.where(bound.variable, number).of(bound.body)

        limits = [float(self.of(limit)) for limit in bound.limits]
        if bound.is_discrete:
            parts = (body(np.float64(index)) for index in range(int(limits[0]), int(limits[1]) + 1))
            return np.float64(0) + (sum(parts) if bound.kind is sp.Sum else math.prod(parts))
        if limits:
            return cubature.over_interval(body, *limits)
        sizes = {size: int(self.of(size)) for size in bound.variable.shape}
        if self.probe is not None:
            return body(random_matrix(bound.variable, sizes, self.probe))
        over = {
            Triangular: cubature.over_triangular,
            PositiveDefinite: cubature.over_positive_definite,
        }[type(bound.variable)]
        return np.exp(over(lambda matrix: np.log(body(matrix)), sizes[bound.variable.rows]))

    def _jacobian(self, image: sp.MatrixExpr, variable: sp.MatrixSymbol) -> Any:
        # The complex step gives each derivative to rounding error.
        at = self.values[variable]
        free = np.ones(at.shape[-2:], dtype=bool)
        free = np.tril(free) if isinstance(variable, Triangular) else free
        steps = 1j * _COMPLEX_STEP * np.eye(free.size)[free.ravel()].reshape(-1, *free.shape)
        columns = [self.where(variable, at + step).of(image)[..., free].imag for step in steps]
        return np.abs(np.linalg.det(np.stack(columns, axis=-1) / _COMPLEX_STEP))
