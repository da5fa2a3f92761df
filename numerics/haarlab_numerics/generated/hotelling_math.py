"""Hotelling's ratio, from the terms of Kummer's series M(A, B, z) with A = n/2 and B = d/2.

Written by `haarlab generate` from `haarlab.formulas.hotelling`. Do not edit.
"""

import math


def parameters(t2: float, n: float, d: float, gamma: float) -> tuple[float, float, float, float]:
    """A, B, z, and what the log ratio adds to log M - z.

    Claim: hotelling.likelihood-ratio
    Formula: n/2; d/2; share*t2; -df*share
    """
    df = n - 1
    share = 0.5 * gamma * n / (df + t2)
    return 0.5 * n, 0.5 * d, share * t2, -df * share


def term_ratio(j: float, upper: float, lower: float, z: float) -> float:
    """Term j + 1 of the series over term j.

    Claim: hotelling.likelihood-ratio
    Formula: share*z*(j + upper)
    """
    share = 1 / ((j + 1) * (j + lower))
    return share * z * (j + upper)


def peak_lead(upper: float, lower: float, z: float) -> float:
    """j - z at the largest term: there, z (A + j) = (B + j) j.

    Claim: hotelling.likelihood-ratio
    Formula: 2*gap*z/(lower + z + sqrt(4*gap*z + (lower + z)**2))
    """
    gap = upper - lower
    return 2 * gap * z / (lower + z + math.sqrt(4 * gap * z + (lower + z) ** 2))
