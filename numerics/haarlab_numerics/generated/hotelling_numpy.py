"""Hotelling's ratio, from the terms of Kummer's series M(A, B, z) with A = n/2 and B = d/2.

Written by `haarlab generate` from `haarlab.formulas.hotelling`. Do not edit.
"""

from collections.abc import Callable
from typing import Any

import numpy as np

Floats = Any  # float64 arrays that broadcast, or floats


def parameters(
    t2: Floats,
    n: Floats,
    d: Floats,
    gamma: Floats,
) -> tuple[Floats, Floats, Floats, Floats]:
    """A, B, z, and what the log ratio adds to log M - z.

    Claim: hotelling.likelihood-ratio
    Formula: n/2; d/2; share*t2; -df*share
    """
    df = n - 1
    share = 0.5 * gamma * n / (df + t2)
    return 0.5 * n, 0.5 * d, share * t2, -df * share


def term_ratio(j: Floats, upper: Floats, lower: Floats, z: Floats) -> Floats:
    """Term j + 1 of the series over term j.

    Claim: hotelling.likelihood-ratio
    Formula: share*z*(j + upper)
    """
    share = 1 / ((j + 1) * (j + lower))
    return share * z * (j + upper)


def peak_lead(upper: Floats, lower: Floats, z: Floats) -> Floats:
    """j - z at the largest term: there, z (A + j) = (B + j) j.

    Claim: hotelling.likelihood-ratio
    Formula: 2*gap*z/(lower + z + sqrt(4*gap*z + (lower + z)**2))
    """
    gap = upper - lower
    return 2 * gap * z / (lower + z + np.sqrt(4 * gap * z + (lower + z) ** 2))


def peak_width(j: Floats, upper: Floats, lower: Floats) -> Floats:
    """The standard deviation of the bell that the terms form around their peak j.

    Claim: hotelling.likelihood-ratio
    Formula: 1/sqrt(-1/(j + upper) + 1/(j + lower) + 1/j)
    """
    return 1 / np.sqrt(1 / (j + lower) + 1 / j - 1 / (j + upper))


def stirling_rest(x: Floats, loggamma: Callable[..., Floats]) -> Floats:
    """What Stirling's formula leaves of log Gamma(x).

    Claim: hotelling.likelihood-ratio
    Formula: x - (x - 1/2)*log(x) + loggamma(x) - log(2*pi)/2
    Domain: x > 0, and small enough not to cancel
    """
    return x + loggamma(x) - (x - 0.5) * np.log(x) - 0.5 * np.log(2 * np.pi)


def stirling_series(x: Floats) -> Floats:
    """The asymptotic series of stirling_rest (DLMF 5.11.1).

    Claim: hotelling.likelihood-ratio
    Formula: (inverse_square*(inverse_square*(inverse_square*(inverse_square/1188 - 1/1680) +
    1/1260) - 1/360) + 1/12)/x
    Domain: x >= 15
    """
    inverse_square = 1 / (x * x)
    part1 = inverse_square * (inverse_square / 1188 - 1 / 1680) + 1 / 1260
    return (inverse_square * (inverse_square * part1 - 1 / 360) + 1 / 12) / x


def log_term(lead: Floats, upper: Floats, lower: Floats, z: Floats) -> Floats:
    """log(term j) - z at j = z + lead, with Stirling's formula for each gamma function.

    Claim: hotelling.likelihood-ratio
    Formula: gap*log1p(j/upper) + j*log1p((gap*z - lead*(j + lower))/(j*(j + lower))) + lead -
    (lower - 1/2)*log1p(gap*j/(lower*(j + upper))) - log(2*pi*j)/2
    """
    j = lead + z
    gap = upper - lower
    part1 = j + lower
    part2 = j * np.log1p((gap * z - lead * part1) / (j * part1))
    part3 = (lower - 0.5) * np.log1p(gap * j / (lower * (j + upper)))
    part4 = gap * np.log1p(j / upper) + part2 + lead - part3
    return part4 - 0.5 * np.log(2 * np.pi * j)
