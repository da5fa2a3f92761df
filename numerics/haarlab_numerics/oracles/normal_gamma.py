"""The predictive density of a normal sample under a normal-gamma prior, by Bayes' rule alone."""

import numpy as np
from scipy import special, stats

# Trapezoid sums, in log τ and in μ. They suit up to a few hundred observations.
_LOG_TAU = np.arange(-70, 15, 0.04)[:, None]
_STANDARD_MU = np.arange(-9, 9.1, 0.6)


def log_predictive(
    y: float, sample: np.ndarray, m: float, kappa: float, alpha: float, beta: float
) -> float:
    """log p(y | sample), where τ is gamma(alpha, rate beta) and μ is normal(m, 1/(kappa τ))."""
    prior = (m, kappa, alpha, beta)
    return _log_evidence(np.append(sample, y), *prior) - _log_evidence(sample, *prior)


def _log_evidence(x: np.ndarray, m: float, kappa: float, alpha: float, beta: float) -> float:
    """Up to the grid's constant cell size."""
    tau = np.exp(_LOG_TAU)
    width = (tau * (kappa + len(x))) ** -0.5  # the grid follows the peak in μ
    mu = np.average([m, *x], weights=[kappa, *np.ones_like(x)]) + width * _STANDARD_MU
    log_prior = stats.gamma.logpdf(tau, alpha, scale=1 / beta)
    log_prior = log_prior + stats.norm.logpdf(mu, m, (kappa * tau) ** -0.5)
    distance = sum((value - mu) ** 2 for value in x)
    log_likelihood = len(x) * np.log(tau / (2 * np.pi)) / 2 - tau * distance / 2
    return float(special.logsumexp(log_prior + log_likelihood + np.log(tau * width)))
