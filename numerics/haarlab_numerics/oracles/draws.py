"""Random draws, made as their laws are defined: from independent standard normals."""

import numpy as np


def wishart_factors(rng: np.random.Generator, count: int, m: int, d: int) -> np.ndarray:
    """Cholesky factors of Wishart matrices with m degrees of freedom."""
    normals = rng.standard_normal((count, m, d))
    return np.linalg.cholesky(normals.mT @ normals)


def maximal_invariants(
    rng: np.random.Generator, count: int, m: int, mean: np.ndarray
) -> np.ndarray:
    """M = chol(W)⁻¹ X, for a Wishart W and a normal X with this mean, a column."""
    normals = mean + rng.standard_normal((count, *mean.shape))
    return np.linalg.solve(wishart_factors(rng, count, m, len(mean)), normals)
