"""The remainder of L for small k.

It is generated as two long Chebyshev series in k and a, one for each sign of a. Those are compact
but slow to sum, so on first use they are cut into short polynomials on small cells.
"""

from functools import cache

import numpy as np
from numpy.polynomial import chebyshev

from haarlab_numerics.float64.backends import Backend, Floats
from haarlab_numerics.generated import chi_numpy
from haarlab_numerics.generated.chi_tables import DEGREE, LIMITS, NEGATIVE, POSITIVE

K_CELLS, A_CELLS = 48, 72  # A_CELLS is for each sign of a.
_A_STRIDE = 2 * A_CELLS


def remainder(on: Backend, k: Floats, a: Floats, w: Floats) -> Floats:
    """(L - leading) / w, for k within the table."""
    k_place, a_place = on.chi.table_places(k, a)
    a_cell, a_within = on.locate((a_place + 1) * A_CELLS, _A_STRIDE)
    whole, fraction = on.locate(k, LIMITS[1])
    if on.all(fraction == 0):
        entries = on.look_up(_for_whole_k(), whole * _A_STRIDE + a_cell)
        return on.chi.polynomial_in_one(a_within, entries)
    k_cell, k_within = on.locate(k_place * K_CELLS, K_CELLS)
    entries = on.look_up(_for_real_k(), k_cell * _A_STRIDE + a_cell)
    return on.chi.polynomial_in_two(k_within, a_within, entries)


@cache
def _for_whole_k() -> np.ndarray:
    """For each k and each cell of a, a polynomial's coefficients."""
    k_places, _ = chi_numpy.table_places(np.maximum(np.arange(LIMITS[1]), 1), 0.0)
    cells = chebyshev.chebvander(2 * k_places - 1, len(_on_cells_of_a()) - 1) @ _on_cells_of_a()
    powers = cells.reshape(-1, DEGREE + 1) @ _to_powers()
    return np.ascontiguousarray(powers.T)


@cache
def _for_real_k() -> np.ndarray:
    """For each cell of k and of a, a polynomial in both."""
    cut = _cut(len(_on_cells_of_a()), K_CELLS)
    cells = (cut.T @ _on_cells_of_a()).reshape(K_CELLS, DEGREE + 1, _A_STRIDE, DEGREE + 1)
    cells = cells.transpose(0, 2, 1, 3).reshape(-1, DEGREE + 1, DEGREE + 1)
    degrees = np.arange(DEGREE + 1)
    powers = _to_powers().T @ (cells * (degrees[:, None] + degrees <= DEGREE)) @ _to_powers()
    return np.array([powers[:, i, j] for j in degrees for i in degrees[: DEGREE + 1 - j]])


@cache
def _on_cells_of_a() -> np.ndarray:
    """For each Chebyshev polynomial in k, the short Chebyshev series of all cells of a."""
    sides = []
    for rows, sign in ((NEGATIVE, -1), (POSITIVE, 1)):
        series = np.zeros((max(len(NEGATIVE), len(POSITIVE)), max(map(len, rows))))
        for degree, row in enumerate(rows):
            series[degree, : len(row)] = row
        # The series are in |a|, and the cells run the way a does.
        series *= sign ** np.arange(series.shape[1])
        sides.append(series @ _cut(series.shape[1], A_CELLS))
    return np.hstack(sides)


def _cut(terms: int, cells: int) -> np.ndarray:
    """The matrix from a Chebyshev series to the short ones that interpolate it on equal cells."""
    nodes = chebyshev.chebpts1(DEGREE + 1)
    places = (2 * np.arange(cells)[:, None] + 1 + nodes) / cells - 1
    short = np.linalg.solve(
        chebyshev.chebvander(nodes, DEGREE), chebyshev.chebvander(places, terms - 1)
    )
    return short.reshape(-1, terms).T


@cache
def _to_powers() -> np.ndarray:
    """Row i holds the power series of T_i(2x - 1)."""
    matrix = np.zeros((DEGREE + 1, DEGREE + 1))
    for degree in range(DEGREE + 1):
        basis = chebyshev.Chebyshev.basis(degree, domain=[0, 1])
        matrix[degree, : degree + 1] = basis.convert(kind=np.polynomial.Polynomial).coef
    return matrix
