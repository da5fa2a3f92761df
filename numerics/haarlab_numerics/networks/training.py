"""Train the network on `next_element` by minimising its CRPS. The only module that needs JAX."""

from collections.abc import Callable
from functools import cache
from typing import Any, NamedTuple

import numpy as np

from haarlab_numerics.errors import DomainError
from haarlab_numerics.networks.layers import Network, Noise
from haarlab_numerics.networks.next_element import SIZES, scaled, simulate
from haarlab_numerics.networks.sets import Array, Sets

try:
    import jax
    from jax.example_libraries import optimizers
except ModuleNotFoundError as error:
    raise ModuleNotFoundError(
        "Training needs the 'jax' extra. In your clone of haarlab, run: pip install \".[jax]\""
    ) from error

# Every batch has the same sizes, so one compilation serves all steps.
BATCH_SIZES = np.repeat(SIZES, 3)
# Draws of the last layer's noise, and next elements, for each set. Both are cheap and cut the
# variance of the gradient.
DRAWS = 8
LEARNING_RATE = 1e-2


class Trained(NamedTuple):
    network: Network  # with NumPy weights
    losses: np.ndarray


def train(*, noisy: bool = True, steps: int = 1500, seed: int = 0) -> Trained:
    """Fit on fresh sequences at each step. With `noisy=False`, all noise is held at zero."""
    if steps < 1:
        raise DomainError(f"Training needs at least one step, not {steps}.")
    rng = np.random.default_rng(seed)
    network = Network.random(rng, inputs=1, outputs=1)
    start, step, weights_of = _optimiser(steps)
    state, losses = start(jax.tree.map(np.float32, network)), []
    for index in range(steps):
        sets, following = simulate(rng, BATCH_SIZES, DRAWS)
        noise = Noise(
            network.draw_noise(rng, sets, [2]).elements,
            rng.standard_normal((DRAWS, 2, len(sets), 1)),
        )
        state, loss = step(index, state, sets.values, scaled(noise, noisy), following)
        losses.append(loss)
    return Trained(jax.tree.map(np.asarray, weights_of(state)), np.array(losses))


def crps_loss(network: Network, values: Array, noise: Noise, following: Array) -> Array:
    """An unbiased estimate of the mean CRPS, E|Y - y| - E|Y - Y'|/2.

    Y and Y' must share no noise at all, so they come from two passes of the equivariant layers.
    """
    outputs = network(Sets(values, BATCH_SIZES), noise)[..., 0]  # (draws, 2, sets)
    miss = abs(outputs[:, :, None] - following).mean()
    spread = abs(outputs[:, None, 0] - outputs[None, :, 1]).mean()
    return miss - spread / 2


@cache
def _optimiser(steps: int) -> tuple[Callable, Callable, Callable]:
    start, update, weights_of = optimizers.adam(lambda index: LEARNING_RATE * (1 - index / steps))

    @jax.jit
    def step(index: int, state: Any, *batch: Any) -> tuple[Any, Array]:
        loss, gradient = jax.value_and_grad(crps_loss)(weights_of(state), *batch)
        return update(index, gradient, state), loss

    return start, step, weights_of
