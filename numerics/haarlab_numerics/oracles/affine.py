"""The Haar integral over locations and a scale on a fixed grid, for a few moderate numbers."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

import numpy as np

from haarlab_numerics.errors import PrecisionError

Array = np.ndarray
_ORDERS = (8, 12, 18, 27, 40)
_LOG_SCALES = 2 * np.sinh(np.linspace(-3.5, 3.5, 21))
_STEPS = np.array([0, 1e-6, 1e-4, 1e-2, 0.1, 0.5, 1, 1.5, 2, 2.5, 3, 4, 6, 10, 20, 40, 80])


class Observation(NamedTuple):
    value: float
    density: Callable[[Array], Array]
    landmarks: Array  # where the density has a kink or a peak


@np.errstate(all="ignore")
def log_haar_integral(blocks: Sequence[Sequence[Observation]], tolerance: float) -> float:
    """Against dσ/σ, and dμ for each block of observations that share a location.

    The order of a product of Gauss-Legendre rules is raised until two agree.
    """
    power, previous = sum(len(block) - 1 for block in blocks), np.inf
    for order in _ORDERS:
        log_scale, weights = _composite(_LOG_SCALES, order)
        inner = [_over_location(block, np.exp(-log_scale), order) for block in blocks]
        integrand = np.prod(inner, axis=0) * np.exp(-power * log_scale)
        total, beyond = integrand @ weights, 10 * (integrand[0] + integrand[-1])
        if abs(total - previous) + beyond < tolerance * total:
            return float(np.log(total))
        previous = total
    raise PrecisionError("the quadrature did not converge")


def _composite(edges: Array, order: int) -> tuple[Array, Array]:
    """Nodes and weights between the edges along the last axis."""
    nodes, weights = np.polynomial.legendre.leggauss(order)
    half, shape = np.diff(edges)[..., None] / 2, (*edges.shape[:-1], -1)
    return (edges[..., :-1, None] + half * (nodes + 1)).reshape(shape), (half * weights).reshape(
        shape
    )


def _over_location(block: Sequence[Observation], shrink: Array, order: int) -> Array:
    """Over μ/σ at each 1/σ, outwards from each landmark to halfway to the next."""
    shrink = shrink[:, None]
    marks = np.sort(np.hstack([each.value * shrink - each.landmarks for each in block]), axis=1)
    halves = np.arcsinh(np.diff(marks, axis=1, prepend=-np.inf, append=np.inf) / 2)
    total = np.zeros(len(shrink))
    for k in range(marks.shape[1]):
        for side, reach in ((-1, halves[:, [k]]), (1, halves[:, [k + 1]])):
            step, weights = _composite(np.minimum(_STEPS, reach), order)
            shift, terms = side * np.sinh(step), weights * np.cosh(step)
            for each in block:
                terms *= each.density(each.value * shrink - marks[:, [k]] - shift)
            total += np.nan_to_num(terms, posinf=0).sum(axis=1)
    return total
