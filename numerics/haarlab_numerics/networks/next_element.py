"""A task with a known answer: sample the next element of a normal sequence.

Each sequence draws its own precision τ and mean μ from a normal-gamma prior. The best possible
sampler is then the predictive law, which the claim `exchangeable.predictive` derives. This module
holds no formula for it: `crps_of_density` takes the density as an argument.
"""

from collections.abc import Callable
from typing import NamedTuple

import numpy as np
from numpy.typing import ArrayLike
from scipy.integrate import cumulative_simpson, simpson

from haarlab_numerics.errors import DomainError, PrecisionError
from haarlab_numerics.networks.layers import Network, Noise
from haarlab_numerics.networks.sets import Sets

SIZES = range(1, 21)


class Prior(NamedTuple):
    """τ is gamma with shape `alpha` and rate `beta`; μ is normal(`m`, 1/(`kappa` τ))."""

    m: float = 0.0
    kappa: float = 0.5
    alpha: float = 3.0
    beta: float = 2.0


PRIOR = Prior()


def simulate(
    rng: np.random.Generator, sizes: ArrayLike, following: int = 1, prior: Prior = PRIOR
) -> tuple[Sets, np.ndarray]:
    """A sequence of each size, and elements that follow it: shape (following, sets)."""
    sizes = np.asarray(sizes)
    sigma = rng.gamma(prior.alpha, 1 / prior.beta, len(sizes)) ** -0.5
    mu = rng.normal(prior.m, sigma / np.sqrt(prior.kappa))
    values = rng.normal(np.repeat(mu, sizes), np.repeat(sigma, sizes))
    return Sets(values[:, None], sizes), rng.normal(mu, sigma, (following, len(sizes)))


def held_out(count: int = 4000) -> tuple[Sets, np.ndarray]:
    """Seeded sets, each with its next element, from a stream that no training seed gives."""
    rng = np.random.default_rng(np.random.SeedSequence(0, spawn_key=(1,)))
    sets, following = simulate(rng, rng.choice(SIZES, count))
    return sets, following[0]


def scaled(noise: Noise, factor: float) -> Noise:
    """The noise times a factor. Zero turns the network into a deterministic one."""
    return Noise(tuple(factor * eta for eta in noise.elements), factor * noise.sets)


def sample(
    network: Network, sets: Sets, draws: int, *, noisy: bool = True, seed: int = 0
) -> np.ndarray:
    """Independent outputs of the network, of shape (draws, sets)."""
    rng = np.random.default_rng(seed)
    at_once = max(1, 20_000 // int(sets.sizes.sum()))  # keeps a pass within the cache
    batches = [
        network(sets, scaled(network.draw_noise(rng, sets, [at_once]), noisy))[..., 0]
        for _ in range(0, draws, at_once)
    ]
    return np.concatenate(batches)[:draws]


def crps_of_samples(samples: np.ndarray, observed: np.ndarray) -> np.ndarray:
    """E|Y - y| - E|Y - Y'|/2 for each set, without bias, from samples of shape (draws, sets)."""
    draws = len(samples)
    if draws < 2 or samples.shape[1:] != observed.shape:
        raise DomainError(
            f"The samples need shape (2 or more, {len(observed)}), not {samples.shape}."
        )
    times_larger_less_smaller = 2 * np.arange(draws) - (draws - 1)
    half_spread = times_larger_less_smaller @ np.sort(samples, axis=0) / (draws * (draws - 1))
    return np.abs(samples - observed).mean(axis=0) - half_spread


def crps_of_density(
    density: Callable[[np.ndarray], np.ndarray], observed: np.ndarray
) -> np.ndarray:
    """∫ (F(t) - [t ≥ y])² dt for each set, by quadrature.

    `density` maps points of shape (nodes, sets) to each set's density there.
    """
    u = np.linspace(8, 0, 401)[:, None]  # from each tail in to y, in steps that shrink
    step, jacobian = u[0, 0] - u[1, 0], np.cosh(u)
    score, mass = np.zeros(len(observed)), np.zeros(len(observed))
    for side in (-1, 1):
        weighted = density(observed + side * np.sinh(u)) * jacobian
        tail = cumulative_simpson(weighted, dx=step, axis=0, initial=0)
        score += simpson(tail**2 * jacobian, dx=step, axis=0)
        mass += tail[-1]
    if not np.all(np.abs(mass - 1) < 1e-4):
        raise PrecisionError("A density does not integrate to 1 on the quadrature's grid.")
    return score
