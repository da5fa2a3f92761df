"""Cholesky factors in long decimals: the last resort for nearly dependent columns."""

from decimal import Context, localcontext

import numpy as np

# A residual counts if it exceeds this share of the columns that were combined to leave it.
ROUNDING = 2.0**-51
# So elimination magnifies errors by at most 1/ROUNDING², and 45 of these digits remain.
DECIMALS = Context(prec=76, Emin=-999_999, Emax=999_999, traps=[])


def cholesky(gram: np.ndarray, lengths: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """R in gram = R'R, rounded to floats, and which columns are independent of those before.

    `gram` holds Decimals, and only its upper triangle is read. `lengths` are the columns' sizes,
    which set their rounding. Further axes hold further matrices. A dependent column is left out
    of the fit of later ones, so its row of R is 0 past the diagonal.
    """
    rows = np.zeros(gram.shape, object)
    inverses = np.zeros(lengths.shape, object)  # Of the pivots.
    factor, independent = np.zeros(gram.shape), np.zeros(lengths.shape, bool)
    weights = np.zeros(gram.shape)  # Row i combines the columns, by their sizes, to unit vector i.
    with localcontext(DECIMALS):
        for i in range(len(gram)):
            taken = (rows[:i, i] * inverses[:i])[:, None] * rows[:i, i:]
            rows[i, i:] = gram[i, i:] - taken.sum(axis=0)
            row = rows[i, i:].astype(float)
            factor[i, i] = residual = np.sqrt(np.maximum(row[0], 0))
            combination = -(factor[:i, i, None] * weights[:i]).sum(axis=0)
            combination[i] = lengths[i]
            independent[i] = kept = residual > ROUNDING * np.linalg.norm(combination, axis=0)
            inverses[i] = np.where(kept, 1 / np.where(kept, rows[i, i], gram[i, i] + 1), 0)
            residual = np.where(kept, residual, np.inf)
            factor[i, i + 1 :], weights[i] = row[1:] / residual, combination / residual
    return factor, independent
