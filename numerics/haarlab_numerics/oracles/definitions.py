"""The defining integrals, by quadrature."""

from collections.abc import Sequence
from fractions import Fraction

import mpmath
import numpy as np
from mpmath import mpf

from haarlab_numerics.oracles import cubature
from haarlab_numerics.oracles.peak import log_integral

Exact = int | Fraction
_GUARD_DIGITS = 25  # a log integrand reaches 1e12, and its differences must keep their digits


def log_chi_mgf(k: Exact, a: Exact, digits: int) -> mpf:
    """log E exp(a R) for a chi variable R. The density's constant is integrated too."""
    with mpmath.workdps(digits + _GUARD_DIGITS):
        order = mpmath.mpmathify(k)

        def log_mass(tilt: mpf) -> mpf:
            def log_integrand(log_r: mpf) -> mpf:
                r = mpmath.exp(log_r)
                return order * log_r + r * (tilt - r / 2)

            return log_integral(log_integrand, digits)

        return log_mass(mpmath.mpmathify(a)) - log_mass(mpf(0))


def log_scale_integral(sample: Sequence[Exact], delta: Exact, digits: int) -> mpf:
    """The log integral of the normal likelihood at effect size delta, against dσ/σ."""
    with mpmath.workdps(digits + _GUARD_DIGITS):
        xs, effect = [mpmath.mpmathify(x) for x in sample], mpmath.mpmathify(delta)

        def log_likelihood(log_sigma: mpf) -> mpf:
            sigma = mpmath.exp(log_sigma)
            squares = mpmath.fsum((x / sigma - effect for x in xs), squared=True)
            return -squares / 2 - len(xs) * log_sigma

        return log_integral(log_likelihood, digits) - len(xs) * mpmath.log(2 * mpmath.pi) / 2


def log_triangular_integral(sample: np.ndarray, delta: np.ndarray, side: str = "right") -> float:
    """The same over the lower-triangular group, for d <= 2, against one of its Haar measures."""
    n, d = sample.shape
    haar_powers = np.arange(d, 0, -1) if side == "right" else np.arange(1, d + 1)
    # Lebesgue measure on g₂₁ has no origin. Counting it from the fit of the second column on the
    # first straightens a ridge that nearly dependent columns would bend.
    first, rest = sample[:, :1], sample[:, 1:]
    sample = np.hstack([first, rest - first @ (first.T @ rest) / (first**2).sum()])

    def log_likelihood(g: np.ndarray) -> np.ndarray:
        standardised: list[np.ndarray] = []  # g⁻¹x for all observations, by forward substitution
        for i in range(d):
            earlier = sum(g[..., i, j, None] * standardised[j] for j in range(i))
            standardised.append((sample[:, i] - earlier) / g[..., i, i, None])
        squares = sum(((standardised[i] - delta[i]) ** 2).sum(axis=-1) for i in range(d))
        return -squares / 2 - np.log(np.diagonal(g, axis1=-2, axis2=-1)) @ (n + haar_powers)

    return cubature.over_triangular(log_likelihood, d, shear=1) - n * d * np.log(2 * np.pi) / 2
